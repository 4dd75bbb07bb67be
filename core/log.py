"""All that has happened in a deal, secrets included."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.tally import Line


class Pile(NamedTuple):
    """A place for cards outside the hands and the tricks. Everyone sees how many it holds."""

    name: str
    """What the pile is called, such as `"widow"`."""
    seat: int | None = None
    """The seat that owns it, or `None`."""
    seen_by: Literal["nobody", "owner", "all"] = "nobody"
    """Who may see which cards it holds."""


Place: TypeAlias = int | Pile
"""A pile, or the hand of the seat with that number."""


class PendingEvent(Struct, frozen=True, gc=False):
    """An event before it has a number, and with blanks in its sentence."""

    type: str
    text: str
    seat: int | None
    cards: Cards = ()
    is_play: bool = False
    """Whether its cards have gone from the hand of `seat` to the trick."""
    amount: int | None = None
    suit: Suit | None = None
    name: str | None = None
    side: int | None = None
    at: Place | None = None
    """Where its cards are seen to lie."""
    to: tuple[int, ...] | None = None
    """The seats that hear it, if not all do."""
    others: str = ""
    """The sentence for the seats that do not."""
    unseen: int = 0
    """How many of its cards are hidden from whoever reads this."""
    lines: tuple[Line, ...] = ()
    total: int | None = None
    """For a score or a ledger: what makes up the amount, and the sum that it leaves."""

    def overheard(self) -> "PendingEvent":
        """What is left of a whisper for a seat that it was not meant for."""
        return PendingEvent(self.type, self.others, self.seat, unseen=len(self.cards))


class Move(Struct, frozen=True, gc=False):
    """Cards change places."""

    cards: Cards
    source: Place
    target: Place | None
    """None for the trick."""
    unseen: int = 0


class PlaceReplaced(Struct, frozen=True, gc=False):
    """The cards of a place have changed, and no move tells how."""

    place: Place


class PhaseStart(Struct, frozen=True, gc=False):
    """A phase starts or, with None, the last one is over."""

    phase: str | None


Log: TypeAlias = "tuple[Log, Any] | None"
"""A pair of the earlier log and the latest entry, so that adding an entry copies nothing.

An entry is of one of the classes above, or is a pair of a seat and its action.
"""
Seen: TypeAlias = PendingEvent | Move | PlaceReplaced | PhaseStart | tuple[int, Action] | int
"""An entry as one seat saw it. Of another seat's action, only the seat's number is left."""


def log_of(entries: Iterable[object]) -> Log:
    log: Log = None
    for entry in entries:
        log = (log, entry)
    return log


def entries(log: Log, since: Log = None) -> list[Any]:
    """The entries that `log` has gained since it was the log `since`, oldest first."""
    added = []
    while log is not None and log is not since:
        log, entry = log
        added.append(entry)
    added.reverse()
    return added


def summary(log: Log) -> tuple[tuple[Action, ...], tuple[int, ...], int]:
    """The actions, the seat that took each, and the number of events."""
    actions, seats, events = [], [], 0
    while log is not None:
        log, entry = log
        if (kind := type(entry)) is PendingEvent:
            events += 1
        elif kind is tuple:
            seats.append(entry[0])
            actions.append(entry[1])
    return tuple(actions[::-1]), tuple(seats[::-1]), events

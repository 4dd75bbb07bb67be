"""All that has happened in a deal, and how much of it a seat has seen."""

from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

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
    unseen: int = 0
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


# Newest first, so that adding an entry copies nothing: the rest, and then one of the classes above,
# or a seat and its action.
Log: TypeAlias = "tuple[Log, Any] | None"
# Of another seat's action, only the seat is seen. Its events tell the rest.
Seen: TypeAlias = PendingEvent | Move | PlaceReplaced | PhaseStart | tuple[int, Action] | int


def sees(seat: int | None, place: Place | None) -> bool:
    """Whether the cards in a place lie before the eyes of a seat, or of an onlooker."""
    if type(place) is Pile:
        return place.seen_by == "all" or (
            place.seen_by == "owner" and place.seat == seat is not None
        )
    return place == seat is not None


def seen_by(
    log: Log, seat: int | None, since: Log = None, before: tuple[Seen, ...] = ()
) -> tuple[Seen, ...]:
    """The log, oldest first, with all taken out that a seat did not see.

    `before` is what this gave for the log `since`. It is used if `log` has grown from that.
    """
    seen, alone = [], (seat,)
    while log is not since and log is not None:
        log, entry = log
        kind = type(entry)
        if kind is tuple:
            if entry[0] != seat:
                entry = entry[0]
        elif kind is PendingEvent:
            if entry.to is not None and entry.to != alone:
                # Who else heard it may be a secret too.
                entry = replace(entry, to=alone) if seat in entry.to else entry.overheard()
        elif kind is Move and not (sees(seat, entry.source) or sees(seat, entry.target)):
            entry = Move((), entry.source, entry.target, len(entry.cards) + entry.unseen)
        seen.append(entry)
    seen.reverse()
    return before + tuple(seen) if log is since else tuple(seen)


def entries(log: Log, since: Log = None) -> list[Any]:
    """What has been added to `since`, oldest first, secrets and all."""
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

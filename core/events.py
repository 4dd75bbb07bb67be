"""What happened, as one seat saw it. Sentences are built only when someone asks."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.plain import to_json
from pinochle_rules.core.words import quote, series, suggest

_BLANKS = ("seat", "side", "cards", "count", "amount", "suit", "name")
_BLANK = re.compile(r"\{(\w+)\}")


class Event(Struct, frozen=True):
    """One thing that happened. `seq` counts from 1 through the game, alike for every seat."""

    seq: int
    type: str
    text: str
    seat: int | None
    side: int | None
    cards: Cards
    count: int
    """How many cards were concerned, even if they were not seen."""
    amount: int | None
    suit: Suit | None
    name: str | None
    private: bool
    """Whether some seats saw less than this."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))


class Note(Struct, frozen=True, gc=False):
    """An event before it has a number, and with blanks in its sentence."""

    type: str
    text: str
    seat: int | None
    cards: Cards = ()
    amount: int | None = None
    suit: Suit | None = None
    name: str | None = None
    side: int | None = None
    unseen: int = 0
    private: bool = False


Secret: TypeAlias = tuple[tuple[int, ...], Note]
# Newest first, so that adding a note copies nothing: the rest, the note for all, and any secret.
Log: TypeAlias = "tuple[Log, Note, Secret | None] | None"


def notes(log: Log, seats: Iterable[int]) -> list[Note]:
    """The log, oldest first, as `seats` saw it between them."""
    lookers = frozenset(seats)
    seen = []
    while log is not None:
        log, note, secret = log
        seen.append(note if secret is None or lookers.isdisjoint(secret[0]) else secret[1])
    seen.reverse()
    return seen


def length(log: Log) -> int:
    count = 0
    while log is not None:
        log = log[0]
        count += 1
    return count


def check_blanks(note: Note) -> None:
    """Raise `ValueError` for a blank that the note has nothing to fill with."""
    for blank in _BLANK.findall(note.text):
        if blank not in _BLANKS:
            mend = suggest(blank, _BLANKS)
        elif getattr(note, blank, 0) is None or (blank == "cards" and note.unseen):
            mend = "Give it a value. The sentence for others has only {seat} and {count}."
        else:
            continue
        raise ValueError(f"Nothing fills {{{blank}}} in the event {quote(note.text)}. {mend}")


def tell(
    seen: Sequence[Note],
    earlier: int,
    names: Sequence[str],
    sides: Sequence[Sequence[int]],
    since: int = 0,
) -> list[Event]:
    """The events above `since`, from a deal's notes, which follow `earlier` events."""
    skipped = max(since - earlier, 0)
    return [
        _event(note, seq, names, sides)
        for seq, note in enumerate(seen[skipped:], earlier + skipped + 1)
    ]


def _event(note: Note, seq: int, names: Sequence[str], sides: Sequence[Sequence[int]]) -> Event:
    count = len(note.cards) + note.unseen

    def fill(blank: re.Match[str]) -> str:
        match blank[1]:
            case "seat" if note.seat is not None:
                return names[note.seat]
            case "side" if note.side is not None:
                return series(names[seat] for seat in sides[note.side])
            case "cards":
                return " ".join(note.cards)
            case "count":
                return "1 card" if count == 1 else f"{count} cards"
            case "amount" if note.amount is not None:
                return str(note.amount)
            case "suit" if note.suit is not None:
                return note.suit.word
            case "name" if note.name is not None:
                return note.name.replace("_", " ")
        return blank[0]

    text = _BLANK.sub(fill, note.text)
    return Event(
        seq,
        note.type,
        text,
        note.seat,
        note.side,
        note.cards,
        count,
        note.amount,
        note.suit,
        note.name,
        note.private,
    )

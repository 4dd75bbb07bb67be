"""What happened, as one seat saw it. Sentences are built only when someone asks."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.log import Note, Start
from pinochle_rules.core.plain import to_json
from pinochle_rules.core.words import quote, series, suggest

_BLANKS = ("seat", "side", "cards", "count", "amount", "suit", "name")
_BLANK = re.compile(r"\{(\w+)\}")


class Event(Struct, frozen=True):
    """One thing that happened. `seq` counts from 1 through the game, alike for every seat."""

    seq: int
    type: str
    text: str
    phase: str | None
    """None while the cards are dealt, and once the deal has ended."""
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

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        from pinochle_rules.core.schemas import of_type

        return of_type(Event)


_blanks_in = lru_cache(maxsize=1024)(_BLANK.findall)


def check_blanks(note: Note) -> None:
    """Raise `ValueError` for a blank that the note has nothing to fill with."""
    for blank in _blanks_in(note.text):
        if blank not in _BLANKS:
            mend = suggest(blank, _BLANKS)
        elif getattr(note, blank, 0) is None or (blank == "cards" and note.unseen):
            mend = "Give it a value. The sentence for others has only {seat} and {count}."
        else:
            continue
        raise ValueError(f"Nothing fills {{{blank}}} in the event {quote(note.text)}. {mend}")


def tell(
    log: Iterable[object],
    earlier: int,
    names: Sequence[str],
    sides: Sequence[Sequence[int]],
    since: int = 0,
) -> list[Event]:
    """The events above `since`, from the entries of a deal's log, which follow `earlier` events."""
    events, seq, phase = [], earlier, None
    for entry in log:
        if type(entry) is Note:
            seq += 1
            if seq > since:
                events.append(_event(entry, seq, phase, names, sides))
        elif type(entry) is Start:
            phase = entry.phase
    return events


def _event(
    note: Note, seq: int, phase: str | None, names: Sequence[str], sides: Sequence[Sequence[int]]
) -> Event:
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
        phase,
        note.seat,
        note.side,
        note.cards,
        count,
        note.amount,
        note.suit,
        note.name,
        note.to is not None,
    )

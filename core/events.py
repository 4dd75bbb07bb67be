"""What happened, as one seat saw it. Sentences are built only when someone asks."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.log import PendingEvent, PhaseStart
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.to_json import json_schema, to_json
from pinochle_rules.core.words import series

BLANK = re.compile(r"\{(\w+)\}")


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
        return json_schema(Event)


def events_from(
    log: Iterable[object], earlier: int, names: Sequence[str], rules: ResolvedRules, since: int = 0
) -> list[Event]:
    """The events above `since`, from the entries of a deal's log, which follow `earlier` events."""
    events, seq, phase = [], earlier, None
    for entry in log:
        if type(entry) is PendingEvent:
            seq += 1
            if seq > since:
                events.append(_event(entry, seq, phase, names, rules))
        elif type(entry) is PhaseStart:
            phase = entry.phase
    return events


def _event(
    pending: PendingEvent, seq: int, phase: str | None, names: Sequence[str], rules: ResolvedRules
) -> Event:
    count, words = len(pending.cards) + pending.unseen, rules.words

    def fill(blank: re.Match[str]) -> Any:
        match blank[1]:
            case "seat" if pending.seat is not None:
                return names[pending.seat]
            case "side" if pending.side is not None:
                return series(names[seat] for seat in rules.sides[pending.side])
            case "cards":
                return words.say(" ".join(pending.cards))
            case "count":
                return "1 card" if count == 1 else f"{count} cards"
            case "amount" if pending.amount is not None:
                return str(pending.amount)
            case "suit" if pending.suit is not None:
                return words.name(pending.suit)
            case "name" if pending.name is not None:
                return words.name(pending.name)
        return blank[0]

    text = BLANK.sub(fill, words.say(pending.text)) + words.say(pending.literal)
    return Event(
        seq,
        pending.type,
        text,
        phase,
        pending.seat,
        pending.side,
        pending.cards,
        count,
        pending.amount,
        pending.suit,
        pending.name,
        pending.to is not None,
    )

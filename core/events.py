"""What happened, as one seat saw it. Events are built from the log only when they are asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.log import PendingEvent, PhaseStart
from pinochle_rules.core.tally import Line
from pinochle_rules.core.text.phrases import series, so_many
from pinochle_rules.core.text.sentences import code_of, pieces, values_of
from pinochle_rules.core.to_json import json_schema, to_json

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


class Event(Struct, frozen=True):
    """One thing that happened, as one seat saw it, with any `seat`, `side` and `suit` concerned."""

    seq: int
    """Its number, which counts from 1 through the game and is the same for every seat."""
    type: str
    """What kind of thing happened, such as `"bid"`. `Game.events` lists the types."""
    text: str
    """A sentence that tells of it."""
    phase: str | None
    """The phase's name, or `None` while the cards are dealt and once the deal has ended."""
    seat: int | None
    side: int | None
    cards: Cards
    """The cards concerned, if this seat saw them."""
    count: int
    """How many cards were concerned, even if they were not seen."""
    amount: int | None
    """The number of the deal, the bid, or the points of a meld, trick, score or ledger."""
    suit: Suit | None
    name: str | None
    """The name of a meld, a pile or a ledger, or for a `win`, the reason that the game ended."""
    private: bool
    """Whether some seats saw less than this."""
    code: str | None
    """The stable code of the sentence `text`, or `None` for a plugin's plain text.

    One `type` of event may have several sentences, such as `hand` and `hand_unseen`.
    """
    values: Mapping[str, Any]
    """The values that fill the blanks of that sentence, by name."""

    def __hash__(self) -> int:
        return hash((self.seq, self.text))  # In a copy, `values` is a plain dict.

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        return json_schema(Event)


def events_from(
    log: Sequence[object], earlier: int, names: Sequence[str], rules: Rules, since: int = 0
) -> list[Event]:
    """One deal's events whose `seq` is above `since`. `earlier` events came before the deal."""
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
    pending: PendingEvent, seq: int, phase: str | None, names: Sequence[str], rules: Rules
) -> Event:
    count = len(pending.cards) + pending.unseen
    values = {**values_of(pending.text)}
    parts = [*pieces(rules.words.say(pending.text))]
    for place in range(1, len(parts), 2):
        blank = parts[place]
        value = count if blank == "count" else getattr(pending, blank, None)
        if blank == "lines":
            value = tuple(map(_as_value, pending.lines))
        if value is None:
            parts[place] = f"{{{blank}}}"
        else:
            values[blank] = value
            parts[place] = _in_words(blank, value, names, rules)
    text = "".join(parts)
    if pending.lines:  # It may start with the name of a ledger.
        text = text[:1].upper() + text[1:]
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
        code_of(pending.text),
        FrozenDict(values),
    )


def _as_value(line: Line) -> FrozenDict[str, Any]:
    return FrozenDict(text=line.label, code=line.code, values=line.values, points=line.points)


def _in_words(blank: str, value: Any, names: Sequence[str], rules: Rules) -> str:
    match blank:
        case "seat":
            return str(names[value])
        case "cards":
            return rules.words.say(" ".join(value))
        case "side":
            return series(names[seat] for seat in rules.sides[value])
        case "count":
            return so_many(value, "card")
        case "suit" | "name":
            return rules.words.name(value)
        case "lines":
            parts = "; ".join([f"{line['text']}, {line['points']}" for line in value])
            return rules.words.say(parts or "no score")
    return str(value)

"""Builds events and their sentences from a log, only when someone asks for them."""

from collections.abc import Mapping, Sequence
from typing import Any

from pinochle_rules.core.events import Event
from pinochle_rules.core.frozen import EMPTY, FrozenDict
from pinochle_rules.core.log import PendingEvent, PhaseStart
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.sentences import Sentence, pieces
from pinochle_rules.core.tally import Line
from pinochle_rules.text.phrases import series


def code_of(text: str | None) -> str | None:
    return text.code if type(text) is Sentence else None


def values_of(text: str | None) -> Mapping[str, Any]:
    return text.values if type(text) is Sentence else EMPTY


def events_from(
    log: Sequence[object], earlier: int, names: Sequence[str], rules: ResolvedRules, since: int = 0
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
    count, values = len(pending.cards) + pending.unseen, {**values_of(pending.text)}
    parts = [*pieces(rules.words.say(pending.text))]
    for place in range(1, len(parts), 2):
        blank = parts[place]
        value = count if blank == "count" else getattr(pending, blank, None)
        if blank == "lines":
            value = tuple(map(_as_value, pending.lines))
        if value is None:
            parts[place] = f"{{{blank}}}"
        else:
            values[blank], parts[place] = value, _in_words(blank, value, names, rules)
    text = "".join(parts)
    return Event(
        seq,
        pending.type,
        text[:1].upper() + text[1:] if pending.lines else text,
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


def _in_words(blank: str, value: Any, names: Sequence[str], rules: ResolvedRules) -> str:
    match blank:
        case "seat":
            return str(names[value])
        case "cards":
            return str(rules.words.say(" ".join(value)))
        case "side":
            return series(names[seat] for seat in rules.sides[value])
        case "count":
            return "1 card" if value == 1 else f"{value} cards"
        case "suit" | "name":
            return str(rules.words.name(value))
        case "lines":
            parts = "; ".join([f"{line['text']}, {line['points']}" for line in value])
            return str(rules.words.say(parts or "no score"))
    return str(value)

"""Holds the facts of a deal to the types that their plugins declare."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from pinochle_rules.core.cards import Suit
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.tally import Fact, Facts
from pinochle_rules.core.text.phrases import quote, series, suggest

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

# Far above any score, and within what TOML and a browser's JSON can hold when added up.
MOST = 10**9


def stops_count(rules: Rules, facts: Facts) -> bool:
    return any(rules.all_facts[name].stops_count for name in facts)


def read_facts(rules: Rules, facts: object) -> Facts:
    """Read-only facts, with any text read as a suit or a card. `ValueError` says what is wrong."""
    if not isinstance(facts, Mapping):
        raise ValueError(f"facts must be a dict of names and values, not {quote(facts)}")
    known = rules.all_facts
    for name in facts:
        if name not in known:
            hint = suggest(name, known) if known else "A rule lists its own in pinochle_all_facts."
            raise ValueError(f"no house rule here has the fact {quote(name)}. {hint}")
    read = {}
    for name, fact in known.items():
        if name in facts:
            read[name], wanted = _read(rules, fact, as_int(facts[name]))
            if read[name] is None:
                raise ValueError(f"the fact {name} must be {wanted}, not {quote(facts[name])}")
    return FrozenDict(read)


def _read(rules: Rules, fact: Fact, value: object) -> tuple[object, str]:
    """Gives the value, which is None if it has the wrong type, and the right type in words."""
    match fact.kind:
        case "seat" | "side":
            count = rules.players if fact.kind == "seat" else len(rules.sides)
            fits = type(value) is int and 0 <= value < count
            return value if fits else None, f"a {fact.kind} from 0 to {count - 1}"
        case "number":
            return value if _is_number(value) else None, f"a whole number within {MOST:,} of 0"
        case "by_side":
            numbers = tuple(map(as_int, value)) if isinstance(value, list | tuple) else ()
            fits = len(numbers) == len(rules.sides) and all(map(_is_number, numbers))
            return numbers if fits else None, f"a list of {len(rules.sides)} whole numbers"
        case "flag":
            return value if type(value) is bool else None, "true or false"
        case "suit" | "card":
            found: tuple[str, ...] = ()
            with suppress(NotationError):
                text = rules.words.read(value) if isinstance(value, str) else ""
                found = (Suit(text),) if fact.kind == "suit" else rules.deck.read(text)
            return found[0] if len(found) == 1 else None, f"one {fact.kind} of the deck"
    return value if value in fact.kind else None, series(map(quote, fact.kind), "or")


def _is_number(value: object) -> bool:
    return type(value) is int and abs(value) <= MOST

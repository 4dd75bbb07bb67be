"""How two tables' rules differ: the lines of their printed rules that do, side by side."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from pinochle_rules.core.text.phrases import printable
from pinochle_rules.drawing.printed_rules import SEE, in_own_words, sections_of

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

_SUBJECT = re.compile(r"`[^`]+`:|\|[^|]*\|")
"""What a house rule's line or a row of a table is about."""


class Contrast(NamedTuple):
    """How table B differs from table A, as `a.contrast(b)` gives it."""

    changes: tuple[str, ...]
    """The house rules and options that differ, as in `"passing.cards: 3 to 4"`."""
    in_words: Mapping[str, tuple[tuple[str, str], ...]]
    """The lines of the printed rules that differ, by heading. The same rules have none.

    Each is a label and plain text. A line `"A"` is followed by the line `"B"` that replaces it, and
    others are `"Only A"` or `"Only B"`. The `changes` come last, as `"A to B"`.
    """


def contrast(a: Rules, b: Rules) -> Contrast:
    ours, theirs = _lines(a), _lines(b)
    in_words = {}
    for heading in _in_order([*ours], [*theirs]):
        own, other = ours.get(heading, []), theirs.get(heading, [])
        heads = next((line for line in own + other if line.startswith("|")), "")
        told = []
        for one, two in _pairs(own, other):
            only = "" if one and two else "Only "
            if one:
                told.append((f"{only}A", _told(a, heading, one, two, heads)))
            if two:
                told.append((f"{only}B", _told(b, heading, two, one, heads)))
        if told:
            in_words[in_own_words(b, heading, heading)] = tuple(told)
    if changes := tuple(_changes(a, b)):
        in_words["In the rules file"] = (("A to B", printable("; ".join(changes))),)
    return Contrast(changes, in_words)


def _lines(rules: Rules) -> dict[str, list[str]]:
    return {
        heading: [SEE.sub("", x) for x in lines] for heading, lines in sections_of(rules).items()
    }


def _in_order(first: list[str], second: list[str]) -> list[str]:
    """The headings of both. One that only the second has comes after the one that it follows."""
    order, place = [*first], 0
    for heading in second:
        if heading not in order:
            order.insert(place, heading)
        place = order.index(heading) + 1
    return order


def _pairs(ours: list[str], theirs: list[str]) -> Iterator[tuple[str, str]]:
    """Each line that only one has, with the line of the other that is most like it, or ""."""
    left = [line for line in theirs if line not in ours]
    for line in ours:
        if line in theirs:
            continue
        subject = _subject(line)
        rivals = [each for each in left if _subject(each) == subject]
        if alike := get_close_matches(line, rivals, n=1, cutoff=0 if subject else 0.6):
            left.remove(alike[0])
        yield line, alike[0] if alike else ""
    yield from (("", line) for line in left)


def _subject(line: str) -> str:
    found = _SUBJECT.match(line)
    return found[0] if found else ""


def _told(rules: Rules, heading: str, line: str, other: str, heads: str) -> str:
    if line.startswith("|"):
        line = _row_in_words(line, other, heads)
    return re.sub(r"\\(.)|`", r"\1", in_own_words(rules, heading, line))


def _row_in_words(row: str, other: str, heads: str) -> str:
    """As in "run: value 16". It leaves out the cells that the other table's row has too."""
    (name, *cells), (_, *labels) = _cells(row), _cells(heads)
    same = dict(enumerate(_cells(other)[1:]))
    parts = [
        f"{label.lower()} {cell}"
        for place, (label, cell) in enumerate(zip(labels, cells, strict=False))
        if cell != same.get(place)
    ]
    return f"{name}: {', '.join(parts)}"


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip("|").split("|")]


def _changes(a: Rules, b: Rules) -> Iterator[str]:
    if a.variant != b.variant:
        yield f"variant: {a.variant} to {b.variant}"
    had, has = ([each.name for each in rules.plugins] for rules in (a, b))
    yield from (f"with {name}" for name in has if name not in had)
    yield from (f"without {name}" for name in had if name not in has)
    if [x for x in had if x in has] != [x for x in has if x in had]:
        yield "house rules in another order"
    passed_over = tuple(f"{x.heading}.{x.name}." for x in {*a.plugins} ^ {*b.plugins})
    for key in {**a.options, **b.options}:
        old, new = (rules.options.get(key, "unset") for rules in (a, b))
        is_shared = a.variant == b.variant or (key in a.options and key in b.options)
        if old != new and is_shared and {} not in (old, new) and not key.startswith(passed_over):
            yield f"{key}: {old} to {new}"

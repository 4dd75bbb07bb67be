"""How two tables' rules differ: the lines of their printed rules that do, side by side."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from pinochle_rules.core.text.phrases import printable
from pinochle_rules.drawing.printed_rules import SEE, WORDS, in_own_words, sections_of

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


def contrast(a: Rules, b: Rules, usual_a: Rules, usual_b: Rules) -> Contrast:
    """The last two are the same rules in the usual words, by which lines are compared."""
    ours, theirs = _lines(a, usual_a), _lines(b, usual_b)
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
    changes = tuple(_changes(a, b))
    if keys := [each for each in changes if not each.startswith("words.")]:
        in_words["In the rules file"] = tuple(("A to B", printable(each)) for each in keys)
    return Contrast(changes, in_words)


def _lines(rules: Rules, usual: Rules) -> dict[str, list[str]]:
    sections = sections_of(usual) | {WORDS: sections_of(rules).get(WORDS, [])}
    return {heading: [SEE.sub("", x) for x in lines] for heading, lines in sections.items()}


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
        line = _row_in_words(rules, line, other, heads)
    return re.sub(r"\\(.)|`", r"\1", in_own_words(rules, heading, line))


def _row_in_words(rules: Rules, row: str, other: str, heads: str) -> str:
    """As in "run: value 16". It leaves out the cells that the other table's row has too."""
    (name, *cells), (_, *labels) = _cells(row), _cells(heads)
    same = dict(enumerate(_cells(other)[1:]))
    parts = [
        f"{label.lower()} {cell}"
        for place, (label, cell) in enumerate(zip(labels, cells, strict=False))
        if cell != same.get(place)
    ]
    return f"{rules.words.get(name.replace(' ', '_'), name)}: {', '.join(parts)}"


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip("|").split("|")]


def _changes(a: Rules, b: Rules) -> Iterator[str]:
    if a.variant != b.variant:
        yield f"variant: {a.variant} to {b.variant}"
    had, has = ({(x.heading, x.name): x for x in rules.plugins} for rules in (a, b))
    yield from (f"with {has[key].name}" for key in has if key not in had)
    yield from (f"without {had[key].name}" for key in had if key not in has)
    shared = [key for key in had if key in has]
    if shared != [key for key in has if key in had]:
        yield "house rules in another order"
    for one, other in [(a.all_plugins[0], b.all_plugins[0]), *((had[x], has[x]) for x in shared)]:
        if one.name == other.name and one.origin != other.origin:
            yield f"{one.name}: that of {one.origin} to that of {other.origin}"
    passed_over = tuple(f"{heading}.{name}." for heading, name in had.keys() ^ has.keys())
    for key in {**a.options, **b.options}:
        old, new = _value(a, key), _value(b, key)
        is_shared = a.variant == b.variant or (key in a.options and key in b.options)
        if old != new and is_shared and {} not in (old, new) and not key.startswith(passed_over):
            yield f"{key}: {_written(old)} to {_written(new)}"


def _value(rules: Rules, key: str) -> object:
    if key.startswith("meld.values."):  # Where a file gives none, its meld table does.
        row = rules.meld_rows.get(key.removeprefix("meld.values."))
        return row.value if row else 0
    return rules.options.get(key, "unset")


def _written(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) and " " in value else str(value)

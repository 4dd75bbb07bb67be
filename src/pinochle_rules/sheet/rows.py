"""Scores the entries of a sheet, one after another."""

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.scoring import score, settle
from pinochle_rules.core.tally import Line, Row, Standing, Tally, Verdict
from pinochle_rules.core.to_json import to_json
from pinochle_rules.rules import Rules
from pinochle_rules.sheet.entries import Change

Entry: TypeAlias = Tally | Change


class Adjustment(Struct, frozen=True):
    """A row of a score sheet that is no deal, such as a penalty. Tuples go by side."""

    number: int
    side: int
    reason: str
    lines: tuple[tuple[Line, ...], ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    is_counted: bool = True

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON."""
        return dict(to_json(self))


class Page(Struct, frozen=True):
    """A sheet as it stands. Its `standing` has the deals alone, as hooks see them in a game."""

    standing: Standing
    target: int
    """The target as it was before the latest deal could move it."""
    entries: tuple[Entry, ...] = ()
    rows: tuple[Row | Adjustment, ...] = ()

    def plus(self, rules: Rules, entry: Entry) -> "Page":
        before, number = self.standing, len(self.rows) + 1
        row: Row | Adjustment
        if isinstance(entry, Tally):
            counts, target = not before.verdict.winners, before.target
            after = score(rules, replace(before, verdict=Verdict()), entry)
            row = replace(after.rows[-1], number=number)
        else:
            # It belongs to the deal above it, so the end of the game is judged again.
            counts, target = not self.rows or self.rows[-1].is_counted, self.target
            row = _adjustment(number, entry, before)
            after = Standing(row.totals, target, before.rows)
            after = settle(rules, after) if after.rows else after
        if not counts:
            after, target = before, self.target
            row = replace(row, totals=before.scores, is_counted=False)
        return Page(after, target, (*self.entries, entry), (*self.rows, row))


def _adjustment(number: int, change: Change, before: Standing) -> Adjustment:
    line = Line(change.reason, change.points)
    lines = tuple((line,) * (side == change.side) for side in range(len(before.scores)))
    points = tuple(change.points if own else 0 for own in lines)
    totals = tuple(map(sum, zip(before.scores, points, strict=True)))
    return Adjustment(number, change.side, change.reason, lines, points, totals)

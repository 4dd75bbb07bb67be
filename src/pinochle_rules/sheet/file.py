"""Writes a score sheet as TOML, and scores that again."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from msgspec import Struct, structs

from pinochle_rules.core import saving
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.core.rules import Rules
from pinochle_rules.core.saving import SavedPlugin, damaged
from pinochle_rules.core.tally import Row
from pinochle_rules.sheet.entries import Facts, read_change, read_tally
from pinochle_rules.sheet.rows import Adjustment, Entry

if TYPE_CHECKING:
    from pinochle_rules.sheet.sheet import ScoreSheet


class _Deal(Struct, forbid_unknown_fields=True, omit_defaults=True):
    bidder: int | None = None
    bid: int | None = None
    trump: str | None = None
    meld: list[int] | None = None
    counters: list[int] | None = None
    tricks: list[int] | None = None
    buried: int = 0
    declared: list[str] = []
    outcome: str = "played"
    scores: list[int] | None = None


class _Change(Struct, forbid_unknown_fields=True):
    side: int
    points: int
    reason: str


class _Sheet(Struct, forbid_unknown_fields=True, kw_only=True):
    format: int
    names: list[str]
    first_scores: list[int]
    totals: list[int] | None = None
    plugins: list[SavedPlugin]
    rules: dict[str, Any]
    rows: list[Any]


def dumps(sheet: "ScoreSheet") -> str:
    saved = _Sheet(
        format=saving.FORMAT,
        names=list(sheet.names),
        first_scores=list(sheet._blank.standing.scores),
        totals=list(sheet.scores),
        plugins=saving.saved_plugins(sheet.rules),
        rules=sheet.rules.to_dict(),
        rows=list(map(_saved, sheet.rows)),
    )
    return saving.write(saved, "rows")


def _saved(row: Row | Adjustment) -> _Deal | _Change:
    if isinstance(row, Adjustment):
        return _Change(row.side, row.points[row.side], row.reason)
    tally = row.tally
    return _Deal(
        tally.bidder,
        tally.bid,
        tally.trump,
        list(tally.meld),
        list(tally.counters),
        list(tally.tricks) if tally.tricks_counted else None,
        tally.buried,
        list(tally.declared),
        str(tally.outcome),
        list(row.points),
    )


def loads(
    kind: type["ScoreSheet"], text: str, source: str, plugins: Iterable[object]
) -> "ScoreSheet":
    saved = saving.read(text, source, _Sheet, "rows")
    rules = saving.read_rules(saved.rules, saved.plugins, source, plugins)
    try:
        sheet = kind(rules, names=saved.names, scores=saved.first_scores)
    except NotationError as error:
        raise damaged(source, str(error), "bad_record") from None
    for number, table in enumerate(saved.rows, 1):
        place = f"{source}, row {number}"
        entry, written = _entry(rules, table, place, number)
        sheet._page = sheet._page.plus(rules, entry)
        if written not in (None, points := list(sheet.rows[-1].points)):
            words = (
                f"has scores {written}, but its facts give {points}. The sheet or a plugin has "
                "changed since it was saved. To accept that, take out `scores` and `totals`."
            )
            raise damaged(place, words, "wrong_scores", row=number)
    if saved.totals not in (None, list(sheet.scores)):
        words = (
            f"has totals {saved.totals}, but its {len(sheet.rows)} rows give {list(sheet.scores)}. "
            "Use a whole copy or, to accept the rows as they are, take out `totals`."
        )
        raise damaged(source, words, "wrong_scores")
    return sheet


def _entry(rules: Rules, table: object, place: str, number: int) -> tuple[Entry, list[int] | None]:
    """A row's entry, and the scores that it was saved with."""
    try:
        if isinstance(table, dict) and table.keys() & set(_Change.__struct_fields__):
            change = saving.convert(table, _Change, place, row=number)
            return read_change(rules, change.side, change.points, change.reason), None
        facts = structs.asdict(saving.convert(table, _Deal, place, row=number))
        written = facts.pop("scores")
        return read_tally(rules, cast(Facts, facts)), written
    except (IllegalAction, NotationError) as error:
        values = {"plugin": error.plugin, "row": number, "rule": error.code}
        raise damaged(place, str(error), "bad_row", **values) from None

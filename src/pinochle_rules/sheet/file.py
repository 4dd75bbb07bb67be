"""Writes a score sheet as TOML, and scores that again."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct, structs

from pinochle_rules.arguments import first_standing, read_names
from pinochle_rules.config.spelling import as_meant, fold_name, respell
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.core.tally import Row
from pinochle_rules.core.to_json import to_json
from pinochle_rules.rules import Rules
from pinochle_rules.sheet.entries import Change, arguments, read_entry
from pinochle_rules.sheet.rows import Adjustment, Entry, Page
from pinochle_rules.storage import saving
from pinochle_rules.storage.saving import SavedLedger, SavedPlugin, damaged

_FACT_TYPES = {"seat": int, "side": int, "number": int, "by_side": list[int], "flag": bool}


class _Deal(Struct, forbid_unknown_fields=True, omit_defaults=True):
    dealer: int | None = None
    bidder: int | None = None
    bid: int | None = None
    trump: str | None = None
    meld: list[int] | None = None
    melds: list[list[str]] | None = None
    counters: list[int] | None = None
    tricks: list[int] | None = None
    buried: int = 0
    declared: list[str] = []
    outcome: str = "played"
    scores: list[int] | None = None
    facts: dict[str, Any] | None = None


class _Sheet(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    format: int
    names: list[str]
    first_scores: list[int]
    totals: list[int] | None = None
    plugins: list[SavedPlugin]
    ledgers: dict[str, SavedLedger] = {}
    rules: dict[str, Any]
    rows: list[Any]


def dumps(rules: Rules, names: tuple[str, ...], blank: Page, page: Page) -> str:
    """A sheet that started as `blank`, and has come to `page`."""
    saved = _Sheet(
        format=saving.FORMAT,
        names=list(names),
        first_scores=list(blank.standing.scores),
        totals=list(page.standing.scores),
        plugins=saving.saved_plugins(rules),
        ledgers=saving.saved_ledgers(page.ledgers),
        rules=rules._table,
        rows=list(map(_saved, page.entries, page.rows)),
    )
    return saving.write(saved, "rows")


def _saved(entry: Entry, row: Row | Adjustment) -> Change | _Deal:
    if isinstance(entry, Change):
        return entry
    given = to_json(arguments(entry) | {"scores": row.points})
    if entry.outcome == "played":
        del given["outcome"]
    return msgspec.convert(given, _Deal)


def loads(
    text: str, source: str, plugins: Iterable[object]
) -> tuple[Rules, tuple[str, ...], Page, Page]:
    """Score a saved sheet again, and give back the arguments of `dumps`."""
    saved = saving.read(text, source, _Sheet, "rows")
    rules = saving.read_rules(saved.rules, saved.plugins, source, plugins)
    try:
        names = read_names(rules, saved.names)
        blank = page = Page.blank(first_standing(rules, saved.first_scores))
    except NotationError as error:
        raise damaged(source, str(error), "bad_record") from None
    for number, table in enumerate(saved.rows, 1):
        place = f"{source}, row {number}"
        entry, written = _entry(rules, page, table, place)
        page = page.plus(rules, entry)
        if written not in (None, points := list(page.rows[-1].points)):
            words = (
                f"has scores {written}, but its facts give {points}. The sheet or a plugin has "
                "changed since it was saved. To accept that, take out `scores` and `totals`."
            )
            raise damaged(place, words, "wrong_scores", row=number)
    if saved.totals not in (None, totals := list(page.standing.scores)):
        words = (
            f"has totals {saved.totals}, but its {len(page.rows)} rows give {totals}. "
            "Use a whole copy or, to accept the rows as they are, take out `totals`."
        )
        raise damaged(source, words, "wrong_scores")
    saving.check_ledgers(saved.ledgers, page.ledgers, source)
    return rules, names, blank, page


def _entry(rules: Rules, page: Page, table: object, place: str) -> tuple[Entry, list[int] | None]:
    """A row's entry, and the scores that it was saved with."""
    number = len(page.rows) + 1
    is_change = isinstance(table, dict) and {*map(fold_name, table)} & {*Change.__struct_fields__}
    kind: type[Struct] = Change if is_change else _Deal
    given = structs.asdict(saving.convert(table, kind, place, row=number))
    written = given.pop("scores", None)
    if facts := given.get("facts"):
        given["facts"] = {name: _fact_as_meant(rules, name, facts[name]) for name in facts}
    try:
        return read_entry(rules, given, page.next_dealer(rules), is_stored=True), written
    except (IllegalAction, NotationError) as error:
        values = {"plugin": error.plugin, "row": number, "rule": error.code}
        raise damaged(place, str(error), "bad_row", **values) from None


def _fact_as_meant(rules: Rules, name: str, value: object) -> object:
    """In a file, a number may be in quotes and a word in any spelling, as for other keys."""
    if (fact := rules.all_facts.get(respell(name, rules.all_facts))) is None:
        return value
    if isinstance(fact.kind, tuple):
        return respell(value, fact.kind) if isinstance(value, str) else value
    return as_meant(value, _FACT_TYPES.get(fact.kind, str))

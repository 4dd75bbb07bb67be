"""What a game record and a score sheet's file share: the format, the rules and the plugins."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, Protocol, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from pinochle_rules.core.errors import RecordError, RulesError
from pinochle_rules.core.starting import need_rules
from pinochle_rules.core.tally import Ledger
from pinochle_rules.core.text.name_spelling import fold_name, speller
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.fileio import limits
from pinochle_rules.fileio.toml import dump_toml, parse_toml
from pinochle_rules.fileio.value_spelling import GivenTwice, as_meant, respell_keys
from pinochle_rules.records import scored_as_0_2
from pinochle_rules.records.owners import (
    SavedPlugin,
    is_from_0_2,
    possible_owners,
    refuse_missing,
    saved_plugins,
)
from pinochle_rules.rules.finder import AS_0_2, DISTRIBUTION, MELD_TABLE, Finder
from pinochle_rules.rules.options import Given, flatten
from pinochle_rules.rules.rules import Rules, stored_rules

FORMAT = 1
_LONGEST_REMEMBERED = 50_000
T = TypeVar("T")
# By the key of their list: what each kind of file is called, and what reads it.
_KINDS = {"deals": ("game record", "Game"), "rows": ("score sheet", "ScoreSheet")}
_HEADING = re.compile(r"\[\[ ?(deals|rows) ?\]\]", re.IGNORECASE)


class _Saved(Protocol):
    plugins: list[SavedPlugin]
    meld_table_owner: str | None
    rules: dict[str, Any]


class _Head(Struct):
    plugins: list[SavedPlugin]
    rules: dict[str, Any]
    meld_table_owner: str | None = None


class SavedLedger(Struct, forbid_unknown_fields=True, omit_defaults=True):
    sides: list[int]
    accounts: dict[str, int] = {}


def saved_ledgers(ledgers: Mapping[str, Ledger]) -> dict[str, SavedLedger]:
    return {name: SavedLedger([*x.sides], {**x.accounts}) for name, x in ledgers.items()}


def check_ledgers(saved: dict[str, SavedLedger], found: Mapping[str, Ledger], source: str) -> None:
    """A file need not have its ledgers, but those that it has must be right."""
    for name, ledger in saved.items():
        if (right := saved_ledgers(found).get(name)) != ledger:
            gives = f"give {right.sides} and {right.accounts}" if right else "have no such ledger"
            words = (
                f"has {ledger.sides} and {ledger.accounts} in the ledger {quote(name)}, but its "
                f"rules and deals {gives}. To accept that, take out [ledgers.{name}]."
            )
            raise damaged(source, words, "wrong_scores", ledger=name)


def write(saved: Struct, key: str) -> str:
    """TOML, with each item of the list `key` as a table at the end."""
    table = msgspec.to_builtins(saved, enc_hook=str, builtin_types=(datetime, date, time))
    _refuse_too_many(len(table[key]), key, _KINDS[key][0])
    items = table.pop(key) if table[key] else []
    text = _as_toml(table)
    for item in items:  # One at a time, or tomli-w would write a short one inline.
        text += f"\n[[{key}]]\n{_as_toml(item, within=key)}"
    if (
        len(text) > _longest(text, _KINDS[key][0])
        or len(text.encode()) > limits.FILE_BYTES
        or limits.line_of_long_key(text)
        or limits.excess(table)
        or limits.excess({key: items})
    ):
        words = (
            "would be past a limit on files, and could not be opened again. "
            f"Use smaller numbers, shorter texts or fewer {key}."
        )
        raise damaged(_KINDS[key][0], words, "too_large")
    return text


def _as_toml(table: dict[str, Any], within: str | None = None) -> str:
    """A table as TOML. A list of numbers stays on one line, where tomli-w would take one each."""
    lines, inner = [], {}
    for name, value in table.items():
        if isinstance(value, dict) or name == "plugins":
            inner[name] = value
        elif isinstance(value, list) and all(type(each) is int for each in value):
            lines.append(f"{name} = {value}\n")
        elif name == "actions":
            # Actions need no escapes, and tomli-w would double the time of a save.
            listed = "".join([f'    "{action}",\n' for action in value])
            lines.append(f"{name} = [\n{listed}]\n")
        else:
            lines.append(dump_toml({name: value}))
    if inner:
        lines.append(dump_toml({within: inner} if within else inner))
    return "".join(lines)


def read(text: str, source: str, kind: type[T], key: str, *or_else: str) -> T:
    try:
        table = parse_toml(text, source, RecordError, _longest(text, source))
        table = respell_keys(table, speller(["format", *_KINDS]))
    except GivenTwice as error:
        raise damaged(source, str(error), "duplicate_key") from None
    version, what = as_meant(table.get("format"), int), _KINDS[key][0]
    if type(version) is not int or version != FORMAT:
        words = f"is not a {what}, which starts with format = {FORMAT}."
        if type(version) is int:
            words = (
                f"has format {quote(version)}, and this version of pinochle-rules reads "
                f"format {FORMAT}. A later version may read it."
            )
        raise damaged(source, words, "bad_format", format=version)
    for other, (name, reader) in _KINDS.items():
        if other in table and key not in table and other not in or_else:
            words = f"is a {name}, not a {what}. Open it with {reader}.load."
            raise damaged(source, words, "bad_format", format=version)
    for name in _KINDS:
        if isinstance(table.get(name), list):
            _refuse_too_many(len(table[name]), name, source)
    return convert(table, kind, source)


def parse_record(text: str, shape: type[T]) -> T:
    """Read some of the keys of a game record, without replaying anything.

    Args:
        text: The text of the record.
        shape: A dataclass with a field for each key that you want. The result is an instance of it.
            If it has a field `rows`, the text may be that of a score sheet too.
    """
    kinds = ("deals", "rows") if "rows" in get_type_hints(shape) else ("deals",)
    return read(text, "record", shape, *kinds)


def read_rules(text: str, *, plugins: Iterable[object] = ()) -> Rules:
    """The rules of a game record or a score sheet, without replaying anything.

    Each plugin is the one that the file was played by. `plugins` is as for `Game.loads`.
    """
    head = read(text, "record", _Head, "deals", "rows")
    return replayed(head, "record", plugins, lambda rules: rules)


def _longest(text: str, source: str) -> int:
    """The most characters that this text may have. It goes by the headings, as parsing is slow."""
    if not isinstance(text, str) or len(text) <= limits.longest_stored(0):
        return limits.longest_stored(0)
    headings = Counter(name.lower() for name in _HEADING.findall(text))
    for key, count in headings.items():
        _refuse_too_many(count, key, source)
    meta, rules = text.find("\n[meta"), text.find("\n[rules]")
    own_data = rules - meta if 0 <= meta < rules else 0
    return limits.longest_stored(max(headings.values(), default=0)) + own_data


def _refuse_too_many(count: int, key: str, source: str) -> None:
    if count > limits.DEALS:
        words = f"has {count:,} {key}, and a file may have {limits.DEALS:,}. Use fewer."
        raise damaged(source, words, "too_large")


def replayed(
    saved: _Saved,
    source: str,
    plugins: Iterable[object],
    replay: Callable[[Rules], T],
    shared: Rules | None = None,
) -> T:
    """What `replay` makes of a file's rules. If they can be read in two ways, the one that fits."""
    if shared is not None:
        need_rules(shared)
    finder = Finder(available=shared.all_plugins if shared else plugins)
    meld = saved.rules.get("meld")
    meld_table = meld.get("table") if isinstance(meld, dict) else None
    failures = []
    for owners in possible_owners(saved.plugins, saved.meld_table_owner, meld_table, finder):
        try:
            return replay(_rules(saved, source, finder, owners, shared))
        except RecordError as error:
            failures.append(error)
    raise failures[0]


def _rules(
    saved: _Saved, source: str, finder: Finder, owners: dict[str, str], shared: Rules | None
) -> Rules:
    # Whether it keeps old rulings is the file's own matter, so `shared` need not agree on that.
    table, had_old = _without_old_rulings(saved.rules)
    try:
        if shared is None:
            rules = _load(table, source, finder, {x: owners[x] for x in owners if x != AS_0_2})
        else:
            rules = _same(table, source, owners, _with_old_rulings(shared, source, wanted=False))
    except RulesError as error:
        raise RecordError(str(error), error.code, plugin=error.plugin, **error.values) from None
    listed = [plugin.name for plugin in saved.plugins if plugin.name != AS_0_2]
    used = [plugin.name for plugin in saved_plugins(rules)]
    if [*map(fold_name, listed)] != [*map(fold_name, used)]:
        words = f"lists the plugins {quote(listed)}, but its rules use {used}. Make the two agree."
        raise damaged(source, words, "bad_record")
    if had_old or (is_from_0_2(saved.plugins) and scored_as_0_2.is_needed(rules)):
        return _with_old_rulings(shared or rules, source, wanted=True)
    return rules


def _without_old_rulings(table: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    plugins = table.get("plugins")
    if not isinstance(plugins, dict) or AS_0_2 not in plugins:
        return table, False
    return table | {"plugins": {name: plugins[name] for name in plugins if name != AS_0_2}}, True


def _with_old_rulings(rules: Rules, source: str, *, wanted: bool) -> Rules:
    """The same rules, with the plugin that keeps the rulings of 0.2.0 or without it."""
    if any(plugin.name == AS_0_2 for plugin in rules.plugins) == wanted:
        return rules
    table, _ = _without_old_rulings(rules.to_dict())
    if wanted:
        table["plugins"] = {**table.get("plugins", {}), AS_0_2: scored_as_0_2.options_for(rules)}
    owners = {**rules._settings.owners, MELD_TABLE: rules._settings.meld_table.owner}
    return stored_rules(Given(source, table), rules.all_plugins, owners)


def _load(table: dict[str, Any], source: str, finder: Finder, owners: dict[str, str]) -> Rules:
    """Shipped rules are remembered. A user's own code may have been reloaded since."""
    text = repr(table)
    is_usual = {*owners.values()} == {DISTRIBUTION} and len(text) < _LONGEST_REMEMBERED
    known = _remembered(text, source, *owners) if is_usual else []
    if known:
        return known[0]
    refuse_missing(owners, finder, source)
    rules = stored_rules(Given(source, table), finder.supplied.values(), owners)
    if all(each.origin == DISTRIBUTION for each in rules.all_plugins):
        known.append(rules)
    return rules


@lru_cache(maxsize=32)
def _remembered(*key: str) -> list[Rules]:
    """A place for the rules of one table, which is empty at first."""
    return []


def _same(table: dict[str, Any], source: str, owners: dict[str, str], shared: Rules) -> Rules:
    """`shared`, if they are the rules of `table`."""
    for name, owner in shared._settings.owners.items():
        if name in owners and (owners[name] == DISTRIBUTION) != (owner == DISTRIBUTION):
            words = f"was played by another {quote(name)} than that of the rules that are given."
            raise damaged(source, f"{words} Load it without rules=.", "wrong_rules", key=name)
    if repr(table) == shared._settings.saved_repr:
        return shared
    with suppress(RulesError):  # An earlier release spelled out fewer options.
        meld_owner = {MELD_TABLE: shared._settings.meld_table.owner}
        theirs = stored_rules(Given(source, table), shared.all_plugins, meld_owner)
        if theirs == shared:
            return shared
        table = theirs.to_dict()
    ours, saved = flatten(shared.to_dict()), flatten(table)
    differing = [key for key in saved | ours if saved.get(key) != ours.get(key)]
    differing.sort(key=lambda key: key == "name")  # Any other key tells more.
    key = differing[0] if differing else "plugins"
    words = f"has other rules than those given: {key} differs. Load it without rules=."
    raise damaged(source, words, "wrong_rules", key=key)


def convert(table: object, kind: type[T], place: str, **values: Any) -> T:
    try:
        return msgspec.convert(as_meant(table, kind), kind)
    except GivenTwice as error:
        raise damaged(place, str(error), "duplicate_key", **values) from None
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace(" | null", "")
        words = f"{cause}. Mend that key, or use an undamaged copy."
        raise damaged(place, words, "bad_record", **values) from None


def damaged(place: str, words: str, code: str, **values: Any) -> RecordError:
    return RecordError(printable(f"{place}: {words}"), code, **values)

"""Reads a meld table, and lays a table's own values and rows over another's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, NamedTuple
from unicodedata import normalize

from msgspec import Meta

from pinochle_rules.core.actions import LONGEST_NAME, is_name
from pinochle_rules.core.errors import PinochleError, RulesError
from pinochle_rules.core.melds import MeldRow, Name
from pinochle_rules.core.text.phrases import nearest, quote, suggest
from pinochle_rules.fileio import limits
from pinochle_rules.fileio.toml import parse_toml
from pinochle_rules.rules.finder import DISTRIBUTION, MELD_TABLE, Finder, MeldTable, shipped
from pinochle_rules.rules.options import Given, OptionReader, home_of, problem

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

# Makes the error for a mistake, from its key, its words and its code.
_Error = Callable[[str, str, str], RulesError]


@dataclass(frozen=True)
class _TableFile:
    name: str = ""
    table: Name | None = None
    values: Mapping[Name, Annotated[int, Meta(ge=0)]] = field(default_factory=dict)
    custom: Mapping[Name, MeldRow] = field(default_factory=dict)


class TableInUse(NamedTuple):
    """The meld table that a variant's options name."""

    name: object
    owner: str
    rows: Mapping[str, MeldRow] | None
    """None if there is no such table."""


def table_in_use(name: object, finder: Finder, is_ours: bool) -> TableInUse:
    """Look up the value of `meld.table`. If it `is_ours`, a shipped file has given it."""
    owner, rows = finder.owners.get(MELD_TABLE, DISTRIBUTION), None
    if isinstance(name, str):
        if not is_ours and MELD_TABLE not in finder.owners:
            owner = finder.owner(finder.spelled(name, "meld table"), "meld table")
        # A variant may use the key for something else, so `build_meld_rows` raises any error.
        with suppress(PinochleError):
            rows = _named(finder, name, owner, partial(_error_in, "rules"))
    return TableInUse(name, owner, rows)


def build_meld_rows(
    rules: Rules, table: str, values: Mapping[str, int], custom: Mapping[str, MeldRow]
) -> dict[str, MeldRow]:
    """The rows, by name, that the keys of `[meld]` come to, for `pinochle_meld_rows` to return.

    Args:
        rules: The rules that are being loaded. They are used to word any error.
        table: The name of the meld table to start from.
        values: New values for melds, by name. They are applied last.
        custom: Rows to add to those of the table, by name.
    """

    def error(key: str, words: str, code: str) -> RulesError:
        others = (each.split(".") for each in rules.options if not each.startswith("meld.values."))
        if code == "unknown_meld" and (home := home_of(key.removeprefix("values."), others)):
            words = f"is not a meld. {home}"
        return rules.error(words, f"meld.{key}", code=code)

    name, owner, rows = rules._settings.meld_table
    if table != name:  # A plugin has picked a table of its own.
        rows = _named(Finder(), table, None, error)
    elif rows is None:
        rows = _named(Finder(), table, owner, error)
    return _laid_over(rows, values, custom, error)


def meld_names(tables: Iterable[str]) -> list[str]:
    """The name of each meld that any of these tables defines."""
    found = [(name, Finder().find(name, "meld table")) for name in tables]
    files = [_read(x.text, name) for name, x in found if isinstance(x, MeldTable)]
    return list(dict.fromkeys(name for file in files for name in file.custom))


def _laid_over(
    under: Mapping[str, MeldRow],
    values: Mapping[str, int],
    custom: Mapping[str, MeldRow],
    error: _Error,
) -> dict[str, MeldRow]:
    rows = dict(under)
    if len(custom) > limits.CUSTOM_MELDS:
        words = f"has over {limits.CUSTOM_MELDS} melds. Take some out."
        raise error("custom", words, "too_large")
    for written, row in custom.items():
        name = normalize("NFKC", written)  # As in an action. A file's names are so already.
        rows.pop(name, None)
        if not is_name(name):
            words = (
                f"needs another name: up to {LONGEST_NAME} lower-case letters, digits and _, as in "
                "grand_run. It must start with a letter, and be no card or suit."
            )
            raise error(f"custom.{name}", words, "bad_value")
        rows[name] = row
    for name, value in values.items():
        if name not in rows:
            raise error(f"values.{name}", f"is not a meld. {_hint(name, rows)}", "unknown_meld")
        rows[name] = replace(rows[name], value=value)
    return rows


def _hint(name: str, known: Iterable[str]) -> str:
    if near := nearest(name, known, likeness=0.8):
        return near
    word = next((each for each in name.split("_") if each in known), name)
    if near := nearest(word, known):
        return f"{near} For a new meld, use [meld.custom]."
    return "Use one from a meld table, such as run, or add a meld under [meld.custom]."


def _named(
    finder: Finder, name: str, owner: str | None, error: _Error, within: tuple[str, ...] = ()
) -> dict[str, MeldRow]:
    """The rows of a table. `within` has the installed tables that start from it, to find a loop."""
    if owner != DISTRIBUTION or name not in shipped("meld table"):
        name = finder.spelled(name, "meld table")
    if name in within:
        if name not in shipped("meld table"):
            raise error("table", f"leads back to {quote(name)}. Break the loop.", "extends_loop")
        owner = DISTRIBUTION  # A table of yours with a shipped name may start from the shipped one.
    owner = owner or finder.owner(name, "meld table")
    found = finder.find(name, "meld table", owner=owner)
    is_ours = owner == DISTRIBUTION
    if not isinstance(found, MeldTable):
        words = f"{quote(name)} is not a meld table. {suggest(name, finder.names('meld table'))}"
        if not is_ours:
            words = f"{quote(name)} is a meld table of the package {owner}. Install that."
        raise error("table", words, "unknown_meld_table")
    source = f"meld table {name}"
    file, its_error = _read(found.text, source), partial(_error_in, source)
    if file.table is None:
        rows = {}
    elif is_ours:
        rows = _named(finder, file.table, DISTRIBUTION, its_error, within)
    else:
        rows = _named(finder, file.table, None, its_error, (*within, name))
    return _laid_over(rows, file.values, file.custom, its_error)


def _error_in(source: str, key: str, words: str, code: str) -> RulesError:
    return problem(source, tuple(key.split(".", 1)), words, code)


@cache
def _read(text: str, source: str) -> _TableFile:
    return OptionReader().read(_TableFile, [Given(source, parse_toml(text, source, RulesError))])

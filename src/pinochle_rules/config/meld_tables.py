"""Reads a meld table, and lays a table's own values and rows over another's."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta

from pinochle_rules.config import limits
from pinochle_rules.config.catalogue import DISTRIBUTION, Finder, MeldTable, shipped
from pinochle_rules.config.files import parse_toml
from pinochle_rules.config.loader import MELD_TABLE
from pinochle_rules.config.options import Given, OptionReader, home_of, problem
from pinochle_rules.core.actions import LONGEST_NAME, is_name
from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.melds import MeldRow, Name
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.text.phrases import nearest, quote, suggest

# Makes the error for a mistake, from its key, its words and its code.
_Error = Callable[[str, str, str], RulesError]


@dataclass(frozen=True)
class _TableFile:
    name: str = ""
    table: Name | None = None
    values: Mapping[Name, Annotated[int, Meta(ge=0)]] = field(default_factory=dict)
    custom: Mapping[Name, MeldRow] = field(default_factory=dict)


def build_meld_rows(
    rules: ResolvedRules, table: str, values: Mapping[str, int], custom: Mapping[str, MeldRow]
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

    owner = rules._meld_table_owner if table == rules.options.get(MELD_TABLE) else None
    return _rows(_TableFile(table=table, values=values, custom=custom), owner, error, ())


def meld_names(tables: Iterable[str]) -> list[str]:
    """The name of each meld that any of these tables defines."""
    found = [(name, Finder().find(name, "meld table")) for name in tables]
    files = [_read(x.text, name) for name, x in found if isinstance(x, MeldTable)]
    return list(dict.fromkeys(name for file in files for name in file.custom))


def _rows(
    file: _TableFile, owner: str | None, error: _Error, within: tuple[str, ...]
) -> dict[str, MeldRow]:
    """`owner` is that of the table that `file` starts from, and `within` are the installed ones."""
    rows = {} if file.table is None else _named(file.table, owner, error, within)
    if len(file.custom) > limits.CUSTOM_MELDS:
        words = f"has over {limits.CUSTOM_MELDS} melds. Take some out."
        raise error("custom", words, "too_large")
    for written, row in file.custom.items():
        name = normalize("NFKC", written)  # As in an action. A file's names are so already.
        rows.pop(name, None)
        if not is_name(name):
            words = (
                f"needs another name: up to {LONGEST_NAME} lower-case letters, digits and _, as in "
                "grand_run. It must start with a letter, and be no card or suit."
            )
            raise error(f"custom.{name}", words, "bad_value")
        rows[name] = row
    for name, value in file.values.items():
        if name not in rows:
            word = next((each for each in name.split("_") if each in rows), name)
            usual = "Use one from a meld table, such as run, or add a meld under [meld.custom]."
            part = (near := nearest(word, rows)) and f"{near} For a new meld, use [meld.custom]."
            hint = nearest(name, rows, likeness=0.8) or part or usual
            raise error(f"values.{name}", f"is not a meld. {hint}", "unknown_meld")
        rows[name] = replace(rows[name], value=value)
    return rows


def _named(
    name: str, owner: str | None, error: _Error, within: tuple[str, ...]
) -> dict[str, MeldRow]:
    finder = Finder()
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
    return _rows(
        _read(found.text, source),
        DISTRIBUTION if is_ours else None,
        lambda key, words, code: problem(source, tuple(key.split(".", 1)), words, code),
        within if is_ours else (*within, name),
    )


@cache
def _read(text: str, source: str) -> _TableFile:
    return OptionReader().read(_TableFile, [Given(source, parse_toml(text, source, RulesError))])

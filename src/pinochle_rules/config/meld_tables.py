"""Reads a meld table, and lays a table's own values and rows over another's."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta

from pinochle_rules.config import limits
from pinochle_rules.config.catalogue import Finder, MeldTable, load_shipped, reserved, shipped
from pinochle_rules.config.files import parse_toml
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

    return _rows(_TableFile(table=table, values=values, custom=custom), error, ())


def meld_names(tables: Iterable[str]) -> list[str]:
    """The name of each meld that any of these tables defines."""
    found = [(name, Finder().find(name, "meld table")) for name in tables]
    files = [_read(x.text, name) for name, x in found if isinstance(x, MeldTable)]
    return list(dict.fromkeys(name for file in files for name in file.custom))


def _rows(file: _TableFile, error: _Error, within: tuple[str, ...]) -> dict[str, MeldRow]:
    rows = {} if file.table is None else _named(file.table, error, within)
    if len(file.custom) > limits.CUSTOM_MELDS:
        words = f"has over {limits.CUSTOM_MELDS} melds. Take some out."
        raise error("custom", words, "too_large")
    for written, row in file.custom.items():
        name = normalize("NFKC", written)  # As in an action. A file's names are so already.
        # A meld that was shipped after the first release gives way to a user's own.
        if rows.pop(name, None) and (name in reserved("meld") or not _is_shipped(name)):
            words = f"is a meld already. Choose another name, or set values.{name} instead."
            raise error(f"custom.{name}", words, "bad_value")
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


def _named(name: str, error: _Error, within: tuple[str, ...]) -> dict[str, MeldRow]:
    finder = Finder()
    name = finder.spelled(name, "meld table")
    if name in within:
        raise error("table", f"leads back to {quote(name)}. Break the loop.", "extends_loop")
    found = finder.find(name, "meld table")
    if not isinstance(found, MeldTable):
        hint = suggest(name, finder.names("meld table"))
        raise error("table", f"{quote(name)} is not a meld table. {hint}", "unknown_meld_table")
    source = f"meld table {name}"
    return _rows(
        _read(found.text, source),
        lambda key, words, code: problem(source, tuple(key.split(".", 1)), words, code),
        (*within, name),
    )


def _is_shipped(meld: str) -> bool:
    tables = [(name, load_shipped("meld table", name)) for name in shipped("meld table")]
    return any(meld in _read(x.text, name).custom for name, x in tables if isinstance(x, MeldTable))


@cache
def _read(text: str, source: str) -> _TableFile:
    return OptionReader().read(_TableFile, [Given(source, parse_toml(text, source, RulesError))])

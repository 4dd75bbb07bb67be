"""Frozen values as JSON that says their types, so that plugins' state can travel with a view.

A tuple is a list, and any other type an object of one key: `{"Card": "AS"}`. Only the engine's
classes and the data classes of a table's own plugins have a key, so reading imports nothing.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

import msgspec
from msgspec import Struct

from pinochle_rules.core import deal, log, melds, tally
from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Rank, Suit, parse_cards
from pinochle_rules.core.frozen import FrozenDict, fill
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.text.sentences import Sentence, as_sentence
from pinochle_rules.rules.plugin import module_name
from pinochle_rules.rules.rules import Rules

_AS_THEY_ARE = {type(None), bool, int, str}
_OF_CONTENT = (Enum, frozenset, FrozenDict)
_AS_TEXT: tuple[type, ...] = (Card, Action, Suit, Rank, float)
_OURS: tuple[type, ...] = (
    *(*_AS_TEXT, frozenset, FrozenDict, deal.Trick, melds.Meld, melds.MeldCount),
    *(log.PendingEvent, log.Move, log.PlaceReplaced, log.PhaseStart, log.Pile),
    *(tally.Row, tally.Tally, tally.Line, tally.Payment, tally.Team, tally.Ledger),
)
_CLASSES = {kind.__name__: kind for kind in _OURS}
_NAMES = {kind: kind.__name__ for kind in _OURS} | {dict: "FrozenDict"}


class Tagger:
    """Writes and reads the values of one table. A type that it cannot name is a `LookupError`."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._classes, self._names = rules, {**_CLASSES}, {**_NAMES}

    def write(self, value: Any) -> Any:
        kind = type(value)
        if kind in _AS_THEY_ARE:
            return value
        if kind is Sentence:  # Each event has one, and few have values.
            values = [self.write(value.values)] if value.values else []
            return {"Sentence": [value.code, str(value), *values]}
        if kind is not tuple and (name := self._names.get(kind) or self._name(kind)):
            return {name: self._content(value)}
        if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
            are_cards = value and all(type(each) is Card for each in value)
            return {"Cards": " ".join(value)} if are_cards else [*map(self.write, value)]
        if isinstance(value, str):
            return str(value)
        raise LookupError(kind.__qualname__)

    def read(self, data: Any) -> Any:
        if type(data) is list:
            return tuple([x if type(x) in _AS_THEY_ARE else self.read(x) for x in data])
        if type(data) is not dict:
            return data
        ((name, content),) = data.items()
        if name == "Cards":
            return parse_cards(content)
        if name == "Sentence":
            has_values = len(content) > 2
            return as_sentence(*self.read(content)) if has_values else Sentence(*content)
        if (kind := self._classes.get(name) or self._find(name)) is None:
            raise LookupError(name)
        if kind in _AS_TEXT:
            return kind(content)
        if issubclass(kind, _OF_CONTENT):
            return kind(self.read(content))
        values = {k: x if type(x) in _AS_THEY_ARE else self.read(x) for k, x in content.items()}
        return _with_fields(kind, values) if is_dataclass(kind) else kind(**values)

    def _content(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in _AS_TEXT:
            return str(value)
        if isinstance(value, Enum):
            return self.write(value.value)
        if kind is frozenset:
            return sorted(map(self.write, value), key=msgspec.json.encode)
        if isinstance(value, dict):
            return [[self.write(key), self.write(each)] for key, each in value.items()]
        return {
            name: each if type(each) in _AS_THEY_ARE else self.write(each)
            for name, default in _fields_of(kind)
            if (each := getattr(value, name)) is not default
        }

    def _name(self, kind: type) -> str | None:
        """A plugin's class is named by the plugin, and not by where its file lies."""
        if not _is_data(kind):
            return None
        name = self._full_name(kind)
        if self._find(name) is not kind:
            return None
        self._names[kind] = name
        return name

    def _full_name(self, kind: type) -> str:
        return f"{self._owners.get(kind.__module__, kind.__module__)}:{kind.__qualname__}"

    def _find(self, name: str) -> type | None:
        owner, _, path = name.partition(":")
        module = next((module for module, its in self._owners.items() if its == owner), owner)
        found: Any = sys.modules.get(module) if self._is_theirs(module) else None
        for part in path.split("."):
            found = getattr(found, "__dict__", {}).get(part)  # getattr might import it.
        for each in (*self._at_hand, found):
            if isinstance(each, type) and _is_data(each) and self._full_name(each) == name:
                return self._classes.setdefault(name, each)
        return None

    @cached_property
    def _owners(self) -> dict[str, str]:
        return {module_name(each.code): each.name for each in reversed(self._rules.all_plugins)}

    @cached_property
    def _at_hand(self) -> list[object]:
        """The plugins, their phases, and whatever those hold or their functions have closed over.

        A class that is defined inside a function cannot be found by its name, but is among these.
        """
        codes = [*(each.code for each in self._rules.all_plugins), *self._rules.phases]
        holders = [*codes, *map(type, codes)]
        members = [x for each in holders for x in getattr(each, "__dict__", {}).values()]
        return [*holders, *members, *(x for each in members for x in _closed_over(each))]

    def _is_theirs(self, module: str) -> bool:
        if module.startswith(f"{PROJECT}."):
            return module.split(".")[1] in ("variants", "plugins")
        hooks = [each for each in self._at_hand if hasattr(each, f"{PROJECT}_impl")]
        homes = [*self._owners, *(each.__module__ for each in (*hooks, *self._rules.phases))]
        return module.partition(".")[0] in {each.partition(".")[0] for each in homes}


def _closed_over(function: object) -> Iterator[object]:
    cells = function.__closure__ if isinstance(function, FunctionType) else None
    for cell in cells or ():
        with suppress(ValueError):  # It has no value yet.
            yield cell.cell_contents


def _is_data(kind: type) -> bool:
    is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return is_named_tuple or is_dataclass(kind) or issubclass(kind, Struct | Enum)


@lru_cache(maxsize=256)
def _fields_of(kind: Any) -> list[tuple[str, object]]:
    """Each field, with the default that may be left out."""
    if kind is log.PendingEvent:  # Most of a log is these, and most of their fields are empty.
        return [(each.name, each.default) for each in msgspec.structs.fields(kind)]
    if is_dataclass(kind):
        return [(each.name, ...) for each in fields(kind)]
    return [(name, ...) for name in getattr(kind, "_fields", None) or kind.__struct_fields__]


def _with_fields(kind: type, values: Mapping[str, object]) -> object:
    # Skip __init__, as `copy` does, so that __post_init__ does not run again.
    value: object = object.__new__(kind)
    fill(value, **{each.name: values[each.name] for each in fields(kind)})
    return value

"""Takes stock of what plugins hold on themselves, so that a change can be seen."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from types import ModuleType
from typing import TypeAlias

from pinochle_rules import Rules

Attributes: TypeAlias = dict[tuple[str | None, str], object]
# An observer may keep every event, and that must not make a check slow.
_MOST_ITEMS = 200


def attributes(rules: Rules) -> Attributes:
    """By plugin and name, a copy of each attribute. For those of a phase the plugin is None."""
    found: Attributes = {}
    for plugin in rules.all_plugins:
        code = plugin.code
        home = code.__name__ if isinstance(code, ModuleType) else type(code).__module__
        for name, value in _own(code):
            found[plugin.name, name] = _copy(value, home, {})
    for phase in rules.phases:
        if not (home := type(phase).__module__).startswith("pinochle_rules.variants."):
            for name, value in _own(phase):
                found[None, f"{type(phase).__name__}.{name}"] = _copy(value, home, {})
    return found


def changed(before: Attributes, after: Attributes) -> list[tuple[str | None, str]]:
    """The plugin and the name of each attribute that differs."""
    return [key for key in before | after if before.get(key, ...) != after.get(key, ...)]


def _own(holder: object) -> Iterator[tuple[str, object]]:
    kinds = () if isinstance(holder, ModuleType | type) else type(holder).__mro__[-2::-1]
    for source in (*kinds, holder):
        for name, value in getattr(source, "__dict__", {}).items():
            if not name.startswith("__"):
                is_slot = source is not holder and name in getattr(source, "__slots__", ())
                yield name, getattr(holder, name, None) if is_slot else value


def _copy(value: object, home: str, seen: dict[int, object]) -> object:
    """What a value holds. Objects of other modules, such as a logger, are not looked into."""
    if value is None or isinstance(value, str | int | bytes):
        return value
    if isinstance(value, float):
        return repr(value)
    is_new = id(value) not in seen and len(seen) < _MOST_ITEMS
    seen[id(value)] = value
    if isinstance(value, dict | list | tuple | set | frozenset | deque):
        items = chain.from_iterable(value.items()) if isinstance(value, dict) else value
        most = _MOST_ITEMS if is_new else 0
        return len(value), [_copy(each, home, seen) for each in islice(items, most)]
    if is_new and (value if isinstance(value, type) else type(value)).__module__ == home:
        return {name: _copy(each, home, seen) for name, each in _own(value)}
    return id(value)

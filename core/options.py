"""Fills a plugin's typed options from rules files, and remembers which file set what."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import msgspec.inspect as types

from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.words import nearest, printable, quote, series, suggest

T = TypeVar("T")
Key: TypeAlias = tuple[str, ...]
_hints = lru_cache(maxsize=256)(get_type_hints)  # Each row of a meld table asks again.


class Given(NamedTuple):
    """A value, and the name of the file or text that it stood in."""

    source: str
    value: Any


def problem(source: str, key: Key, words: str, code: str, **values: Any) -> RulesError:
    """An error such as `club.toml: [auction] minimum is ...`."""
    *table, last = key or ("",)
    place = f"[{'.'.join(table)}] {last}" if table else last
    message = f"{source}: {place}{'' if words[0] == ':' or not place else ' '}{words}"
    return RulesError(printable(message), code, file=source, key=".".join(key), **values)


def under(layers: Iterable[Given], name: str) -> list[Given]:
    """What each file gives for one key of a table, parents first."""
    return [Given(source, table[name]) for source, table in layers if name in table]


def need_tables(layers: Iterable[Given], key: Key) -> None:
    for source, value in layers:
        if not isinstance(value, Mapping) or not all(isinstance(name, str) for name in value):
            words = f"must be a table, not {quote(value)}. Write [{'.'.join(key)}] above its keys."
            raise problem(source, key, words, "bad_value", value=value)


def convert(given: Given, kind: Any, key: Key) -> Any:
    try:
        return msgspec.convert(given.value, kind)
    except msgspec.ValidationError:
        info = types.type_info(kind)
        words = f"must be {_wanted(info)}, not {quote(given.value)}."
        choices = info.values if isinstance(info, types.LiteralType) else ()
        if hint := nearest(given.value, map(str, choices)):
            words += f" {hint}"
        raise problem(given.source, key, words, "bad_value", value=given.value) from None


class OptionReader:
    """Reads dataclasses of options. `sources` gathers the file that last set each dotted key."""

    def __init__(self, variant: str | None = None) -> None:
        self.sources: dict[str, str] = {}
        self._variant = variant

    def read(
        self,
        kind: type[T],
        layers: Sequence[Given],
        key: Key = (),
        *,
        base: T | None = None,
        beside: Sequence[str] = (),
    ) -> T:
        """Fill `kind` from tables, parents first. The keys `beside` are someone else's."""
        need_tables(layers, key)
        known = fields_of(kind)
        for source, table in layers:
            for name in table:
                if name not in known and name not in beside:
                    raise self._unknown(source, key, name, kind, beside)

        values = {}
        for name, (field, hint) in known.items():
            default = default_of(field) if base is None else getattr(base, name)
            if given := under(layers, name):
                values[name] = self._value(field, hint, default, given, (*key, name))
            elif is_dataclass(default) and not isinstance(default, type):
                # Each Rules gets tables of its own, so a table may remember what it works out.
                values[name] = replace(default)
            elif default is MISSING:
                words = f"is missing. Set it to {_wanted(types.type_info(hint))}."
                raise problem(layers[-1].source, (*key, name), words, "missing_key")
        try:
            return kind(**values) if base is None else replace(base, **values)  # type: ignore[type-var]
        except ValueError as error:
            raise problem(layers[-1].source, key, f": {error}", "bad_value") from None

    def _value(
        self, field: Field[Any], hint: Any, default: Any, given: list[Given], key: Key
    ) -> object:
        self.sources[".".join(key)] = given[-1].source
        if isinstance(hint, type) and is_dataclass(hint):
            return self.read(hint, given, key, base=None if default is MISSING else default)
        if get_origin(hint) not in (dict, Mapping):
            # A parent's value is checked even where a child replaces it.
            return [convert(each, hint, key) for each in given][-1]

        need_tables(given, key)
        name_kind, value_kind = get_args(hint)
        entries: dict[Any, object] = {}
        for source, table in given:
            if not field.metadata.get("merge"):
                entries = {}
            names = [convert(Given(source, name), name_kind, (*key, name)) for name in table]
            for name, (written, value) in zip(names, table.items(), strict=True):
                if name != written and names.count(name) > 1:
                    words = f"is the same as {name}. Give it once."
                    raise problem(source, (*key, written), words, "bad_value")
                entry = [Given(source, value)]
                entries[name] = self._value(field, value_kind, MISSING, entry, (*key, written))
        return MappingProxyType(entries)

    def _unknown(
        self, source: str, key: Key, name: str, kind: type, beside: Sequence[str]
    ) -> RulesError:
        known = fields_of(kind)
        homes = [
            table
            for table, (_, hint) in known.items()
            if is_dataclass(hint) and name in fields_of(hint)
        ]
        hint = f"Put it under [{homes[0]}]." if homes else suggest(name, [*known, *beside])
        if key:
            words = f"[{'.'.join(key)}] has no key {quote(name)}"
        else:
            words = f"there is no key or table {quote(name)}"
        if (
            self._variant
            and not homes
            and key[:1] != ("plugins",)
            and not nearest(name, [*known, *beside])
        ):
            words += f" in {self._variant}"
        message = printable(f"{source}: {words}. {hint}")
        return RulesError(message, "unknown_key", file=source, key=".".join((*key, name)))


def to_table(options: Any) -> Any:
    """Options as TOML can hold them. TOML has no None, so an option left at that is left out."""
    if is_dataclass(options):
        options = {each.name: getattr(options, each.name) for each in fields(options) if each.init}
    if isinstance(options, Mapping):
        return {str(key): to_table(value) for key, value in options.items() if value is not None}
    if isinstance(options, list | tuple):
        return [to_table(value) for value in options]
    return msgspec.to_builtins(options, order="deterministic", enc_hook=str)


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as dotted keys."""
    flat = {}
    for name, value in table.items():
        if isinstance(value, Mapping):
            flat.update(flatten(value, f"{prefix}{name}."))
        else:
            flat[prefix + name] = tuple(value) if isinstance(value, list) else value
    return flat


def fields_of(kind: Any) -> dict[str, tuple[Field[Any], Any]]:
    hints = _hints(kind, include_extras=True)
    return {field.name: (field, hints[field.name]) for field in fields(kind) if field.init}


def default_of(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _wanted(info: types.Type) -> str:
    match info:
        case types.Metadata():
            return _wanted(info.type)
        case types.IntType():
            low = info.ge if info.gt is None else info.gt + 1
            high = info.le if info.lt is None else info.lt - 1
            start = "" if low is None else f" from {low}"
            return f"a whole number{start}{'' if high is None else f' up to {high}'}"
        case types.LiteralType():
            return series(map(quote, info.values), "or")
        case types.EnumType():
            return series((quote(member.value) for member in info.cls), "or")
        case types.UnionType():
            kinds = [each for each in info.types if not isinstance(each, types.NoneType)]
            return series(map(_wanted, kinds), "or")
        case types.CollectionType():
            return f"a list, each item {_wanted(info.item_type)}"
    words = {types.BoolType: "true or false", types.StrType: "text in quotes"}
    return words.get(type(info), "a number" if isinstance(info, types.FloatType) else "a table")

"""Fills a plugin's typed options from rules files, and remembers which file set what."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args, get_origin

import msgspec
import msgspec.inspect as types

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card
from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.frozen import freeze
from pinochle_rules.core.text.name_spelling import fold_name, speller
from pinochle_rules.core.text.phrases import nearest, printable, quote, series, suggest
from pinochle_rules.fileio.value_spelling import GivenTwice, as_meant, respell_keys
from pinochle_rules.rules.scale import Scale, has_scale, scaled, type_hints

T = TypeVar("T")
Key: TypeAlias = tuple[str, ...]
NONE = "none"
"""How None is written, since TOML has no such value."""
INHERIT = "inherit"
"""A table in which this key is false starts afresh, and does not add to the one that it extends."""


class Given(NamedTuple):
    """A value, and the name of the file or text that it stood in."""

    source: str
    value: Any


def problem(source: str, key: Key, words: str, code: str, **values: Any) -> RulesError:
    """An error such as `club.toml: [auction] minimum is ...`."""
    *table, last = key or ("",)
    place = f"[{'.'.join(table)}] {last}" if table else last
    gap = " " if place and not words.startswith(":") else ""
    message = f"{source}: {place}{gap}{words}"
    return RulesError(printable(message), code, file=source, key=".".join(key), **values)


def under(layers: Iterable[Given], name: str) -> list[Given]:
    """What each file gives for one key of a table, parents first."""
    return [Given(source, table[name]) for source, table in layers if name in table]


def need_tables(layers: Iterable[Given], key: Key) -> None:
    for source, value in layers:
        if not isinstance(value, Mapping) or not all(isinstance(name, str) for name in value):
            words = f"must be a table, not {quote(value)}. Write [{'.'.join(key)}] above its keys."
            raise problem(source, key, words, "bad_value", value=value)


def respelled(layers: Sequence[Given], key: Key, spell: Callable[[str], Any]) -> list[Given]:
    """Tables, with each key as `spell` gives it."""
    need_tables(layers, key)
    tables = []
    for source, table in layers:
        try:
            tables.append(Given(source, respell_keys(table, spell)))
        except GivenTwice as error:
            words = f": {error}" if key else str(error)
            raise problem(source, key, words, "duplicate_key") from None
    return tables


def convert(given: Given, kind: Any, key: Key) -> Any:
    try:
        if isinstance(given.value, str):
            given.value.encode()  # Half of a surrogate pair could not be saved.
        with suppress(msgspec.ValidationError):  # "none" is None only where it cannot be text.
            return msgspec.convert(as_meant(given.value, kind), kind, dec_hook=_card_or_action)
        value = as_meant(_with_nones(given.value), kind)
        return msgspec.convert(value, kind, dec_hook=_card_or_action)
    except GivenTwice as error:
        raise problem(given.source, key, f": {error}", "duplicate_key") from None
    except (msgspec.ValidationError, UnicodeError):
        info = types.type_info(kind)
        words = f"must be {_wanted(info)}, not {quote(given.value)}."
        choices = info.values if isinstance(info, types.LiteralType) else ()
        kinds = info.types if isinstance(info, types.UnionType) else (info,)
        bare = [each.type if isinstance(each, types.Metadata) else each for each in kinds]
        takes_a_number = any(isinstance(each, types.IntType) for each in bare)
        # Do not suggest "clockwise" for "anticlockwise": a prefix often reverses the meaning.
        near = [str(x) for x in choices if not str(given.value)[2:].endswith(str(x))]
        if hint := nearest(given.value, near):
            words += f" {hint}"
        elif takes_a_number and re.fullmatch(r"[\d ]+[.,][\d., ]+", str(given.value)):
            words += " Write its digits alone, with no point or comma."
        raise problem(given.source, key, words, "bad_value", value=given.value) from None


def _with_nones(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _with_nones(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_with_nones, value)]
    return None if isinstance(value, str) and fold_name(value) == NONE else value


def _card_or_action(kind: type, value: object) -> object:
    """msgspec hands over each type that it does not know, and checks what comes back."""
    return kind(value) if kind in (Card, Action) and isinstance(value, str) else value


class OptionReader:
    """Reads dataclasses of options. `sources` gathers the file that last set each dotted key.

    `keys` gives all that the file may have, for telling where a stray one belongs. Rules that are
    `spelled_out`, as in a record, are whole, so no table of theirs is added to its default.

    Attributes:
        scale: What defaults in points are multiplied by.
        has_used_scale: Whether any option has been left at such a default.
        named_in: The file that first names the plugin. A table there replaces its default, and a
            table in a later file adds to it.
    """

    def __init__(
        self,
        variant: str | None = None,
        keys: Callable[[], Iterable[Key]] = tuple,
        spelled_out: bool = False,
    ) -> None:
        self.sources: dict[str, str] = {}
        self._variant, self._keys, self._spelled_out = variant, keys, spelled_out
        self.scale, self.has_used_scale = Scale(), False
        self.named_in: str | None = None

    def read(
        self,
        kind: type[T],
        layers: Sequence[Given],
        key: Key = (),
        *,
        base: Any = None,
        beside: Sequence[str] = (),
    ) -> T:
        """Fill `kind` from tables, parents first. The keys `beside` are someone else's."""
        known = fields_of(kind)
        layers = respelled(layers, key, speller([*known, *beside]))
        for source, table in layers:
            for name in table:
                if name not in known and name not in beside:
                    open_tables = [x for x, (_, hint) in known.items() if _takes_any_name(hint)]
                    raise self._unknown(source, key, name, [*known, *beside], open_tables)

        values = {}
        for name, (field, hint) in known.items():
            default = default_of(field) if base is None else getattr(base, name)
            given = under(layers, name)
            if base is None and has_scale(default, hint):
                default = values[name] = scaled(default, hint, self.scale)
                self.has_used_scale |= not given or _is_table(hint)
                if not given:  # Ten times as much may be past the option's own bound.
                    convert(Given(layers[-1].source, to_table(default)), hint, (*key, name))
            if given:
                try:
                    values[name] = self._value(field, hint, default, given, (*key, name))
                except RulesError:
                    if not _are_the_default(given, default):
                        raise
            elif is_dataclass(default) and not isinstance(default, type):
                # Each Rules gets tables of its own, so a table may remember what it works out.
                values[name] = replace(default)
            elif default is MISSING:
                words = f"is missing. Set it to {_wanted(types.type_info(hint))}."
                raise problem(layers[-1].source, (*key, name), words, "missing_key")
        try:
            return kind(**values) if base is None else replace(base, **values)
        except ValueError as error:
            is_set = any(name in table for name in known for _, table in layers)
            is_variants = self._variant and not is_set and key[:1] != ("plugins",)
            source = f"variant {self._variant}" if is_variants else layers[-1].source
            raise problem(source, key, f": {error}", "bad_value") from None

    def _value(
        self, field: Field[Any], hint: Any, default: Any, given: list[Given], key: Key
    ) -> object:
        self.sources[".".join(key)] = given[-1].source
        if _is_table(hint):
            return self.read(hint, given, key, base=None if default is MISSING else default)
        if not _takes_any_name(hint):
            # A parent's value is checked even where a child replaces it.
            return [convert(each, hint, key) for each in _each_over_the_last(given)][-1]
        return self._entries(field, hint, default, given, key)

    def _entries(
        self, field: Field[Any], hint: Any, default: Any, given: list[Given], key: Key
    ) -> dict[Any, object]:
        """A table that takes any name, such as the counters. Each file adds to the one before."""
        name_kind, value_kind = get_args(hint)
        need_tables(given, key)
        # Melds and words only ever add to the variant's own, so an empty table clears nothing.
        is_added_to = field.metadata.get("merge", False)
        is_later = self.named_in not in (None, given[0].source)
        keeps_default = not self._spelled_out if is_added_to else is_later
        start = default if keeps_default and isinstance(default, Mapping) else {}
        entries = dict(start)
        by_name: dict[Any, list[Given]] = {}
        for source, written in given:
            own, inherits = _without_inherit(written)
            is_cleared = not written and not is_added_to
            if is_cleared or not inherits:
                entries = dict(start) if is_added_to else {}
                by_name = {}
            spell = partial(self._entry_name, source, name_kind, key)
            ((_, table),) = respelled([Given(source, own)], key, spell)
            for name, value in table.items():
                layers = by_name[name] = [*by_name.get(name, ()), Given(source, value)]
                entries[name] = self._entry(field, value_kind, layers, (*key, str(name)))
        return entries

    def _entry(self, field: Field[Any], hint: Any, given: list[Given], key: Key) -> object:
        """An entry adds to the one that it extends, or replaces it if the two do not agree."""
        try:
            return self._value(field, hint, MISSING, given, key)
        except RulesError:
            with suppress(RulesError):
                return self._value(field, hint, MISSING, given[-1:], key)
            raise

    def _entry_name(self, source: str, kind: Any, key: Key, written: str) -> object:
        try:
            return convert(Given(source, written), kind, (*key, written))
        except RulesError:
            if home_of(written, self._keys()):
                raise self._unknown(source, key, written) from None
            raise

    def _unknown(
        self,
        source: str,
        key: Key,
        name: str,
        known: Sequence[str] = (),
        open_tables: Sequence[str] = (),
    ) -> RulesError:
        """`open_tables` are those within `key` that take any name."""
        home = home_of(name, self._keys())
        if key:
            words = f"[{'.'.join(key)}] has no key {quote(name)}"
        else:
            words = f"there is no key or table {quote(name)}"
        has_no_lead = not home and not nearest(name, known)
        if has_no_lead and self._variant and key[:1] != ("plugins",):
            words += f" in {self._variant}"
        message = printable(f"{source}: {words}. {home or suggest(name, known)}")
        if has_no_lead and open_tables:
            headings = [f"[{'.'.join((*key, table))}]" for table in open_tables]
            message += f" Or does it belong under {series(headings, 'or')}?"
        return RulesError(message, "unknown_key", file=source, key=".".join((*key, name)))


def _without_inherit(table: Mapping[str, Any]) -> tuple[dict[str, Any], bool]:
    """A table's entries, and whether they add to those that it extends."""
    entries, inherits = dict(table), True
    for name, value in table.items():
        flag = as_meant(value, bool) if fold_name(str(name)) == INHERIT else None
        if isinstance(flag, bool):
            inherits = flag
            del entries[name]
    return entries, inherits


def _each_over_the_last(given: Iterable[Given]) -> Iterator[Given]:
    """Each value, with a table merged over the one before, for types like `dict | None`."""
    last: Any = None
    for source, written in given:
        value = written
        if isinstance(written, Mapping) and written:
            value, inherits = _without_inherit(written)
            if inherits and isinstance(last, Mapping):
                value = {**last, **value}
        yield Given(source, value)
        last = value


def _is_table(hint: object) -> bool:
    return isinstance(hint, type) and is_dataclass(hint)


def _takes_any_name(hint: object) -> bool:
    return get_origin(hint) in (dict, Mapping)


def _are_the_default(given: Iterable[Given], default: object) -> bool:
    """Whether each value is the default as a file saves it, which need not fit its type."""
    if default is MISSING or default is None:
        return False
    return all(repr(each.value) == repr(to_table(default)) for each in given)


def lost_in_saving(ours: Any, again: Any, given: Container[str], key: Key) -> Iterator[Key]:
    """The keys whose value is not the same in `ours` and, after being saved, `again`."""
    for name in fields_of(type(ours)):
        one, other, at = getattr(ours, name), getattr(again, name), (*key, name)
        if is_dataclass(one) and type(one) is type(other):
            yield from lost_in_saving(one, other, given, at)
        elif to_table(one) == to_table(other):
            is_now_text = ".".join(at) in given and type(other) is str and not isinstance(one, str)
            if is_now_text or to_table(one, none=None) != to_table(other, none=None):
                yield at


def keys_of(kind: type, key: Key = ()) -> Iterator[Key]:
    for name, (_, hint) in fields_of(kind).items():
        yield (*key, name)
        if _is_table(hint):
            yield from keys_of(hint, (*key, name))


def home_of(name: str, keys: Iterable[Sequence[str]]) -> str | None:
    """A sentence on where a key belongs that stands under the wrong table."""
    homes = dict.fromkeys(".".join(key[:-1]) for key in keys if key[-1] == fold_name(name))
    if [*homes] == ["plugins"]:
        return f"Write [plugins.{fold_name(name)}]."
    places = [f"under [{home}]" if home else "above all the tables" for home in homes]
    return f"Put it {series(places, 'or')}." if places else None


def to_table(value: Any, default: Any = None, *, none: str | None = NONE) -> Any:
    """Options as TOML can hold them. One is left out if both it and its default are None."""
    if is_dataclass(value):
        table = {}
        for each in filter(lambda field: field.init, fields(value)):
            own = getattr(value, each.name)
            usual = getattr(default, each.name, None) if default else default_of(each)
            is_unused = each.metadata.get("omit_if_default") and own == usual
            is_unset = own is None and usual is None and default_of(each) is None
            if not (is_unused or is_unset):
                table[each.name] = to_table(own, is_dataclass(usual) and usual, none=none)
        return table
    if isinstance(value, Mapping):
        keys = [str(key.value if isinstance(key, Enum) else key) for key in value]
        return dict(zip(keys, to_table([*value.values()], none=none), strict=True))
    if isinstance(value, list | tuple):
        return [to_table(each, none=none) for each in value]
    if value is None:
        return none
    plain = msgspec.to_builtins(value, order="deterministic", enc_hook=_as_text)
    return to_table(plain, none=none) if isinstance(plain, dict | list | tuple) else plain


def _as_text(value: object) -> str:
    return re.sub(r" at 0x\w+>", ">", str(value))  # An address would differ in the next process.


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as dotted keys."""
    flat = {}
    for name, value in table.items():
        if isinstance(value, Mapping):
            flat.update(flatten(value, f"{prefix}{name}."))
        else:
            flat[prefix + name] = freeze(tuple(value) if isinstance(value, list) else value)
    return flat


def fields_of(kind: Any) -> dict[str, tuple[Field[Any], Any]]:
    hints = type_hints(kind)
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
            end = "" if high is None else f" up to {high}"
            return f"a whole number{start}{end}"
        case types.LiteralType():
            return series(map(quote, info.values), "or")
        case types.EnumType():
            return series((quote(member.value) for member in info.cls), "or")
        case types.UnionType():
            kinds = [each for each in info.types if not isinstance(each, types.NoneType)]
            return series(map(_wanted, kinds), "or")
        case types.CustomType() if info.cls in (Card, Action):
            return "a card" if info.cls is Card else "an action"
        case types.CollectionType():
            return f"a list, each item {_wanted(info.item_type)}"
        case types.BoolType():
            return "true or false"
        case types.StrType():
            return "text in quotes"
        case types.FloatType():
            return "a number"
    return "a table"

"""Reads the keys and values of a file as they were meant: [Meld] is [meld], and "25" is 25."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import msgspec.inspect as types

from pinochle_rules.core.integers import as_int
from pinochle_rules.core.text.name_spelling import fold_name, respell, speller
from pinochle_rules.core.text.phrases import quote


class GivenTwice(ValueError):
    """Two keys of a table are spellings of one."""

    def __init__(self, first: object, second: object) -> None:
        cause = "is given twice" if first == second else f"and {quote(second)} are the same key"
        super().__init__(f"{quote(first)} {cause}. Keep one of them.")


def respell_keys(table: Mapping[Any, Any], spell: Callable[[Any], Any]) -> dict[Any, Any]:
    """A table with each key respelled. Two spellings of one inner table are joined."""
    spelled: dict[Any, Any] = {}
    written: dict[Any, Any] = {}
    for key, value in table.items():
        if (name := spell(key)) in spelled:
            value = _joined(written[name], key, spelled[name], value)
        spelled[name], written[name] = value, key
    return spelled


def _joined(first: object, second: object, one: object, other: object) -> dict[Any, Any]:
    if not (isinstance(one, Mapping) and isinstance(other, Mapping)):
        raise GivenTwice(first, second)
    both = {key: _joined(key, key, one[key], x) for key, x in other.items() if key in one}
    return {**one, **other, **both}


def as_meant(value: Any, kind: Any) -> Any:
    """A value from a file, spelled as the type `kind` expects. It is not checked here."""
    if not isinstance(value, str | list | tuple | Mapping):
        return as_int(value)
    try:
        info = _type_info(kind)
    except TypeError:  # An annotation need not be hashable.
        info = types.type_info(kind)
    return _meant(value, info)


_type_info = lru_cache(maxsize=256)(types.type_info)


def _meant(value: Any, info: types.Type) -> Any:
    match value, info:
        case str(), types.Metadata(extra={"name": True}):
            return fold_name(value)
        case _, types.Metadata():
            return _meant(value, info.type)
        case _, types.UnionType():
            if isinstance(value, str) and any(type(x) is types.StrType for x in info.types):
                return value
            readings = (_meant(value, each) for each in info.types)
            return next((each for each in readings if each is not value), value)
        case str(), _:
            return _meant_by_text(value, info)
        case list() | tuple(), types.CollectionType() if type(info.item_type) is not types.AnyType:
            return [_meant(each, info.item_type) for each in value]
        case list() | tuple(), types.TupleType() if len(value) == len(info.item_types):
            return [*map(_meant, value, info.item_types)]
        case Mapping(), types.DictType():
            table = respell_keys(value, lambda key: _meant(key, info.key_type))
            return {key: _meant(each, info.value_type) for key, each in table.items()}
        case Mapping(), types.StructType() | types.DataclassType():
            known = {field.encode_name: field.type for field in info.fields}
            table = respell_keys(value, speller(known))
            return {key: _meant(x, known[key]) if key in known else x for key, x in table.items()}
    return as_int(value)


def _meant_by_text(text: str, info: types.Type) -> object:
    match info:
        case types.LiteralType():
            return _chosen(text, info.values)
        case types.EnumType():
            return _chosen(text, [member.value for member in info.cls])
        case types.BoolType():
            return _chosen(text, (True, False))
        case types.IntType() | types.FloatType():
            # No separator of thousands is read, since 1,500 and 1.500 mean other things elsewhere.
            number = re.sub("[\u2013\u2212]", "-", normalize("NFKC", text).strip())
            if re.fullmatch(r"[+-]?[0-9]{1,18}", number):
                return int(number)
            if type(info) is types.FloatType and re.fullmatch(r"[+-]?[0-9]*\.[0-9]+", number):
                return float(number)
    return text


def _chosen(text: str, choices: Iterable[object]) -> object:
    by_text = {str(choice): choice for choice in choices}
    return by_text.get(respell(text, by_text), text)

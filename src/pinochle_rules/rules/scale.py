"""Defaults that follow the table: what is 25 in a game to 150 is 250 in a game in tens."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Meta

_POINTS, _TOTAL = Meta(extra={"scale": "points"}), Meta(extra={"scale": "total"})
Points: TypeAlias = Annotated[int, _POINTS]
"""The type of an option that is a number of points, such as a bonus, a bid or an amount of meld.

Write its default for a game to 150. In a game in tens, the default is ten times as much. A number
that a rules file gives is never changed.
"""
Total: TypeAlias = Annotated[int, _TOTAL]
"""As `Points`, for an option that is compared with the sides' totals, such as a lead.

Where a ledger is the score, the totals are not points, and the default stays as it is written.
"""


class Scale(NamedTuple):
    """What the default of each of the two types is multiplied by."""

    points: int = 1
    total: int = 1


TENS = Scale(10, 10)


@lru_cache(maxsize=256)  # Each load asks again, and so does each row of a meld table.
def type_hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def scale_of(card_points: Iterable[int]) -> int:
    return 10 if max(card_points, default=0) >= 10 else 1


def has_scale(default: Any, hint: Any) -> bool:
    return bool(scaled(default, hint, TENS) != default)


def scaled(default: Any, hint: Any, scale: Scale) -> Any:
    """A default of the type `hint`, with each of its `Points` and `Total` at this scale."""
    if scale == Scale():
        return default
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if type(default) is int and _POINTS in parts:
            return default * scale.points
        if type(default) is int and _TOTAL in parts:
            return default * scale.total
        return scaled(default, parts[0], scale)
    if origin in (Union, UnionType):
        readings = (scaled(default, each, scale) for each in parts)
        return next((each for each in readings if each != default), default)
    return _scaled_inside(default, parts, scale)


def _scaled_inside(default: Any, parts: tuple[Any, ...], scale: Scale) -> Any:
    if is_dataclass(default) and not isinstance(default, type):
        hints = type_hints(type(default))
        old = {each.name: getattr(default, each.name) for each in fields(default) if each.init}
        new = {name: scaled(value, hints[name], scale) for name, value in old.items()}
        return default if new == old else replace(default, **new)
    if isinstance(default, Mapping) and len(parts) == 2:
        key_hint, value_hint = parts
        return {
            scaled(key, key_hint, scale): scaled(value, value_hint, scale)
            for key, value in default.items()
        }
    if type(default) in (list, tuple, set, frozenset) and parts:
        is_fixed = len(parts) == len(default) and ... not in parts
        hints_in_turn = parts if is_fixed else parts[:1] * len(default)
        pairs = zip(default, hints_in_turn, strict=True)
        return type(default)(scaled(value, hint, scale) for value, hint in pairs)
    return default

"""Takes a caller's whole number as an `int`, even if it comes from numpy or pandas."""

from numbers import Integral
from typing import TypeVar, cast

T = TypeVar("T")


def as_int(value: T) -> T:
    """Anything that is no whole number, a bool included, is left for the caller to refuse."""
    if type(value) is int or isinstance(value, bool) or not isinstance(value, Integral):
        return value
    return cast(T, int(value))

"""Immutable objects that are too particular to be frozen dataclasses."""

from typing import NoReturn


class Frozen:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} objects cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)


def fill(frozen: object, **fields: object) -> None:
    """Set the fields of an object that is still being made."""
    for name, value in fields.items():
        object.__setattr__(frozen, name, value)

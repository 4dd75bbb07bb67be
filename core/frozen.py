"""Objects, dicts and lists that cannot be changed in place."""

from copy import copy
from dataclasses import fields, is_dataclass
from types import MappingProxyType
from typing import Any, NoReturn, Self, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Frozen:
    """A base for an immutable class that cannot be a frozen dataclass."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} objects cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def fill(frozen: object, **values: object) -> None:
    """Set the fields of an object that is still being made."""
    for name, value in values.items():
        object.__setattr__(frozen, name, value)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("This cannot be changed in place. Assign a changed copy, or use deal.move.")


class FrozenDict(dict[K, V]):
    """A read-only dict. Unlike a mapping proxy it is JSON, and a copy of it is a plain dict."""

    __slots__ = ()
    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = update = _refuse
    __ior__ = dict.__or__  # type: ignore[assignment]

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self.items())


EMPTY: FrozenDict[Any, Any] = FrozenDict()


class FrozenList(list[V]):
    """A read-only list, for where a tuple would not equal the list that users expect."""

    __slots__ = ()
    __setitem__ = __delitem__ = __imul__ = append = clear = extend = insert = _refuse
    pop = remove = reverse = sort = _refuse
    __iadd__ = list.__add__  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (), None, iter(self)


def freeze(value: Any) -> Any:
    """An equal value whose dicts, lists and sets are read-only, at any depth."""
    # Not subclasses, such as Counter: they would lose what they add.
    if type(value) in (dict, MappingProxyType):
        return FrozenDict({key: freeze(each) for key, each in value.items()})
    if type(value) is list:
        return FrozenList(map(freeze, value))
    if is_dataclass(value) and not isinstance(value, type):
        # A field that is private, or is not compared, may be a cache that has to stay open.
        names = [x.name for x in fields(value) if x.init and x.compare and x.name[0] != "_"]
        frozen = {name: freeze(getattr(value, name)) for name in names}
        if any(each is not getattr(value, name) for name, each in frozen.items()):
            value = copy(value)
            fill(value, **frozen)
    if type(value) is tuple:
        return tuple(map(freeze, value))
    return frozenset(value) if type(value) is set else value

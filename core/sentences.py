"""Text that says which sentence it is, so that an app can put it in other words."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from math import isfinite
from typing import Any

from pinochle_rules.core.frozen import EMPTY, Frozen, FrozenDict, fill
from pinochle_rules.core.words import series

# Text and the names of its blanks, by turns.
pieces = lru_cache(maxsize=1024)(re.compile(r"\{(\w+)\}").split)


class Sentence(Frozen, str):
    """English text with a stable `code`, and the `values` that have filled its {blanks}.

    It equals its text, and serves wherever a plugin gives any. Other blanks are left for an event.
    """

    __slots__ = ("code", "values")
    code: str
    values: Mapping[str, Any]

    def __new__(cls, code: str, text: str, /, **values: Any) -> "Sentence":
        if values:
            parts = [*pieces(text)]
            parts[1::2] = [_in_words(values[x]) if x in values else f"{{{x}}}" for x in parts[1::2]]
            text = "".join(parts)
        sentence = str.__new__(cls, text)
        fill(sentence, code=code, values=FrozenDict(values))
        return sentence

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sentence, **self.values), (self.code, str(self))


def _in_words(value: object) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, tuple | list):
        return series(map(_in_words, value))
    word = str(getattr(value, "word", value))  # A suit has one.
    return word.replace("_", " ") if word.isidentifier() else word


def code_of(text: str | None) -> str | None:
    return text.code if type(text) is Sentence else None


def values_of(text: str | None) -> Mapping[str, Any]:
    return text.values if type(text) is Sentence else EMPTY


def values_to_json(value: object) -> Any:
    """Values may be of any type, so what JSON has no place for becomes text."""
    if type(value) is Sentence:
        return {"text": str(value), "code": value.code, "values": values_to_json(value.values)}
    if isinstance(value, Mapping):
        return {str(key): values_to_json(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [*map(values_to_json, value)]
    is_number = type(value) in (bool, int) or (type(value) is float and isfinite(value))
    return value if value is None or is_number else str(value).encode(errors="replace").decode()

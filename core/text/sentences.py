"""Text that says which sentence it is, so that an app can put it in other words."""

import re
from collections.abc import Mapping
from functools import lru_cache
from math import isfinite
from typing import Any

from pinochle_rules.core.frozen import EMPTY, Frozen, FrozenDict, fill
from pinochle_rules.core.text.phrases import series

# Splits "{seat} bids." into ["", "seat", " bids."], so every second piece names a blank.
pieces = lru_cache(maxsize=1024)(re.compile(r"\{(\w+)\}").split)


class Sentence(Frozen, str):
    """English text with a stable code and values, so that an app can word it in another language.

    It is a `str` that equals its text. Give one wherever a plugin gives text: to `announce` and
    `whisper`, or as a prompt, a label or a reason. The values fill their blanks at once, so
    `Sentence("pot_won", "the pot, after {sets} sets", sets=2)` equals "the pot, after 2 sets". An
    event's own blanks, such as `{seat}`, are filled later.
    """

    __slots__ = ("code", "values")
    code: str
    """Which sentence it is. Start it with your plugin's name, to keep it apart from others."""
    values: Mapping[str, Any]
    """The values as plain data. A card, or anything else that JSON lacks, becomes text.

    Whoever hears the sentence gets all of its values, even those with no blank, so put no secret
    among them.
    """

    def __new__(cls, code: str, text: str, /, **values: Any) -> "Sentence":
        if not values:
            return _constant(code, text)
        parts = [*pieces(text)]
        for place in range(1, len(parts), 2):
            blank = parts[place]
            parts[place] = _in_words(blank, values[blank]) if blank in values else f"{{{blank}}}"
        return as_sentence(code, "".join(parts), as_data(values))

    def __reduce__(self) -> tuple[Any, ...]:
        return as_sentence, (self.code, str(self), self.values)


def as_sentence(code: str, text: str, values: Mapping[str, Any] = EMPTY) -> Sentence:
    """A `Sentence` of text whose blanks are already filled."""
    sentence = str.__new__(Sentence, text)
    fill(sentence, code=code, values=values)
    return sentence


_constant = lru_cache(maxsize=1024)(as_sentence)


def code_of(text: str | None) -> str | None:
    return text.code if type(text) is Sentence else None


def values_of(text: str | None) -> Mapping[str, Any]:
    return text.values if type(text) is Sentence else EMPTY


def _in_words(blank: str, value: object) -> str:
    if type(value) is int or blank == "reason":  # A reason keeps its underscores.
        return str(value)
    if isinstance(value, tuple | list):
        return series(_in_words(blank, each) for each in value)
    word = str(getattr(value, "word", value))  # A suit is told as "spades".
    return word.replace("_", " ") if word.isidentifier() else word


def as_data(value: object) -> Any:
    """A read-only copy that any encoder can write. What JSON has no place for becomes text."""
    if value is None or type(value) in (int, bool) or (type(value) is float and isfinite(value)):
        return value
    if type(value) is Sentence:
        return FrozenDict(text=str(value), code=value.code, values=value.values)
    if isinstance(value, Mapping):
        return FrozenDict({str(key): as_data(each) for key, each in value.items()})
    if isinstance(value, tuple | list):
        return tuple(map(as_data, value))
    return str(value).encode(errors="replace").decode()

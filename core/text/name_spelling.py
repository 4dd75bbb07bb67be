"""The ways in which people write names: "Double-Run" is double_run."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import normalize


def fold_name(text: str) -> str:
    """A name in lower case, with an underscore for each run of spaces or dashes."""
    if text.isascii() and text.islower() and text.isidentifier():
        return text
    return re.sub(r"[\s\u2010-\u2015-]+", "_", normalize("NFKC", text).strip().lower())


def speller(choices: Iterable[str]) -> Callable[[Any], Any]:
    """A function that does what `respell` does, and is quicker for many words."""
    exact = set(choices)
    by_fold: dict[str, list[str]] = {}
    for choice in exact:
        by_fold.setdefault(fold_name(choice), []).append(choice)

    def spell(word: object) -> object:
        if not isinstance(word, str) or word in exact:
            return word
        found = by_fold.get(fold_name(word), ())
        return found[0] if len(found) == 1 else word

    return spell


def respell(word: str, choices: Iterable[str]) -> str:
    """The one choice that `word` is a spelling of, or else `word` as it is.

    Case, spaces and hyphens make no difference: `respell("Double Run", ["run", "double_run"])` is
    `"double_run"`.
    """
    spelled: str = speller(choices)(word)
    return spelled

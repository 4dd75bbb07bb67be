"""How large a user's file may be. Each limit is far above what a real table needs."""

import re
from collections.abc import Mapping
from itertools import repeat

RULES_CHARACTERS = 1_000_000
FILE_BYTES = 32_000_000
"""No more than this is read of any file."""
NESTING = 32
CHAIN = 32
"""The files that extend one another."""
DEALS = 10_000
"""The deals of a record, and the rows of a saved score sheet."""
NUMBER = 10**18
"""Either side of 0. TOML promises no more than 64 bits."""
OWN_NUMBER = 2**63 - 1
"""In an app's own data, which may have the ids of a chat service."""
CUSTOM_MELDS = 100
OWN_RULES = 64

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = rf"(?m)(?:^|[{{,\[])(?:{_KEY_PART}\.){{{NESTING}}}"


def longest_stored(deals: int) -> int:
    """The most characters in a record of so many deals, or in a score sheet of so many rows."""
    return 2_000_000 + 3_000 * deals


def line_of_long_key(text: str) -> int | None:
    """The line of a key with too many dots. To parse one takes time by the square of its length."""
    match = re.search(_LONG_KEY, text) if text.count(".") >= NESTING else None
    return match and text.count("\n", 0, match.start()) + 1


def excess(value: object, key: tuple[str, ...] = (), depth: int = 0) -> str | None:
    """A sentence on the first part of a table that is nested too deeply, or too large a number."""
    most = OWN_NUMBER if key[:1] == ("meta",) else NUMBER
    if isinstance(value, int) and abs(value) > most:
        return f"{'.'.join(key)[:80]} is further from 0 than {most:,}. Use a smaller number."
    if not isinstance(value, Mapping | list | tuple):
        return None
    if depth > NESTING:
        return f"{'.'.join(key)[:80]} is nested more than {NESTING} deep. Make it simpler."
    named = value.items() if isinstance(value, Mapping) else zip(repeat(None), value)
    for name, each in named:
        if type(each) is not str:
            inner_key = key if name is None else (*key, str(name))
            if words := excess(each, inner_key, depth + 1):
                return words
    return None

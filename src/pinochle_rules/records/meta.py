"""Holds an app's own data to what a record can keep."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from pinochle_rules.core.errors import RecordError
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.starting import is_text
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.fileio import limits

_KINDS = "Use text, numbers, true or false, dates and times, and lists and dicts of those."


def read_meta(data: object, holder: str = "game") -> dict[str, Any]:
    """A copy made of plain dicts and lists, as loading would give it back."""
    if not isinstance(data, Mapping):
        raise _refusal(f"{holder}.meta must be a dict, not {quote(data)}.")
    if words := limits.excess({"meta": data}):
        raise _refusal(f"{holder}.{words}")
    return dict(_plain(data, f"{holder}.meta"))


def _plain(value: object, place: str) -> Any:
    if isinstance(value, Mapping):
        for key in value:
            if not is_text(key):
                raise _refusal(f"{place} has the key {quote(key)}. Use text for each key.")
        return {str.__str__(key): _plain(x, f"{place}.{key}") for key, x in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each, f"{place}[{number}]") for number, each in enumerate(value)]
    if isinstance(value, str) and is_text(value):
        return str.__str__(value)
    if isinstance(value, datetime) and (value.utcoffset() or timedelta()).seconds % 60:
        raise _refusal(f"{place[:80]} has a time zone with seconds, which TOML lacks. Use UTC.")
    if isinstance(value, bool | date) or (isinstance(value, time) and not value.tzinfo):
        return value
    if isinstance(value := as_int(value), int | float):
        return int(value) if isinstance(value, int) else float(value)
    raise _refusal(f"{place[:80]} is {quote(value)}, which TOML cannot hold. {_KINDS}")


def _refusal(words: str) -> RecordError:
    return RecordError(printable(words), "bad_meta")

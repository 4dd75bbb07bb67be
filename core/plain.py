"""Turns the package's values into plain JSON."""

from typing import Any

import msgspec


def to_json(value: object) -> Any:
    """A fresh copy made of dicts, lists, text, numbers, booleans and None alone."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=_as_text))


def _as_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"A value of type {type(value).__name__} is not plain JSON.")
    return str(value)

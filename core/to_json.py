"""Turns the package's values into plain JSON, and their types into JSON Schemas."""

from typing import Any

import msgspec

from pinochle_rules.core.cards import Card, Rank, Suit

DRAFT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def to_json(value: object) -> Any:
    """A fresh copy made of dicts, lists, text, numbers, booleans and None alone."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=_as_text))


def json_schema(kind: object) -> dict[str, Any]:
    """The schema of what `to_json` makes of a value of this type."""
    text = {"type": "string"}
    card = text | {"pattern": f"^[{''.join(Rank)}][{''.join(Suit)}]$"}
    schema = msgspec.json.schema(kind, schema_hook=lambda each: card if each is Card else text)
    return DRAFT | dict(to_json(schema))


def _as_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"A value of type {type(value).__name__} is not plain JSON.")
    return str(value)

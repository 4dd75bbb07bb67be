"""What happened, as one seat saw it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.to_json import json_schema, to_json


class Event(Struct, frozen=True):
    """One thing that happened. `seq` counts from 1 through the game, alike for every seat."""

    seq: int
    type: str
    text: str
    phase: str | None
    """None while the cards are dealt, and once the deal has ended."""
    seat: int | None
    side: int | None
    cards: Cards
    count: int
    """How many cards were concerned, even if they were not seen."""
    amount: int | None
    suit: Suit | None
    name: str | None
    private: bool
    """Whether some seats saw less than this."""
    code: str | None
    """Which sentence `text` is. None for a plugin's plain text."""
    values: Mapping[str, Any]

    def __hash__(self) -> int:
        return hash((self.seq, self.text))  # In a copy, `values` is a plain dict.

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        return json_schema(Event)

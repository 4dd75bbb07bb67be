"""What happened, as one seat saw it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.to_json import json_schema, to_json


class Event(Struct, frozen=True):
    """One thing that happened, as one seat saw it, with any `seat`, `side` and `suit` concerned."""

    seq: int
    """Its number, which counts from 1 through the game and is the same for every seat."""
    type: str
    """What kind of thing happened, such as `"bid"`. `Game.events` lists the types."""
    text: str
    """A sentence that tells of it."""
    phase: str | None
    """The phase's name, or `None` while the cards are dealt and once the deal has ended."""
    seat: int | None
    side: int | None
    cards: Cards
    """The cards concerned, if this seat saw them."""
    count: int
    """How many cards were concerned, even if they were not seen."""
    amount: int | None
    """The number of the deal, the bid, or the points of a meld, trick, score or ledger."""
    suit: Suit | None
    name: str | None
    """The name of a meld, a pile or a ledger, or for a `win`, the reason that the game ended."""
    private: bool
    """Whether some seats saw less than this."""
    code: str | None
    """The stable code of the sentence `text`, or `None` for a plugin's plain text.

    One `type` of event may have several sentences, such as `hand` and `hand_unseen`.
    """
    values: Mapping[str, Any]
    """The values that fill the blanks of that sentence, by name."""

    def __hash__(self) -> int:
        return hash((self.seq, self.text))  # In a copy, `values` is a plain dict.

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        return json_schema(Event)

"""A row of a meld table, one meld, and a hand's count."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pinochle_rules.core.cards import WRITTEN_ORDER, Card, Cards, Suit, parse_cards, parse_ranks
from pinochle_rules.core.frozen import fill

MOST_CARDS = 32
Name: TypeAlias = Annotated[str, Meta(extra={"name": True})]
"""The type of an option that is read in lower case, with underscores for hyphens and spaces."""


@dataclass(frozen=True, kw_only=True)
class MeldRow:
    """One row of a meld table: exact `cards`, or `ranks` that are all of one `suit`.

    A card counts at most once in each `kind`.
    """

    kind: Name
    """A word such as `"sequence"`. Melds of the same kind cannot share a card."""
    value: Annotated[int, Meta(ge=0)]
    """What the meld scores."""
    cards: str | None = None
    """The exact cards that make it, as in `"QS JD"`. Give these, or else `ranks` and `suit`."""
    ranks: str | None = None
    """The ranks that make it if they are all of one suit, as in `"K Q"`."""
    suit: Literal["trump", "plain", "any"] | None = None
    """Which suit the `ranks` must be in. A `"plain"` suit is one that is not trump."""

    def __post_init__(self) -> None:
        # It is shown in Markdown, where punctuation would not stay text.
        is_plain = all(
            x.isalnum() or x in " -\u200c\u200d" or f"_{x}".isidentifier() for x in self.kind
        )
        if not (is_plain and self.kind[:1].isalnum()):
            raise ValueError('A kind is a plain word, such as "sequence" or "around".')
        if self.cards is not None and (self.ranks, self.suit) != (None, None):
            raise ValueError("Give either cards, or ranks with a suit, but not both.")
        needs = parse_ranks(self.ranks) if self.ranks else parse_cards(self.cards or ())
        if len(needs) > MOST_CARDS:
            raise ValueError(f"A meld has at most {MOST_CARDS} cards. Take some out.")
        if not needs:
            raise ValueError(
                'A meld needs cards. Add cards = "KS QS JD", or ranks = "K Q" and a suit.'
            )
        if self.ranks is not None and self.suit is None:
            raise ValueError('Ranks need a suit. Add suit = "trump", "plain" or "any".')
        if self.ranks:
            fill(self, ranks=" ".join(needs))
        else:
            fill(self, cards=" ".join(needs))

    def shapes(self, trump: Suit | None) -> tuple[Cards, ...]:
        """Each set of cards that makes this meld under `trump`."""
        if self.cards is not None:
            shapes = [parse_cards(self.cards)]
        else:
            shapes = [
                tuple(Card(rank + suit) for rank in parse_ranks(self.ranks or ()))
                for suit in Suit
                if self.suit == "any" or (suit is trump) == (self.suit == "trump")
            ]
        return tuple(tuple(sorted(shape, key=WRITTEN_ORDER.__getitem__)) for shape in shapes)


class Meld(Struct, frozen=True):
    """One meld in a hand, and what it scores."""

    name: str
    """The name of its row in the meld table, such as `"royal_marriage"`."""
    cards: Cards
    """The cards that make it."""
    value: int
    """What it scores."""


class MeldCount(Struct, frozen=True):
    """A hand's meld, item by item."""

    melds: tuple[Meld, ...]
    """Each `Meld` that is counted."""

    @property
    def total(self) -> int:
        """The sum of their values."""
        return sum([meld.value for meld in self.melds])

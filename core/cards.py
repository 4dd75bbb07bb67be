"""Suits, ranks, cards and decks, and how they are written."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import TypeAlias

from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.frozen import Frozen, fill
from pinochle_rules.core.words import quote


class Suit(StrEnum):
    """A suit. `Suit("s")`, `Suit("spades")` and `Suit("♠")` are all `Suit.SPADES`."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self][0]

    @property
    def word(self) -> str:
        """The suit in a sentence: "spades"."""
        return self.name.lower()

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        if suit := SUIT_SPELLINGS.get(fold(value)):
            return suit
        raise NotationError(
            f"{quote(value)} is not a suit. Use S, H, D or C, a name such as spades, or a symbol.",
            "bad_suit",
            text=value,
        )


class Rank(StrEnum):
    """A rank. Which rank beats which is the deck's to say."""

    ACE = "A"
    TEN = "T"
    KING = "K"
    QUEEN = "Q"
    JACK = "J"
    NINE = "9"
    EIGHT = "8"
    SEVEN = "7"

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        if rank := _RANK_SPELLINGS.get(fold(value)):
            return rank
        raise NotationError(
            f"{quote(value)} is not a rank. Use A, T (or 10), K, Q, J, 9, 8 or 7.",
            "bad_rank",
            text=value,
        )


class Card(Frozen, str):
    """A card, equal to its own text: `Card("10♠") == "TS"`."""

    __slots__ = ("rank", "suit")
    rank: Rank
    suit: Suit

    def __new__(cls, text: str) -> "Card":
        if card := CARD_SPELLINGS.get(fold(text)):
            return card
        raise NotationError(
            f"{quote(text)} is not a card. Write a rank and then a suit, as in AS, 10h or 9C.",
            "bad_card",
            text=text,
        )

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Iterable[str]


def fold(text: object) -> str:
    # Phones put a variation selector after a suit symbol.
    return str(text).strip().lower().replace("\ufe0f", "").replace("\ufe0e", "")


def split(text: CardsLike) -> list[str]:
    """The words of a text, or of several, parted at spaces and commas."""
    if not isinstance(text, str):
        text = " ".join(map(str, text)) if isinstance(text, Iterable) else str(text)
    return text.replace(",", " ").split()


def parse_cards(cards: CardsLike) -> Cards:
    """Read cards from text such as "AS 10s, q♠", or from a list of texts or cards."""
    return tuple(map(Card, split(cards)))


def parse_ranks(ranks: str | Iterable[str]) -> tuple[Rank, ...]:
    return tuple(map(Rank, split(ranks)))


class Deck(Frozen):
    """So many `copies` of each of `ranks` in each suit. Ranks are given highest first."""

    __slots__ = ("_place", "cards", "copies", "distinct", "order", "ranks")
    ranks: tuple[Rank, ...]
    copies: int
    distinct: Cards
    """One copy of each card, by suit and then from high to low."""
    cards: Cards
    """Every card, in the same order."""
    order: Mapping[Card, int]
    """A card's place in `distinct`. Within a suit, the higher card has the lower place."""
    _place: Callable[[Card], int]

    def __init__(self, ranks: str | Iterable[str], copies: int) -> None:
        read = parse_ranks(ranks)
        if not read or len(set(read)) < len(read):
            raise NotationError(
                'A deck lists each of its ranks once, highest first, as in "A T K Q J 9".',
                "bad_deck",
                ranks=read,
            )
        distinct = tuple(Card(rank + suit) for suit in Suit for rank in read)
        places = {card: place for place, card in enumerate(distinct)}
        fill(
            self,
            ranks=read,
            copies=copies,
            distinct=distinct,
            cards=tuple(card for card in distinct for _ in range(copies)),
            order=MappingProxyType(places),
            _place=places.__getitem__,
        )

    def __repr__(self) -> str:
        return f"Deck({' '.join(self.ranks)!r}, {self.copies})"

    def __len__(self) -> int:
        return len(self.cards)

    def sort(self, cards: Iterable[Card]) -> Cards:
        """The cards as a player would hold them: by suit, and from high to low."""
        return tuple(sorted(cards, key=self._place))

    def read(self, cards: CardsLike) -> Cards:
        """As `parse_cards`, but refuse cards that this deck cannot supply."""
        parsed = parse_cards(cards)
        for card, count in Counter(parsed).items():
            held = self.copies if card in self.order else 0
            if count > held:
                problem = (
                    f"{card} is given {count} times, and this deck has {held}."
                    if held
                    else f"This deck has no {card}. Its ranks are {' '.join(self.ranks)}."
                )
                raise NotationError(problem, "not_in_deck", card=card, count=count, copies=held)
        return parsed


def _make_card(rank: Rank, suit: Suit) -> Card:
    card = str.__new__(Card, rank + suit)
    fill(card, rank=rank, suit=suit)
    return card


_SYMBOLS = dict(zip(Suit, ("♠♤", "♥♡", "♦♢", "♣♧"), strict=True))
_RANK_SPELLINGS = {rank.lower(): rank for rank in Rank} | {"10": Rank.TEN}
_CARDS = {(rank, suit): _make_card(rank, suit) for suit in Suit for rank in Rank}

SUIT_SPELLINGS = {
    text: suit
    for suit in Suit
    for text in (suit.lower(), suit.word, suit.word[:-1], *_SYMBOLS[suit])
}
CARD_SPELLINGS = {
    rank_text + suit_text: _CARDS[rank, suit]
    for rank_text, rank in _RANK_SPELLINGS.items()
    for suit in Suit
    for suit_text in (suit.lower(), *_SYMBOLS[suit])
}
# The order of cards in written actions and melds, which is the same at every table.
WRITTEN_ORDER = {card: place for place, card in enumerate(_CARDS.values())}

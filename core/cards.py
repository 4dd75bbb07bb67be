"""Suits, ranks, cards and decks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeAlias

from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.frozen import Frozen, FrozenDict, fill
from pinochle_rules.core.text import card_spelling
from pinochle_rules.core.text.card_spelling import fold
from pinochle_rules.core.text.phrases import quote

MOST_COPIES = 32


class Suit(StrEnum):
    """A suit. `Suit("s")`, `Suit("spades")` and `Suit("♠")` are all `Suit.SPADES`."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        """The suit as a symbol: "♠"."""
        return card_spelling.SYMBOLS[self][0]

    @property
    def word(self) -> str:
        """The suit in a sentence: "spades"."""
        return self.name.lower()

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        if letter := card_spelling.SUITS.get(fold(value)):
            return cls(letter)
        raise NotationError(
            f"{quote(value)} is not a suit. Use S, H, D or C, a name such as spades, or a symbol.",
            "bad_suit",
            text=value,
        )


class Rank(StrEnum):
    """A rank, which is a `str` that equals its letter. The `Deck` says which rank beats which."""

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
        if letter := card_spelling.RANKS.get(fold(value)):
            return cls(letter)
        raise NotationError(
            f"{quote(value)} is not a rank. Write each as A, T (or 10), K, Q, J, 9, 8 or 7.",
            "bad_rank",
            text=value,
        )


class Card(Frozen, str):
    """A card. It is a `str` that equals its printed form, which is its `rank` and its `suit`.

    It is read from any common spelling, but equals only the printed one: `Card("10♠") == "TS"`. The
    API takes a `Card` or its text alike.
    """

    __slots__ = ("rank", "suit")
    rank: Rank
    suit: Suit

    def __new__(cls, text: str) -> "Card":
        if card := CARD_SPELLINGS.get(fold(text)):
            return card
        cards, rest = card_spelling.read_cards(_clear(str(text), "bad_card"))
        if rest or len(cards) != 1:
            raise _no_card(text)
        return _CARDS[cards[0]]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)


Cards: TypeAlias = tuple[Card, ...]
"""A tuple of cards, as `parse_cards` gives it."""
CardsLike: TypeAlias = str | Iterable[str]


def parse_cards(cards: CardsLike) -> Cards:
    """Read cards from text such as "AS 10s, q♠", or from a list of texts or cards."""
    if isinstance(cards, tuple) or type(cards) is list:
        for card in cards:
            if type(card) is not Card:
                break
        else:
            return tuple(cards)  # Every move of cards comes this way.
    text = _joined(cards)
    try:
        return tuple([CARD_SPELLINGS[word] for word in fold(text).replace(",", " ").split()])
    except KeyError:
        read, rest = card_spelling.read_cards(_clear(text, "bad_card"))
    if rest:
        raise _no_card(rest)
    return tuple([_CARDS[each] for each in read])


def parse_ranks(ranks: str | Iterable[str]) -> tuple[Rank, ...]:
    read, rest = card_spelling.read_ranks(_clear(_joined(ranks), "bad_rank"))
    if rest:
        read = [rest]  # `Rank` raises the error for it.
    return tuple(map(Rank, read))


def _joined(text: CardsLike) -> str:
    if isinstance(text, str) or not isinstance(text, Iterable):
        return str(text)
    return " ".join(map(str, text))


def _clear(text: str, code: str) -> str:
    """The text as it is, unless it could mean two things."""
    if doubt := card_spelling.doubt(text):
        words, cause = doubt
        raise NotationError(f"{quote(words)} {cause}", code, text=words)
    return text


def _no_card(text: object) -> NotationError:
    message = f"{quote(text)} is not a card. Give each a rank and a suit, as in AS, 10h or 9C."
    return NotationError(message, "bad_card", text=text)


class Deck(Frozen):
    """The cards that are played with, such as `Deck("A T K Q J 9", 2)`."""

    __slots__ = ("cards", "copies", "distinct", "order", "ranks")
    ranks: tuple[Rank, ...]
    """The ranks of each suit, highest first."""
    copies: int
    """How many copies there are of each card."""
    distinct: Cards
    """One copy of each card, by suit and then from high to low."""
    cards: Cards
    """Every card, in the same order."""
    order: Mapping[Card, int]
    """A card's place in `distinct`. Within a suit, the higher card has the lower place."""

    def __init__(self, ranks: str | Iterable[str], copies: int) -> None:
        read = parse_ranks(ranks)
        if not read or len(set(read)) < len(read):
            raise NotationError(
                'A deck lists each of its ranks once, highest first, as in "A T K Q J 9".',
                "bad_deck",
                ranks=read,
            )
        if type(copies) is not int or not 1 <= copies <= MOST_COPIES:
            message = f"A deck has from 1 to {MOST_COPIES} of each card, not {quote(copies)}."
            raise NotationError(message, "bad_deck", copies=copies)
        distinct = tuple(Card(rank + suit) for suit in Suit for rank in read)
        fill(
            self,
            ranks=read,
            copies=copies,
            distinct=distinct,
            cards=tuple(card for card in distinct for _ in range(copies)),
            order=FrozenDict({card: place for place, card in enumerate(distinct)}),
        )

    def __repr__(self) -> str:
        return f"Deck({' '.join(self.ranks)!r}, {self.copies})"

    def __reduce__(self) -> tuple[type["Deck"], tuple[object, ...]]:
        return Deck, (self.ranks, self.copies)

    def __len__(self) -> int:
        return len(self.cards)

    def sort(self, cards: CardsLike) -> Cards:
        """The cards as a player would hold them: by suit, and from high to low."""
        parsed = parse_cards(cards)
        try:
            return tuple(sorted(parsed, key=self.order.__getitem__))
        except KeyError:
            return self.read(parsed)  # This raises the error that names the card the deck lacks.

    def can_supply(self, cards: CardsLike) -> bool:
        """Whether the deck has all of these cards, with enough copies of each."""
        parsed = parse_cards(cards)
        return all(card in self.order and parsed.count(card) <= self.copies for card in parsed)

    def read(self, cards: CardsLike) -> Cards:
        """Read cards as `parse_cards` does, but refuse any that this deck cannot supply."""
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


_CARDS = {rank + suit: _make_card(rank, suit) for suit in Suit for rank in Rank}
CARD_SPELLINGS = {text: _CARDS[card] for text, card in card_spelling.CARDS.items()}
# The order of cards in written actions and melds, which is the same at every table.
WRITTEN_ORDER = {card: place for place, card in enumerate(_CARDS.values())}

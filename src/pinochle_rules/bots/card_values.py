"""What cards are worth at one table with one trump. Every figure is asked of the rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pinochle_rules import Card, Cards, MeldCount, Rules, Suit

_MOST_REMEMBERED = 256
_remembered: dict[tuple[int, Suit | None], "CardValues"] = {}


class MeldShape(NamedTuple):
    """One way to make a meld."""

    kind: str
    value: int
    cards: Cards
    mask: int


class Play(NamedTuple):
    """All that is asked of a card each time it might be played."""

    suit: Suit
    copies: int
    above: int
    height: float
    points: float
    """In average tricks."""


class CardValues:
    """Tables for quick judgement. A mask is a set of cards, with one bit for each copy."""

    def __init__(self, rules: Rules, trump: Suit | None) -> None:
        self.rules, self.trump = rules, trump
        deck, hooks = rules.deck, rules.hooks
        self.meld = lru_cache(_MOST_REMEMBERED)(self._count_meld)
        self.points = dict(rules.card_points(trump))
        self.last_trick = hooks.pinochle_last_trick_points()
        self.dealt = len(deck) - rules.undealt
        in_cards = sum(self.points.values()) * deck.copies
        self.counters = round(in_cards * self.dealt / len(deck)) + self.last_trick
        """What a deal has, or has on average if cards are left out."""
        # An average trick, so that a table that scores in tens is judged as one in ones is.
        self.trick = max(abs(self.counters), 1) * len(rules.seats_in(0)) / self.dealt

        self._first = {card: 1 << place * deck.copies for card, place in deck.order.items()}
        self.copies = {card: (bit << deck.copies) - bit for card, bit in self._first.items()}
        by_suit = {suit: [card for card in deck.distinct if card.suit is suit] for suit in Suit}
        self.suits: dict[Suit | None, int] = {None: 0}
        self.suits |= {suit: self._every_copy(cards) for suit, cards in by_suit.items()}

        def beats(card: Card, other: Card) -> bool:
            return hooks.pinochle_trick_winner((other, card), trump) == 1

        self.beaten_by = {x: {y for y in deck.distinct if beats(y, x)} for x in deck.distinct}
        over = {x: [y for y in by_suit[x.suit] if y in self.beaten_by[x]] for x in deck.distinct}
        self.above = {card: self._every_copy(cards) for card, cards in over.items()}
        """For each card, those of its suit that beat it."""
        self.depth = {card: len({*cards} - {card}) for card, cards in over.items()}
        """For each card, how many ranks stand above it. An ace has none."""
        self.height = {card: 1 - depth / len(deck.ranks) for card, depth in self.depth.items()}
        self.plays = {
            x: Play(x.suit, self.copies[x], self.above[x], self.height[x], points / self.trick)
            for x, points in self.points.items()
        }

        self.shapes = [
            MeldShape(row.kind, row.value, cards, self.mask(cards))
            for row in rules.meld_rows.values()
            for cards in row.shapes(trump)
            if deck.can_supply(cards)
        ]

    def mask(self, cards: Iterable[Card], mask: int = 0) -> int:
        """`mask` with `cards` added."""
        first, copies = self._first, self.copies
        for card in cards:
            field = copies[card]
            mask |= (mask << 1 | first[card]) & field
        return mask

    def mask_from_top(self, cards: Iterable[Card]) -> int:
        """A mask that uses each card's last bits, so that `|` adds it to an ordinary one."""
        mask, copies = 0, self.copies
        for card in cards:
            free = copies[card] & ~mask
            mask |= free & ~(free >> 1)
        return mask

    def _count_meld(self, hand: Cards) -> MeldCount:
        """The cards must be sorted."""
        return self.rules.hooks.pinochle_count_meld(hand, self.trump)

    def _every_copy(self, cards: Iterable[Card]) -> int:
        return sum(map(self.copies.__getitem__, cards))


def card_values(rules: Rules, trump: Suit | None) -> CardValues:
    # By identity, as rules whose plugins have the same names are equal, though their code differs.
    if (values := _remembered.get((id(rules), trump))) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        values = _remembered[id(rules), trump] = CardValues(rules, trump)
    return values


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return tuple(rest)

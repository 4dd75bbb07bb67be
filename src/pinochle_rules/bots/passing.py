"""Which cards to pass or bury."""

from collections.abc import Sequence
from functools import lru_cache

from pinochle_rules import Card, Cards
from pinochle_rules.bots.card_values import CardValues, without

# Weights were tuned by self-play. What a bidder would like to be given:
_WANT_TRUMP, _WANT_ACE, _WANT_SIDE_MELD = 0.9, 0.8, 0.8
_SECOND_COPY, _OWN_MELD = 0.3, 0.2
"""Against giving a card's twin too, and against breaking up the giver's meld."""
_MELD_GIVEN = 0.7
"""For a card that melds with those that have been given."""
# What the bidder keeps and parts with, in average tricks:
_KEEP_TRUMP, _KEEP_ACE, _KEEP_HEIGHT = 4.0, 1.5, 0.25
_SAFE_COUNTER, _SHORT_SUIT, _LONG_SUIT = 0.45, 0.9, 0.1


@lru_cache(maxsize=256)
def wanted_by_bidder(values: CardValues) -> dict[Card, float]:
    """How much a bidder would like each card: trumps that meld, then aces, then other trumps."""
    in_melds = dict.fromkeys(values.points, 0.0)
    for shape in values.shapes:
        if any(card.suit is values.trump for card in shape.cards) and len(shape.cards) > 1:
            # The bidder is long in trump, so every card from outside it makes a meld less likely.
            odds = 4 ** -sum(card.suit is not values.trump for card in shape.cards)
            odds *= 3 ** (len({*shape.cards}) - len(shape.cards))
            for card in {*shape.cards}:
                in_melds[card] += shape.value * odds
    most = max(*in_melds.values(), 1)
    return {
        card: (card.suit is values.trump) * _WANT_TRUMP
        + (not values.depth[card]) * _WANT_ACE
        + in_melds[card] / most * (1 if card.suit is values.trump else _WANT_SIDE_MELD)
        + values.height[card] / 10
        for card in values.points
    }


def rate_gifts(values: CardValues, hand: Cards, given: Cards, cards: Sequence[Card]) -> list[float]:
    """How good each card is to give to the bidder."""
    wanted, losses = wanted_by_bidder(values), _meld_lost(values, hand, cards)
    gains, lacking = dict.fromkeys(cards, 0), ~values.mask(given)
    for shape in values.shapes if given else ():
        if (last := shape.mask & lacking).bit_count() == 1 and len(shape.cards) > 1:
            card = next(each for each in shape.cards if values.copies[each] & last)
            gains[card] = max(gains.get(card, 0), shape.value)
    return [
        wanted[card]
        - _SECOND_COPY * (card in given)
        + (_MELD_GIVEN * gains[card] - _OWN_MELD * loss) / values.trick
        for card, loss in zip(cards, losses, strict=True)
    ]


def rate_discards(values: CardValues, hand: Cards, cards: Sequence[Card]) -> list[float]:
    """How good each card is for the bidder to part with. A counter is safer out of the hand."""
    ratings, out = [], ~values.mask(hand)
    for card, loss in zip(cards, _meld_lost(values, hand, cards), strict=True):
        rating = (_SAFE_COUNTER * values.points[card] - loss) / values.trick
        rating -= _KEEP_HEIGHT * values.height[card]
        if card.suit is values.trump:
            rating -= _KEEP_TRUMP
        elif not values.above[card] & out:  # An ace, or a card behind all that beat it.
            rating -= _KEEP_ACE
        else:
            losers = sum(each.suit is card.suit and values.depth[each] > 0 for each in hand)
            # A void lets the bidder ruff.
            rating += _SHORT_SUIT / max(losers, 1) - _LONG_SUIT * losers
        ratings.append(rating)
    return ratings


def _meld_lost(values: CardValues, hand: Cards, cards: Sequence[Card]) -> list[int]:
    count = values.meld(hand)
    total, melded = count.total, {card for meld in count.melds for card in meld.cards}
    return [
        total - values.meld(without(hand, [card])).total if card in melded and card in hand else 0
        for card in cards
    ]

"""Which cards to pass or bury."""

from collections.abc import Sequence
from functools import lru_cache

from pinochle_rules import Card, Cards
from pinochle_rules.bots.values import Values, without

W = dict(
    trump=4.0,
    ace=1.5,
    short=0.9,
    safe=0.45,
    height=0.25,
    g_dup=0.3,
    g_meld=0.2,
    g_short=0,
    g_leg=0.4,
    long=0.1,
)


@lru_cache(maxsize=256)
def help_of(values: Values) -> dict[Card, float]:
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
        card: (card.suit is values.trump) * 0.9
        + (not values.depth[card]) * 0.8
        + in_melds[card] / most * (1 if card.suit is values.trump else W["g_leg"] * 4)
        + values.height[card] / 10
        for card in values.points
    }


def rate_gifts(values: Values, hand: Cards, given: Cards, cards: Sequence[Card]) -> list[float]:
    """How good each card is to give to the bidder."""
    wanted, losses = help_of(values), _meld_lost(values, hand, cards)
    return [
        wanted[card]
        - W["g_dup"] * (card in given)
        - W["g_meld"] * loss / values.trick
        - W["g_short"]
        * sum(each.suit is card.suit for each in hand)
        * (card.suit is not values.trump)
        for card, loss in zip(cards, losses, strict=True)
    ]


def rate_discards(values: Values, hand: Cards, cards: Sequence[Card]) -> list[float]:
    """How good each card is for the bidder to part with. A counter is safer out of the hand."""
    ratings = []
    for card, loss in zip(cards, _meld_lost(values, hand, cards), strict=True):
        rating = (W["safe"] * values.points[card] - loss) / values.trick
        rating -= W["height"] * values.height[card]
        if card.suit is values.trump:
            rating -= W["trump"]
        elif not values.depth[card]:
            rating -= W["ace"]
        else:
            losers = sum(each.suit is card.suit and values.depth[each] > 0 for each in hand)
            rating += W["short"] / losers - W["long"] * losers  # A void lets the bidder ruff.
        ratings.append(rating)
    return ratings


def _meld_lost(values: Values, hand: Cards, cards: Sequence[Card]) -> list[int]:
    count = values.meld(hand)
    melded = {card for meld in count.melds for card in meld.cards}
    return [
        count.total - values.meld(without(hand, [card])).total
        if card in melded and card in hand
        else 0
        for card in cards
    ]

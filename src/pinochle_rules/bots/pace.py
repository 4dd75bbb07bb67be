"""How fast the score moves at one table."""

from functools import lru_cache
from math import fsum, hypot, sqrt
from typing import NamedTuple

from pinochle_rules import Rules, Suit
from pinochle_rules.bots.card_values import CardValues, card_values
from pinochle_rules.bots.field import field_at
from pinochle_rules.bots.hand_values import hand_values
from pinochle_rules.bots.offers import all_bids

_MADE = 0.75
"""How often a bid is made."""
_SPREAD = 0.45
"""How far the points of a side stray from the usual, as a part of them."""
_TRIES = 8
"""A house rule may bar the bids that are nearest to the usual one."""


class Pace(NamedTuple):
    gain: float
    """What a side scores in an average deal."""
    swing: float
    """The standard deviation of what one side gains on another in a deal."""


def pace_at(rules: Rules) -> Pace:
    return _pace(card_values(rules, Suit.HEARTS))


@lru_cache(maxsize=32)
def _pace(values: CardValues) -> Pace:
    rules, sides = values.rules, len(values.rules.sides)
    if all_bids(rules):
        field, seats = field_at(rules), len(rules.seats_in(0))
        usual = field.limit_of_best(seats // 2)
        for bid in sorted(field.bids, key=lambda each: abs(each - usual))[:_TRIES]:
            bidder = field.bidder_at(bid)
            if (stakes := bidder.stakes(bid)) is None:
                continue
            results = (stakes.made_with(bidder.totals(bid)[1]), _MADE), (stakes.set, 1 - _MADE)
            gain = fsum(part * (x.own + x.others * (sides - 1)) / sides for x, part in results)
            square = fsum(part * (x.own - x.others) ** 2 for x, part in results)
            # Of many sides, the two that are compared are often both defenders.
            if swing := hypot(sqrt(square * 2 / sides), _SPREAD * gain):
                return Pace(gain, swing)
    melds = hand_values(values).usual_meld * len(rules.deck) / rules.full_hand
    gain = (abs(values.counters) + melds) / sides
    return Pace(gain, max(sqrt(2) * _SPREAD * gain, 1))

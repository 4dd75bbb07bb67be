"""What hands at one table can make, and so what a call says of the hand behind it."""

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache

from pinochle_rules import Rules, Suit
from pinochle_rules.bots.bidding import Chances, Contract
from pinochle_rules.bots.card_values import CardValues, card_values
from pinochle_rules.bots.hand_values import fixed_hands, hand_values
from pinochle_rules.bots.offers import all_bids

_FEWEST = 4
"""A call that fits fewer of the fixed hands is judged by so many of the nearest."""


class Field:
    """The fixed hands, each in its best suit, from the weakest up."""

    def __init__(self, values: CardValues) -> None:
        rules, self._stakes = values.rules, hand_values(values).stakes
        chances = [Chances(rules, x, sum(rules.set_aside.values())) for x in fixed_hands(rules)]
        best = [next(each.contracts([*Suit])) for each in chances]
        self._hands = sorted(best, key=lambda each: each.limit)
        self._limits = [each.limit for each in self._hands]
        self._usual_limit = sum(self._limits) / len(self._limits)
        self.usual_meld = hand_values(values).usual_meld
        self._pooled = cache(self._pool)
        self.bids = all_bids(rules)
        lowest = self._stakes(self.bids[0]) if self.bids else None
        self.a_set_costs = lowest is not None and lowest.set.margin <= 0

    def limit_of_best(self, hands: int) -> int:
        """The usual limit of the strongest of so many hands."""
        return self._limits[len(self._limits) * hands // (hands + 1)]

    def strength(self, bid: int | None, declined: int | None) -> float:
        """By how much a hand's limit is above the usual, if it made one bid and not another."""
        start = 0 if bid is None else self._first_to_bid(bid)
        end = len(self._limits) if declined is None else bisect_left(self._limits, declined)
        fitting = self._limits[start : max(end, start + _FEWEST)]
        return sum(fitting) / len(fitting) - self._usual_limit

    def falls_short(self, bid: int) -> float:
        """The share of the hands that would not bid so much."""
        return bisect_left(self._limits, bid) / len(self._limits)

    def outbids(self, bid: int, last_bid: int | None) -> float:
        """The chance that a hand goes over a bid."""
        able = len(self._limits) - bisect_right(self._limits, bid)
        return able / max(len(self._limits) - bisect_left(self._limits, last_bid or 0), able, 1)

    def bidder_at(self, bid: int) -> Contract:
        """All the hands that would bid so much, taken together."""
        return self._pooled(self._first_to_bid(bid))

    def _pool(self, first: int) -> Contract:
        hands = self._hands[first:]
        return Contract(sorted([x for each in hands for x in each.reaches]), self._stakes)

    def _first_to_bid(self, bid: int) -> int:
        return min(bisect_left(self._limits, bid), len(self._limits) - _FEWEST)


_field = lru_cache(maxsize=32)(Field)


def field_at(rules: Rules) -> Field:
    # Another hand's trump is not known, so one suit stands for any.
    return _field(card_values(rules, Suit.HEARTS))

"""Whether to bid, and which trump to name: by a hand's chances, at the table's own stakes."""

from bisect import bisect_left
from collections.abc import Sequence

from pinochle_rules import Cards, Rules, Suit
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.hand_values import hand_values
from pinochle_rules.bots.stakes import Stakes

# Tuned by self-play.
_THEY_MAKE = 0.8
"""How often another side is taken to make a bid that it is left with."""
_BOLDNESS = 0.2
"""Taken off the chance that the stakes ask for, as a bid also drives the others higher."""
_LEAST_CHANCE, _USUAL_CHANCE, _MOST_CHANCE = 0.45, 0.5, 0.55
_NEAR_BEST = 2.0
"""In average tricks. A trump that is further behind at first sight is not valued in full."""


class Chances:
    """The chances of one hand, with a `widow` of so many cards yet to come. None is no trump."""

    def __init__(self, rules: Rules, hand: Cards, widow: int) -> None:
        self._rules, self._hand, self._widow = rules, hand, widow
        trumps = [*Suit, None] if rules.options.get("auction.no_trump") else [*Suit]
        self._values = {suit: hand_values(card_values(rules, suit)) for suit in trumps}
        self.melds = {suit: card_values(rules, suit).meld(hand).total for suit in trumps}
        self._plain = {x: self.melds[x] + self._values[x].counters_alone(hand) for x in trumps}
        self._reaches: dict[tuple[Suit | None, ...], list[int]] = {}

    def is_worth(self, bid: int, suits: Sequence[Suit | None], spare: int = 0) -> bool:
        """Whether to bid so much, if `suits` may be named and some points must be to `spare`."""
        likely = self._likely(suits)
        is_open = self._widow and likely and _may_see_widow_first(self._rules)
        for choice in [tuple(likely)] if is_open else zip(likely):
            reaches = self._reaches_in(choice)
            chance = 1 - bisect_left(reaches, bid + spare) / len(reaches)
            if chance >= _chance_needed(self._values[choice[0]].stakes(bid)):
                return True
        return False

    def rate_trumps(self, bid: int, suits: Sequence[Suit | None]) -> list[float]:
        """What a contract in each suit may be expected to bring."""
        stakes, likely = {x: self._values[x].stakes(bid) for x in suits}, self._likely(suits)
        usual = stakes[likely[0]]
        worths = {x: self._worth(x, bid) for x in suits if x in likely or stakes[x] != usual}
        below_all = min(worths.values()) - self._plain[likely[0]] - 1
        return [worths.get(x, below_all + self._plain[x]) for x in suits]

    def _worth(self, suit: Suit | None, bid: int) -> float:
        reaches, stakes = self._reaches_in((suit,)), self._values[suit].stakes(bid)
        worth = sum(reaches) / 1000  # Of equal contracts, the safest.
        if stakes:
            sets = bisect_left(reaches, bid)
            made = len(reaches) - sets
            worth += sets * stakes.set + made * stakes.made
            worth += (sum(reaches[sets:]) - made * stakes.total) * stakes.a_point
        return worth / len(reaches)

    def _likely(self, suits: Sequence[Suit | None]) -> list[Suit | None]:
        """Those that are worth valuing in full, the best first."""
        ranked = sorted(suits, key=self._plain.__getitem__, reverse=True)
        near = _NEAR_BEST * card_values(self._rules, None).trick
        return [x for x in ranked[:3] if self._plain[x] >= self._plain[ranked[0]] - near]

    def _reaches_in(self, suits: tuple[Suit | None, ...]) -> list[int]:
        """The highest bid that is made in each deal, with the best of these trumps. They rise."""
        if suits not in self._reaches:
            each = [self._values[x].reaches(self._hand, self.melds[x], self._widow) for x in suits]
            self._reaches[suits] = sorted(map(max, *each) if each[1:] else each[0])
        return self._reaches[suits]


def plain_worth(rules: Rules, hand: Cards, trump: Suit | None) -> float:
    """The meld and counters of a hand by itself."""
    values = card_values(rules, trump)
    return values.meld(hand).total + hand_values(values).counters_alone(hand)


def _chance_needed(stakes: Stakes | None) -> float:
    """The chance of making a bid at which it is as good as a pass."""
    if stakes is None:
        return _USUAL_CHANCE
    if min(stakes.made, stakes.set) > max(stakes.against_made, stakes.against_set):
        return 0
    if max(stakes.made, stakes.set) < min(stakes.against_made, stakes.against_set):
        return 2
    if stakes.made <= stakes.set:
        return _USUAL_CHANCE
    passing = _THEY_MAKE * stakes.against_made + (1 - _THEY_MAKE) * stakes.against_set
    even = (passing - stakes.set) / (stakes.made - stakes.set)
    return min(max(even - _BOLDNESS, _LEAST_CHANCE), _MOST_CHANCE)


def _may_see_widow_first(rules: Rules) -> bool:
    """Whether trump is named once all the help has come."""
    names = [phase.name for phase in rules.phases]
    is_later = "trump" in names and "take_widow" in names[: names.index("trump")]
    return is_later and not rules.options.get("passing.cards")

"""What a hand can make in each suit, and which trump to name, at the table's own stakes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pinochle_rules import Cards, Rules, Suit
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.hand_values import hand_values
from pinochle_rules.bots.offers import all_trumps
from pinochle_rules.bots.stakes import Stakes

_NEAR_BEST = 2.0
"""In average tricks. A trump that is further behind at first sight is not valued in full."""


class Contract(NamedTuple):
    """What a bidder may hope for."""

    reaches: Sequence[int]
    """The highest bid that is made, in each of many deals. They rise."""
    stakes: Callable[[int], Stakes | None]

    def chance(self, bid: float) -> float:
        """Of making a bid. One that is not whole has a chance between those of its neighbours."""
        whole, part = divmod(bid, 1)
        sets = (1 - part) * bisect_left(self.reaches, whole) + part * bisect_right(
            self.reaches, whole
        )
        return 1 - sets / len(self.reaches)

    def totals(self, bid: float) -> list[int]:
        """A low, a middling and a high total with which the bid is made."""
        sets = min(bisect_left(self.reaches, bid), len(self.reaches) - 1)
        made = len(self.reaches) - sets
        return [max(self.reaches[sets + made * sixths // 6], round(bid)) for sixths in (1, 3, 5)]

    @property
    def limit(self) -> int:
        """The highest bid that is made as often as not."""
        return self.reaches[len(self.reaches) // 2]


class Chances:
    """The chances of one hand, with a `widow` of so many cards yet to come. None is no trump."""

    def __init__(self, rules: Rules, hand: Cards, widow: int) -> None:
        self._rules, self._hand, self._widow = rules, hand, widow
        trumps = all_trumps(rules)
        self._values = {suit: hand_values(card_values(rules, suit)) for suit in trumps}
        self.melds = {suit: card_values(rules, suit).meld(hand).total for suit in trumps}
        self._plain = {x: self.melds[x] + self._values[x].counters_alone(hand) for x in trumps}
        self._reaches: dict[tuple[Suit | None, ...], list[int]] = {}

    def contracts(self, suits: Sequence[Suit | None]) -> Iterator[Contract]:
        """Those worth a thought, if `suits` may be named. The likeliest comes first."""
        likely = self._likely(suits)
        is_open = self._widow and likely and _may_see_widow_first(self._rules)
        for choice in [tuple(likely)] if is_open else zip(likely):
            yield Contract(self._reaches_in(choice), self._values[choice[0]].stakes)

    def rate_trumps(self, bid: int, suits: Sequence[Suit | None]) -> list[float]:
        """What a contract in each suit may be expected to bring."""
        stakes, likely = {x: self._values[x].stakes(bid) for x in suits}, self._likely(suits)
        pays = {x: each and (each.made.margin, each.set.margin) for x, each in stakes.items()}
        worths = {
            x: self._worth(x, bid) for x in suits if x in likely or pays[x] != pays[likely[0]]
        }
        below_all = min(worths.values()) - self._plain[likely[0]] - 1
        return [worths.get(x, below_all + self._plain[x]) for x in suits]

    def _worth(self, suit: Suit | None, bid: int) -> float:
        reaches, stakes = self._reaches_in((suit,)), self._values[suit].stakes(bid)
        worth = sum(reaches) / 1000  # Of equal contracts, the safest.
        if stakes:
            sets = bisect_left(reaches, bid)
            made = len(reaches) - sets
            worth += sets * stakes.set.margin + made * stakes.made.margin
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


def _may_see_widow_first(rules: Rules) -> bool:
    """Whether trump is named once all the help has come."""
    names = [phase.name for phase in rules.phases]
    is_later = "trump" in names and "take_widow" in names[: names.index("trump")]
    return is_later and not rules.options.get("passing.cards")

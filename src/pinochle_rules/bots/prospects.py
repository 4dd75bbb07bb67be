"""What a seat in an auction stands to gain, as the bidder and as a defender."""

from collections.abc import Callable
from functools import partial
from math import fsum
from typing import TypeAlias

from pinochle_rules.bots.bidding import Contract
from pinochle_rules.bots.field import Field
from pinochle_rules.bots.stakes import Result, Stakes

Measure: TypeAlias = Callable[[Result, int], float]
"""What a result is worth to the seat, given who the bidder is."""

_DEFENCE = 1.5
"""What a rival's total loses for each point that the calls add to this hand's."""


class Prospects:
    """`rival` is the opponent who would have the bid after a pass, if any is left.

    `shown` is the most that the rival's calls are believed for. `told` is what the others' calls
    add to this hand's total, and `extra` is by how much its side should outscore usual defenders.
    """

    def __init__(
        self,
        seat: int,
        rival: int | None,
        field: Field,
        shown: float,
        told: float,
        extra: float,
        by: Measure,
    ) -> None:
        self._seat, self._rival, self._field = seat, rival, field
        self._shown, self._told, self._extra, self._by = shown, told, extra, by

    def even_chance(self, contract: Contract, stakes: Stakes, bid: int, bid_left: int) -> float:
        """The chance of making `bid` at which it is as good as leaving a rival `bid_left`."""
        made, failed = self.as_bidder(contract, stakes, bid)
        passing = self.as_defender(bid_left)
        if made <= failed:  # To make it is no help.
            return 1 if passing > failed else 0.5
        return min(max((passing - failed) / (made - failed), 0), 1)

    def as_bidder(self, contract: Contract, stakes: Stakes, bid: int) -> tuple[float, float]:
        """What the stakes are worth with a total of at least `bid`, and after a set."""
        totals = [total + self._told for total in contract.totals(bid - self._told)]
        made = [self._by(stakes.made_with(total), self._seat) for total in totals]
        return fsum(made) / len(made), self._by(stakes.set, self._seat)

    def as_defender(self, bid: int) -> float:
        """What it is worth to leave the rival with a bid."""
        theirs = self._field.bidder_at(round(min(bid, self._shown)))
        if self._rival is None or (stakes := theirs.stakes(bid)) is None:
            return 0
        worth = partial(self._defending, self._rival)
        made = [worth(stakes.made_with(total)) for total in theirs.totals(bid)]
        chance = theirs.chance(bid + _DEFENCE * self._told)
        return chance * fsum(made) / len(made) + (1 - chance) * worth(stakes.set)

    def _defending(self, rival: int, result: Result) -> float:
        if result.others > 0:  # At some tables, defenders score nothing.
            result = result.with_others(max(result.others + self._extra, 0))
        return self._by(result, rival)

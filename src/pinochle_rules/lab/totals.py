"""All that is kept of the trials of a run."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pinochle_rules.lab.estimates import Difference, Estimate, Sums
from pinochle_rules.lab.jobs import Trial
from pinochle_rules.lab.measures import LABELS, Reading, label_of, total

_NOTHING = Reading(0, 0, is_share=True)


class Totals(NamedTuple):
    """It is replaced whole for each trial, so Ctrl-C never leaves one half counted."""

    deals: int = 0
    games: int = 0
    sums: Mapping[str, Sums] = {}
    amounts: frozenset[str] = frozenset()
    """The measures that are not shares."""
    bids: tuple[Counter[int], ...] = (Counter(), Counter())

    def plus(self, trial: Trial, wanted: int) -> "Totals":
        """With one more trial, of which only so many deals count as make `wanted` in all."""
        deals = trial.deals[: wanted - self.deals]
        rows = [*deals, trial.whole] if trial.whole else deals
        first, second = [*map(total, zip(*rows, strict=True)), {}][:2]
        sums, amounts = {**self.sums}, {*self.amounts}
        for key in {**first, **second}:
            one, other = first.get(key, _NOTHING), second.get(key, _NOTHING)
            sums[key] = sums.get(key, Sums()).plus((*one[:2], *other[:2]))
            if not (one.is_share and other.is_share):
                amounts.add(key)
        bids = [each.copy() for each in self.bids]
        for deal in deals:
            for counter, readings in zip(bids, deal, strict=False):
                if bid := readings.get("winning_bid"):
                    counter[int(bid.total)] += 1
        return Totals(
            self.deals + len(deals), self.games + 1, sums, frozenset(amounts), tuple(bids)
        )

    def estimates(self, table: int) -> dict[str, Estimate]:
        return {
            key: sums.estimate(table, label_of(key), key not in self.amounts)
            for key, sums in self._in_order()
            if sums.trials[table]
        }

    def differences(self) -> dict[str, Difference]:
        both = [(key, sums) for key, sums in self._in_order() if all(sums.trials)]
        return {
            key: sums.difference(label_of(key), key not in self.amounts, len(both))
            for key, sums in both
        }

    def _in_order(self) -> list[tuple[str, Sums]]:
        places = {key: place for place, key in enumerate((*LABELS, "meld.", "verb."))}

        def place(key: str) -> int:
            return places.get(key, places.get(key[:5], len(places)))

        return [(key, self.sums[key]) for key in sorted(self.sums, key=place)]

"""Averages with intervals, from sums that take the same room however many deals are played.

The deals of one game are not independent, so a trial is a whole game: it gives a total and a count
for each measure. An average is the ratio of their sums, and its error comes by the delta method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import sqrt
from operator import add
from typing import Literal, NamedTuple, TypeAlias

from pinochle_rules.bots.evidence import student

Exact: TypeAlias = int | Fraction
"""Nothing is rounded until the end, so equal tables cancel to the last digit."""

FEWEST_TRIALS = 5
"""With fewer, the spread is too rough a guess to give an interval."""
_RISK = 0.05


@dataclass(frozen=True)
class Estimate:
    """The average of a measure, with its 95% interval."""

    label: str
    """The name of the measure, in words."""
    value: float
    """The average."""
    low: float | None
    """The lower end of the interval, or `None` if the measure applied in fewer than five games."""
    high: float | None
    """The upper end of the interval, or `None` if `low` is."""
    is_share: bool
    """Whether the measure says how often something happens, from 0 to 1."""

    def __str__(self) -> str:
        return f"{figure(self)} ({interval(self)})"


@dataclass(frozen=True)
class Difference(Estimate):
    """An estimate of one figure less another: `b` less `a`, or `bot` less `against`."""

    direction: Literal["higher", "lower", "unclear"]
    """It is `"higher"` if the whole interval is above 0, `"lower"` if below, else `"unclear"`."""


def figure(estimate: Estimate, number: float | None = None) -> str:
    """An estimate's value, or one end of its interval, as text."""
    sign = "+" if isinstance(estimate, Difference) else "z"
    digits = ".1%" if estimate.is_share else ".2f"
    return format(estimate.value if number is None else number, sign + digits)


def interval(estimate: Estimate) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few to tell"
    return f"{figure(estimate, estimate.low)} to {figure(estimate, estimate.high)}"


class Sums(NamedTuple):
    """For one measure: a total and a count at one table, and the same at a second."""

    trials: tuple[int, int] = (0, 0)
    """For each table, how many trials the measure has applied in."""
    plain: tuple[Exact, ...] = (0,) * 4
    products: tuple[Exact, ...] = (0,) * 10

    def plus(self, trial: Sequence[Exact]) -> "Sums":
        products = [x * y for x, y in combinations_with_replacement(trial, 2)]
        return Sums(
            (self.trials[0] + bool(trial[1]), self.trials[1] + bool(trial[3])),
            tuple(map(add, self.plain, trial)),
            tuple(map(add, self.products, products)),
        )

    def estimate(self, table: int, label: str, is_share: bool) -> Estimate:
        value, trials = float(self._ratio(table)), self.trials[table]
        if trials < FEWEST_TRIALS:
            return Estimate(label, value, None, None, is_share)
        variance = self._variance(trials, 1 - table, table)
        reach = student(1 - _RISK / 2, trials - 1)
        if not is_share:
            error = reach * sqrt(variance)
            return Estimate(label, value, value - error, value + error, is_share)
        # Wilson's interval, which is sound even for what has happened seldom or never.
        count = value * (1 - value) / variance if variance else self._cases(table)
        pull = reach**2 / count
        middle = (value + pull / 2) / (1 + pull)
        error = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
        low, high = max(middle - error, 0), min(middle + error, 1)
        return Estimate(label, value, min(low, value), max(high, value), is_share)

    def difference(self, label: str, is_share: bool, among: int = 1) -> Difference:
        """The interval is wide enough for `among` of them to hold together, by Bonferroni."""
        value, trials = float(self._ratio(1) - self._ratio(0)), min(self.trials)
        if trials < FEWEST_TRIALS:
            return Difference(label, value, None, None, is_share, "unclear")
        reach, variance = student(1 - _RISK / 2 / among, trials - 1), self._variance(trials, -1, 1)
        if is_share:
            # As in Wilson's: tables that have not differed so far may yet do so, now and then.
            variance += (reach / min(self._cases(0), self._cases(1))) ** 2
        low, high = value - reach * sqrt(variance), value + reach * sqrt(variance)
        if is_share:
            low, high = max(low, -1), min(high, 1)
        if low <= 0 <= high:
            return Difference(label, value, low, high, is_share, "unclear")
        return Difference(label, value, low, high, is_share, "higher" if value > 0 else "lower")

    def _cases(self, table: int) -> int:
        return int(self.plain[2 * table + 1])

    def _ratio(self, table: int) -> Fraction:
        return Fraction(self.plain[2 * table]) / self._cases(table)

    def _variance(self, trials: int, *signs: int) -> float:
        """Of the two tables' averages, each times its sign."""
        slopes = [Fraction(0)] * 4
        for table, sign in enumerate(signs):
            if sign:
                slopes[2 * table] = slope = Fraction(sign, self._cases(table))
                slopes[2 * table + 1] = -slope * self._ratio(table)
        pairs = combinations_with_replacement(range(4), 2)
        spread = sum(
            slopes[x] * slopes[y] * product * (1 if x == y else 2)
            for (x, y), product in zip(pairs, self.products, strict=True)
        )
        return float(spread) * trials / (trials - 1)

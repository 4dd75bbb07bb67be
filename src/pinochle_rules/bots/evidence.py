"""Averages of samples, and how far to trust them.

Floats are added by `fsum` in all the bots, as `sum` rounds otherwise from Python 3.12 on.
"""

from collections.abc import Sequence
from math import fsum, hypot, inf, sqrt
from operator import mul, sub
from statistics import NormalDist
from typing import NamedTuple

_TINY = 1e-9


class Average(NamedTuple):
    mean: float
    error: float
    """The standard error."""
    samples: int

    def reach(self, chance: float) -> float:
        """By how much the mean may be off on one side. It is no further with this `chance`."""
        return self.error and self.error * student(chance, max(self.samples - 1, 1))

    def is_above_zero(self, chance: float) -> bool:
        return self.mean > _TINY + self.reach(chance)


def average(worths: Sequence[float]) -> Average:
    count = len(worths)
    mean = fsum(worths) / count
    spread = fsum([(each - mean) ** 2 for each in worths]) / (count - 1) if count > 1 else inf
    return Average(mean, sqrt(spread / count), count)


def gap(worths: Sequence[float], rival: Sequence[float]) -> Average:
    """By how much one does better than another, on the samples that both have had."""
    return average([*map(sub, worths, rival)])


def helped_average(worths: Sequence[float], longer: Sequence[float]) -> Average:
    """An average, less the luck of its samples as far as a `longer` run on the same ones shows it.

    This is the regression estimate of double sampling.
    """
    shared, whole = longer[: len(worths)], average(longer)
    if len(worths) == len(longer) or max(shared) - min(shared) < _TINY:
        return average(worths)
    middle = fsum(shared) / len(shared)
    offsets = [each - middle for each in shared]
    slope = min(max(fsum(map(mul, offsets, worths)) / fsum(map(mul, offsets, offsets)), 0), 1)
    rest = average([x - slope * y for x, y in zip(worths, shared, strict=True)])
    error = hypot(rest.error, slope * whole.error)
    return Average(rest.mean + slope * whole.mean, error, rest.samples)


def student(chance: float, freedom: int) -> float:
    """A quantile of Student's t, by the Cornish-Fisher series. It spares us SciPy."""
    z = NormalDist().inv_cdf(chance)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(fsum(term / freedom**power for power, term in enumerate(terms)))

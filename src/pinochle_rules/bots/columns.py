"""A fixed set of deals, in which a hand is valued all at once.

A column is one large int that holds a number for each deal, side by side. Adding two columns adds
their numbers deal by deal, and so does the work of a loop in one step.
"""

import struct
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, islice
from random import Random

DEALS = 96
_FORMAT = struct.Struct(f"<{DEALS}Q")


def column(numbers: Iterable[int]) -> int:
    return sum([number << 64 * place for place, number in enumerate(numbers)])


ONES = column([1] * DEALS)


def numbers_of(packed: int) -> tuple[int, ...]:
    """None of them may be negative."""
    return _FORMAT.unpack(packed.to_bytes(_FORMAT.size, "little"))


def shuffles(count: int, needed: int) -> list[list[int]]:
    """For each deal, an order of so many places. Of these only the first are `needed`."""

    def each() -> Iterator[list[int]]:
        random = Random(count)
        while True:
            order = sorted(range(count), key=lambda _: random.random())
            # One shuffle serves several deals, which evens out the luck.
            for start in range(0, count - needed + 1, needed or count or 1):
                yield order[start : start + needed]

    return [*islice(each(), DEALS)]


class Help:
    """Where each unseen card lies in each deal. A card goes by its place, the most wanted first.

    `received[place]` is a column of how many cards before that place the bidder gets, from the
    widow or the pass. `with_partners` is the same for those that the partners keep.
    """

    def __init__(self, unseen: int, widow: int, hand: int, partners: int, passed: int) -> None:
        received, kept = [0] * unseen, [0] * unseen
        for deal, order in enumerate(shuffles(unseen, widow + partners * hand)):
            theirs = sorted(order[widow : widow + hand]) + order[widow + hand :]
            for place in order[:widow] + theirs[:passed]:
                received[place] += 1 << 64 * deal
            for place in theirs[passed:]:
                kept[place] += 1 << 64 * deal
        self.most = widow + passed
        self.gets = cache(self._gets)
        self.received = [*accumulate(received, initial=0)]
        self.with_partners = [*accumulate(kept, initial=0)]

    def _gets(self, start: int, end: int, count: int) -> int:
        """A column of 1 where the bidder gets at least `count` of the cards in these places."""
        # What is added makes a number carry into its ninth bit just if it is high enough.
        return (self.received[end] - self.received[start] + (256 - count) * ONES) >> 8 & ONES


help_in_fixed_deals = lru_cache(maxsize=32)(Help)

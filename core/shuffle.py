"""The cards of each deal, from a seed and any stacked deals."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import shake_256
from itertools import chain, islice
from struct import unpack
from typing import TYPE_CHECKING, TypeVar

from pinochle_rules.core.cards import Cards

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

T = TypeVar("T")
Stacked = tuple[tuple[Cards, ...], ...]


def shuffled(items: Sequence[T], key: str) -> list[T]:
    """Sort the items by numbers hashed from `key`.

    Unlike `random.shuffle`, this is the same on every Python, and its results do not give away
    the key. Saved games depend on it, so it must never change.
    """
    count = len(items)
    lots = unpack(f">{count}Q", shake_256(key.encode()).digest(8 * count))
    return [items[place] for place in sorted(range(count), key=lots.__getitem__)]


def pile_sizes(rules: Rules) -> list[int]:
    """The most cards that each seat is dealt, and then the number that go to no hand."""
    return [*[rules.hand_size] * rules.players, sum(rules.set_aside.values()) + rules.undealt]


class Shuffler:
    """Deals for one game. Deal `n` depends only on the seed, `n`, and how it was stacked."""

    def __init__(self, rules: Rules, seed: str, stacked: Stacked = ()):
        self._rules, self.seed, self.stacked = rules, seed, stacked

    def piles(self, number: int, seats_in: Sequence[int]) -> list[Cards]:
        """A sorted hand for each seat, and then the cards that are left, from the top."""
        *hands, rest = self.as_dealt(number, seats_in)
        place = self._rules.deck.order.__getitem__
        return [*[tuple(sorted(hand, key=place)) for hand in hands], rest]

    def as_dealt(self, number: int, seats_in: Sequence[int]) -> list[Cards]:
        """Start each pile with any cards that are stacked for it, and fill it from the shuffle."""
        cards = shuffled(self._rules.deck.cards, f"{self.seed}/{number}")
        given = dict(enumerate(self.stacked[number - 1] if number <= len(self.stacked) else ()))
        for card in chain(*given.values()):
            cards.remove(card)
        sizes, top = pile_sizes(self._rules), iter(cards)
        piles: list[Cards] = [()] * len(sizes)
        places = (*seats_in, len(piles) - 1)
        # Who will sit out a later deal is not known, so their cards go to a seat that has none.
        spare = (pile for place, pile in given.items() if pile and place not in places)
        for place in places:
            pile = given.get(place) or next(spare, ())
            piles[place] = (*pile, *islice(top, sizes[place] - len(pile)))
        return piles

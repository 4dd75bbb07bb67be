"""The cards of each deal, from a seed and any stacked deals."""

from collections.abc import Sequence
from hashlib import shake_256
from itertools import accumulate, chain, pairwise
from struct import unpack
from typing import TypeVar

from pinochle_rules.core.cards import Card, Cards, Deck, parse_cards
from pinochle_rules.core.errors import NotationError

T = TypeVar("T")


def shuffled(items: Sequence[T], key: str) -> list[T]:
    """Sort the items by numbers hashed from `key`.

    Unlike `random.shuffle`, this is the same on every Python, and its results do not give away
    the key. Saved games depend on it, so it must never change.
    """
    count = len(items)
    lots = unpack(f">{count}Q", shake_256(key.encode()).digest(8 * count))
    return [items[place] for place in sorted(range(count), key=lots.__getitem__)]


class Shuffler:
    """Deals for one game. Deal `n` depends only on the seed, `n`, and how it was stacked."""

    def __init__(
        self, deck: Deck, players: int, hand_size: int, seed: str, stacked: Sequence[str] = ()
    ) -> None:
        self.seed, self._deck = seed, deck
        self._sizes = [hand_size] * players + [len(deck) - hand_size * players]
        self._cuts = list(pairwise(accumulate(self._sizes, initial=0)))
        self.stacked = tuple(self._read(text, number) for number, text in enumerate(stacked, 1))

    def piles(self, number: int) -> list[Cards]:
        """A sorted hand for each seat, and then the cards that are left, from the top."""
        cards = shuffled(self._deck.cards, f"{self.seed}/{number}")
        if number <= len(self.stacked):
            cards = self._stack(cards, self.stacked[number - 1])
        *hands, rest = [cards[start:end] for start, end in self._cuts]
        return [*map(self._deck.sort, hands), tuple(rest)]

    def _stack(self, cards: list[Card], piles: Sequence[Cards]) -> list[Card]:
        """Start each pile with the cards given for it, and fill it from the shuffle."""
        for card in chain(*piles):
            cards.remove(card)
        for (start, _), given in zip(self._cuts, piles, strict=False):
            cards[start:start] = given
        return cards

    def _read(self, text: str, number: int) -> tuple[Cards, ...]:
        try:
            piles = parse_piles(text)
            self._deck.read(chain(*piles))
        except NotationError as error:
            raise NotationError(
                f"Stacked deal {number}: {error}", error.code, deal=number, **error.values
            ) from None
        for place, pile in enumerate(piles):
            size = self._sizes[place] if place < len(self._sizes) else 0
            if len(pile) > size:
                sizes = " | ".join(str(size) for size in self._sizes if size)
                raise NotationError(
                    f"Stacked deal {number}: pile {place + 1} has too many cards ({len(pile)}). "
                    f"At this table the piles hold at most {sizes}.",
                    "bad_deal",
                    deal=number,
                    pile=place + 1,
                )
        return piles[: len(self._sizes)]


def parse_piles(text: str) -> tuple[Cards, ...]:
    return tuple(map(parse_cards, text.split("|")))


def write_piles(piles: Sequence[Cards]) -> str:
    return " | ".join(" ".join(pile) for pile in piles).rstrip(" |")

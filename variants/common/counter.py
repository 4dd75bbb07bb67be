"""Finds the best meld in a hand, for any meld table."""

from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

from pinochle_rules import Cards, Deck, Meld, MeldCount, MeldRow, Suit

_MOST_STEPS = 500_000
_MOST_REMEMBERED = 4096


class _Shape(NamedTuple):
    place: int
    """Where it stands in the table, which is the order that melds are listed in."""
    meld: Meld
    packed: int


class _Group(NamedTuple):
    """Melds that compete for cards."""

    mask: int
    by_first_card: dict[int, list[_Shape]]
    known: dict[int, tuple[_Shape, ...]]


# Minus the total, the number of melds, and the melds. The least is the best.
_Score: TypeAlias = tuple[int, int, tuple[_Shape, ...]]


class MeldCounter:
    """Counts hands under one table and one trump.

    A set of cards is packed into one integer, with a field of bits for the number of each card.
    Melds compete only if they are of one kind and share a card, so the table falls into small
    groups, such as the sequences of one suit. Each group is searched exactly, and remembered.
    """

    def __init__(self, rows: Mapping[str, MeldRow], deck: Deck, trump: Suit | None) -> None:
        width = deck.copies.bit_length() + 1
        self._unit = {card: 1 << width * place for card, place in deck.order.items()}
        # The top bit of each field is set before a subtraction, and is lost if the field runs out.
        self._guards = sum(self._unit.values()) << width - 1
        self._field = field = (1 << width) - 1

        groups: dict[str, list[tuple[int, list[_Shape]]]] = {}
        for place, (name, cards) in enumerate(playable(rows, deck, trump)):
            mask = field * self._pack(tuple(set(cards)))
            shapes = [_Shape(place, Meld(name, cards, rows[name].value), self._pack(cards))]
            apart = []
            for other_mask, others in groups.get(rows[name].kind, []):
                if other_mask & mask:
                    mask, shapes = mask | other_mask, others + shapes
                else:
                    apart.append((other_mask, others))
            groups[rows[name].kind] = [*apart, (mask, shapes)]

        self._groups = [self._group(*each) for kind in groups.values() for each in kind]

    def count(self, hand: Cards) -> MeldCount:
        held = self._pack(hand)
        found: list[_Shape] = []
        for mask, by_first_card, known in self._groups:
            if (best := known.get(own := held & mask)) is None:
                best, _ = self._best(by_first_card, own)
                if len(known) < _MOST_REMEMBERED:
                    known[own] = best
            if best:
                found += best
        found.sort()
        return MeldCount(tuple([shape.meld for shape in found]))

    def tangled_meld(self, deck: Deck) -> str | None:
        """The name of a meld in a group that some hand might take too long to search.

        The whole deck can make every choice that a hand can, so no hand takes more steps.
        """
        held, left = self._pack(deck.cards), _MOST_STEPS
        for mask, by_first_card, _ in self._groups:
            left -= self._best(by_first_card, held & mask, left)[1]
            if left < 0:
                return max(max(shapes) for shapes in by_first_card.values()).meld.name
        return None

    def _pack(self, cards: Cards) -> int:
        return sum(map(self._unit.__getitem__, cards))

    def _first_card(self, packed: int) -> int:
        """The field of the first card in a set."""
        lowest = (packed & -packed).bit_length() - 1
        return self._field << lowest - lowest % self._field.bit_length()

    def _group(self, mask: int, shapes: list[_Shape]) -> _Group:
        group = _Group(mask, {}, {})
        for shape in shapes:
            group.by_first_card.setdefault(self._first_card(shape.packed), []).append(shape)
        return group

    def _best(
        self, by_first_card: Mapping[int, list[_Shape]], held: int, most_steps: float = inf
    ) -> tuple[tuple[_Shape, ...], int]:
        """The best melds, and the steps that it took to find them.

        Each choice melds the first card that is left or gives it up, and so leaves a smaller
        number. Taking the largest first settles each set of cards before it is gone on from.
        """
        best: dict[int, _Score] = {held: (0, 0, ())}
        waiting, guards, steps = [-held], self._guards, 0
        while (held := -heappop(waiting)) and steps <= most_steps:
            loss, count, melds = score = best.pop(held)
            first = self._first_card(held)
            choices = [(held & ~first, score)]
            for shape in by_first_card.get(first, ()):
                steps += 1
                if (held + guards - shape.packed) & guards == guards:
                    score = (loss - shape.meld.value, count + 1, tuple(sorted((shape, *melds))))
                    choices.append((held - shape.packed, score))
            for rest, score in choices:
                steps += 1 + count // 8
                if rest not in best:
                    heappush(waiting, -rest)
                best[rest] = min(best.get(rest, score), score)
        return best[held][2], steps


def playable(
    rows: Mapping[str, MeldRow], deck: Deck, trump: Suit | None
) -> list[tuple[str, Cards]]:
    """The name and cards of each meld that the deck can supply under `trump`."""
    return [
        (name, cards)
        for name, row in rows.items()
        for cards in row.shapes(trump)
        if deck.can_supply(cards)
    ]

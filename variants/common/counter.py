"""Finds the best meld in a hand, for any meld table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pinochle_rules import Cards, Deck, Meld, MeldCount, MeldRow, Suit

_MOST_REMEMBERED = 4096


class _Shape(NamedTuple):
    place: int
    """Where it stands in the table, which is the order that melds are listed in."""
    meld: Meld
    packed: int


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

        self._groups: list[tuple[int, list[_Shape], dict[int, tuple[_Shape, ...]]]] = [
            (mask, shapes, {}) for kind in groups.values() for mask, shapes in kind
        ]

    def count(self, hand: Cards) -> MeldCount:
        held = self._pack(hand)
        found: list[_Shape] = []
        for mask, shapes, known in self._groups:
            if (best := known.get(own := held & mask)) is None:
                best = self._best(shapes, own, {})[2]
                if len(known) < _MOST_REMEMBERED:
                    known[own] = best
            if best:
                found += best
        found.sort()
        return MeldCount(tuple([shape.meld for shape in found]))

    def _pack(self, cards: Cards) -> int:
        return sum(map(self._unit.__getitem__, cards))

    def _best(self, shapes: Sequence[_Shape], held: int, known: dict[int, "_Best"]) -> "_Best":
        """Settles the first card held, and so never tries the same melds in another order."""
        if held not in known:
            guards = self._guards
            fit = [shape for shape in shapes if (held + guards - shape.packed) & guards == guards]
            best: _Best = (0, 0, ())
            if fit:
                lowest = (held & -held).bit_length() - 1
                first = self._field << lowest - lowest % self._field.bit_length()
                best = self._best(fit, held & ~first, known)
                for shape in fit:
                    if shape.packed & first:
                        loss, count, rest = self._best(fit, held - shape.packed, known)
                        melds = tuple(sorted((shape, *rest)))
                        best = min(best, (loss - shape.meld.value, count + 1, melds))
            known[held] = best
        return known[held]


# Minus the total, the number of melds, and the melds. The least is the best.
_Best = tuple[int, int, tuple[_Shape, ...]]


def playable(
    rows: Mapping[str, MeldRow], deck: Deck, trump: Suit | None
) -> list[tuple[str, Cards]]:
    """The name and cards of each meld that the deck can supply under `trump`."""
    return [
        (name, cards)
        for name, row in rows.items()
        for cards in row.shapes(trump)
        if all(card in deck.order and cards.count(card) <= deck.copies for card in cards)
    ]

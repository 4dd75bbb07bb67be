"""Deals the cards that a seat cannot see, within what it knows of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pinochle_rules.core.cards import Card
from pinochle_rules.core.clues import Condition, Knowledge
from pinochle_rules.core.log import Place

# Whole deals are tried first, as that favours no lie of the cards. Where few of those pass, as with
# a double deck, each card is tried as it is dealt.
_WHOLE_DEALS = 4
_TRIES = 300


class _Loose(NamedTuple):
    """A hidden card, and the places that it may be in, by their numbers."""

    card: Card
    places: frozenset[int]


class Redealer:
    """The hidden cards of one view. A slot is the room for one card in one place."""

    def __init__(self, cards: Counter[Card], sizes: Mapping[Place, int], known: Knowledge) -> None:
        self._places = [place for place, size in sizes.items() if size]
        self._slots = [n for n, place in enumerate(self._places) for _ in range(sizes[place])]
        self._cuts = list(pairwise(accumulate(map(sizes.__getitem__, self._places), initial=0)))
        self._conditions = [known.conditions.get(place, []) for place in self._places]
        every = dict.fromkeys([*cards, *known.at_least])
        located = [each for card in every for each in self._locate(card, cards[card], known)]
        # A test that is not of the kind that a clue promises may rule out too much, so keep both.
        self._plans = [
            sorted(plan, key=lambda each: len(each.places))
            for plan in (self._rule_out(located), located)
            if len(plan) == len(self._slots)
        ]
        # Most tests are settled by that, and are only tried once a deal has passed the others.
        self._open: list[list[Condition]] = []
        self._settled: list[list[Condition]] = []
        for place, conditions in enumerate(self._conditions):
            most = [card for card, places in next(iter(self._plans), ()) if place in places]
            sure = [card for card, places in next(iter(self._plans), ()) if places == {place}]
            self._open.append(
                [x for x in conditions if not x.holds_for(most) and x.holds_for(sure)]
            )
            self._settled.append([each for each in conditions if each not in self._open[-1]])

    def deals(self, random: Callable[[], float]) -> Iterator[dict[Place, list[Card]]]:
        """Lies of the cards that fit all that is known, for as long as any can be found."""
        for plan in self._plans:
            for attempt in range(_TRIES):
                careful = attempt >= _WHOLE_DEALS and plan is self._plans[0]
                table = _Table(self, random, careful)
                if table.deal(plan):
                    hands = list(map(table.cards_at, range(len(self._places))))
                    if all(map(_pass, self._open, hands)) and all(map(_pass, self._settled, hands)):
                        yield dict(zip(self._places, hands, strict=True))
                elif not careful:
                    break

    def _locate(self, card: Card, copies: int, known: Knowledge) -> list[_Loose]:
        limits = [frozenset(range(len(self._places)))] * copies
        sure = [
            (frozenset(n for n, place in enumerate(self._places) if place in places), count)
            for places, count in known.at_least.get(card, {}).items()
            if count
        ]
        for places, count in sorted(sure, key=lambda each: len(each[0])):
            # Copies that are there already count first, and then those of which least is known.
            limits.sort(key=lambda each: (not each <= places, not each & places, -len(each)))
            limits[:count] = [each & places for each in limits[:count]]
            limits += [frozenset()] * (count - len(limits))  # Then no deal fits.
        return [_Loose(card, each) for each in limits]

    def _rule_out(self, loose: list[_Loose]) -> list[_Loose]:
        """Keep each card from the hands that would fail a test by having it."""
        for place, conditions in enumerate(self._conditions):
            sure = [card for card, places in loose if places == {place}]
            maybe = [*dict.fromkeys(card for card, at in loose if place in at and len(at) > 1)]
            for condition in conditions:
                # One that fails the sure cards needs more of them, and so rules none out.
                if not condition.holds_for(sure + maybe) and condition.holds_for(sure):
                    maybe = [card for card in maybe if condition.holds_for([*sure, card])]
            loose = [
                each
                if each.card in maybe or len(each.places) == 1
                else _Loose(each.card, each.places - {place})
                for each in loose
            ]
        return loose


def _pass(conditions: Sequence[Condition], hand: list[Card]) -> bool:
    return all(condition.holds_for(hand) for condition in conditions)


class _Table:
    """One attempt at a deal. If it is `careful`, no card goes to a hand that then fails a test."""

    def __init__(self, dealer: Redealer, random: Callable[[], float], careful: bool) -> None:
        self._dealer, self._random, self._careful = dealer, random, careful
        self._free = list(range(len(dealer._slots)))
        self._dealt: list[_Loose | None] = [None] * len(self._free)

    def cards_at(self, place: int) -> list[Card]:
        start, end = self._dealer._cuts[place]
        return [each.card for each in self._dealt[start:end] if each]

    def deal(self, plan: Sequence[_Loose]) -> bool:
        free, place_of = self._free, self._dealer._slots
        for each in plan:
            # Most cards may go to the first slot drawn.
            draw = int(self._random() * len(free))
            if place_of[free[draw]] in each.places and not self._careful:
                self._dealt[free.pop(draw)] = each
            elif not self._put(each, set()):
                return False
        return True

    def _put(self, loose: _Loose, searched: set[int]) -> bool:
        """Find a card a free slot, or else the slot of a card that can go elsewhere."""
        place_of = self._dealer._slots
        slots = [slot for slot in self._free if place_of[slot] in loose.places]
        while slots:
            slot = slots[int(self._random() * len(slots))]
            if self._takes(slot, loose):
                self._free.remove(slot)
                return True
            self._dealt[slot] = None
            slots = [each for each in slots if place_of[each] != place_of[slot]]

        places = loose.places - searched
        searched |= places
        taken = [(slot, x) for slot, x in enumerate(self._dealt) if x and place_of[slot] in places]
        for slot, ousted in sorted(taken, key=lambda _: self._random()):
            if self._takes(slot, loose) and self._put(ousted, searched):
                return True
            self._dealt[slot] = ousted
        return False

    def _takes(self, slot: int, loose: _Loose) -> bool:
        self._dealt[slot], place = loose, self._dealer._slots[slot]
        return not self._careful or _pass(self._dealer._open[place], self.cards_at(place))

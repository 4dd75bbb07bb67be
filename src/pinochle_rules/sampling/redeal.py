"""Deals the cards that a seat cannot see, within what it knows of them.

Few plain shuffles fit the play. So each card is dealt only to places where it may be, and the
result is then tested against the clues.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pinochle_rules.core.cards import Card
from pinochle_rules.core.log import Place
from pinochle_rules.sampling.knowledge import Condition, Knowledge

# Rejection sampling comes first, because it is unbiased. Where few whole deals pass, as with a
# double deck, each card is tested as it is dealt. The last resort is to repair a deal by swaps.
_WHOLE_DEALS = 6
_DEALS = 300
_REPAIRS = 20
_SWAPS = 400


class HiddenCard(NamedTuple):
    """A hidden card, and the places that it may be in, by their numbers."""

    card: Card
    places: frozenset[int]
    counted: Mapping[int, int] = {}
    """For a spare copy, how many others each hand has been found to have at least."""


class Redealer:
    """The hidden cards of one view. A slot is the room for one card in one place."""

    def __init__(self, cards: Counter[Card], sizes: Mapping[Place, int], known: Knowledge) -> None:
        self.places = [place for place, size in sizes.items() if size]
        self.place_of = [n for n, place in enumerate(self.places) for _ in range(sizes[place])]
        self.cuts = list(pairwise(accumulate(map(sizes.__getitem__, self.places), initial=0)))
        self.conditions = [known.conditions.get(place, []) for place in self.places]
        every = dict.fromkeys([*cards, *known.at_least])
        self._located = [x for card in every for x in self._locate(card, cards[card], known)]
        self._narrowed = self._rule_out(self._located)
        for plan in (self._located, self._narrowed):
            plan.sort(key=lambda each: (len(each.places), not each.counted))
        # Ruling cards out has settled most tests, so those are tried only after the open ones.
        self.open: list[list[Condition]] = []
        self._settled: list[list[Condition]] = []
        for place, conditions in enumerate(self.conditions):
            sure, maybe = _sure_and_maybe(self._narrowed, place)
            self.open.append([each for each in conditions if _prunes(each, sure, maybe)])
            self._settled.append([each for each in conditions if each not in self.open[-1]])

    def deals(self, random: Callable[[], float]) -> Iterator[dict[Place, list[Card]]]:
        """Deals of the hidden cards that fit all that is known, for as long as any can be found."""
        if len(self._located) != len(self.place_of):
            return
        for attempt in range(_DEALS):
            draft = _Attempt(self, random, careful=attempt >= _WHOLE_DEALS)
            if draft.deal(self._narrowed):
                hands = draft.hands()
                if all(map(_pass, self.open, hands)) and all(map(_pass, self._settled, hands)):
                    yield dict(zip(self.places, hands, strict=True))
            elif attempt < _WHOLE_DEALS:
                break
        # Under a rule by which one more card can free a player, too much has been ruled out.
        for _ in range(_REPAIRS):
            draft = _Attempt(self, random, careful=False)
            if draft.deal(self._located) and draft.repair():
                yield dict(zip(self.places, draft.hands(), strict=True))

    def draft(
        self, random: Callable[[], float], *, is_strict: bool
    ) -> list[list[HiddenCard]] | None:
        """Each hidden card in a place that it may be in, or None if that cannot be done.

        No hand is tested. If `is_strict`, none has a card that would by itself fail a test.
        """
        draft = _Attempt(self, random, careful=False)
        plan = self._narrowed if is_strict else self._located
        if len(plan) != len(self.place_of) or not draft.deal(plan):
            return None
        return [[each for each in draft.dealt[start:end] if each] for start, end in self.cuts]

    def sure(self, place: int) -> list[Card]:
        """The cards that have been ruled out of every place but this one, by its number."""
        return _sure_and_maybe(self._narrowed, place)[0]

    def _locate(self, card: Card, copies: int, known: Knowledge) -> list[HiddenCard]:
        anywhere = frozenset(range(len(self.places)))
        limits = [anywhere] * copies
        sure = [
            (frozenset(n for n, place in enumerate(self.places) if place in places), count)
            for places, count in known.at_least.get(card, {}).items()
            if count
        ]
        for places, count in sorted(sure, key=lambda each: len(each[0])):
            # Copies that are there already count first, and then those of which least is known.
            limits.sort(key=lambda each: (not each <= places, not each & places, -len(each)))
            limits[:count] = [each & places for each in limits[:count]]
            limits += [frozenset()] * (count - len(limits))  # Then no deal fits.
        counted = {min(at): n for at, n in sure if len(at) == 1 and card in known.counted}
        return [HiddenCard(card, each, counted if len(each) > 1 else {}) for each in limits]

    def _rule_out(self, loose: list[HiddenCard]) -> list[HiddenCard]:
        """Keep each card from the hands that would fail a test by having it."""
        for place, conditions in enumerate(self.conditions):
            sure, maybe = _sure_and_maybe(loose, place)
            maybe = [*dict.fromkeys(maybe)]
            for condition in conditions:
                if _prunes(condition, sure, maybe):
                    maybe = [card for card in maybe if condition.holds_for([*sure, card])]
            loose = [
                each
                if each.card in maybe or len(each.places) == 1
                else HiddenCard(each.card, each.places - {place}, each.counted)
                for each in loose
            ]
        return [*loose]


def _sure_and_maybe(loose: Sequence[HiddenCard], place: int) -> tuple[list[Card], list[Card]]:
    here = [each for each in loose if place in each.places]
    return [x.card for x in here if len(x.places) == 1], [x.card for x in here if len(x.places) > 1]


def _prunes(condition: Condition, sure: list[Card], maybe: list[Card]) -> bool:
    """Whether a test objects to some of the cards that a hand may have, and not to their lack."""
    if condition.is_of_whole_hand:
        return False
    return not condition.holds_for(sure + maybe) and condition.holds_for(sure)


def _pass(conditions: Sequence[Condition], hand: list[Card]) -> bool:
    return all(condition.holds_for(hand) for condition in conditions)


class _Attempt:
    """One attempt at a deal. If it is `careful`, no card goes to a hand that then fails a test."""

    def __init__(self, dealer: Redealer, random: Callable[[], float], careful: bool) -> None:
        self._dealer, self._random, self._careful = dealer, random, careful
        self._free = list(range(len(dealer.place_of)))
        self.dealt: list[HiddenCard | None] = [None] * len(self._free)

    def hands(self) -> list[list[Card]]:
        return list(map(self._cards_at, range(len(self._dealer.cuts))))

    def deal(self, plan: Sequence[HiddenCard]) -> bool:
        free, place_of = self._free, self._dealer.place_of
        for each in plan:
            # Most cards may go to the first slot drawn.
            draw = int(self._random() * len(free))
            if place_of[free[draw]] in each.places and not (self._careful or each.counted):
                self.dealt[free.pop(draw)] = each
            elif not self._put(each, set()):
                return False
        return True

    def repair(self) -> bool:
        """Swap cards until every test is passed, and keep a swap that fails no more of them."""
        dealt, place_of = self.dealt, self._dealer.place_of
        faults = list(map(self._faults_at, range(len(self._dealer.cuts))))
        for _ in range(_SWAPS):
            if not (wrong := [slot for slot, place in enumerate(place_of) if faults[place]]):
                return True
            one, other = self._any(wrong), self._any(range(len(dealt)))
            here, there, ours, theirs = place_of[one], place_of[other], dealt[one], dealt[other]
            if ours and theirs and here != there and there in ours.places and here in theirs.places:
                dealt[one], dealt[other] = theirs, ours
                now = self._faults_at(here), self._faults_at(there)
                if sum(now) <= faults[here] + faults[there]:
                    faults[here], faults[there] = now
                else:
                    dealt[one], dealt[other] = ours, theirs
        return False

    def _put(self, loose: HiddenCard, searched: set[int]) -> bool:
        """Find a card a free slot, or else the slot of a card that can go elsewhere."""
        place_of = self._dealer.place_of
        slots = [slot for slot in self._free if place_of[slot] in loose.places]
        while slots:
            slot = self._any(slots)
            if least := loose.counted.get(place_of[slot]):
                # Any of the copies in a hand could be those that were counted. Without this, such
                # a hand would be dealt once for each choice of them, and so too often.
                held = self._cards_at(place_of[slot]).count(loose.card) + 1
                if held > least > self._random() * held:
                    continue
            if self._takes(slot, loose):
                self._free.remove(slot)
                return True
            self.dealt[slot] = None
            slots = [each for each in slots if place_of[each] != place_of[slot]]

        places = loose.places - searched
        searched |= places
        taken = [(slot, x) for slot, x in enumerate(self.dealt) if x and place_of[slot] in places]
        for slot, ousted in sorted(taken, key=lambda _: self._random()):
            if self._takes(slot, loose) and self._put(ousted, searched):
                return True
            self.dealt[slot] = ousted
        return False

    def _takes(self, slot: int, loose: HiddenCard) -> bool:
        self.dealt[slot], place = loose, self._dealer.place_of[slot]
        return not self._careful or _pass(self._dealer.open[place], self._cards_at(place))

    def _cards_at(self, place: int) -> list[Card]:
        start, end = self._dealer.cuts[place]
        return [each.card for each in self.dealt[start:end] if each]

    def _faults_at(self, place: int) -> int:
        hand = self._cards_at(place)
        return sum(not each.holds_for(hand) for each in self._dealer.conditions[place])

    def _any(self, slots: Sequence[int]) -> int:
        return slots[int(self._random() * len(slots))]

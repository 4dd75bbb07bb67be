"""Finds hidden cards that fit what is known, and works back from them to a whole deal."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import exp
from random import Random

from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.log import Move, PendingEvent, Place
from pinochle_rules.notes.knowing import Known
from pinochle_rules.notes.melds import Goal
from pinochle_rules.notes.replay import Guess
from pinochle_rules.sampling.blank import put_cards
from pinochle_rules.sampling.knowledge import Condition
from pinochle_rules.sampling.past import with_past
from pinochle_rules.sampling.redeal import HiddenCard

_MOVES = 2000
_HEAT = 0.15
"""How readily a move for the worse is kept. A failed clue costs 1."""


def guess_from(known: Known, seed: str, *, is_strict: bool) -> Guess | None:
    """A guess that fits the clues, or None if this search finds none. See `Redealer.draft`."""
    random = Random(seed).random
    draft = known.dealer.draft(random, is_strict=is_strict)
    if draft is None:
        return None
    sharing = _Sharing(known, draft, random, is_strict)
    return _worked_back(known, sharing.hands(), seed) if sharing.mend() else None


class _Sharing:
    """Swaps hidden cards until every clue holds and every noted meld is met, by annealing.

    The sampler's own repair would not do, as few deals have a meld of just the noted total.
    """

    def __init__(
        self,
        known: Known,
        draft: list[list[HiddenCard]],
        random: Callable[[], float],
        is_strict: bool,
    ) -> None:
        self._places, self._held, self._random = known.dealer.places, draft, random
        self._tests: list[list[Condition]] = []
        self._goals: dict[int, tuple[Condition, Goal]] = {}
        for place, conditions in enumerate(known.dealer.conditions):
            self._tests.append([])
            for each in conditions:
                if known.is_of_meld(each.clue):
                    self._goals[place] = each, known.goals[each.clue.seat][1]
                elif each.is_of_whole_hand or each in known.dealer.open[place] or not is_strict:
                    self._tests[place].append(each)
        self._shapes = {place: _shapes_for(goal) for place, (_, goal) in self._goals.items()}

    def hands(self) -> dict[Place, list[Card]]:
        return {place: self._cards(number) for number, place in enumerate(self._places)}

    def mend(self) -> bool:
        costs = [self._cost(place) for place in range(len(self._held))]
        for _ in range(_MOVES):
            wrong = [place for place, cost in enumerate(costs) if cost]
            if not wrong:
                return True
            place, before = wrong[self._below(len(wrong))], [[*each] for each in self._held]
            changed = {place, *self._move(place)}
            now = [self._cost(x) if x in changed else cost for x, cost in enumerate(costs)]
            if self._random() < exp(min(sum(costs) - sum(now), 0) / _HEAT):
                costs = now
            else:
                self._held = before
        return not any(costs)

    def _move(self, place: int) -> list[int]:
        """Bring a place any card, or all that it lacks of some meld. Gives where they were."""
        shapes = self._shapes.get(place)
        if not shapes or self._random() < 0.6:
            return self._bring(place, None, ())
        shape, (condition, _) = shapes[self._below(len(shapes))], self._goals[place]
        lacking = Counter(shape) - Counter(condition.hand_then(self._cards(place)))
        return [x for card in lacking.elements() for x in self._bring(place, card, shape)]

    def _bring(self, place: int, card: Card | None, kept: Cards) -> list[int]:
        ours = self._held[place]
        offers = [
            (other, slot)
            for other, held in enumerate(self._held)
            for slot, each in enumerate(held)
            if other != place and place in each.places and card in (None, each.card)
        ]
        if not offers:
            return []
        other, slot = offers[self._below(len(offers))]
        spare = [n for n, each in enumerate(ours) if other in each.places and each.card not in kept]
        if not spare:
            return []
        own = spare[self._below(len(spare))]
        ours[own], self._held[other][slot] = self._held[other][slot], ours[own]
        return [other]

    def _cost(self, place: int) -> float:
        hand = self._cards(place)
        cost: float = sum([not each.holds_for(hand) for each in self._tests[place]])
        if place in self._goals:
            condition, goal = self._goals[place]
            cost += goal.distance(goal.melds_in(condition.hand_then(hand)))
        return cost

    def _cards(self, place: int) -> list[Card]:
        return [each.card for each in self._held[place]]

    def _below(self, count: int) -> int:
        return int(self._random() * count)


def _shapes_for(goal: Goal) -> list[Cards]:
    """The melds that a hand may have besides those whose cards are known."""
    rows = goal.rules.meld_rows
    names = goal.names if goal.least == goal.total else rows
    shapes = [
        x for name in names if rows[name].value <= goal.total for x in rows[name].shapes(goal.trump)
    ]
    return [each for each in shapes if goal.rules.deck.can_supply(each)]


def _worked_back(known: Known, hidden: dict[Place, list[Card]], seed: str) -> Guess:
    deal, rules = known.deal.__copy__(), known.deal.rules
    put_cards(deal, hidden)
    hands: list[Cards] = [()] * rules.players
    taken: defaultdict[Place, list[Card]] = defaultdict(list)
    unseen: dict[int, Card] = {}
    actions = 0
    for entry in with_past(known.seen, deal, seed):
        if type(entry) in (int, tuple):
            actions += 1
        elif type(entry) is Move and entry.cards:
            unseen.setdefault(actions - 1, entry.cards[0])
            taken[entry.source] += entry.cards
        elif type(entry) is PendingEvent and entry.type == "hand" and entry.seat is not None:
            hands[entry.seat] = entry.cards
    # A pile was dealt with the cards that have left it on top.
    rest = [
        x for pile, size in rules.set_aside.items() for x in [*taken[pile], *deal.pile(pile)][:size]
    ]
    is_whole = all(len(hands[seat]) == rules.hand_size for seat in deal.seats_in)
    if not (is_whole and rules.deck.can_supply([x for pile in (*hands, rest) for x in pile])):
        return Guess()  # No past was found for these cards.
    return Guess([*hands, tuple(rest)], unseen)

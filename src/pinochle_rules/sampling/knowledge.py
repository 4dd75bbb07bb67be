"""What a seat can tell of the cards that are hidden from it, from its view alone."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, cast

from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.log import Move, PendingEvent, Place, PlaceReplaced
from pinochle_rules.core.sight import Clue, sees

if TYPE_CHECKING:
    from pinochle_rules.game.game import View


class Condition:
    """A clue's test, carried on to the hand as it is now."""

    def __init__(
        self,
        clue: Clue,
        allows: Callable[[Cards], bool],
        sort: Callable[[Iterable[Card]], Cards],
        is_of_whole_hand: bool,
    ) -> None:
        self.clue, self.is_of_whole_hand = clue, is_of_whole_hand
        self._allows, self._sort = allows, sort
        self.gone: list[Card] = []
        self.come: list[Card] = []

    def holds_for(self, hand: list[Card]) -> bool:
        return self._allows(self.hand_then(hand))

    def hand_then(self, hand: list[Card]) -> Cards:
        then = hand + self.gone
        for card in self.come:
            if card in then:
                then.remove(card)
        return self._sort(then)


class Knowledge:
    """Follows the cards through all that a seat has seen. `more` adds to the rules' own clues."""

    def __init__(self, view: View, more: Iterable[Clue] = ()) -> None:
        self._seat, self._sort = view.seat, view.rules.deck.sort
        self.at_least: defaultdict[Card, dict[frozenset[Place], int]] = defaultdict(dict)
        """For each card, how many copies some hidden places are sure to have between them."""
        self.counted: set[Card] = set()
        """The cards of which that is known from a count of a hand, not by following one copy."""
        self.conditions: defaultdict[Place | None, list[Condition]] = defaultdict(list)

        clues = [clue for answer in view.rules.hooks.pinochle_clues(view) for clue in answer]
        clues += more
        clues.sort(key=lambda clue: -clue.seq)
        seq = view._earlier_events
        for entry in view._seen:
            if type(entry) is Move:
                self._follow(entry)
            elif type(entry) is PlaceReplaced:
                self._forget(entry.place)
            elif type(entry) is PendingEvent:
                seq += 1
                while clues and clues[-1].seq <= seq:
                    self._take(clues.pop())
                if entry.at is not None:
                    self._locate(entry.cards, entry.at, is_count=entry.type == "meld")
                elif entry.is_play and entry.seat is not None:
                    self._follow(Move(entry.cards, entry.seat, None))
        for clue in clues:
            self._take(clue)

    def _is_hidden(self, place: Place | None) -> bool:
        return place is not None and not sees(self._seat, place)

    def _take(self, clue: Clue) -> None:
        place = clue.pile or clue.seat
        # Any text was read as the answer was checked.
        self._locate(cast(Cards, clue.holds), place, is_count=True)
        for test, is_whole in ((clue.allows, False), (clue.whole, True)):
            if test and self._is_hidden(place):
                self.conditions[place].append(Condition(clue, test, self._sort, is_whole))

    def _locate(self, cards: Cards, place: Place, *, is_count: bool) -> None:
        if cards and self._is_hidden(place):
            for card, count in Counter(cards).items():
                known, here = self.at_least[card], frozenset([place])
                if is_count and not any(n for places, n in known.items() if place in places):
                    self.counted.add(card)
                known[here] = max(known.get(here, 0), count)

    def _forget(self, place: Place) -> None:
        self.conditions.pop(place, None)
        for card, known in self.at_least.items():
            self.at_least[card] = {places: n for places, n in known.items() if place not in places}

    def _follow(self, move: Move) -> None:
        source, target = move.source, move.target
        if move.unseen:
            self.conditions.pop(source, None)
            self.conditions.pop(target, None)
            for card, known in self.at_least.items():
                self.at_least[card] = self._blurred(known, move)
        else:
            for condition in self.conditions.get(source, ()):
                condition.gone += move.cards
            for condition in self.conditions.get(target, ()):
                condition.come += move.cards
            for card in move.cards:
                known = self.at_least[card]
                if target is not None and self._is_hidden(target):
                    known.setdefault(frozenset([target]), 0)
                for places, count in known.items():
                    left = max(count - 1, 0) if source in places else count
                    known[places] = left + 1 if target in places else left

    def _blurred(
        self, known: dict[frozenset[Place], int], move: Move
    ) -> dict[frozenset[Place], int]:
        """What is still sure of one card, which may or may not have been among those moved."""
        still: dict[frozenset[Place], int] = {}
        for places, count in known.items():
            if move.source in places and move.target not in places:
                still[places] = max(still.get(places, 0), count - move.unseen)
                if move.target is None or not self._is_hidden(move.target):
                    continue
                count += known.get(frozenset([move.target]), 0)
                places |= {move.target}
            still[places] = max(still.get(places, 0), count)
        return still

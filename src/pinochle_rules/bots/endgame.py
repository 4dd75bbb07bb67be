"""Two-handed play with both hands known: never less than a perfect defence allows, and often more.

Several plays are often as good against any defence. Of those it takes the one that does best
against a club player's.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from pinochle_rules import Action, Card, Cards, Deal, Game, PluginError, View
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.endgame_solver import Solver
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import offer_of
from pinochle_rules.bots.seat_state import SeatState, standing_in
from pinochle_rules.bots.trials import ends_game
from pinochle_rules.bots.winning import Outcome
from pinochle_rules.variants.common import Tricks

_LONGEST_HAND = 12
"""Each card more takes the solver some three times as long."""
_STEP, _POSITION = 1.4, 0.35
"""The effort of a card in a line of play, and of a position that the solver looks into."""
_A_LINE = 200
"""With less effort than this to spare, no second line is begun."""


def other_hand(view: View) -> Cards:
    """The opponent's cards, if two are playing out their hands and nothing else is hidden."""
    rules = view.rules
    if len(view.sides) != 2 or rules.players != 2 or view.seat is None or view.phase is None:
        return ()
    if not isinstance(rules.phases[view.phase], Tricks) or len(view.hand) > _LONGEST_HAND:
        return ()
    seen = Counter(view.hand) + Counter(played.card for played in view.trick)
    seen.update(card for trick in view.tricks for card in trick.cards)
    seen.update(card for pile in view.piles for card in pile.cards or ())
    other = rules.deck.sort((Counter(rules.deck.cards) - seen).elements())
    is_all = len(other) == view.hand_sizes[1 - view.seat] == len(view.hand) - len(view.trick)
    return other if is_all else ()


class Endgame:
    """One decision. Its effort goes first to the exact answer, which may take more than all."""

    def __init__(self, view: View, other: Cards, heuristics: Heuristics) -> None:
        self._view, self._other, self._heuristics = view, other, heuristics
        self._led = view.trick[0].card if view.trick else None
        cards = view.hand + other + tuple(played.card for played in view.trick)
        self._endgame = Solver(card_values(view.rules, view.trump), cards)
        self.race, self._steps = heuristics.race(view.rules, standing_in(view)), 0

    def best(self, plays: Sequence[Action], seed: str, effort: int) -> Action:
        sound = self._sound(self._view.hand, self._other, self._led, plays)
        first = next(sound)
        if self._spent() >= effort / 2 or not (others := [*sound]):
            return first
        try:
            return self._try_each(self._view.sample(seed), [first, *others], effort)[0]
        except PluginError:  # A house rule allows no sample.
            return first

    def perfect(self, plays: Sequence[Action]) -> Action:
        """The first of `plays` that gives nothing away against a perfect defence."""
        return next(self._sound(self._view.hand, self._other, self._led, plays))

    def outcome(self, action: Action, seed: str) -> Outcome:
        """What an action brings if both then play perfectly, and win at once where they can."""
        view, game = self._view, self._view.sample(seed)
        while True:
            game.apply(action)
            deal, offer = game.deal, offer_of(game.legal_actions(), False)
            if (
                len(game.sheet) > len(view.sheet)
                or deal.phase != view.phase
                or offer.verb != "play"
            ):
                return self._outcome(game)
            winning = [x for x in offer.unknown if ends_game(game.view(deal.to_act), x, seed)]
            action = winning[0] if winning else next(self._sound_in(deal, offer.actions))

    def _outcome(self, game: Game) -> Outcome:
        assert self._view.seat is not None
        return self.race.outcome(game.rules.side_of(self._view.seat), game.deal.standing)

    def _spent(self) -> float:
        return self._steps * _STEP + self._endgame.searched * _POSITION

    def _sound(
        self, own: Cards, other: Cards, led: Card | None, plays: Sequence[Action]
    ) -> Iterator[Action]:
        by_card = {each.cards[0]: each for each in plays}
        return map(by_card.__getitem__, self._endgame.best(own, other, led, [*by_card]))

    def _sound_in(self, deal: Deal, plays: Sequence[Action]) -> Iterator[Action]:
        seat, led = deal.to_act, deal.trick[0] if deal.trick else None
        return self._sound(deal.hands[seat], deal.hands[1 - seat], led, plays)

    def _try_each(self, game: Game, plays: Sequence[Action], until: float) -> tuple[Action, float]:
        """The best play and its worth. They share the effort that is left `until` so much."""
        worths: dict[Action, float] = {}
        for place, play in enumerate(plays):
            if place and self._spent() >= until:
                break
            share = (until - self._spent()) / (len(plays) - place)
            worths[play] = self._line(game.copy(), play, self._spent() + share)
        return max(worths.items(), key=lambda each: each[1])

    def _line(self, game: Game, action: Action, until: float) -> float:
        """An action's worth, if the opponent plays by rules of thumb and this seat soundly."""
        view = self._view
        while True:
            game.apply(action)
            self._steps += 1
            if len(game.sheet) > len(view.sheet) or not (actions := game.legal_actions()):
                return self._outcome(game).worth
            deal = game.deal
            ranked = self._heuristics.ranked(
                SeatState.of_deal(deal, deal.to_act), offer_of(actions, False)
            )
            if deal.phase != view.phase or not ranked or ranked[0].verb != "play":
                # A house rule has more to come, in every line alike.
                return self._outcome(game).worth
            action, seat = ranked[0], deal.to_act
            if seat == view.seat and len(ranked) > 1:
                plays = [each for each in ranked if each.verb == "play"]
                sound = self._sound_in(deal, plays)
                action = next(sound)
                if until - self._spent() > _A_LINE and (others := [*sound]):
                    return self._try_each(game, [action, *others], until)[1]

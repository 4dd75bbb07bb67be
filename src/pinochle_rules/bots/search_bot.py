"""A bot that samples the hidden cards, and searches.

It leaves the usual choice only on the evidence of 12 samples or more, and must be the surer the
more is at stake. It stops once no other choice is likely to show a gain worth having.
"""

from collections.abc import Sequence

from pinochle_rules import Action, PinochleError, View
from pinochle_rules.bots.base import need_turn
from pinochle_rules.bots.calling import is_clear
from pinochle_rules.bots.card_sets import SET_VERBS, card_sets
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.endgame import Endgame, other_hand
from pinochle_rules.bots.evaluation import bids_to_try, evaluate
from pinochle_rules.bots.heuristic_bot import SURE, HeuristicBot
from pinochle_rules.bots.offers import Offer
from pinochle_rules.bots.quick_tricks import needs_no_referee
from pinochle_rules.bots.rollouts import Rollouts
from pinochle_rules.bots.seat_state import SeatState, standing_in
from pinochle_rules.bots.trials import affordable, best_plan
from pinochle_rules.bots.worth import Worth
from pinochle_rules.core.integers import as_int

_WIDTH, _WIDTH_WITH_STOCK = 6, 10
"""How many of the likeliest choices are tried."""
_DEEPEST_STOCK = 9
"""With more cards to draw, luck drowns what samples could tell of a play."""
_A_CALL = 2
"""A usual call gets this much less effort. Its samples are slow, and seldom change it."""
_A_WHOLE_PASS = 3
"""With fewer cards left to choose there is less at stake, and they get less effort."""
_SURE_OF = {"bid": 0.975, "trump": 0.95, "give": 0.975, "bury": 0.95}
"""How sure it must be that a choice beats the usual. It takes more where samples mislead more."""


class SearchBot(HeuristicBot):
    """Tries its choices in samples of the hidden cards, and solves the two-handed endgame."""

    def __init__(self, seed: int | str | None = None, effort: int = 8000) -> None:
        if type(effort := as_int(effort)) is not int or effort < 1:
            message = f"effort must be a whole number from 1 up, not {effort!r}."
            raise PinochleError(message, "bad_value", key="effort", value=effort)
        super().__init__(seed)
        self.effort = effort

    def evaluate(self, view: View) -> dict[Action, Worth]:
        need_turn(view)
        return evaluate(view, self._seed_for(view), self.effort)

    def _weigh(self, view: View, offer: Offer, ranked: Sequence[Action]) -> Action:
        sure, width, effort = _SURE_OF.get(offer.verb or "", SURE), _WIDTH, self.effort
        if offer.verb in SET_VERBS:
            ranked = [self._first_of_best_set(view, offer, sure)]
        elif offer.verb == "play" and (other := other_hand(view)):
            endgame = Endgame(view, other, self._heuristics)
            ranked = [endgame.best(ranked, self._seed_for(view), self.effort)]
        elif offer.verb == "bid" and self._may_jump(view):
            ranked = [*dict.fromkeys([*ranked, *bids_to_try(offer, ranked)])]
            width = len(ranked)
        elif offer.verb == "bid":
            effort //= _A_CALL
            width = 1 if self._is_clear_call(view, offer, ranked[0]) else _WIDTH
        elif stock := sum(pile.size for pile in view.piles if pile.name == "stock"):
            is_in_vain = offer.verb == "play" and stock > _DEEPEST_STOCK
            width = 1 if is_in_vain else _WIDTH_WITH_STOCK
        elif offer.verb == "play" and view.trick:
            ranked = _without_finesses(view, ranked)
        return self._try(view, ranked[:width], offer.unknown, effort, sure)

    def _may_jump(self, view: View) -> bool:
        """Whether there may be no later call, or no later deal, in which to go higher."""
        race = self._heuristics.race(view.rules, standing_in(view))
        return race.is_near_the_end or view.rules.options.get("auction.bids_each", "any") != "any"

    def _is_clear_call(self, view: View, offer: Offer, usual: Action) -> bool:
        _, *house_rules = view.rules.all_plugins
        if house_rules or not needs_no_referee(view.rules):
            return False  # Only samples can tell what such rules do to a hand's worth.
        state, suits = SeatState.of_view(view), self._suits(view, offer)
        caller = self._heuristics.caller(state, offer.actions, suits)
        return is_clear(caller, is_bid=usual.verb == "bid")

    def _first_of_best_set(self, view: View, offer: Offer, sure: float) -> Action:
        rollouts = Rollouts(view, self._seed_for(view), offer.actions)
        usual, *others = card_sets(view, rollouts.sample(0), self._suits(view, offer))
        effort = self.effort * min(view.at_once / _A_WHOLE_PASS, 1)
        others = affordable(rollouts, usual, others, effort)
        return best_plan(rollouts, usual, others, effort, sure, in_haste=True)[0]


def _without_finesses(view: View, ranked: Sequence[Action]) -> Sequence[Action]:
    """Where the usual play is the ace of a side suit, no lower counter is risked in its place."""
    values, trick = card_values(view.rules, view.trump), [each.card for each in view.trick]

    def heads_with_a_counter(action: Action) -> bool:
        if (card := action.card) is None or card.suit is view.trump or values.points[card] <= 0:
            return False
        return view.rules.trick_winner([*trick, card], view.trump) == len(trick)

    usual, *others = ranked
    if not heads_with_a_counter(usual) or values.depth[usual.cards[0]]:
        return ranked
    return [usual, *(each for each in others if not heads_with_a_counter(each))]

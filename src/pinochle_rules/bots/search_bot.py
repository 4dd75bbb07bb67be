"""A bot that samples the hidden cards, and searches."""

from collections.abc import Sequence

from pinochle_rules import Action, PinochleError, View
from pinochle_rules.bots.endgame import Endgame, other_hand
from pinochle_rules.bots.heuristic_bot import HeuristicBot
from pinochle_rules.bots.heuristics import is_familiar
from pinochle_rules.bots.rollouts import Trials

_WIDTH, _WIDTH_WITH_STOCK = 5, 10
"""How many of the likeliest choices are tried."""
_DEEPEST_STOCK = 9
"""With more cards to draw, luck drowns what samples could tell of a play."""
# By how many standard errors a choice must beat the usual. It takes more where luck is greater.
_DOUBTS = {"play": 0.3, "bid": 2.0, "pass": 2.0, "trump": 1.5}
_DOUBT = 0.7


class SearchBot(HeuristicBot):
    """Tries its choices in samples of the hidden cards, and solves the two-handed endgame."""

    def __init__(self, seed: int | str | None = None, effort: int = 6000) -> None:
        if type(effort) is not int or effort < 1:
            message = f"effort must be a whole number from 1 up, not {effort!r}."
            raise PinochleError(message, "bad_value", key="effort", value=effort)
        super().__init__(seed)
        self.effort = effort

    def _weigh(
        self, view: View, ranked: Sequence[Action], unknown: Sequence[Action], seed: str
    ) -> Action:
        plays = [each for each in ranked if each.verb == "play" and is_familiar(each)]
        if ranked[0] in plays and (other := other_hand(view)):
            ranked = [Endgame(view, other, self._heuristics).best(plays, seed, self.effort)]
        width, doubt = _WIDTH, _DOUBTS.get(ranked[0].verb, _DOUBT)
        if stock := sum(pile.size for pile in view.piles if pile.name == "stock"):
            width, doubt = _WIDTH_WITH_STOCK if stock <= _DEEPEST_STOCK else 1, _DOUBT
        usual, *others = dict.fromkeys([*ranked[:width], *unknown])
        if not others:
            return usual
        return Trials(view, self._heuristics, seed, self.effort).best(usual, others, doubt)

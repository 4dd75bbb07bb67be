"""A bot that plays by rules of thumb."""

from collections.abc import Sequence

from pinochle_rules import Action, PluginError, View
from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.rollouts import Trials
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.unknown_actions import sift, trumps_to_be, unknown_actions

_LOOKS = 36
_EFFORT_AN_ACTION = 600


class HeuristicBot(Bot):
    """Plays at once, by the rules of thumb of a steady club player."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self._heuristics = Heuristics(self.seed, _LOOKS)

    def decide(self, view: View) -> Action:
        # But for a guess, the seed and the view settle a choice, even after undo or loading.
        seed, state = (
            f"{self.seed}/{view.deal_number}/{' '.join(view.hand)}",
            SeatState.of_view(view),
        )
        try:
            ranked = self._heuristics.ranked(
                state, suits=trumps_to_be(view, self._heuristics, seed)
            )
            sure, unknown = sift(view, unknown_actions(view), seed)
            return sure or self._weigh(view, ranked or self._guess(unknown, view), unknown, seed)
        except PluginError:
            # A house rule allows no sample, or fails in a line that may never be played.
            return (self._heuristics.ranked(state) or self._guess((), view))[0]

    def _guess(self, unknown: Sequence[Action], view: View) -> list[Action]:
        """Where no rule of thumb applies. A fixed guess might repeat an idle verb for ever."""
        return [self.random.choice(unknown or view.legal_actions)]

    def _weigh(
        self, view: View, ranked: Sequence[Action], unknown: Sequence[Action], seed: str
    ) -> Action:
        """No rule of thumb knows a house rule's own verbs, so each gets a few trials."""
        if not (others := [each for each in unknown if each != ranked[0]]):
            return ranked[0]
        effort = _EFFORT_AN_ACTION * (len(others) + 1)
        return Trials(view, self._heuristics, seed, effort).best(ranked[0], others, doubt=1)

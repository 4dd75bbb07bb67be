"""A bot that plays by rules of thumb."""

from collections.abc import Sequence

from pinochle_rules import Action, PluginError, View
from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.habits import Habits
from pinochle_rules.bots.novelties import novel_actions, sift, trumps_to_be
from pinochle_rules.bots.sight import Sight
from pinochle_rules.bots.trials import Trials

_LOOKS = 36
_EFFORT_A_NOVELTY = 600


class HeuristicBot(Bot):
    """Plays at once, by the rules of thumb of a steady club player."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self._habits = Habits(self.seed, _LOOKS)

    def decide(self, view: View) -> Action:
        # But for a guess, the seed and the view settle a choice, even after undo or loading.
        seed, sight = f"{self.seed}/{view.deal_number}/{' '.join(view.hand)}", Sight.of_view(view)
        try:
            ranked = self._habits.ranked(sight, suits=trumps_to_be(view, self._habits, seed))
            sure, novel = sift(view, novel_actions(view), seed)
            return sure or self._weigh(view, ranked or self._guess(novel, view), novel, seed)
        except PluginError:
            # A house rule allows no sample, or fails in a line that may never be played.
            return (self._habits.ranked(sight) or self._guess((), view))[0]

    def _guess(self, novel: Sequence[Action], view: View) -> list[Action]:
        """Where no habit applies. Always the same guess might repeat an idle verb for ever."""
        return [self.random.choice(novel or view.legal_actions)]

    def _weigh(
        self, view: View, ranked: Sequence[Action], novel: Sequence[Action], seed: str
    ) -> Action:
        """No rule of thumb knows a house rule's own verbs, so each gets a few trials."""
        if not (others := [each for each in novel if each != ranked[0]]):
            return ranked[0]
        effort = _EFFORT_A_NOVELTY * (len(others) + 1)
        return Trials(view, self._habits, seed, effort).best(ranked[0], others, doubt=1)

"""A bot that samples the hidden cards, and searches."""

from collections.abc import Sequence

from pinochle_rules import Action, View
from pinochle_rules.bots.heuristic import HeuristicBot
from pinochle_rules.bots.showdown import ShowDown, other_hand
from pinochle_rules.bots.trials import Trials

W = dict(
    effort=8000,
    width=5,
    doubt=0.3,
    bid=2.0,
    stock=0.7,
    early=9,
    verbs="bid pass trump give bury play meld draw",
)


class SearchBot(HeuristicBot):
    """Tries its choices in samples of the hidden cards, and solves the two-handed endgame."""

    def __init__(self, seed: int | str | None = None, effort: int | None = None) -> None:
        super().__init__(seed)
        self.effort = effort or W["effort"]

    def _weigh(
        self, view: View, ranked: Sequence[Action], novel: Sequence[Action], seed: str
    ) -> Action:
        if ranked[0].verb == "play" and (other := other_hand(view)):
            plays = [each for each in ranked if each.verb == "play"]
            ranked = [ShowDown(view, other, self._habits).best(plays, seed, self.effort)]
        stock = sum(pile.size for pile in view.piles if pile.name == "stock")
        width = 1 if stock > W["early"] else 10 if stock else W["width"]
        usual, *others = dict.fromkeys([*ranked[:width], *novel])
        if not others or usual.verb not in W["verbs"]:
            return usual
        doubt = W["bid"] if usual.verb in ("bid", "pass") else W["stock"] if stock else W["doubt"]
        return Trials(view, self._habits, seed, self.effort).best(usual, others, doubt)

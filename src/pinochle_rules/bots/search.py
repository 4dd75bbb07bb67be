"""A bot that samples the hidden cards, and searches."""

from collections import Counter
from collections.abc import Sequence

from pinochle_rules import Action, Cards, View
from pinochle_rules.bots.endgame import Endgame
from pinochle_rules.bots.heuristic import HeuristicBot
from pinochle_rules.bots.trials import Trials
from pinochle_rules.bots.values import values_of
from pinochle_rules.variants.common import Tricks

W = dict(
    effort=8000,
    width=5,
    doubt=0.3,
    bid=1.0,
    stock=1.2,
    early=11,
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
        if (other := _other_hand(view)) and ranked[0].verb == "play":
            plays = {each.cards[0]: each for each in ranked if each.verb == "play"}
            led = view.trick[0].card if view.trick else None
            card = Endgame(values_of(view.rules, view.trump), view.hand, other, led).best([*plays])
            ranked = [plays[card]]
        stock = sum(pile.size for pile in view.piles if pile.name == "stock")
        width = 1 if stock > W["early"] else 7 if stock else W["width"]
        usual, *others = dict.fromkeys([*ranked[:width], *novel])
        if not others or usual.verb not in W["verbs"]:
            return usual
        doubt = W["bid"] if usual.verb in ("bid", "pass") else W["stock"] if stock else W["doubt"]
        return Trials(view, self._habits, seed, self.effort).best(usual, others, doubt)


def _other_hand(view: View) -> Cards:
    """The opponent's cards, if two are playing out their hands and nothing else is hidden."""
    rules = view.rules
    if len(view.sides) != 2 or rules.players != 2 or view.seat is None or view.phase is None:
        return ()
    if not isinstance(rules.phases[view.phase], Tricks):
        return ()
    seen = Counter(view.hand) + Counter(played.card for played in view.trick)
    for each in (*view.tricks, *view.piles):
        seen.update(each.cards or ())
    other = rules.deck.sort((Counter(rules.deck.cards) - seen).elements())
    is_all = len(other) == view.hand_sizes[1 - view.seat] == len(view.hand) - len(view.trick)
    return other if is_all else ()

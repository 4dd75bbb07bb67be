"""OpenSpiel's information set search plays seat 0 for one deal. It needs `open-spiel`.

python ismcts.py [RULES [SIMULATIONS]]
"""

import sys
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from pinochle_rules import Game, Rules, RulesError, bots

KIND = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: KIND)


class State:
    """One deal of a game, with the methods that the search asks of OpenSpiel's states."""

    def __init__(self, game: Game, deal: int) -> None:
        self.game, self.deal = game, deal

    def get_game(self) -> Any:
        return GAME

    def clone(self) -> "State":
        return State(self.game.copy(), self.deal)

    def current_player(self) -> int | None:
        return self.game.to_act

    def information_state_string(self) -> str:
        return self.game.view(self.game.to_act).key()

    def legal_actions(self, player: int | None = None) -> list[int]:
        """Places among the legal actions, which are the same wherever the key is."""
        return [*range(len(self.game.legal_actions()))]

    def apply_action(self, place: int) -> None:
        self.game.apply(self.game.legal_actions()[place])

    def is_chance_node(self) -> bool:
        return False  # A sample has its cards dealt already.

    def is_terminal(self) -> bool:
        return self.game.is_over or len(self.game.sheet) >= self.deal

    def returns(self) -> list[int]:
        """For each seat, its side's points less the best of the others'."""
        rules, points = self.game.rules, self.game.sheet[self.deal - 1].points
        sides = map(rules.side_of, range(rules.players))
        return [points[x] - max(points[:x] + points[x + 1 :]) for x in sides]


def search(game: Game, simulations: int, random: np.random.RandomState) -> str:
    view = game.view(game.to_act)
    evaluator = mcts.RandomRolloutEvaluator(random_state=random)
    exploration = (view.target or 150) / 10  # In points, as the returns are.
    bot = ismcts.ISMCTSBot(GAME, evaluator, exploration, simulations, random_state=random)
    bot.set_resampler(lambda *_: State(view.sample(random.randint(2**31)), view.deal_number))
    return view.legal_actions[int(bot.step(State(game, view.deal_number)))]


def play(rules: Rules, simulations: int) -> None:
    game, others, random = (
        Game(rules, seed=1),
        bots.get("heuristic", seed=1),
        np.random.RandomState(1),
    )
    while not (game.sheet or game.is_over):
        # Random rollouts say little of a bid, so the search takes over at the first trick.
        if game.to_act == 0 and game.legal_actions()[0].verb == "play":
            game.apply(search(game, simulations, random))
        else:
            game.apply(others.choose(game.view(game.to_act)))
    for event in game.events(0):
        if event.type in ("play", "trick", "score"):
            print(event.text)


if __name__ == "__main__":
    try:
        rules = Rules.load(sys.argv[1] if sys.argv[1:] else "four_partnership")
    except RulesError as error:
        sys.exit(str(error))
    play(rules, int(sys.argv[2]) if sys.argv[2:] else 200)

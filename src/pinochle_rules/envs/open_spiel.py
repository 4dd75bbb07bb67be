"""Any rules as a game of OpenSpiel. It needs the `openspiel` extra."""

from collections.abc import Callable
from math import inf
from os import PathLike
from typing import Any, Literal

import numpy as np

from pinochle_rules import Game, PinochleError, Rules
from pinochle_rules.bots.seats import LONGEST_DEAL
from pinochle_rules.envs import rewards
from pinochle_rules.envs.aec import action_at, need, number_of
from pinochle_rules.envs.features import Features
from pinochle_rules.packaging.extras import missing
from pinochle_rules.words import printable

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise missing(error, "openspiel") from None

__all__ = ["register"]

_SEED_BYTES = 8
_ANY_BYTE = [(byte, 1 / 256) for byte in range(256)]
_registered: set[str] = set()


def register(
    name: str,
    rules: Rules | str | PathLike[str] = "four_partnership",
    *,
    episode: Literal["deal", "game"] = "deal",
) -> None:
    """Make rules known to OpenSpiel, so that `pyspiel.load_game(name)` gives their game.

    A state begins with eight chance nodes, each of which picks a byte of the game's seed. After
    that, `state.game` is the referee's `Game`, and an action is a place in `rules.all_actions`.
    An information state is `view.key()`, and an observation is `str(view)` or the row of
    `Features`. `state.resample_from_infostate` draws a sample, which has no history.
    There is no tensor with perfect recall: that of an information state is the same row.

    Args:
        name: A word such as `"pinochle"`.
        rules: A `Rules`, the name of a variant or a preset, or the path of a rules file.
        episode: With `"deal"`, a seat's return is its side's points in the first deal, less the
            mean of the other sides'. That has no known bound. With `"game"`, it is 1 for a win, -1
            for a loss, and 0 if the game reaches `game.max_deals` before its target.
    """
    need("episode", episode, ("deal", "game"))
    is_openspiels = name in pyspiel.registered_names() and name not in _registered
    if not isinstance(name, str) or not name.isidentifier() or is_openspiels:
        message = f'{name!r:.60} will not do. Give a word that no other game has, as "pinochle".'
        raise PinochleError(printable(message), "bad_name", name=name)
    table = rules if isinstance(rules, Rules) else Rules.load(rules)

    # A class, since OpenSpiel lets go of a function only after Python has ended, and then crashes.
    class Registered(_Game):
        def __init__(self, params: object = None) -> None:
            super().__init__(name, table, episode)

    pyspiel.register_game(Registered().get_type(), Registered)
    _registered.add(name)


def _registered_again(name: str, rules: Rules, episode: Literal["deal", "game"]) -> Any:
    register(name, rules, episode=episode)
    return pyspiel.load_game(name)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, name: str, rules: Rules, episode: str) -> None:
        self.rules, self.is_one_deal = rules, episode == "deal"
        self.numbers = {action: number for number, action in enumerate(rules.all_actions)}
        is_zero_sum = self.is_one_deal and len({*map(len, rules.sides)}) == 1
        deals, most = (1, inf) if self.is_one_deal else (rules.goal.max_deals, 1.0)
        kinds = pyspiel.GameType
        kind = kinds(
            short_name=name,
            long_name=f"Pinochle: {rules.name}",
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.GENERAL_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=rules.players,
            min_num_players=rules.players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,  # The row forgets the order of play.
            provides_observation_string=True,
            provides_observation_tensor=True,
        )
        sizes = pyspiel.GameInfo(
            num_distinct_actions=len(self.numbers),
            max_chance_outcomes=len(_ANY_BYTE),
            num_players=rules.players,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=deals * (LONGEST_DEAL + len(self.numbers)),
        )
        super().__init__(kind, sizes, {})

    def __reduce__(self) -> tuple[Any, ...]:
        episode = "deal" if self.is_one_deal else "game"
        return _registered_again, (self.get_type().short_name, self.rules, episode)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self.rules, wanted)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and pickles each attribute, so the rules stay with the game."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.seed = b""
        self.game: Game | None = None

    def __str__(self) -> str:
        if self.game is None:
            return f"Shuffling: {self.seed.hex()}"
        hands = " | ".join(" ".join(hand) for hand in self.game.deal.hands)
        return f"{self.game}\nHands: {hands}"

    def current_player(self) -> Any:
        if self.game is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.game.to_act

    def is_terminal(self) -> bool:
        if self.game is None:
            return False
        return self.game.is_over or bool(self.game.sheet and self.get_game().is_one_deal)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [*_ANY_BYTE]

    def returns(self) -> list[float]:
        if self.game is None or not self.is_terminal():
            return [0.0 for _ in range(self.num_players())]
        if self.get_game().is_one_deal:
            return rewards.for_points(self.game, self.game.sheet[:1])
        return rewards.for_winning(self.game)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        sample = _State(self.get_game())
        if self.game is not None:
            sample.game = self.game.view(player).sample(repr(sampler()))
        return sample

    def _legal_actions(self, player: int) -> list[int]:
        assert self.game is not None
        numbers = self.get_game().numbers
        return sorted(number_of(action, numbers) for action in self.game.legal_actions())

    def _apply_action(self, action: int) -> None:
        rules = self.get_game().rules
        if self.game is not None:
            self.game.apply(action_at(action, rules.all_actions))
            return
        self.seed += bytes([action_at(action, range(256))])
        if len(self.seed) == _SEED_BYTES:
            self.game = Game(rules, seed=self.seed.hex())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"shuffle {action:02x}"
        return str(self.get_game().rules.all_actions[action])


class _Observer:
    def __init__(self, rules: Rules, wanted: Any) -> None:
        need("private_info", wanted.private_info.name, ("SINGLE_PLAYER", "NONE"))
        self._is_public = wanted.private_info == pyspiel.PrivateInfoType.NONE
        self._recalls, self._features = wanted.perfect_recall, Features(rules)
        self.tensor = np.zeros(self._features.size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        seat = None if self._is_public else player
        self.tensor[:] = 0 if state.game is None else self._features.encode(state.game.view(seat))

    def string_from(self, state: _State, player: int) -> str:
        if state.game is None:
            return ""
        view = state.game.view(None if self._is_public else player)
        return view.key() if self._recalls else str(view)

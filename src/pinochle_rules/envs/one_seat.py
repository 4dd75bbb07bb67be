"""One seat against bots, in Gymnasium's form."""

from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pinochle_rules import Game, IllegalAction, PinochleError, Rules
from pinochle_rules.bots import Bot
from pinochle_rules.bots.registry import find
from pinochle_rules.bots.seats import Maker, seat_bot
from pinochle_rules.envs.aec import PinochleEnv

Observation: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]
_TRIES = 100


class SeatEnv(gymnasium.Env[Observation, SupportsIndex | str]):
    """A Gymnasium environment in which the agent has one seat, and bots have the others.

    Its id is `pinochle_rules.envs:Pinochle-v0`. An episode, an action and a reward are as in
    `PinochleEnv`, and an observation is the row that `Features` makes of the seat's view.

    `info["action_mask"]` and `action_masks()` tell which actions are legal. Gymnasium lets an agent
    take any other too. A legal one is then drawn at random, and `info["refusal"]` says why.

    Args:
        rules: A `Rules`, the name of a variant or a preset, or the path of a rules file.
        seat: The agent's seat.
        bot: The bot in each other seat, a partner's too: its name, or a class of `Bot`.
        reward: As for `PinochleEnv`.
        render_mode: As for `PinochleEnv`.

    Attributes:
        rules: The `Rules` that are played.
        features: The `Features` that turn a view into an observation.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012 (as Gymnasium's)

    def __init__(
        self,
        rules: Rules | str | PathLike[str] = "four_partnership",
        *,
        seat: int = 0,
        bot: str | Maker = "heuristic",
        reward: Literal["win", "points"] = "win",
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        self._table = table = PinochleEnv(rules, reward=reward, render_mode=render_mode)
        self.rules, self.features, self.render_mode = table.rules, table.features, render_mode
        self.rules.side_of(seat)
        self._seat, self._agent = seat, table.possible_agents[seat]
        self._maker = find(bot) if isinstance(bot, str) else bot
        if not callable(self._maker):
            message = 'bot must be a name, such as "heuristic", or a class of Bot.'
            raise PinochleError(message, "bad_value")
        self._bots: list[Bot] = []
        self._earned = 0.0
        self._mask = np.zeros(len(self.rules.all_actions), np.int8)
        self.action_space = table.action_space(self._agent)
        self.observation_space = gymnasium.spaces.Box(-1, 1, (self.features.size,), np.float32)

    @property
    def game(self) -> Game:
        """The referee's game, which knows every card. Change it only through `step`."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal a new game, and play on to the agent's first turn.

        Args:
            seed: It fixes this game, and that of each later reset that has no seed of its own.
            options: As for `PinochleEnv`, but the `dealer` is drawn at random unless it is given.
        """
        super().reset(seed=seed)
        seats = range(self.rules.players)
        for _ in range(_TRIES):  # A short game may end before the agent has a turn.
            set_up = {"dealer": self.np_random.choice(seats)} | (options or {})
            self._table.reset(int(self.np_random.integers(2**63)), set_up)
            self._bots = [seat_bot(self._maker, self.game, seat) for seat in seats]
            self._earned = self._let_bots_play()  # Such as in a deal that the seat sits out.
            if not self.game.is_over:
                return self._observe()
        message = f"Seat {self._seat} had no turn in {_TRIES} games. Give another seat or dealer."
        raise PinochleError(message, "bad_seat", seat=self._seat)

    def step(self, action: SupportsIndex | str) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action, and play on to the agent's next turn or the end of the game."""
        table, refused = self._table, {}
        if self.game.is_over:
            raise IllegalAction("The game is over. Call reset().", "game_over")
        try:
            table.step(action)
        except IllegalAction as error:
            refused = {"refusal": str(error)}
            table.step(self.np_random.choice(np.flatnonzero(self._mask)))
        reward = self._earned + table.rewards[self._agent] + self._let_bots_play()
        self._earned = 0.0
        row, info = self._observe()
        ends = table.terminations[self._agent], table.truncations[self._agent]
        return row, reward, *ends, info | refused

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, under the name that `MaskablePPO` asks for."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        """As for `PinochleEnv`."""
        return self._table.render()

    def _let_bots_play(self) -> float:
        """Return what the agent has earned meanwhile."""
        earned = 0.0
        while (seat := self.game.to_act) is not None and seat != self._seat:
            self._table.step(self._bots[seat].choose(self.game.view(seat)))
            earned += self._table.rewards[self._agent]
        return earned

    def _observe(self) -> tuple[Observation, Info]:
        seen = self._table.observe(self._agent)
        self._mask = seen["action_mask"]
        return seen["observation"], {"action_mask": self._mask.copy()}


gymnasium.register("Pinochle-v0", f"{__name__}:SeatEnv")

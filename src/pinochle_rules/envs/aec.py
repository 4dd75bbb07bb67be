"""The environment, in PettingZoo's form for games of turns."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from math import prod
from operator import index
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo.utils.env import AECEnv

from pinochle_rules import (
    Action,
    Event,
    Game,
    NotationError,
    PinochleError,
    PluginError,
    Rules,
    View,
)
from pinochle_rules.envs import rewards
from pinochle_rules.envs.features import Features, encode_with
from pinochle_rules.words import printable, suggest

Observation: TypeAlias = dict[str, NDArray[Any]]
T = TypeVar("T")
_SET_UP = ("dealer", "deals", "scores")
_REWARDS = ("win", "points")


class PinochleEnv(AECEnv[str, Observation, SupportsIndex | str | None]):
    """A PettingZoo AEC environment for any rules, plugins included.

    The agents are `player_0`, `player_1` and so on, by seat. One agent often acts several times in
    a row.

    An episode is one game. It is terminated when the game is won, and truncated when the game
    reaches `game.max_deals` before its target. For episodes of one deal, set that option to 1 and
    use `reward="points"`, or set `game.target` to `"none"` too, so that the deal is won.

    Args:
        rules: A `Rules`, the name of a variant or a preset, or the path of a rules file.
        reward: With `"win"`, each winner gets 1 and each loser -1 when the game ends, and nobody
            gets anything if it is truncated. With `"points"`, each deal gives an agent its side's
            points less the mean of the other sides'. Random bids are nearly always set, so most
            random games with an auction are truncated: start training with `"points"`.
        render_mode: With `"ansi"`, `render` returns the events of this deal as an onlooker sees
            them. With `"human"`, they are printed as they happen.

    Attributes:
        rules: The `Rules` that are played.
        features: The `Features` that turn a view into an observation.
        state_space: The space of what `state` returns.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "pinochle_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str | PathLike[str] = "four_partnership",
        *,
        reward: Literal["win", "points"] = "win",
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        need("reward", reward, _REWARDS)
        need("render_mode", render_mode or "ansi", self.metadata["render_modes"])
        self.rules = rules if isinstance(rules, Rules) else Rules.load(rules)
        self.features = Features(self.rules)
        self.render_mode, self._reward = render_mode, reward
        self._numbers = {action: number for number, action in enumerate(self.rules.all_actions)}
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.agents, self.agent_selection = [], self.possible_agents[0]
        # One for each agent, so that each can be seeded by itself.
        self.action_spaces = {x: spaces.Discrete(len(self._numbers)) for x in self.possible_agents}
        self.observation_spaces = {x: self._observation_space() for x in self.possible_agents}
        self._pile_planes = (self.rules.players + 1, len(self.rules.deck.distinct))
        size = self.rules.players * self.features.size + prod(self._pile_planes)
        self.state_space = spaces.Box(-1, 1, (size,), np.float32)
        self._game: Game | None = None
        self._events: dict[int | None, list[Event]] = {}
        """By seat, those of this deal that have been built."""
        self._seed: int | None = None
        self._episode = self._told = self._revision = 0

    @property
    def game(self) -> Game:
        """The referee's game, which knows every card. Change it only through `step`."""
        if self._game is None:
            raise PinochleError("There is no game yet. Call reset() first.", "not_reset")
        return self._game

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """Return the space of what `observe` returns for an agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's space of actions, with a number for each of `rules.all_actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game.

        Args:
            seed: The game is `Game(rules, seed=seed)`. The seed also fixes the game of each later
                reset that has no seed of its own.
            options: It may have `dealer`, `deals` and `scores`, which are passed to `Game`.
        """
        seed, episode = (self._seed, self._episode + 1) if seed is None else (seed, 0)
        key = f"{seed}/{episode}" if episode and seed is not None else seed
        set_up = {name: value for name, value in (options or {}).items() if name in _SET_UP}
        for name in (options or {}).keys() - set_up.keys():
            # Other keys may be a wrapper's, so only a near miss is refused.
            for meant in get_close_matches(str(name), _SET_UP, 1, 0.8):
                need("option", name, (meant,))
        self._game = Game(self.rules, seed=key, **set_up)
        self._seed, self._episode, self._told = seed, episode, 0
        self._events, self._revision = {}, 0
        self.agents = [*self.possible_agents]
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._settle(0)

    def step(self, action: SupportsIndex | str | None) -> None:
        """Take an action for the agent whose turn it is.

        Args:
            action: A place in `rules.all_actions`, or text such as `"bid 26"`. Once the game is
                over, each agent steps with `None`.

        Raises:
            IllegalAction: The action is not legal now. Nothing has changed.
        """
        game, agent = self.game, self.agent_selection
        if game.is_over and self.agents:
            self._was_dead_step(action)
            return
        scored = len(game.sheet)
        game.apply(action if isinstance(action, str) else action_at(action, self.rules.all_actions))
        self._revision += 1
        if len(game.sheet) > scored:
            self._events = {}
        self._cumulative_rewards[agent] = 0.0
        self._settle(scored)

    def view(self, agent: str) -> View:
        """Return all that an agent knows as a `View`, for a bot or for features of your own."""
        need("agent", agent, self.possible_agents)
        return self.game.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> Observation:
        """Return a dict with the agent's `observation` and `action_mask`.

        The observation is the row that `features` makes of the agent's view. The mask has a 1 for
        each legal action, so it is all zeros when it is another agent's turn.
        """
        view, mask = self.view(agent), np.zeros(len(self._numbers), np.int8)
        for action in view.legal_actions:
            mask[number_of(action, self._numbers)] = 1
        return {"observation": self._encoded(view), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Return one row for a critic that may see everything.

        It has each agent's `observation` in the order of the seats, and then the cards of every
        pile. Those are laid out like the part `piles` of an observation, but counted from seat 0.
        The order of the stock is not in it.
        """
        deck, piles = self.rules.deck, np.zeros(self._pile_planes, np.float32)
        for pile, cards in self.game.deal.piles.items():
            for card in cards:
                piles[-1 if pile.seat is None else pile.seat, deck.order[card]] += 1
        rows = [self._encoded(self.view(agent)) for agent in self.possible_agents]
        return np.concatenate([*rows, piles.ravel() / deck.copies])

    def render(self) -> str | None:
        """Return the deal so far in the mode `"ansi"`, or print what is new in `"human"`."""
        if self.render_mode == "ansi":
            return "\n".join(printable(event.text) for event in self.game.view(None).events)
        if self.render_mode == "human":
            for event in self.game.events(None, since=self._told):
                print(printable(event.text))
                self._told = event.seq
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _encoded(self, view: View) -> NDArray[np.float32]:
        """As `features.encode`, but no event is built twice."""
        is_plain = type(self.features) is Features
        if view.revision != self._revision or not is_plain:  # Its user has changed either.
            return self.features.encode(view)
        if told := self._events.get(view.seat):
            told = told + self.game.events(view.seat, since=told[-1].seq)
        self._events[view.seat] = told = told or [*view.events]
        return encode_with(self.features, view, told)

    def _observation_space(self) -> spaces.Space[Any]:
        row = spaces.Box(-1, 1, (self.features.size,), np.float32)
        mask = spaces.Box(0, 1, (len(self._numbers),), np.int8)
        return spaces.Dict({"observation": row, "action_mask": mask})

    def _settle(self, scored: int) -> None:
        """Hand out what the deals after the first `scored` have earned, and pass the turn."""
        game, is_cut_short = self.game, rewards.is_cut_short(self.game)
        if self._reward == "points":
            earned = rewards.for_points(game, game.sheet[scored:])
        else:
            earned = rewards.for_winning(game)
        self.rewards = dict(zip(self.agents, earned, strict=True))
        self.terminations = dict.fromkeys(self.agents, game.is_over and not is_cut_short)
        self.truncations = dict.fromkeys(self.agents, is_cut_short)
        self._accumulate_rewards()
        if game.to_act is not None:
            self.agent_selection = self.agents[game.to_act]
        if self.render_mode == "human":
            self.render()


def action_at(number: SupportsIndex | None, actions: Sequence[T]) -> T:
    try:
        place = -1 if number is None else index(number)
    except TypeError:
        place = -1
    if not 0 <= place < len(actions):
        message = f"An action is a number from 0 to {len(actions) - 1}, not {number!r:.60}."
        raise NotationError(printable(message), "bad_action", text=number)
    return actions[place]


def number_of(action: Action, numbers: Mapping[Action, int]) -> int:
    if action not in numbers:
        raise PluginError(
            f'"{action}" is legal, and is not in rules.all_actions, so it has no number. '
            "Run pinochle check on these rules to find the plugin that must declare it.",
            "undeclared_action",
            action=action,
        )
    return numbers[action]


def need(what: str, value: str, choices: list[str] | tuple[str, ...]) -> None:
    if value not in choices:
        message = printable(f"There is no {what} {value!r:.60}. {suggest(value, choices)}")
        raise PinochleError(message, "bad_value", **{what: value})

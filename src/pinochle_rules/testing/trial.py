"""One game that the laws are tried on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TypeAlias

from pinochle_rules import Action, Game, Rules, View
from pinochle_rules.testing.attributes import attributes

Chooser: TypeAlias = Callable[[Game], Action | None]
"""Gives the next action of a game, or None to stop there."""


@dataclass(frozen=True)
class Script:
    """A game written down. Each of its `deals` is stacked whole."""

    seed: str
    dealer: int
    scores: tuple[int, ...]
    deals: tuple[str, ...]
    actions: tuple[Action, ...] = ()

    def start(self, rules: Rules) -> Game:
        return Game(rules, seed=self.seed, dealer=self.dealer, scores=self.scores, deals=self.deals)

    def chooser(self) -> Chooser:
        """Takes the actions in turn, and passes over any that shrinking has made illegal."""
        actions = iter(self.actions)
        return lambda game: next((each for each in actions if each in game.legal_actions()), None)


class Breach(Exception):
    """A law is broken where its trial was last looked at. `plugin` is at fault, if that is sure."""

    def __init__(self, words: str, plugin: str | None = None) -> None:
        super().__init__(words)
        self.plugin = plugin


class Trial:
    """A game as it is played, with a copy of it before each action and after the last.

    A `focused` trial ends where a law is thought to break, so laws look hard at its end alone.
    """

    def __init__(
        self, rules: Rules, opening: Script, *, number: int = 0, focused: bool = False
    ) -> None:
        self.rules, self.number, self.focused = rules, number, focused
        self.opening = replace(opening, actions=())
        self.actions: list[Action] = []
        self.positions: list[Game] = []
        self.is_played = False
        self.unsampled: str | None = None
        self.attributes_at_first = attributes(rules)
        # What a law last looked at, so that a breach or a plugin's exception can be placed.
        self.place = 0
        self.then: tuple[Action, ...] = ()

    def play(self, choose: Chooser) -> None:
        game = self.opening.start(self.rules)
        self.positions.append(game.copy())
        while not game.is_over and (action := choose(game)) is not None:
            self.place, self.then = len(self.actions), (action,)
            game.apply(action)
            self.actions.append(action)
            self.positions.append(game.copy())
        self.is_played = True

    def script(self, place: int | None = None, *then: Action) -> Script:
        return replace(self.opening, actions=(*self.actions[:place], *then))

    def random(self, purpose: str) -> Random:
        return Random(f"{self.opening.seed}/{purpose}")

    def every(self) -> Iterator[Game]:
        for place, game in enumerate(self.positions):
            self.place, self.then = place, ()
            yield game

    def some(self, one_in: int) -> Iterator[Game]:
        """A share of the positions. The first of a phase is the likeliest to be among them."""
        random, phase = self.random(str(one_in)), None
        for game in self.every():
            is_new, phase = game.phase != phase, game.phase
            if self.focused:
                if game is self.positions[-1]:
                    yield game
            elif random.random() * one_in < (5 if is_new else 1):
                yield game

    def views_to_sample(self) -> Iterator[View]:
        """A few views, which the laws share, as the first sample of each costs the most."""
        for place, view in self._to_sample:
            self.place, self.then = place, ()
            yield view

    @cached_property
    def _to_sample(self) -> list[tuple[int, View]]:
        random, seats = self.random("views"), [None, *range(self.rules.players)]
        if self.focused:
            self.place, self.then = len(self.actions), ()
            return [(self.place, self.positions[-1].view(seat)) for seat in seats]
        return [(self.place, game.view(random.choice(seats))) for game in self.some(one_in=70)]

    def try_out(self, action: Action) -> None:
        """Take another action on a copy of the position last looked at."""
        self.then = (action,)
        self.positions[self.place].copy().apply(action)

    def ended(self) -> Game:
        """The last position or, since few trials come to an end, that after a forfeit."""
        self.place, self.then = len(self.actions), ()
        if not (game := self.positions[-1].copy()).is_over:
            game.forfeit(self.positions[-1].deal.dealer)
        return game

    @cached_property
    def deal_numbers(self) -> list[int]:
        """The deal that each position is in."""
        return [game.deal.number for game in self.positions]

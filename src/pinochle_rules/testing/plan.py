"""The games that a check plays: how each is dealt, where its scores start, and who plays it.

They are planned here and not by hypothesis. So a rare deal is sure to come up, a seed means the
same under any version, and shrinking can drop whole plugins and deals.
"""

from functools import cached_property
from random import Random

from pinochle_rules import Action, Game, Rules
from pinochle_rules.testing import stacking
from pinochle_rules.testing.player import Player, is_usual, kind, longest_deal
from pinochle_rules.testing.stacking import Stack
from pinochle_rules.testing.trial import Chooser, Script

_ROUND = ("meld", "sweep", "shuffled", "flood", "meld", "sweep", "bare", "meld", "streak")
_STREAKS = (("sweep", "star"), ("shuffled", "overbid"), ("shuffled", None))
_DEALS_IN_A_STREAK = 6


class Plan:
    """An endless list of games, fixed by the rules and a seed."""

    def __init__(self, rules: Rules, seed: int | str) -> None:
        self.rules, self._seed = rules, seed

    def game(self, number: int) -> tuple[Script, Chooser]:
        rules, seed = self.rules, f"{self._seed}-{number}"
        random = Random(seed)
        star = random.randrange(len(rules.seats_in(0)))
        rounds, place = divmod(number, len(_ROUND))
        sort, auction = _ROUND[place], None
        if sort == "streak":
            # One side wins, or is set, deal after deal, for rules that look back.
            sort, auction = _STREAKS[rounds % len(_STREAKS)]
            stacks = [self._stack(sort, random, star, 0) for _ in range(_DEALS_IN_A_STREAK)]
            scores = (0,) * len(rules.sides)
        else:
            count = rounds * _ROUND.count(sort) + _ROUND[:place].count(sort)
            stacks = [self._stack(sort, random, star, count)]
            # Shuffled even if unused: to skip it would change the games that a seed gives.
            second = stacking.shuffled(rules, random, star)
            if random.random() < 0.25:
                stacks.append(second)
            scores = self._scores(random)
        # The next deal opens with the last action, so it has to be written down too.
        stacks.append(stacking.shuffled(rules, random, star))
        dealer = random.randrange(rules.players)
        stacks = [self._seated(x, (dealer + n) % rules.players) for n, x in enumerate(stacks)]
        script = Script(seed, dealer, scores, tuple(each.text for each in stacks))
        return script, self._chooser(random, stacks[:-1], auction)

    def _seated(self, stack: Stack, dealer: int) -> Stack:
        text = stacking.dealt_by(self.rules, stack.text, dealer)
        return Stack(text, self.rules.seats_in(dealer)[stack.star], *stack[2:])

    def _stack(self, sort: str, random: Random, star: int, count: int) -> Stack:
        if sort == "meld":
            return stacking.big_meld(self.rules, random, star, count)
        if sort == "flood":
            return stacking.flood(self.rules, random, star, count)
        stackers = {"sweep": stacking.sweep, "bare": stacking.bare, "shuffled": stacking.shuffled}
        return stackers[sort](self.rules, random, star)

    def _scores(self, random: Random) -> tuple[int, ...]:
        """Half of the games start near an end: at the target, or as far below nothing."""
        target = self.rules.goal.target or 1
        near = (target, target - 1, target - 1, target * 9 // 10, target // 2, 0, 1 - target)
        choices = near if random.random() < 0.5 else (0,)
        return tuple(random.choice(choices) for _ in self.rules.sides)

    def _chooser(self, random: Random, stacks: list[Stack], auction: str | None) -> Chooser:
        players: dict[int, Player] = {}
        left = longest_deal(self.rules)

        def choose(game: Game) -> Action | None:
            nonlocal left
            done = len(game.sheet)
            if done >= len(stacks):
                return None
            if done not in players:
                players[done] = Player(random, stacks[done], self._verbs, auction)
                left = longest_deal(self.rules)
            left -= 1
            return players[done].choose(game) if left >= 0 else None

        return choose

    @cached_property
    def _verbs(self) -> list[str]:
        return sorted({kind(each) for each in self.rules.all_actions if not is_usual(each)})

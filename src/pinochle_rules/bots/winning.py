"""The chance of winning the game, which is the measure of every choice."""

from collections.abc import Sequence
from math import exp, fsum, sqrt
from operator import add
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from pinochle_rules import PluginError, Row, Rules, Standing
from pinochle_rules.bots.margins import is_for_money, margin, margin_in_ledgers
from pinochle_rules.bots.pace import pace_at
from pinochle_rules.bots.stakes import Result

T = TypeVar("T")

_STEEPNESS, _LAST_LAP = 1.4, 0.9
"""How fast the chance rises with a lead, and how many deals a leader at the target still needs."""
_NEAR, _FAR = 2.5, 3
"""In deals to go. Far from the end of a level game, the chance rises in step with points."""
_NEVER_SURE = 0.01
"""Even so, no score is as good as a win, or as bad as a loss."""
_DEFENDERS = (0.6, 1.4)
"""A poor deal and a good one for the defenders, as parts of their usual points."""


class Outcome(NamedTuple):
    """How a deal has left one side."""

    worth: float
    """What the chance of winning has gained, in the points that gain as much in a level game.

    A ledger's payments are added. At a table that plays for money, it is just `points`.
    """
    points: float
    """The margin in this deal."""
    wins: float
    """The chance of winning the game."""


class Race:
    """The game as it stands before one deal.

    Who has won after the deal is for the table's rules to say. If nobody has, a side's chance goes
    by its lead, set against the luck of the deals that are left.
    """

    def __init__(self, rules: Rules, standing: Standing) -> None:
        self._rules, self._standing, scores = rules, standing, standing.scores
        self.pace, self.is_for_money = pace_at(rules), is_for_money(rules)
        deals_left = self._deals_left(scores, standing.target, len(standing.rows))
        is_last = len(standing.rows) + 1 >= rules.goal.max_deals
        self._may_end_anyhow = is_last or rules.has_hook("pinochle_verdict", in_house_rule=True)
        """Whether this deal may end the game with nobody at the target."""
        is_far = deals_left >= _FAR and not self._may_end_anyhow
        is_level = max(scores) - min(scores) <= self.pace.swing / 2
        self.is_in_step = self.is_for_money or (is_far and is_level)
        """Whether every point is worth as much as the next."""
        self.is_near_the_end = not self.is_for_money and deals_left < _NEAR
        """Whether this deal may well be the last."""
        self.will_go_on = not (self.is_near_the_end or self._may_end_anyhow)
        """Whether it would take a rare deal to end the game."""
        level = 1 / len(scores)
        luck = self.pace.swing * sqrt(max(deals_left, _FAR))
        self.a_game = luck / (_STEEPNESS * level * (1 - level) or 1)
        """The `worth` of turning a sure loss into a sure win."""
        self._now = self._chances(scores, deals_left)
        self._after: dict[object, Sequence[float]] = {}

    def is_at(self, rules: Rules, standing: Standing) -> bool:
        return rules is self._rules and (standing is self._standing or standing == self._standing)

    def outcome(self, side: int, after: Standing) -> Outcome:
        """For a side, once the deal has been played out."""
        rules, before = self._rules, self._standing
        rows, winners = after.rows[len(before.rows) :], after.verdict.winners
        team = rows[0].tally.team_of(side) if rows else ()
        points = margin(rules, before, after, side, team)
        in_ledgers = margin_in_ledgers(rules, before, after, side, team)
        if winners:
            wins = (side in winners) / len(winners)
        elif self.is_in_step:
            return self._in_step(side, points, in_ledgers)
        else:
            left = self._deals_left(after.scores, after.target, len(after.rows))
            wins = self._chances(after.scores, left)[side]
        return Outcome(self._worth(side, wins, points, in_ledgers), points, wins)

    def estimate(self, side: int, lead: float) -> Outcome:
        """For two sides and a deal that can't end the game, of which only the margin is known."""
        if self.is_in_step:
            return self._in_step(side, lead, 0)
        gains = [self.pace.gain + (lead if each == side else -lead) / 2 for each in range(2)]
        scores = [sum(each) for each in zip(self._standing.scores, gains, strict=True)]
        left = self._deals_left(scores, self._standing.target, len(self._standing.rows) + 1)
        wins = self._chances(scores, left)[side]
        return Outcome(self._worth(side, wins, lead, 0), lead, wins)

    def margin_of(self, result: Result, bidder: int, side: int) -> float:
        """For a side, if the seat `bidder` has such a result."""
        return self._share(bidder, side) * result.margin

    def worth_of(self, result: Result, bidder: int, side: int) -> float:
        """Likewise, as the `worth` of an outcome."""
        share = self._share(bidder, side)
        if self.is_in_step:
            return share * result.margin
        chances = [self._chances_after(result, bidder, part)[side] for part in _DEFENDERS]
        wins = fsum(chances) / len(chances)
        return self._worth(side, wins, share * result.margin, share * result.in_ledgers)

    def chance_with(self, side: int, worth: float) -> float:
        """The chance of winning after an outcome of this worth."""
        return self._now[side] + worth / self.a_game

    def ends_game(self, result: Result, bidder: int) -> bool:
        """Whether such a result gives the game to the bidder's side."""
        return self._chances_after(result, bidder, 1)[self._rules.side_of(bidder)] == 1

    def _in_step(self, side: int, points: float, in_ledgers: float) -> Outcome:
        wins = self._now[side] + (points - in_ledgers) / self.a_game
        if _NEVER_SURE <= wins <= 1 - _NEVER_SURE:
            return Outcome(points, points, wins)
        wins = min(max(wins, _NEVER_SURE), 1 - _NEVER_SURE)
        return Outcome(self._worth(side, wins, points, in_ledgers), points, wins)

    def _share(self, bidder: int, side: int) -> float:
        """Of the bidder's margin."""
        return 1 if self._rules.side_of(bidder) == side else -1 / (len(self._now) - 1)

    def _worth(self, side: int, wins: float, points: float, in_ledgers: float) -> float:
        if self.is_for_money:
            return points
        return (wins - self._now[side]) * self.a_game + in_ledgers

    def _chances_after(self, result: Result, bidder: int, defenders: float) -> Sequence[float]:
        points = [round(result.others * defenders)] * len(self._now)
        points[self._rules.side_of(bidder)] = round(result.own)
        if (key := (bidder, result.row.made, result.row.tally.bid, *points)) not in self._after:
            self._after[key] = self._chances_with(result.row, bidder, points)
        return self._after[key]

    def _chances_with(self, usual: Row, bidder: int, points: list[int]) -> Sequence[float]:
        before = self._standing
        totals, target = [*map(add, before.scores, points)], before.target
        if self._may_end_anyhow or (target is not None and max(totals) >= target):
            target, winners = self._verdict(_moved(usual, self._rules, bidder, points, before))
            if winners:
                return [(side in winners) / len(winners) for side in range(len(totals))]
        return self._chances(totals, self._deals_left(totals, target, len(before.rows) + 1))

    def _verdict(self, row: Row) -> tuple[int | None, Sequence[int]]:
        """The target and any winners after one more row."""
        hooks, before = self._rules.hooks, self._standing
        after = Standing(row.totals, before.target, (*before.rows, row), ledgers=before.ledgers)
        try:
            if after.target is not None:
                after = replace(after, target=hooks.pinochle_target(after))
            winners = hooks.pinochle_verdict(after).winners
        except PluginError:  # A house rule may be unready for a deal that can't come about.
            winners = ()
        is_last = len(after.rows) >= self._rules.goal.max_deals
        return after.target, winners or (after.leaders() if is_last else ())

    def _deals_left(self, scores: Sequence[float], target: int | None, done: int) -> float:
        left = max(self._rules.goal.max_deals - done, 1)
        if target is None:
            return left
        # Whoever goes out has done better than the average.
        pace = max(self.pace.gain, 0) + self.pace.swing / 8
        return min(max(target - max(scores), 0) / pace + _LAST_LAP, left)

    def _chances(self, scores: Sequence[float], deals_left: float) -> list[float]:
        luck, top = self.pace.swing * sqrt(deals_left), max(scores)
        weights = [exp(_STEEPNESS * (score - top) / luck) for score in scores]
        total = fsum(weights)
        return [each / total for each in weights]


def _moved(usual: Row, rules: Rules, bidder: int, points: Sequence[int], before: Standing) -> Row:
    """A row like `usual` to follow `before`, with another bidder and other points."""
    tally, side = usual.tally, rules.side_of(bidder)
    turn = side - (tally.bidding_side or 0)
    tally = tally.replace(
        bidder=bidder,
        bidding_side=side,
        meld=_turned(tally.meld, turn),
        counters=_turned(tally.counters, turn),
        tricks=_turned(tally.tricks, turn),
        teams=(),
    )
    lines, totals = _turned(usual.lines, turn), tuple(map(add, before.scores, points))
    return Row(len(before.rows) + 1, tally, usual.made, lines, tuple(points), totals)


def _turned(by_side: tuple[T, ...], places: int) -> tuple[T, ...]:
    return by_side[-places:] + by_side[:-places]

"""The chance of winning the game, which is the measure of every choice."""

from collections.abc import Sequence
from contextlib import suppress
from math import exp, sqrt
from typing import NamedTuple, TypeVar

from pinochle_rules import Game, PluginError, Row, Rules, Standing, View
from pinochle_rules.bots.margins import is_for_money, margin, margin_in_ledgers
from pinochle_rules.bots.pace import pace_at
from pinochle_rules.bots.stakes import Result

T = TypeVar("T")

_STEEPNESS, _LAST_LAP = 1.7, 0.7
"""How fast the chance rises with a lead, and how many deals a leader at the target still needs."""
_FAR = 3
"""With so many deals to go and the scores level, the chance is taken to rise in step with points."""
_TIE_BREAK = 0.001
"""Of choices that win as often, the one with the most points is the best."""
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
        self._pace, self.is_for_money = pace_at(rules), is_for_money(rules)
        self.deals_left = self._deals_left(scores, standing.target, len(standing.rows))
        self.is_in_step = self.is_for_money or (
            self.deals_left >= _FAR and max(scores) - min(scores) <= self._pace.swing / 2
        )
        """Whether every point is worth as much as the next."""
        level = 1 / len(scores)
        luck = self._pace.swing * sqrt(max(self.deals_left, _FAR))
        self.a_game = luck / (_STEEPNESS * level * (1 - level) or 1)
        """The `worth` of turning a sure loss into a sure win."""
        self._now = self._chances(scores, self.deals_left)
        self._after: dict[tuple[int, bool | None, int, int], Sequence[float]] = {}

    def is_at(self, rules: Rules, standing: Standing) -> bool:
        return rules is self._rules and (standing is self._standing or standing == self._standing)

    def outcome(self, view: View, game: Game) -> Outcome:
        """For the seat of `view`, once a sample of it has been played out."""
        assert view.seat is not None
        rules, rows = self._rules, game.sheet[len(view.sheet) :]
        side = rules.side_of(view.seat)
        team = rows[0].tally.team_of(side) if rows else ()
        points = margin(rules, view, game, side, team)
        in_ledgers = margin_in_ledgers(rules, view, game, side, team) if view.ledgers else 0
        if game.winners:
            wins = (side in game.winners) / len(game.winners)
        elif self.is_in_step:
            return Outcome(points, points, self._now[side] + (points - in_ledgers) / self.a_game)
        else:
            left = self._deals_left(game.scores, game.target, len(game.sheet))
            wins = self._chances(game.scores, left)[side]
        return Outcome(self._worth(side, wins, points, in_ledgers), points, wins)

    def estimate(self, side: int, lead: float) -> Outcome:
        """For two sides and a deal that can't end the game, of which only the margin is known."""
        if self.is_in_step:
            return Outcome(lead, lead, self._now[side] + lead / self.a_game)
        gains = [self._pace.gain + (lead if each == side else -lead) / 2 for each in range(2)]
        scores = [sum(each) for each in zip(self._standing.scores, gains, strict=True)]
        left = self._deals_left(scores, self._standing.target, len(self._standing.rows) + 1)
        wins = self._chances(scores, left)[side]
        return Outcome(self._worth(side, wins, lead, 0), lead, wins)

    def worth_of(self, result: Result, bidder: int, side: int) -> float:
        """To a side, if the seat `bidder` has such a result."""
        share = 1 if self._rules.side_of(bidder) == side else -1 / (len(self._now) - 1)
        if self.is_in_step:
            return share * result.margin
        chances = [self._chances_after(result, bidder, part)[side] for part in _DEFENDERS]
        wins = sum(chances) / len(chances)
        return self._worth(side, wins, share * result.margin, share * result.in_ledgers)

    def ends_game(self, result: Result, bidder: int) -> bool:
        """Whether such a result gives the game to the bidder's side."""
        side = self._rules.side_of(bidder)
        return not self.is_in_step and self._chances_after(result, bidder, 1)[side] == 1

    def _worth(self, side: int, wins: float, points: float, in_ledgers: float) -> float:
        if self.is_for_money:
            return points
        return (wins - self._now[side]) * self.a_game + in_ledgers + _TIE_BREAK * points

    def _chances_after(self, result: Result, bidder: int, defenders: float) -> Sequence[float]:
        own, others = round(result.own), round(result.others * defenders)
        if (key := (bidder, result.row.made, own, others)) not in self._after:
            self._after[key] = self._chances_with(self._next_row(result.row, bidder, own, others))
        return self._after[key]

    def _next_row(self, usual: Row, bidder: int, own: int, others: int) -> Row:
        """A row like `usual`, with another bidder and other points."""
        before, tally, side = self._standing, usual.tally, self._rules.side_of(bidder)
        turn = side - (tally.bidding_side or 0)
        tally = tally.replace(
            bidder=bidder,
            bidding_side=side,
            meld=_turned(tally.meld, turn),
            counters=_turned(tally.counters, turn),
            tricks=_turned(tally.tricks, turn),
            teams=(),
        )
        points = tuple([own if each == side else others for each in range(len(before.scores))])
        totals = tuple([sum(each) for each in zip(before.scores, points, strict=True)])
        lines = _turned(usual.lines, turn)
        return Row(len(before.rows) + 1, tally, usual.made, lines, points, totals)

    def _chances_with(self, row: Row) -> Sequence[float]:
        hooks, before = self._rules.hooks, self._standing
        rows, target, winners = (*before.rows, row), before.target, tuple[int, ...]()
        with suppress(PluginError):  # A house rule may be unready for a deal that can't come about.
            if target is not None:
                moved = hooks.pinochle_target(Standing(row.totals, target, rows, ledgers=before.ledgers))
                target = moved
            after = Standing(row.totals, target, rows, ledgers=before.ledgers)
            winners = hooks.pinochle_verdict(after).winners
            if not winners and len(rows) >= self._rules.goal.max_deals:
                winners = after.leaders()
        if winners:
            return [(side in winners) / len(winners) for side in range(len(row.totals))]
        return self._chances(row.totals, self._deals_left(row.totals, target, len(rows)))

    def _deals_left(self, scores: Sequence[float], target: int | None, done: int) -> float:
        left = max(self._rules.goal.max_deals - done, 1)
        if target is None:
            return left
        # Whoever goes out has done better than the average.
        pace = max(self._pace.gain, 0) + self._pace.swing / 8
        return min(max(target - max(scores), 0) / pace + _LAST_LAP, left)

    def _chances(self, scores: Sequence[float], deals_left: float) -> list[float]:
        luck, top = self._pace.swing * sqrt(deals_left), max(scores)
        weights = [exp(_STEEPNESS * (score - top) / luck) for score in scores]
        total = sum(weights)
        return [each / total for each in weights]


def _turned(by_side: tuple[T, ...], places: int) -> tuple[T, ...]:
    return by_side[-places:] + by_side[:-places]

"""The effects on a deal's score and on the end of the game."""

import ast
from collections.abc import Generator, Iterator
from math import prod
from typing import ClassVar

from pinochle_rules import (
    Ledger,
    Line,
    Payment,
    Row,
    Rules,
    Sentence,
    Standing,
    Tally,
    Verdict,
    hookimpl,
)
from pinochle_rules.plugins._stakes import need_name
from pinochle_rules.plugins.own_rules.facts import UNSCORED
from pinochle_rules.plugins.own_rules.mistakes import MOST_TIMES
from pinochle_rules.plugins.own_rules.moments import Moment
from pinochle_rules.plugins.own_rules.names import AFTER_THE_DEAL, Topic
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.situations import OfRow, Scored, sides_dealt_in
from pinochle_rules.plugins.own_rules.terms import Terms, value_if_known

_Multipliers = list[tuple[str, int]]
_DOES_NOTHING = {("add", 0), ("pay", 0), ("times", 1)}
_PLAYERS = ("other", "defender", "opponent", "bidder", "dealer", "partner", "winner", "player")


class Scoring(OwnRule):
    """An effect that is asked for each side of a deal that is scored."""

    part = "score"

    def applies(self, side: Scored) -> bool:
        return side.tally.outcome not in UNSCORED and bool(self.holds(side))

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if not self.has_amount:
            return
        terms = Terms(self._amount, rules, self.moment(rules))
        amounts = [value_if_known(terms.number(x)) for x in _branches(self._amount.tree)]
        fraction = next((x for x in amounts if x is not None and x != int(x)), None)
        scores = [name for name, ledger in rules.ledgers.items() if ledger.is_score]
        if scores and self.effect in ("add", "score"):
            words = f"does nothing, as the {scores[0]} are the score. Use pay, with that ledger."
            yield self.effect, words
        elif fraction is not None:
            mend = 'For a share of the score, write add = "points / 2" or the like.'
            yield self.effect, f"is not whole, so it counts as {int(fraction)}. {mend}"
        elif len(amounts) == 1 and (self.effect, amounts[0]) in _DOES_NOTHING:
            yield self.effect, f"is {amounts[0]}, so the rule does nothing. Give another number."


def _branches(node: ast.expr) -> list[ast.expr]:
    """The amounts that `x if c else y` chooses among."""
    if isinstance(node, ast.IfExp):
        return [*_branches(node.body), *_branches(node.orelse)]
    return [node]


class Add(Scoring):
    effect, has_amount = "add", True
    knows = AFTER_THE_DEAL | {Topic.POINTS}

    def moment(self, rules: Rules) -> Moment:
        return Moment(self.knows, of_others=AFTER_THE_DEAL)

    @hookimpl
    def pinochle_bonus(
        self,
        tally: Tally,
        side: int,
        made: bool | None,
        points: int,
        standing: Standing,
        rules: Rules,
    ) -> Line | None:
        scored = Scored(rules, standing, tally, side, made)
        scored.points = points
        amount = self.amount(scored) if self.applies(scored) else 0
        return Line(self.says, amount) if amount else None


class Times(Scoring):
    effect, has_amount = "times", True

    # A wrapper, so that it sees the factors so far, and many rules cannot make a score endless.
    @hookimpl(wrapper=True)
    def pinochle_multiplier(
        self, tally: Tally, side: int, made: bool | None, standing: Standing, rules: Rules
    ) -> Generator[None, _Multipliers, _Multipliers]:
        others = yield
        scored = Scored(rules, standing, tally, side, made)
        if not self.applies(scored):
            return others
        most = MOST_TIMES // abs(prod(factor or 1 for _, factor in others)) or 1
        factor = max(-most, min(self.amount(scored), most))
        return others if factor == 1 else [*others, (self.says, factor)]


class Score(Scoring):
    effect, has_amount = "score", True

    @hookimpl
    def pinochle_base_score(
        self, tally: Tally, side: int, made: bool | None, standing: Standing, rules: Rules
    ) -> list[Line] | None:
        scored = Scored(rules, standing, tally, side, made)
        return [Line(self.says, self.amount(scored))] if self.applies(scored) else None


class Result(Scoring):
    effect, knows = "result", AFTER_THE_DEAL - {Topic.RESULT}
    sure: ClassVar = {"bidder": True, "defender": False, "played": True, "conceded": False}

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if all(action.verb != "bid" for action in rules.all_actions):
            yield "result", "needs a bidder, and nobody bids at this table. Take the rule out."

    @hookimpl
    def pinochle_bid_made(self, tally: Tally, standing: Standing, rules: Rules) -> bool | None:
        bidder = Scored(rules, standing, tally, tally.bidding_side or 0)
        return self.options.result == "made" if bidder.played and self.holds(bidder) else None

    @hookimpl
    def pinochle_bonus(
        self, tally: Tally, side: int, made: bool | None, standing: Standing, rules: Rules
    ) -> Line | None:
        """A line of no points, as the count alone may not explain the result."""
        if side != tally.bidding_side or made is None:
            return None
        if made != self.pinochle_bid_made(tally, standing, rules):
            return None
        if made:
            return Line(Sentence("made_by_rule", "made: {reason}", reason=self.says), 0)
        return Line(Sentence("set_by_rule", "set: {reason}", reason=self.says), 0)


class Pay(Scoring):
    effect, more_keys, has_amount = "pay", ("ledger", "to"), True
    part, knows = "stakes", AFTER_THE_DEAL | {Topic.POINTS, Topic.ACCOUNT}

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._ledger, self._to = options.ledger or "stakes", options.to or "others"
        self._is_to_account = self._to not in ("others", "bidder", "nobody")

    def moment(self, rules: Rules) -> Moment:
        known = self.knows if self._is_to_account else self.knows - {Topic.ACCOUNT}
        return Moment(known, known)

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if self._is_to_account and any(word in self._to for word in _PLAYERS):
            yield "to", 'names an account that is no player\'s. Write "others" or "bidder".'

    @hookimpl
    def pinochle_ledgers(self, rules: Rules) -> dict[str, Ledger]:
        accounts = {need_name(rules, self._to, self.key("to")): 0} if self._is_to_account else {}
        ledger = Ledger((), accounts, is_zero_sum=self._to != "nobody")
        return {need_name(rules, self._ledger, self.key("ledger")): ledger}

    @hookimpl
    def pinochle_payments(self, row: Row, standing: Standing, rules: Rules) -> list[Payment]:
        payments = []
        for side in sides_dealt_in(rules, row.tally):
            payer = OfRow(rules, standing, row, side)
            payer.account = standing.ledgers[self._ledger].accounts.get(self._to, 0)
            if not self.applies(payer):
                continue
            amount = self.amount(payer)
            if self._to == "nobody":
                payments.append(Payment(self._ledger, self.says, -amount, to=side))
            for payee in self._payees(rules, row.tally, side):
                payments.append(Payment(self._ledger, self.says, amount, to=payee, by=side))
        return payments

    def _payees(self, rules: Rules, tally: Tally, side: int) -> list[int] | list[str]:
        if self._is_to_account:
            return [self._to]
        sides = {"others": range(len(rules.sides)), "bidder": tally.team_of(tally.bidding_side)}
        return [each for each in sides.get(self._to, ()) if each not in tally.team_of(side)]


class Win(OwnRule):
    effect, part = "win", "ending"
    knows = AFTER_THE_DEAL | {Topic.POINTS}

    @hookimpl
    def pinochle_verdict(self, standing: Standing, rules: Rules) -> Verdict | None:
        row, sides = standing.rows[-1], [*range(len(rules.sides))]
        if self.reads(Topic.MELD, Topic.PLAY):  # Nobody wins for taking no trick with no cards.
            sides = [] if row.tally.outcome == "thrown_in" else sides_dealt_in(rules, row.tally)
        winners = tuple([side for side in sides if self.holds(OfRow(rules, standing, row, side))])
        return Verdict(winners) if winners else None

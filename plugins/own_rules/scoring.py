"""The effects on a deal's score and on the end of the game."""

from collections.abc import Callable, Generator, Iterator
from math import prod

from pinochle_rules import (
    Fact,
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
from pinochle_rules.plugins._stakes import is_name, need_name
from pinochle_rules.plugins.own_rules.facts import UNSCORED
from pinochle_rules.plugins.own_rules.mistakes import MOST_TIMES, Mistake
from pinochle_rules.plugins.own_rules.moments import Moment
from pinochle_rules.plugins.own_rules.names import AFTER_THE_DEAL, NAMES, Topic
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.reading import is_read_as_a_name
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.situations import OfRow, Scored, sides_dealt_in
from pinochle_rules.plugins.own_rules.terms import Terms, value_if_known

_Multipliers = list[tuple[str, int]]


class _Scoring(OwnRule):
    part = "score"

    def applies(self, side: Scored) -> bool:
        return side.tally.outcome not in UNSCORED and bool(self.holds(side))

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if not self.has_amount:
            return
        exact = value_if_known(
            Terms(self._amount, rules, self.moment(rules)).number(self._amount.tree)
        )
        scores = [name for name, ledger in rules.ledgers.items() if ledger.is_score]
        if scores and self.effect in ("add", "score"):
            words = f"does nothing, as the {scores[0]} are the score. Use pay, with that ledger."
            yield self.effect, words
        elif exact is not None and exact != int(exact):
            mend = 'For a share of the score, write add = "points / 2" or the like.'
            yield self.effect, f"is not whole, so it counts as {int(exact)}. {mend}"
        elif exact is not None and exact == {"add": 0, "pay": 0, "times": 1}.get(self.effect):
            yield self.effect, f"is {exact}, so the rule does nothing. Give another number."


class Add(_Scoring):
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


class Times(_Scoring):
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


class Score(_Scoring):
    effect, has_amount = "score", True

    @hookimpl
    def pinochle_base_score(
        self, tally: Tally, side: int, made: bool | None, standing: Standing, rules: Rules
    ) -> list[Line] | None:
        scored = Scored(rules, standing, tally, side, made)
        return [Line(self.says, self.amount(scored))] if self.applies(scored) else None


class Lose(_Scoring):
    """What is lost decides the bid, unless the rule itself goes by whether that was made."""

    effect, knows = "lose", AFTER_THE_DEAL - {Topic.KEPT}

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        if self.reads(Topic.RESULT):
            mark = hookimpl(specname="pinochle_base_score", tryfirst=True)
            self.base_score = mark(self._after_the_bid())
        else:
            self.drop = hookimpl(specname=f"pinochle_drop_{options.lose}")(self._before_the_bid())

    def _before_the_bid(self) -> Callable[..., str | None]:
        def drop(tally: Tally, side: int, standing: Standing, rules: Rules) -> str | None:
            return self.says if self.applies(Scored(rules, standing, tally, side)) else None

        return drop

    def _after_the_bid(self) -> Callable[..., list[Line] | None]:
        def base_score(
            tally: Tally,
            side: int,
            meld: int,
            counters: int,
            made: bool | None,
            standing: Standing,
            rules: Rules,
        ) -> list[Line] | None:
            is_meld = self.options.lose == "meld"
            amount = meld if is_meld else counters
            if not amount or not self.applies(Scored(rules, standing, tally, side, made)):
                return None
            if is_meld:
                text = "meld of {amount} lost: {reason}"
                label, meld = Sentence("meld_lost", text, amount=amount, reason=self.says), 0
            else:
                text = "counters of {amount} lost: {reason}"
                label, counters = (
                    Sentence("counters_lost", text, amount=amount, reason=self.says),
                    0,
                )
            rest = rules.hooks.pinochle_base_score(tally, side, meld, counters, made, standing)
            return [Line(label, 0), *rest]

        return base_score


class Result(_Scoring):
    effect, knows = "result", AFTER_THE_DEAL - {Topic.RESULT}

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


class Pay(_Scoring):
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
        is_of_players = any(
            word in self._to for word in ("other", "defender", "opponent", "bidder")
        )
        if self._is_to_account and is_of_players:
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
        row, sides = standing.rows[-1], range(len(rules.sides))
        winners = tuple([side for side in sides if self.holds(OfRow(rules, standing, row, side))])
        return Verdict(winners) if winners else None


class Ask(OwnRule):
    effect, more_keys, part = "ask", ("counted",), "score"
    knows = frozenset()

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        if options.when is not None:
            raise Mistake("when", "does not go with ask. Put it in a rule that reads the answer.")
        if name in NAMES or not is_name(name) or not is_read_as_a_name(name):
            raise Mistake(None, "is read by its name, and that one cannot serve. Choose another.")

    @hookimpl
    def pinochle_all_facts(self) -> dict[str, Fact]:
        assert self.options.ask
        label = self.name.replace("_", " ").capitalize()
        fact = Fact(self.options.ask, label, stops_count=self.options.counted is False)
        return {self.name: fact}

    @hookimpl
    def pinochle_check_tally(self, tally: Tally) -> str | None:
        """Any answer stops the count, even a no."""
        if self.options.counted is False and tally.facts.get(self.name) is False:
            text = "a deal that is counted has no answer for {name}. Leave that out"
            return Sentence("answer_stops_count", text, name=self.name)
        return None

    @hookimpl(wrapper=True)
    def pinochle_drop_meld(
        self, tally: Tally, side: int, counters: int, standing: Standing, rules: Rules
    ) -> Generator[None, list[str], list[str]]:
        """With no count, meld is kept or lost as it is when there is no play."""
        reasons = yield
        is_uncounted = self.options.counted is False and self.name in tally.facts
        if not is_uncounted or tally.outcome != "played":
            return reasons
        unplayed = tally.replace(outcome="set")
        return rules.hooks.pinochle_drop_meld(unplayed, side, counters, standing)

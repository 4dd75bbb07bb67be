"""What a contract wins and loses at one table, found by entering deals on its score sheet.

Those deals have no named melds, so what a ledger pays for one counts only in samples. Under a rule
that has `pinochle_tally` no sheet can tell the stakes, and bids are tried in samples too.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from pinochle_rules import IllegalAction, PluginError, Row, Rules, ScoreSheet, Standing, Tally, Team
from pinochle_rules.bots.card_values import CardValues
from pinochle_rules.bots.margins import margin_in_ledgers
from pinochle_rules.questions import most_reachable

_DEALER = 0


class Result(NamedTuple):
    """How an ordinary deal is scored."""

    row: Row
    own: float
    """The points of the bidder's side."""
    others: float
    """The average points of the other sides."""
    in_ledgers: float
    """The margin of the bidder's side in what is not the score."""

    @property
    def margin(self) -> float:
        return self.own - self.others + self.in_ledgers

    def with_others(self, others: float) -> "Result":
        return Result(self.row, self.own, others, self.in_ledgers)


class Stakes(NamedTuple):
    """What a bid brings, if it is made and if it is not."""

    made: Result
    set: Result
    total: int
    """The meld and counters with which it is `made`."""
    a_point: float
    """What each point more adds."""

    def made_with(self, total: float) -> Result:
        row, own, others, in_ledgers = self.made
        return Result(row, own + (total - self.total) * self.a_point, others, in_ledgers)


class _Scored(NamedTuple):
    meld: int
    counters: int
    result: Result


class Contracts:
    """How contracts in one trump are scored. The first seat that is dealt in stands for any."""

    def __init__(self, values: CardValues) -> None:
        self._values, rules = values, values.rules
        self._rules, self._seats = rules, rules.seats_in(_DEALER)
        self._bidder, self._side = self._seats[0], rules.side_of(self._seats[0])
        self._facts, teams = _teams(rules, self._seats)
        team = next((each for each in teams if self._side in each.sides), Team((self._side,)))
        self._others = [x for x in map(rules.side_of, self._seats) if x not in team.sides]
        """The side of each opponent."""
        self.partners = len(self._seats) - len(self._others) - 1
        self.melding_partners = (
            self.partners if team.pools_meld else len(rules.sides[self._side]) - 1
        )
        self._blank = ScoreSheet(rules)
        self._standing = Standing(self._blank.scores, self._blank.target, ledgers=rules.ledgers)

    def reach(self, meld: int, counters: int) -> int:
        """The highest bid that is made with so much."""
        try:
            return most_reachable(self._rules, self._tally(meld, counters), self._standing) or 0
        except PluginError:  # A house rule may be unready for a deal that can't come about.
            return meld + counters

    def stakes(self, bid: int, usual_meld: int) -> Stakes | None:
        """None if the sheet takes no ordinary deal at this bid. `usual_meld` is that of a hand."""
        total, trick = self._values.counters, round(self._values.trick) or 1
        share = 0.45 + 0.55 * (self.partners + 1) / len(self._seats)
        good, poor = round(share * total), max(min(round((share - 0.2) * total), bid - trick), 0)
        ample, scant = max(bid + 2 * trick - good, usual_meld), max(bid - trick - poor, 0)

        def scored(made: bool, *deals: tuple[int, int]) -> _Scored | None:
            """The first of these melds and counters that comes out as `made`."""
            tries = (self._scored(bid, made, *each, usual_meld) for each in deals)
            return next(filter(None, tries), None)

        # A house rule may ask for more than the bid, or let less do.
        made = scored(True, (ample, good), (ample, total - trick), (ample + bid, total - trick))
        failed = scored(False, (scant, poor), (scant // 2, poor // 2), (0, 0))
        if made is None or failed is None:
            return None
        more = scored(True, (made.meld + trick, made.counters)) or made
        a_point = (more.result.margin - made.result.margin) / trick
        # Whether the defenders save their meld may turn on a few counters, so take the mean of two.
        shift = min(round(total / 8), made.counters)
        harder = scored(True, (made.meld + shift, made.counters - shift)) or made
        others = (made.result.others + harder.result.others) / 2
        return Stakes(
            made.result.with_others(others), failed.result, made.meld + made.counters, a_point
        )

    def _scored(
        self, bid: int, made: bool, meld: int, counters: int, usual_meld: int
    ) -> _Scored | None:
        """None if the sheet does not take the deal, or if it does not come out as `made`."""
        trump = self._values.trump or "none"
        for entry in self._entries(meld, counters, usual_meld, made):
            sheet = self._blank.copy()
            try:
                row = sheet.add(bidder=self._bidder, bid=bid, trump=trump, **entry)
            except (IllegalAction, PluginError):
                continue
            own = row.points[self._side]
            others = (sum(row.points) - own) / (len(row.points) - 1 or 1)
            in_ledgers = margin_in_ledgers(self._rules, self._blank, sheet, self._side, ())
            result = Result(row, own, others, in_ledgers)
            return _Scored(meld, counters, result) if row.made == made else None
        return None

    def _entries(
        self, meld: int, counters: int, usual_meld: int, made: bool
    ) -> Iterator[dict[str, Any]]:
        """The same deal in the forms that a table may want it."""
        tally = self._tally(meld, counters)
        outcomes, unplayed = ["played"], "made" if made else "set"
        if any(each.outcome == unplayed for each in self._rules.all_endings):
            outcomes.append(unplayed)
        for outcome, theirs in product(outcomes, (usual_meld, 0)):
            melds = [own + theirs * self._others.count(x) for x, own in enumerate(tally.meld)]
            entry = {"dealer": _DEALER, "facts": self._facts, "meld": melds, "outcome": outcome}
            if outcome != "played":
                yield entry
                continue
            yield entry | {"counters": tally.counters}
            yield entry | {"counters": tally.counters, "tricks": self._tricks(tally)}

    def _tricks(self, tally: Tally) -> list[int]:
        """For a sheet that asks. They go by the counters, so a side with none has no trick."""
        total, counters = self._rules.all_tricks, sum(tally.counters) or 1
        tricks = [max(total * each // counters, 1) if each else 0 for each in tally.counters]
        tricks[tricks.index(max(tricks))] += total - sum(tricks)
        return tricks

    def _tally(self, meld: int, counters: int) -> Tally:
        """A deal in which the bidder has all that the team takes."""
        taken = [0] * len(self._rules.sides)
        each, odd = divmod(self._values.counters - counters, len(self._others) or 1)
        for place, side in enumerate(self._others):
            taken[side] += each + (place < odd)
        taken[self._side] = counters
        return Tally(
            bidder=self._bidder,
            bidding_side=self._side,
            bid=meld + counters,
            trump=self._values.trump,
            meld=tuple([meld if side == self._side else 0 for side in range(len(taken))]),
            counters=tuple(taken),
            tricks=tuple([int(points != 0) for points in taken]),
            tricks_counted=False,
            facts=self._facts,
            dealer=_DEALER,
            melds=((),) * len(taken),
        )


def _teams(rules: Rules, seats: tuple[int, ...]) -> tuple[dict[str, int], tuple[Team, ...]]:
    """The teams of an ordinary deal. If they go by a fact, that names the seat after the bidder."""
    other = {"seat": seats[1], "side": rules.side_of(seats[1])}
    named = [{name: other[str(x.kind)]} for name, x in rules.all_facts.items() if x.kind in other]
    for facts in ({}, *named):
        with suppress(PluginError):
            if teams := rules.hooks.pinochle_teams(_DEALER, seats[0], facts):
                return facts, tuple(teams)
    return {}, ()

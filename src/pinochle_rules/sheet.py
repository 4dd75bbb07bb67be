"""The score sheet, for a table that plays with real cards."""

from collections.abc import Iterable
from typing import get_args

from pinochle_rules.core.cards import Suit
from pinochle_rules.core.errors import IllegalAction, Refusal
from pinochle_rules.core.refusals import game_over
from pinochle_rules.core.rules import Rules
from pinochle_rules.core.scoring import score
from pinochle_rules.core.seating import (
    by_side,
    first_standing,
    is_text,
    listed,
    need_rules,
    read_names,
)
from pinochle_rules.core.tally import Outcome, Row, Tally
from pinochle_rules.core.trace import Trace, scored_deal, trace_score
from pinochle_rules.core.words import quote, suggest


class ScoreSheet:
    """Keeps score through the same hooks as a game, so the two always agree."""

    def __init__(
        self,
        rules: Rules,
        *,
        names: Iterable[str] | None = None,
        scores: Iterable[int] | None = None,
    ) -> None:
        need_rules(rules)
        self.rules = rules
        self.names = read_names(rules, names)
        self._first = self._standing = first_standing(rules, scores)

    def __repr__(self) -> str:
        return f"<ScoreSheet of {self.rules.name}: {len(self.rows)} rows, {self.scores}>"

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._standing.rows

    @property
    def scores(self) -> tuple[int, ...]:
        return self._standing.scores

    @property
    def target(self) -> int:
        return self._standing.target

    @property
    def winners(self) -> tuple[int, ...]:
        return self._standing.verdict.winners

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def end_reason(self) -> str | None:
        return self._standing.verdict.reason

    def add(
        self,
        *,
        bidder: int | None = None,
        bid: int | None = None,
        meld: Iterable[int] | None = None,
        counters: Iterable[int] | None = None,
        tricks: Iterable[int] | None = None,
        buried: int = 0,
        trump: str | None = None,
        declared: Iterable[str] = (),
        outcome: Outcome = "played",
    ) -> Row:
        """Score one deal. `bidder` is a seat, and the lists go by side.

        `counters` includes the last trick, but not the counters that the bidder `buried`.
        Without `tricks`, a side with counters took one.
        """
        if self.is_over:
            raise game_over()
        if outcome not in (outcomes := get_args(Outcome)):
            raise _impossible(f"there is no outcome {quote(outcome)}. {suggest(outcome, outcomes)}")
        words = listed(declared)
        if words is None or not all(map(is_text, words)):
            raise _impossible('declared must be a list of words, as in ["moon"]')
        for word in words:
            if word not in (known := self.rules.all_declarations):
                reason = f"no house rule here declares {quote(word)}. {suggest(word, known)}"
                raise Refusal("unknown_declaration", reason, word=word).error("score that deal")
        taken = self._by_side("counters", counters)
        took = [min(points, 1) for points in taken] if tricks is None else tricks
        tally = Tally(
            outcome=outcome,
            bidder=bidder,
            bidding_side=None if bidder is None else self.rules.side_of(bidder),
            bid=None if bid is None else _count("bid", bid),
            trump=None if trump is None else Suit(trump),
            meld=self._by_side("meld", meld),
            counters=taken,
            tricks=self._by_side("tricks", took),
            tricks_counted=tricks is not None,
            buried=_count("buried", buried),
            declared=words,
        )
        for objection in self.rules.hooks.pinochle_check_tally(tally):
            assert isinstance(objection, Refusal)
            raise objection.error("score that deal")
        self._standing = score(self.rules, self._standing, tally)
        return self.rows[-1]

    def trace_score(self, deal: int | None = None) -> Trace:
        """Which plugin said what of the score of a deal, or of the latest."""
        place, before = scored_deal(deal, len(self.rows)), self._first
        for row in self.rows[:place]:
            before = score(self.rules, before, row.tally)
        return trace_score(self.rules, before, self.rows[place].tally)

    def _by_side(self, what: str, values: Iterable[int] | None) -> tuple[int, ...]:
        if values is None:
            return (0,) * len(self.rules.sides)
        return tuple(
            _count(what, each) for each in by_side(self.rules, what, values, IllegalAction)
        )


def _count(what: str, value: int) -> int:
    if type(value) is not int or value < 0:
        raise _impossible(f"{what} takes whole numbers from 0, not {quote(value)}")
    return value


def _impossible(reason: str) -> IllegalAction:
    return Refusal("bad_row", reason).error("score that deal")

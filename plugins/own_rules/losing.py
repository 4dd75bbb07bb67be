"""The effect that loses meld or counters.

What is lost decides the bid. But a rule that goes by whether the bid was made cannot decide that
too, so the bid is then settled as if no such rule were there.
"""

from collections.abc import Generator
from contextvars import ContextVar
from typing import NamedTuple

from pinochle_rules import Rules, Standing, Tally, hookimpl
from pinochle_rules.plugins.own_rules.names import AFTER_THE_DEAL, Topic
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.scoring import Scoring
from pinochle_rules.plugins.own_rules.situations import Scored
from pinochle_rules.questions import meld_that_counts


class _Settled(NamedTuple):
    """The latest answer is kept, as each rule asks for it again."""

    rules: Rules
    standing: Standing
    tally: Tally
    made: bool


_latest: ContextVar[_Settled | None] = ContextVar("latest", default=None)
_is_settling = ContextVar("is_settling", default=False)


class Lose(Scoring):
    effect, knows = "lose", AFTER_THE_DEAL - {Topic.KEPT}

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        is_after_the_bid = self.reads(Topic.RESULT)

        @hookimpl(specname=f"pinochle_drop_{options.lose}")
        def drop(tally: Tally, side: int, standing: Standing, rules: Rules) -> str | None:
            if is_after_the_bid and _is_settling.get():
                return None
            made = _made(rules, standing, tally) if is_after_the_bid else None
            return self.says if self.applies(Scored(rules, standing, tally, side, made)) else None

        self.drop = drop
        if is_after_the_bid:
            self.keep_the_result = _keep_the_result


@hookimpl(specname="pinochle_bid_made", wrapper=True)
def _keep_the_result(tally: Tally, standing: Standing, rules: Rules) -> Generator[None, bool, bool]:
    made = yield
    return made if _is_settling.get() else bool(_made(rules, standing, tally))


def _made(rules: Rules, standing: Standing, tally: Tally) -> bool | None:
    side, hooks, latest = tally.bidding_side, rules.hooks, _latest.get()
    if side is None or tally.outcome in ("made", "failed"):
        return None if side is None else tally.outcome == "made"
    if latest and latest.rules is rules and latest.standing is standing and latest.tally == tally:
        return latest.made
    token = _is_settling.set(True)
    try:
        meld = meld_that_counts(rules, tally, side, standing)
        counters = hooks.pinochle_side_counters(tally, side, standing)
        if counters and hooks.pinochle_drop_counters(tally, side, counters, standing):
            counters = 0
        made = hooks.pinochle_bid_made(tally, meld, counters, standing)
    finally:
        _is_settling.reset(token)
    _latest.set(_Settled(rules, standing, tally, made))
    return made

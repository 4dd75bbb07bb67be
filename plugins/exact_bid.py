"""The bid is tested on the exact count, before any rounding.

It matters with `round_counters`. A side that makes its bid still scores the rounded counters.
"""

from pinochle_rules import Line, Rules, Sentence, Standing, Tally, hookimpl
from pinochle_rules.questions import counters_taken, meld_that_counts

fits = ("auction",)
part = "score"


# It goes first and asks again, so that every other rule judges the exact count too.
@hookimpl(tryfirst=True)
def pinochle_bid_made(
    tally: Tally, meld: int, counters: int, standing: Standing, rules: Rules
) -> bool | None:
    side, hooks = tally.bidding_side or 0, rules.hooks
    exact = counters_taken(rules, tally, side)
    credited = hooks.pinochle_side_counters(tally, side, standing)
    if counters == exact or hooks.pinochle_drop_counters(tally, side, credited, standing):
        return None
    return hooks.pinochle_bid_made(tally, meld, exact, standing)


@hookimpl
def pinochle_bonus(
    tally: Tally, side: int, made: bool | None, standing: Standing, rules: Rules
) -> Line | None:
    """A line of no points, where the rounded counters alone would give the other result."""
    if side != tally.bidding_side or tally.bid is None or tally.outcome != "played":
        return None
    meld, exact = meld_that_counts(rules, tally, side, standing), counters_taken(rules, tally, side)
    rounded = rules.hooks.pinochle_side_counters(tally, side, standing)
    if made != (meld + exact >= tally.bid) or made == (meld + rounded >= tally.bid):
        return None
    text = "the bid goes by the exact count, which is {count} before rounding"
    return Line(Sentence("exact_count", text, count=meld + exact), 0)

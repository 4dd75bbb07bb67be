"""A bid that is above the meld of the bidder's side plus all the counters is set without play. The
other sides score their meld.

The bid is tested as soon as the meld is shown. A Durch is never set in this way.

On a score sheet: give `outcome="set"`, `meld` and `trump`, and no counters.
"""

from pinochle_rules import Deal, Rules, Sentence, Tally, hookimpl, only
from pinochle_rules.plugins._counts import meld_that_counts
from pinochle_rules.variants.common import side_meld

fits = ("auction",)
part = "score"
keywords = ("board set", "impossible", "overbid")


@hookimpl
def pinochle_all_outcomes() -> list[str]:
    return ["set"]


# It goes last, so that another rule may end the deal first.
@hookimpl(trylast=True)
@only(phase="meld")
def pinochle_phase_ended(deal: Deal, rules: Rules) -> None:
    # A contract that is declared before the meld, such as a Durch, does not rest on the count.
    if deal.bidder is None or deal.outcome or deal.declared:
        return
    meld = meld_that_counts(rules, side_meld(deal, deal.bidder))
    if (most := meld + rules.all_counters(deal.trump)) < (deal.bid or 0):
        text = "With every counter the bidder's side would have only {amount}, so it is set."
        deal.announce("set", Sentence("set_out_of_reach", text), deal.bidder, amount=most)
        deal.end("set")


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules) -> str | None:
    if tally.bidding_side is None or tally.outcome != "played" or tally.declared:
        return None
    meld = meld_that_counts(rules, tally.meld[tally.bidding_side])
    if (most := meld + rules.all_counters(tally.trump)) < (tally.bid or 0):
        text = 'the bidder could reach only {most}. Give the outcome "set", and no counters'
        return Sentence("bid_is_out_of_reach", text, most=most)
    return None

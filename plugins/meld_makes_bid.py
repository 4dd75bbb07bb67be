"""If the bidder's side has the bid in meld alone, it is made with no play. Each side scores its
meld.

On a score sheet: give `outcome="made"` and `meld`, and no counters.
"""

from pinochle_rules import Deal, Rules, Sentence, Tally, hookimpl, only
from pinochle_rules.plugins._counts import meld_that_counts
from pinochle_rules.variants.common import side_meld

fits = ("auction",)
part = "score"
keywords = ("lay down",)


@hookimpl
def pinochle_all_outcomes() -> list[str]:
    return ["made"]


# It goes last, so that another rule may set the bidder first.
@hookimpl(trylast=True)
@only(phase="meld")
def pinochle_phase_ended(deal: Deal) -> None:
    if deal.bidder is None or deal.outcome:
        return
    meld = meld_that_counts(deal.rules, side_meld(deal, deal.bidder))
    if meld >= max(deal.bid or 0, 1):
        text = Sentence("made_by_meld", "A meld of {amount} makes the bid.")
        deal.announce("made", text, deal.bidder, amount=meld)
        deal.end("made")


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules) -> str | None:
    if tally.bidding_side is None or tally.declared:
        return None
    meld, bid = meld_that_counts(rules, tally.meld[tally.bidding_side]), tally.bid or 0
    if (
        tally.outcome == "made"
        and meld < bid
        and not rules.options.get("plugins.challenge.give_up")
    ):
        text = "a meld of {meld} does not make {bid} alone. Give the counters, and no outcome"
        return Sentence("meld_is_short", text, meld=meld, bid=bid)
    if tally.outcome in ("played", "conceded") and meld >= max(bid, 1):
        text = 'the meld makes the bid, so give the outcome "made" and no counters'
        return Sentence("meld_is_enough", text)
    return None

"""Only the bidder melds. The other players show and score none.

Not even the bidder's partner melds.

On a score sheet: give every other side a `meld` of 0.
"""

from pinochle_rules import Deal, Rules, Sentence, Tally, hookimpl

fits = ("auction",)
part = "meld"


@hookimpl
def pinochle_bar_meld(deal: Deal, seat: int) -> str | None:
    return None if seat == deal.bidder else Sentence("only_the_bidder", "only the bidder does")


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules) -> str | None:
    own = None if tally.bidder is None else rules.side_of(tally.bidder)
    if tally.outcome == "stopped":  # It names no bidder, so that may be any one side.
        own = tally.meld.index(max(tally.meld))
    if any(meld for side, meld in enumerate(tally.meld) if side != own):
        return Sentence("others_meld_nothing", "only the bidder melds. Give the others a meld of 0")
    return None

"""A side that plays the deal out and is set loses twice the bid.

A bidder who concedes, or is set without play, loses the bid only once.
"""

from pinochle_rules import Sentence, Tally, hookimpl

fits = ("auction",)
part = "score"
keywords = ("double bate", "bete")


@hookimpl
def pinochle_multiplier(tally: Tally, side: int, made: bool | None) -> tuple[str, int] | None:
    if side == tally.bidding_side and tally.outcome == "played" and not made:
        return Sentence("doubled_for_set", "doubled for a set in play"), 2
    return None

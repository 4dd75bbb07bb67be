"""Only a side that has just made its bid can win."""

from pinochle_rules import Standing, Verdict, hookimpl

fits = ("auction",)


@hookimpl
def pinochle_verdict(standing: Standing) -> Verdict:
    row = standing.rows[-1]
    side = row.tally.bidding_side
    if side is not None and row.made and standing.scores[side] >= standing.target:
        return Verdict((side,), "target")
    return Verdict()

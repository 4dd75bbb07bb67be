"""Only a side that has just made its bid can win."""

from pinochle_rules import Rules, Standing, Verdict, hookimpl
from pinochle_rules.variants.common import out_by_bidding

fits = ("auction",)


@hookimpl
def pinochle_check_rules(rules: Rules) -> None:
    if rules.goal.target is None:
        raise rules.error(": bid_out needs a target. Give one, or switch it off.", "game.target")


@hookimpl
def pinochle_verdict(standing: Standing) -> Verdict:
    sides = out_by_bidding(standing)
    return Verdict(sides, "target") if sides else Verdict()

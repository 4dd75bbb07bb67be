"""The dealer's side gains 2 in a deal that is played out."""

from pinochle_rules import Line, hookimpl


@hookimpl
def pinochle_bonus(tally, side, rules):
    if tally.outcome == "played" and side == rules.side_of(tally.dealer):
        return Line("dealt", 2)
    return None

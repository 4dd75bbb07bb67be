"""A side that is set loses three times the bid."""

from pinochle_rules import hookimpl


@hookimpl
def pinochle_multiplier(tally, side, made):
    return ("tripled", 3) if made is False and side == tally.bidding_side else None

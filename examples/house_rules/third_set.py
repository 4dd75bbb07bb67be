"""Every third time that a side is set in a game, it loses double."""

from pinochle_rules import Standing, Tally, hookimpl

fits = ("auction",)


@hookimpl
def pinochle_multiplier(
    tally: Tally, side: int, made: bool | None, standing: Standing
) -> tuple[str, int] | None:
    earlier = sum(row.tally.bidding_side == side and not row.made for row in standing.rows)
    if side == tally.bidding_side and not made and earlier % 3 == 2:
        return "doubled for a third set", 2
    return None

"""A trick by either defender saves the meld of both, and each scores the counters of both.

Each defender scores their own meld, plus the counters of all the defenders. With
`scoring.save_meld = "counter"`, it takes a counter by any defender to save their melds.

On a score sheet: enter each player's own counters, and the sheet pools them.
"""

from pinochle_rules import Rules, Tally, hookimpl

fits = ("cutthroat",)
part = "score"
keywords = ("defense", "opponents")


@hookimpl
def pinochle_side_counters(tally: Tally, side: int) -> int | None:
    return _pooled(tally, side, tally.counters)


@hookimpl
def pinochle_saves_meld(tally: Tally, side: int, rules: Rules) -> bool | None:
    needed = tally.counters if rules.options["scoring.save_meld"] == "counter" else tally.tricks
    return True if _pooled(tally, side, needed) else None


def _pooled(tally: Tally, side: int, by_side: tuple[int, ...]) -> int | None:
    """What both defenders have, if `side` is one of them."""
    if tally.bidding_side is None or side == tally.bidding_side:
        return None
    return sum(by_side) - by_side[tally.bidding_side]

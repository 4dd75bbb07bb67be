"""With spades trump, the bidder's side wins or loses double."""

from pinochle_rules import Suit, Tally, hookimpl

fits = ("auction",)


@hookimpl
def pinochle_multiplier(tally: Tally, side: int) -> tuple[str, int] | None:
    if side == tally.bidding_side and tally.trump is Suit.SPADES:
        return "doubled for spades", 2
    return None


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    # A bidder may be set before trump is named, but then no meld has been counted.
    was_named = tally.outcome in ("played", "conceded") or (
        tally.outcome == "set" and any(tally.meld)
    )
    if was_named and tally.trump is None:
        return "spades count double, so give the trump"
    return None

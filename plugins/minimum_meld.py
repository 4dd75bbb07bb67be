"""A side needs a certain amount of meld for any of it to count."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Deal, Rules, Tally, hookimpl
from pinochle_rules.variants.common import meld_of


@dataclass(frozen=True)
class Options:
    points: Annotated[int, Meta(ge=0)] = 20
    """The meld that a side needs for any of it to count."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    return (
        f"A side's meld under {options.points} counts as none. A bidder's side with less is set "
        "without play, and the other sides score meld that reaches it."
    )


@hookimpl
def pinochle_phase_ended(deal: Deal, rules: Rules, options: Options) -> None:
    if deal.phase != "meld" or deal.bidder is None:
        return
    meld = meld_of(deal, deal.bidder)
    if meld < options.points and not rules.hooks.pinochle_bar_meld(deal, deal.bidder):
        text = f"The bidder's side needs {options.points} in meld, has {{amount}}, and is set."
        deal.announce("set", text, deal.bidder, amount=meld)
        deal.end("set")


@hookimpl
def pinochle_drop_meld(tally: Tally, side: int, options: Options) -> str | None:
    return f"under {options.points}" if tally.meld[side] < options.points else None


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules, options: Options) -> str | None:
    side = tally.bidding_side
    # Another rule may let a bidder concede before any meld is counted, or before their own is.
    is_counted = any(tally.meld) and rules.options.get("plugins.concede.when") != "trump"
    went_on = tally.outcome == "played" or (tally.outcome == "conceded" and is_counted)
    if went_on and side is not None and tally.meld[side] < options.points:
        return (
            f"a bidder's side with under {options.points} in meld neither plays nor concedes. "
            'Give the outcome "set", and no counters'
        )
    return None

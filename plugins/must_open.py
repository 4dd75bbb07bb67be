"""The first player to call must bid, or any player with meld must."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Refusal, Rules, hookimpl, only

fits = ("auction",)
part = "auction"
keywords = ("opening", "forced")


@dataclass(frozen=True)
class Options:
    who: Literal["first", "anyone"] = "first"
    """Who must open: only the first player to call, or anyone until there is a bid."""
    meld: Annotated[int, Meta(ge=0)] = 0
    """The meld that binds such a player to open, counted with no trump. 1 is any meld at all."""

    @property
    def words(self) -> str:
        who = (
            "the first player to call" if self.who == "first" else "until there is a bid, a player"
        )
        return f"{who} must bid" + f" with {self.meld} or more in meld" * bool(self.meld)


@hookimpl
def pinochle_describe(options: Options) -> str:
    counted = " That is counted with no trump." * bool(options.meld)
    return f"{options.words.capitalize()}, unless another rule forbids that.{counted}"


@hookimpl
@only(phase="auction", verb="pass")
def pinochle_forbid(deal: Deal, rules: Rules, options: Options) -> Refusal | None:
    if deal.bid is not None or (deal.passed and options.who == "first"):
        return None
    if options.meld and rules.count_meld(deal.hand(deal.to_act), None).total < options.meld:
        return None
    bids = (Action("bid", amount) for amount in rules.hooks.pinochle_legal_bids(deal))
    if any(not rules.hooks.pinochle_forbid(bid, deal) for bid in bids):
        return Refusal("must_open", options.words)
    return None

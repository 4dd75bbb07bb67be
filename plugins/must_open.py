"""The first player to call must bid, or any player with meld must.

Such a player may not pass. A player whom another rule forbids to bid, as `marriage_to_bid` may, can
still pass.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Refusal, Rules, Sentence, hookimpl, only

fits = ("auction",)
part = "auction"
keywords = ("opening", "forced")


@dataclass(frozen=True)
class Options:
    who: Literal["first", "anyone"] = "first"
    """Who must open: only the first player to call, or anyone until there is a bid.

    - `"first"`: only the first player to call must bid.
    - `"anyone"`: each player in turn must bid, until someone has. This matters where `meld` or
      another rule lets the first player pass.
    """
    meld: Annotated[int, Meta(ge=0)] = 0
    """A player must open only with this much meld, counted with no trump. 1 is any meld at all.

    With 0, the player must open with any hand.
    """

    @cached_property
    def words(self) -> str:
        duty = Sentence("first_must_open", "the first player to call must bid")
        if self.who == "anyone":
            duty = Sentence("anyone_must_open", "until there is a bid, a player must bid")
        text = "{duty} with {meld} or more in meld"
        return Sentence("open_with_meld", text, duty=duty, meld=self.meld) if self.meld else duty


@hookimpl
def pinochle_describe(options: Options) -> str:
    counted = " That is counted with no trump." if options.meld else ""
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

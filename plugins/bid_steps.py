"""High bids go up in bigger steps."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Action, Deal, Refusal, Rules, Tally, hookimpl
from pinochle_rules.variants.common import Auction

fits = ("auction",)


@dataclass(frozen=True)
class Options:
    above: Annotated[int, Meta(ge=0)] = 60
    """Bids up to this go in the usual steps."""
    step: Annotated[int, Meta(ge=1)] = 5
    """Higher bids are multiples of this."""

    def allow(self, bid: int) -> bool:
        return bid <= self.above or bid % self.step == 0


@hookimpl
def pinochle_describe(options: Options) -> str:
    return f"Above {options.above}, bids are multiples of {options.step}."


# An objection to each of hundreds of bids would be slow, so this takes them off the list.
@hookimpl(wrapper=True)
def pinochle_legal_bids(deal: Deal, options: Options) -> Generator[None, Sequence[int], list[int]]:
    bids = yield
    return [*bids] if deal.rules.phases[Auction].is_stuck(deal) else [*filter(options.allow, bids)]


@hookimpl
def pinochle_why_not(action: Action, deal: Deal, options: Options) -> Refusal | None:
    is_bid = action.verb == "bid" and deal.phase == "auction"
    return _off_step(action.amount, options) if is_bid else None


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules, options: Options) -> Refusal | None:
    auction = rules.phases[Auction]
    may_be_stuck = auction.all_pass == "stick_dealer" and tally.bid == auction.stuck_at
    return None if may_be_stuck else _off_step(tally.bid, options)


def _off_step(bid: int | None, options: Options) -> Refusal | None:
    if bid is None or options.allow(bid):
        return None
    reason = f"above {options.above}, bids are multiples of {options.step}"
    return Refusal("off_step", reason, above=options.above, step=options.step)

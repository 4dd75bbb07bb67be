"""High bids go up in bigger steps."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Action, Deal, Refusal, Rules, Tally, hookimpl
from pinochle_rules.variants.common import Auction

fits = ("auction",)


@dataclass(frozen=True)
class Options:
    above: Annotated[int, Meta(ge=0)] = 60
    step: Annotated[int, Meta(ge=1)] = 5


@hookimpl
def pinochle_describe(options: Options) -> str:
    return f"Above {options.above}, bids are multiples of {options.step}."


@hookimpl
def pinochle_forbid(action: Action, deal: Deal, options: Options) -> Refusal | None:
    refusal = _off_step(action.amount, options) if action.verb == "bid" else None
    # A dealer who is stuck has no other bid to make.
    return None if not refusal or deal.rules.phases[Auction].is_stuck(deal) else refusal


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules, options: Options) -> Refusal | None:
    return None if tally.bid == rules.phases[Auction].stuck_at else _off_step(tally.bid, options)


def _off_step(bid: int | None, options: Options) -> Refusal | None:
    if bid is None or bid <= options.above or bid % options.step == 0:
        return None
    reason = f"above {options.above}, bids are multiples of {options.step}"
    return Refusal("off_step", reason, above=options.above, step=options.step)

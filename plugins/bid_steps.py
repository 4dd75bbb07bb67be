"""High bids go up in bigger steps.

By default, a bid above 60 must be a multiple of 5. A dealer who is stuck makes the stuck bid even
if it is not on a step, and the same goes for the bid of a second round. To hold a bid is no raise.
"""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Points, Refusal, Rules, Sentence, Tally, hookimpl
from pinochle_rules.variants.common import Auction

fits = ("auction",)
part = "auction"
keywords = ("ladder", "increment", "fives", "tens", "jump")
_Bid = Annotated[Points, Meta(ge=0)]
_Step = Annotated[Points, Meta(ge=1)]


@dataclass(frozen=True)
class Options:
    above: _Bid = 60
    """Bids up to this go in the usual steps."""
    step: _Step = 5
    """The step of higher bids."""
    then: Mapping[_Bid, _Step] = field(default_factory=dict)
    """Further rungs of the ladder: above each of these bids, its step.

    `{ 100 = 10 }` makes bids go in tens above 100. Each of these bids must be higher than `above`.
    """
    kind: Literal["multiple", "least_raise"] = "multiple"
    """Whether a high bid is a multiple of its step, or any raise of at least the step.

    - `"multiple"`: a bid above a rung must be a multiple of that rung's step.
    - `"least_raise"`: once the bidding has reached a rung, a raise may be any amount from that
      rung's step up.
    """

    def __post_init__(self) -> None:
        if any(bid <= self.above for bid in self.then):
            raise ValueError(f"each bid under then must be over {self.above}. Lower above.")

    @cached_property
    def rungs(self) -> list[tuple[int, int]]:
        return [(self.above, self.step), *sorted(self.then.items())]

    def broken_rung(self, bid: int, last: int | None) -> tuple[int, int] | None:
        """The rung that forbids this bid after the `last` one."""
        for above, step in reversed(self.rungs):
            if self.kind == "multiple" and bid > above:
                return (above, step) if bid % step else None
            if self.kind == "least_raise" and last is not None and last >= above:
                return (above, step) if bid != last and bid < last + step else None
        return None

    def words(self, above: int, step: int) -> str:
        if self.kind == "multiple":
            text = "above {above}, bids are multiples of {step}"
            return Sentence("bids_in_multiples", text, above=above, step=step)
        text = "from {above}, a raise is at least {step}"
        return Sentence("least_raise", text, above=above, step=step)


@hookimpl
def pinochle_describe(options: Options) -> str:
    return " ".join(f"{options.words(*rung).capitalize()}." for rung in options.rungs)


@hookimpl
def pinochle_warnings(rules: Rules, options: Options) -> dict[str, str]:
    if isinstance(most := rules.options.get("auction.maximum"), int) and options.above >= most:
        words = f"is {options.above}, and no bid is above {most}. Lower it, or raise the maximum."
        return {"plugins.bid_steps.above": words}
    return {}


# An objection to each of hundreds of bids would be slow, so this takes them off the list.
@hookimpl(wrapper=True)
def pinochle_legal_bids(
    deal: Deal, options: Options
) -> Generator[None, Sequence[int], Sequence[int]]:
    bids = yield
    auction = deal.rules.phases[Auction]
    if auction.is_stuck(deal) or auction.is_second_round(deal):
        return bids
    return _allowed(options, bids, deal.bid)


@hookimpl
def pinochle_why_not(action: Action, deal: Deal, options: Options) -> Refusal | None:
    is_bid = action.verb == "bid" and deal.phase == "auction"
    return _off_step(action.amount, deal.bid, options) if is_bid else None


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules, options: Options) -> Refusal | None:
    auction = rules.phases[Auction]
    may_be_stuck = auction.all_pass == "stick_dealer" and tally.bid == auction.stuck_at
    is_second = auction.second_round and tally.bid == auction.second_bid
    return None if may_be_stuck or is_second else _off_step(tally.bid, None, options)


@lru_cache(maxsize=256)
def _allowed(options: Options, bids: Sequence[int], last: int | None) -> tuple[int, ...]:
    return tuple([bid for bid in bids if not options.broken_rung(bid, last)])


def _off_step(bid: int | None, last: int | None, options: Options) -> Refusal | None:
    if bid is None or not (rung := options.broken_rung(bid, last)):
        return None
    return Refusal("off_step", options.words(*rung), above=rung[0], step=rung[1])

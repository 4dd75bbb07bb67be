"""When the bidder is set or concedes, each other side gains a fixed sum, or a share of the bid.

Each gains `points` plus `percent_of_bid`, on top of what it scores. It does nothing until one of
those is set. A failed Durch pays no bonus.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Line, Sentence, Tally, hookimpl

fits = ("auction",)
part = "score"
keywords = ("defenders", "opponents", "half", "bate")
_WHEN = {
    "either": ("is set or concedes", ("played", "set", "conceded")),
    "set": ("is set, but not on a concession", ("played", "set")),
    "conceded": ("concedes", ("conceded",)),
}


@dataclass(frozen=True)
class Options:
    points: Annotated[int, Meta(ge=0)] = 0
    """What each other side gains."""
    percent_of_bid: Annotated[int, Meta(ge=0)] = 0
    """The share of the bid that each gains: 50 for half of it, or 100 for all. It rounds down."""
    when: Literal["either", "set", "conceded"] = "either"
    """Whether that is for a set, for a concession, or for either.

    - `"either"`: the bonus is paid when the bidder is set or concedes.
    - `"set"`: it is paid for a set, with or without play, but not for a concession.
    - `"conceded"`: it is paid only for a concession.
    """


@hookimpl
def pinochle_describe(options: Options) -> str:
    percent = options.percent_of_bid
    shares = {50: "half the bid", 100: "the amount of the bid"}
    gains = [str(options.points)] if options.points else []
    if percent:
        gains.append(shares.get(percent, f"{percent}% of the bid"))
    gain = " plus ".join(gains)
    return f"When the bidder {_WHEN[options.when][0]}, each other side gains {gain or 'nothing'}."


@hookimpl
def pinochle_warnings(options: Options) -> dict[str, str] | None:
    if options.points or options.percent_of_bid:
        return None
    return {"plugins.set_bonus": "gives nothing. Set points, or percent_of_bid."}


@hookimpl
def pinochle_bonus(tally: Tally, side: int, made: bool | None, options: Options) -> Line | None:
    if (
        made is not False
        or side == tally.bidding_side
        or tally.outcome not in _WHEN[options.when][1]
    ):
        return None
    points = options.points + (tally.bid or 0) * options.percent_of_bid // 100
    label = Sentence("bidder_is_set", "the bidder is set")
    if tally.outcome == "conceded":
        label = Sentence("bidder_conceded", "the bidder conceded")
    return Line(label, points) if points else None

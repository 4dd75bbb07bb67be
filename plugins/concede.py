"""In place of the first lead, the bidder may concede."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Action, Deal, Line, Tally, hookimpl

fits = ("auction",)


@dataclass(frozen=True)
class Options:
    bonus: Annotated[int, Meta(ge=0)] = 0
    """What each other side gets when the bidder concedes."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    return (
        "In place of the first lead the bidder may `concede`, and is set. Each other side scores "
        f"its meld with no need of a trick, plus a bonus of {options.bonus}."
    )


@hookimpl
def pinochle_all_actions() -> list[str]:
    return ["concede"]


@hookimpl
def pinochle_offer(deal: Deal) -> list[str] | None:
    return ["concede"] if deal.is_first_lead and deal.to_act == deal.bidder else None


@hookimpl
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action != "concede":
        return None
    deal.announce("concede", "{seat} concedes.", deal.to_act)
    deal.end("conceded")
    return True


@hookimpl
def pinochle_bonus(tally: Tally, side: int, options: Options) -> Line | None:
    if options.bonus and tally.outcome == "conceded" and side != tally.bidding_side:
        return Line("the bidder conceded", options.bonus)
    return None

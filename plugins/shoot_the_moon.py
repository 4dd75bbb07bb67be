"""Before the first lead, the bidder may promise every trick."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Action, Deal, Line, Tally, hookimpl

fits = ("auction",)


@dataclass(frozen=True)
class Options:
    bonus: Annotated[int, Meta(ge=0)] = 25
    """What taking every trick adds."""
    penalty: Annotated[int, Meta(ge=0)] = 50
    """The least that a missed moon costs."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    return (
        "Before the first lead the bidder may say `moon`, and then cannot concede. With every "
        f"trick the side scores as usual, plus {options.bonus} if the bid is made. Without, it "
        f"is set, and loses at least {options.penalty}."
    )


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"moon": "shoot the moon"}


@hookimpl
def pinochle_all_declarations() -> list[str]:
    return ["moon"]


@hookimpl
def pinochle_offer(deal: Deal) -> list[str] | None:
    return ["moon"] if deal.is_first_lead and deal.to_act == deal.bidder else None


@hookimpl
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    if "moon" in deal.declared and action in ("moon", "concede"):
        return "you have already said moon, and must lead"
    return None


@hookimpl
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action != "moon":
        return None
    deal.declared += ("moon",)
    deal.announce("moon", "{seat} shoots the moon.", deal.to_act)
    return True


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    if "moon" in tally.declared and tally.outcome != "played":
        return "once the bidder has said moon, the deal is played out"
    return None


@hookimpl
def pinochle_bid_made(tally: Tally) -> bool | None:
    return False if "moon" in tally.declared and not _swept(tally) else None


@hookimpl
def pinochle_bonus(
    tally: Tally, side: int, made: bool | None, points: int, options: Options
) -> Line | None:
    if "moon" not in tally.declared or side != tally.bidding_side:
        return None
    if not _swept(tally):
        label = f"missed the moon, which costs at least {options.penalty}"
        return Line(label, min(-options.penalty - points, 0))
    return Line("shot the moon", options.bonus) if made else None


def _swept(tally: Tally) -> bool:
    return not any(took for side, took in enumerate(tally.tricks) if side != tally.bidding_side)

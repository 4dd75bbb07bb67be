"""Before the first lead, the bidder may promise every trick.

A bidder who is to lead says `moon`, and then cannot concede. If the side takes every trick, it
scores as usual, plus `bonus` if it has made the bid. If it loses a trick, it is set, and loses what
a set costs or `penalty`, whichever is more.

On a score sheet: give `declared=["moon"]`.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Action, Deal, Line, Points, Sentence, Tally, hookimpl, only

fits = ("auction",)
part = "play"
keywords = ("sweep", "slam", "all the tricks")
_SHOT, _MISSED = Sentence("moon_shot", "shot the moon"), Sentence("moon_missed", "missed the moon")


@dataclass(frozen=True)
class Options:
    bonus: Annotated[Points, Meta(ge=0)] = 25
    """What taking every trick adds."""
    penalty: Annotated[Points, Meta(ge=0)] = 50
    """The least that a missed moon costs."""
    flat: bool = False
    """Whether the side wins just the bonus or loses just the penalty, and nobody else scores."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    score = (
        f"just {options.bonus}. Without, it loses just {options.penalty}. Nobody else scores"
        if options.flat
        else f"as usual, plus {options.bonus} if the bid is made. Without, it is set, and loses at "
        f"least {options.penalty}"
    )
    return (
        "Before the first lead the bidder may say `moon`, and then cannot concede. With every "
        f"trick the side scores {score}."
    )


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"moon": "shoot the moon"}


@hookimpl
def pinochle_all_declarations() -> list[str]:
    return ["moon"]


@hookimpl
@only(first_lead=True)
def pinochle_offer(deal: Deal) -> list[str] | None:
    return ["moon"] if deal.to_act == deal.bidder else None


@hookimpl
@only(first_lead=True, declared=True)
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    if "moon" in deal.declared and action in ("moon", "concede"):
        return Sentence("moon_is_said", "you have already said moon, and must lead")
    return None


@hookimpl
@only(verb="moon")
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action != "moon":
        return None
    deal.declared += ("moon",)
    deal.announce("moon", Sentence("moon", "{seat} shoots the moon."), deal.to_act)
    return True


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    if "moon" in tally.declared and tally.outcome != "played":
        return Sentence("moon_is_played", "once the bidder has said moon, the deal is played out")
    return None


@hookimpl
def pinochle_bid_made(tally: Tally, options: Options) -> bool | None:
    if "moon" in tally.declared and (options.flat or not _swept(tally)):
        return _swept(tally)
    return None


@hookimpl
def pinochle_bonus(
    tally: Tally, side: int, made: bool | None, points: int, options: Options
) -> Line | None:
    if "moon" not in tally.declared or side != tally.bidding_side:
        return None
    # A side that reneges has no trick, and neither has any other.
    if not _swept(tally) or not (made or any(tally.tricks)):
        text = "missed the moon, which costs at least {penalty}"
        label = Sentence("moon_missed_at_least", text, penalty=options.penalty)
        return Line(label, min(-options.penalty - points, 0))
    return Line(_SHOT, options.bonus) if made else None


@hookimpl
@only(option="flat")
def pinochle_base_score(tally: Tally) -> list[Line] | None:
    return [] if "moon" in tally.declared else None


# A flat sum is a bonus, so that nothing multiplies it, and takes the place of every other bonus.
@hookimpl(wrapper=True, specname="pinochle_bonus")
@only(option="flat")
def _flat_sum(
    tally: Tally, side: int, made: bool | None, options: Options
) -> Generator[None, list[Line], list[Line]]:
    bonuses = yield
    if "moon" not in tally.declared:
        return bonuses
    own = Line(_SHOT, options.bonus) if made else Line(_MISSED, -options.penalty)
    return [own] if side == tally.bidding_side else []


def _swept(tally: Tally) -> bool:
    return not any(took for side, took in enumerate(tally.tricks) if side != tally.bidding_side)

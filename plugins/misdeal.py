"""A player who is dealt too many nines may have the cards dealt again."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Card, Deal, Rank, Tally, hookimpl

fits = ("auction",)


@dataclass(frozen=True)
class Options:
    nines: Annotated[int, Meta(ge=1)] = 5
    """The fewest nines that make a misdeal."""
    aces: Annotated[int, Meta(ge=0)] | Literal["any"] = "any"
    """The most aces that such a hand may have."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    aces = "" if options.aces == "any" else f" and at most {options.aces} of the aces"
    return (
        f"At their first call, a player with {options.nines} or more nines{aces} may say "
        "`misdeal` and show the nines. Nobody scores, and the same dealer deals again."
    )


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"misdeal": "call a misdeal"}


@hookimpl
def pinochle_all_declarations() -> list[str]:
    return ["misdeal"]


@hookimpl
def pinochle_offer(deal: Deal, options: Options) -> list[str] | None:
    return ["misdeal"] if deal.phase == "auction" and not _objection(deal, options) else None


@hookimpl
def pinochle_why_not(action: Action, deal: Deal, options: Options) -> str | None:
    return _objection(deal, options) if action == "misdeal" and deal.phase == "auction" else None


@hookimpl
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action != "misdeal":
        return None
    text = "{seat} shows {cards}, and calls a misdeal."
    deal.announce("reveal", text, deal.to_act, _held(deal, Rank.NINE))
    deal.declared += ("misdeal",)
    deal.end("thrown_in")
    return True


@hookimpl
def pinochle_next_dealer(deal: Deal) -> int | None:
    return deal.dealer if "misdeal" in deal.declared else None


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    is_played_on = "misdeal" in tally.declared and tally.outcome != "thrown_in"
    return 'a misdeal is not played. Give the outcome "thrown_in"' if is_played_on else None


def _objection(deal: Deal, options: Options) -> str | None:
    if any(seat == deal.to_act and call.verb in ("bid", "pass") for seat, call in deal.actions):
        return "that must be your first call"
    if (nines := len(_held(deal, Rank.NINE))) < options.nines:
        return f"it takes {options.nines} of the nines, and you hold {nines}"
    if options.aces != "any" and (aces := len(_held(deal, Rank.ACE))) > options.aces:
        return f"you may hold at most {options.aces} of the aces, and you hold {aces}"
    return None


def _held(deal: Deal, rank: Rank) -> list[Card]:
    return [card for card in deal.hand(deal.to_act) if card.rank is rank]

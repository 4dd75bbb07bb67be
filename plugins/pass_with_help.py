"""A player may `pass help`: a pass that tells the partner of a helpful hand."""

from pinochle_rules import Action, Deal, hookimpl
from pinochle_rules.variants.common import Auction

fits = ("partnerships",)


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"pass help": "pass with help"}


@hookimpl
def pinochle_offer(deal: Deal) -> list[str] | None:
    may_pass = deal.phase == "auction" and not deal.rules.phases[Auction].is_stuck(deal)
    return ["pass help"] if may_pass else None


@hookimpl
def pinochle_before_action(action: Action, deal: Deal) -> None:
    if action == "pass help":
        deal.announce("help", "{seat} has help.", deal.to_act)

"""The first lead must be a trump, if the bidder has one."""

from pinochle_rules import Action, Deal, hookimpl

fits = ("auction",)


@hookimpl
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    if action.verb != "play" or not deal.is_first_lead or action.cards[0].suit is deal.trump:
        return None
    holds_trump = any(card.suit is deal.trump for card in deal.hand(deal.to_act))
    return "the first lead must be a trump" if holds_trump else None

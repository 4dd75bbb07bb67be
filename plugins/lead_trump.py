"""The first lead must be a trump, if the bidder has one.

With `left_leads`, it binds whoever leads to the first trick.
"""

from pinochle_rules import Action, Clue, Deal, Sentence, View, hookimpl, only
from pinochle_rules.variants.common import trump_before

fits = ("auction",)
part = "play"
keywords = ("opening lead",)


@hookimpl
@only(first_lead=True, verb="play")
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    if action.cards[0].suit is deal.trump:
        return None
    holds_trump = any(card.suit is deal.trump for card in deal.hand(deal.to_act))
    return Sentence("must_lead_trump", "the first lead must be a trump") if holds_trump else None


@hookimpl
def pinochle_clues(view: View) -> list[Clue] | None:
    lead = next((event for event in view.events if event.type == "play"), None)
    if lead is None or lead.seat is None:
        return None
    if lead.cards[0].suit is (trump := trump_before(view, lead.seq)):
        return None
    return [Clue(lead.seat, lead.seq, allows=lambda hand: all(x.suit is not trump for x in hand))]

"""Only a hand with a marriage may bid. A dealer who is stuck needs none.

A marriage is the king and queen of any one suit. It need not be the suit that is named trump.
"""

from collections.abc import Generator, Sequence

from pinochle_rules import Action, Cards, Clue, Deal, Refusal, Rules, Suit, View, hookimpl
from pinochle_rules.plugins._cards import can_marry, has_marriage
from pinochle_rules.variants.common import Auction

fits = ("auction",)
part = "auction"


@hookimpl
def pinochle_warnings(rules: Rules) -> dict[str, str] | None:
    words = "lets nobody bid, as the deck lacks kings or queens. Switch it off."
    return None if can_marry(rules) else {"plugins.marriage_to_bid": words}


@hookimpl(wrapper=True)
def pinochle_legal_bids(deal: Deal) -> Generator[None, Sequence[int], Sequence[int]]:
    bids = yield
    return bids if _may_bid(deal) else []


@hookimpl
def pinochle_why_not(action: Action, deal: Deal) -> Refusal | None:
    if action.verb == "bid" and deal.phase == "auction" and not _may_bid(deal):
        return Refusal("no_marriage", "only a hand with a marriage may bid")
    return None


@hookimpl
def pinochle_clues(view: View) -> list[Clue]:
    bids = [event for event in view.events if event.type == "bid" and event.code != "bid_stuck"]
    return [Clue(x.seat, x.seq, whole=_has_marriage) for x in bids if x.seat is not None]


def _may_bid(deal: Deal) -> bool:
    return _has_marriage(deal.hand(deal.to_act)) or deal.rules.phases[Auction].is_stuck(deal)


def _has_marriage(hand: Cards) -> bool:
    return any(has_marriage(hand, suit) for suit in Suit)

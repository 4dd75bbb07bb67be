"""Which suits a seat may count on naming, where a house rule bars some."""

from collections.abc import Sequence

from pinochle_rules import Game, Rules, Suit, View
from pinochle_rules.bots.heuristics import SUITS, Heuristics
from pinochle_rules.bots.offers import offer_of
from pinochle_rules.bots.seat_state import SeatState

_SAMPLES = 3
_LONGEST_WAIT = 60
_BARRING_HOOKS = ("pinochle_legal_trumps", "pinochle_forbid", "pinochle_phases")


def may_bar_trumps(rules: Rules) -> bool:
    return any(rules.has_hook(each, in_house_rule=True) for each in _BARRING_HOOKS)


def trumps_to_be(view: View, heuristics: Heuristics, seed: str) -> tuple[Suit | None, ...]:
    """The suits that this seat could count on naming, if it won the auction. None is no trump."""
    numbers = range(_SAMPLES if view.rules.set_aside else 1)
    offered = [_trumps_offered(view.sample(f"{seed}/{x}"), view, heuristics) for x in numbers]
    return tuple(suit for suit in (*Suit, None) if all(suit in each for each in offered))


def _trumps_offered(game: Game, view: View, heuristics: Heuristics) -> Sequence[Suit | None]:
    """Win the auction in a sample, and go on until trump is to be named."""
    for _ in range(_LONGEST_WAIT):
        if len(game.sheet) > len(view.sheet) or game.is_over:
            return ()
        deal, actions = game.deal, game.legal_actions()
        offer = offer_of(actions, deal.to_act == deal.bidder)
        if offer.verb == "trump":
            return [x.suit for x in offer.actions] if deal.to_act == view.seat else SUITS
        if deal.trump or deal.trick:
            return [deal.trump] if deal.trump else SUITS
        if offer.verb == "bid":
            game.apply(((deal.to_act != view.seat and offer.instead) or offer.actions)[0])
        else:
            game.apply(
                (heuristics.ranked(SeatState.of_deal(deal, deal.to_act), offer) or actions)[0]
            )
    return SUITS

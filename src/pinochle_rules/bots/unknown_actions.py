"""What a house rule has added or barred, found out by trying it in a sample."""

from collections.abc import Sequence

from pinochle_rules import Action, Game, Suit, View
from pinochle_rules.bots.heuristics import Heuristics, is_familiar
from pinochle_rules.bots.seat_state import SeatState

_SUITS = tuple(Suit)
_MOST_TRIED = 16
_LOOKS = 3
_LONGEST_WAIT = 60
_BARRING = frozenset(("pinochle_legal_trumps", "pinochle_forbid", "pinochle_phases"))


def unknown_actions(view: View) -> list[Action]:
    """The legal actions that no shipped variant has, or an even spread of them if they are many."""
    may_pass = "pass" in view.legal_actions
    unknown = [
        each
        for each in view.legal_actions
        if not is_familiar(each) and not (may_pass and each.verb == "pass")
    ]
    return unknown[:: len(unknown) // _MOST_TRIED + 1]


def sift(view: View, actions: Sequence[Action], seed: str) -> tuple[Action | None, list[Action]]:
    """One that at once wins the game or melds for free, and those that do not at once lose it."""
    assert view.seat is not None
    seat, side, kept = view.seat, view.rules.side_of(view.seat), []

    def after(action: Action, look: int) -> Game:
        game = view.sample(f"{seed}/{look}")
        game.apply(action)
        return game

    def is_gain(game: Game) -> bool:
        deal = game.deal
        goes_on = (deal.number, game.to_act) == (view.deal_number, seat)
        melded = sum(x.value for x in deal.meld[seat]) > sum(x.value for x in view.meld[seat])
        return side in game.winners or (goes_on and melded)

    for action in actions:
        game = after(action, 0)
        if is_gain(game) and all(is_gain(after(action, look)) for look in range(1, _LOOKS)):
            return action, []
        if side in game.winners or not game.is_over:
            kept.append(action)
    return None, kept


def trumps_to_be(view: View, heuristics: Heuristics, seed: str) -> tuple[Suit, ...]:
    """The suits that this seat could count on naming, if it won the auction."""
    rules = view.rules
    if view.trump or not any(_BARRING.intersection(rules.hooks_of(x.name)) for x in rules.plugins):
        return _SUITS
    looks = range(_LOOKS if rules.set_aside else 1)
    offered = [_trumps_offered(view.sample(f"{seed}/{look}"), view, heuristics) for look in looks]
    return tuple(suit for suit in Suit if all(suit in each for each in offered))


def _trumps_offered(game: Game, view: View, heuristics: Heuristics) -> Sequence[Suit]:
    """Win the auction in a sample, and go on until trump is to be named."""
    for _ in range(_LONGEST_WAIT):
        if len(game.sheet) > len(view.sheet) or game.is_over:
            return ()
        deal, actions = game.deal, game.legal_actions()
        if suits := [each.suit for each in actions if each.verb == "trump" and each.suit]:
            return suits if deal.to_act == view.seat else _SUITS
        if deal.trump or deal.trick:
            return [deal.trump] if deal.trump else _SUITS
        bids = [each for each in actions if each.verb == "bid"]
        if bids and deal.to_act == view.seat:
            game.apply(bids[0])
        elif "pass" in actions:
            game.apply("pass")
        else:
            game.apply((heuristics.ranked(SeatState.of_deal(deal, actions)) or actions)[0])
    return _SUITS

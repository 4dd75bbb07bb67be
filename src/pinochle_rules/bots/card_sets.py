"""The sets of cards that are worth trying, for a pass or a burial."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pinochle_rules import Action, Game, Suit, View
from pinochle_rules.bots.bidding import plain_worth
from pinochle_rules.bots.card_values import card_values, without
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import offer_of
from pinochle_rules.bots.rollouts import Plan
from pinochle_rules.bots.seat_state import SeatState

SET_VERBS = ("give", "bury")
_NEXT_BEST = 5
"""How many cards that the usual set leaves out are each tried in it."""


def card_sets(view: View, sample: Game, suits: Sequence[Suit | None]) -> list[Plan]:
    """The usual set, and then others. Each of those starts with a card that the usual one lacks.

    Cards go one at a time, so that once the first has gone, the rest are the likelier to follow.
    """
    heuristics = Heuristics()

    def rest(game: Game) -> Sequence[Action]:
        state = SeatState.of_deal(game.deal, game.deal.to_act)
        offer = offer_of(game.legal_actions(), state.seat == state.bidder)
        return heuristics.ranked(state, offer, suits) if offer.verb in SET_VERBS else ()

    def filled(is_wanted: Callable[[Action, list[Action]], bool]) -> Plan:
        game, plan = sample.copy(), list[Action]()
        while len(plan) < view.at_once and game.to_act == view.seat and (ranked := rest(game)):
            plan.append(next((each for each in ranked if is_wanted(each, plan)), ranked[0]))
            game.apply(plan[-1])
        return tuple(plan)

    usual = filled(lambda *_: True)
    plans = {tuple(sorted(usual)): usual}
    for plan in map(filled, _preferences(view, usual, rest(sample))):
        if _is_sound(plan, usual, view):
            plans.setdefault(tuple(sorted(plan)), _unusual_first(plan, usual, view))
    return [*plans.values()]


def _preferences(
    view: View, usual: Plan, ranked: Sequence[Action]
) -> Iterator[Callable[[Action, list[Action]], bool]]:
    def is_other(avoided: Action, action: Action, plan: list[Action]) -> bool:
        return action != avoided or plan.count(action) + 1 < usual.count(action)

    def starts_with(first: Action, action: Action, plan: list[Action]) -> bool:
        return bool(plan) or action == first

    def is_of(suit: Suit, action: Action, _: object) -> bool:
        return action.cards[0].suit is suit

    points = card_values(view.rules, view.trump).points
    yield from (partial(is_other, each) for each in dict.fromkeys(usual))
    yield from [partial(starts_with, x) for x in ranked if x not in usual][:_NEXT_BEST]
    yield from (partial(is_of, suit) for suit in Suit)
    yield lambda action, _: points[action.cards[0]] > 0
    yield lambda action, _: points[action.cards[0]] <= 0


def _is_sound(plan: Plan, usual: Plan, view: View) -> bool:
    """Whether a set is one that players would accept, however well it does in samples."""
    if view.bidder in view.allies:
        # A bidder counts on a partner's trumps, so none is held back for the sake of a meld.
        return _trumps(plan, view) >= _trumps(usual, view)
    if view.seat != view.bidder or view.bid is None:
        return True
    # A bid that fails in every sample may yet be made at the table, but not without its meld.
    kept, usually = (without(view.hand, [x.cards[0] for x in each]) for each in (plan, usual))
    trump = view.trump or max(Suit, key=partial(plain_worth, view.rules, usually))
    values = card_values(view.rules, trump)
    keeps_meld = values.meld(kept).total >= values.meld(usually).total
    return keeps_meld or plain_worth(view.rules, kept, trump) >= view.bid


def _trumps(plan: Plan, view: View) -> int:
    return sum(each.cards[0].suit is view.trump for each in plan)


def _unusual_first(plan: Plan, usual: Plan, view: View) -> Plan:
    ordered = tuple(sorted(plan, key=lambda each: plan.count(each) <= usual.count(each)))
    return ordered if ordered[0] in view.legal_actions else plan

"""Judges one choice, by the view of the seat that made it and by nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_rules import Action, View
from pinochle_rules.bots.card_sets import SET_VERBS, card_sets
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.endgame import Endgame, other_hand
from pinochle_rules.bots.evaluation import EACH_END
from pinochle_rules.bots.evidence import gap
from pinochle_rules.bots.heuristics import SUITS, Heuristics
from pinochle_rules.bots.offers import Offer, offer_of
from pinochle_rules.bots.rollouts import Plan, Rollouts
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.trials import challenger, ends_game
from pinochle_rules.bots.winning import Outcome, Race

_EFFORT_A_DEAL, _OTHER_CHOICES = 140_000, 6
"""For one seat. It is shared among its plays and so many other choices."""
_SUSPECT, _CLEAR = 0.8, 0.99
"""How sure it must be that another choice is better, to look again, and then to say so."""
_FEWEST_SAMPLES, _MOST_SAMPLES = 24, 200
_LEAST_COST = 0.05
"""In average tricks. Points that are dropped in a game that is decided come to less."""
_ALIKE = 0.3


class Finding(NamedTuple):
    """A better choice, and what it would have gained."""

    better: Plan
    cost: float
    """In the chance of winning, told as the points that are worth as much in a level game."""
    low: float
    """With `high`, the 95% interval of `cost`."""
    high: float
    points: float
    """In the points of this deal alone."""
    wins: float | None
    """In the chance of winning, from 0 to 1. It is None in a game for money."""

    @property
    def is_swayed_by_score(self) -> bool:
        """Whether the points of the deal do not tell what it cost."""
        return self.wins is not None and abs(self.cost - self.points) > _ALIKE * self.cost


def judge(view: View, chosen: Plan) -> Finding | None:
    """None if no other choice is clearly better."""
    seed = f"review/{view.deal_number}/{' '.join(view.hand)}"
    offer = offer_of(view.legal_actions, view.seat == view.bidder)
    if chosen[0] in offer.unknown and ends_game(view, chosen[0], seed):
        return None
    heuristics = Heuristics()
    ranked = [*heuristics.ranked(SeatState.of_view(view), offer)]
    if offer.verb == "play" and (other := other_hand(view)):
        return _solved(view, Endgame(view, other, heuristics), offer, chosen[0], seed)

    actions = [*chosen, *ranked, *offer.unknown]
    rollouts, rules = Rollouts(view, seed, actions), view.rules
    others = _other_plans(rollouts, offer, [(each,) for each in ranked], chosen)
    effort = _EFFORT_A_DEAL // (len(rules.deck) // len(view.seats_in) + _OTHER_CHOICES)
    better = challenger(rollouts, chosen, others, effort) if others else None
    if not better or not gap(*map(rollouts.worths, (better, chosen))).is_above_zero(_SUSPECT):
        return None
    # The best of many has had luck on its side, so it is measured anew, on samples of its own.
    count = min(max(int(effort / 2 / rollouts.cost), _FEWEST_SAMPLES), _MOST_SAMPLES)
    again = Rollouts(view, f"{seed}/again", actions, to_the_end=True)
    if not gap(again.worths(better, count), again.worths(chosen, count)).is_above_zero(_CLEAR):
        return None
    return _finding(view, again.race, better, again.outcomes(better), again.outcomes(chosen))


def _finding(
    view: View, race: Race, better: Plan, theirs: Sequence[Outcome], own: Sequence[Outcome]
) -> Finding | None:
    worth, points, wins = map(gap, zip(*theirs, strict=True), zip(*own, strict=True))
    if not race.is_in_step and worth.mean < _LEAST_COST * card_values(view.rules, None).trick:
        return None
    cost, reach = worth.mean, worth.reach(EACH_END) if worth.samples > 1 else 0
    chance = None if race.is_for_money else min(wins.mean, 1)
    return Finding(better, cost, cost - reach, cost + reach, points.mean, chance)


def _solved(
    view: View, endgame: Endgame, offer: Offer, chosen: Action, seed: str
) -> Finding | None:
    perfect = endgame.perfect(sorted(offer.actions, key=chosen.__ne__))
    if len(actions := dict.fromkeys([chosen, perfect, *offer.unknown])) == 1:
        return None
    exact = {action: endgame.outcome(action, seed) for action in actions}
    best = max(exact, key=lambda action: exact[action].worth)
    if exact[best].worth == exact[chosen].worth:
        return None
    return _finding(view, endgame.race, (best,), [exact[best]], [exact[chosen]])


def _other_plans(rollouts: Rollouts, offer: Offer, ranked: list[Plan], chosen: Plan) -> list[Plan]:
    if offer.verb in SET_VERBS:
        ranked = card_sets(rollouts.view, rollouts.sample(0), SUITS)
    elif offer.verb == "bid":
        ranked.append((offer.actions[0],))
    plans = dict.fromkeys([*ranked, *((each,) for each in offer.unknown)])
    return [each for each in plans if sorted(each) != sorted(chosen)]

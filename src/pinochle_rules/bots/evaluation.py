"""What each legal action is worth."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pinochle_rules import Action, View
from pinochle_rules.bots.endgame import Endgame, other_hand
from pinochle_rules.bots.evidence import Average, gap, helped_average
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import Offer, offer_of
from pinochle_rules.bots.rollouts import Rollouts
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.trials import FEWEST_SAMPLES, challenger
from pinochle_rules.bots.winning import Outcome, Race
from pinochle_rules.bots.worth import Worth

EACH_END = 0.975
"""Of a 95% interval."""


class _Ranked(NamedTuple):
    rank: float
    worth: Worth


def evaluate(view: View, seed: str, effort: int) -> dict[Action, Worth]:
    """The best first."""
    heuristics, offer = Heuristics(), offer_of(view.legal_actions, view.seat == view.bidder)
    ranked = heuristics.ranked(SeatState.of_view(view), offer)
    bids = offer.actions if offer.verb == "bid" else ()
    rungs = bids_to_try(offer, ranked) if bids else []
    tried = [*dict.fromkeys([*ranked[:1], *offer.instead, *offer.unknown, *(rungs or ranked)])]
    if other := other_hand(view):
        worths = _solved(Endgame(view, other, heuristics), tried, seed)
    else:
        worths = _sampled(Rollouts(view, seed, tried), tried, effort)
    for low, high in pairwise(map(bids.index, rungs)):
        for place in range(low + 1, high):
            part = (place - low) / (high - low)
            worths[bids[place]] = _between(worths[bids[low]], worths[bids[high]], part)
    # In a game that is as good as decided, the points settle it.
    best_first = sorted(worths, key=lambda x: (-round(worths[x].rank, 9), -worths[x].worth.points))
    return {action: worths[action].worth for action in best_first}


def bids_to_try(offer: Offer, ranked: Sequence[Action]) -> list[Action]:
    """The lowest, then ever fewer, the highest, and any in `ranked`. They rise."""
    last = len(offer.actions) - 1
    places = {0, last, *(2**power for power in range(1, last.bit_length()))}
    return [bid for place, bid in enumerate(offer.actions) if place in places or bid in ranked]


def _solved(endgame: Endgame, actions: Sequence[Action], seed: str) -> dict[Action, _Ranked]:
    exact = {action: endgame.outcome(action, seed) for action in actions}
    best, found = max(each.worth for each in exact.values()), {}
    for action, (worth, points, wins) in exact.items():
        chance = _chance(endgame.race, wins)
        found[action] = _Ranked(worth, Worth(points, points, points, worth == best, chance))
    return found


def _sampled(rollouts: Rollouts, actions: Sequence[Action], effort: int) -> dict[Action, _Ranked]:
    """The first is in every sample, and the others drop out as they fall behind."""
    usual, *others = plans = [(each,) for each in actions]
    for plan in plans:
        rollouts.outcomes(plan, FEWEST_SAMPLES)
    if others:
        challenger(rollouts, usual, others, rollouts.spent + effort)
    averages = {
        plan: _averages(rollouts.outcomes(plan), rollouts.outcomes(usual)) for plan in plans
    }
    ranks = {plan: worth.mean for plan, (worth, _, _) in averages.items()}
    best = rollouts.worths(max(plans, key=ranks.__getitem__))
    found = {}
    for plan, (_, points, wins) in averages.items():
        is_close = not gap(best, rollouts.worths(plan)).is_above_zero(EACH_END)
        mean, reach, chance = points.mean, points.reach(EACH_END), _chance(rollouts.race, wins.mean)
        found[plan[0]] = _Ranked(
            ranks[plan], Worth(mean, mean - reach, mean + reach, is_close, chance)
        )
    return found


def _averages(own: Sequence[Outcome], longer: Sequence[Outcome]) -> list[Average]:
    """One for each field of an outcome."""
    return [*map(helped_average, zip(*own, strict=True), zip(*longer, strict=True))]


def _chance(race: Race, wins: float) -> float | None:
    return None if race.is_for_money else min(max(wins, 0.0), 1.0)


def _between(lower: _Ranked, upper: _Ranked, part: float) -> _Ranked:
    def mixed(one: float, other: float) -> float:
        return one + part * (other - one)

    one, other = lower.worth, upper.worth
    low, high = min(one.low, other.low), max(one.high, other.high)
    wins = None if one.wins is None or other.wins is None else mixed(one.wins, other.wins)
    worth = Worth(mixed(one.points, other.points), low, high, one.is_close and other.is_close, wins)
    return _Ranked(mixed(lower.rank, upper.rank), worth)

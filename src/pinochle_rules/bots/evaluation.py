"""What each legal action is worth."""

from collections.abc import Sequence
from itertools import pairwise

from pinochle_rules import Action, View
from pinochle_rules.bots.endgame import Endgame, other_hand
from pinochle_rules.bots.evidence import gap, helped_average
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import offer_of
from pinochle_rules.bots.rollouts import Rollouts
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.trials import FEWEST_SAMPLES, challenger
from pinochle_rules.bots.worth import Worth

EACH_END = 0.975
"""Of a 95% interval."""


def evaluate(view: View, seed: str, effort: int) -> dict[Action, Worth]:
    """The best first."""
    heuristics, offer = Heuristics(), offer_of(view.legal_actions, view.seat == view.bidder)
    ranked = heuristics.ranked(SeatState.of_view(view), offer)
    bids = offer.actions if offer.verb == "bid" else ()
    rungs = _rungs(len(bids))
    tried = [*dict.fromkeys([*ranked[:1], *offer.instead, *offer.unknown])]
    tried += [x for x in ([bids[x] for x in rungs] or ranked) if x not in tried]
    if other := other_hand(view):
        worths = _solved(Endgame(view, other, heuristics), tried, seed)
    else:
        worths = _sampled(Rollouts(view, seed, tried), tried, effort)
    for low, high in pairwise(rungs):
        for place in range(low + 1, high):
            part = (place - low) / (high - low)
            worths.setdefault(bids[place], _between(worths[bids[low]], worths[bids[high]], part))
    return dict(sorted(worths.items(), key=lambda each: -each[1].points))


def _solved(endgame: Endgame, actions: Sequence[Action], seed: str) -> dict[Action, Worth]:
    exact = {action: endgame.worth(action, seed) for action in actions}
    return {action: Worth(x, x, x, x == max(exact.values())) for action, x in exact.items()}


def _sampled(rollouts: Rollouts, actions: Sequence[Action], effort: int) -> dict[Action, Worth]:
    """The first is in every sample, and the others drop out as they fall behind."""
    usual, *others = plans = [(each,) for each in actions]
    for plan in plans:
        rollouts.worths(plan, FEWEST_SAMPLES)
    if others:
        challenger(rollouts, usual, others, rollouts.spent + effort)
    expected = {x: helped_average(rollouts.worths(x), rollouts.worths(usual)) for x in plans}
    best = rollouts.worths(max(plans, key=lambda plan: expected[plan].mean))
    worths = {}
    for plan, own in expected.items():
        is_close = not gap(best, rollouts.worths(plan)).is_above_zero(EACH_END)
        reach = own.reach(EACH_END)
        worths[plan[0]] = Worth(own.mean, own.mean - reach, own.mean + reach, is_close)
    return worths


def _rungs(count: int) -> list[int]:
    """Which of so many bids to try: the lowest three, then ever fewer, and the highest."""
    return sorted(
        {0, count - 1, *(2**x for x in range((count - 1).bit_length()))} & {*range(count)}
    )


def _between(one: Worth, other: Worth, part: float) -> Worth:
    points = one.points + part * (other.points - one.points)
    low, high = min(one.low, other.low), max(one.high, other.high)
    return Worth(points, low, high, one.is_close and other.is_close)

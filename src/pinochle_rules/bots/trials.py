"""Finds the best of several plans, and spends the effort on those that may yet be that."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist

from pinochle_rules import Action, View
from pinochle_rules.bots.evidence import gap
from pinochle_rules.bots.rollouts import Plan, Rollouts

_FIRST_ROUND, _MOST_SAMPLES = 4, 400
FEWEST_SAMPLES = 12
"""On fewer, no evidence counts: a risk may not have shown itself at all."""
_BEHIND, _PROVEN = 0.97, 0.999
"""How sure it must be that a plan is worse, to drop it, or better, to stop looking."""
_HOPE, _EARLY_HOPE, _PROVEN_IN_HASTE = 0.8, 1.6, 0.975
"""In haste, a plan stays only if so many standard errors more would make it worth a change."""
_SLIM = 0.03
"""A gain in the chance of winning that is not worth any points."""
_NEGLIGIBLE = 0.01
"""A gain that is not worth looking for, as a part of a deal's usual swing."""


def challenger(
    rollouts: Rollouts,
    usual: Plan,
    others: Sequence[Plan],
    effort: float,
    sure: float | None = None,
) -> Plan | None:
    """The other plan that has done best, or None if all are clearly behind `usual`.

    Each gets a first round of samples, however small the effort. It goes on until it can tell
    them apart, unless it is given how `sure` it must be of a change. Then it is in haste, and stops
    as soon as no plan is likely to show a gain that is large enough.
    """
    left, count = [*others], max(len(rollouts.worths(usual)), _FIRST_ROUND)
    proven = _PROVEN_IN_HASTE if sure else _PROVEN
    while True:
        theirs = rollouts.worths(usual, count)
        left.sort(key=lambda plan: -fsum(rollouts.worths(plan, count)))
        spare = int((effort - rollouts.spent) / rollouts.cost)
        if sure:
            left = _hopeful(rollouts, left, theirs, sure, count + max(spare, 0) // 2)
        else:
            left = _contenders(rollouts, left, usual)
        if not left:
            return None
        lead = gap(rollouts.worths(left[0]), theirs)
        if spare < 2 or count >= _MOST_SAMPLES:
            if count >= FEWEST_SAMPLES or lead.mean <= 0:
                return left[0]
            left, count = left[:2], FEWEST_SAMPLES
        elif len(left) == 1 and count >= FEWEST_SAMPLES and lead.is_above_zero(proven):
            return left[0]
        else:
            # Half of what is left is kept for the later rounds, in which fewer take part.
            step = max(count // 2, _FIRST_ROUND)
            left = left[: max(spare // 2 // step - 1, 1)]
            count = min(count + min(step, spare // 2), _MOST_SAMPLES)


def affordable(
    rollouts: Rollouts, usual: Plan, others: Sequence[Plan], effort: float
) -> list[Plan]:
    """The first of `others`, as many as a small effort can learn anything of."""
    rollouts.worths(usual, 1)
    count = int(effort / rollouts.cost)
    return [*others[: count // 2]] if count >= 2 * _FIRST_ROUND else []


def best_plan(
    rollouts: Rollouts,
    usual: Plan,
    others: Sequence[Plan],
    effort: float,
    sure: float,
    *,
    in_haste: bool,
) -> Plan:
    """`usual`, unless it is so `sure` that another is better."""
    if others and (plan := challenger(rollouts, usual, others, effort, sure if in_haste else None)):
        lead = gap(rollouts.worths(plan), rollouts.worths(usual))
        if lead.samples >= FEWEST_SAMPLES and lead.is_above_zero(sure):
            return usual if _is_spite(rollouts, plan, usual) else plan
    return usual


def ends_game(view: View, action: Action, seed: str) -> bool | None:
    """True if an action at once wins the game in each sample, and False if it loses it in each."""
    assert view.seat is not None
    side, endings = view.rules.side_of(view.seat), set[bool]()
    for number in range(FEWEST_SAMPLES):
        game = view.sample(f"{seed}/{number}")
        game.apply(action)
        endings.add(side in game.winners)
        if not game.is_over or len(endings) > 1:
            return None
        if endings == {False} and number + 1 >= _FIRST_ROUND:
            break
    return endings.pop()


def _is_spite(rollouts: Rollouts, plan: Plan, usual: Plan) -> bool:
    """Whether a plan throws points away for next to no chance of winning."""
    fields = (zip(*rollouts.outcomes(each), strict=True) for each in (plan, usual))
    worth, points, _ = map(gap, *fields)
    return points.mean < 0 and worth.mean < _SLIM * rollouts.race.a_game


def _contenders(rollouts: Rollouts, plans: list[Plan], usual: Plan) -> list[Plan]:
    """Without those that are clearly behind, or that have made no difference at all."""
    leader = max(rollouts.worths(usual), rollouts.worths(plans[0]), key=fsum)
    kept, seen = [], [rollouts.outcomes(usual)]
    for plan in plans:
        # The points count too: one that has won as often by less may lose in the next sample.
        outcomes = rollouts.outcomes(plan)
        is_twin = len(outcomes) >= FEWEST_SAMPLES and outcomes in seen
        if not (is_twin or gap(leader, rollouts.worths(plan)).is_above_zero(_BEHIND)):
            kept.append(plan)
            seen.append(outcomes)
    return kept


def _hopeful(
    rollouts: Rollouts, plans: list[Plan], usual: list[float], sure: float, most: int
) -> list[Plan]:
    """Those that may beat the first of them, and be shown in `most` samples to beat `usual`."""
    first, least = rollouts.worths(plans[0]), _NEGLIGIBLE * rollouts.race.pace.swing
    to_show = NormalDist().inv_cdf(sure) * sqrt(len(usual) / most)

    def may_beat(worths: list[float], rival: list[float], errors: float) -> bool:
        lead = gap(worths, rival)
        if lead.samples <= _FIRST_ROUND:
            return lead.mean + _EARLY_HOPE * lead.error >= 0
        return lead.mean + _HOPE * lead.error >= max(least, errors * lead.error)

    hopeful = [plan for plan in plans if may_beat(rollouts.worths(plan), usual, to_show)]
    return [x for x in hopeful if x == plans[0] or may_beat(rollouts.worths(x), first, 0)]

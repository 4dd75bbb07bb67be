"""Advice on a real hand, over all the deals that were found to fit its notes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING

from pinochle_rules import Action, PluginError, View
from pinochle_rules.bots.evaluation import EACH_END
from pinochle_rules.bots.evidence import average, gap
from pinochle_rules.bots.heuristic_bot import HeuristicBot
from pinochle_rules.bots.hints import Advice, advice_from, advise, whole_turn
from pinochle_rules.bots.reasons import reasons_for
from pinochle_rules.bots.search_bot import SearchBot
from pinochle_rules.bots.worth import Worth

if TYPE_CHECKING:
    from pinochle_rules import Position

_EFFORT_A_VIEW = 2000


def advise_position(position: Position, seed: int | str | None = None) -> Advice:
    """Say what to do in a real deal, and why, as `advise` does for a view.

    If the notes leave something out, each worth is the average over `position.views`, and its
    interval takes in how much they differ. A reason is given only if it is true in all of them.
    """
    first = position.views[0]
    views = [each for each in position.views if each.legal_actions == first.legal_actions]
    if len(views) == 1 or len(first.legal_actions) == 1:
        return advise(first, seed)
    usual = HeuristicBot(seed)
    turns = [turn for turn, _ in Counter(whole_turn(usual, x) for x in views).most_common()]
    try:
        each_view = [
            SearchBot(f"{usual.seed}/{number}", _EFFORT_A_VIEW).evaluate(view)
            for number, view in enumerate(views)
        ]
    except PluginError:  # A house rule allows no sample.
        return _in_all(views, turns[0], {})
    worths = _pooled(each_view)
    best = next(iter(worths))
    # As in `search`, the usual choice stands unless another is surely better.
    is_usual = worths[turns[0][0]].is_close or first.at_once > 1
    return _in_all(views, turns[0] if is_usual else (best,), worths)


def _pooled(each_view: Sequence[Mapping[Action, Worth]]) -> dict[Action, Worth]:
    """The best first. Each view counts as one sample, as it has its own made-up past."""
    worths = {action: [each[action] for each in each_view] for action in each_view[0]}
    ranks = {
        action: [x.points if x.wins is None else x.wins for x in own]
        for action, own in worths.items()
    }
    points = {action: average([x.points for x in own]) for action, own in worths.items()}
    order = sorted(worths, key=lambda action: (-fmean(ranks[action]), -points[action].mean))
    pooled = {}
    for action in order:
        mean, reach = points[action].mean, points[action].reach(EACH_END)
        is_close = not gap(ranks[order[0]], ranks[action]).is_above_zero(EACH_END)
        wins = None if worths[action][0].wins is None else fmean(ranks[action])
        pooled[action] = Worth(mean, mean - reach, mean + reach, is_close, wins)
    return pooled


def _in_all(
    views: Sequence[View], actions: Sequence[Action], worths: Mapping[Action, Worth]
) -> Advice:
    advice = advice_from(views[0], actions, worths)
    told = [set(reasons_for(view, advice.actions)) for view in views]
    doubtful = told[0] - set.intersection(*told)
    reasons = tuple(each for each in advice.reasons if each not in doubtful)
    return replace(advice, reasons=reasons or ("It is the choice over the deals that fit.",))

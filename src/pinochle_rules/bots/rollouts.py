"""Tries actions in samples of the hidden cards, and plays each deal out by rules of thumb.

The play-outs are the table's own game, so every house rule has its say in what an action is worth.
"""

from collections.abc import Sequence
from copy import copy
from math import sqrt
from operator import sub
from random import Random
from statistics import fmean

from pinochle_rules import Action, Deal, Game, View
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.endgame_estimate import expected_margin
from pinochle_rules.bots.heuristics import Heuristics, is_familiar
from pinochle_rules.bots.seat_state import Memory, SeatState
from pinochle_rules.bots.weighted_samples import weighted_samples

_LOOKS = 6
"""The other seats value their hands roughly, as they do it anew in every sample."""
_LONGEST_PLAY_OUT, _MOST_SAMPLES = 1000, 200
_ROUND, _BEHIND = 8, 2.0
"""After each round of samples, an action that trails by so many standard errors is dropped."""
# Effort is counted in cards played to a trick. These take longer:
_SAMPLE, _PLAY_OUT, _CALL, _STOCK_TURN = 5, 5, 4, 2


class Trials:
    """The trials of one decision. `effort` is about how many actions they may take in all."""

    def __init__(self, view: View, own: Heuristics, seed: str, effort: int) -> None:
        assert view.seat is not None
        self._view, self._seat = view, view.seat
        self._own, self._others = own, Heuristics(seed, _LOOKS)
        self._seed, self._left = seed, effort
        state = SeatState.of_view(view)
        self._memory = Memory(state) if view.trump else None
        self._is_two_with_stock = (view.phase, view.rules.players, view.bid) == ("stock", 2, None)
        self._ends_with_stock = False
        self._step = _STOCK_TURN if state.stock else 1
        if self._memory:
            self._memory.catch_up(state)

    def best(self, usual: Action, others: Sequence[Action], doubt: float) -> Action:
        """`usual`, unless another does better by `doubt` standard errors on the same samples."""
        results: dict[Action, list[float]] = {each: [] for each in (usual, *others)}
        # What a house rule's own verb is worth may show only in the score.
        self._ends_with_stock = self._is_two_with_stock and all(map(is_familiar, results))
        for number, (game, cost) in enumerate(weighted_samples(self._view, self._seed), 1):
            self._left -= cost * _SAMPLE
            for action, worths in results.items():
                worths.append(self._play_out(game.copy(), action, f"{self._seed}/{number}"))
            if self._left <= 0 or number >= _MOST_SAMPLES:
                break
            if number % _ROUND == 0:
                results = _contenders(results, usual)
                if len(results) == 1 or (len(results) == 2 and _is_beaten(results, usual)):
                    break
        edges = {each: _edge(worths, results[usual], -doubt) for each, worths in results.items()}
        return max(edges, key=edges.__getitem__)

    def _play_out(self, game: Game, action: Action, seed: str) -> float:
        done, memory = len(game.sheet), copy(self._memory)
        game.apply(action)
        self._left -= _PLAY_OUT
        for step in range(_LONGEST_PLAY_OUT):
            if len(game.sheet) > done or not (actions := game.legal_actions()):
                break
            if self._ends_with_stock and game.phase != self._view.phase:
                return self._worth_so_far(game.deal)
            self._left -= self._step
            if len(actions) > 1:
                state = SeatState.of_deal(game.deal, actions)
                if memory is None or not (state.tricks or state.trick):
                    memory = Memory(state) if actions[0].verb == "play" else None
                    self._left -= 0 if memory else _CALL - self._step
                heuristics = self._own if state.seat == self._seat else self._others
                ranked = heuristics.ranked(state, memory)
                game.apply(ranked[0] if ranked else Random(f"{seed}/{step}").choice(actions))
            else:
                game.apply(actions[0])
        return worth_of(game, self._view)

    def _worth_so_far(self, deal: Deal) -> float:
        """For two players. An estimate of the rest is quicker than playing it, and steadier."""
        leader = deal.to_act
        values = card_values(deal.rules, deal.trump)
        lead = expected_margin(values, deal.hands[leader], deal.hands[1 - leader])
        lead += sum([x.points if x.winner == leader else -x.points for x in deal.tricks])
        lead += sum([x.value for x in deal.meld[leader]])
        lead -= sum([x.value for x in deal.meld[1 - leader]])
        return lead if leader == self._seat else -lead


def worth_of(game: Game, view: View) -> float:
    """What a side has scored since `view`, less the others on average. A game counts for more."""
    assert view.seat is not None
    side = view.rules.side_of(view.seat)
    points = [now - before for now, before in zip(game.scores, view.scores, strict=True)]
    worth = points.pop(side) - (fmean(points) if points else 0)
    if game.winners:
        worth += (view.target or 0) / 2 * (1 if side in game.winners else -1)
    return worth


def _contenders(results: dict[Action, list[float]], usual: Action) -> dict[Action, list[float]]:
    """Without those that are clearly behind, or that have made no difference at all."""
    leader = max(results.values(), key=sum)
    kept: dict[Action, list[float]] = {}
    for action, worths in results.items():
        is_twin = len(worths) > _ROUND and worths in kept.values()
        if action == usual or not (is_twin or _edge(worths, leader, _BEHIND) < 0):
            kept[action] = worths
    return kept


def _is_beaten(results: dict[Action, list[float]], usual: Action) -> bool:
    return _edge(results[usual], max(results.values(), key=sum), _BEHIND + 1) < 0


def _edge(worths: Sequence[float], rival: Sequence[float], errors: float) -> float:
    """By how much one does better on average, plus so many standard errors."""
    gaps = [*map(sub, worths, rival)]
    mean, count = fmean(gaps), len(gaps)
    spread = sum([(gap - mean) ** 2 for gap in gaps]) / (count - 1) if count > 1 else mean**2
    return mean + errors * sqrt(spread / count)

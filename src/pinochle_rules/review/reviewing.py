"""Finds the choices in a game, has each judged, and gathers the mistakes."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from pinochle_rules import Action, Game, PluginError, View
from pinochle_rules.bots.card_sets import SET_VERBS
from pinochle_rules.bots.rollouts import Plan
from pinochle_rules.review.judging import Finding, judge


class Decision(NamedTuple):
    """What a seat did where it had a choice. A pass or a burial is one decision."""

    at: int
    """How many actions of the game came before it."""
    seat: int
    chosen: Plan


class Mistake(NamedTuple):
    decision: Decision
    view: View
    finding: Finding

    def to_dict(self) -> dict[str, Any]:
        (at, seat, chosen), (better, cost, low, high, points, wins) = self.decision, self.finding
        return {
            "deal": self.view.deal_number,
            "seat": seat,
            "action": _first_not_in(chosen, better),
            "better": _first_not_in(better, chosen),
            "cost": cost,
            "low": low,
            "high": high,
            "points": points,
            "wins": wins,
            "actions": chosen,
            "better_actions": better,
            "at": at,
            "position": str(self.view),
        }


@dataclass(frozen=True)
class SeatTotal:
    seat: int
    choices: int
    mistakes: int
    cost: float


@dataclass
class Review:
    game: Game
    seats: Sequence[int]
    judged: Counter[int] = field(default_factory=Counter)
    """How many choices of each seat."""
    mistakes: list[Mistake] = field(default_factory=list)
    """The costliest first."""
    skipped: list[str] = field(default_factory=list)
    """For each choice that could not be judged, the reason."""
    is_interrupted: bool = False

    def totals(self) -> Iterator[SeatTotal]:
        for seat in self.seats:
            costs = [each.finding.cost for each in self.mistakes if each.decision.seat == seat]
            yield SeatTotal(seat, self.judged[seat], len(costs), sum(costs))

    def notes(self) -> Iterator[str]:
        """What it leaves out."""
        if self.is_interrupted:
            yield f"Stopped early, after {self.judged.total():,} of the choices."
        if self.skipped:
            yield f"{len(self.skipped):,} of the choices could not be judged. {self.skipped[0]}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "rules": self.game.rules.name,
            "names": self.game.names,
            "seats": [*map(asdict, self.totals())],
            "mistakes": [each.to_dict() for each in self.mistakes],
            "skipped": len(self.skipped),
            "interrupted": self.is_interrupted,
        }


def review(
    game: Game,
    seat: int | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    deal: int | None = None,
) -> Review:
    """Of one seat or all, in one deal or all. Ctrl-C ends it with what has been found so far."""
    if seat is not None:
        game.rules.side_of(seat)
    result = Review(game, range(game.rules.players) if seat is None else [int(seat)])
    decisions, tell = [*_decisions(game, result.seats, deal)], progress or (lambda *_: None)
    try:
        tell(0, len(decisions))
        with closing(_results(_Judge(game, decisions), workers)) as results:
            for done, (decision, found) in enumerate(zip(decisions, results, strict=True), 1):
                if isinstance(found, str):
                    result.skipped.append(found)
                else:
                    result.judged[decision.seat] += 1
                if isinstance(found, Finding):
                    view = game.at(decision.at).view(decision.seat)
                    result.mistakes.append(Mistake(decision, view, found))
                tell(done, len(decisions))
    except KeyboardInterrupt:
        result.is_interrupted = True
    result.mistakes.sort(key=lambda each: -each.finding.cost)
    return result


@dataclass(frozen=True)
class _Judge:
    game: Game
    decisions: Sequence[Decision]

    def __call__(self, number: int) -> Finding | str | None:
        at, seat, chosen = self.decisions[number]
        try:
            return judge(self.game.at(at).view(seat), chosen)
        except PluginError as error:  # A house rule allows no sample, or fails in one.
            return str(error)


def _results(task: _Judge, workers: int | None) -> Generator[Finding | str | None, None, None]:
    try:
        from pinochle_rules.lab.running import results_of
    except ModuleNotFoundError:
        return (task(number) for number in range(len(task.decisions)))
    return results_of(task, len(task.decisions), workers)


def _decisions(game: Game, seats: Sequence[int], deal: int | None) -> Iterator[Decision]:
    history, position, at = game.history, game.at(0), 0
    while at < len(history):
        number, seat, action = history[at]
        chosen: Plan = (action,)
        if seat in seats and deal in (None, number) and len(position.legal_actions()) > 1:
            if action.verb in SET_VERBS:
                for turn in history[at + 1 : at + position.view(seat).at_once]:
                    if turn.seat != seat or turn.action.verb != action.verb:
                        break
                    chosen += (turn.action,)
            yield Decision(at, seat, chosen)
        position.apply(*chosen)
        at += len(chosen)


def _first_not_in(plan: Plan, other: Plan) -> Action:
    return next(iter(Counter(plan) - Counter(other)), plan[0])

"""Timing in interleaved rounds, so that a ratio is taken between neighbours in time."""

import statistics
from collections.abc import Callable, Iterable, Mapping
from random import Random
from time import perf_counter
from typing import NamedTuple

from pinochle_rules import Game, Rules

VARIANTS = ("two_player", "three_player", "four_partnership")


class Figure(NamedTuple):
    """A measure, with its value in each round."""

    name: str
    values: list[float]
    aim: float | None = None
    is_least: bool = False
    """Whether the aim is the least that will do, and not the most."""

    def __str__(self) -> str:
        value = statistics.median(self.values)
        low, _, high = statistics.quantiles(self.values) if self.values[1:] else (0, 0, 0)
        spread = f"{low:.2f} to {high:.2f}" if high else ""
        is_met = self.aim and (value >= self.aim if self.is_least else value <= self.aim)
        verdict = f"{self.aim:6g}  {'met' if is_met else 'MISSED'}" if self.aim else ""
        return f"  {self.name:50}{value:8.2f}{spread:>18}{verdict}"


def rounds(jobs: Mapping[str, Callable[[int], float]], count: int) -> dict[str, list[float]]:
    """Each job is given the round's number. Round 0 only warms up."""
    _, *results = [{name: job(each) for name, job in jobs.items()} for each in range(count + 1)]
    return {name: [each[name] for each in results] for name in jobs}


def ratios(ours: Iterable[float], theirs: Iterable[float]) -> list[float]:
    return [one / other for one, other in zip(ours, theirs, strict=True)]


def seconds_each(work: Callable[[], int], least: int) -> float:
    """Repeat work, which says how many units it has done, until it has done at least so many."""
    done, start = 0, perf_counter()
    while done < least:
        done += work()
    return (perf_counter() - start) / done


def play(rules: Rules, rng: Random) -> int:
    """A whole game at random, so that dealing, meld and scoring are charged to its decisions."""
    game, decisions = Game(rules, seed=rng.getrandbits(64)), 0
    while not game.is_over:
        game.apply(rng.choice(game.legal_actions()))
        decisions += 1
    return decisions


def decision(rules: Rules, number: int, least: int = 6000) -> float:
    rng = Random(number)
    return seconds_each(lambda: play(rules, rng), least)


def decision_in_full_deals(rules: Rules, number: int, least: int = 3000) -> float:
    """As `decision`, counting only the deals that are played to the last trick.

    A rule that cuts deals short leaves fewer decisions to bear the dealing and the score. Bids
    are low here, or under some rules no deal would be played.
    """
    rng, seconds, decisions = Random(number), 0.0, 0
    while decisions < least:
        game = Game(rules, seed=rng.getrandbits(64))
        while not game.is_over and decisions < least:
            done, count, start = len(game.sheet), 0, perf_counter()
            while len(game.sheet) == done:
                legal = game.legal_actions()
                game.apply(rng.choice(legal[:2] if game.phase == "auction" else legal))
                count += 1
            if game.sheet[done].tally.outcome == "played":
                seconds, decisions = seconds + perf_counter() - start, decisions + count
    return seconds / decisions


def endless(variant: str, deals: int) -> Rules:
    """Rules under which a game lasts exactly so many deals."""
    return Rules.from_dict({"variant": variant, "game": {"target": 10**9, "max_deals": deals}})


def in_mid_deal(rules: Rules, seed: int, deal: int = 1) -> Game:
    """A game played at random until half the tricks of a deal are over."""
    game, rng = Game(rules, seed=seed), Random(seed)
    while (
        len(game.sheet) < deal - 1 or len(game.deal.tricks) < len(rules.deck) // rules.players // 2
    ):
        game.apply(rng.choice(game.legal_actions()))
    return game

"""Prints the cost of a decision under uniform random legal play, beside OpenSpiel's hearts.

A decision is: list the legal actions, pick one at random, and apply it. Whole games are played, so
setting up, dealing, meld and scoring are all charged to the decisions. Rounds of the four games
are interleaved in one process, and each ratio is taken within its round.
"""

import argparse
import platform
import random
import statistics
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter

from pinochle_rules import Game, Rules

VARIANTS = ("two_player", "three_player", "four_partnership")
TARGET = 2.5


def play_pinochle(rules: Rules, rng: random.Random) -> int:
    game = Game(rules, seed=rng.getrandbits(64))
    steps = 0
    while not game.is_over:
        game.apply(rng.choice(game.legal_actions()))
        steps += 1
    return steps


def play_hearts(hearts, rng: random.Random) -> int:
    state = hearts.new_initial_state()
    steps = 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        steps += 1
    return steps


def microseconds(play: Callable[[random.Random], int], seed: int, least: int) -> float:
    rng = random.Random(seed)
    steps = 0
    start = perf_counter()
    while steps < least:
        steps += play(rng)
    return (perf_counter() - start) / steps * 1e6


def player_share(hearts, games: int = 1000) -> float:
    """The share of the steps of hearts that players take. The rest are chance: one a card dealt."""
    rng = random.Random(0)
    by_players = []
    for _ in range(games):
        state = hearts.new_initial_state()
        while not state.is_terminal():
            by_players.append(not state.is_chance_node())
            state.apply_action(rng.choice(state.legal_actions()))
    return statistics.fmean(by_players)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--steps", type=int, default=20_000, help="at least this many a round")
    args = parser.parse_args()
    try:
        import pyspiel
    except ImportError:
        sys.exit("This needs OpenSpiel: pip install open-spiel")

    hearts = pyspiel.load_game("hearts")
    games = {"hearts": partial(play_hearts, hearts)}
    games |= {name: partial(play_pinochle, Rules.load(name)) for name in VARIANTS}
    # One more round than is asked for, as the first only warms up.
    _, *rounds = [
        {name: microseconds(play, seed, args.steps) for name, play in games.items()}
        for seed in range(args.rounds + 1)
    ]
    share = player_share(hearts)
    step = statistics.median(each["hearts"] for each in rounds)

    print(
        f"Python {platform.python_version()}, {platform.machine()}, median of {len(rounds)} rounds"
    )
    print(f"OpenSpiel hearts: {step:.2f} µs a step, where each card dealt counts as a step")
    print(
        f"OpenSpiel hearts: {step / share:.2f} µs a player's decision, with dealing charged to it"
    )
    print(f"\n{'':18}{'µs a decision':>14}{'to a step':>12}{'(range)':>14}{'to a decision':>16}")
    for name in VARIANTS:
        cost = statistics.median(each[name] for each in rounds)
        ratios = [each[name] / each["hearts"] for each in rounds]
        ratio, spread = statistics.median(ratios), f"({min(ratios):.1f}-{max(ratios):.1f})"
        print(f"{name:18}{cost:14.2f}{ratio:12.2f}{spread:>14}{ratio * share:16.2f}")
    print(f"\nThe aim is a ratio of at most {TARGET}.")


if __name__ == "__main__":
    main()

"""What the bots and the lab cost."""

import statistics
from collections.abc import Iterator
from functools import partial
from random import Random
from time import perf_counter

from growth import in_new_process
from pinochle_rules import Game, Rules, bots, lab
from pinochle_rules.bots.seats import Maker
from speed import hearts_decision
from timing import VARIANTS, Figure, ratios, rounds, seconds_each

SEARCH = partial(bots.get, "search")
_HALF_OF_0_2 = 6
"""Half of the same figure for the bots of version 0.2."""


def moves(repeats: int) -> Iterator[Figure]:
    """Seconds for a bot's move, where it has a choice. Every seat is that bot"""
    for bot in ("heuristic", "search"):
        for name in VARIANTS:
            times = [each for n in range(max(repeats // 3, 1)) for each in _moves(name, bot, n)]
            if bot == "search":
                yield Figure(f"{bot}, {name}", times, 0.5)
                yield Figure("  the 95th percentile", [statistics.quantiles(times, n=20)[-1]], 0.5)
                yield Figure("  the slowest", [max(times)], 0.5)
            else:
                yield Figure(f"{bot}, {name}, the slowest", [max(times)])


def heuristic_move(repeats: int) -> Iterator[Figure]:
    """What the lab pays for each action of whole games: a view, heuristic's choice, and the move"""
    jobs = {"hearts": hearts_decision}
    jobs |= {name: partial(_by_heuristic, Rules.load(name)) for name in VARIANTS}
    times = rounds(jobs, repeats)
    for name in VARIANTS:
        aim = 35 if name == "four_partnership" else None
        yield Figure(f"{name}, in decisions of hearts", ratios(times[name], times["hearts"]), aim)
    for name, seconds in times.items():
        yield Figure(f"{name}, µs", [each * 1e6 for each in seconds])


def thinking(repeats: int) -> Iterator[Figure]:
    """What search thinks, in millions of decisions of hearts. Each round is another deal"""
    for name in VARIANTS:
        rules, is_main = Rules.load(name), name == "four_partnership"
        jobs = {
            "deal": partial(seconds_for_a_deal, SEARCH, rules),
            "hearts": hearts_decision,
            "evaluate": partial(seconds_for_an_interval, SEARCH, rules),
        }
        times = rounds(jobs, repeats)
        deal, interval = (ratios(times[x], times["hearts"]) for x in ("deal", "evaluate"))
        label = f"a deal with it in every seat, {name}"
        yield Figure(label, [each / 1e6 for each in deal], 1 if is_main else None)
        label = "  evaluate, to within a point either way"
        yield Figure(label, [each / 1e6 for each in interval], _HALF_OF_0_2 if is_main else None)


def seconds_for_a_deal(search: Maker, rules: Rules, seed: int) -> float:
    game, bot, start = Game(rules, seed=seed), search(seed=seed), perf_counter()
    while not game.sheet:
        game.apply(bot.choose(game.view(game.to_act)))
    return perf_counter() - start


def seconds_for_an_interval(search: Maker, rules: Rules, seed: int) -> float:
    """For the best action's interval to reach 1 point either way, over every fourth choice.

    An interval narrows with the root of the work, so that is each time by its reach squared.
    """
    game, player, bot = Game(rules, seed=seed), bots.get("heuristic", seed=seed), search(seed=seed)
    views = []
    while not game.sheet:
        views.append(game.view(game.to_act))
        game.apply(player.choose(views[-1]))
    costs = []
    for view in [each for each in views if len(each.legal_actions) > 1][seed % 4 :: 4]:
        start = perf_counter()
        best, *_ = bot.evaluate(view).values()
        costs.append((perf_counter() - start) * (best.high - best.points) ** 2)
    return statistics.mean(costs)


def _by_heuristic(rules: Rules, number: int) -> float:
    rng = Random(number)

    def play() -> int:
        game = Game(rules, seed=rng.getrandbits(64))
        players = [bots.get("heuristic", seed=rng.getrandbits(64)) for _ in range(rules.players)]
        while (seat := game.to_act) is not None:
            game.apply(players[seat].choose(game.view(seat)))
        return game.revision

    return seconds_each(play, 3000)


def _moves(name: str, kind: str, seed: int) -> Iterator[float]:
    game, bot = Game(Rules.load(name), seed=seed), bots.get(kind, seed=seed)
    while not game.sheet:
        view, start = game.view(game.to_act), perf_counter()
        action = bot.choose(view)
        if len(view.legal_actions) > 1:
            yield perf_counter() - start
        game.apply(action)


def workers(repeats: int) -> Iterator[Figure]:
    """Deals a second in the lab's default run of 1,000, with the workers' start charged to it"""

    def seconds(count: int, seed: int) -> float:
        start = perf_counter()
        lab.simulate(
            Rules.load("four_partnership"), deals=1000 if seed else 2, seed=seed, workers=count
        )
        return perf_counter() - start

    times = rounds({"one": partial(seconds, 1), "two": partial(seconds, 2)}, max(repeats // 4, 1))
    yield Figure("one worker", [1000 / each for each in times["one"]])
    yield Figure("two workers, to one", ratios(times["one"], times["two"]), 1.7, is_least=True)


def lab_memory(repeats: int) -> Iterator[Figure]:
    """The peak memory of a run, in the process that gathers it. 1 is flat"""
    small, large = (
        float(in_new_process(f"import studies; studies.peak({repeats * each})"))
        for each in (50, 500)
    )
    yield Figure(f"{repeats * 500:,} deals, to {repeats * 50:,}", [large / small], 1.2)


def peak(deals: int) -> None:
    import tracemalloc

    rules = Rules.from_dict({"variant": "four_partnership", "game": {"max_deals": 7}})
    tracemalloc.start()
    lab.simulate(rules, bot="random", deals=deals, workers=2)
    print(tracemalloc.get_traced_memory()[1])

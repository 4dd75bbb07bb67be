"""What long games, many games and starting up cost."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter

from pinochle_rules import Game
from timing import VARIANTS, Figure, endless, in_mid_deal, ratios, rounds

_HEAVY = {"rich", "click", "pytest", "hypothesis", "numpy", "gymnasium", "pettingzoo"}


def long_games(repeats: int) -> Iterator[Figure]:
    """A game of 1,000 deals. 1 is flat, and the aim allows a fifth for noise"""
    rules = endless("four_partnership", 1000)
    early, late = Game(rules, seed=0), Game(rules, seed=0)
    _play_deals(late, 900)
    short, long = early.copy(), late.copy()
    _play_deals(short, 100)
    _play_deals(long, 100)
    records = short.dumps(), long.dumps()
    jobs = {
        "early": lambda _: _seconds(_play_deals, early.copy(), 100),
        "late": lambda _: _seconds(_play_deals, late.copy(), 100),
        "short": lambda _: _seconds(Game.loads, records[0]) / 100,
        "long": lambda _: _seconds(Game.loads, records[1]) / 1000,
    }
    times = rounds(jobs, max(repeats // 3, 1))
    yield Figure(
        "deals 901 to 1,000, to deals 1 to 100", ratios(times["late"], times["early"]), 1.2
    )
    yield Figure(
        "a deal of its record loaded, to one of 100", ratios(times["long"], times["short"]), 1.2
    )


def _play_deals(game: Game, deals: int) -> None:
    rng, end = Random(0), len(game.sheet) + deals
    while len(game.sheet) < end:
        game.apply(rng.choice(game.legal_actions()))


def _seconds(work, *arguments) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def memory(repeats: int) -> Iterator[Figure]:
    """Games in progress: kB each, by the growth of a new process. The variants take turns"""
    games = min(repeats * 500, 10_000)
    for count, first, last, aim in ((games, 1, 10, 50), (games // 10, 30, 30, None)):
        code = f"import growth; growth.hold({count}, {first}, {last})"
        deals = f"deals {first} to {last}" if first < last else f"deal {last}"
        yield Figure(f"{count:,} games in {deals}", [float(in_new_process(code))], aim)


def hold(count: int, first: int, last: int) -> None:
    import resource

    tables = [endless(name, 100) for name in VARIANTS]
    peak = partial(resource.getrusage, resource.RUSAGE_SELF)
    # A process starts with the peak of its parent, so take the present size where it can be had.
    statm = Path("/proc/self/statm")

    def size() -> int:
        if statm.exists():
            return int(statm.read_text().split()[1]) * resource.getpagesize()
        return peak().ru_maxrss

    before = size()
    deals = range(first, last + 1)
    games = [in_mid_deal(tables[n % 3], n, deals[n % len(deals)]) for n in range(count)]
    print((size() - before) / len(games) / 1000)


def start_up(repeats: int) -> Iterator[Figure]:
    """Importing the package and loading a variant, to importing pluggy and tomli"""
    with tempfile.TemporaryDirectory() as cache:

        def importing(code: str, _: int) -> float:
            timed = f"import sys, time; t = time.perf_counter(); {code}"
            said = in_new_process(
                f"{timed}; print(time.perf_counter() - t, *sys.modules)", cache
            ).split()
            if heavy := _HEAVY.intersection(said):
                sys.exit(f"{code} imports {', '.join(sorted(heavy))}")
            return float(said[0])

        codes = {x: f"import pinochle_rules; pinochle_rules.Rules.load({x!r})" for x in VARIANTS}
        codes["floor"] = "import pluggy, tomli"
        times = rounds({name: partial(importing, code) for name, code in codes.items()}, repeats)
    for name in VARIANTS:
        yield Figure(name, ratios(times[name], times["floor"]), 4)


def command(repeats: int) -> Iterator[Figure]:
    """A whole process, to one that imports pluggy and tomli"""
    meld = "from pinochle_rules.cli import main; main()"  # As the `pinochle` script has it.
    codes = {
        "meld": f"import sys; sys.argv[1:] = 'meld AS TS KS QS JS JD'.split(); {meld}",
        "floor": "import pluggy, tomli",
    }
    with tempfile.TemporaryDirectory() as cache:
        jobs = {x: lambda _, x=x: _seconds(in_new_process, codes[x], cache) for x in codes}
        times = rounds(jobs, repeats)
    yield Figure("pinochle meld", ratios(times["meld"], times["floor"]), 6)


def in_new_process(code: str, cache: str = "") -> str:
    """Run code in a new process. With `cache`, all is compiled once, as an install would have."""
    env = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    command, folder = [sys.executable, "-c", code], Path(__file__).parent
    return subprocess.check_output(command, env=env if cache else None, cwd=folder, text=True)

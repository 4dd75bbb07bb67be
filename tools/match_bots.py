"""Plays this checkout's bots against those of a commit, on this checkout's engine.

Usage: python tools/match_bots.py COMMIT games|deals|cost COUNT [SEED [TABLE ...]]

games  `heuristic` against the old one, in COUNT whole games, each played once on every side.
deals  `search` against the old one, in COUNT deals, each played once on every side.
cost   The time that `search` and its `evaluate` take, to the old one's, over COUNT deals.
"""

import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from pinochle_rules import Game, Rules

ROOT = Path(__file__).parents[1]
NEW, OLD = "pinochle_rules.bots", "old_bots"
VARIANTS = ("four_partnership", "three_player", "two_player", "four_turned_trump")
load = cache(Rules.load)


def unpack(commit, folder):
    """Make the bots of a commit a package of their own."""
    tar = subprocess.check_output(["git", "archive", f"{commit}:src/pinochle_rules/bots"], cwd=ROOT)
    package = Path(folder, OLD)
    package.mkdir()
    subprocess.run(["tar", "-x", "-C", package], input=tar, check=True)
    for file in package.glob("*.py"):
        file.write_text(file.read_text().replace(NEW, OLD))
    (package / "__init__.py").write_text("")  # Its registry may use what the engine has dropped.


def bot_class(package, name):
    return getattr(import_module(f"{package}.{name}_bot"), f"{name.title()}Bot")


def mirrored(name, table, seed, is_done):
    """Each side, and the game in which it had the new bots."""
    rules = load(table)
    for side, seats in enumerate(rules.sides):
        game, packages = Game(rules, seed=seed), [OLD] * rules.players
        for seat in seats:
            packages[seat] = NEW
        players = [bot_class(x, name)(seed=f"bot/{seed}/{n}") for n, x in enumerate(packages)]
        while not (game.is_over or is_done(game)):
            game.apply(players[game.to_act].choose(game.view(game.to_act)))
        yield side, game


def games(table, seed):
    """The new bots' share of the wins."""
    played = mirrored("heuristic", table, seed, lambda _: False)
    return statistics.mean(100 * (side in x.winners) / len(x.winners) for side, x in played)


def deals(table, seed):
    """The new bots' points, less the average of the others'."""
    played = mirrored("search", table, seed, lambda game: game.sheet)
    points = [(x.scores[side], sum(x.scores) - x.scores[side], len(x.scores)) for side, x in played]
    return statistics.mean(own - others / (sides - 1) for own, others, sides in points)


def cost(table, count):
    sys.path.insert(0, str(ROOT / "benchmarks"))
    from studies import seconds_for_a_deal, seconds_for_an_interval
    from timing import rounds

    for label, job in (("a deal", seconds_for_a_deal), ("an interval", seconds_for_an_interval)):
        jobs = {x: partial(job, bot_class(x, "search"), load(table)) for x in (NEW, OLD)}
        times = rounds(jobs, count)
        print(f"{table}: {label} costs {sum(times[NEW]) / sum(times[OLD]):.2f} of what it did")


def main(commit, part, count, seed="match", *tables):
    seeds = [f"{seed}/{number}" for number in range(int(count))]
    with tempfile.TemporaryDirectory() as folder:
        unpack(commit, folder)
        sys.path.insert(0, folder)
        for table in tables or VARIANTS:
            if part == "cost":
                cost(table, int(count))
                continue
            with ProcessPoolExecutor() as pool:
                results = [*pool.map(partial(globals()[part], table), seeds)]
            mean, reach = (
                statistics.mean(results),
                1.96 * statistics.stdev(results) / len(seeds) ** 0.5,
            )
            unit = (
                f"% won, where even is {100 / len(load(table).sides):.1f}"
                if part == "games"
                else " a deal"
            )
            print(
                f"{table}: {mean:.1f} ({mean - reach:.1f} to {mean + reach:.1f}){unit}", flush=True
            )


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[2] not in ("games", "deals", "cost"):
        sys.exit(__doc__)
    main(*sys.argv[1:])

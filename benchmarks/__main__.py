"""Prints the figures for speed and memory, each beside its aim."""

import argparse
import platform
from importlib.util import find_spec

from apps import app_paths
from growth import command, long_games, memory, start_up
from load import load, load_with_search
from published import published
from shares import profile
from sizes import ten_times
from speed import copies, decisions, house_rules, own_rules, samples
from studies import heuristic_move, lab_memory, moves, thinking, workers

ALL = (decisions, app_paths, house_rules, own_rules, copies, samples, long_games, ten_times)
ALL += (memory, start_up, command, profile, heuristic_move, moves, thinking, workers, lab_memory)
ALL += (load, load_with_search, published)


def main() -> None:
    measures = {measure.__name__: measure for measure in ALL}
    parser = argparse.ArgumentParser("benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=measures, help="may be repeated")
    parser.add_argument("--rounds", type=int, choices=range(1, 1000), default=21, metavar="N")
    args = parser.parse_args()
    chosen = args.only or measures
    with_hearts = [
        x
        for x in chosen
        if x in ("decisions", "app_paths", "profile", "heuristic_move", "thinking")
    ]
    if with_hearts and not find_spec("pyspiel"):
        parser.error(f'{with_hearts[0]} needs more: pip install ".[bench]"')

    print(f"Python {platform.python_version()}, {platform.machine()}, {args.rounds} rounds")
    print(f"{'median':>60}{'middle half':>18}{'aim':>6}")
    for name in chosen:
        print(f"\n{measures[name].__doc__}")
        for figure in measures[name](args.rounds):
            print(str(figure).rstrip(), flush=True)


if __name__ == "__main__":
    main()

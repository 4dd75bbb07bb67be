"""Holds very many deals to the laws, at tables drawn from all that ships, and the cookbook.

Usage: python tools/soak.py [--minutes N] [--first TABLE] [--law NAME ...]
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from time import monotonic

from pinochle_rules import Rules, RulesError, catalogue
from pinochle_rules.testing import LAWS
from pinochle_rules.testing.checking import Run
from pinochle_rules.testing.trial import Trial

GAMES_A_TABLE = 270
SHIPPED = [each for each in catalogue() if each.origin == "pinochle-rules"]
RECIPES = [
    x["rules"]["rule"] for x in Rules.json_schema()["properties"]["rule"]["x-recipes"].values()
]


def table(number: int) -> Rules:
    """Each variant and preset in turn, with some of the house rules that fit, and some recipes."""
    bases = [each.name for each in SHIPPED if each.kind in ("variant", "preset")]
    name, random = bases[number % len(bases)], Random(number)
    variant = Rules.load(name).variant
    fitting = [each.name for each in SHIPPED if variant in each.fits]
    while True:
        names = random.sample(fitting, random.choice([0, 1, 2, 3, 5, len(fitting)]))
        recipes = random.sample(RECIPES, random.choice([0, 1, 2, 3, 4]))
        own = {key: rule for recipe in recipes for key, rule in recipe.items()}
        try:
            return Rules.from_dict({"extends": name, "rule": own}, plugins=names)
        except RulesError:
            continue  # Some of them do not go together.


def soak(number: int, laws: list[str]) -> Counter[str]:
    """As `check`, less its search for silent hooks, which would take most of the time."""
    run, totals = Run(table(number), f"soak-{number}", GAMES_A_TABLE, laws), Counter(tables=1)
    totals["tables with own rules"] = int(any(x.heading == "rule" for x in run.rules.plugins))

    def passed(trial: Trial) -> None:
        rows = trial.positions[-1].sheet
        totals.update([row.tally.outcome for row in rows], deals=len(rows))
        totals.update(actions=len(trial.actions))

    if failure := run.search(run.rules, passed):
        broken = run.explain(failure)
        Path(file := f"broken-{number}.toml").write_text(broken.record, encoding="utf-8")
        print(f"Table {number}: {broken.headline} {broken.reason} See {file}.", flush=True)
        totals.update(broken=1)
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="stop after about so many")
    parser.add_argument("--first", type=int, default=0, help="the table to go on from")
    parser.add_argument("--law", action="append", choices=LAWS, help="only this; may be repeated")
    args = parser.parse_args()
    numbers, totals = count(args.first), Counter[str]()
    with ProcessPoolExecutor() as pool:
        end = monotonic() + 60 * args.minutes
        while monotonic() < end:
            batch = list(islice(numbers, 8 * (os.cpu_count() or 1)))
            totals = sum(pool.map(partial(soak, laws=args.law or [*LAWS]), batch), totals)
            figures = ", ".join(f"{many:,} {what}" for what, many in totals.most_common())
            print(f"To table {batch[-1]}: {figures}", flush=True)
    sys.exit(totals["broken"] > 0)


if __name__ == "__main__":
    main()

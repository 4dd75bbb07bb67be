"""Has `heuristic` play itself at every shipped game and example table that has an auction.

Usage: python tools/survey_bots.py [DEALS [SEED [TABLE ...]]]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from pinochle_rules import Rules, catalogue
from pinochle_rules.bots.survey import surveys

EXAMPLES = Path(__file__).parents[1] / "examples" / "tables"


def tables():
    """By name."""
    games = [x.name for x in catalogue() if x.kind in ("variant", "preset")]
    every = {x: x for x in games} | {x.stem: str(x) for x in sorted(EXAMPLES.glob("*.toml"))}
    return {name: x for name, x in every.items() if "auction" in Rules.load(x).phases}


def row(deals, seed, name):
    rules = Rules.load(tables()[name])
    survey = next(each for each in surveys(rules, seed) if each.deals >= deals)
    special = ", ".join(f"`{x}` {survey.won[x]} of {n}" for x, n in sorted(survey.declared.items()))
    made = f"{survey.made / (survey.chosen or 1):.0%} of {survey.chosen}"
    return f"| `{name}` | {made} | {survey.stuck / deals:.0%} | {special} |"


def main(deals="500", seed="2027", *names):
    print("| Table | Chosen bids made | Dealer stuck | Special contracts won |")
    print("| --- | --- | --- | --- |")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(row, int(deals), seed), names or tables()):
            print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

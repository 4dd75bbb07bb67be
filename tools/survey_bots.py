"""Has `heuristic` play itself at every shipped game, example table and recipe with an auction.

Usage: python tools/survey_bots.py [DEALS [SEED [TABLE ...]]]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

import tomli

from pinochle_rules import Rules, catalogue
from pinochle_rules.bots.survey import surveys

EXAMPLES = Path(__file__).parents[1] / "examples" / "tables"


@cache
def tables():
    """By name."""
    games = [x.name for x in catalogue() if x.kind in ("variant", "preset")]
    every = {x: x for x in games} | {x.stem: str(x) for x in sorted(EXAMPLES.glob("*.toml"))}
    return {name: x for name, x in every.items() if "auction" in Rules.load(x).phases}


@cache
def recipes():
    """The text of each of the cookbook's, by name."""
    book = tomli.loads((files("pinochle_rules.plugins.own_rules") / "recipes.toml").read_text())
    texts = {f"recipe:{name}": recipe["text"] for name, recipe in book.items()}
    return {name: x for name, x in texts.items() if "auction" in Rules.from_toml(x).phases}


def row(deals, seed, name):
    is_recipe = name.startswith("recipe:")
    rules = Rules.from_toml(recipes()[name]) if is_recipe else Rules.load(tables()[name])
    survey = next(each for each in surveys(rules, seed) if each.deals >= deals)
    special = ", ".join(f"`{x}` {survey.won[x]} of {n}" for x, n in sorted(survey.declared.items()))
    made = f"{survey.made / (survey.chosen or 1):.0%} of {survey.chosen}"
    return f"| `{name}` | {made} | {survey.stuck / deals:.0%} | {special} |"


def main(deals="500", seed="2027", *names):
    print("| Table | Chosen bids made | Dealer stuck | Special contracts won |")
    print("| --- | --- | --- | --- |")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(partial(row, int(deals), seed), names or [*tables(), *recipes()]):
            print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The words and figures that the terminal and the report have in common."""

from collections.abc import Iterator

from pinochle_rules.lab.estimates import Estimate
from pinochle_rules.lab.results import Comparison, Simulation

_HEADINGS = {
    "higher": "Higher in B",
    "lower": "Lower in B",
    "unclear": "No clear difference",
    None: "Too few games to tell",
}


def figure(estimate: Estimate) -> str:
    return estimate._figure(estimate.value)


def interval(estimate: Estimate) -> str:
    return estimate._interval()


def setting(result: Simulation) -> str:
    deals = f"{result.deals:,} deal{'s' * (result.deals > 1)}"
    games = f"{result.games:,} game{'s' * (result.games > 1)}"
    return f"{deals} in {games}, played by {result.bot}, seed {result.seed}"


def method(result: Comparison) -> str:
    if all(each.low is None for each in result.differences.values()):
        return "There are too few games for intervals."
    return "The intervals are wide enough that all of them hold together 95 times in 100."


def sections(result: Comparison) -> Iterator[tuple[str, list[str]]]:
    """The measures under their directions, less what happened at neither table."""
    keys: dict[str, list[str]] = {heading: [] for heading in _HEADINGS.values()}
    for key, each in result.differences.items():
        if not each.is_share or result.a.measures[key].value or result.b.measures[key].value:
            keys[_HEADINGS[None if each.low is None else each.direction]].append(key)
    return ((heading, own) for heading, own in keys.items() if own)

"""The words and figures that the terminal and the report have in common."""

from collections.abc import Iterator

from pinochle_rules.lab.estimates import Estimate
from pinochle_rules.lab.results import Comparison, Simulation

METHOD = "The intervals are wide enough that all of them hold together 95 times in 100."


def figure(estimate: Estimate) -> str:
    return estimate._figure(estimate.value)


def interval(estimate: Estimate) -> str:
    return estimate._interval()


def setting(result: Simulation) -> str:
    deals = f"{result.deals:,} deal{'s' * (result.deals > 1)}"
    games = f"{result.games:,} game{'s' * (result.games > 1)}"
    return f"{deals} in {games}, played by {result.bot}, seed {result.seed}"


def sections(result: Comparison) -> Iterator[tuple[str, list[str]]]:
    """The measures under their verdicts, less what happened at neither table."""
    headings = {"higher": "Higher in B", "lower": "Lower in B"}
    for verdict in (*headings, "no clear difference"):
        keys = [
            key
            for key, each in result.differences.items()
            if each.verdict == verdict
            and (not each.is_share or result.a.measures[key].value or result.b.measures[key].value)
        ]
        if keys:
            yield headings.get(verdict, verdict.capitalize()), keys

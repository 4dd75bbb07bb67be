"""Measures what a table's rules do, by having bots play many deals. It needs the `lab` extra."""

from pinochle_rules.packaging.extras import missing

try:
    from pinochle_rules.lab.comparison import Comparison
    from pinochle_rules.lab.estimates import Difference, Estimate
    from pinochle_rules.lab.measures import PlayedDeal
    from pinochle_rules.lab.results import Match, Simulation
    from pinochle_rules.lab.studies import Interrupted, compare, match, simulate
except ModuleNotFoundError as error:
    raise missing(error, "lab") from None

__all__ = [
    "Comparison",
    "Difference",
    "Estimate",
    "Interrupted",
    "Match",
    "PlayedDeal",
    "Simulation",
    "compare",
    "match",
    "simulate",
]

"""The results of a simulation and of a match."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pinochle_rules.lab.estimates import Difference, Estimate


class _Result:
    def to_dict(self) -> dict[str, Any]:
        """Plain JSON."""
        return as_json(self)


@dataclass(frozen=True)
class Simulation(_Result):
    """The figures of one table."""

    rules: str
    bot: str
    seed: str
    deals: int
    games: int
    measures: Mapping[str, Estimate]
    bids: Mapping[int, int]
    """How many deals went for each bid."""


@dataclass(frozen=True)
class Match(_Result):
    """Two bots on mirrored deals."""

    rules: str
    bot: str
    against: str
    seed: str
    deals: int
    gain: Difference
    """The points a deal of a side that `bot` plays, less those of one that `against` plays."""
    bot_measures: Mapping[str, Estimate]
    against_measures: Mapping[str, Estimate]
    verdict: str


def setting(result: Simulation) -> str:
    deals = f"{result.deals:,} deal{'s' * (result.deals > 1)}"
    games = f"{result.games:,} game{'s' * (result.games > 1)}"
    return f"{deals} in {games}, played by {result.bot}, seed {result.seed}"


def as_json(result: Any) -> dict[str, Any]:
    return dict(json.loads(json.dumps(asdict(result))))

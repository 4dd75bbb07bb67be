"""What the lab answers with."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pinochle_rules._extras import missing
from pinochle_rules.lab.estimates import Difference, Estimate


class _Result:
    def to_dict(self) -> dict[str, Any]:
        """Plain JSON."""
        return dict(json.loads(json.dumps(asdict(self))))  # type: ignore[call-overload]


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
class Comparison(_Result):
    """Two tables on the same deals. Each difference is `b` less `a`."""

    a: Simulation
    b: Simulation
    changes: tuple[str, ...]
    """How the rules of `b` differ from those of `a`."""
    differences: Mapping[str, Difference]
    verdict: str

    def to_html(self) -> str:
        """One page with charts, which needs no other file."""
        try:
            from pinochle_rules.lab.report import page  # matplotlib is slow to import.
        except ModuleNotFoundError as error:
            raise missing(error, "lab") from None
        return page(self)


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


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `partial` is the result for the deals that it had finished."""

    def __init__(self, partial: Simulation | Comparison | Match) -> None:
        super().__init__()
        self.partial = partial

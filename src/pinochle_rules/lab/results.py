"""The results of a simulation and of a match."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pinochle_rules.lab.estimates import Difference, Estimate
from pinochle_rules.words import so_many


@dataclass(frozen=True)
class Simulation:
    """The figures of one table, as `simulate` returns them.

    `measures` has the keys below, and then those of your own measures. A measure that never
    applied, such as the bid in a game with no auction, is left out.

    | Key | What is measured |
    | --- | --- |
    | `winning_bid` | The bid that wins the auction |
    | `set_rate` | How often the bid is not made |
    | `chosen_bids_made` | How often the bid is made, when the bidder could have passed |
    | `stuck_rate` | How often the bidder was not allowed to pass |
    | `thrown_in_rate` | How often a deal is thrown in |
    | `bidder_meld` | The meld of the bidder's side |
    | `bidder_counters` | The counters of that side in a deal that is played out, with any buried |
    | `bidder_edge` | The points of the bidder's side in a deal, less the other sides' average |
    | `dealer_edge` | The same for the dealer's side |
    | `points` | A side's points in a deal |
    | `meld` | A player's meld in a deal |
    | `deals_per_game` | The number of deals in a game that is played to its end |
    | `meld.NAME` | How often a player has at least one meld of this name |
    | `verb.NAME` | How often a deal has an action with this verb of a house rule |

    A double meld also counts under the single meld's name only if it was first laid as a single.
    """

    rules: str
    """The name of the rules."""
    bot: str
    """The name of the bot that played every seat."""
    seed: str
    """The seed of the run."""
    deals: int
    """How many deals were measured."""
    games: int
    """How many games those deals came from."""
    measures: Mapping[str, Estimate]
    """The estimate of each measure, by its key."""
    bids: Mapping[int, int]
    """For each winning bid, the number of deals that went for it."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain JSON data."""
        return as_json(self)


@dataclass(frozen=True)
class Match:
    """How two bots did with the same cards, as `match` returns it."""

    rules: str
    """The name of the rules."""
    bot: str
    """The name of the bot that was measured."""
    against: str
    """The name of the bot that played the other sides."""
    seed: str
    """The seed of the run."""
    deals: int
    """How many deals were dealt. Each was played once for each side."""
    gain: Difference
    """The points in a deal of the side that `bot` plays, less the average of the other sides."""
    bot_measures: Mapping[str, Estimate]
    """The figures of a side that `bot` plays.

    `points` is its points in a deal, and `auctions_won` is how often it has the bid.
    `chosen_bids_made` is how often it makes a bid that it was not forced to take.
    """
    against_measures: Mapping[str, Estimate]
    """The same figures for a side that `against` plays."""
    verdict: str
    """A sentence that says whether `bot` is ahead, behind or not clearly either."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain JSON data."""
        return as_json(self)


def setting(result: Simulation) -> str:
    deals, games = so_many(result.deals, "deal"), so_many(result.games, "game")
    return f"{deals} in {games}, played by {result.bot}, seed {result.seed}"


def as_json(result: Any) -> dict[str, Any]:
    return dict(json.loads(json.dumps(asdict(result))))

"""Six players in two sides of three, with 120 cards and no pass."""

from dataclasses import dataclass

from pinochle_rules import Phases, hookimpl
from pinochle_rules.variants.common import (
    Auction,
    BiddingEnding,
    BiddingScoring,
    Dealing,
    Melding,
    NameTrump,
    Tricks,
)

is_variant = True
# These let the house rules that fit any auction, or any partnerships, be played here too.
traits = ("auction", "partnerships")


@dataclass(frozen=True)
class Options:
    """Each field is a table of the rules file, and brings the hooks that the table rules."""

    deck: Dealing = Dealing(ranks="A T K Q J", copies=6)
    auction: Auction = Auction(minimum=75, maximum=500)
    meld: Melding = Melding(table="double_deck")
    tricks: Tricks = Tricks(last=3)
    scoring: BiddingScoring = BiddingScoring()
    game: BiddingEnding = BiddingEnding(target=750)


@hookimpl
def pinochle_sides() -> list[list[int]]:
    return [[0, 2, 4], [1, 3, 5]]


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    return Phases(options.auction, NameTrump(), options.meld, options.tricks)

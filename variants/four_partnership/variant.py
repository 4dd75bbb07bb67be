"""Four players in two partnerships. The bidder and partner pass cards to each other."""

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
from pinochle_rules.variants.four_partnership.passing import Passing

is_variant = True
traits = ("auction", "partnerships")


@dataclass(frozen=True)
class Options:
    deck: Dealing = Dealing()
    auction: Auction = Auction()
    passing: Passing = Passing()
    meld: Melding = Melding()
    tricks: Tricks = Tricks()
    scoring: BiddingScoring = BiddingScoring()
    game: BiddingEnding = BiddingEnding()


@hookimpl
def pinochle_sides() -> list[list[int]]:
    return [[0, 2], [1, 3]]


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    return Phases(options.auction, NameTrump(), options.passing, options.meld, options.tricks)

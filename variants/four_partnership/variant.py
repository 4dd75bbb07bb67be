"""Four players in two partnerships. The bidder and partner pass cards to each other."""

from dataclasses import dataclass, field

from pinochle_rules import Phases, hookimpl
from pinochle_rules.variants.common import (
    Auction,
    BiddingEnding,
    BiddingScoring,
    Dealing,
    Melding,
    NameTrump,
    Seats,
    Tricks,
    Wording,
)
from pinochle_rules.variants.four_partnership.passing import Passing

is_variant = True


@dataclass(frozen=True)
class Options:
    deck: Dealing = Dealing()
    seats: Seats = Seats()
    auction: Auction = Auction()
    passing: Passing = Passing()
    meld: Melding = Melding()
    tricks: Tricks = Tricks()
    scoring: BiddingScoring = BiddingScoring()
    game: BiddingEnding = BiddingEnding()
    words: Wording = field(default=Wording(), metadata={"omit_if_default": True})


def traits(options: Options) -> tuple[str, ...]:
    return ("auction", *options.seats.traits, "passing")


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    return Phases(options.auction, NameTrump(), options.passing, options.meld, options.tricks)

"""Three players, each alone. The bidder takes the widow and plays against the other two."""

from dataclasses import dataclass, field

from pinochle_rules import Deal, Phases, Rules, hookimpl
from pinochle_rules.variants.common import (
    Auction,
    BiddingEnding,
    BiddingScoring,
    Dealing,
    Melding,
    Seats,
    Tricks,
    Wording,
)
from pinochle_rules.variants.common.seats import has_partners
from pinochle_rules.variants.three_player.widow import Widow

is_variant = True


@dataclass(frozen=True)
class Options:
    deck: Dealing = Dealing()
    seats: Seats = Seats(players=3, sides="alone")
    auction: Auction = Auction(minimum=20)
    widow: Widow = Widow()
    meld: Melding = Melding()
    tricks: Tricks = Tricks()
    scoring: BiddingScoring = BiddingScoring()
    game: BiddingEnding = BiddingEnding()
    words: Wording = field(default=Wording(), metadata={"omit_if_default": True})


def traits(options: Options) -> tuple[str, ...]:
    return ("auction", *options.seats.traits)


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    return Phases(options.auction, *options.widow.phases(), options.meld, options.tricks)


@hookimpl
def pinochle_allies(deal: Deal, seat: int, rules: Rules) -> list[int] | None:
    if has_partners(rules):
        return None
    defenders = [other for other in deal.seats_in if other != deal.bidder]
    if deal.phase == "auction" or seat not in defenders:
        return []
    return [other for other in defenders if other != seat]

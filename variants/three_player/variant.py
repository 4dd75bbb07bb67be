"""Three players, each alone. The bidder takes the widow and plays against the other two."""

from dataclasses import dataclass

from pinochle_rules import Deal, Phases, hookimpl
from pinochle_rules.variants.common import (
    Auction,
    BiddingEnding,
    BiddingScoring,
    Dealing,
    Melding,
    NameTrump,
    Tricks,
)
from pinochle_rules.variants.three_player.widow import WIDOW, Bury, TakeWidow, Widow

is_variant = True
traits = ("auction",)


@dataclass(frozen=True)
class Options:
    deck: Dealing = Dealing()
    auction: Auction = Auction(minimum=20)
    widow: Widow = Widow()
    meld: Melding = Melding()
    tricks: Tricks = Tricks()
    scoring: BiddingScoring = BiddingScoring()
    game: BiddingEnding = BiddingEnding()


@hookimpl
def pinochle_sides() -> list[list[int]]:
    return [[0], [1], [2]]


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    widow = options.widow
    take, bury, trump = TakeWidow(WIDOW, shown=widow.shown), Bury(widow.cards), NameTrump()
    exchange = (bury, trump) if widow.order == "bury_then_trump" else (trump, bury)
    return Phases(options.auction, take, *exchange, options.meld, options.tricks)


@hookimpl
def pinochle_allies(deal: Deal, seat: int) -> list[int]:
    defenders = [other for other in range(deal.rules.players) if other != deal.bidder]
    if deal.phase == "auction" or seat not in defenders:
        return []
    return [other for other in defenders if other != seat]

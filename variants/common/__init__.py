"""The tables, phases and helpers that variants share.

A variant lists the classes that it wants as fields of its `Options`, and so gets their hooks. A
class that stands for a table of the rules file takes that table's keys as keyword arguments. A
house rule may reuse or subclass a phase, and `rules.phases[Auction]` finds the one in use.
"""

from pinochle_rules.variants.common.auction import Auction, bidder_of
from pinochle_rules.variants.common.cards import CardPhase
from pinochle_rules.variants.common.dealing import Dealing
from pinochle_rules.variants.common.ending import BiddingEnding, Ending, sides_out_by_bidding
from pinochle_rules.variants.common.meld import Melding
from pinochle_rules.variants.common.scale import is_in_tens
from pinochle_rules.variants.common.scoring import (
    BiddingScoring,
    Scoring,
    TrickScoring,
    buried_by,
    melds_scored,
)
from pinochle_rules.variants.common.seats import Seats, side_meld, sides_pooling_meld
from pinochle_rules.variants.common.tricks import Tricks, play_to_trick
from pinochle_rules.variants.common.trump import NameTrump, dix_of, trump_before
from pinochle_rules.variants.common.words_table import Wording

__all__ = [
    "Auction",
    "BiddingEnding",
    "BiddingScoring",
    "CardPhase",
    "Dealing",
    "Ending",
    "Melding",
    "NameTrump",
    "Scoring",
    "Seats",
    "TrickScoring",
    "Tricks",
    "Wording",
    "bidder_of",
    "buried_by",
    "dix_of",
    "is_in_tens",
    "melds_scored",
    "play_to_trick",
    "side_meld",
    "sides_out_by_bidding",
    "sides_pooling_meld",
    "trump_before",
]

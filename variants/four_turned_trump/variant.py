"""Four players in two partnerships, with no auction. The dealer's last card is turned for trump."""

from dataclasses import dataclass, field

from pinochle_rules import Phases, Rank, hookimpl
from pinochle_rules.variants.common import (
    Dealing,
    Ending,
    Melding,
    Seats,
    Tricks,
    TrickScoring,
    Wording,
)
from pinochle_rules.variants.four_turned_trump.turning import TurnTrump

is_variant = True
traits = ("turned_trump",)
_POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}


@dataclass(frozen=True)
class Options:
    deck: Dealing = Dealing()
    seats: Seats = Seats()
    # It brings its hooks, but is no table of the rules file.
    turning: TurnTrump = field(default=TurnTrump(), init=False)
    meld: Melding = Melding(table="classic")
    tricks: Tricks = Tricks(points=_POINTS, last=10)
    scoring: TrickScoring = TrickScoring()
    game: Ending = Ending(target=1000)
    words: Wording = field(default=Wording(), metadata={"omit_if_default": True})


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    return Phases(options.turning, options.meld, options.tricks)

"""Two players and a stock. The winner of a trick may lay one meld, and then both draw."""

from dataclasses import dataclass, field

from pinochle_rules import Phases, hookimpl
from pinochle_rules.variants.common import Dealing, Ending, Melding, Scoring, Tricks, Wording
from pinochle_rules.variants.two_player.stock import Stock

is_variant = True
traits = ("stock",)


@dataclass(frozen=True)
class Options:
    deck: Dealing = Dealing()
    stock: Stock = Stock()
    meld: Melding = Melding()
    tricks: Tricks = Tricks()
    # It brings its hooks, but is no table of the rules file.
    scoring: Scoring = field(default=Scoring(), init=False)
    game: Ending = Ending()
    words: Wording = field(default=Wording(), metadata={"omit_if_default": True})


@hookimpl
def pinochle_sides() -> list[list[int]]:
    return [[0], [1]]


@hookimpl
def pinochle_phases(options: Options) -> Phases:
    return Phases(options.stock, options.tricks)

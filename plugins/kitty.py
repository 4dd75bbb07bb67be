"""Four players set a few cards aside in the deal, for the bidder to take."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Phases, Pile, hookimpl
from pinochle_rules.variants.three_player import Bury, TakeWidow

fits = ("four_partnership",)
KITTY = Pile("kitty")


@dataclass(frozen=True)
class Options:
    cards: Annotated[int, Meta(ge=0)] = 4
    """How many cards the kitty has."""
    shown: bool = True
    """Whether everyone sees the kitty."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    return (
        f"A kitty of {options.cards} is set aside in the deal. The bidder takes it "
        f"{'in sight of all' if options.shown else 'unseen'}, and buries as many cards before "
        "naming trump. Buried counters are the bidder's."
    )


@hookimpl
def pinochle_set_aside(options: Options) -> dict[Pile, int]:
    return {KITTY: options.cards}


@hookimpl(wrapper=True)
def pinochle_phases(options: Options) -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.insert_before("trump", TakeWidow(KITTY, options.shown), Bury(options.cards))

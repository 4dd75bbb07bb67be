"""Partnerships set a few cards aside in the deal, for the bidder to take."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Phases, Pile, Rules, hookimpl
from pinochle_rules.variants.three_player import Bury, TakeWidow

fits = ("partnerships", "passing")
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
def pinochle_phases(rules: Rules, options: Options) -> Generator[None, Phases, Phases]:
    phases = yield
    if TakeWidow.name in phases:
        words = ": this table has a widow already. Set its size with widow.cards instead."
        raise rules.error(words, "plugins.kitty")
    return phases.insert_before("trump", TakeWidow(KITTY, options.shown), Bury(options.cards))

"""A side needs a certain amount of meld for any of it to count.

A side's meld under `points` counts as none. By default, a bidder's side with less is set without
play, and each other side scores its meld if that reaches the minimum.

`shown = false` is refused with a secret `called_partner`, because who shows meld would give the
partner away.

On a score sheet: if the bidder's side was set for too little meld, give `outcome="set"`, `meld` and
`trump`.
"""

from copy import copy
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Deal, Points, Rules, Sentence, Tally, hookimpl, only
from pinochle_rules.variants.common import Melding, side_meld

part = "meld"
keywords = ("board", "hide", "set")


@dataclass(frozen=True)
class Options:
    points: Annotated[Points, Meta(ge=0)] = 20
    """The meld that a side needs for any of it to count."""
    shown: bool = True
    """Whether a side that is short of that shows its cards all the same.

    With `false`, its cards stay hidden.
    """
    sets_bidder: bool = True
    """Whether a bidder's side that is short is set at once. If not, it plays on with no meld."""


@dataclass(frozen=True)
class _Trial:
    """Marks a copy of the deal in which this rule bars nobody."""

    is_on: bool = False


@hookimpl
def pinochle_describe(rules: Rules, options: Options) -> str:
    words = f"A side's meld under {options.points} counts as none"
    words += "." if options.shown else ", and is not shown."
    if options.sets_bidder and "auction" in rules.phases:
        words += (
            " A bidder's side with less is set without play, and the other sides score meld that "
            "reaches it."
        )
    return words


@hookimpl
def pinochle_all_outcomes(rules: Rules, options: Options) -> list[str]:
    return ["set"] if options.sets_bidder and "auction" in rules.phases else []


@hookimpl
def pinochle_check_rules(rules: Rules, options: Options) -> None:
    if not options.shown and rules.options.get("plugins.called_partner.secret"):
        words = ": who shows meld would give away a secret partner. Set it to true."
        raise rules.error(words, "plugins.minimum_meld.shown")


@hookimpl
def pinochle_warnings(rules: Rules, options: Options) -> dict[str, str]:
    found = {}
    if options.points > (most := rules.count_meld(rules.deck.cards, "S").total):
        words = f"is {options.points}, and the whole deck melds only {most}. Lower it."
        found["plugins.minimum_meld.points"] = words
    if not options.shown and "meld" not in rules.phases:
        words = "does nothing, as melds are laid one at a time here. Take it out."
        found["plugins.minimum_meld.shown"] = words
    return found


@hookimpl
def pinochle_bar_meld(deal: Deal, seat: int, options: Options) -> str | None:
    if options.shown or deal.state(_Trial).is_on:
        return None
    trial = _trial(deal)
    trial.meld = ((),) * len(deal.meld)
    Melding.lay(trial, deal.seats_in)
    if side_meld(trial, seat) >= options.points:
        return None
    return Sentence("side_under_minimum", "the side has under {points}", points=options.points)


@hookimpl
@only(phase="meld", option="sets_bidder")
def pinochle_phase_ended(deal: Deal, rules: Rules, options: Options) -> None:
    if deal.bidder is None or deal.outcome:
        return
    meld = side_meld(deal, deal.bidder)
    if meld < options.points and not rules.hooks.pinochle_bar_meld(_trial(deal), deal.bidder):
        text = "The bidder's side needs {points} in meld, has less, and is set."
        told = Sentence("set_short_unseen", text, points=options.points)
        if options.shown:
            text = "The bidder's side needs {points} in meld, has {amount}, and is set."
            told = Sentence("set_short", text, points=options.points)
        deal.announce("set", told, deal.bidder, amount=meld if options.shown else None)
        deal.end("set")


@hookimpl
def pinochle_drop_meld(tally: Tally, side: int, options: Options) -> str | None:
    is_short = tally.meld[side] < options.points
    return Sentence("under_minimum", "under {points}", points=options.points) if is_short else None


@hookimpl
@only(option="sets_bidder")
def pinochle_check_tally(tally: Tally, rules: Rules, options: Options) -> str | None:
    side = tally.bidding_side
    # Another rule may let a bidder concede before any meld is counted, or before their own is.
    is_counted = any(tally.meld) and rules.options.get("plugins.concede.when") != "trump"
    went_on = tally.outcome == "played" or (tally.outcome == "conceded" and is_counted)
    if went_on and side is not None and tally.meld[side] < options.points:
        text = (
            "a bidder's side with under {points} in meld neither plays nor concedes. "
            'Give the outcome "set", and no counters'
        )
        return Sentence("short_meld_is_set", text, points=options.points)
    return None


def _trial(deal: Deal) -> Deal:
    trial = copy(deal)
    trial.set_state(_Trial(is_on=True))
    return trial

"""Sorts the legal actions into those that the rules of thumb cover, and the rest."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pinochle_rules import Action, Rank, Rules, Suit

PLAYS = frozenset(Action("play", rank + suit) for rank in Rank for suit in Suit)
_VERBS = {
    "bid": ("pass",),
    "trump": (),
    "give": (),
    "bury": (),
    "meld": ("pass", "draw"),
    "play": (),
    "draw": (),
    "pass": (),
}
"""Each verb that a rule of thumb leads with, and the others that it weighs against that."""


class Offer(NamedTuple):
    """The actions of one turn."""

    verb: str | None
    """What the rules of thumb take the turn to be about."""
    actions: Sequence[Action]
    """Those with that verb. Bids are in rising order."""
    instead: Sequence[Action] = ()
    """The usual ways to take none of them."""
    unknown: Sequence[Action] = ()
    """Only trying them can tell what these are worth."""


def all_bids(rules: Rules) -> list[int]:
    """The amounts that a table's auction may come to. They rise."""
    bids = [each.amount for each in rules.all_actions if each.verb == "bid"]
    return sorted({amount for amount in bids if amount is not None})


def all_trumps(rules: Rules) -> list[Suit | None]:
    """None is no trump."""
    return [*Suit, None] if rules.options.get("auction.no_trump") else [*Suit]


def is_familiar(action: Action) -> bool:
    """Whether an action has the verb and the form of one in a shipped variant."""
    match action.verb:
        case "play" | "give" | "bury":
            return action.card is not None and not action.name
        case "bid":
            return action.amount is not None and not action.name
        case "trump":
            return action == "trump none" or (action.suit is not None and not action.name)
        case "meld":
            return bool(action.cards)
    return action in ("pass", "draw")


def offer_of(actions: tuple[Action, ...], is_bidder: bool) -> Offer:
    return Offer("play", actions) if PLAYS.issuperset(actions) else _sorted(actions, is_bidder)


@lru_cache(maxsize=512)
def _sorted(actions: tuple[Action, ...], is_bidder: bool) -> Offer:
    # A bid by the seat that already has the bid is no part of an auction.
    known = [x for x in actions if is_familiar(x) and not (is_bidder and x.verb == "bid")]
    verbs = {each.verb for each in known}
    if (verb := next(filter(verbs.__contains__, _VERBS), None)) is None:
        return Offer(None, (), (), actions)
    leading = [each for each in known if each.verb == verb]
    instead = [each for each in known if each.verb in _VERBS[verb]]
    if verb == "bid":
        leading.sort(key=lambda each: each.amount or 0)
    covered = {*leading, *instead}
    return Offer(verb, leading, instead, [each for each in actions if each not in covered])

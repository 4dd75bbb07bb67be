"""The share of the counters that a bidder's side takes. tools/fit_counters.py finds the weights."""

from math import fsum, sqrt
from typing import NamedTuple

from pinochle_rules import Card, Suit
from pinochle_rules.bots.card_values import CardValues

WEIGHTS = {
    "always": -0.14,
    "seats": 0.74,
    "opponents": -0.75,
    "lead": 0.22,
    "lead alone": 0.95,
    "buried": 0.32,
    "passed": 0.9,
    "trump": 0.75,
    "high trump": 0.13,
    "trump ace": 0.11,
    "side ace": 0.42,
    "side ten": 0.11,
    "partner's trump": 0.55,
    "partner's ace": 0.49,
}
_NO_TRUMP = {True: (0.4, 0.66, 0.15), False: (0.49, 0.72, 0.0)}
"""With no trump, for a bidder and for a partner: the weights of any card, an ace and a ten.

They were fitted apart, to 1,461 deals of self-play in which the bidder always named no trump.
The first is then set to suit the weights above.
"""
LUCK = 0.33
"""How far the share strays from the fit, times the root of the number of tricks."""


class Shares(NamedTuple):
    """What each card adds to the share, in the bidder's hand and in a partner's."""

    own: dict[Card, float]
    partners: dict[Card, float]
    luck: float


def table_features(values: CardValues, seats: int, buried: int, passed: int) -> dict[str, float]:
    """For a side of so many seats, whose bidder buries and passes so many cards."""
    rules = values.rules
    return {
        "always": 1,
        "seats": seats / len(rules.seats_in(0)),
        "opponents": 1 / max(len(rules.seats_in(0)) - seats, 1),
        "lead": 1 / rules.full_hand,
        "lead alone": (seats == 1) / rules.full_hand,
        "buried": buried / values.dealt,
        "passed": passed / values.dealt,
    }


def card_features(values: CardValues, card: Card, is_own: bool) -> dict[str, float]:
    """Each is the part that one card is of all those of its kind that are dealt."""
    deck, depth, is_trump = values.rules.deck, values.depth[card], card.suit is values.trump
    trump, copies = is_trump * len(Suit) / values.dealt, deck.copies * values.dealt / len(deck)
    if not is_own:
        return {"partner's trump": trump, "partner's ace": (not depth) / len(Suit) / copies}
    side = (not is_trump) / (len(Suit) - 1) / copies
    return {
        "trump": trump,
        "high trump": (is_trump and depth < 2) / 2 / copies,
        "trump ace": (is_trump and not depth) / copies,
        "side ace": side * (not depth),
        "side ten": side * (depth == 1),
    }


def weighed(features: dict[str, float]) -> float:
    return fsum([WEIGHTS[name] * value for name, value in features.items()])


def shares(values: CardValues) -> Shares:
    own, partners = (
        {card: _share(values, card, is_own) for card in values.points} for is_own in (True, False)
    )
    return Shares(own, partners, LUCK / sqrt(values.rules.full_hand))


def _share(values: CardValues, card: Card, is_own: bool) -> float:
    if values.trump:
        return weighed(card_features(values, card, is_own))
    deck, (any_card, ace, ten) = values.rules.deck, _NO_TRUMP[is_own]
    high = {0: ace, 1: ten}.get(values.depth[card], 0.0)
    return any_card / len(deck) + high / len(Suit) / deck.copies

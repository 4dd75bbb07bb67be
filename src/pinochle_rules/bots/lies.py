"""Samples that take a hint from the auction, which `view.sample` by itself does not."""

from collections.abc import Iterator
from itertools import count
from math import exp, tanh
from random import Random

from pinochle_rules import Cards, Deal, Game, Suit, View
from pinochle_rules.bots.bidding import plain_worth
from pinochle_rules.bots.values import values_of

_DRAWS_IN_AUCTION, _DRAWS_IN_PLAY = 6, 3
"""One sample is picked from so many, by how well each fits."""
_HELP, _VAGUENESS = 4.0, 3.0
"""In average tricks: what a bidder hopes for beyond the hand, and how far bids stray from that."""
_STRENGTH, _STRENGTH_AFTER_PASS = 0.5, 0.9


def likely_lies(view: View, seed: str) -> Iterator[tuple[Game, int]]:
    """Samples without end, each with what it cost to pick, in plain samples."""
    random, numbers = Random(seed), count()
    calls = _calls(view)
    if calls:
        draws = _DRAWS_IN_AUCTION
    else:
        is_told = view.bidder not in (None, view.seat) and view.trump is not None
        draws = _DRAWS_IN_PLAY if is_told else 1
    while True:
        games = [view.sample(f"{seed}/{next(numbers)}") for _ in range(draws)]
        if draws > 1:
            weights = [_fit_to(calls, x.deal) if calls else _fit_to_contract(x.deal) for x in games]
            games = random.choices(games, weights)
        yield games[0], draws * (3 if calls else 1)


def _calls(view: View) -> dict[int, tuple[int | None, int | None]]:
    """While the auction lasts, each other seat's last bid, and the one that it let stand."""
    calls: dict[int, tuple[int | None, int | None]] = {}
    bids = [each.amount for each in view.legal_actions if each.verb == "bid" and each.amount]
    if not bids:
        return calls
    amounts = [event.amount for event in view.events if event.type == "bid" and event.amount]
    standing = min(amounts + bids)
    for event in view.events:
        standing = event.amount if event.type == "bid" and event.amount else standing
        if event.seat is not None and event.seat != view.seat:
            if event.type == "bid":
                calls[event.seat] = standing, None
            elif event.type == "pass":
                calls[event.seat] = calls.get(event.seat, (None, None))[0], standing
    return calls


def _fit_to(calls: dict[int, tuple[int | None, int | None]], deal: Deal) -> float:
    fit = 1.0
    for seat, (bid, passed) in calls.items():
        limit = _rough_limit(deal, deal.hands[seat])
        unit = _VAGUENESS * values_of(deal.rules, None).trick
        if bid is not None:
            fit *= 1.001 + tanh((limit - bid) / unit)
        if passed is not None:
            fit *= 1.1 + tanh((passed - limit) / unit)
    return fit


def _rough_limit(deal: Deal, hand: Cards) -> float:
    rules = deal.rules
    longest = max(Suit, key=[card.suit for card in hand].count)
    values = values_of(rules, longest)
    return plain_worth(values, hand) + _HELP * values.trick


def _fit_to_contract(deal: Deal) -> float:
    """A bidder is long in trumps and aces, and all the more so after a pass."""
    assert deal.bidder is not None
    depth = values_of(deal.rules, deal.trump).depth
    strength = sum(
        [(card.suit is deal.trump) + 0.6 * (not depth[card]) for card in deal.hands[deal.bidder]]
    )
    return exp(
        strength * (_STRENGTH_AFTER_PASS if deal.rules.options.get("passing.cards") else _STRENGTH)
    )

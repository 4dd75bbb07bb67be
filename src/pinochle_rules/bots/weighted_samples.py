"""Samples that take hints from how the others have played, as `view.sample` does not."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import exp, tanh
from random import Random

from pinochle_rules import Card, Cards, Deal, Game, Suit, View
from pinochle_rules.bots.bidding import plain_worth
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.passing import wanted_by_bidder

_HELP, _VAGUENESS = 4.0, 3.0
"""In average tricks: what a bidder hopes for beyond the hand, and how far bids stray from that."""
_STRENGTH, _STRENGTH_AFTER_PASS = 0.5, 0.9
_PLAINLY_BETTER, _HELD_BACK = 0.4, 0.1
"""A partner seldom keeps a card that is plainly better for the bidder than one that was passed."""
_UNDERLED = 0.08
"""And a player seldom leads a low card of a side suit while holding its ace."""


def weighted_samples(view: View, seed: str) -> Iterator[tuple[Game, int]]:
    """Samples without end, each with what it cost to pick, in plain samples."""
    random, numbers = Random(seed), count()
    fit, draws, cost = _hint(view)
    if uncashed := _aces_not_led(view):
        draws, cost = draws + 3, cost + 3
    while True:
        games = [view.sample(f"{seed}/{next(numbers)}") for _ in range(draws)]
        deals = [each.deal for each in games]
        fits = [
            fit(x) * _UNDERLED ** any(ace in x.hands[seat] for seat, ace in uncashed) for x in deals
        ]
        yield random.choices(games, fits)[0], cost


def _hint(view: View) -> tuple[Callable[[Deal], float], int, int]:
    """How well a sample fits what the others have done, how many to pick one from, and the cost."""
    if calls := _calls(view):
        return partial(_fit_to_calls, calls), 6, 18
    if view.trump and view.bidder not in (None, view.seat):
        return _fit_to_contract, 3, 3
    if view.trump and (better := _better_than_passed(view)):
        return partial(_fit_to_pass, view.allies, better), 6, 6
    return lambda _: 1, 1, 1


def _aces_not_led(view: View) -> list[tuple[int, Card]]:
    """Each other seat that has led a low card of a side suit, with the ace of that suit."""
    if view.rules.players == 2:  # Cards are drawn after they are led.
        return []
    leads = [(x.seats[0], x.cards[0]) for x in view.tricks]
    if view.trick:
        leads.append((view.trick[0].seat, view.trick[0].card))
    top = view.rules.deck.ranks[0]
    low = [(x, card) for x, card in leads if card.suit is not view.trump and card.rank != top]
    return [(seat, Card(top + card.suit)) for seat, card in low if seat != view.seat]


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


def _fit_to_calls(calls: dict[int, tuple[int | None, int | None]], deal: Deal) -> float:
    fit = 1.0
    for seat, (bid, passed) in calls.items():
        limit = _rough_limit(deal, deal.hands[seat])
        unit = _VAGUENESS * card_values(deal.rules, None).trick
        if bid is not None:
            fit *= 1.001 + tanh((limit - bid) / unit)
        if passed is not None:
            fit *= 1.1 + tanh((passed - limit) / unit)
    return fit


def _rough_limit(deal: Deal, hand: Cards) -> float:
    rules = deal.rules
    longest = max(Suit, key=[card.suit for card in hand].count)
    return plain_worth(rules, hand, longest) + _HELP * card_values(rules, longest).trick


def _fit_to_contract(deal: Deal) -> float:
    """A bidder is long in trumps and aces, and all the more so after a pass."""
    assert deal.bidder is not None
    depth = card_values(deal.rules, deal.trump).depth
    strength = sum(
        [(card.suit is deal.trump) + 0.6 * (not depth[card]) for card in deal.hands[deal.bidder]]
    )
    return exp(
        strength * (_STRENGTH_AFTER_PASS if deal.rules.options.get("passing.cards") else _STRENGTH)
    )


def _better_than_passed(view: View) -> frozenset[Card]:
    wanted = wanted_by_bidder(card_values(view.rules, view.trump))
    passes = [x.cards for x in view.events if (x.type, x.seat) == ("receive", view.seat)]
    if not (passes and passes[0]):
        return frozenset()
    least = min(map(wanted.__getitem__, passes[0]))
    return frozenset(card for card in wanted if wanted[card] > least + _PLAINLY_BETTER)


def _fit_to_pass(allies: tuple[int, ...], better: frozenset[Card], deal: Deal) -> float:
    return _HELD_BACK ** sum([card in better for seat in allies for card in deal.hands[seat]])

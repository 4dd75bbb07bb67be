"""Samples that take hints from how the others have played, as `view.sample` does not."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import exp, fsum, log
from random import Random

from pinochle_rules import Card, Deal, Game, View
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.passing import wanted_by_bidder

_STRENGTH, _STRENGTH_AFTER_PASS = 0.5, 0.9
_PLAINLY_BETTER, _HELD_BACK = 0.4, 0.1
"""A partner seldom keeps a card that is plainly better for the bidder than one that was passed."""
_UNDERLED = 0.08
"""And a player seldom leads a low card of a side suit while holding its ace."""
_AT_ONCE = 4
"""Picking a few from one large batch follows the hints better than one from each of some small."""


def weighted_samples(view: View, seed: str) -> Iterator[tuple[Game, float]]:
    """Samples without end, each with what it cost to pick, in plain samples."""
    random, numbers = Random(seed), count()
    fit, draws = _hint(view)
    if uncashed := _aces_not_led(view):
        draws += 1

    def delay(game: Game) -> float:
        """By chance, but shorter for a better fit. The shortest are a fair pick by the fits."""
        deal = game.deal
        chance = fit(deal) * _UNDERLED ** any(ace in deal.hands[seat] for seat, ace in uncashed)
        return -log(1 - random.random()) / (chance or 1e-300)

    while True:
        games = [view.sample(f"{seed}/{next(numbers)}") for _ in range(draws * _AT_ONCE)]
        for game in sorted(games, key=delay)[:_AT_ONCE] if draws > 1 else games:
            yield game, draws


def _hint(view: View) -> tuple[Callable[[Deal], float], int]:
    """How well a sample fits what the others have done, and how many to draw for each."""
    if view.trump and view.bidder not in (None, view.seat):
        return _fit_to_contract, 2
    if view.trump and (better := _better_than_passed(view)):
        return partial(_fit_to_pass, view.allies, better), 3
    return lambda _: 1, 1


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


def _fit_to_contract(deal: Deal) -> float:
    """A bidder is long in trumps and aces, and all the more so after a pass."""
    assert deal.bidder is not None
    depth = card_values(deal.rules, deal.trump).depth
    strength = fsum(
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

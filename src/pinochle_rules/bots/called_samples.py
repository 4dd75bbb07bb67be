"""Samples for an auction, in which the other hands are such as might have made their calls."""

from collections.abc import Iterator
from itertools import count
from math import tanh
from random import Random
from typing import NamedTuple

from pinochle_rules import Deal, Game, Suit, View
from pinochle_rules.bots.caller import read_calls
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.field import field_at
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.seat_state import calls_in

_STRETCH, _VAGUENESS = 1.0, 1.5
"""In average tricks: how far past its limit a hand bids, and how far calls stray from that."""
_LEAST_FIT = 0.4
"""For all but the highest bid. To hold every hand to its calls would take too many draws."""
_MOST_DRAWS = 24
_A_HAND = 1.5
"""What it costs to value a hand, in plain samples."""


class _Told(NamedTuple):
    """What one seat has done."""

    seat: int
    bid: int | None
    declined: int | None


def called_samples(view: View, seed: str, heuristics: Heuristics) -> Iterator[tuple[Game, float]]:
    """Samples without end, each with what it cost to find, in plain samples."""
    lowest, *_ = field_at(view.rules).bids or [0]
    bids, declined = read_calls(calls_in(view), view.rules.side_of, lowest)
    seats = sorted({*bids, *declined} - {view.seat}, key=lambda seat: (-bids.get(seat, -1), seat))
    told = [_Told(seat, bids.get(seat), declined.get(seat)) for seat in seats]
    random, numbers = Random(seed), count()
    while True:
        nearest, cost = list[tuple[float, Game]](), 0.0
        while len(nearest) < _MOST_DRAWS:
            game, bar = view.sample(f"{seed}/{next(numbers)}"), random.random()
            fits = _fits(game.deal, told, bar, heuristics)
            cost += 1 + _A_HAND * len(fits)
            if not fits or fits[-1] >= bar:
                break
            nearest.append((fits[0], game))
        else:
            _, game = max(nearest, key=lambda each: each[0])
        yield game, cost


def _fits(deal: Deal, told: list[_Told], bar: float, heuristics: Heuristics) -> list[float]:
    """The chance of the first seat's calls, of the first two's, and so on until below `bar`."""
    rules, fits, fit = deal.rules, list[float](), 1.0
    trick = card_values(rules, None).trick
    for seat, bid, declined in told:
        chances = heuristics.chances(rules, deal.hands[seat], sum(rules.set_aside.values()))
        limit = next(chances.contracts([*Suit])).limit + _STRETCH * trick
        own = 1.0 if bid is None else _step((limit - bid) / trick)
        if fits or bid is None:
            own = max(own, _LEAST_FIT)
        if declined is not None:
            own *= max(_step((declined - limit) / trick), _LEAST_FIT)
        fits.append(fit := fit * own)
        if fit < bar:
            break
    return fits


def _step(tricks: float) -> float:
    return (1 + tanh(tricks / _VAGUENESS)) / 2

"""Remembers what a seat saw when it last looked, so that only what is new is gone through."""

from collections.abc import Mapping

from msgspec import Struct

from pinochle_rules.core.cards import Cards
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.log import Log, Pile, Seen, seen_by
from pinochle_rules.core.view import SeenPile, piles_seen
from pinochle_rules.sampling.sampler import log_for


class Sight(Struct, frozen=True, gc=False):
    """It holds secrets, so it stays with the game. A view gets only `seen` and `piles`."""

    seen: tuple[Seen, ...]
    piles: tuple[tuple[Pile, ...], tuple[SeenPile, ...]]
    whole_log: Log
    whole_piles: Mapping[Pile, Cards]


def first_sight(deal: Deal, seat: int | None) -> Sight:
    if seat is not None:
        deal.rules.side_of(seat)
    return Sight(seen_by(log_for(deal, seat), seat), piles_seen(deal, seat), deal._log, deal.piles)


def next_sight(last: Sight, deal: Deal, seat: int | None) -> Sight:
    piles = last.piles if deal.piles is last.whole_piles else piles_seen(deal, seat)
    return Sight(seen_by(deal._log, seat, last.whole_log, last.seen), piles, deal._log, deal.piles)

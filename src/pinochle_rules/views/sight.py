"""Takes out of a deal all that a seat has not seen. No other place makes a view of a deal.

What the seat saw when it last looked is remembered, so that only what is new is gone through.
"""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from pinochle_rules.core.cards import Cards
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.frozen import EMPTY
from pinochle_rules.core.log import Log, Pile, Seen, seen_by, sees
from pinochle_rules.core.view import (
    KnownState,
    PlayedCard,
    SeenPile,
    View,
    allies_of,
    need_text,
    shown_to,
)
from pinochle_rules.drawing.html import Hand
from pinochle_rules.sampling.sampler import log_for

V = TypeVar("V", bound=View)
_NO_STATE = KnownState(EMPTY, EMPTY, EMPTY)


class Sight(Struct, frozen=True, gc=False):
    """It holds secrets, so it stays with the game. A view gets only `seen` and `piles`."""

    seen: tuple[Seen, ...]
    piles: tuple[tuple[Pile, ...], tuple[SeenPile, ...]]
    whole_log: Log
    whole_piles: Mapping[Pile, Cards]


def first_sight(deal: Deal, seat: int | None) -> Sight:
    if seat is not None:
        deal.rules.side_of(seat)
    return Sight(seen_by(log_for(deal, seat), seat), _piles_seen(deal, seat), deal._log, deal.piles)


def next_sight(last: Sight, deal: Deal, seat: int | None) -> Sight:
    piles = last.piles if deal.piles is last.whole_piles else _piles_seen(deal, seat)
    return Sight(seen_by(deal._log, seat, last.whole_log, last.seen), piles, deal._log, deal.piles)


def _piles_seen(deal: Deal, seat: int | None) -> tuple[tuple[Pile, ...], tuple[SeenPile, ...]]:
    return tuple(deal.piles), tuple(
        SeenPile(pile.name, pile.seat, len(cards), cards if sees(seat, pile) else None)
        for pile, cards in deal.piles.items()
    )


def view_of(
    kind: type[V],
    deal: Deal,
    seat: int | None,
    names: tuple[str, ...],
    revision: int,
    seen: tuple[Seen, ...],
    piles: tuple[tuple[Pile, ...], tuple[SeenPile, ...]],
) -> V:
    """The deal with all taken out that `seat` has not seen, given the parts of its `Sight`."""
    rules, standing, opening, phase = deal.rules, deal.standing, deal._opening, deal._phase
    to_act, prompt = None if deal._finished else deal.to_act, None
    if seat == to_act is not None:
        try:
            prompt = rules.words.say(need_text(phase.phase.prompt(deal.__copy__()), "prompt"))
        except Exception as error:
            phase.fail(error)
    return kind(  # In the order of the fields, as so many keywords are slow.
        seat,
        names,
        rules.sides,
        deal.seats_in,
        allies_of(deal, seat),
        revision,
        opening.number,
        opening.dealer,
        None if to_act is None else phase.name,
        to_act,
        deal.bidder,
        deal.bid,
        deal.passed,
        deal.trump,
        Hand(() if seat is None else deal.hands[seat]),
        tuple(map(len, deal.hands)),
        piles[1],
        deal.meld,
        deal.declared,
        deal.facts,
        tuple(map(PlayedCard, deal.trick_seats, deal.trick)) if deal.trick else (),
        deal.tricks,
        () if prompt is None else deal._legal,
        prompt and str(prompt),
        standing.scores,
        standing.target,
        standing.ledgers,
        standing.rows,
        standing.verdict.winners,
        standing.verdict.reason,
        shown_to(deal, seat) if "pinochle_show" in rules._host.implemented else EMPTY,
        rules,
        prompt,
        seen,
        opening.earlier_events,
        piles[0],
        KnownState.of(deal) if deal._state else _NO_STATE,
    )

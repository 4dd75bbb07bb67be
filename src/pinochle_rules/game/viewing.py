"""The only place that makes a view from a deal. `core/sight.py` takes out the secrets.

A view is built in steps, because a call with more than 15 keywords is slow. They set the fields
that last for the deal, then the public ones, and then this seat's own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card
from pinochle_rules.core.deal import Deal, log_for
from pinochle_rules.core.frozen import EMPTY
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.log import Seen
from pinochle_rules.core.sight import (
    KnownState,
    PlayedCard,
    allies_of,
    log_seen_by,
    piles_seen_by,
    prompt_of,
    public_state,
    shown_to,
)

if TYPE_CHECKING:
    from pinochle_rules.game.game import View

_NO_STATE = KnownState()


class Hand(tuple[Card, ...]):
    """A tuple of cards that draws itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from pinochle_rules.drawing import html

        return html.of_hand(self)


class Look(Struct, frozen=True):
    """What one seat has seen of a deal so far. It holds the deal, so it stays with the game."""

    deal: Deal
    start: View
    """A partly filled view: the piles, and the fields that stay until the deal is scored."""
    seen: tuple[Seen, ...]


def first_look(kind: type[View], deal: Deal, seat: int | None, names: tuple[str, ...]) -> Look:
    if seat is not None:
        deal.rules.side_of(seat := as_int(seat))
    standing = deal.standing
    start = kind(
        rules=deal.rules,
        seat=seat,
        names=names,
        sides=deal.rules.sides,
        seats_in=deal.seats_in,
        deal_number=deal.number,
        dealer=deal.dealer,
        scores=standing.scores,
        target=standing.target,
        ledgers=standing.ledgers,
        sheet=standing.rows,
        winners=standing.verdict.winners,
        end_reason=standing.verdict.reason,
        _earlier_events=deal._opening.earlier_events,
    )
    return Look(deal, _with_piles(start, deal), log_seen_by(seat, log_for(deal, seat)))


def next_look(last: Look, deal: Deal) -> Look:
    """A later look at the same deal. It goes through only what is new."""
    start = last.start if deal.piles is last.deal.piles else _with_piles(last.start, deal)
    return Look(deal, start, last.seen + log_seen_by(start.seat, deal._log, last.deal._log))


def _with_piles(view: View, deal: Deal) -> View:
    return replace(view, piles=piles_seen_by(deal, view.seat), _piles=tuple(deal.piles))


def view_of(look: Look, revision: int) -> View:
    deal, seat = look.deal, look.start.seat
    to_act = None if deal._finished else deal.to_act
    view = replace(
        look.start,
        revision=revision,
        phase=None if to_act is None else deal._phase.name,
        to_act=to_act,
        bidder=deal.bidder,
        bid=deal.bid,
        passed=deal.passed,
        trump=deal.trump,
        hand_sizes=tuple(map(len, deal.hands)),
        meld=deal.meld,
        declared=deal.declared,
        facts=deal.facts,
        trick=tuple(map(PlayedCard, deal.trick_seats, deal.trick)) if deal.trick else (),
        tricks=deal.tricks,
        _state=public_state(deal) if deal._state else _NO_STATE,
    )
    prompt: str | None = None
    legal_actions: tuple[Action, ...] = ()
    if to_act is not None and seat == to_act:
        try:
            prompt, legal_actions = deal.rules.words.say(prompt_of(deal)), deal._legal
        except Exception as error:
            deal._phase.fail(error)
    is_shown_more = "pinochle_show" in deal.rules._dispatcher.implemented
    return replace(
        view,
        allies=allies_of(deal, seat),
        hand=Hand(() if seat is None else deal.hands[seat]),
        legal_actions=legal_actions,
        prompt=prompt and str(prompt),
        shown=shown_to(deal, seat) if is_shown_more else EMPTY,
        _prompt=prompt,
        _seen=look.seen,
    )

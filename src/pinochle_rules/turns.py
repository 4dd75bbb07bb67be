"""The checks that make a move safe to take from a client."""

from collections import Counter
from collections.abc import Sequence
from types import EllipsisType
from typing import TypeAlias

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.core.refusals import admit
from pinochle_rules.text.phrases import printable, quote

Actor: TypeAlias = int | EllipsisType | None
"""A seat, `None` for an onlooker, or `...` for whoever is to act."""


def check_revision(given: int | None, current: int) -> None:
    if given is None or given == current:
        return
    if not isinstance(given, int):
        message = f"A revision is a whole number, not {quote(given)}."
        raise NotationError(message, "bad_revision", revision=given)
    raise IllegalAction(
        f"The game has moved on: it is at revision {current}, not {quote(given)}. "
        "Look at it again.",
        "stale",
        revision=given,
        current=current,
    )


def admit_from(deal: Deal, typed: str, seat: Actor, names: Sequence[str]) -> Action:
    """As `admit`. The turn comes first, so that no refusal tells one seat of another's hand."""
    if seat is not ...:
        if seat is not None:
            deal.rules.side_of(seat)
        if seat != deal.to_act and not deal._finished:
            raise out_of_turn(seat, deal.to_act, names)
    return admit(deal, typed)


def out_of_turn(seat: int | None, to_act: int, names: Sequence[str]) -> IllegalAction:
    who = f"seat {to_act}" if names[to_act] == f"Seat {to_act}" else printable(names[to_act])
    message = f"It is not your turn: {who} is to act."
    return IllegalAction(message, "out_of_turn", seat=seat, to_act=to_act)


def refuse_blind_action(before: Deal, deal: Deal, seat: int) -> None:
    """Stop a seat from going on, in one request, past something that it has not yet seen.

    That is a new card, a new deal, or a phase such as the meld that has run through by itself.
    Whether the next action was refused would tell of it, and the request would be undone.
    """
    near = (before._phase, before._phase.following)
    is_far = deal.number != before.number or deal._finished or deal._phase not in near
    if is_far or not Counter(deal.hands[seat]) <= Counter(before.hands[seat]):
        message = "One of those actions shows you something new. Look at it before you go on."
        raise IllegalAction(message, "must_look", seat=seat)

"""A game's past: its actions, and the deal as it stood before any of them."""

from collections.abc import Iterator
from typing import NamedTuple

from pinochle_rules.core import referee
from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal, Played
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.text.phrases import quote


class Turn(NamedTuple):
    """One action in a game's `history`.

    Attributes:
        deal: The number of the deal, from 1.
        seat: The seat that took the action.
        action: The action that it took.
    """

    deal: int
    seat: int
    action: Action


def turns_of(deal: Deal) -> tuple[Turn, ...]:
    return tuple(
        Turn(played.opening.number, played.seats[place], played.actions[place])
        for played, place in reversed([*_latest_first(deal)])
    )


def deal_after(deal: Deal, count: int) -> Deal:
    """The deal as it stood after so many actions of the game, and before any forfeit."""
    places = [*_latest_first(deal)][::-1]
    if not hasattr(count, "__index__") or not 0 <= count <= len(places):
        message = (
            f"This game has had {len(places)} actions. Give from 0 to that, not {quote(count)}."
        )
        raise NotationError(message, "no_position", count=count, most=len(places))
    return _before(deal, *places[count]) if count < len(places) else replayed(deal)


def replayed(deal: Deal) -> Deal:
    """The deal from its actions alone, and so without a forfeit."""
    return referee.replay(next(referee.history(deal)), deal.standing.rows)


def before_last(deal: Deal, seat: int | None) -> Deal:
    """The deal as it stood before the last action of a seat, or of anyone."""
    for played, place in _latest_first(deal):
        if seat in (None, played.seats[place]):
            return _before(deal, played, place)
    raise IllegalAction("There is nothing to undo.", "nothing_to_undo")


def _latest_first(deal: Deal) -> Iterator[tuple[Played, int]]:
    for played in referee.history(deal):
        for place in reversed(range(played.opening.earlier_actions, len(played.actions))):
            yield played, place


def _before(deal: Deal, played: Played, place: int) -> Deal:
    return referee.replay(Played(played.opening, played.actions[:place]), deal.standing.rows)

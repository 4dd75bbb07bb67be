"""A game's past: its actions, its events, and the deal as it stood at any earlier point.

A finished deal is kept as its opening and its actions alone, and is played again when it is wanted.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal, Played
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.core.log import summary
from pinochle_rules.core.referee import open_deal, step
from pinochle_rules.core.tally import Row
from pinochle_rules.core.text.phrases import quote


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


def latest_first(deal: Deal) -> Iterator[Played]:
    """This deal, and then each one before it, back to the first or the one that was sampled."""
    actions, seats, _ = summary(deal._log)
    played: Played | None = Played(deal._opening, actions, seats)
    while played is not None:
        yield played
        played = played.opening.previous


def replay(played: Played, rows: tuple[Row, ...]) -> Deal:
    """Play a deal again. `rows` is the score sheet, up to that deal or beyond."""
    opening = played.opening
    deal = opening.sample.draw() if opening.sample else open_deal(opening, rows)
    for action in played.actions[opening.earlier_actions :]:
        deal = step(deal, action)
    return deal


def turns_of(deal: Deal) -> tuple[Turn, ...]:
    turns = [
        Turn(played.opening.number, played.seats[place], played.actions[place])
        for played, place in _actions_latest_first(deal)
    ]
    return tuple(reversed(turns))


def deal_numbered(deal: Deal, number: int) -> Deal:
    """An earlier deal of the same game, as it ended."""
    for played in latest_first(deal):
        if played.opening.number == number:
            return replay(played, deal.standing.rows)
    message = f"A sample has no past, so nothing is known of deal {number} but its row."
    raise NotationError(message, "no_deal", deal=number)


def count_events(deal: Deal) -> int:
    """How many events the game has had so far."""
    _, _, events = summary(deal._log)
    return deal._opening.earlier_events + events


def deals_since(deal: Deal, seq: int) -> list[Deal]:
    """The deals that have events after the one numbered `seq`, oldest first."""
    deals, opening = [deal], deal._opening
    while opening.earlier_events > seq and opening.previous:
        deals.append(replay(opening.previous, deal.standing.rows))
        opening = opening.previous.opening
    return deals[::-1]


def deal_after(deal: Deal, count: int) -> Deal:
    """The deal as it stood after so many actions of the game, and before any early end."""
    places = [*_actions_latest_first(deal)][::-1]
    if not hasattr(count, "__index__") or not 0 <= count <= len(places):
        message = (
            f"This game has had {len(places)} actions. Give from 0 to that, not {quote(count)}."
        )
        raise NotationError(message, "no_position", count=count, most=len(places))
    return _before(deal, *places[count]) if count < len(places) else as_played(deal)


def as_played(deal: Deal) -> Deal:
    """The deal as its actions alone leave it, before the game was forfeited or abandoned."""
    return replay(next(latest_first(deal)), deal.standing.rows)


def before_last(deal: Deal, seat: int | None) -> Deal:
    """The deal as it stood before the last action of a seat or, with `None`, of anyone."""
    for played, place in _actions_latest_first(deal):
        if seat in (None, played.seats[place]):
            return _before(deal, played, place)
    raise IllegalAction("There is nothing to undo.", "nothing_to_undo")


def _actions_latest_first(deal: Deal) -> Iterator[tuple[Played, int]]:
    """Each action of the game, as its deal and its place in that deal."""
    for played in latest_first(deal):
        for place in reversed(range(played.opening.earlier_actions, len(played.actions))):
            yield played, place


def _before(deal: Deal, played: Played, place: int) -> Deal:
    return replay(Played(played.opening, played.actions[:place]), deal.standing.rows)

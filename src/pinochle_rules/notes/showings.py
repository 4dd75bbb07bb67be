"""Finds the cards that a step of the referee shows to a seat, and that no action names."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_rules.core.cards import Cards
from pinochle_rules.core.log import Move, PendingEvent, Pile, Place, Seen
from pinochle_rules.core.sight import sees


class Showing(NamedTuple):
    cards: Cards
    word: str
    """What a note of it starts with."""
    source: Place | None
    """The hidden place that the cards were in before the step."""
    depth: int = 0
    """How many cards left that place ahead of them."""
    is_needed: bool = True
    """Whether the cards are now in the seat's hand or sight, so that they may not be made up."""
    event: PendingEvent | None = None
    """What told of cards that stay out of sight."""
    is_of_any_size: bool = False
    """Whether other hidden cards might have had more of them shown, or fewer."""


def showings_in(step: Sequence[Seen], seat: int, *, is_opening: bool = False) -> list[Showing]:
    """`step` is what the seat saw of it. In the opening, whatever is turned up is news."""
    found: list[Showing] = []
    moves: list[Move] = []
    for place, entry in enumerate(step):
        if type(entry) is Move:
            if entry.target == seat and not sees(seat, entry.source):
                word = _word_for(entry, step[place + 1 :])
                found.append(Showing(entry.cards, word, entry.source, _depth(entry, moves)))
            moves.append(entry)
        elif type(entry) is PendingEvent and entry.cards and entry.type not in ("hand", "meld"):
            if any(each.cards == entry.cards for each in found[-1:]):
                continue
            if entry.at is not None and not sees(seat, entry.at):
                found += _glimpse(entry, entry.at, moves)
            elif is_opening and not found:
                found.append(Showing(entry.cards, "turned", None))
    return found


def _glimpse(event: PendingEvent, at: Place, moves: Sequence[Move]) -> list[Showing]:
    """Cards that are shown on their way to a hidden place, or in a hidden pile."""
    last = moves[-1] if moves else None
    if isinstance(at, Pile):
        some = Showing(event.cards, "shown", at, is_needed=False, event=event, is_of_any_size=True)
        return [some]
    if last and last.target == at and last.unseen == len(event.cards):
        depth, word = _depth(last, moves[:-1]), event.name or "shown"
        return [Showing(event.cards, word, last.source, depth, is_needed=False, event=event)]
    return []  # A card that is shown where it lay goes with an action, as a dix does.


def _word_for(move: Move, after: Sequence[Seen]) -> str:
    for each in after:
        if type(each) is PendingEvent and each.cards == move.cards:
            if each.type in ("draw", "receive"):
                return each.type
            return each.name if isinstance(move.source, Pile) and each.name else "receive"
    return "receive"


def _depth(move: Move, earlier: Sequence[Move]) -> int:
    return sum(len(x.cards) + x.unseen for x in earlier if x.source == move.source)

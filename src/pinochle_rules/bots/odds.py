"""One seat's reckoning of who can beat what."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from pinochle_rules import Suit
from pinochle_rules.bots.memory import Memory

Seats: TypeAlias = tuple[int, ...]
Rival: TypeAlias = tuple[int, int, float]
"""A seat's shown cards, its voids, and the chance that it has a trump to ruff with."""


class Places(NamedTuple):
    """How the others sit, for a seat that is to play to a trick."""

    partners: Seats
    """The allies who are yet to play."""
    opponents: Seats
    """The opponents who are yet to play."""
    later: Seats
    """Both."""
    against: Seats
    """All the opponents."""


@lru_cache(maxsize=4096)
def places(seats_in: Seats, played: Seats, seat: int, allies: Seats) -> Places:
    against = tuple(x for x in seats_in if x != seat and x not in allies)
    partners, opponents = (tuple(x for x in each if x not in played) for each in (allies, against))
    return Places(partners, opponents, partners + opponents, against)


def other_hands(memory: Memory, seat: int, suit: Suit | None) -> int:
    """Among how many hands the loose cards of a suit lie. It is at least 1."""
    return memory.open_hands[suit] - (not memory.voids[seat] & memory.values.suits[suit]) or 1


def lacks(memory: Memory, seat: int, suit: Suit | None, cards: int) -> float:
    """The chance that another hand, which may have the suit, has none of some loose cards in it."""
    return (1 - 1 / other_hands(memory, seat, suit)) ** cards.bit_count()


def rivals(memory: Memory, seats: Seats, trumps: int, lacks_them: float) -> list[Rival]:
    """For a trick in which only `trumps` are high enough to ruff."""
    found = []
    for seat in seats:
        shown, voids = memory.shown[seat], memory.voids[seat]
        can_ruff = 1 if shown & trumps else 0 if voids & trumps else 1 - lacks_them
        found.append((shown, voids, can_ruff))
    return found


def threat(by: list[Rival], led: int, lacks_led: float) -> tuple[int, int, float]:
    """What some seats show of the suit led, how many may have it, and the chance that one ruffs."""
    all_shown, followers, safe = 0, 0, 1.0
    for shown, voids, can_ruff in by:
        if voids & led:
            safe *= 1 - can_ruff
        else:
            followers += 1
            if shown & led:
                all_shown |= shown
            else:
                safe *= 1 - lacks_led * can_ruff
    return all_shown, followers, 1 - safe

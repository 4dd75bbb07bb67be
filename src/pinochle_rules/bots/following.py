"""Which card to play to another's lead, once there is nothing more to meld or draw."""

from collections.abc import Sequence

from pinochle_rules import Action
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.odds import Seats, lacks, other_hands, rivals, threat, yet_to_play

# The weights were fitted to self-play. Each counts for the chance that the trick is our side's:
_LEAD, _IN_TRICK, _OWN_POINTS = 0.24, 0.57, 2.47
# What a card would have been worth later:
_KEEP_POINTS, _KEEP_HEIGHT, _KEEP_NEAR_TOP = 0.56, 0.75, 0.49
_KEEP_MASTER, _KEEP_TRUMP_MASTER = 0.44, 1.52
_BEFORE_TWIN = 0.43
"""A master is worth less while its twin is out, as whichever is played first wins."""
_KEEP_GUARD, _KEEP_SIDE_MASTER = 0.45, 0.44
"""For a discard. A card guards a suit of which the others have many."""


def rate_follows(memory: Memory, seat: int, plays: Sequence[Action]) -> list[float]:
    """How good each play looks."""
    values, allies, loose = memory.values, memory.allies[seat], memory.loose(seat)
    partners, opponents = yet_to_play(memory.seats_in, memory.trick_seats, seat, allies)
    at_stake = memory.points / values.trick + len(partners + opponents) / len(memory.seats_in)
    at_stake = _LEAD + _IN_TRICK * at_stake
    led, higher, shown_against = memory.trick[0].suit, values.beaten_by[memory.head], 0
    for each in memory.seats_in:
        if each != seat and each not in allies:
            shown_against |= memory.shown[each]

    odds = _Odds(memory, seat, partners + opponents) if partners or opponents else None
    ratings, if_under = [], None
    for action in plays:
        card, suit, copies, above, height, points = values.plays[action]
        if card in higher:
            ours = 1 - odds.beaten(above, suit is led, opponents) if odds else 1.0
        elif if_under is not None:
            ours = if_under
        else:
            is_ours, head = memory.head_seat in allies, memory.head
            by = opponents if is_ours else partners
            beaten = odds.beaten(values.above[head], head.suit is led, by) if odds else 0.0
            ours = if_under = 1 - beaten if is_ours else beaten

        rating = (_OWN_POINTS * ours - _KEEP_POINTS) * points - _KEEP_HEIGHT * height
        over = (above & loose).bit_count() + (above & shown_against).bit_count()
        if suit is led or suit is values.trump:
            rating += ours * at_stake - _KEEP_NEAR_TOP / (1 + over)
            if not over:
                rating -= _KEEP_MASTER
                if copies & (loose | shown_against):
                    rating += _BEFORE_TWIN
                if suit is values.trump:
                    rating -= _KEEP_TRUMP_MASTER * points
        else:
            out = (values.suits[suit] & loose).bit_count()
            rating += ours * at_stake - _KEEP_GUARD * out / (memory.hands[seat].bit_count() or 1)
            if not over:
                rating -= _KEEP_SIDE_MASTER
        ratings.append(rating)
    return ratings


class _Odds:
    """The chances in one trick, for a seat that is not the last to play."""

    __slots__ = ("_followers", "_lacks_led", "_led", "_loose", "_memory", "_seat", "_threats")

    def __init__(self, memory: Memory, seat: int, later: Seats) -> None:
        self._memory, self._seat, self._loose = memory, seat, memory.loose(seat)
        suit = memory.trick[0].suit
        self._led = led = memory.values.suits[suit]
        self._lacks_led = lacks(led & self._loose, other_hands(memory, seat, suit))
        self._followers = 0
        for each in later:
            self._followers += not memory.voids[each] & led
        self._threats: dict[Seats, tuple[int, int, float]] = {}

    def beaten(self, above: int, is_of_led: bool, by: Seats) -> float:
        """The chance that one of some seats heads a card. `above` are those over it in its suit."""
        if not by:
            return 0.0
        if not is_of_led:
            return self._threat(by, above)[2]
        if (found := self._threats.get(by)) is None:
            trumps = self._memory.values.suits[self._memory.values.trump] & ~self._led
            found = self._threats[by] = self._threat(by, trumps)
        shown, followers, ruffed = found
        if above & shown:
            return 1.0
        # Those who have played could not beat it, so a higher card lies with one who has not.
        elsewhere = 1 - followers / (self._followers or 1)
        return 1 - (1 - ruffed) * elsewhere ** (above & self._loose).bit_count()

    def _threat(self, by: Seats, trumps: int) -> tuple[int, int, float]:
        memory, none = self._memory, 1.0
        if trumps & self._loose:
            none = lacks(trumps & self._loose, other_hands(memory, self._seat, memory.values.trump))
        return threat(rivals(memory, by, trumps, none), self._led, self._lacks_led)

"""Which card to play to another's lead, once there is nothing more to meld or draw."""

from collections.abc import Sequence

from pinochle_rules import Card
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.odds import Seats, lacks, places, rivals, threat

# The weights were fitted to self-play. Each counts for the chance that the trick is our side's:
_LEAD, _IN_TRICK, _OWN_POINTS = 0.24, 0.57, 2.47
# What a card would have been worth later:
_KEEP_POINTS, _KEEP_HEIGHT, _KEEP_NEAR_TOP = 0.56, 0.75, 0.49
_KEEP_MASTER, _KEEP_TRUMP_MASTER = 0.44, 1.52
_BEFORE_TWIN = 0.43
"""A master is worth less while its twin is out, as whichever is played first wins."""
_KEEP_GUARD, _KEEP_SIDE_MASTER = 0.45, 0.44
"""For a discard. A card guards a suit of which the others have many."""


def rate_follows(memory: Memory, seat: int, cards: Sequence[Card]) -> list[float]:
    """How good each card looks."""
    values, allies, loose = memory.values, memory.allies[seat], memory.loose(seat)
    partners, opponents, later, against = places(memory.seats_in, memory.trick_seats, seat, allies)
    at_stake = memory.points / values.trick + len(later) / len(memory.seats_in)
    at_stake = _LEAD + _IN_TRICK * at_stake
    led, trump, head = memory.trick[0].suit, values.trump, memory.head
    higher, shown_against = values.beaten_by[head], 0
    for each in against:
        shown_against |= memory.shown[each]

    ratings, if_under, odds = [], None, None
    for card in cards:
        suit, copies, above, height, points = values.plays[card]
        if card in higher:
            ours = 1.0
            if opponents:
                odds = odds or _Odds(memory, seat, later, opponents, loose)
                ours -= odds.beaten(above, suit is led)
        elif if_under is None:
            is_ours, beaten = memory.head_seat in allies, 0.0
            if by := opponents if is_ours else partners:
                theirs = _Odds(memory, seat, later, by, loose)
                beaten = theirs.beaten(values.above[head], head.suit is led)
            ours = if_under = 1 - beaten if is_ours else beaten
        else:
            ours = if_under

        rating = ours * at_stake + (_OWN_POINTS * ours - _KEEP_POINTS) * points
        rating -= _KEEP_HEIGHT * height
        over = (above & loose).bit_count() + (above & shown_against).bit_count()
        if suit is led or suit is trump:
            rating -= _KEEP_NEAR_TOP / (1 + over)
            if not over:
                rating -= _KEEP_MASTER
                if copies & (loose | shown_against):
                    rating += _BEFORE_TWIN
                if suit is trump:
                    rating -= _KEEP_TRUMP_MASTER * points
        else:
            out = (values.suits[suit] & loose).bit_count()
            rating -= _KEEP_GUARD * out / (memory.hands[seat].bit_count() or 1)
            if not over:
                rating -= _KEEP_SIDE_MASTER
        ratings.append(rating)
    return ratings


class _Odds:
    """The chances that one of the seats `by`, among those who play `later`, heads a card."""

    __slots__ = ("_by", "_elsewhere", "_led", "_loose", "_memory", "_ruffed", "_seat", "_shown")

    def __init__(self, memory: Memory, seat: int, later: Seats, by: Seats, loose: int) -> None:
        self._memory, self._seat, self._by, self._loose = memory, seat, by, loose
        suits, voids = memory.values.suits, memory.voids
        self._led = led = suits[memory.trick[0].suit]
        self._shown, followers, all_followers = 0, 0, 0
        for each in later:
            if not voids[each] & led:
                all_followers += 1
                if each in by:
                    followers += 1
                    self._shown |= memory.shown[each]
        # Those who have played could not beat it, so a higher card lies with one who has not.
        self._elsewhere = 1 - followers / (all_followers or 1)
        self._ruffed: float | None = None

    def beaten(self, above: int, is_of_led: bool) -> float:
        """`above` are the cards over it in its own suit."""
        if not is_of_led:
            return self._ruffs_with(above)
        if above & self._shown:
            return 1.0
        if self._ruffed is None:
            values = self._memory.values
            self._ruffed = self._ruffs_with(values.suits[values.trump] & ~self._led)
        return 1 - (1 - self._ruffed) * self._elsewhere ** (above & self._loose).bit_count()

    def _ruffs_with(self, trumps: int) -> float:
        if not trumps:
            return 0.0
        memory, seat, loose = self._memory, self._seat, self._loose
        no_trump = lacks(memory, seat, memory.values.trump, trumps & loose)
        void = lacks(memory, seat, memory.trick[0].suit, self._led & loose)
        return threat(rivals(memory, self._by, trumps, no_trump), self._led, void)[2]

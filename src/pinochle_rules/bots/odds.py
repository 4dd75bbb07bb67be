"""One seat's reckoning of who can beat what, in the trick in progress."""

from pinochle_rules import Card, Suit
from pinochle_rules.bots.seat_state import Memory, SeatState

_UNLIKELY = 0.02
_HELD_BACK = 0.1
"""How much less likely a higher card is to lie with one who has played low to this trick."""


class Odds:
    __slots__ = (
        "_miss_higher",
        "_misses",
        "_ruffs",
        "_voids",
        "allies",
        "loose",
        "opponents",
        "values",
    )

    def __init__(self, state: SeatState, memory: Memory) -> None:
        self.values = values = memory.values
        self.allies: list[tuple[int, int]] = []
        """For each ally who is yet to play, its shown cards and its voids."""
        self.opponents: list[tuple[int, int]] = []
        self._voids = []
        known = state.hand + state.aside
        for seat in state.seats_in:
            if seat != state.seat:
                known += memory.shown[seat]
                self._voids.append(voids := memory.voids[seat])
                if seat not in state.trick_seats:
                    later = self.allies if seat in state.allies else self.opponents
                    later.append((memory.shown_masks[seat], voids))
        self.loose = ~values.mask(known, memory.gone)
        """The cards that could be in any other hand."""
        hands = len(self.allies) + len(self.opponents) + _HELD_BACK * len(state.trick)
        self._miss_higher = 1 - 1 / hands if state.trick else None
        self._misses: dict[Suit | None, float] = {}
        self._ruffs: dict[tuple[Suit, int, int, int], float] = {}

    def beaten(self, card: Card, led: Suit, by: list[tuple[int, int]]) -> float:
        """The chance that one of the `allies`, or of the `opponents`, heads a card."""
        if not by:
            return 0.0
        values, safe = self.values, 1.0
        above, trump = values.above[card], values.trump
        higher = above if card.suit is led else 0
        count = (higher & self.loose).bit_count()
        has_higher = 1 - (self._miss_higher or self._miss(led)) ** count if count else 0.0
        over = 0 if led is trump else above if card.suit is trump else values.suits[trump]
        for shown, voids in by:
            if higher & shown:
                return 1.0
            chance = 0.0 if higher & voids else has_higher
            if over:
                if (ruff := self._ruffs.get(key := (led, over, shown, voids))) is None:
                    void = 1 - self._holds(values.suits[led], led, shown, voids)
                    ruff = void * self._holds(over, trump, shown, voids) if void > _UNLIKELY else 0
                    self._ruffs[key] = ruff
                chance += ruff
            safe *= 1 - chance
        return 1 - safe

    def is_master(self, card: Card) -> bool:
        """Whether no card that is still out can beat it in its own suit."""
        above = self.values.above[card]
        return not above & self.loose and not any(above & shown for shown, _ in self.opponents)

    def trumps_against(self) -> float:
        """How many trumps the opponents who are yet to play may be expected to hold."""
        trumps = self.values.suits[self.values.trump]
        each = (trumps & self.loose).bit_count() * (1 - self._miss(self.values.trump))
        return sum([(x & trumps).bit_count() + each for x, no in self.opponents if not no & trumps])

    def _holds(self, cards: int, suit: Suit | None, shown: int, voids: int) -> float:
        if cards & shown:
            return 1.0
        if cards & voids or not (count := (cards & self.loose).bit_count()):
            return 0.0
        return 1 - self._miss(suit) ** count

    def _miss(self, suit: Suit | None) -> float:
        """The chance that a loose card is not in a given hand that may have it."""
        if (miss := self._misses.get(suit)) is None:
            mask, hands = self.values.suits[suit], 0
            for voids in self._voids:
                hands += not voids & mask
            miss = self._misses[suit] = 1 - 1 / (hands or 1)
        return miss

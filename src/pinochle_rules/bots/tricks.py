"""Which card to play to a trick, once there is nothing more to meld or draw."""

from collections.abc import Sequence

from pinochle_rules import Action, Card, Suit
from pinochle_rules.bots.seat_state import Memory, SeatState

# Weights are in average tricks, and were tuned by self-play.
# What a card that follows would have been worth later, and what winning is worth by itself:
_KEEP_TRUMP, _KEEP_HEIGHT, _KEEP_MASTER = 0.6, 0.5, 0.6
_HAVING_THE_LEAD = 0.3
# For a lead: the trick, the counter risked, and the chance that a partner saves it.
_WIN, _COUNTER, _RESCUE = 0.25, 0.7, 0.6
_BEFORE_TWIN = 0.3
"""A winner should be cashed before its twin is led, and takes it."""
_WASTE_HEIGHT, _FORCE_RUFF = 0.9, 0.6
"""For a lead that is likely to lose. A master can only lose to a trump, which it draws."""
_LONG_SUIT = 0.7
_DRAW_TRUMP, _SAVE_TRUMP, _SAVE_LAST_TRUMPS = 0.5, 1.4, 1.8


class Odds:
    """One seat's reckoning of who can beat what."""

    __slots__ = ("later", "loose", "memory", "miss", "state", "values")

    def __init__(self, state: SeatState, memory: Memory) -> None:
        self.state, self.memory = state, memory
        self.values = values = memory.values
        seat = state.seat
        known = state.hand + state.aside
        self.later: list[tuple[bool, int, int]] = []
        """For each seat yet to play: whether it is an ally, its shown cards, and its voids."""
        for other, shown in enumerate(memory.shown):
            if other != seat:
                known += shown
                if other not in state.trick_seats and other in state.seats_in:
                    self.later.append(
                        (other in state.allies, memory.shown_masks[other], memory.voids[other])
                    )
        self.loose = ~values.mask(known, memory.gone)
        """The cards that could be in any other hand."""
        self.miss: dict[Suit | None, float] = {}

    def beaten(self, card: Card, led: Suit, by_allies: bool) -> float:
        """The chance that an ally, or else an opponent, who is yet to play heads `card`."""
        values, holds = self.values, self._holds
        trump, safe = values.trump, 1.0
        for is_ally, shown, voids in self.later:
            if is_ally is not by_allies:
                continue
            chance = holds(values.above[card], led, shown, voids) if card.suit is led else 0.0
            if led is not trump and chance < 1:
                void = 1 - holds(values.suits[led], led, shown, voids)
                if void > 0.02:
                    over = values.above[card] if card.suit is trump else values.suits[trump]
                    chance += void * holds(over, trump, shown, voids)
            safe *= 1 - chance
        return 1 - safe

    def is_master(self, card: Card) -> bool:
        """Whether no card that is still out can beat it in its own suit."""
        above = self.values.above[card]
        return not above & self.loose and not any(
            above & shown for is_ally, shown, _ in self.later if not is_ally
        )

    def trumps_against(self) -> float:
        """How many trumps the opponents who are yet to play may be expected to hold."""
        trumps = self.values.suits[self.values.trump]
        each = (trumps & self.loose).bit_count() * (1 - self._miss(self.values.trump))
        return sum(
            (shown & trumps).bit_count() + each
            for is_ally, shown, voids in self.later
            if not is_ally and not voids & trumps
        )

    def _holds(self, cards: int, suit: Suit | None, shown: int, voids: int) -> float:
        if cards & shown:
            return 1.0
        if cards & voids or not (count := (cards & self.loose).bit_count()):
            return 0.0
        return 1 - self._miss(suit) ** count

    def _miss(self, suit: Suit | None) -> float:
        """The chance that a loose card is not in a given hand that may have it."""
        if (miss := self.miss.get(suit)) is None:
            mask, hands = self.values.suits[suit], 0
            for seat, voids in enumerate(self.memory.voids):
                hands += seat != self.state.seat and not voids & mask
            miss = self.miss[suit] = 1 - 1 / (hands or 1)
        return miss


def rate_plays(state: SeatState, memory: Memory, plays: Sequence[Action]) -> list[float]:
    """How good each play looks, in average tricks."""
    odds, cards = Odds(state, memory), [action.cards[0] for action in plays]
    return _rate_follows(odds, cards) if state.trick else _rate_leads(odds, cards)


def _rate_follows(odds: Odds, cards: Sequence[Card]) -> list[float]:
    state, values = odds.state, odds.values
    trick, trump, points = state.trick, values.trump, values.points
    winner, led = state.rules.hooks.pinochle_trick_winner, trick[0].suit
    at_stake = sum([points[card] for card in trick]) / values.trick
    at_stake += _HAVING_THE_LEAD + len(odds.later) / len(state.seats_in)
    ratings, chances = [], {}
    for card in cards:
        played = (*trick, card)
        place = winner(played, trump)
        head = played[place]
        if (place, head) not in chances:
            ours = 1 - odds.beaten(head, led, by_allies=False)
            if place < len(trick) and state.trick_seats[place] not in state.allies:
                ours = odds.beaten(head, led, by_allies=True)
            chances[place, head] = 2 * ours - 1
        later = _KEEP_HEIGHT * values.height[card] + _KEEP_TRUMP * (card.suit is trump)
        if not values.above[card] & odds.loose:
            later += _KEEP_MASTER
        ratings.append(chances[place, head] * (at_stake + points[card] / values.trick) - later)
    return ratings


def _rate_leads(odds: Odds, cards: Sequence[Card]) -> list[float]:
    state, values = odds.state, odds.values
    trump, held = values.trump, values.mask(state.hand)
    theirs, own = odds.trumps_against(), (held & values.suits[trump]).bit_count()
    opponents = len(state.seats_in) - 1 - len(state.allies) or 1
    # Whoever has the longer trumps draws the others', which would ruff their winners.
    are_out = theirs > 0.3
    draws = are_out and own > theirs / opponents + 0.5
    ratings = []
    for card in cards:
        suit = card.suit
        lost = odds.beaten(card, suit, by_allies=False)
        ours = 1 - lost
        if lost > 0.5 and state.allies:
            ours += lost * _RESCUE * odds.beaten(card, suit, by_allies=True)
        rating = (2 * ours - 1) * (_WIN + _COUNTER * values.points[card] / values.trick)
        if lost > 0.5:
            rating += _FORCE_RUFF * odds.is_master(card) - _WASTE_HEIGHT * values.height[card]
        elif values.copies[card] & odds.loose:
            rating += _BEFORE_TWIN
        if suit is not trump:
            rating += _LONG_SUIT * (held & values.suits[suit]).bit_count() / len(state.hand)
        elif draws:
            rating += _DRAW_TRUMP * lost
        else:
            rating -= _SAVE_TRUMP + _SAVE_LAST_TRUMPS * (not are_out)
        ratings.append(rating)
    return ratings

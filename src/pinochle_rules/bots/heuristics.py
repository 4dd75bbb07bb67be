"""A club player's rules of thumb, for every verb of the shipped variants."""

from bisect import bisect_right
from collections.abc import Sequence

from pinochle_rules import Action, Suit
from pinochle_rules.bots import passing, stock, tricks
from pinochle_rules.bots.bidding import Chances, plain_worth
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.offers import Offer
from pinochle_rules.bots.seat_state import Memory, SeatState
from pinochle_rules.variants.common import Auction

SUITS = tuple(Suit)
_MOST_REMEMBERED = 512
_OVER_PARTNER = 1.5
"""How many average tricks a hand must have to spare, to take the bid from a partner."""
_PARTNER_OUT = 0.9
"""And once the partner has passed, unless a pass of cards lets even a poor hand help."""


class Heuristics:
    """Ranks the familiar actions of a seat. What it remembers only saves time."""

    def __init__(self) -> None:
        self._chances: dict[object, Chances] = {}
        self._memory: Memory | None = None

    def ranked(
        self, state: SeatState, offer: Offer, suits: Sequence[Suit | None] = SUITS
    ) -> Sequence[Action]:
        """The actions worth a thought, from the best down. `suits` are those that may be named."""
        actions = offer.actions
        if offer.verb == "bid":
            if offer.instead and self._bids(state, actions[0].amount or 0, suits):
                return [self._raise(state, actions, suits), *offer.instead]
            return [*offer.instead, actions[0]]
        if len(actions) > 1:
            ratings = self._rate(state, actions, suits)
            order = sorted(range(len(actions)), key=ratings.__getitem__, reverse=True)
            actions = [*map(actions.__getitem__, order)]
        return [*actions, *offer.instead] if offer.instead else actions

    def _chances_of(self, state: SeatState) -> Chances:
        """They are asked for at each turn of an auction, and then for trump."""
        rules, hand = state.rules, state.hand
        if (chances := self._chances.get(key := (id(rules), hand, state.widow))) is None:
            if len(self._chances) >= _MOST_REMEMBERED:
                self._chances.clear()
            chances = self._chances[key] = Chances(rules, hand, state.widow)
        return chances

    def _bids(self, state: SeatState, amount: int, suits: Sequence[Suit | None]) -> bool:
        if state.bidder is None and _saves_being_stuck(state, amount):
            return True
        chances, spare = self._chances_of(state), 0.0
        if state.bidder in state.allies:
            if any(chances.melds[suit] >= amount for suit in suits):
                return True
            if len(state.passed) >= len(state.seats_in) - 2:
                return False
            spare = _OVER_PARTNER
        elif state.allies and state.allies[0] in state.passed:
            spare = 0 if state.rules.options.get("passing.cards") else _PARTNER_OUT
        return chances.is_worth(amount, suits, round(spare * card_values(state.rules, None).trick))

    def _raise(
        self, state: SeatState, bids: Sequence[Action], suits: Sequence[Suit | None]
    ) -> Action:
        """The lowest bid, unless the steps are so small that the auction would drag on."""
        stride = card_values(state.rules, None).trick / 4
        if state.bidder is None or stride < 1 or bids[0].amount == state.bid:
            return bids[0]
        most = (bids[0].amount or 0) + stride
        jump = bids[bisect_right(bids, most, key=lambda each: each.amount or 0) - 1]
        return jump if self._chances_of(state).is_worth(jump.amount or 0, suits) else bids[0]

    def _rate(
        self, state: SeatState, actions: Sequence[Action], suits: Sequence[Suit | None]
    ) -> list[float]:
        verb, rules, hand = actions[0].verb, state.rules, state.hand
        if verb == "play":
            if self._memory is None or not self._memory.catch_up(state):
                self._memory = Memory(state)
            rate = stock.rate_plays if state.stock else tricks.rate_plays
            return rate(state, self._memory, actions)
        if verb == "meld":
            return stock.rate_melds(state, actions)
        if verb == "trump":
            named = [action.suit for action in actions]
            if state.bid is None:
                return [plain_worth(rules, hand, suit) for suit in named]
            return self._chances_of(state).rate_trumps(state.bid, named)
        trump = state.trump
        if trump is None and not _has_no_trump(state):
            trump = max(suits or SUITS, key=lambda suit: plain_worth(rules, hand, suit))
        values, cards = card_values(rules, trump), [action.cards[0] for action in actions]
        if verb == "give" and state.bidder in state.allies:
            return passing.rate_gifts(values, hand, state.aside, cards)
        return passing.rate_discards(values, hand, cards)


def _saves_being_stuck(state: SeatState, amount: int) -> bool:
    """Whether this is the last call of a second round, and a pass would cost a higher bid."""
    if len(state.passed) < len(state.seats_in) - 1:
        return False
    if not state.rules.options.get("auction.second_round"):
        return False
    auction = state.rules.phases[Auction]
    is_stuck_next = auction.all_pass == "stick_dealer" and auction.first_call == "left"
    return is_stuck_next and amount == auction.second_bid <= auction.stuck_at


def _has_no_trump(state: SeatState) -> bool:
    """Whether a contract without one has been declared. A call that binds nobody leaves it open."""
    if state.facts.get("no_trump"):
        return True
    calls = [call for call in state.rules.all_calls if not call.played_out]
    harmless = {call.word(seat) for call in calls for seat in state.seats_in}
    return not harmless.issuperset(state.declared)

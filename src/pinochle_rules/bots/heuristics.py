"""A club player's rules of thumb, for every verb of the shipped variants."""

from collections.abc import Sequence

from pinochle_rules import Action, Card, Cards, Rules, Standing, Suit
from pinochle_rules.bots import passing, stock
from pinochle_rules.bots.bidding import Chances, plain_worth
from pinochle_rules.bots.caller import Caller
from pinochle_rules.bots.calling import will_bid
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.following import rate_follows
from pinochle_rules.bots.jumps import best_bid
from pinochle_rules.bots.leading import rate_leads
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.offers import Offer
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.winning import Race

SUITS = tuple(Suit)
_MOST_REMEMBERED = 512


class Heuristics:
    """Ranks the familiar actions of a seat. What it remembers only saves time."""

    def __init__(self) -> None:
        self._chances: dict[object, Chances] = {}
        self._partings: dict[object, list[float]] = {}
        self._memory: Memory | None = None
        self._race: Race | None = None

    def ranked(
        self, state: SeatState, offer: Offer, suits: Sequence[Suit | None] = SUITS
    ) -> Sequence[Action]:
        """The actions worth a thought, from the best down. `suits` are those that may be named."""
        actions = offer.actions
        if offer.verb == "bid":
            caller = self.caller(state, actions, suits)
            if offer.instead and not will_bid(caller):
                return [*offer.instead, actions[0]]
            return [best_bid(caller), *offer.instead]
        if len(actions) > 1:
            ratings = self._rate(state, actions, suits)
            order = sorted(range(len(actions)), key=ratings.__getitem__, reverse=True)
            actions = [*map(actions.__getitem__, order)]
        return [*actions, *offer.instead] if offer.instead else actions

    def caller(
        self, state: SeatState, bids: Sequence[Action], suits: Sequence[Suit | None] = SUITS
    ) -> Caller:
        chances = self.chances(state.rules, state.hand, state.widow)
        return Caller(state, bids, chances, suits, self.race(state.rules, state.standing))

    def chances(self, rules: Rules, hand: Cards, widow: int) -> Chances:
        """They are asked for at each turn of an auction, and then for trump."""
        if (chances := self._chances.get(key := (id(rules), hand, widow))) is None:
            if len(self._chances) >= _MOST_REMEMBERED:
                self._chances.clear()
            chances = self._chances[key] = Chances(rules, hand, widow)
        return chances

    def race(self, rules: Rules, standing: Standing) -> Race:
        if self._race is None or not self._race.is_at(rules, standing):
            self._race = Race(rules, standing)
        return self._race

    def _rate(
        self, state: SeatState, actions: Sequence[Action], suits: Sequence[Suit | None]
    ) -> list[float]:
        verb, rules, hand = actions[0].verb, state.rules, state.hand
        if verb == "play":
            if self._memory is None or not self._memory.catch_up(state):
                self._memory = Memory(state)
            if state.stock:
                return stock.rate_plays(state, self._memory, actions)
            self._memory.look(state)
            return rate_plays(self._memory, state.seat, [each.cards[0] for each in actions])
        if verb == "meld":
            return stock.rate_melds(state, actions)
        if verb == "trump":
            named = [action.suit for action in actions]
            if state.bid is None:
                return [plain_worth(rules, hand, suit) for suit in named]
            return self.chances(state.rules, state.hand, state.widow).rate_trumps(state.bid, named)
        # In rollouts, the same hand is asked again and again.
        contract = state.trump, _has_no_trump(state), state.bidder in state.allies
        key = card_values(rules, None), hand, state.aside, contract, *suits, *actions
        if key not in self._partings:
            if len(self._partings) >= _MOST_REMEMBERED:
                self._partings.clear()
            self._partings[key] = _rate_partings(state, actions, suits)
        return self._partings[key]


def _rate_partings(
    state: SeatState, actions: Sequence[Action], suits: Sequence[Suit | None]
) -> list[float]:
    """For the cards of a pass or a burial."""
    verb, rules, hand, trump = actions[0].verb, state.rules, state.hand, state.trump
    if trump is None and not _has_no_trump(state):
        trump = max(suits or SUITS, key=lambda suit: plain_worth(rules, hand, suit))
    values, cards = card_values(rules, trump), [action.cards[0] for action in actions]
    if verb == "give" and state.bidder in state.allies:
        return passing.rate_gifts(values, hand, state.aside, cards)
    return passing.rate_discards(values, hand, cards)


def rate_plays(memory: Memory, seat: int, cards: Sequence[Card]) -> list[float]:
    """How good each card looks, with no stock left. The seat must have looked at its cards."""
    return (rate_follows if memory.trick else rate_leads)(memory, seat, cards)


def _has_no_trump(state: SeatState) -> bool:
    """Whether a contract without one has been declared. A call that binds nobody leaves it open."""
    if state.facts.get("no_trump"):
        return True
    calls = [call for call in state.rules.all_calls if not call.played_out]
    harmless = {call.word(seat) for call in calls for seat in state.seats_in}
    return not harmless.issuperset(state.declared)

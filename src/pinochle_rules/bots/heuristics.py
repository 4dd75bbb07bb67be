"""A club player's rules of thumb, for every verb of the shipped variants."""

from collections.abc import Sequence

from pinochle_rules import Action, Suit
from pinochle_rules.bots import passing, stock, tricks
from pinochle_rules.bots.bidding import Prospect, plain_worth
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.seat_state import Memory, SeatState

_SUITS = tuple(Suit)
_MOST_REMEMBERED = 512
_OVER_PARTNER = 1.5
"""How many average tricks a hand must have to spare, to take the bid from a partner."""


def is_familiar(action: Action) -> bool:
    """Whether an action has the verb and the form of one in a shipped variant."""
    match action.verb:
        case "play" | "give" | "bury":
            return action.card is not None and not action.name
        case "bid":
            return action.amount is not None and not action.name
        case "trump":
            return action.suit is not None and not action.name
        case "meld":
            return bool(action.cards)
    return action in ("pass", "draw")


class Heuristics:
    """Ranks the familiar actions of a seat. A hand is valued in `looks` samples of the cards."""

    def __init__(self, seed: str, looks: int) -> None:
        self._seed, self._looks = seed, looks
        self._limits: dict[object, float] = {}

    def ranked(
        self, state: SeatState, memory: Memory | None = None, suits: Sequence[Suit] = _SUITS
    ) -> list[Action]:
        """The actions worth a thought, from the best down. `suits` are those that may be named."""
        by_verb: dict[str, list[Action]] = {}
        for action in filter(is_familiar, state.actions):
            by_verb.setdefault(action.verb, []).append(action)
        if "bid" in by_verb:
            lowest = min(by_verb["bid"], key=lambda each: each.amount or 0)
            if "pass" not in by_verb or not self._bids(state, lowest, suits):
                return [*by_verb.get("pass", ()), lowest]
            return [self._raise(state, by_verb["bid"], lowest, suits), *by_verb["pass"]]
        rest = [*by_verb.get("pass", ()), *by_verb.get("draw", ())]
        for verb in ("trump", "give", "bury", "meld", "play"):
            if actions := by_verb.get(verb):
                if len(actions) > 1:
                    ratings = self._rate(state, memory, actions, suits)
                    order = sorted(range(len(actions)), key=ratings.__getitem__, reverse=True)
                    actions = [actions[place] for place in order]
                return actions + rest
        return rest

    def _limit(self, state: SeatState, suits: Sequence[Suit]) -> float:
        """The most to bid. It is asked again at each turn of an auction, and is slow to find."""
        key = (state.rules.hooks, state.seat, state.hand, *suits)
        if (limit := self._limits.get(key)) is None:
            widow = sum(state.rules.set_aside.values())
            limit = self._prospect(state, suits, widow).limit() if suits else -1
            if len(self._limits) >= _MOST_REMEMBERED:
                self._limits.clear()
            self._limits[key] = limit
        return limit

    def _bids(self, state: SeatState, bid: Action, suits: Sequence[Suit]) -> bool:
        amount, rules = bid.amount or 0, state.rules
        if state.bidder in state.allies:
            if any(card_values(rules, suit).meld(state.hand).total >= amount for suit in suits):
                return True
            if len(state.passed) >= len(rules.seats_in(0)) - 2:
                return False
            amount += round(_OVER_PARTNER * card_values(rules, None).trick)
        return amount <= self._limit(state, suits)

    def _raise(
        self, state: SeatState, bids: Sequence[Action], lowest: Action, suits: Sequence[Suit]
    ) -> Action:
        """The lowest bid, unless the steps are so small that the auction would drag on."""
        least, stride = lowest.amount or 0, card_values(state.rules, None).trick / 4
        if state.bidder is None or stride < 1:
            return lowest
        most = min(least + stride, self._limit(state, suits))
        within = [each for each in bids if (each.amount or 0) <= most]
        return max(within, key=lambda each: each.amount or 0, default=lowest)

    def _prospect(self, state: SeatState, suits: Sequence[Suit], widow: int) -> Prospect:
        rules, hand, seat = state.rules, state.hand, state.seat
        return Prospect(
            rules, hand, suits, seat=seat, widow=widow, looks=self._looks, seed=self._seed
        )

    def _rate(
        self, state: SeatState, memory: Memory | None, actions: list[Action], suits: Sequence[Suit]
    ) -> list[float]:
        verb, rules, hand = actions[0].verb, state.rules, state.hand
        if verb == "play":
            memory = memory or Memory(state)
            memory.catch_up(state)
            rate = stock.rate_plays if state.stock else tricks.rate_plays
            return rate(state, memory, actions)
        if verb == "meld":
            return stock.rate_melds(state, actions)
        if verb == "trump":
            named = [action.suit for action in actions if action.suit]
            if not rules.options.get("passing.cards"):
                return [plain_worth(card_values(rules, suit), hand) for suit in named]
            worth = self._prospect(state, named, widow=0).trumps
            return [worth[suit] for suit in named]
        trump = state.trump or max(
            suits or _SUITS, key=lambda suit: plain_worth(card_values(rules, suit), hand)
        )
        values, cards = card_values(rules, trump), [action.cards[0] for action in actions]
        if verb == "give" and state.bidder in state.allies:
            return passing.rate_gifts(values, hand, state.aside, cards)
        return passing.rate_discards(values, hand, cards)

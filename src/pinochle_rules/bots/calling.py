"""What to call in the auction: by the hand, the calls so far, and the chance of winning the game."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from math import prod

from pinochle_rules import Action, Suit
from pinochle_rules.bots.bidding import Chances, Contract
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.field import field_at
from pinochle_rules.bots.seat_state import Calls, SeatState
from pinochle_rules.bots.stakes import Result, Stakes
from pinochle_rules.bots.winning import Race
from pinochle_rules.variants.common import Auction

# Tuned by self-play. The chance of making a bid that it takes to bid it:
_LEAST_CHANCE, _USUAL_CHANCE, _MOST_CHANCE = 0.33, 0.5, 0.6
"""For points. The stakes decide within these bounds, so that odd ones do not spoil the auction."""
_DESPERATE, _SURE = 0.05, 0.97
"""For the game."""
# The odds that it takes are multiplied by these:
_BOLDNESS = 0.4
"""A bid also drives the others higher."""
_LOW_BID, _HIGH_BID = 0.5, 1.0
"""A low bid is seldom left to stand. The second counts for the share of hands that it is over."""
_PARTNER_IN, _PARTNER_HAS_BID = 4.3, 1.9
"""A pass leaves the auction to a partner, who may have the better hand."""
_TWO_AGAINST = 0.4
"""A pass lets the better of two hands have it cheaply."""
_OVER_PARTNER = 1.5
"""How many average tricks a hand must have to spare, to take the bid from a partner."""
# What a hand's total gains for each point by which another's limit is above the usual:
_PARTNERS_HAND, _PARTNERS_HAND_AFTER_PASS, _OPPONENTS_HAND = 0.4, 0.12, -0.04
_DEFENCE = 1.5
"""What a rival's total loses for each point that the calls add to this hand's."""
_MOST_JUMPS = 16


class Caller:
    """One seat at one turn. `bids` rise, and `suits` are those that it may count on naming."""

    def __init__(
        self,
        state: SeatState,
        bids: Sequence[Action],
        chances: Chances,
        suits: Sequence[Suit | None],
        race: Race,
    ) -> None:
        self._legal, self._lowest = bids, bids[0].amount or 0
        self._state, self._chances, self._suits, self._race = state, chances, suits, race
        rules, self._field = state.rules, field_at(state.rules)
        self._side, self._trick = rules.side_of(state.seat), card_values(rules, None).trick
        left = [x for x in state.seats_in if x != state.seat and x not in state.passed]
        self._partners = [x for x in left if x in state.allies]
        self._opponents = [x for x in left if x not in state.allies]
        self._bids, declined = read_calls(state.calls, rules.side_of, self._lowest)
        partners = (
            _PARTNERS_HAND_AFTER_PASS if rules.options.get("passing.cards") else _PARTNERS_HAND
        )
        self._help = 0.0
        """What the others' calls add to this hand's total."""
        for seat in {*self._bids, *declined} - {state.seat}:
            strength = self._field.strength(self._bids.get(seat), declined.get(seat))
            self._help += strength * (partners if seat in state.allies else _OPPONENTS_HAND)

    def will_bid(self) -> bool:
        """Whether the lowest bid is better than a pass."""
        state, amount, spare = self._state, self._lowest, 0.0
        if state.bidder is None and _saves_being_stuck(state, amount):
            return True
        if state.bidder in state.allies:
            if any(self._chances.melds[suit] >= amount for suit in self._suits):
                return True
            # A partner who has overbid this seat knows of its hand, and has the last word.
            if not self._opponents or state.seat in self._bids:
                return False
            spare = _OVER_PARTNER * self._trick
        return any(
            each.chance(amount + spare - self._help) >= self._chance_needed(each, amount)
            for each in self._chances.contracts(self._suits)
        )

    def best_bid(self) -> Action:
        """The lowest, unless there is no later call, a higher bid pays more or the steps are tiny."""
        bids = self._legal
        contract = next(self._chances.contracts(self._suits), None) if bids[1:] else None
        if contract is None:
            return bids[0]
        count = bisect_right(bids, contract.limit + self._help, key=lambda each: each.amount or 0)
        makes = bids[: count or 1]
        low, high = makes[0].amount or 0, makes[-1].amount or 0
        is_last = self._is_last_call() and bool(self._opponents)
        if is_last or _pays_more(contract.stakes(high), contract.stakes(low)):
            jumps = makes[:: len(makes) // _MOST_JUMPS + 1]
            return max(jumps, key=partial(self._worth_of_jump, contract, is_last))
        if self._state.bidder is None or low == self._state.bid:
            return bids[0]
        return [x for x in makes if (x.amount or 0) <= low + self._trick / 4][-1]

    def _is_last_call(self) -> bool:
        state = self._state
        own = sum(seat == state.seat and bid is not None for seat, bid in state.calls)
        return state.rules.options.get("auction.bids_each") == own + 1

    def _worth_of_jump(self, contract: Contract, is_last: bool, bid: Action) -> float:
        amount = bid.amount or 0
        if (stakes := contract.stakes(amount)) is None:
            return float("-inf")
        made, failed = self._as_bidder(contract, stakes, amount, self._by_wins)
        worth = failed + contract.chance(amount - self._help) * (made - failed)
        if not is_last:
            return worth
        outbids = (self._field.outbids(amount, self._bids.get(x)) for x in self._opponents)
        holds = prod(1 - each for each in outbids)
        return holds * worth + (1 - holds) * self._as_defender(amount, self._by_wins)

    def _chance_needed(self, contract: Contract, amount: int) -> float:
        """The chance of making a bid at which it is as good as a pass."""
        if (stakes := contract.stakes(amount)) is None:
            return _USUAL_CHANCE
        made, failed = stakes.made.margin, stakes.set.margin
        if min(made, failed) > 0:  # Even a set is better than defending.
            return 0
        if max(made, failed) < 0:
            return 2
        for_points = self._even_chance(contract, stakes, amount, self._by_points)
        needed = min(max(for_points, _LEAST_CHANCE), _MOST_CHANCE)
        if not self._race.is_in_step:
            for_game = self._even_chance(contract, stakes, amount, self._by_wins)
            needed = for_game if self._is_about_to_lose(amount) else needed + for_game - for_points
            needed = min(max(needed, _DESPERATE), _SURE)
        odds = needed / (1 - needed) * (_LOW_BID + _HIGH_BID * self._field.falls_short(amount))
        if self._partners:
            odds *= _PARTNER_IN
            if self._partners[0] in self._bids and self._state.bidder not in self._partners:
                odds *= _PARTNER_HAS_BID
        if len(self._opponents) > 1:
            odds *= _TWO_AGAINST
        return odds / (1 + odds)

    def _even_chance(
        self, contract: Contract, stakes: Stakes, amount: int, by: "_Measure"
    ) -> float:
        made, failed = self._as_bidder(contract, stakes, amount, by)
        if made <= failed:
            return _USUAL_CHANCE
        even = (self._as_defender(self._bid_left(amount), by) - failed) / (made - failed)
        even = min(max(even, 0), 1)
        boldness = _BOLDNESS if self._opponents else 1
        return boldness * even / (1 - even + boldness * even)

    def _as_bidder(
        self, contract: Contract, stakes: Stakes, amount: int, by: "_Measure"
    ) -> tuple[float, float]:
        """What the bid is worth if it is made, and if it is not."""
        seat, totals = self._state.seat, contract.totals(amount - self._help)
        made = [by(stakes.made_with(total + self._help), seat) for total in totals]
        return sum(made) / len(made), by(stakes.set, seat)

    def _as_defender(self, amount: int, by: "_Measure") -> float:
        """What it is worth to leave an opponent with a bid."""
        rival, theirs = self._rival(), self._field.bidder_at(amount)
        if rival is None or (stakes := theirs.stakes(amount)) is None:
            return by(None, self._state.seat)
        made = [by(self._with_own_meld(stakes.made_with(x)), rival) for x in theirs.totals(amount)]
        failed = by(self._with_own_meld(stakes.set), rival)
        return failed + theirs.chance(amount + _DEFENCE * self._help) * (
            sum(made) / len(made) - failed
        )

    def _with_own_meld(self, result: Result) -> Result:
        """A rival's result, in which the defenders have this hand and not a usual one."""
        if result.others <= 0 or len(self._state.standing.scores) > 2:
            return result
        melds = self._chances.melds.values()
        extra = sum(melds) / len(melds) - self._field.usual_meld + self._help
        return result.with_others(max(result.others + extra, 0))

    def _is_about_to_lose(self, amount: int) -> bool:
        rival, left = self._rival(), self._bid_left(amount)
        theirs = self._field.bidder_at(left)
        if rival is None or (stakes := theirs.stakes(left)) is None:
            return False
        return self._race.ends_game(stakes.made_with(theirs.totals(left)[-1]), rival)

    def _bid_left(self, amount: int) -> int:
        """What an opponent would have to make after a pass."""
        state = self._state
        return state.bid if state.bid is not None and state.bidder in self._opponents else amount

    def _rival(self) -> int | None:
        """The opponent who has the bid, or else the one whose side has the most points."""
        state = self._state
        if state.bidder in self._opponents:
            return state.bidder
        scores, side_of = state.standing.scores, state.rules.side_of
        return max(self._opponents, key=lambda seat: scores[side_of(seat)], default=None)

    def _by_points(self, result: Result | None, bidder: int) -> float:
        if result is None:
            return 0
        sides = len(self._state.standing.scores)
        return result.margin * (1 if bidder == self._state.seat else -1 / (sides - 1))

    def _by_wins(self, result: Result | None, bidder: int) -> float:
        return self._race.worth_of(result, bidder, self._side) if result else 0


_Measure = Callable[[Result | None, int], float]


def read_calls(
    calls: Calls, side_of: Callable[[int], int], lowest: int
) -> tuple[dict[int, int], dict[int, int]]:
    """By seat, its highest bid, and the bid that it declined. `lowest` may be bid now."""
    bids, declined, holder = dict[int, int](), dict[int, int](), None
    opening = min([lowest, *[amount for _, amount in calls if amount is not None]])
    for seat, amount in calls:
        if amount is not None:
            bids[seat], holder = amount, seat
        elif holder is None:
            declined[seat] = opening
        elif side_of(holder) != side_of(seat):  # To leave it to a partner tells nothing.
            declined[seat] = bids[holder] + 1
    return bids, declined


def _pays_more(high: Stakes | None, low: Stakes | None) -> bool:
    """Whether the same total scores more at one bid than at another."""
    return bool(
        high and low and high.made.own + high.made.in_ledgers > _pay(low, high.total) + 1e-6
    )


def _pay(stakes: Stakes, total: int) -> float:
    result = stakes.made_with(total)
    return result.own + result.in_ledgers


def _saves_being_stuck(state: SeatState, amount: int) -> bool:
    """Whether this is the last call of a second round, and a pass would cost a higher bid."""
    if len(state.passed) < len(state.seats_in) - 1:
        return False
    if not state.rules.options.get("auction.second_round"):
        return False
    auction = state.rules.phases[Auction]
    is_stuck_next = auction.all_pass == "stick_dealer" and auction.first_call == "left"
    return is_stuck_next and amount == auction.second_bid <= auction.stuck_at

"""What to call in the auction: by the hand, the calls so far, and the chance of winning."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from math import inf, prod

from pinochle_rules import Action, Suit
from pinochle_rules.bots.bidding import Chances, Contract
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.field import field_at
from pinochle_rules.bots.prospects import Measure, Prospects
from pinochle_rules.bots.seat_state import Calls, SeatState
from pinochle_rules.bots.stakes import Result, Stakes
from pinochle_rules.bots.winning import Race
from pinochle_rules.variants.common import Auction

# Tuned by self-play. The chance of making a bid that it takes to bid it:
_LEAST_CHANCE, _MOST_CHANCE = 0.38, 0.56
"""For points. The stakes decide within these bounds, so that odd ones do not spoil the auction."""
_DESPERATE, _BEHIND, _SURE = 0.05, 0.3, 0.97
"""For the game: the least if a pass may lose it, the least otherwise, and the most."""
_HOPELESS = 0.15
"""Of winning the game. Below it, a seat goes back to bidding for points."""
_POOREST = 0.27
"""Whatever the odds below come to, unless a pass may lose the game."""
# The odds that it takes are multiplied by these, among three sides or more:
_OPENING_AMONG_MANY, _RAISE_AMONG_MANY = 0.85, 0.95
# And between two:
_BOLDNESS = 0.42
"""A bid gains by driving the other higher."""
_LOW_BID, _HIGH_BID = 0.33, 1.4
"""A low bid is seldom left to stand. The second counts for the share of hands below a raise."""
_PARTNER_IN, _PARTNER_HAS_BID = 5.0, 1.7
"""A pass leaves the auction to a partner, who may have the better hand."""
_TWO_AGAINST = 0.5
"""A pass lets the better hand of two partners have it cheaply."""
_OVER_PARTNER = 1.5
"""How many average tricks a hand must have to spare, to take the bid from a partner."""
_A_RUN = 4
"""In average tricks, the least meld in one suit that is too much to leave to a partner's choice."""
_SAFE = 0.97
"""The chance of making a jump that tells a partner to leave the bid to this hand."""
_ENOUGH = 3
"""Such a jump need go no higher than the usual limit of the best of so many hands."""
# What a hand's total gains for each point by which another's limit is above the usual:
_PARTNERS_HAND, _PARTNERS_HAND_WITH_PASS, _OPPONENTS_HAND = 0.4, 0.12, -0.04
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
        self._state, self._legal, self._lowest = state, bids, _amount(bids[0])
        self._chances, self._suits, self._race = chances, suits, race
        rules, self._field = state.rules, field_at(state.rules)
        self._trick = card_values(rules, None).trick
        left = [x for x in state.seats_in if x != state.seat and x not in state.passed]
        self._partners = [x for x in left if x in state.allies]
        self._opponents = [x for x in left if x not in state.allies]
        self._bids, declined = read_calls(state.calls, rules.side_of, self._field.bids[0])
        partners = (
            _PARTNERS_HAND_WITH_PASS if rules.options.get("passing.cards") else _PARTNERS_HAND
        )
        self._told = 0.0
        """What the others' calls add to this hand's total."""
        for seat in sorted({*self._bids, *declined} - {state.seat}):
            strength = self._field.strength(self._bids.get(seat), declined.get(seat))
            self._told += strength * (partners if seat in state.allies else _OPPONENTS_HAND)

    def will_bid(self) -> bool:
        """Whether the lowest bid is better than a pass."""
        state, spare = self._state, 0.0
        if state.bidder is None and _saves_being_stuck(state, self._lowest):
            return True
        if state.bidder in state.allies:
            # A partner who has overbid this seat knew of its hand, and has the last word.
            if state.seat in self._bids:
                return False
            if self._needs_own_trump():
                return True
            if not self._opponents:
                return False
            spare = _OVER_PARTNER * self._trick
        return any(self._is_good(each, spare) for each in self._chances.contracts(self._suits))

    def best_bid(self) -> Action:
        """The lowest, unless there is cause to jump, or the steps are tiny."""
        bids = self._legal
        contract = next(self._chances.contracts(self._suits), None) if len(bids) > 1 else None
        if contract is None:
            return bids[0]
        makes = bids[: bisect_right(bids, contract.limit + self._told, key=_amount) or 1]
        is_last = self._bids_left(self._state.seat) == 1 and any(
            map(self._bids_left, self._opponents)
        )
        if is_last or _pays_more(
            contract.stakes(_amount(makes[-1])), contract.stakes(self._lowest)
        ):
            jumps = makes[:: len(makes) // _MOST_JUMPS + 1]
            return max(jumps, key=partial(self._worth_of_jump, contract, is_last))
        if jump := self._jump_for_partner(contract, makes):
            return jump
        if self._state.bidder is None or self._lowest == self._state.bid:
            return bids[0]
        return makes[bisect_right(makes, self._lowest + self._trick / 4, key=_amount) - 1]

    def _jump_for_partner(self, contract: Contract, makes: Sequence[Action]) -> Action | None:
        """A first bid that shows a great hand, so that a partner with a good one leaves it."""
        if not (self._partners and self._opponents) or self._state.seat in self._bids:
            return None
        safe = [x for x in makes if contract.chance(_amount(x) - self._told) >= _SAFE]
        if not safe or _amount(safe[-1]) <= self._lowest + _OVER_PARTNER * self._trick:
            return None
        enough = self._field.limit_of_best(_ENOUGH)
        return next((each for each in safe if _amount(each) >= enough), safe[-1])

    def _needs_own_trump(self) -> bool:
        """Whether the meld alone makes the bid, and much of it would be lost in another suit."""
        melds = self._chances.melds
        most = max((melds[suit] for suit in self._suits), default=0)
        return most >= self._lowest and most - min(melds.values()) >= _A_RUN * self._trick

    def _is_good(self, contract: Contract, spare: float) -> bool:
        bid, race = self._lowest, self._race
        plain = contract.chance(bid + spare - self._told)
        chance = _with_odds_times(plain, 1 / self._caution())
        if not chance and self._field.a_set_costs:  # The stakes of a new bid are slow to learn.
            return False
        if (stakes := contract.stakes(bid)) is None:
            return chance >= _MOST_CHANCE
        if (stakes.made.margin > 0) == (stakes.set.margin > 0) and stakes.made.margin:
            return stakes.made.margin > 0  # To bid pays or costs, whatever comes of it.
        if plain < _POOREST and not self._is_about_to_lose():
            return False
        least, most = (_LEAST_CHANCE, _MOST_CHANCE) if race.is_in_step else (_DESPERATE, _SURE)
        if not least <= chance < most:
            return chance >= most

        for_points = self._chance_needed(contract, stakes, self._in_points)
        if race.is_in_step or self._is_lost_anyway(contract, stakes):
            return chance >= min(max(for_points, _LEAST_CHANCE), _MOST_CHANCE)
        for_game = self._chance_needed(contract, stakes, self._in_wins)
        if self._is_about_to_lose():
            return chance >= for_game
        # The score may take it past the bounds, by as much as it differs from the points.
        least = max(_LEAST_CHANCE - max(for_points - for_game, 0), _BEHIND)
        most = _MOST_CHANCE + max(for_game - for_points, 0)
        return chance >= min(max(for_game, least), most)

    def _chance_needed(self, contract: Contract, stakes: Stakes, by: Measure) -> float:
        even = self._prospects(by).even_chance(contract, stakes, self._lowest, self._bid_left())
        drives = self._opponents and len(self._state.rules.sides) == 2
        return _with_odds_times(even, _BOLDNESS) if drives else even

    def _caution(self) -> float:
        """By what this seat's place in the auction multiplies the odds that a bid needs."""
        if len(self._state.rules.sides) > 2:
            return _OPENING_AMONG_MANY if self._state.bidder is None else _RAISE_AMONG_MANY
        caution = _LOW_BID
        if self._state.bidder is not None:
            caution += _HIGH_BID * self._field.falls_short(self._lowest)
        if self._partners:
            caution *= _PARTNER_IN
            if self._partners[0] in self._bids and self._state.bidder not in self._partners:
                caution *= _PARTNER_HAS_BID
        return caution * _TWO_AGAINST if len(self._opponents) > 1 else caution

    def _bids_left(self, seat: int) -> float:
        each = self._state.rules.options.get("auction.bids_each", "any")
        made = sum(who == seat and bid is not None for who, bid in self._state.calls)
        return inf if each == "any" else int(each) - made

    def _worth_of_jump(self, contract: Contract, is_last: bool, jump: Action) -> float:
        bid, prospects = _amount(jump), self._prospects(self._in_wins)
        if (stakes := contract.stakes(bid)) is None:
            return -inf
        # Every jump is given the same totals, or a higher one would seem to raise them.
        made, failed = prospects.as_bidder(contract, stakes, self._lowest)
        worth = failed + contract.chance(bid - self._told) * (made - failed)
        if not is_last:
            return worth
        able = filter(self._bids_left, self._opponents)
        holds = prod(1 - self._field.outbids(bid, self._bids.get(seat)) for seat in able)
        return holds * worth + (1 - holds) * prospects.as_defender(bid)

    def _is_about_to_lose(self) -> bool:
        rival, bid = self._rival(), self._bid_left()
        theirs = self._field.bidder_at(bid)
        if rival is None or (stakes := theirs.stakes(bid)) is None:
            return False
        return self._race.ends_game(stakes.made_with(theirs.totals(bid)[1]), rival)

    def _is_lost_anyway(self, contract: Contract, stakes: Stakes) -> bool:
        """Whether even a bid that is made would leave too little hope to gamble for."""
        made, _ = self._prospects(self._in_wins).as_bidder(contract, stakes, self._lowest)
        side = self._state.rules.side_of(self._state.seat)
        return self._race.chance_with(side, made) < _HOPELESS

    def _bid_left(self) -> int:
        """What an opponent would have to make after a pass."""
        state = self._state
        return (state.bid or 0) if state.bidder in self._opponents else self._lowest

    def _rival(self) -> int | None:
        """The opponent who has the bid, or else the one whose side has the most points."""
        state = self._state
        if state.bidder in self._opponents:
            return state.bidder
        scores, side_of = state.standing.scores, state.rules.side_of
        return max(self._opponents, key=lambda seat: scores[side_of(seat)], default=None)

    def _prospects(self, by: Measure) -> Prospects:
        melds, extra = self._chances.melds.values(), 0.0
        if len(self._state.rules.sides) == 2:  # Of more, the others are taken to score alike.
            extra = sum(melds) / len(melds) - self._field.usual_meld + self._told
        return Prospects(self._state.seat, self._rival(), self._field, self._told, extra, by)

    def _in_points(self, result: Result, bidder: int) -> float:
        return self._race.margin_of(result, bidder, self._state.rules.side_of(self._state.seat))

    def _in_wins(self, result: Result, bidder: int) -> float:
        return self._race.worth_of(result, bidder, self._state.rules.side_of(self._state.seat))


def read_calls(
    calls: Calls, side_of: Callable[[int], int], opening: int
) -> tuple[dict[int, int], dict[int, int]]:
    """By seat, its highest bid, and the bid that it declined. `opening` is the table's lowest."""
    bids, declined, holder = dict[int, int](), dict[int, int](), None
    for seat, amount in calls:
        if amount is not None:
            bids[seat], holder = amount, seat
        elif holder is None:
            declined[seat] = opening
        elif side_of(holder) != side_of(seat):  # To leave it to a partner tells nothing.
            declined[seat] = bids[holder] + 1
    return bids, declined


def _with_odds_times(chance: float, factor: float) -> float:
    return chance * factor / (1 - chance + chance * factor)


def _amount(bid: Action) -> int:
    return bid.amount or 0


def _pays_more(high: Stakes | None, low: Stakes | None) -> bool:
    """Whether the same total scores more at one bid than at another."""
    if high is None or low is None:
        return False
    more, less = high.made, low.made_with(high.total)
    return round(more.own + more.in_ledgers - less.own - less.in_ledgers) > 0


def _saves_being_stuck(state: SeatState, amount: int) -> bool:
    """Whether this is the last call of a second round, and a pass would cost a higher bid."""
    if len(state.passed) < len(state.seats_in) - 1:
        return False
    if not state.rules.options.get("auction.second_round"):
        return False
    auction = state.rules.phases[Auction]
    is_stuck_next = auction.all_pass == "stick_dealer" and auction.first_call == "left"
    return is_stuck_next and amount == auction.second_bid <= auction.stuck_at

"""Whether to bid or pass: by the hand, the calls so far, and the chance of winning the game.

The bots do not gamble in a game that is all but lost. They take the bid from a partner once at
most: with a far better hand while an opponent is still in, or with a run and enough meld.
"""

from pinochle_rules.bots.bidding import Contract
from pinochle_rules.bots.caller import Caller
from pinochle_rules.bots.prospects import Prospects
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.stakes import Stakes
from pinochle_rules.variants.common import Auction

# Tuned by self-play. The chance of making a bid that it takes to bid it:
_LEAST_CHANCE, _MOST_CHANCE = 0.38, 0.56
"""For points. The stakes decide within these bounds, so that odd ones do not spoil the auction."""
_DESPERATE, _BEHIND = 0.05, 0.3
"""For the game: the least if a pass may lose it, and the least otherwise."""
_AHEAD = 0.7
"""For the game: the most, until the end is near."""
_HOPELESS = 0.15
"""Of winning the game. Below it, a seat does not gamble."""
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
_A_RUN = 4
"""In average tricks, the least meld in one suit that is too much to leave to a partner's choice."""


def will_bid(caller: Caller) -> bool:
    """Whether the lowest bid is better than a pass."""
    state, spare = caller.state, 0.0
    if state.bidder is None and _saves_being_stuck(state, caller.lowest):
        return True
    if state.bidder in state.allies:
        # A partner who has overbid this seat knew of its hand, and has the last word.
        if state.seat in caller.bids:
            return False
        if _needs_own_trump(caller):
            return True
        if not caller.opponents:
            return False
        spare = caller.over_partner
    return any(_is_good(caller, each, spare) for each in caller.contracts())


def is_clear(caller: Caller, *, is_bid: bool) -> bool:
    """Whether a bid, or else a pass, is beyond doubt."""
    chances = (each.chance(caller.lowest - caller.told) for each in caller.contracts())
    best = max(chances, default=0)
    return caller.race.will_go_on and (best >= _AHEAD if is_bid else best < _BEHIND)


def _is_good(caller: Caller, contract: Contract, spare: float) -> bool:
    plain = contract.chance(caller.lowest + spare - caller.told)
    if not plain and caller.field.a_set_costs:  # The stakes of a new bid are slow to learn.
        return False
    chance = _with_odds_times(plain, 1 / _caution(caller))
    if (stakes := contract.stakes(caller.lowest)) is None:
        return chance >= _MOST_CHANCE
    if (stakes.made.margin > 0) == (stakes.set.margin > 0) and stakes.made.margin:
        return stakes.made.margin > 0  # To bid pays or costs, whatever comes of it.
    if caller.is_about_to_lose():
        least = _MOST_CHANCE if _is_lost_anyway(caller, contract, stakes) else _DESPERATE
        return chance >= max(_even_chance(caller, caller.in_wins(), contract, stakes), least)
    return plain >= _POOREST and _is_enough(chance, caller, contract, stakes)


def _is_enough(chance: float, caller: Caller, contract: Contract, stakes: Stakes) -> bool:
    """For a bid on which the game does not hang. Most are clear before the slow sums are done."""

    def for_points() -> float:
        return _even_chance(caller, caller.in_points(), contract, stakes)

    if chance < _BEHIND:
        return False
    if chance >= _AHEAD and caller.race.will_go_on:
        return True
    if caller.race.is_in_step or _is_lost_anyway(caller, contract, stakes):
        return chance >= _MOST_CHANCE or (chance >= _LEAST_CHANCE and chance >= for_points())
    # The score may take it past the bounds, by as much as it differs from the points.
    for_game = _even_chance(caller, caller.in_wins(), contract, stakes)
    if chance >= for_game:
        return chance >= _LEAST_CHANCE or chance >= _LEAST_CHANCE - (for_points() - for_game)
    return chance >= _MOST_CHANCE and chance >= _MOST_CHANCE + (for_game - for_points())


def _even_chance(caller: Caller, prospects: Prospects, contract: Contract, stakes: Stakes) -> float:
    chance = prospects.even_chance(contract, stakes, caller.lowest, caller.rivals_bid())
    drives = caller.opponents and len(caller.state.rules.sides) == 2
    return _with_odds_times(chance, _BOLDNESS) if drives else chance


def _caution(caller: Caller) -> float:
    """By what a seat's place in the auction multiplies the odds that a bid needs."""
    bidder = caller.state.bidder
    if len(caller.state.rules.sides) > 2:
        return _OPENING_AMONG_MANY if bidder is None else _RAISE_AMONG_MANY
    caution = _LOW_BID
    if bidder is not None:
        caution += _HIGH_BID * caller.field.falls_short(caller.lowest)
    if caller.partners:
        caution *= _PARTNER_IN
        if caller.partners[0] in caller.bids and bidder not in caller.partners:
            caution *= _PARTNER_HAS_BID
    return caution * _TWO_AGAINST if len(caller.opponents) > 1 else caution


def _is_lost_anyway(caller: Caller, contract: Contract, stakes: Stakes) -> bool:
    """Whether even a bid that is made would leave too little hope to gamble for."""
    made, _ = caller.in_wins().as_bidder(contract, stakes, caller.lowest)
    return caller.race.chance_with(caller.side, made) < _HOPELESS


def _needs_own_trump(caller: Caller) -> bool:
    """Whether the meld alone makes the bid, and much of it would be lost in another suit."""
    melds = caller.chances.melds
    most = max((melds[suit] for suit in caller.suits), default=0)
    return most >= caller.lowest and most - min(melds.values()) >= _A_RUN * caller.trick


def _saves_being_stuck(state: SeatState, amount: int) -> bool:
    """Whether this is the last call of a second round, and a pass would cost a higher bid."""
    if len(state.passed) < len(state.seats_in) - 1:
        return False
    if not state.rules.options.get("auction.second_round"):
        return False
    auction = state.rules.phases[Auction]
    is_stuck_next = auction.all_pass == "stick_dealer" and auction.first_call == "left"
    return is_stuck_next and amount == auction.second_bid <= auction.stuck_at


def _with_odds_times(chance: float, factor: float) -> float:
    return chance * factor / (1 - chance + chance * factor)

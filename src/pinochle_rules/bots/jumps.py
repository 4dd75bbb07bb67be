"""How high to bid, once a seat has made up its mind to."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from math import inf, prod

from pinochle_rules import Action
from pinochle_rules.bots.bidding import Contract
from pinochle_rules.bots.caller import Caller

_SAFE = 0.97
"""The chance of making a jump that tells a partner to leave the bid to this hand."""
_ENOUGH = 3
"""Such a jump need go no higher than the usual limit of the best of so many hands."""
_MOST_JUMPS = 16


def best_bid(caller: Caller) -> Action:
    """The lowest, unless there is cause to jump, or the steps are tiny."""
    bids, state = caller.legal, caller.state
    contract = next(caller.contracts(), None) if len(bids) > 1 else None
    if contract is None:
        return bids[0]
    makes = bids[: bisect_right(bids, contract.limit + caller.told, key=_amount) or 1]
    can_overbid = [seat for seat in caller.opponents if caller.bids_left(seat)]
    # After its last call, it has no answer to them.
    threats = can_overbid if caller.bids_left(state.seat) == 1 else []
    if threats or _pays_more(contract, _amount(makes[-1]), caller.lowest):
        jumps = makes[:: len(makes) // _MOST_JUMPS + 1]
        return max(jumps, key=partial(_worth, caller, contract, threats))
    if jump := _for_partner(caller, contract, makes):
        return jump
    if state.bidder is None or caller.lowest == state.bid:
        return bids[0]
    return makes[bisect_right(makes, caller.lowest + caller.trick / 4, key=_amount) - 1]


def _worth(caller: Caller, contract: Contract, threats: Sequence[int], jump: Action) -> float:
    bid, prospects = _amount(jump), caller.in_wins()
    if (stakes := contract.stakes(bid)) is None:
        return -inf
    # Every jump is given the same totals, or a higher one would seem to raise them.
    made, failed = prospects.as_bidder(contract, stakes, caller.lowest)
    worth = failed + contract.chance(bid - caller.told) * (made - failed)
    holds = prod(1 - caller.field.outbids(bid, caller.bids.get(seat)) for seat in threats)
    return holds * worth + (1 - holds) * prospects.as_defender(bid)


def _for_partner(caller: Caller, contract: Contract, makes: Sequence[Action]) -> Action | None:
    """A first bid that shows a great hand, so that a partner with a good one leaves it."""
    if not (caller.partners and caller.opponents) or caller.state.seat in caller.bids:
        return None
    safe = [x for x in makes if contract.chance(_amount(x) - caller.told) >= _SAFE]
    if not safe or _amount(safe[-1]) <= caller.lowest + caller.over_partner:
        return None
    enough = caller.field.limit_of_best(_ENOUGH)
    return next((each for each in safe if _amount(each) >= enough), safe[-1])


def _pays_more(contract: Contract, high_bid: int, low_bid: int) -> bool:
    """Whether the same total scores more at one bid than at another."""
    high, low = contract.stakes(high_bid), contract.stakes(low_bid)
    if high is None or low is None:
        return False
    more, less = high.made, low.made_with(high.total)
    return round(more.own + more.in_ledgers - less.own - less.in_ledgers) > 0


def _amount(bid: Action) -> int:
    return bid.amount or 0

"""The first player to call must bid, unless another rule forbids that."""

from pinochle_rules import Action, Deal, Refusal, Rules, hookimpl

fits = ("auction",)


@hookimpl
def pinochle_forbid(action: Action, deal: Deal, rules: Rules) -> Refusal | None:
    if action.verb != "pass" or deal.phase != "auction" or deal.passed or deal.bid is not None:
        return None
    bids = (Action("bid", amount) for amount in rules.hooks.pinochle_legal_bids(deal))
    if any(not rules.hooks.pinochle_forbid(bid, deal) for bid in bids):
        return Refusal("must_open", "the first player to call must bid")
    return None

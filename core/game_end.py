"""Whether a score has ended the game, and the payments that follow if it has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.ledgers import in_order, pay
from pinochle_rules.core.tally import Standing, Verdict

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


def settle(rules: Rules, standing: Standing) -> Standing:
    """Move the target, and name any winners, now that the latest deal has been scored."""
    if standing.target is not None:
        standing = replace(standing, target=rules.hooks.pinochle_target(standing))
    verdict = rules.hooks.pinochle_verdict(standing)
    # Outside any hook, so that no plugin can make a game endless.
    if not verdict.winners and len(standing.rows) >= rules.goal.max_deals:
        verdict = Verdict(standing.leaders(), "max_deals")
    return replace(standing, verdict=verdict) if verdict.winners else standing


def pay_for_game(hooks: Hooks, standing: Standing) -> Standing:
    """The standing with the payments for the game, if that is over."""
    if not standing.verdict.winners:
        return standing
    payments = in_order(hooks.pinochle_final_payments(standing))
    return replace(pay(standing, payments), final_payments=payments) if payments else standing

"""Each loser pays each winner of the game, in a ledger.

The payment is `game`, plus `per_step` for each `step` or part of one by which the winner leads that
loser, plus `below_zero` if the loser's total is below 0. A game that ends by forfeit is paid for
too, and one that is abandoned is not. A ledger is a second account for each side, beside the score.

It is refused if its ledger is the one that `bid_stakes` has made the score.
"""

from dataclasses import dataclass
from itertools import product
from math import ceil
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Ledger, Name, Payment, Rules, Sentence, Standing, Total, hookimpl
from pinochle_rules.plugins._stakes import PaidBy, Stake, need_name
from pinochle_rules.words import series

part = "stakes"
keywords = ("chips", "money", "checks", "stars")


@dataclass(frozen=True)
class Options:
    ledger: Name = "stakes"
    """The ledger that is paid into.

    Its name is one word of your choosing. Rules for stakes share a ledger if they name the same
    one.
    """
    game: Stake = 1
    """What the game is worth."""
    step: Annotated[Total, Meta(ge=1)] = 10
    """The margin is counted in steps of this, and part of one counts as one."""
    per_step: Stake = 0
    """What each step of the margin adds."""
    below_zero: Stake = 0
    """What a loser with a total below 0 pays as well."""
    paid_by: PaidBy = "others"
    """Whether the other sides pay, as with chips, or the winner just gains, as with stars.

    - `"others"`: each loser pays each winner.
    - `"nobody"`: each winner gains the same amounts, and the losers pay nothing.
    """


@hookimpl
def pinochle_describe(options: Options) -> str:
    parts = [
        f"{options.game} for the game",
        options.per_step
        and f"{options.per_step} for each {options.step} or part of it in the margin",
        options.below_zero and f"{options.below_zero} if the loser is below zero",
    ]
    who = (
        "each loser pays each winner"
        if options.paid_by == "others"
        else "each winner gains, for each loser,"
    )
    return f"In {options.ledger}, {who} {series(filter(None, parts))}."


@hookimpl
def pinochle_ledgers(rules: Rules, options: Options) -> dict[str, Ledger]:
    name = need_name(rules, options.ledger, "plugins.game_stakes.ledger")
    return {name: Ledger(is_zero_sum=options.paid_by == "others")}


@hookimpl
def pinochle_check_rules(rules: Rules, options: Options) -> None:
    if rules.ledgers[options.ledger].is_score:
        words = f": {options.ledger} is the score, which decides the game. Name another ledger."
        raise rules.error(words, "plugins.game_stakes.ledger")


@hookimpl
def pinochle_final_payments(standing: Standing, options: Options) -> list[Payment]:
    scores, winners = standing.scores, standing.verdict.winners
    payments = []
    for winner, loser in product(winners, [x for x in range(len(scores)) if x not in winners]):
        steps = ceil(max(scores[winner] - scores[loser], 0) / options.step)
        below_zero = options.below_zero if scores[loser] < 0 else 0
        stakes = {
            Sentence("the_game", "the game"): options.game,
            Sentence("the_margin", "the margin"): steps * options.per_step,
            Sentence("losers_below_zero", "losers below zero"): below_zero,
        }
        payer = loser if options.paid_by == "others" else None
        payments += [Payment(options.ledger, *each, winner, payer) for each in stakes.items()]
    return payments

"""What a side gains on its opponents, by the table's own score and ledgers."""

from collections.abc import Sequence
from operator import sub
from typing import TypeAlias

from pinochle_rules import Game, Rules, ScoreSheet, Standing, View
from pinochle_rules.bots.card_values import card_values

_Accounts: TypeAlias = View | Game | ScoreSheet | Standing


def margin(
    rules: Rules, before: _Accounts, after: _Accounts, side: int, team: Sequence[int]
) -> float:
    """What a side has gained, less the average of the sides that are not in its team."""
    scored = _lead([*map(sub, after.scores, before.scores)], side, team)
    return scored + margin_in_ledgers(rules, before, after, side, team)


def margin_in_ledgers(
    rules: Rules, before: _Accounts, after: _Accounts, side: int, team: Sequence[int]
) -> float:
    """The part of the margin that is not in the score."""
    lead = 0.0
    for name, ledger in after.ledgers.items():
        if not ledger.is_score:
            lead += _lead([*map(sub, ledger.sides, before.ledgers[name].sides)], side, team)
    return lead and lead * _exchange_rate(rules)


def is_for_money(rules: Rules) -> bool:
    """Whether the score is a ledger. Then each unit counts, whoever ends with the most."""
    return any(each.is_score for each in rules.ledgers.values())


def _lead(gains: Sequence[int], side: int, team: Sequence[int]) -> float:
    others = [gain for each, gain in enumerate(gains) if each != side and each not in team]
    return gains[side] - sum(others) / (len(others) or 1)


def _exchange_rate(rules: Rules) -> float:
    """No rule says what a star or a check is worth in points, so it counts as an average trick."""
    return 1 if is_for_money(rules) else card_values(rules, None).trick

"""What a side gains on its opponents, by the table's own score and ledgers."""

from collections.abc import Sequence
from typing import TypeAlias

from pinochle_rules import Game, Rules, ScoreSheet, View
from pinochle_rules.bots.card_values import card_values

_Accounts: TypeAlias = View | Game | ScoreSheet


def margin(
    rules: Rules, before: _Accounts, after: _Accounts, side: int, team: Sequence[int]
) -> float:
    """What a side has gained, less the average of the sides that are not in its team."""
    gains: list[float] = [new - old for new, old in zip(after.scores, before.scores, strict=True)]
    for name, ledger in after.ledgers.items():
        if not ledger.is_score:
            rate, held = _exchange_rate(rules), before.ledgers[name].sides
            for each, amount in enumerate(ledger.sides):
                gains[each] += rate * (amount - held[each])
    others = [gain for each, gain in enumerate(gains) if each != side and each not in team]
    return gains[side] - sum(others) / (len(others) or 1)


def worth_of(game: Game, view: View) -> float:
    """The margin of a seat's side since `view`. Winning the game counts for half the target."""
    assert view.seat is not None
    side, rows = view.rules.side_of(view.seat), game.sheet[len(view.sheet) :]
    worth = margin(view.rules, view, game, side, rows[0].tally.team_of(side) if rows else ())
    if game.winners:
        worth += (view.target or 0) / 2 * (1 if side in game.winners else -1)
    return worth


def _exchange_rate(rules: Rules) -> float:
    """No rule says what a star or a check is worth in points, so it counts as an average trick."""
    is_paid = any(each.is_score for each in rules.ledgers.values())
    return 1 if is_paid else card_values(rules, None).trick

"""Enters payments in the ledgers."""

from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.tally import Line, Payment, Standing


def in_order(answers: Iterable[Iterable[Payment]]) -> tuple[Payment, ...]:
    """The plugins' payments, in an order that does not depend on that of the house rules."""
    return tuple(chain(*sorted(answers, key=repr)))


def lines_for(payments: Sequence[Payment], ledger: str, who: int | str) -> tuple[Line, ...]:
    """What a side or an account gains or loses under each label."""
    lines: dict[str, Line] = {}
    for each in payments:
        if each.ledger == ledger and who in (each.to, each.by):
            points = lines[each.label].points if each.label in lines else 0
            points += each.amount if who == each.to else -each.amount
            lines[each.label] = Line(each.label, points, code=each.code, values=each.values)
    return tuple(lines.values())


def pay(standing: Standing, payments: Sequence[Payment]) -> Standing:
    ledgers = {}
    for name, ledger in standing.ledgers.items():
        held: dict[int | str, int] = dict([*enumerate(ledger.sides), *ledger.accounts.items()])
        for who in held:
            held[who] += sum(line.points for line in lines_for(payments, name, who))
        sides = tuple(held.pop(side) for side in range(len(ledger.sides)))
        ledgers[name] = replace(ledger, sides=sides, accounts=FrozenDict(held))
    return replace(standing, ledgers=FrozenDict(ledgers))


def with_scores(standing: Standing, scores: tuple[int, ...]) -> Standing:
    """The standing with other scores, which are also entered in any ledger that is the score."""
    ledgers = {
        name: replace(ledger, sides=scores) if ledger.is_score else ledger
        for name, ledger in standing.ledgers.items()
    }
    return replace(standing, scores=scores, ledgers=FrozenDict(ledgers))

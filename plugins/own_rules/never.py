"""Finds a condition that can never hold, by trying it on each value that its names can have.

A name with too many values is left unknown. A part that goes by one may then be true or false, so
a condition that can hold is never taken for one that cannot.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod

from pinochle_rules import Rules, Suit
from pinochle_rules.plugins.own_rules.moments import Moment
from pinochle_rules.plugins.own_rules.reading import Expression, size_of
from pinochle_rules.plugins.own_rules.situations import PartlyKnown, Unknown
from pinochle_rules.plugins.own_rules.terms import Terms

_MOST_TRIES, _MOST_STEPS = 2_000, 30_000
_Case = dict[str, object]


def can_hold(when: Expression, rules: Rules, moment: Moment, sure: Mapping[str, object]) -> bool:
    may_hold = _may_be(True, when.tree, Terms(when, rules, moment))
    groups = [x for x in _cases(rules) if not when.names.isdisjoint(x[0])]
    groups.sort(key=len)
    most = min(_MOST_TRIES, _MOST_STEPS // size_of(when.tree))
    while prod(map(len, groups)) > most:
        groups.pop()
    for cases in product(*groups):
        values = {name: value for case in cases for name, value in case.items()}
        if may_hold(PartlyKnown(None, (), **{**values, **sure})):
            return True
    return False


def _may_be(wanted: bool, node: ast.expr, terms: Terms) -> Callable[[PartlyKnown], bool]:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return _may_be(not wanted, operand, terms)
        case ast.BoolOp(word, nodes):
            parts = [_may_be(wanted, each, terms) for each in nodes]
            join = all if isinstance(word, ast.And) == wanted else any
            return lambda known: join(part(known) for part in parts)
    holds = terms.condition(node)

    def may_be(known: PartlyKnown) -> bool:
        try:
            return bool(holds(known)) == wanted
        except Unknown:
            return True

    return may_be


def _cases(rules: Rules) -> Iterator[Sequence[_Case]]:
    """Each group has all the ways in which some names can be together."""
    bids = [0, *(each.amount or 0 for each in rules.all_actions if each.verb == "bid")]
    has_auction = len(bids) > 1
    yield [{"bid": bid} for bid in bids]
    yield [{"trump": suit} for suit in (*Suit, None)]
    yield [{"dealer": True}, {"dealer": False}]
    yield [{"all_tricks": rules.all_tricks, "tricks": x} for x in range(rules.all_tricks + 1)]

    totals = {rules.all_counters(suit) for suit in (*Suit, None)}
    hooks = ("pinochle_side_counters", "pinochle_counters_taken")
    is_plain = not any(rules.has_hook(each, in_house_rule=True) for each in hooks)
    if len(totals) == 1 and is_plain and (total := totals.pop()) < _MOST_TRIES:
        yield [{"all_counters": total, "counters": count} for count in range(total + 1)]

    roles = [(False, False), (True, False), (False, True)] if has_auction else [(False, False)]
    yield [{"bidder": bidder, "defender": defender} for bidder, defender in roles]

    ways: list[tuple[str, ...]] = [(), ("played",)]
    if has_auction:
        ways += [("made",), ("set",), ("played", "made"), ("played", "set"), ("conceded", "set")]
    yield [{name: name in way for name in ("played", "conceded", "made", "set")} for way in ways]

"""Checks each name and type in a tree, and makes it into a function of a situation.

Python parses the text, and never runs it. An evaluator would find a wrong name or type only when it
got there, in mid-game.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from pinochle_rules import Rules, Suit
from pinochle_rules.plugins.own_rules import literals, moments
from pinochle_rules.plugins.own_rules.mistakes import LARGEST
from pinochle_rules.plugins.own_rules.moments import Moment
from pinochle_rules.plugins.own_rules.names import NAMES, Kind, Name, Topic
from pinochle_rules.plugins.own_rules.reading import Expression
from pinochle_rules.plugins.own_rules.situations import PartlyKnown, Unknown
from pinochle_rules.words import suggest

Value: TypeAlias = Callable[[Any], Any]
"""It takes one of the classes in `situations.py`."""
_NUMBERS = ("truth", "count", "number")
_FACT_KINDS: dict[object, Kind] = {"seat": "truth", "side": "truth", "flag": "truth"}
_FACT_KINDS |= {"number": "count", "by_side": "count", "suit": "suit", "card": "card"}
_IN_A_LIST = "as in trump in ('S', 'H')"
_INSTEAD = {
    Topic.TRUMP: " The suit that is being named is suit.",
    Topic.MELD: " Before that, a seat knows its own held_meld.",
}


def _divide(number: Fraction, by: Fraction) -> Fraction | int:
    return Fraction(number) / by if by else 0


def _remainder(number: Fraction, by: Fraction) -> Fraction | int:
    return number % by if by else 0


def _round_down(number: Fraction, step: Fraction) -> Fraction:
    return number - _remainder(number, abs(step))


def _round_up(number: Fraction, step: Fraction) -> Fraction:
    return -_round_down(-number, step)


_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.Mod: _remainder,
}
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_SAMENESS = {
    ast.Eq: operator.eq,
    ast.Is: operator.eq,
    ast.NotEq: operator.ne,
    ast.IsNot: operator.ne,
}


class Term(NamedTuple):
    kind: Kind
    value: Value


def value_if_known(value: Value, **known: object) -> Any:
    """What it always comes to, or None if that depends on more of the deal than is given."""
    try:
        return value(PartlyKnown(None, (), **known))
    except Unknown:
        return None


class Terms:
    """The parts of one expression, at one table and moment."""

    def __init__(self, expression: Expression, rules: Rules, moment: Moment) -> None:
        self._expression, self._rules, self._moment = expression, rules, moment
        self._mistake, self._is_of_others = expression.mistake, False

    def amount(self) -> Value:
        """The whole expression, rounded toward zero."""
        tree = self._expression.tree
        kind, value = self._term(tree)
        if kind not in ("count", "number"):
            raise self._mistake(tree, f"That is {_a(kind)}. Give a number, such as 10 or bid / 2.")
        if abs(value_if_known(value) or 0) > LARGEST:
            raise self._mistake(tree, f"An amount is at most {LARGEST:,}. Use a smaller one.")
        return lambda it: max(-LARGEST, min(int(value(it)), LARGEST))

    def all_of(self, nodes: Sequence[ast.expr]) -> Value:
        return _joined([*map(self.condition, nodes), lambda _: True], needs_all=True)

    def condition(self, node: ast.expr) -> Value:
        kind, value = self._term(node)
        if kind not in ("truth", "count", "suit"):
            example = "bid >= 30" if kind == "number" else "rank == 'A'"
            raise self._mistake(node, f"That is {_a(kind)}. Compare it, as in {example}.")
        return value

    def number(self, node: ast.expr) -> Value:
        kind, value = self._term(node)
        if kind not in _NUMBERS:
            raise self._mistake(node, f"That is {_a(kind)}, and a number is needed here.")
        return value

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(bool(truth)):
                return Term("truth", lambda _: truth)
            case ast.Constant(int() | float() as written):
                number = written if isinstance(written, int) else Fraction(str(written))
                return Term("number", lambda _: number)
            case ast.Constant():
                words = f"Text is only compared, {_IN_A_LIST}, or given to said, has or value."
                raise self._mistake(node, words)
            case ast.Name():
                return self._name(node)
            case ast.Call(ast.Name() as function, arguments, []):
                return self._call(node, function, arguments)
            case ast.UnaryOp(ast.Not(), operand):
                holds = self.condition(operand)
                return Term("truth", lambda it: not holds(it))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                value, factor = self.number(operand), -1 if isinstance(sign, ast.USub) else 1
                return Term("number", lambda it: factor * value(it))
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                work, one, other = _ARITHMETIC[type(sign)], self.number(left), self.number(right)
                if work in (_divide, _remainder) and value_if_known(other) == 0:
                    raise self._mistake(right, "That divides by zero. Use another number.")
                return Term("number", lambda it: work(one(it), other(it)))
            case ast.BoolOp(word, parts):
                return Term("truth", _joined(map(self.condition, parts), type(word) is ast.And))
            case ast.Compare(left, signs, rights):
                # What stands in the middle is worked out twice, which must not pile up.
                inner = (x for middle in rights[:-1] for x in ast.walk(middle))
                if any(isinstance(x, ast.Compare) and len(x.ops) > 1 for x in inner):
                    raise self._mistake(node, "One range is inside another. Write it with and.")
                pairs = zip(signs, pairwise([left, *rights]), strict=True)
                return Term("truth", _joined([self._compared(x, *two) for x, two in pairs], True))
            case ast.IfExp(test, body, otherwise):
                return self._choice(test, body, otherwise)
            case ast.Tuple() | ast.List():
                words = "A list stands only after in. Write a number with no comma in it."
                raise self._mistake(node, words)
        raise self._mistake(node, "A rule cannot say that. Use names, numbers, + - * / and tests.")

    def _known(self, node: ast.Name) -> Name:
        name = self._names().get(node.id)
        if name is None and node.id in [suit.word for suit in Suit]:
            raise self._mistake(node, f"A suit is only compared, {_IN_A_LIST}.")
        if name is None:
            offered = [word for word, each in self._names().items() if self._knows(each.topic)]
            raise self._mistake(node, f"There is no such name. {suggest(node.id, offered)}")
        if not self._knows(name.topic):
            words = f"It is known only {name.topic.value}.{_INSTEAD.get(name.topic, '')}"
            if node.id == "no_trump":
                words += " Before that, write trump == 'none'."
            if name.topic in self._moment.known:
                words = "That is not known of other sides here. Take it out of the brackets."
            raise self._mistake(node, words)
        if node.id == "target" and self._rules.goal.target is None:
            raise self._mistake(node, "This game has no target. Write a number in its place.")
        return name

    def _knows(self, topic: Topic) -> bool:
        return topic in (self._moment.of_others if self._is_of_others else self._moment.known)

    def _names(self) -> dict[str, Name]:
        facts = {
            name: Name(_FACT_KINDS.get(fact.kind) or tuple(fact.kind), Topic.ENDING, fact.label)
            for name, fact in self._rules.all_facts.items()
        }
        return facts | NAMES

    def _name(self, node: ast.Name) -> Term:
        name = self._known(node)
        if name.call:
            raise self._mistake(node, f"It needs brackets, as in {name.call}.")
        if node.id in NAMES:
            return Term(name.kind, operator.attrgetter(node.id))
        return Term(name.kind, operator.methodcaller("fact", node.id))

    def _call(self, node: ast.expr, function: ast.Name, arguments: list[ast.expr]) -> Term:
        name = self._known(function)
        match function.id, arguments:
            case "said", [word]:
                said = self._word(word)
                return Term("truth", lambda it: said in it.declared)
            case "has" | "value", [meld]:
                return self._of_meld(function.id, self._literal(meld, literals.meld))
            case "holds", [_] | [_, _]:
                return Term("count", self._holds(*arguments))
            case "min" | "max", [_, _, *_]:
                pick, values = min if function.id == "min" else max, [*map(self.number, arguments)]
                return Term("number", lambda it: pick([value(it) for value in values]))
            case "round_up" | "round_down", [number, step]:
                to_step = _round_up if function.id == "round_up" else _round_down
                one, other = self.number(number), self.number(step)
                if value_if_known(other) == 0:
                    raise self._mistake(step, "A step cannot be zero. Use 1, 5 or 10.")
                return Term("number", lambda it: to_step(one(it), other(it)))
            case "anyone" | "of_bidder" | "of_others", [inner]:
                return self._of_other_sides(function, inner)
        if not name.call:
            raise self._mistake(function, "It takes no brackets. To multiply, write *.")
        raise self._mistake(node, f"Write it like {name.call}.")

    def _word(self, node: ast.expr) -> str:
        word: str = self._literal(node, literals.word)
        for call in self._rules.all_calls:
            is_later = moments.is_before(self._moment.place, moments.of_call(self._rules, call))
            if call.word(0) == word and is_later:
                words = (
                    "That word is said only later. Give this rule a later moment. To end the deal "
                    'as it is said, put then = "thrown_in" or the like in the rule that offers it.'
                )
                raise self._mistake(node, words)
        return word

    def _of_meld(self, function: str, meld: str) -> Term:
        row = self._rules.meld_rows.get(meld)
        if row and function == "has":
            return Term("count", lambda it: it.melds.count(meld))
        worth = row.value if row else 0
        return Term(NAMES[function].kind, lambda _: worth)

    def _holds(self, what: ast.expr, suit: ast.expr | None = None) -> Value:
        if suit is None and not self._is_literal(what):
            kind, value = self._term(what)
            if kind not in ("suit", "rank", "card"):
                raise self._mistake(what, f"That is {_a(kind)}. Give cards, a suit or a meld.")
            part = operator.attrgetter(str(kind)) if kind != "card" else str
            return lambda it: [*map(part, it.hand)].count(value(it))
        if isinstance(what, ast.Constant) and re.fullmatch("(10|[AKQJT987])s", str(what.value)):
            rank = str(what.value)[:-1]
            mend = f"Write '{rank}' for any suit, or '{rank}S' for that card."
            raise self._mistake(what, f"That s could mean spades. {mend}")
        wanted = self._literal(what, literals.holding)
        if suit is None and wanted.needs_trump:  # Until trump is named, any suit may be.
            return lambda it: 0 if it.is_no_trump else wanted.times_in(it.hand, it.trump)
        if suit is None:
            return lambda it: wanted.times_in(it.hand, None)
        if None in wanted.shapes:
            raise self._mistake(suit, "Only ranks, or a meld such as a marriage, go with a suit.")
        in_suit = self._of_kind(suit, "suit")
        return lambda it: wanted.times_in(it.hand, in_suit(it)) if in_suit(it) else 0

    def _of_other_sides(self, function: ast.Name, inner: ast.expr) -> Term:
        if self._is_of_others:
            raise self._mistake(function, "One of these cannot stand inside another.")
        self._is_of_others = True
        value = self.condition(inner) if function.id == "anyone" else self.number(inner)
        kind = self._term(inner).kind
        self._is_of_others = False

        def anyone(it: Any) -> bool:
            return any(value(it.other(side)) for side in it.sides)

        def of_bidder(it: Any) -> Any:
            side = it.tally.bidding_side
            return 0 if side is None else value(it.other(side))

        def of_others(it: Any) -> Any:
            team = it.tally.team_of(it.side)
            return max((value(it.other(x)) for x in it.sides if x not in team), default=0)

        if function.id == "anyone":
            return Term("truth", anyone)
        return Term(kind, of_bidder if function.id == "of_bidder" else of_others)

    def _choice(self, test: ast.expr, body: ast.expr, otherwise: ast.expr) -> Term:
        holds, (kind, one), (other_kind, other) = (
            self.condition(test),
            *map(self._term, (body, otherwise)),
        )
        if kind != other_kind and not (kind in _NUMBERS and other_kind in _NUMBERS):
            raise self._mistake(otherwise, f"That is {_a(other_kind)}. Give {_a(kind)}, as before.")
        kind = kind if kind == other_kind else "number"
        return Term(kind, lambda it: one(it) if holds(it) else other(it))

    def _compared(self, sign: ast.cmpop, left: ast.expr, right: ast.expr) -> Value:
        if isinstance(sign, ast.In | ast.NotIn):
            is_among = self._among(left, right)
            return is_among if isinstance(sign, ast.In) else lambda it: not is_among(it)
        if type(sign) in _ORDERS:
            test, one, other = _ORDERS[type(sign)], self.number(left), self.number(right)
            return lambda it: test(one(it), other(it))
        is_turned = self._is_literal(left) and not self._is_literal(right)
        kind, one = self._term(right if is_turned else left)
        if kind == "truth" and isinstance(sign, ast.Is | ast.IsNot) and isinstance(right, ast.Name):
            raise self._mistake(right, "Join two conditions with and, as in bidder and set.")
        same, other = _SAMENESS[type(sign)], self._of_kind(left if is_turned else right, kind)
        return lambda it: same(one(it), other(it))

    def _among(self, left: ast.expr, right: ast.expr) -> Value:
        kind, value = self._term(left)
        if isinstance(right, ast.Tuple | ast.List):
            choices = [self._of_kind(each, kind) for each in right.elts]
            return lambda it: value(it) in [choice(it) for choice in choices]
        if kind in _NUMBERS or not isinstance(right, ast.Constant):
            raise self._mistake(right, "After in comes a list in brackets, as in (40, 90).")
        listed = self._literal(right, lambda rules, text: literals.several(rules, text, kind))
        return lambda it: value(it) in listed

    def _of_kind(self, node: ast.expr, kind: Kind) -> Value:
        if kind in _NUMBERS:
            return self.number(node)
        if self._is_literal(node):
            meant = self._literal(node, lambda rules, text: literals.one(rules, text, kind))
            return lambda _: meant
        other_kind, value = self._term(node)
        if other_kind != kind:
            raise self._mistake(node, f"That is {_a(other_kind)}, and {_a(kind)} is needed here.")
        return value

    def _is_literal(self, node: ast.expr) -> bool:
        """Text may be written with no quotes, as in `trump == spades`."""
        is_bare = isinstance(node, ast.Name) and node.id not in self._names()
        return is_bare or isinstance(node, ast.Constant)

    def _literal(self, node: ast.expr, read: Callable[[Rules, str], Any]) -> Any:
        if (text := literals.text_of(node)) is None:
            raise self._mistake(node, "Give its name in quotes, as in has('run').")
        try:
            return read(self._rules, text)
        except ValueError as error:
            raise self._mistake(node, str(error)) from None


def _joined(parts: Iterable[Value], needs_all: bool) -> Value:
    first, *rest = parts
    if not rest:
        return first
    others = _joined(rest, needs_all)
    if needs_all:
        return lambda it: bool(first(it) and others(it))
    return lambda it: bool(first(it) or others(it))


def _a(kind: Kind) -> str:
    if isinstance(kind, tuple):
        return "a word"
    return {"truth": "true or false", "count": "a number"}.get(kind, f"a {kind}")

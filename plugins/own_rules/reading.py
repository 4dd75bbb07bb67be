"""Reads the text of a condition or an amount as people type it, into a tree.

Python's parser makes the tree, and nothing is ever run from it. `terms.py` takes only the few kinds
of node that the language has.
"""

import ast
import re
from collections.abc import Iterator
from keyword import iskeyword
from typing import NamedTuple
from unicodedata import normalize

from pinochle_rules.plugins.own_rules.mistakes import DEEPEST, LARGEST, LONGEST, Mistake

_QUOTES = '"`\xb4\xab\xbb\u2018\u2019\u201a\u201c\u201d\u201e'
_LOOKALIKES = {"'": _QUOTES, "*": "\xd7\xb7\u2217\u2715", "/": "\xf7", "-": "\u2013\u2014\u2212"}
_PLAIN = {ord(char): plain for plain, chars in _LOOKALIKES.items() for char in chars}
_TOKEN = re.compile(
    r"(?P<text>'[^']*')|(?P<suit>[\u2660-\u2667])[\ufe0e\ufe0f]?"
    r"|(?P<number>\d*\.\d+|\d+)(?P<percent>\s*%(?!\s*[\d(]))?|(?P<word>\w+)"
    r"|[<>=!]=|=[<>]|<>|&&|\|\||\*\*|//|\S"
)
_SIGNS = {*"+-*/%<>(),[]", "<=", ">=", "==", "!="}
_MEANT = {
    "=": "==",
    "\u2265": ">=",
    "=>": ">=",
    "\u2264": "<=",
    "=<": "<=",
    "\u2260": "!=",
    "<>": "!=",
    "&": "and",
    "&&": "and",
    "|": "or",
    "||": "or",
    "!": "not",
    "x": "*",
    "of": "*",
    "true": "True",
    "false": "False",
}
_NO_POWERS = "There are no powers. Multiply it out."
_FIXES = {
    "'": "This quote is never closed. Put one on each side of the text.",
    "**": _NO_POWERS,
    "^": _NO_POWERS,
    "//": "Divide with /, as in round_down(bid / 2, 1).",
    ".": "A name has no dot in it. Take that out.",
    "then": "Write a choice the other way round, as in 20 if made else 10.",
}
_SHOWN = 40


class _Token(NamedTuple):
    python: str
    start: int
    end: int


class Expression:
    """The `tree` of what stands under one `key` of a rule."""

    def __init__(self, key: str, given: object) -> None:
        self.key, self._text = key, " ".join(str(given).split())
        if not 0 < len(self._text) <= LONGEST:
            words = f"has {len(self._text):,} characters. Give it from 1 to {LONGEST}."
            raise Mistake(key, words)
        self._tokens = [*map(self._token, _TOKEN.finditer(self._text.translate(_PLAIN)))]
        self._refuse_bare_percent()
        try:
            # A line for each token, so that a node's line tells where in the text it stands.
            source = " \\\n".join(token.python for token in self._tokens)
            self.tree = ast.parse(source, mode="eval").body
        except SyntaxError as error:
            raise self._unreadable(error) from None
        except (MemoryError, RecursionError):
            raise self._too_deep() from None
        if _depth(self.tree) > DEEPEST:
            raise self._too_deep()
        self.names = names_in(self.tree)

    def mistake(self, node: ast.expr, words: str) -> Mistake:
        first, last = self._tokens[node.lineno - 1], self._tokens[(node.end_lineno or 0) - 1]
        return self._at(first.start, last.end, words)

    def musts(self) -> list[ast.expr]:
        """The parts that are joined by `and`, each of which must hold."""
        return [*_joined_by_and(self.tree)]

    def names_that_must_hold(self) -> list[str]:
        return [part.id for part in self.musts() if isinstance(part, ast.Name)]

    def _token(self, match: re.Match[str]) -> _Token:
        if match["text"] or match["suit"]:
            return _Token(repr((match["suit"] or match[0]).strip("' ")), *match.span())
        if match["number"]:
            number = self._number(match)
            return _Token(f"({number}/100)" if match["percent"] else number, *match.span())
        typed = normalize("NFKC", match[0]).lower() if match["word"] else match[0]
        python = _MEANT.get(typed, typed)
        if python in _FIXES or not (python in _SIGNS or python.isidentifier()):
            raise self._at(
                *match.span(), _FIXES.get(python, "A rule has no such sign. Take it out.")
            )
        return _Token(python, *match.span())

    def _number(self, match: re.Match[str]) -> str:
        digits = match["number"]
        if re.fullmatch(r"0\d+|[1-9]\d*\.\d00", digits):
            words = "Write a number as its digits alone, with no comma or point for thousands."
            raise self._at(*match.span(), words)
        if float(digits) > LARGEST:
            raise self._at(*match.span(), f"A number is at most {LARGEST:,}. Use a smaller one.")
        return repr(float(digits) if "." in digits else int(digits))

    def _refuse_bare_percent(self) -> None:
        """By itself 50% would be a half, and be rounded to nothing."""
        for place, token in enumerate(self._tokens):
            beside = [each.python for each in self._tokens[max(place - 1, 0) : place + 2]]
            if token.python.endswith("/100)") and "*" not in beside:
                typed = self._text[token.start : token.end]
                raise self._at(token.start, token.end, f"Say of what, as in {typed} of bid.")

    def _unreadable(self, error: SyntaxError) -> Mistake:
        if "too many" in error.msg or "too complex" in error.msg:
            return self._too_deep()
        written = [token.python for token in self._tokens]
        if written.count("(") != written.count(")"):
            words = "The brackets do not pair up. Add one, or take one out."
        elif written.count("if") != written.count("else"):
            words = "A choice has both parts, as in 20 if made else 0."
        else:
            words = "Something is missing here, such as a name, a sign, quotes or the word and."
        token = self._tokens[min(error.lineno or 1, len(written)) - 1]
        return self._at(token.start, token.end, words)

    def _too_deep(self) -> Mistake:
        return Mistake(self.key, f"is nested more than {DEEPEST} deep. Split it into two rules.")

    def _at(self, start: int, end: int, words: str) -> Mistake:
        before, part, after = self._text[:start], self._text[start:end], self._text[end:]
        if len(before) > _SHOWN:
            before = f"...{before[-_SHOWN:]}"
        if len(after) > _SHOWN:
            after = f"{after[:_SHOWN]}..."
        return Mistake(self.key, f'= "{before}\xbb{part}\xab{after}": {words}')


def is_read_as_a_name(word: str) -> bool:
    return not (iskeyword(word) or word in _MEANT or word in _FIXES)


def names_in(tree: ast.expr) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _depth(tree: ast.AST) -> int:
    level, depth = [tree], 0
    while level:
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        depth += 1
    return depth


def _joined_by_and(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for part in node.values:
            yield from _joined_by_and(part)
    else:
        yield node


def size_of(*nodes: ast.expr) -> int:
    """How many names, numbers and operations they have."""
    return sum(isinstance(each, ast.expr) for node in nodes for each in ast.walk(node))

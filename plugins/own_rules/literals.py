"""Reads the text in an expression as a suit, a card, a meld or a word of one table.

Each function raises `ValueError` with the cause and the fix.
"""

import ast
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from pinochle_rules import Card, Cards, NotationError, Rank, Rules, Suit, parse_cards
from pinochle_rules.plugins.own_rules.names import Kind
from pinochle_rules.words import respell, suggest

_AROUNDS = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J"}


class Holding(NamedTuple):
    """Something that a hand may hold several times."""

    shapes: Mapping[Suit | None, list[Counter[Card]]]
    """Each set of cards that makes it, by the suit that it is in, or under None if it has none."""
    needs_trump: bool = False

    def times_in(self, hand: Cards, suit: Suit | None) -> int:
        """In one suit or, with None, in any."""
        shapes = self.shapes[suit] if suit else chain(*self.shapes.values())
        return sum([min([hand.count(x) // n for x, n in shape.items()]) for shape in shapes])


def text_of(node: ast.expr) -> str | None:
    if isinstance(node, ast.Constant):
        return str(node.value).lower()
    return node.id if isinstance(node, ast.Name) else None


def word(rules: Rules, text: str) -> str:
    if text not in (known := rules.all_declarations):
        hint = suggest(text, known) if known else "Add a rule that offers it."
        raise ValueError(f"Nobody can say that at this table. {hint}")
    return text


def meld(rules: Rules, text: str) -> str:
    """A meld that is worth nothing here is known too."""
    known = rules.hooks.pinochle_meld_rows()
    name = respell(rules.words.read(text), known)
    if name not in known:
        name = text.removesuffix("around").strip(" _")
    if name not in known:
        raise ValueError(f"There is no such meld. {suggest(text, rules.meld_rows)}")
    return name


def one(rules: Rules, text: str, kind: Kind) -> str | None:
    if isinstance(kind, tuple):
        if (choice := respell(text, kind)) not in kind:
            raise ValueError(f"It is never that. {suggest(text, kind)}")
        return choice
    if kind == "suit" and text in ("none", "no trump", "no_trump", "notrump"):
        return None
    try:
        return {"suit": Suit, "rank": Rank, "card": Card}[kind](rules.words.read(text))
    except NotationError as error:
        if kind != "suit":
            raise
        hint = suggest(text, [rules.words.name(suit) for suit in Suit])
        raise ValueError(f"That is no suit. {hint}") from error


def several(rules: Rules, text: str, kind: Kind) -> list[str | None]:
    """As in 'spades hearts', or 'SH'."""
    with suppress(ValueError):
        return [one(rules, letter, kind) for letter in text]
    return [one(rules, each, kind) for each in text.replace(",", " ").split()]


def holding(rules: Rules, text: str) -> Holding:
    """A meld's name, a suit, some ranks or some cards."""
    if text in ("trump", "trumps"):
        raise ValueError("For the trumps in a hand, write holds(trump) with no quotes.")
    if text in _AROUNDS:
        mend = f"Write '{_AROUNDS[text]}' for the cards, or '{text} around' for the meld."
        raise ValueError(f"That could be either of two things. {mend}")
    with suppress(ValueError):
        row = rules.hooks.pinochle_meld_rows()[meld(rules, text)]
        if row.ranks:
            return Holding(_in_each_suit(row.ranks.split()), needs_trump=row.suit == "trump")
        return Holding({None: [Counter(parse_cards(row.cards or ()))]})
    meant = rules.words.read(text)
    with suppress(ValueError):
        return Holding({None: [Counter([Card(rank + Suit(meant))]) for rank in Rank]})
    with suppress(ValueError):
        if ranks := several(rules, text, "rank"):
            return Holding(_in_each_suit(ranks))
    with suppress(ValueError):
        if cards := parse_cards(meant):
            return Holding({None: [Counter(cards)]})
    examples = ["9", "K Q", "QS JD", "spades", *rules.meld_rows]
    raise ValueError(f"That is no rank, suit, card or meld. {suggest(text, examples)}")


def _in_each_suit(ranks: Sequence[str | None]) -> dict[Suit | None, list[Counter[Card]]]:
    return {suit: [Counter(Card(f"{rank}{suit}") for rank in ranks)] for suit in Suit}

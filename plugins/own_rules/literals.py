"""Reads the text in an expression as a suit, a card, a meld or a word of one table.

Each function raises `ValueError` with the cause and the fix.
"""

import ast
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from pinochle_rules import Card, Cards, NotationError, Rank, Rules, Suit, parse_cards
from pinochle_rules.plugins.own_rules.names import Kind
from pinochle_rules.words import respell, suggest


class Holding(NamedTuple):
    """Something that a hand may hold several times: some cards, some ranks, or a suit."""

    cards: Cards = ()
    ranks: tuple[Rank, ...] = ()
    needs_trump: bool = False
    suit: Suit | None = None

    def times_in(self, hand: Cards, trump: Suit | None) -> int:
        if self.suit:
            return sum(card.suit is self.suit for card in hand)
        if self.cards:
            return _times(self.cards, hand)
        suits = [trump] if trump and self.needs_trump else [*Suit]
        return sum(self.times_in_suit(hand, suit) for suit in suits)

    def times_in_suit(self, hand: Cards, suit: Suit | None) -> int:
        return _times(self.ranks, tuple([card.rank for card in hand if card.suit is suit]))


def _times(wanted: tuple[str, ...], held: tuple[str, ...]) -> int:
    return min(held.count(each) // count for each, count in Counter(wanted).items())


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
    if (name := respell(rules.words.read(text), known)) not in known:
        raise ValueError(f"There is no such meld. {suggest(text, rules.meld_rows)}")
    return name


def one(rules: Rules, text: str, kind: Kind) -> str | None:
    if isinstance(kind, tuple):
        if (choice := respell(text, kind)) not in kind:
            raise ValueError(f"It is never that. {suggest(text, kind)}")
        return choice
    if kind == "suit" and text == "none":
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
    with suppress(ValueError):
        row = rules.hooks.pinochle_meld_rows()[meld(rules, text)]
        ranks = tuple(map(Rank, (row.ranks or "").split()))
        return Holding(parse_cards(row.cards or ()), ranks, row.suit == "trump")
    meant = rules.words.read(text)
    with suppress(ValueError):
        return Holding(suit=Suit(meant))
    with suppress(ValueError):
        if ranks := tuple(map(Rank, several(rules, text, "rank"))):  # type: ignore[arg-type]
            return Holding(ranks=ranks)
    with suppress(ValueError):
        if cards := parse_cards(meant):
            return Holding(cards)
    examples = ["9", "K Q", "QS JD", "spades", *rules.meld_rows]
    raise ValueError(f"That is no rank, suit, card or meld. {suggest(text, examples)}")

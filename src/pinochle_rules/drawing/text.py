"""Plain text for a chat. Nothing is lined up in columns, so any font will do."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.view import View
from pinochle_rules.drawing import tables
from pinochle_rules.text.phrases import printable


def of_view(view: View, choices: Sequence[tables.Offered]) -> str:
    rules = view.rules
    lines = [tables.headline(view), *_rows(tables.of_view(view), rules)]
    if view.hand:
        suits = groupby(view.hand, lambda card: card.suit)
        lines.append("Hand: " + "  ".join(_cards((*cards,), rules) for _, cards in suits))
    if choices:
        listed = [_choice(choice, note, rules) for choice, note in tables.menu(choices)]
        lines += [str(view.prompt), "  ".join(listed)]
    return _joined(lines)


def of_sheet(sheet: tables.Sheet) -> str:
    sides, lines = tables.side_names(sheet.rules, sheet.names), []
    for row in sheet.rows:
        points = ", ".join(f"{y:+} for {x}" for x, y in zip(sides, row.points, strict=True) if y)
        told = f"{row.number}. {tables.contract(row, sheet.rules, sheet.names)}"
        lines.append(f"{told}: {points or 'no score'}" + " (not counted)" * (not row.is_counted))
    lines += _rows(tables.standings(sides, sheet.scores, sheet.ledgers), sheet.rules)
    return _joined([*lines, tables.result(sides, sheet.winners)] if sheet.winners else lines)


def _rows(rows: Iterable[tuple[str, list[tables.Item]]], rules: ResolvedRules) -> list[str]:
    return [
        f"{label}: "
        + ", ".join(f"{words} {_cards(cards, rules)}".strip() for words, cards in items)
        for label, items in rows
        if items
    ]


def _choice(choice: tables.Offered, note: str, rules: ResolvedRules) -> str:
    action = choice.text
    words = choice.label
    if action.cards:
        faces = [_face(x, rules) + "*" * y for x, y in zip(action.cards, action.stars, strict=True)]
        words = " ".join([rules.words.name(action.name), *faces] if action.name else faces)
    return " ".join(filter(None, [f"[{choice.number}]" if choice.number else "", words, note]))


def _cards(cards: Cards, rules: ResolvedRules) -> str:
    return " ".join(_face(card, rules) for card in cards)


def _face(card: Card, rules: ResolvedRules) -> str:
    own = str(rules.words.name(card))
    return own if own != card else card.rank.replace("T", "10") + card.suit.symbol


def _joined(lines: Iterable[str]) -> str:
    """A name cannot start a line of its own, or act on a terminal."""
    return "\n".join(map(printable, lines))

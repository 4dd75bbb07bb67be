"""Plain text for a chat. Nothing is lined up in columns, so any font will do."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.text.phrases import printable
from pinochle_rules.drawing import layout

if TYPE_CHECKING:
    from pinochle_rules.game.choices import Choice
    from pinochle_rules.game.game import View
    from pinochle_rules.rules.rules import Rules
    from pinochle_rules.sheet.sheet import ScoreSheet


def of_view(view: View) -> str:
    rules = view.rules
    lines = [layout.headline(view), *_rows(layout.of_view(view), rules)]
    if view.hand:
        suits = groupby(view.hand, lambda card: card.suit)
        lines.append("Hand: " + "  ".join(_cards((*cards,), rules) for _, cards in suits))
    if view.choices:
        listed = [_choice(choice, note, rules) for choice, note in layout.menu(view)]
        lines += [str(view.prompt), "  ".join(listed)]
    return _joined(lines)


def of_sheet(sheet: ScoreSheet) -> str:
    sides, lines = layout.side_names(sheet.rules, sheet.names), []
    for row in sheet.rows:
        points = ", ".join(f"{y:+} for {x}" for x, y in zip(sides, row.points, strict=True) if y)
        told = f"{row.number}. {layout.contract(row, sheet.rules, sheet.names)}"
        note = "" if row.is_counted else " (not counted)"
        lines.append(f"{told}: {points or 'no score'}{note}")
    lines += _rows(layout.standings(sides, sheet.scores, sheet.ledgers), sheet.rules)
    return _joined([*lines, layout.result(sides, sheet.winners)] if sheet.winners else lines)


def _rows(rows: Iterable[tuple[str, list[layout.Item]]], rules: Rules) -> list[str]:
    lines = []
    for label, items in rows:
        told = [f"{words} {_cards(cards, rules)}".strip() for words, cards in items]
        if told:
            lines.append(f"{label}: {', '.join(told)}")
    return lines


def _choice(choice: Choice, note: str, rules: Rules) -> str:
    action = choice.text
    words = choice.label
    if action.cards:
        faces = [_face(x, rules) + "*" * y for x, y in zip(action.cards, action.stars, strict=True)]
        words = " ".join([rules.words.name(action.name), *faces] if action.name else faces)
    return " ".join(filter(None, [f"[{choice.number}]" if choice.number else "", words, note]))


def _cards(cards: Cards, rules: Rules) -> str:
    return " ".join(_face(card, rules) for card in cards)


def _face(card: Card, rules: Rules) -> str:
    own = rules.words.name(card)
    return own if own != card else card.rank.replace("T", "10") + card.suit.symbol


def _joined(lines: Iterable[str]) -> str:
    """A name cannot start a line of its own, or act on a terminal."""
    return "\n".join(map(printable, lines))

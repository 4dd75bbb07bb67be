"""HTML for a notebook. Styles are inline, as viewers of notebooks drop any others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.tally import Row
from pinochle_rules.core.text.phrases import printable
from pinochle_rules.drawing import layout

if TYPE_CHECKING:
    from pinochle_rules.game.game import View
    from pinochle_rules.rules.rules import Rules
    from pinochle_rules.sheet.rows import Adjustment
    from pinochle_rules.sheet.sheet import ScoreSheet

_CARD = (
    "display:inline-block;box-sizing:border-box;min-width:2.5em;height:3.5em;margin:2px 1px;"
    "padding:.2em .3em;border:1px solid #888;border-radius:.35em;background:#fff;line-height:1.2;"
    "box-shadow:0 1px 2px #0004;vertical-align:middle;text-align:left;font-weight:600;"
)
_CELL = "padding:.2em .6em;vertical-align:middle;text-align:"
_RED = (Suit.HEARTS, Suit.DIAMONDS)


def of_hand(hand: Cards) -> str:
    return _whole(_cards(hand, {}) or "No cards.")


def of_markdown(text: str) -> str:
    from markdown_it import MarkdownIt  # Slow to import.

    # No links, images or raw HTML, whatever a plugin's description has.
    kinds = ["heading", "list", "table", "emphasis", "backticks", "escape", "entity"]
    shown = "\n".join(map(printable, text.split("\n")))
    return _whole(MarkdownIt("zero").enable(kinds).render(shown))


def of_view(view: View) -> str:
    rows = layout.of_view(view)
    if view.seat is not None and view.hand:
        rows.append((view.names[view.seat], [("", view.hand)]))
    listed = [" ".join(filter(None, [x.label, note])) for x, note in layout.menu(view)]
    asked = f"<p><b>{_text(view.prompt)}</b> {_text('; '.join(listed))}</p>" if view.prompt else ""
    return _whole(_table(view, rows) + asked)


def of_game(view: View, deal: Deal) -> str:
    """An onlooker's view, with every hand turned up, and the score sheet."""
    rows = layout.of_view(view)
    rows += [(x, [("", hand)]) for x, hand in zip(view.names, deal.hands, strict=True) if hand]
    sheet = _sheet(view.rules, view.names, view.sheet) if view.sheet else ""
    return _whole(_table(view, rows) + sheet)


def of_sheet(sheet: ScoreSheet) -> str:
    sides = layout.side_names(sheet.rules, sheet.names)
    rows = layout.standings(sides, sheet.scores, sheet.ledgers)
    ending = f"<p><b>{_text(layout.result(sides, sheet.winners))}</b></p>" if sheet.winners else ""
    return _whole(_sheet(sheet.rules, sheet.names, sheet.rows) + _facts(rows, {}) + ending)


def _table(view: View, rows: Iterable[tuple[str, list[layout.Item]]]) -> str:
    title = f"<p><b>{_text(view.rules.name)}.</b> {_text(layout.headline(view))}</p>"
    return title + _facts(rows, view.rules.words)


def _facts(rows: Iterable[tuple[str, list[layout.Item]]], words: Mapping[str, str]) -> str:
    def item(said: str, cards: Cards) -> str:
        return f'<span style="margin-right:1em">{_text(said)} {_cards(cards, words)}</span>'

    cells = (
        _cell("th", _text(label)) + _cell("td", " ".join(item(*each) for each in items))
        for label, items in rows
        if items
    )
    return "<table>" + "".join(f"<tr>{each}</tr>" for each in cells) + "</table>"


def _sheet(rules: Rules, names: Sequence[str], rows: Iterable[Row | Adjustment]) -> str:
    sides = [_cell("th", _text(each), "right") for each in layout.side_names(rules, names)]
    lines = [f"<thead><tr>{_cell('th', 'Deal')}{_cell('th', '')}{''.join(sides)}</tr></thead>"]
    for row in rows:
        contract = layout.contract(row, rules, names)
        cells = _cell("td", str(row.number)) + _cell("td", _text(contract))
        for own, points, total in zip(row.lines, row.points, row.totals, strict=True):
            parts = "".join(
                f"<small>{_text(rules.words.say(x.label))}: {x.points}</small><br>" for x in own
            )
            cells += _cell("td", f"{parts}{points:+}, making <b>{total}</b>", "right")
        style = "" if row.is_counted else ' style="text-decoration:line-through"'
        lines.append(f"<tr{style}>{cells}</tr>")
    return f"<table>{''.join(lines)}</table>"


def _cell(tag: str, content: str, align: str = "left") -> str:
    return f'<{tag} style="{_CELL}{align}">{content}</{tag}>'


def _cards(cards: Cards, words: Mapping[str, str]) -> str:
    faces = []
    for card in cards:
        rank = _text(words.get(card.rank, card.rank.replace("T", "10")))
        suit = f'<span style="font-size:1.5em">{card.suit.symbol}&#xFE0E;</span>'
        if card.suit in words:
            suit = f"<small>{_text(words[card.suit])}</small>"
        colour = "#c01c28" if card.suit in _RED else "#111"
        faces.append(f'<span title="{card}" style="{_CARD}color:{colour}">{rank}<br>{suit}</span>')
    return "".join(faces)


def _text(text: str) -> str:
    return escape(printable(text))


def _whole(content: str) -> str:
    # Without these classes, a notebook sets text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'

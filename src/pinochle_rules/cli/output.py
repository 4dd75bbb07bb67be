"""Printing: colour and suit symbols on a terminal, and plain text anywhere else."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterable

import msgspec
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pinochle_rules import Card, Suit, Words
from pinochle_rules.words import printable

# Spades and clubs keep clear of black, which a dark terminal would hide.
_COLOURS = {
    Suit.SPADES: "bold",
    Suit.HEARTS: "bold red",
    Suit.DIAMONDS: "bold red",
    Suit.CLUBS: "bold",
}
_PIPE_WIDTH = 100


class Output:
    """Standard output. Text is never read as markup, and control characters are spelled out."""

    def __init__(self, words: Words | None = None) -> None:
        self.words = words or Words({})
        self.fancy = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._console = Console(
            force_terminal=self.fancy,
            color_system="auto" if self.fancy else None,
            width=None if sys.stdout.isatty() else _PIPE_WIDTH,
            markup=False,
            emoji=False,
            highlight=False,
        )
        self.symbols = self.fancy and self._console.encoding.startswith("utf")
        self.width = self._console.width

    def print(self, item: RenderableType = "", indent: int = 0) -> None:
        if not item:
            print()
            return
        padded = Padding(item, (0, 0, 0, indent), expand=False)
        if self.fancy:
            self._console.print(padded)
            return
        # Rich pads each line of a table, and the spaces would end up in the file.
        for line in self._console.render_lines(padded, pad=False):
            print("".join(segment.text for segment in line).rstrip())

    def table(self, rows: Iterable[Iterable[Text | str | int]], indent: int = 0) -> None:
        """Rows in columns. Numbers stand to the right."""
        table = Table.grid(padding=(0, 2))
        for row in rows:
            cells = list(row)
            for _ in cells[len(table.columns) :]:
                table.add_column(overflow="fold")
            table.add_row(*map(_cell, cells))
        self.print(table, indent)

    def markdown(self, words: str) -> None:
        if self.symbols:
            from rich.markdown import Markdown  # Slow to import.

            self.print(Markdown(words, hyperlinks=False))
        else:
            print(words, end="")

    def cards(self, cards: Iterable[Card]) -> Text:
        return Text(" ").join(Text(self._face(card), _COLOURS[card.suit]) for card in cards)

    def suit(self, suit: Suit) -> Text:
        word, has_symbol = self.words.name(suit), self.symbols and suit not in self.words
        return Text(f"{suit.symbol} {word}" if has_symbol else word, _COLOURS[suit])

    def _face(self, card: Card) -> str:
        face = self.words.name(card)
        return card.rank + card.suit.symbol if self.symbols and face == card else face


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def command_line(*words: str, program: str = "pinochle") -> str:
    """A command to copy, quoted as this system's shell needs."""
    if sys.platform == "win32":  # Both cmd and PowerShell take double quotes.
        line = " ".join(x if re.fullmatch(r"[\w./\\:-]+", x) else f'"{x}"' for x in words)
    else:
        line = shlex.join(words)
    return printable(f"{program} {line}")


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value, enc_hook=str), indent=2))


def _cell(value: Text | str | int) -> Text:
    if isinstance(value, int):
        return Text(str(value), justify="right")
    return text(value) if isinstance(value, str) else value

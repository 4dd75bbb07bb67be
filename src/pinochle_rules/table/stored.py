"""What is kept of a table, and what a host's store must do.

The whole record is stored at each move, and not a log of moves. That costs about a millisecond,
loading checks every score, and the store needs no format of its own.
"""

from collections.abc import Mapping
from typing import Literal, Protocol

from msgspec import Struct

from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import InPlay, Json, SeatMeld


class Notes(Struct, frozen=True, omit_defaults=True):
    """What a table keeps that its record has no place for."""

    done: dict[str, int] = {}
    """The latest requests that had a key, each with the revision that it made."""
    in_play: InPlay | None = None
    seats: list[list[SeatMeld] | None] = []
    """For each row of a score sheet, its meld by player."""
    drafts: int = 0
    """How often the deal in play has been changed."""
    scored: int = 0
    """How often it has been scored."""
    rules: str | Json | None = None
    """The rules as they were given. A record has them spelled out, and not what they extend."""


class Result(Struct, frozen=True):
    """How a game stands, or how it ended."""

    scores: list[int]
    winners: list[int]
    end_reason: str | None
    deals: int
    ledgers: dict[str, list[int]]
    names: list[str] | None = None
    """Who played. Releases before 0.3.0, in which names never changed, left it out."""


class Saved(Struct, frozen=True):
    """A table. `record` is its latest game's record or score sheet, just as its file would be."""

    id: str
    kind: Literal["game", "sheet"]
    revision: int
    is_over: bool
    bots: list[str | None]
    record: str
    notes: Notes = Notes()


class Store(Protocol):
    """It is used only within `House.run`. What reads a damaged table raises `ValueError`."""

    def add(self, saved: Saved, links: Mapping[str, Link]) -> None:
        """`links` are by their hashes."""

    def save(self, saved: Saved, after: tuple[int, Result, str] | None = None) -> None:
        """`after` has the number, result and record of the game whose place a new one takes."""

    def delete(self, table: str) -> None: ...

    def load(self, table: str) -> Saved | None: ...

    def results(self, table: str) -> list[Result]:
        """Those of its earlier games."""

    def earlier_record(self, table: str, number: int) -> str: ...

    def link(self, hashed: str) -> Link | None:
        """For a table that is deleted, it is a link for which `load` finds nothing."""

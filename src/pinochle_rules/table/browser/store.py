"""The tables that a browser keeps. Each is one JSON text, so it is written whole or not at all.

Each job runs inside an IndexedDB transaction that first reads what other tabs have written. So two
tabs cannot undo each other, with no lock of ours.
"""

import logging
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from pinochle_rules.table.links import Link
from pinochle_rules.table.stored import Result, Saved

log = logging.getLogger(__name__)


class _Keys(Struct):
    """It can be read even if the rest cannot, so that a link still leads to an explanation."""

    links: dict[str, Link]


class _Kept(_Keys):
    """A released format never changes. `saved` is null once the table is deleted."""

    format: Literal[1]
    saved: Saved | None
    earlier: list[tuple[Result, str]]


class BrowserStore:
    """A `Store` in memory. `take` and `changes` keep it in step with the browser's database."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._changes: dict[str, str] = {}
        self._links: dict[str, Link] = {}

    def take(self, table: str, text: str) -> None:
        self._texts[table] = text
        try:
            self._links |= json.decode(text, type=_Keys).links
        except ValueError as error:
            log.warning("Table %s cannot be read: %s", table, error)

    def changes(self) -> dict[str, str]:
        """The text of each table that has been written since the last call."""
        changes, self._changes = self._changes, {}
        return changes

    def add(self, saved: Saved, links: Mapping[str, Link]) -> None:
        self._links |= links
        self._write(saved.id, _Kept(dict(links), 1, saved, []))

    def save(self, saved: Saved, after: tuple[int, Result, str] | None = None) -> None:
        kept = self._read(saved.id)
        earlier = [*kept.earlier, after[1:]] if after else kept.earlier
        self._write(saved.id, replace(kept, saved=saved, earlier=earlier))

    def delete(self, table: str) -> None:
        links = {hashed: link for hashed, link in self._links.items() if link.table == table}
        self._write(table, _Kept(links, 1, None, []))

    def load(self, table: str) -> Saved | None:
        return self._read(table).saved

    def results(self, table: str) -> list[Result]:
        return [result for result, _ in self._read(table).earlier]

    def earlier_record(self, table: str, number: int) -> str:
        _, record = self._read(table).earlier[number - 1]
        return record

    def link(self, hashed: str) -> Link | None:
        return self._links.get(hashed)

    def _read(self, table: str) -> _Kept:
        return json.decode(self._texts[table], type=_Kept)

    def _write(self, table: str, kept: _Kept) -> None:
        self._texts[table] = self._changes[table] = json.encode(kept).decode()

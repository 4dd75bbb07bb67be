"""The database. Each call is one transaction, which is on the disk when it returns."""

import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

from pinochle_rules import PinochleError
from pinochle_rules.table.links import Link

VERSION = 1
_APPLICATION = int.from_bytes(b"PNCL")
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    bots TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    role TEXT NOT NULL,
    seat INTEGER
);
CREATE INDEX links_by_table ON links (table_id);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""
log = logging.getLogger(__name__)


class Saved(NamedTuple):
    """A table. `record` is a game's record or a score sheet, just as its file would be."""

    id: str
    kind: Literal["game", "sheet"]
    revision: int
    is_over: bool
    bots: list[str | None]
    record: str


class Store:
    """Any thread may call it. The file is locked, as two servers would undo each other's moves."""

    def __init__(self, path: Path) -> None:
        self._lock = Lock()
        try:
            if not path.exists():
                path.touch(0o600)  # It holds the seeds.
            self._db = sqlite3.connect(path.resolve(), timeout=2, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise _unusable(path, error) from None
        try:
            self._prepare(path)
        except (PinochleError, sqlite3.Error) as error:
            self._db.close()
            raise (_unusable(path, error) if isinstance(error, sqlite3.Error) else error) from None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(self, saved: Saved, links: Mapping[str, Link], most: int) -> None:
        with self._transaction() as db:
            if db.execute("SELECT count(*) FROM tables").fetchone()[0] >= most:
                raise PinochleError(
                    f"This server is at its limit of {most:,} tables. Delete an old one from its "
                    "host's page, or start the server with a higher --max-tables.",
                    "too_many_tables",
                )
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)", _row(saved))
            rows = [(hashed, *link) for hashed, link in links.items()]
            db.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", rows)

    def save(self, saved: Saved) -> None:
        with self._transaction() as db:
            changes = "revision = ?, is_over = ?, bots = ?, record = ?"
            db.execute(f"UPDATE tables SET {changes} WHERE id = ?", (*_row(saved)[2:], saved.id))

    def delete(self, table: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table,))

    def load(self, table: str) -> Saved | None:
        with self._transaction() as db:
            row = db.execute("SELECT * FROM tables WHERE id = ?", (table,)).fetchone()
        return row and Saved(row[0], row[1], row[2], bool(row[3]), json.loads(row[4]), row[5])

    def link(self, hashed: str) -> Link | None:
        with self._transaction() as db:
            query = "SELECT table_id, role, seat FROM links WHERE hash = ?"
            row = db.execute(query, (hashed,)).fetchone()
        return row and Link(*row)

    def games_in_play(self) -> list[str]:
        with self._transaction() as db:
            query = "SELECT id FROM tables WHERE kind = 'game' AND NOT is_over ORDER BY rowid DESC"
            return [table for (table,) in db.execute(query)]

    def _prepare(self, path: Path) -> None:
        def ask(query: str) -> int:
            return int(self._db.execute(query).fetchone()[0])

        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        is_new = not ask("SELECT count(*) FROM sqlite_master")
        if not is_new and ask("PRAGMA application_id") != _APPLICATION:
            message = f"{path} is the database of another program. Give --db another path."
            raise PinochleError(message, "bad_database")
        if not is_new and (version := ask("PRAGMA user_version")) != VERSION:
            raise PinochleError(
                f"{path} has schema version {version}, and this version of pinochle-rules reads "
                f"version {VERSION}. Upgrade pinochle-rules, or give --db another path.",
                "bad_database",
            )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._db.execute(f"PRAGMA {pragma}")
        # An empty write takes the lock now, and finds a file that cannot be written.
        self._db.executescript(_SCHEMA if is_new else "BEGIN IMMEDIATE; COMMIT;")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            log.error("The database has failed: %s", error)
            message = (
                f"The server cannot use its database ({error}), so nothing has changed. "
                "Try again when its owner has seen to that."
            )
            raise PinochleError(message, "cannot_save") from None


def _row(saved: Saved) -> tuple[object, ...]:
    return (*saved[:4], json.dumps(saved.bots), saved.record)


def _unusable(path: Path, error: OSError | sqlite3.Error) -> PinochleError:
    if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
        message = f"{path} is in use by another server. Stop that one, or give --db another path."
    else:
        cause = getattr(error, "strerror", None) or error
        message = f"{path} cannot be used as a database ({cause}). Give --db another path."
    return PinochleError(message, "bad_database")

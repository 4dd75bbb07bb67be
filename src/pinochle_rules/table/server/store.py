"""Reads and writes tables. Each call is one transaction, which is on the disk when it returns."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from msgspec import convert, json
from msgspec.structs import astuple

from pinochle_rules import PinochleError
from pinochle_rules.table.links import Link
from pinochle_rules.table.server import database
from pinochle_rules.table.stored import Result, Saved

_DELETED_LINKS = 10_000
log = logging.getLogger(__name__)


class SqliteStore:
    """The server's `Store`, for up to `most` tables. Any thread may call it."""

    def __init__(self, path: Path, most: int) -> None:
        self._lock, self._db, self._most = Lock(), database.connect(path), most
        self._db.text_factory = bytes.decode  # SQLite's own error would quote the seed.
        self._file, self._stamp = path.resolve(), database.last_stamp(self._db)
        self._inode = self._file.stat().st_ino

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(self, saved: Saved, links: Mapping[str, Link]) -> None:
        with self._writing() as db:
            if db.execute("SELECT count(*) FROM tables").fetchone()[0] >= self._most:
                raise PinochleError(
                    f"This server is at its limit of {self._most:,} tables. Delete an old one from "
                    "its host's page, or start the server with a higher --max-tables.",
                    "too_many_tables",
                )
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?)", _row(saved))
            rows = [(hashed, *link) for hashed, link in links.items()]
            db.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", rows)

    def save(self, saved: Saved, after: tuple[int, Result, str] | None = None) -> None:
        changes = "revision = ?, is_over = ?, bots = ?, record = ?, notes = ?"
        values = (*_row(saved)[2:], saved.id)
        with self._writing() as db:
            if after:
                number, result, record = after
                keep = "INSERT INTO earlier_games VALUES (?, ?, ?, ?)"
                db.execute(keep, (saved.id, number, _text(result), record))
            if not db.execute(f"UPDATE tables SET {changes} WHERE id = ?", values).rowcount:
                raise sqlite3.DatabaseError("the table is not in it")

    def delete(self, table: str) -> None:
        with self._writing() as db:
            note = "REPLACE INTO deleted_links SELECT hash FROM links WHERE table_id = ?"
            latest = db.execute(note, (table,)).lastrowid or 0
            db.execute("DELETE FROM deleted_links WHERE rowid <= ?", (latest - _DELETED_LINKS,))
            db.execute("DELETE FROM tables WHERE id = ?", (table,))

    def load(self, table: str) -> Saved | None:
        for row in self._read("SELECT * FROM tables WHERE id = ?", table):
            given = dict(zip(Saved.__struct_fields__, row, strict=True))
            given |= {name: json.decode(str(given[name])) for name in ("bots", "notes")}
            return convert(given, Saved, strict=False)
        return None

    def results(self, table: str) -> list[Result]:
        query = "SELECT result FROM earlier_games WHERE table_id = ? ORDER BY number"
        return [json.decode(result, type=Result) for (result,) in self._read(query, table)]

    def earlier_record(self, table: str, number: int) -> str:
        query = "SELECT record FROM earlier_games WHERE table_id = ? AND number = ?"
        ((record,),) = self._read(query, table, number)
        return str(record)

    def link(self, hashed: str) -> Link | None:
        rows = self._read("SELECT table_id, role, seat FROM links WHERE hash = ?", hashed)
        if rows:
            return Link(*rows[0])
        # Which table it was is forgotten, so the link that stands for it leads to none.
        was_deleted = self._read("SELECT 1 FROM deleted_links WHERE hash = ?", hashed)
        return Link("", "onlooker") if was_deleted else None

    def games_with_bots(self) -> list[str]:
        """Those that are not over, the latest first."""
        query = "SELECT id FROM tables WHERE NOT is_over AND bots LIKE ? ORDER BY rowid DESC"
        return [table for (table,) in self._read(query, '%"%')]

    def _read(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction() as db:
            # SQLite would go on writing to a file that has no name, or into a copy laid over it.
            db.execute("PRAGMA shrink_memory")  # So the stamp is read from the disk.
            if (self._file.stat().st_ino, database.last_stamp(db)) != (self._inode, self._stamp):
                raise sqlite3.DatabaseError("another file has taken its place")
            stamp = database.stamp(db)
            yield db
            db.commit()
            self._stamp = stamp

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except (sqlite3.Error, OSError) as error:
            log.error("The database has failed: %s", error)
            message = (
                f"The server cannot use its database ({getattr(error, 'strerror', error)}), so "
                "nothing has changed. Try again when its owner has seen to that."
            )
            raise PinochleError(message, "cannot_save") from None


def _row(saved: Saved) -> tuple[object, ...]:
    name, kind, revision, is_over, bots, record, notes = astuple(saved)
    return (name, kind, revision, is_over, _text(bots), record, _text(notes))


def _text(value: object) -> str:
    return json.encode(value).decode()

"""Opens the database file, and brings an earlier release's up to date.

The schema's version is kept in `PRAGMA user_version`. A write goes into the file itself, under a
rollback journal, so that a copy of that one file has all that was acknowledged.
"""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path
from secrets import token_hex

import psutil

from pinochle_rules import PinochleError
from pinochle_rules.table.server import leftovers

_APPLICATION = int.from_bytes(b"PNCL")
# Each makes the next version of the schema from the one before. A released step never changes.
_STEPS = (
    f"""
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
    """,
    """
    ALTER TABLE tables ADD COLUMN notes TEXT NOT NULL DEFAULT '{}';
    CREATE TABLE earlier_games (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        result TEXT NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE deleted_links (hash TEXT PRIMARY KEY);
    """,
    """
    CREATE TABLE last_write (stamp TEXT, previous TEXT);
    INSERT INTO last_write VALUES (NULL, NULL);
    """,
)
VERSION = len(_STEPS)
# Without fullfsync, macOS leaves a write in the drive's cache.
_SETTINGS = ("journal_mode = DELETE", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON")


def connect(path: Path) -> sqlite3.Connection:
    """The file is locked, as two servers would undo each other's moves."""
    try:
        if is_new := not path.exists():
            path.touch(0o600)  # It holds the seeds.
        if path.stat().st_size == 1:  # SQLite takes such a file for an empty one.
            raise sqlite3.DatabaseError("file is not a database")
        leftovers.drop_if_stale(path.resolve(), _APPLICATION)
        db = sqlite3.connect(path.resolve(), timeout=2, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(path, error) from None
    try:
        _prepare(db, path)
    except (PinochleError, sqlite3.Error) as error:
        db.close()
        raise (_unusable(path, error) if isinstance(error, sqlite3.Error) else error) from None
    if sys.platform == "win32":
        if is_new:
            _keep_from_others(path.resolve())
        _keep_from_others(Path(f"{path.resolve()}-journal"))  # It stays until the file is closed.
    return db


def _keep_from_others(path: Path) -> None:
    """Windows ignores a file's mode. On a drive that knows no owners, this does nothing."""
    icacls = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe")
    only_ours = ("/inheritance:r", "/grant:r", f"{psutil.Process().username()}:F")
    subprocess.run([icacls, path, *only_ours], capture_output=True, check=False)


def last_stamp(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT stamp FROM last_write").fetchone()[0])


def stamp(db: sqlite3.Connection) -> str:
    """Mark the transaction, so that `leftovers` can tell which file its journal belongs to."""
    new = token_hex(8)
    db.execute("UPDATE last_write SET previous = stamp, stamp = ?", (new,))
    # This puts the first page in the journal too, and that says where the stamp is.
    db.execute(f"PRAGMA user_version = {VERSION}")
    return new


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    def ask(query: str) -> int:
        return int(db.execute(query).fetchone()[0])

    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    is_new = not ask("SELECT count(*) FROM sqlite_master")
    if is_new and db.execute("PRAGMA journal_mode").fetchone() == ("wal",):
        raise PinochleError(
            f"{path} has no tables. It was copied from release 0.2.0 or earlier without its "
            f"{path.name}-wal. Put that beside it, or give --db a new path.",
            "bad_database",
        )
    if not is_new and ask("PRAGMA application_id") != _APPLICATION:
        message = f"{path} is the database of another program. Give --db another path."
        raise PinochleError(message, "bad_database")
    version = 0 if is_new else ask("PRAGMA user_version")
    if not is_new and not 1 <= version <= VERSION:
        raise PinochleError(
            f"{path} has schema version {version}, and this version of pinochle-rules reads "
            f"up to {VERSION}. Upgrade pinochle-rules, or give --db another path.",
            "bad_database",
        )
    # A write to a file whose pages do not hang together could spread the damage.
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise _damaged(path)
    for pragma in _SETTINGS:
        db.execute(f"PRAGMA {pragma}")
    # One transaction, so a kill leaves the old version or the new. It also takes the lock now.
    steps = "".join(_STEPS[version:])
    db.executescript(f"BEGIN EXCLUSIVE; {steps}")
    stamp(db)
    db.commit()


def _damaged(path: Path) -> PinochleError:
    message = f"{path} is damaged, and is left as it is. Put back a copy, or give --db a new path."
    return PinochleError(message, "bad_database")


def _unusable(path: Path, error: OSError | sqlite3.Error) -> PinochleError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_CORRUPT"):
        return _damaged(path)
    if name == "SQLITE_BUSY":
        message = f"{path} is in use by another server. Stop that one, or give --db another path."
    else:
        cause = getattr(error, "strerror", None) or error
        message = f"{path} cannot be used as a database ({cause}). Give --db another path."
    return PinochleError(message, "bad_database")

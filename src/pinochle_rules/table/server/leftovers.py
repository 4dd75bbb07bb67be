"""What a killed server leaves beside its database, and whether it belongs to that file.

SQLite applies any journal that it finds, even to a copy that has been put in the file's place. So
each write leaves a random stamp in the database, by which its journal is known.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

_WAL_HEADER = b"\x02\x02"
"""Bytes 18 and 19 of a database of releases up to 0.2.0, which kept a write-ahead log."""


def drop_if_stale(path: Path, application: int) -> None:
    """Nothing is touched beside another program's file, or one that another server has locked."""
    journal, log, index = (Path(f"{path}-{end}") for end in ("journal", "wal", "shm"))
    if not (journal.exists() or log.exists()) or _application_of(path) != application:
        return
    had_index = index.exists()
    try:
        with closing(_open(path, "mode=ro")) as db:
            is_sound = not log.exists() or _is_sound(db)
            db.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise
        if error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK" and not _belongs_to(journal, path):
            journal.unlink()
        is_sound = False
    if not had_index:
        index.unlink(missing_ok=True)  # To look into a log makes one.
    if log.exists() and (not _keeps_log(path) or (not is_sound and _is_sound_alone(path))):
        log.unlink()


def _application_of(path: Path) -> int | None:
    try:
        with closing(_open(path, "immutable=1")) as db:
            return int(db.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.DatabaseError:
        return None  # It is half written, or it is no database.


def _keeps_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(20)[18:] == _WAL_HEADER


def _belongs_to(journal: Path, path: Path) -> bool:
    """Whether the file is the one that was being written, as it was before or after."""
    try:
        with closing(_open(path, "immutable=1")) as db:
            stamps = _stamps(db)
    except sqlite3.DatabaseError:
        return True  # It is half written.
    with TemporaryDirectory() as folder:
        for file in (path, journal):
            shutil.copyfile(file, Path(folder, file.name))
        try:
            with closing(_open(Path(folder, path.name), "mode=rw")) as db:
                rolled_back, _ = _stamps(db)
        except sqlite3.DatabaseError:
            return False
    return rolled_back in stamps


def _stamps(db: sqlite3.Connection) -> tuple[str | None, str | None]:
    """Those of the last write, and of the one before."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'last_write'").fetchone():
        return None, None
    return db.execute("SELECT stamp, previous FROM last_write").fetchone() or (None, None)


def _is_sound_alone(path: Path) -> bool:
    try:
        with closing(_open(path, "immutable=1")) as db:
            return _is_sound(db)
    except sqlite3.DatabaseError:
        return False


def _is_sound(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def _open(path: Path, how: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?{how}", uri=True, timeout=2)

"""The database is one file: a copy of it is whole, and a copy that is put back is what opens."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from helpers import table
from pinochle_rules import Game, PinochleError
from pinochle_rules.table import games
from pinochle_rules.table.server.store import SqliteStore
from serving import PATIENCE

STORED = Path(__file__).parents[1] / "stored"
KILLED = STORED / "release_0_2" / "killed"
# With so small a cache, pages go to the file long before the commit, which never comes.
KILLED_IN_MID_WRITE = """
import os, sys
from pathlib import Path
from pinochle_rules.table.server.store import SqliteStore

store = SqliteStore(Path(sys.argv[1]), 99)
store.delete("gone")
store._db.execute("PRAGMA cache_size = 1")
with store._writing() as db:
    db.execute("UPDATE tables SET record = printf('%.90000c', 'x')")
    os._exit(0)
"""


def lay(file, *names):
    with closing(SqliteStore(file, 99)) as store:
        for name in names:
            store.add(games.saved(name, Game(table(), seed=1), [None] * 4), {})


def records(file):
    SqliteStore(file, 99).close()
    with closing(sqlite3.connect(file)) as db:
        return dict(db.execute("SELECT id, record FROM tables"))


@pytest.fixture
def killed(tmp_path):
    """A half-written database with its journal, and beside it a copy from before."""
    lay(file := tmp_path / "tables.db", "gone", "one", "other")
    shutil.copyfile(file, tmp_path / "copy.db")
    subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, file], check=True)
    assert b"x" * 1000 in file.read_bytes()
    return file


def test_a_write_that_was_cut_short_is_undone(killed):
    whole = records(killed.with_name("copy.db"))
    del whole["gone"]
    assert records(killed) == whole


@pytest.mark.parametrize("copy", ["copy.db", "another.db", "schema_2/tables.db"])
def test_a_copy_that_is_put_back_after_a_kill_is_what_opens(killed, tmp_path, copy):
    lay(tmp_path / "another.db", "a", "b", "c", "d")
    shutil.copyfile(tmp_path / copy if "/" not in copy else STORED / copy, killed)
    shutil.copyfile(killed, alone := tmp_path / "alone.db")
    assert records(killed) == records(alone)
    assert [*tmp_path.glob("tables.db-*")] == []


def test_so_it_is_beside_the_log_of_a_killed_0_2(tmp_path):
    lay(file := tmp_path / "tables.db", "one")
    shutil.copyfile(KILLED / "tables.db-wal", tmp_path / "tables.db-wal")
    assert [*records(file)] == ["one"]
    assert [*tmp_path.iterdir()] == [file]


def test_nothing_is_touched_beside_another_programs_database(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "theirs.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE theirs (x)")
        with pytest.raises(PinochleError):
            SqliteStore(file, 99)
        assert len([*tmp_path.glob("theirs.db-*")]) == 2


def test_a_copy_of_0_2_that_lacks_all_its_tables_is_not_taken_for_new(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "tables.db")) as db:
        db.execute("PRAGMA journal_mode = WAL")
    with pytest.raises(PinochleError, match=r"has no tables.*tables\.db-wal"):
        SqliteStore(file, 99)


def test_a_copy_that_is_laid_over_a_running_server_is_left_as_it_is(tmp_path):
    lay(file := tmp_path / "tables.db", "one", "other")
    copy = file.read_bytes()
    with closing(SqliteStore(file, 99)) as store:
        store.delete("one")
        file.write_bytes(copy)
        with pytest.raises(PinochleError, match="cannot use its database"):
            store.delete("other")
    assert file.read_bytes() == copy


@pytest.mark.slow
@pytest.mark.parametrize("ending", [None, pytest.param("SIGHUP", marks=pytest.mark.posix), "kill"])
def test_a_copy_has_all_that_was_acknowledged(server, tmp_path, ending):
    if ending == "SIGHUP":
        before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Or it would inherit a nohup.
        server.start()
        signal.signal(signal.SIGHUP, before)
    else:
        server.start()
    made = server.table("two_player", [None, None])
    server.join(made["seats"][0]).act()
    if ending:
        server.stop(ending)
        server.process.wait(PATIENCE)
    shutil.copyfile(server.db, copy := tmp_path / "copy.db")
    assert Game.loads(records(copy)[made["table"]]).revision == 1


@pytest.mark.slow
@pytest.mark.posix
def test_one_ctrl_c_stops_a_server_whose_plugin_hangs(server, tmp_path):
    hung = tmp_path / "hung"
    (file := tmp_path / "stuck.py").write_text(
        "import pathlib, time\nfrom pinochle_rules import hookimpl\n"
        f"@hookimpl\ndef pinochle_after_action():\n    pathlib.Path({str(hung)!r}).touch()\n"
        "    time.sleep(600)\n"
    )
    rules = {"extends": "two_player", "plugins": {"stuck": {}}}
    seat = server.start("--plugin", file).join(server.table(rules, [None, None])["seats"][0])
    seat.send("act", actions=seat.view["legal_actions"][:1], revision=0)
    for _ in range(100 * PATIENCE):
        if not hung.exists():
            time.sleep(0.01)
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(PATIENCE), hung.exists(), server.log) == (0, True, "")
    assert len(records(server.db)) == 1

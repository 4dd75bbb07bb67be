"""A database that a release wrote opens whole."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from pinochle_rules.table.store import Store

STORED = Path(__file__).parents[1] / "stored" / "format_1"
KILLER = """
import os, shutil, signal, sqlite3, sys
from pathlib import Path
from pinochle_rules.table import database

def connect(*given, real=sqlite3.connect, **more):
    db, left = real(*given, **more), iter(range(count, -1, -1))
    db.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
    return db

sqlite3.connect = connect
for count in range(100):
    shutil.copyfile(sys.argv[1], file := Path(sys.argv[2], f"{count}.db"))
    if not os.fork():
        database.connect(file)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


def test_it_keeps_its_games_sheets_and_links(server):
    kept = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))["tables.db"]
    shutil.copyfile(STORED / "tables.db", server.db)
    seat = server.start(pause=60).join(kept["seat"])
    assert kept["view"].items() <= seat.view.items()
    assert seat.act() == kept["view"]["revision"] + 1
    assert server.join(kept["host"]).state["links"]["seats"][seat.view["seat"]] == kept["seat"]
    sheet = server.join(kept["sheet"]).state
    assert [row["points"] for row in sheet["rows"]] == [[29, 14], [-5, 0]]
    assert sheet["scores"] == [24, 14]


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        queries = (
            "SELECT id, kind, revision, is_over, bots, record FROM tables",
            "SELECT * FROM links",
        )
        schema = db.execute("SELECT sql FROM sqlite_master").fetchall()
        version = db.execute("PRAGMA user_version").fetchone()[0]
        return (version, *schema), [db.execute(each).fetchall() for each in queries]


def test_a_kill_at_any_statement_of_the_migration_leaves_one_version_or_the_other(tmp_path):
    (folder := tmp_path / "killed").mkdir()
    subprocess.run([sys.executable, "-c", KILLER, STORED / "tables.db", folder], check=True)
    old, rows = contents(file := shutil.copyfile(STORED / "tables.db", tmp_path / "whole.db"))
    Store(file).close()
    new, _ = contents(file)
    assert (old[0], new[0]) == (1, 2)
    files = sorted(folder.glob("*.db"), key=lambda each: int(each.stem))
    assert len(files) > 12
    for file in files:
        assert contents(file) == (new if file == files[-1] else old, rows)
        Store(file).close()
        assert contents(file) == (new, rows)

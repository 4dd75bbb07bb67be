"""A database that a release wrote opens whole."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pinochle_rules import Game
from pinochle_rules.table.server.store import SqliteStore
from serving import Server

STORED = Path(__file__).parents[1] / "stored" / "format_1"
SCHEMA_2 = STORED.with_name("schema_2")
KEPT = json.loads((SCHEMA_2 / "expected.json").read_text(encoding="utf-8"))
KILLER = """
import os, shutil, signal, sqlite3, sys
from pathlib import Path
from pinochle_rules.table.server import database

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


@pytest.fixture(scope="module")
def reopened(tmp_path_factory):
    """A server on the database of schema 2. Each test has one of its tables to itself."""
    server = Server(tmp_path_factory.mktemp("schema_2"))
    shutil.copyfile(SCHEMA_2 / "tables.db", server.db)
    try:
        yield server.start()
    finally:
        server.kill()
    assert server.log == ""


def known_part(found, kept):
    """What was found, less any fields that a later release has added."""
    if isinstance(kept, dict) and isinstance(found, dict):
        return {key: known_part(found[key], each) for key, each in kept.items()}
    if isinstance(kept, list) and isinstance(found, list):
        return [known_part(*pair) for pair in zip(found, kept, strict=True)]
    return found


def rejoined(server, kept):
    """Check a table's links and its state. Return the client that is to act."""
    links, state = kept["links"], kept["state"]
    host = server.join(links["host"])
    assert host.state["links"] == {name: links[name] for name in ("seats", "onlooker")}
    assert server.join(links["onlooker"]).state["table"] == links["table"]
    client = server.join(links["seats"][state["view"]["seat"]]) if "view" in state else host
    assert known_part(client.state, state) == state
    return client


def test_an_evening_keeps_its_earlier_game_and_its_keys(reopened):
    seat = rejoined(reopened, kept := KEPT["evening"])
    earlier = Game.loads(seat.ask("record", game=1)["toml"])
    assert [*earlier.scores] == kept["state"]["results"][0]["scores"]
    assert seat.ask("replay", game=1, deal=1)["steps"][0]["hands"] == kept["first_hands"]
    assert kept["links"].items() <= reopened.table(**kept["request"]).items()
    last = kept["last_move"]
    mover = reopened.join(kept["links"]["seats"][last["seat"]])
    assert mover.ask("act", **last["request"]) == last["result"]
    assert seat.act() == last["result"]["revision"] + 1


def test_a_game_keeps_its_ledger(reopened):
    seat = rejoined(reopened, kept := KEPT["ledger"])
    assert seat.act() == kept["state"]["view"]["revision"] + 1


def test_bots_play_on_with_a_called_partner(reopened):
    seat = rejoined(reopened, KEPT["bots"])
    seat.act()
    state = seat.until(lambda state: state["view"]["legal_actions"])
    assert (len(state["view"]["tricks"]), state["notice"]) == (4, None)


def test_a_sheet_keeps_its_deal_in_play_until_it_is_scored(reopened):
    keeper = rejoined(reopened, kept := KEPT["sheet"])
    assert keeper.ask("write", **kept["write"]) == {"revision": 1}
    in_play = keeper.state["in_play"]
    deal = {name: in_play[name] for name in ("dealer", "bidder", "bid", "trump", "facts")}
    deal |= {"meld": [each["meld"] for each in in_play["seats"]], "counters": [6, 8, 18, 8, 10]}
    keeper.ask("write", revision=2, deal=deal, seats=in_play["seats"])
    state = keeper.until(lambda state: state["revision"] == 3)
    assert (len(state["rows"]), state["rows"][-1]["made"], state["in_play"]) == (3, True, None)


def test_a_deleted_table_is_still_known_to_be_deleted(reopened):
    links = KEPT["deleted"]["links"]
    for secret in (links["host"], links["onlooker"], *links["seats"]):
        error = reopened.join(secret).heard[0]["error"]
        assert (error["code"], error["values"]) == ("no_table", {"deleted": True})


def test_schema_3_keeps_own_rules_a_new_name_and_an_abandoned_game(server):
    folder = STORED.with_name("schema_3")
    kept = json.loads((folder / "expected.json").read_bytes())
    shutil.copyfile(folder / "tables.db", server.db)
    server.start()
    clients = {name: rejoined(server, each) for name, each in kept.items()}
    earlier = Game.loads(clients["abandoned"].ask("record", game=1)["toml"])
    assert (earlier.end_reason, earlier.names) == ("abandoned", ("Ann", "Zoë"))
    assert clients["own_rules"].act() == kept["own_rules"]["state"]["view"]["revision"] + 1


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        queries = (
            "SELECT id, kind, revision, is_over, bots, record FROM tables",
            "SELECT * FROM links",
        )
        schema = db.execute("SELECT sql FROM sqlite_master").fetchall()
        version = db.execute("PRAGMA user_version").fetchone()[0]
        return (version, *schema), [db.execute(each).fetchall() for each in queries]


@pytest.mark.posix
def test_a_kill_at_any_statement_of_the_migration_leaves_one_version_or_the_other(tmp_path):
    (folder := tmp_path / "killed").mkdir()
    subprocess.run([sys.executable, "-c", KILLER, STORED / "tables.db", folder], check=True)
    old, rows = contents(file := shutil.copyfile(STORED / "tables.db", tmp_path / "whole.db"))
    SqliteStore(file, 99).close()
    new, _ = contents(file)
    assert (old[0], new[0]) == (1, 3)
    files = sorted(folder.glob("*.db"), key=lambda each: int(each.stem))
    assert len(files) > 12
    for file in files:
        assert contents(file) == (new if file == files[-1] else old, rows)
        SqliteStore(file, 99).close()
        assert contents(file) == (new, rows)


def test_what_a_killed_server_of_0_2_left_opens_whole(server):
    folder = STORED.with_name("release_0_2")
    kept = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["killed/tables.db"]
    for file in (folder / "killed").iterdir():
        shutil.copyfile(file, server.folder / file.name)
    server.start()
    for name in ("mercy", "sweep"):
        host = kept[name].pop("host")
        assert known_part(server.join(host).state, kept[name]) == kept[name]
    view = server.join(kept["moon"].pop("onlooker")).view
    assert known_part(view, kept["moon"]) == kept["moon"]

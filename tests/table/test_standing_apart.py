"""One table's slow rule, failing rule or damaged row harms no other, and none stays in memory."""

import gc
import shutil
import sqlite3
import time
from contextlib import closing

import anyio
import pytest

from helpers import rule, table
from pinochle_rules import Game, PinochleError
from pinochle_rules.table import games, links, messages
from pinochle_rules.table.links import Link
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.server.store import SqliteStore
from pinochle_rules.table.tables import Page
from serving import PATIENCE, house_of

STUCK = """
import pathlib, time
from pinochle_rules import hookimpl

@hookimpl
def pinochle_show(deal):
    here = pathlib.Path(__file__)
    while deal.trick and not here.with_name("wake").exists():
        here.with_name("asleep").touch()
        time.sleep(0.05)
"""
WAITS_FOR_SOME = """
import pathlib, time
from pinochle_rules import hookimpl

@hookimpl
def pinochle_on_event(game):
    if game.revision and game.names[0].startswith("Asleep"):
        pathlib.Path(__file__).with_name(game.names[0]).touch()
        time.sleep(600)
"""


@pytest.mark.slow
def test_a_rule_that_hangs_holds_up_no_other_table_and_no_ping(server):
    (file := server.folder / "stuck.py").write_text(STUCK)
    made = server.start("--plugin", file).table(
        'extends = "two_player"\n[plugins.stuck]', [None] * 2
    )
    slow = server.join(made["seats"][0])
    number = slow.send("act", actions=slow.view["legal_actions"][:1], revision=0)
    end = time.monotonic() + PATIENCE
    while not (server.folder / "asleep").exists():
        assert time.monotonic() < end
    other = server.join(server.table("two_player", [None, "heuristic"])["seats"][0])
    other.act()
    other.until(lambda state: state["view"]["tricks"])
    assert slow.ask("ping") is None
    (server.folder / "wake").touch()
    assert slow.reply(number)["result"] == {"revision": 1}


@pytest.mark.slow
def test_bots_move_though_their_rule_hangs_at_many_other_tables(server):
    (file := server.folder / "waits.py").write_text(WAITS_FOR_SOME)
    server.start("--plugin", file)
    rules, end = 'extends = "two_player"\n[plugins.waits]', time.monotonic() + PATIENCE
    for name in (f"Asleep {number}" for number in range(4)):
        server.table(rules, players=[{"name": name, "bot": "heuristic"}, {"name": "Bo"}])
        while not (server.folder / name).exists():
            assert time.monotonic() < end
    other = server.join(server.table(rules, ["heuristic", None])["seats"][1])
    assert other.until(lambda state: state["view"]["legal_actions"])["view"]["revision"] == 1


@pytest.mark.slow
def test_a_damaged_row_shuts_only_its_own_table(server):
    harms = ["record = zeroblob(900)", "record = CAST(x'ff00' AS TEXT)", "bots = '[\"'"]
    harms += ["bots = '[\"random\"]'", "notes = '7'", "kind = 'x'", "revision = 'x'"]
    *damaged, whole = [server.lay(Game(table()), [None, *["heuristic"] * 3]) for _ in (*harms, 0)]
    with closing(sqlite3.connect(server.db)) as db, db:
        for row, harm in enumerate(harms, 1):
            db.execute(f"UPDATE tables SET {harm} WHERE rowid = {row}")
    server.start()
    assert server.join(whole["seats"][0]).until(lambda state: state["view"]["revision"] > 2)
    assert {server.join(made["seats"][0]).state["kind"] for made in damaged} == {"closed"}
    server.join(damaged[0]["host"]).ask("delete")
    assert "Traceback" not in server.log


def test_any_page_that_is_zeroed_is_refused_or_shuts_at_most_one_table(server):
    for _ in range(8):
        server.lay(Game(table()), [None] * 4)
    whole, refusals = server.db.read_bytes(), 0
    with closing(sqlite3.connect(server.db)) as db:
        names = [name for (name,) in db.execute("SELECT id FROM tables")]
    for start in range(4096, len(whole), 4096):
        server.db.write_bytes(damaged := whole[:start] + bytes(4096) + whole[start + 4096 :])
        try:
            store = SqliteStore(server.db, 99)
        except PinochleError as error:
            refusals += "is damaged" in str(error) and server.db.read_bytes() == damaged
            continue
        with closing(store):
            assert sum("\0" in store.load(name).record for name in names) <= 1
    assert refusals == len(whole) // 4096 - 1


@pytest.mark.parametrize("is_replaced", [False, True])
@pytest.mark.posix
def test_nothing_is_stored_in_a_file_that_is_gone(tmp_path, is_replaced):
    saved = games.saved("t", Game(table()), [None] * 4)
    with closing(SqliteStore(tmp_path / "tables.db", 99)) as store:
        store.add(saved, {})
        (file := tmp_path / "tables.db").rename(tmp_path / "elsewhere")
        if is_replaced:
            shutil.copyfile(tmp_path / "elsewhere", file)
        with pytest.raises(PinochleError) as caught:
            store.save(saved)
    assert caught.value.code == "cannot_save"


def test_a_move_is_made_once_and_a_failing_observer_hears_the_next(tmp_path):
    calls, heard = [], []

    def on_event(event):
        heard.append(event.type)
        if heard.count("pass") == 1:
            raise ValueError

    ears = rule("ears", after_action=lambda action: calls.append(action), on_event=on_event)
    saved = games.saved("t", game := Game(table(house=[ears])), [None] * 4)
    with closing(SqliteStore(tmp_path / "tables.db", 99)) as store:
        store.add(saved, {})
        playing = games.GameTable(house_of(store), saved, game, [])
        for revision in (0, 1):
            move = messages.Act(actions=["pass"], revision=revision)
            anyio.run(playing.answer, Link("t", "seat", revision + 1), move)
    assert (calls, heard.count("pass")) == (["pass", "pass"], 2)


def test_a_table_that_nobody_has_open_is_not_kept_in_memory(tmp_path):
    (game := Game(table(), seed="forgotten")).forfeit(0)
    record = games.saved("t", game, [None] * 4)
    del game

    def in_memory():
        gc.collect()
        return any(type(x) is Game and x.seed == "forgotten" for x in gc.get_objects())

    async def visit(store):
        lobby = Lobby(house_of(store))
        found, link = await lobby.find("host")
        found.enter(page := Page(link, "host"))
        await found.state(page)
        assert (await lobby.find("host"))[0] is found
        assert in_memory()
        found.leave(page)
        del found
        assert not in_memory()

    with closing(SqliteStore(tmp_path / "tables.db", 99)) as store:
        store.add(record, links.of_table("t", "host", 4))
        anyio.run(visit, store)

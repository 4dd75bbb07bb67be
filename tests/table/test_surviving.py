"""A server that is killed, a disk that fails, and plugins and bots that go wrong."""

import re
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass

import anyio
import psutil
import pytest

from helpers import EXAMPLES, rule, table
from pinochle_rules import Game, PinochleError, Rules, load_plugin
from pinochle_rules.table import games, links, messages
from pinochle_rules.table.links import Link
from pinochle_rules.table.server import processes
from pinochle_rules.table.server.store import SqliteStore
from serving import PATIENCE, house_of

pytestmark = pytest.mark.slow
BOTS = """
import pathlib, sys, time
from pinochle_rules import bots

class Dreamer(bots.Bot):
    def decide(self, view):
        pathlib.Path(__file__).with_name(f"thinking-{time.time_ns()}").touch()
        while not pathlib.Path(__file__).with_name("wake").exists():
            time.sleep(0.05)
        return view.legal_actions[0]

class Quitter(bots.Bot):
    def decide(self, view):
        sys.exit(f"I hold {view.hand}")
"""
TATTLER = """
from pinochle_rules import hookimpl

@hookimpl
def pinochle_after_action(deal, action):
    if action == "bid 30":
        raise ValueError(f"The hands are {deal.hands}")
"""


def seated(store, game):
    store.add(saved := games.saved("t", game, [None] * 4), links.of_table("t", "host", 4))
    return games.GameTable(house_of(store), saved, game, [])


def eventually(holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.02)


def test_after_kill_9_every_acknowledged_move_is_there_and_bots_play_on_unwatched(server):
    people = server.start(pause=60).table("two_player", [None, None])
    robots = server.table({"extends": "two_player", "game": {"max_deals": 1}}, ["random"] * 2)
    sheet = server.table(kind="sheet")
    penalty = {"side": 0, "points": -5, "reason": "renege"}
    server.join(sheet["host"]).ask("write", revision=0, adjustment=penalty)
    server.join(people["host"]).ask("seat", seat=1, bot="heuristic")
    seat = server.join(people["seats"][0])
    action = seat.view["legal_actions"][0]
    seat.ask("act", actions=[action], revision=0)
    server.kill()

    server.start()
    scored = rb"scores = \[\d+, \d+\]\ntotals"
    eventually(lambda: re.search(scored, server.db.read_bytes()))
    assert server.join(robots["onlooker"]).until(lambda state: state["view"]["winners"])
    view = server.join(people["seats"][0]).until(lambda state: state["view"]["tricks"])["view"]
    assert view["tricks"][0]["cards"][0] == action.split()[1]
    keeper = server.join(sheet["host"])
    assert (keeper.state["scores"], keeper.state["revision"]) == ([-5, 0], 1)


@pytest.mark.parametrize(
    "stop", [*(pytest.param(x, marks=pytest.mark.posix) for x in ("SIGINT", "SIGTERM")), "kill"]
)
def test_stopping_leaves_no_worker_and_no_traceback(server, stop):
    made = server.start(pause=0.01).table(bots=["heuristic"] * 4)
    server.join(made["onlooker"]).until(lambda state: state["view"]["revision"] > 2)
    workers = psutil.Process(server.process.pid).children()
    server.stop(stop)
    server.process.wait(PATIENCE)
    assert workers

    def is_gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, workers)))
    assert server.log == ""
    assert stop == "kill" or [x.name for x in server.folder.glob("*.db*")] == ["tables.db"]


def test_a_table_whose_plugin_is_gone_says_so_and_opens_when_it_is_back(server):
    file = EXAMPLES / "house_rules" / "forecast.py"
    needy = server.lay(Game(table(house=[load_plugin(file)])), [None] * 4)
    other = server.lay(Game(table(), dealer=3), [None] * 4)
    state = server.start().join(needy["seats"][0]).state
    assert state["kind"] == "closed"
    assert 'needs the plugin "forecast"' in state["notice"]
    assert server.join(other["seats"][0]).act() == 1
    server.kill()
    assert server.start("--plugin", file).join(needy["seats"][0]).state["kind"] == "game"


def test_a_damaged_record_and_a_failing_rule_tell_a_page_of_no_card(server, tmp_path):
    damaged = server.lay(Game(table(), seed="secret"), [None] * 4)
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute("UPDATE tables SET record = replace(record, 'secret', 'other')")
    (file := tmp_path / "tattler.py").write_text(TATTLER)
    server.start("--plugin", file)
    file.unlink()
    robots = server.join(server.table(bots=["heuristic", None, None, None])["onlooker"])
    assert robots.until(lambda state: state["view"]["revision"])["notice"] is None
    assert server.join(damaged["seats"][0]).state["notice"].startswith("This table cannot be")

    seat = server.join(
        server.table({"extends": "three_player", "plugins": {"tattler": {}}}, [None] * 3)["seats"][
            0
        ]
    )
    assert seat.refused("act", actions=["bid 30"], revision=0)["message"] == (
        'The house rule "tattler" has failed, and nothing has changed. The log gives the cause.'
    )
    assert seat.act("bid 29") == 1
    assert "The hands are" in server.log
    assert "not those that the seed deals" in server.log


def test_thinking_bots_stall_no_other_table_and_a_failed_one_is_stood_in_for(server, install):
    install("odd_bots", BOTS, "pinochle_rules.bots", dreamer="Dreamer", quitter="Quitter")
    server.start(path=server.folder)
    dreams = [server.table(bots=["dreamer", None, None, None]) for _ in range(5)]
    eventually(lambda: len([*server.folder.glob("thinking-*")]) >= 4)

    seat = server.join(server.table(bots=[None, *["heuristic"] * 3])["seats"][0])
    seat.act("pass")
    seat.until(lambda state: state["view"]["revision"] >= 4)
    dreaming = server.join(dreams[0]["onlooker"])
    assert dreaming.view["revision"] == 0
    (server.folder / "wake").touch()
    dreaming.until(lambda state: state["view"]["revision"] == 1)

    watcher = server.join(server.table(bots=["quitter", None, None, None])["onlooker"])
    state = watcher.until(lambda state: state["notice"])
    assert state["notice"] == 'The bot "quitter" has failed or is gone, so another stood in.'
    assert state["view"]["to_act"] == 1


def test_a_bot_that_thinks_too_long_is_stopped(monkeypatch, caplog, install):
    install("odd_bots", BOTS, "pinochle_rules.bots", dreamer="Dreamer")
    view = Game(table()).view(1)
    thinker = processes.InWorkers(processes.Workers([]), view.rules)
    asked = thinker.question(view)

    async def dream():
        async with anyio.create_task_group() as tasks:  # Two workers are started in good time.
            tasks.start_soon(thinker.choose, "heuristic", asked)
            tasks.start_soon(thinker.choose, "heuristic", asked)
        monkeypatch.setattr(processes, "SECONDS_TO_THINK", 1)
        return await thinker.choose("dreamer", asked)

    action, is_its_own = anyio.run(dream)
    assert (action in view.legal_actions, is_its_own) == (True, False)
    assert 'The bot "dreamer" made no move. It took over' in caplog.text


def test_a_view_that_cannot_go_to_a_worker_stops_no_game():
    @dataclass(frozen=True)
    class Local:
        pass

    rules = table(
        house=[rule("odd", phase_started=lambda deal: deal.set_state(Local(), public=True))]
    )
    thinker, view = processes.InWorkers(processes.Workers([]), rules), Game(rules).view(1)
    asked = thinker.question(view)
    assert anyio.run(thinker.choose, "heuristic", asked) == (view.legal_actions[0], False)


def test_a_move_that_cannot_be_stored_is_not_made_or_observed(tmp_path):
    heard = []
    rules = table(house=[rule("ears", on_event=lambda event: heard.append(event.type))])
    game, store = Game(rules), SqliteStore(tmp_path / "tables.db", 99)
    playing = seated(store, game)

    def act():
        move = messages.Act(actions=["pass"], revision=0)
        return anyio.run(playing.answer, Link("t", "seat", 1), move)

    store._db.execute("PRAGMA query_only = ON")
    with pytest.raises(PinochleError, match="nothing has changed"):
        act()
    assert "pass" not in heard
    store._db.execute("PRAGMA query_only = OFF")
    assert act() == {"revision": 1}
    assert heard.count("pass") == 1
    assert Game.loads(store.load("t").record, plugins=rules.plugins).revision == 1
    store.close()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("PRAGMA user_version = 99", "has schema version 99, and this version"),
        ("PRAGMA application_id = 7", "is the database of another program"),
    ],
)
def test_a_database_that_is_not_ours_to_read_is_left_alone(server, run, change, words):
    server.lay(Game(Rules.load("two_player")), [None] * 2)
    with closing(sqlite3.connect(server.db)) as db:
        db.execute(change)
    before = server.db.read_bytes()
    assert words in run("serve --port 0 --db tables.db", 2)
    assert server.db.read_bytes() == before


def test_a_database_that_cannot_be_used_is_one_line(server, run):
    (server.folder / "club.toml").write_text('variant = "two_player"\n' * 50)
    assert "(file is not a database)" in run("serve --port 0 --db club.toml", 2)
    assert "(No such file or directory)" in run("serve --port 0 --db no/such.db", 2)
    server.lay(Game(Rules.load("two_player")), [None] * 2)
    with closing(SqliteStore(server.db, 99)):
        assert "is in use by another server" in run("serve --port 0 --db tables.db", 2)


def test_a_move_that_an_observer_makes_is_stored_too(tmp_path):
    def on_event(event, game):
        if event.type == "pass" and game.to_act == 2:
            game.apply("bid 30")

    game, store = (
        Game(table(house=[rule("eager", on_event=on_event)])),
        SqliteStore(tmp_path / "x.db", 99),
    )
    playing = seated(store, game)
    move = messages.Act(actions=["pass"], revision=0)
    assert anyio.run(playing.answer, Link("t", "seat", 1), move) == {"revision": 2}
    assert store.load("t").revision == 2
    store.close()


def test_bots_play_by_the_tables_own_rules_whatever_lies_in_the_folder(
    server, install, tmp_path, monkeypatch
):
    broken = "from pinochle_rules import hookimpl\n@hookimpl\ndef pinochle_deck():\n    1 / 0\n"
    install("club", broken, roundhouse="")
    (folder := tmp_path / "here").mkdir()
    for name in ("random", "signal"):
        (folder / f"{name}.py").write_text("raise SystemExit('not this one')")
    monkeypatch.chdir(folder)
    made = server.start(path=tmp_path).table("check_pinochle", ["heuristic"] * 4)
    state = server.join(made["onlooker"]).until(lambda x: x["view"]["revision"] > 4 or x["notice"])
    assert (state["notice"], server.log) == (None, "")

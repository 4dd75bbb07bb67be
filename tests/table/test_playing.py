"""What each link may do and see, at a real server."""

import json
import re
import sqlite3
import sys
from contextlib import closing

import jsonschema
import pytest
import tomli

from helpers import PRESETS, VARIANTS
from pinochle_rules import Game, Rules, ScoreSheet, View
from serving import Server

CARD = r"\b[ATKQJ9][SHDC]\b"
DEAL = {"bidder": 0, "bid": 28, "meld": [12, 6], "counters": [17, 8]}


@pytest.fixture
def server(running):
    return running


def has_won(state):
    return state["view"]["winners"]


@pytest.mark.parametrize(
    "name", [*VARIANTS, *(pytest.param(each, marks=pytest.mark.slow) for each in PRESETS)]
)
def test_no_message_holds_more_than_its_seat_may_know(server, name):
    others = ["heuristic"] * (Rules.load(name).players - 1)
    made = server.table({"extends": name, "game": {"max_deals": 1}}, [None, *others])
    seat, onlooker, host = map(server.join, (made["seats"][0], made["onlooker"], made["host"]))
    seat.play_until(has_won)
    onlooker.until(has_won)
    host.until(has_won)
    heard = [(0, [*seat.heard]), (None, onlooker.heard), (None, host.heard)]

    game = Game.loads(seat.ask("record")["toml"])
    games = {game.revision: game.copy()}
    for revision in reversed(range(game.revision)):
        game.undo()
        games[revision] = game.copy()
    for who, messages in heard:
        assert game.seed not in json.dumps(messages)
        told = []
        for message in messages:
            rest = {key: x for key, x in message.items() if key not in ("view", "events", "links")}
            assert not re.search(CARD, json.dumps(rest))
            if view := message.get("view"):
                true = games[view["revision"]].view(who).to_dict()
                assert view == true | {"revision": view["revision"]}
                told += message["events"]
        assert told == [each.to_dict() for each in games[max(games)].events(who)]
    jsonschema.validate(seat.view, View.json_schema())
    assert all("links" not in each for each in seat.heard + onlooker.heard)


def test_a_double_click_and_a_stale_tab_act_once(server):
    made = server.table("two_player", [None, None])
    tab, stale = server.join(made["seats"][0]), server.join(made["seats"][0])
    move = {"actions": tab.view["legal_actions"][:1], "revision": 0}
    first, second = tab.send("act", **move), tab.send("act", **move)
    assert tab.reply(first)["result"] == {"revision": 1}
    assert tab.reply(second)["error"]["code"] == "stale"
    assert stale.refused("act", **move)["code"] == "stale"
    assert len(server.join(made["onlooker"]).view["trick"]) == 1


def test_a_link_does_only_what_it_is_for(server):
    made = server.table()
    first, second = map(server.join, made["seats"][:2])
    onlooker, host = server.join(made["onlooker"]), server.join(made["host"])
    move = {"actions": ["pass"], "revision": 0}
    assert second.refused("act", **move)["code"] == second.refused("hint")["code"] == "out_of_turn"
    for client in (onlooker, host):
        refusals = [client.refused("act", **move), *map(client.refused, ("hint", "forfeit"))]
        assert {each["code"] for each in refusals} == {"wrong_link"}
    for client in (first, onlooker):
        refusals = [client.refused("seat", seat=1, bot="random"), client.refused("delete")]
        assert {each["code"] for each in refusals} == {"wrong_link"}
    assert first.refused("record")["code"] == "not_over"
    assert host.refused("replay", game=1, deal=1)["code"] == "not_over"
    assert not Game.loads(host.ask("record")["toml"]).is_over
    assert first.refused("act", actions=["bid 3"], revision=0)["message"] == (
        "You can't bid 3: the minimum bid is 25."
    )

    second.ask("forfeit")
    assert Game.loads(host.ask("record")["toml"]).winners == (0,)
    assert onlooker.refused("record")["code"] == "wrong_link"


def test_a_pass_is_picked_and_hinted_at_as_a_whole(server):
    made = server.table("four_classic")
    seats = [*map(server.join, made["seats"])]
    for seat, action in ((0, "bid 250"), (1, "pass"), (2, "pass"), (3, "pass"), (0, "trump S")):
        seats[seat].until(lambda state: state["view"]["legal_actions"])
        assert seats[seat].state["at_once"] == 1
        seats[seat].act(action)
    assert seats[2].until(lambda state: state["view"]["legal_actions"])["at_once"] == 4
    seats[2].act(*seats[2].ask("hint")["actions"])
    assert seats[2].view["hand_sizes"] == [16, 12, 8, 12]


def test_the_host_gives_a_seat_to_a_bot_and_back(server):
    made = server.table()
    host, away = server.join(made["host"]), server.join(made["seats"][0])
    assert host.state["links"] == {"seats": made["seats"], "onlooker": made["onlooker"]}
    assert host.refused("seat", seat=0, bot="../bot.py")["code"] == "unknown_bot"
    assert host.refused("seat", seat=4, bot=None)["code"] == "bad_seat"
    host.ask("seat", seat=0, bot="heuristic")
    host.until(lambda state: state["view"]["to_act"] == 1)
    assert host.state["links"]["seats"][0] is None
    assert away.refused("forfeit")["code"] == "wrong_link"
    host.ask("seat", seat=0, bot=None)
    away.ask("forfeit")


def test_a_local_plugin_is_offered_and_off_until_it_is_chosen(server):
    offer = server.fetch("/api/offer")[2]
    assert offer["fits"]["forecast"] == ["four_partnership", "three_player"]
    assert (
        "bonus" in offer["schema"]["properties"]["plugins"]["properties"]["forecast"]["properties"]
    )
    plain = server.fetch("/api/rules", {"rules": 'variant = "three_player"'})[2]
    assert Rules.from_toml(plain["toml"]) == Rules.load("three_player")

    made = server.table('variant = "three_player"\n[plugins.forecast]', ["heuristic"] * 3)
    state = server.join(made["onlooker"]).until(lambda state: state["view"]["tricks"])
    assert "forecast" in [each["type"] for each in state["view"]["events"]]
    server.join(made["host"]).send("delete")


def test_a_deleted_table_turns_its_pages_away(server):
    made = server.table()
    seat = server.join(made["seats"][0])
    server.join(made["host"]).send("delete")
    while (message := seat.hear())["type"] == "state":
        pass
    assert message["error"]["code"] == "no_table"
    error = server.join(made["host"]).heard[0]["error"]
    assert (error["code"], error["message"]) == ("no_table", "The host has deleted this table.")
    assert "cut short" in server.join(made["host"][:-1]).heard[0]["error"]["message"]


def test_a_sheet_is_kept_corrected_and_followed(server):
    made = server.table(kind="sheet")
    keeper, onlooker = server.join(made["host"]), server.join(made["onlooker"])
    assert keeper.state["form"]["counters"]["S"] == 25
    assert onlooker.ask("count", cards=["QS", "JD", "9H"], trump="H")["total"] == 5
    assert onlooker.refused("write", revision=0, deal=DEAL)["code"] == "wrong_link"
    wrong = DEAL | {"counters": [17, 7]}
    assert keeper.refused("write", revision=0, deal=wrong)["code"] == "wrong_counters"

    keeper.ask("write", revision=0, deal=DEAL)
    assert keeper.refused("write", revision=0, deal=DEAL)["code"] == "stale"
    keeper.ask("write", revision=1, adjustment={"side": 1, "points": -5, "reason": "renege"})
    assert onlooker.until(lambda state: state["revision"] == 2)["scores"] == [29, 9]
    keeper.ask("write", revision=2, number=1, deal=DEAL | {"bid": 30})
    assert onlooker.until(lambda state: state["revision"] == 3)["scores"] == [-30, 9]
    keeper.ask("write", revision=3, number=2)
    assert ScoreSheet.loads(keeper.ask("record")["toml"]).scores == (-30, 14)


def test_secrets_are_long_and_are_neither_stored_nor_logged(tmp_path):
    server = Server(tmp_path).start()
    try:
        made = server.table()
        secrets = [made["host"], made["onlooker"], *made["seats"]]
        server.join(made["seats"][0]).act()
        server.join(made["host"]).refused("nonsense")
    finally:
        server.kill()
    assert len({*secrets}) == 6
    assert {*map(len, secrets)} == {24}
    written = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Ann" in written
    assert not any(secret.encode() in written for secret in secrets)
    assert sys.platform == "win32" or server.db.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(server.db)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
        ((record,),) = db.execute("SELECT record FROM tables")
    assert len(tomli.loads(record)["seed"]) == 32

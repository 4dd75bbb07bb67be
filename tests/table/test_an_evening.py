"""One game after another at a real server, requests that are sent twice, and looking back."""

import pytest

from helpers import do, extended, played_until, table
from pinochle_rules import Game, ScoreSheet
from pinochle_rules.table import uploads
from pinochle_rules.table.rulebook import Rulebook
from serving import NAMES

pytestmark = pytest.mark.slow
DEAL = {"bidder": 0, "bid": 28, "meld": [12, 6], "counters": [17, 8]}


def test_two_who_play_again_start_one_game_and_the_last_is_kept(running):
    made = running.table("two_player", [None, None])
    ann, bo = map(running.join, made["seats"])
    assert ann.refused("again", game=1)["code"] == "not_over"
    bo.ask("forfeit")
    first = ann.ask("record")["toml"]
    assert running.join(made["onlooker"]).refused("again", game=1)["code"] == "wrong_link"
    ann.ask("again", game=1)
    bo.ask("again", game=1)
    state = running.join(made["seats"][1]).state
    assert (state["game"], state["view"]["dealer"], state["view"]["revision"]) == (2, 0, 0)
    assert [(each["winners"], each["end_reason"]) for each in state["results"]] == [
        ([0], "forfeit")
    ]
    assert ann.until(lambda state: state["game"] == 2)["events"][0]["seq"] == 1
    assert ann.ask("record", game=1)["toml"] == first
    assert (
        ann.refused("record")["code"] == ann.refused("replay", game=2, deal=1)["code"] == "not_over"
    )
    assert ann.refused("review", game=2, deal=1)["code"] == "not_over"
    move = {"actions": state["view"]["legal_actions"][:1], "revision": 0}
    assert (
        bo.refused("act", game=1, **move)["code"]
        == bo.refused("forfeit", game=1)["code"]
        == "stale"
    )
    assert running.fetch("/api/summary", {"secret": made["onlooker"]})[2]["game"] == 2


def test_a_request_with_a_key_takes_effect_once_even_after_a_kill(server):
    made = server.start().table(kind="sheet", key="k" * 32)
    write = {"revision": 0, "deal": DEAL, "key": "a"}
    assert server.join(made["host"]).ask("write", **write) == {"revision": 1}
    server.kill()
    assert server.start().table(kind="sheet", key="k" * 32) == made
    keeper = server.join(made["host"])
    assert keeper.ask("write", **write) == {"revision": 1}
    assert keeper.ask("write", **write | {"revision": 1}) == {"revision": 1}
    assert server.join(made["onlooker"]).refused("write", **write)["code"] == "wrong_link"
    assert len(server.join(made["host"]).state["rows"]) == 1


def test_a_deal_in_play_is_followed_without_its_cards_until_it_is_scored(running):
    made = running.table(kind="sheet")
    keeper, onlooker = running.join(made["host"]), running.join(made["onlooker"])
    seats = [{"meld": 4, "cards": ["QS", "JD", "AH"]}, {}, {"meld": 8}, {"meld": 6}]
    deal = {"bidder": 0, "bid": 28, "seats": seats}
    assert onlooker.refused("draft", revision=0, in_play=deal)["code"] == "wrong_link"
    assert keeper.refused("draft", revision=0, in_play=deal | {"bidder": 4})["code"] == "bad_seat"
    assert keeper.ask("draft", revision=0, in_play=deal) == {"revision": 0}
    state = onlooker.until(lambda state: state["in_play"])
    assert state["outlook"]["needs"] == {"counters": 16, "trick": False, "buried": False}

    keeper.ask("write", revision=0, adjustment={"side": 1, "points": -5, "reason": "renege"})
    assert keeper.until(lambda state: state["rows"])["in_play"]["seats"] == seats
    keeper.ask("write", revision=1, deal=DEAL, seats=seats)
    assert keeper.refused("draft", revision=1, in_play=deal)["code"] == "stale"
    keeper.ask("write", revision=2, deal=DEAL | {"bid": 25}, number=1, insert=True)
    state = onlooker.until(lambda state: state["revision"] == 3)
    assert state["in_play"] is None
    assert [row["seats"] and row["seats"][0] for row in state["rows"]] == [None, None, {"meld": 4}]
    assert not any('"cards": ["QS", "JD"' in str(x).replace("'", '"') for x in onlooker.heard)


@pytest.mark.parametrize("name", ["two_player", "binokel"])
def test_each_step_of_a_finished_game_has_every_hand(running, name):
    game = played_until(extended(name, game={"max_deals": 2}), lambda game: game.is_over)
    made = running.carry_on(game)
    assert running.join(made["onlooker"]).refused("replay", game=1, deal=1)["code"] == "wrong_link"
    seat, told = running.join(made["seats"][0]), []
    for deal in (1, 2):
        found = seat.ask("replay", game=1, deal=deal)
        *steps, last = found["steps"]
        for step in steps:
            assert step["hands"] == [[*hand] for hand in game.at(step["at"]).deal.hands]
        if game.sheet[deal - 1].tally.outcome == "played":
            assert (any(last["hands"]), len(last["trick"])) == (False, game.rules.players)
        assert found["row"] == game.sheet[deal - 1].to_dict()
        told += [event for step in found["steps"] for event in step["events"]]
    assert told == [each.to_dict() for each in game.all_events() if each.type != "hand"]
    for kind in ("replay", "review"):
        assert {seat.refused(kind, game=1, deal=deal)["code"] for deal in (0, 3)} == {"no_deal"}


def test_a_hint_gives_its_reasons(running):
    game = Game(table(passing={"cards": 0}), seed=1, deals=["AH TH KH QH JH 9S 9S JS JS 9C 9C JC"])
    seat = running.join(running.carry_on(do(game, "pass; pass; pass; bid 25"))["seats"][0])
    hint = seat.ask("hint")
    assert hint["actions"] == ["trump H"] == [hint["worths"][0]["action"]]
    assert hint["reasons"] == ["Your hand melds 15, with hearts as trump. You have 5 of that suit."]
    assert hint["worths"][0]["points"] > hint["worths"][1]["points"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251", "cp1252"])
def test_the_page_is_told_of_a_file_that_is_not_unicode(encoding):
    rules = table(name="Клуб" if encoding == "cp1251" else "Café")
    for text in (rules.to_toml(), ScoreSheet(rules).dumps()):
        warning = uploads.opened(Rulebook([]), text.encode(encoding))["warning"]
        assert ("Save it as UTF-8" in (warning or "")) == encoding.startswith("cp")


def test_a_long_sheet_opens_and_a_record_is_held_to_the_limits(running):
    sheet = ScoreSheet(table(game={"target": "none"}), names=NAMES[:4])
    for _ in range(300):
        sheet.adjust(side=0, points=1, reason="x" * 80)
    assert len(text := sheet.dumps()) > 32_768
    assert running.fetch("/api/files", text.encode("utf-16"))[2]["text"] == text
    assert running.join(running.carry_on(sheet)["host"]).state["scores"] == [300, 0]

    record = Game(table(), seed=1, names=NAMES[:4]).dumps()
    sheet.adjust(side=0, points=1, reason="x")
    for bad, words in (
        (sheet.dumps(), "at most 300 rows"),
        (record.replace("max_deals = 100", "max_deals = 201"), "at most 200 deals"),
        (record.replace("[rules]", '[rules]\nextends = "a.toml"'), "but no file"),
        (record.replace("revision = 0", "revision = 9000000000"), "no number over"),
        (record.replace('"Bo"', f'"{"o" * 25}"'), "player 2 must be"),
        (record.replace("format = 1", "format = 2"), "The file has format 2"),
        (record + "#" * 1_000_000, "at most 1,000,000 bytes"),
    ):
        players = [{"name": name} for name in NAMES[:4]]
        for route, body in (
            ("files", bad.encode()),
            ("tables", {"record": bad, "players": players}),
        ):
            assert words in running.fetch(f"/api/{route}", body)[2]["error"]["message"]


def test_a_sheets_file_has_each_players_meld_and_keeps_the_cards_from_onlookers(running):
    made = running.table({"extends": "four_partnership", "game": {"target": 30}}, kind="sheet")
    keeper, onlooker = running.join(made["host"]), running.join(made["onlooker"])
    seats = [{"meld": 4, "melds": ["pinochle"], "cards": ["QS", "JD"]}, {}, {"meld": 8}, {}]
    deal = {"bidder": 0, "bid": 25, "meld": [12, 0], "counters": [20, 5]}
    keeper.ask("write", revision=0, deal=deal, seats=seats)
    keeper.ask("again", game=1)

    def reopened(client, edit=lambda sheet: None):
        sheet = ScoreSheet.loads(client.ask("record", game=1)["toml"])
        edit(sheet)
        return running.join(running.carry_on(sheet)["host"]).state["rows"][0]["seats"]

    assert reopened(keeper) == seats
    assert reopened(onlooker) == [{"meld": 4, "melds": ["pinochle"]}, *seats[1:]]
    assert reopened(keeper, lambda sheet: sheet.replace(1, **deal | {"meld": [10, 0]})) is None


def test_a_seat_or_the_host_renames_a_player_and_the_name_outlasts_a_kill(server):
    made = server.start().table("three_player", [None, None, "random"])
    ann, host = server.join(made["seats"][0]), server.join(made["host"])
    for client in (ann, server.join(made["onlooker"])):
        assert client.refused("rename", seat=1, name="Zoë")["code"] == "wrong_link"
    bad = ((1, "Ann", "bad_names"), (1, " ", "bad_name"), (1, "x" * 99, "bad_name"))
    for seat, name, code in (*bad, (3, "Zoë", "bad_seat")):
        assert host.refused("rename", seat=seat, name=name)["code"] == code
    host.ask("rename", seat=1, name="  Zoë ")
    ann.ask("rename", seat=0, name="Annie")
    server.kill()
    state = server.start().join(made["seats"][1]).state
    assert state["names"] == state["view"]["names"] == ["Annie", "Zoë", "Cy"]


def test_the_host_alone_abandons_a_game_and_the_evening_goes_on(running):
    made = running.table("two_player", [None, None])
    ann, bo, host = map(running.join, (*made["seats"], made["host"]))
    ann.act()
    assert bo.refused("abandon", game=1)["code"] == "wrong_link"
    host.ask("abandon", game=1)
    assert ann.ask("review", game=1, deal=1)["choices"] == 1
    assert bo.ask("replay", game=1, deal=1)["row"] is None
    bo.ask("again", game=1)
    assert host.refused("abandon", game=1)["code"] == "stale"
    (result,) = bo.until(lambda state: state["game"] == 2)["results"]
    assert (result["winners"], result["end_reason"]) == ([], "abandoned")
    assert Game.loads(bo.ask("record", game=1)["toml"]).end_reason == "abandoned"

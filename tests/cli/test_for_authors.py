"""The commands and flags that a plugin's author uses."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import do, table
from pinochle_rules import Game
from pinochle_rules.testing import LAWS

LOSER = """
from pinochle_rules import hookimpl

@hookimpl
def pinochle_after_action(action, deal):
    if action == "trump H":
        deal.hands = (deal.hands[0][1:], *deal.hands[1:])
"""
ENDLESS = """
from pinochle_rules import hookimpl

@hookimpl
def pinochle_perform(deal):
    return deal.phase == "trump"
"""
# Beside any other rule it changes trump in play, so that a row no longer shows what its test saw.
IN_HEARTS = """
from pinochle_rules import DealEnding, hookimpl

hearts = DealEnding("set", "it is hearts", at="meld", when=lambda tally: tally.trump == "H")

@hookimpl
def pinochle_after_action(deal, rules):
    if deal.tricks and len(rules.plugins) > 1:
        deal.trump = "H"
"""


@pytest.mark.slow
def test_check_lists_the_laws_and_what_it_reached(run):
    said = run("check four_classic --games 9")
    assert all(f"ok  {law}" in said for law in LAWS)
    assert "Never answered in concede: pinochle_bonus." in said
    told = json.loads(run("check --games 2 --law games_end --json"))
    assert (told["passed"], told["games"], told["laws"]) == (True, 2, ["games_end"])


@pytest.mark.slow
def test_check_says_when_an_ending_and_its_sheet_disagree_only_in_company(run, tmp_path):
    (tmp_path / "hearts.py").write_text(IN_HEARTS)
    check = "check --plugin hearts.py --law the_score_sheet_agrees"
    told = json.loads(run(f"{check} --games 27 --json"))
    assert (told["passed"], told["company"]["tables"]) == (True, 3)
    words, _, again = told["company"]["disagreements"][0].partition("check again with ")
    assert "an ending and its sheet disagree" in words
    assert "breaks the law" in run(f"check --plugin hearts.py {again}", 1).replace(
        "break ", "breaks "
    )


def test_a_failure_gives_a_command_that_shows_it_again_until_it_is_mended(run, tmp_path):
    (tmp_path / "loser.py").write_text(LOSER)
    said = run("check --plugin loser.py --plugin concede", 1)
    assert 'Plugin "loser" breaks the law cards_are_conserved.' in said
    replay = said.splitlines()[-1].removeprefix("  pinochle ")
    assert "The deal has lost" in run(replay, 1)
    assert json.loads(run(f"{replay} --json", 1))["plugins"] == ["loser"]
    assert "loser: changed the deal [stood]" in run(f"{replay} --trace '1:trump H'", 1)
    (tmp_path / "loser.py").write_text(LOSER.replace('"trump H"', "None"))
    assert "no longer breaks" in run(replay)


@pytest.mark.parametrize(
    ("encoding", "above"), [("utf-16", ""), ("utf-8-sig", ""), ("cp1252", "# Zoë's bug\n\n ")]
)
def test_a_failure_that_was_saved_again_still_has_its_law_tried(run, tmp_path, encoding, above):
    (tmp_path / "loser.py").write_text(LOSER)
    record = json.loads(run("check --plugin loser.py --save it.toml --json", 1))["record"]
    (tmp_path / "it.toml").write_text(above + record, encoding, newline="\r\n")
    assert "breaks the law cards_are_conserved" in run("replay it.toml --plugin loser.py", 1)


@pytest.mark.posix
@pytest.mark.parametrize(("head", "status"), [("# law: cards_are_conserved\n", 1), ("", 0)])
def test_a_record_from_a_pipe_is_read_once(run, tmp_path, head, status):
    (tmp_path / "loser.py").write_text(LOSER)
    record = json.loads(run("check --plugin loser.py --save it.toml --json", 1))["record"]
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w") as pipe:
        pipe.write(head + record.partition("\n")[2])
        pipe.close()
        assert "Deal 1" in run(f"replay /dev/fd/{reading} --plugin loser.py", status)


def test_a_failure_that_cannot_be_saved_where_asked_is_still_told(tmp_path):
    (tmp_path / "loser.py").write_text(LOSER)
    command = [sys.executable, "-m", "pinochle_rules", "check"]
    command += ["--plugin", "loser.py", "--save", "no/where.toml", "--json"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, "cannot be written" in done.stderr) == (1, True)
    assert (tmp_path / json.loads(done.stdout)["file"]).is_file()


def test_a_comment_about_a_law_leaves_a_record_as_it_was(run, tmp_path):
    (tmp_path / "it.toml").write_text("# Law: Grandpa always deals\n" + Game(table()).dumps())
    assert "Deal 1" in run("replay it.toml")


def test_a_house_rules_own_event_called_deal_starts_no_deal(run, tmp_path):
    mine = LOSER.partition("    if")[0] + '    deal.announce("deal", "A deal is struck.")'
    (tmp_path / "mine.py").write_text(mine)
    lines = run("demo two_player --seed 1 --bot random --plugin mine.py").splitlines()
    plain = run("demo two_player --seed 1 --bot random").splitlines()
    assert [x for x in lines if "struck" not in x and "House rules" not in x] == plain


def test_a_failure_as_json_has_the_record_that_was_saved(run, tmp_path):
    (tmp_path / "loser.py").write_text(LOSER)
    told = json.loads(run("check --plugin loser.py --save it.toml --json", 1))
    assert (told["passed"], told["record"]) == (False, (tmp_path / "it.toml").read_text())


def test_a_demo_does_not_hang_on_a_phase_that_never_ends(run, tmp_path, monkeypatch):
    monkeypatch.setattr("pinochle_rules.bots.seats.LONGEST_DEAL", 100)
    (tmp_path / "endless.py").write_text(ENDLESS)
    assert 'still in the phase "trump"' in run("demo --plugin endless.py", 2)


def test_trace_finds_a_score_an_action_or_the_decision_that_is_waiting(run, tmp_path):
    assert "double_set: " in run("demo three_classic --seed 1 --trace 2")
    do(Game(table(house=["bid_steps"]), seed=1), "pass; bid 60").save(tmp_path / "game.toml")
    assert run("replay game.toml --trace 1:2") == run("replay game.toml --trace '1:Bid 60'")
    waiting = json.loads(run("replay game.toml --trace 1:3 --json"))
    assert "multiples of 5" in run("replay game.toml --trace '1:bid 61'")
    assert waiting["calls"][0]["answers"][1]["value"].startswith("65, 70")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("demo --seed 1 --trace last", "Write 3 for the score"),
        ("demo --seed 1 --trace 99", "Deal 99 has not been scored"),
        ("demo --seed 1 --trace 99:1", "no deal 99"),
        ("demo --seed 1 --trace 1:0", "no action 0"),
        ("demo --seed 1 --trace 1:999", "no action 999"),
        ("demo --seed 1 --trace '1:bid 99'", 'It has "bid 25"'),
        ("check --law cards", "no law"),
        ("check --games 0", "at least one game"),
        ("new-plugin ../up", "starts with a letter"),
        ("new-plugin concede", "has a plugin of that name"),
        ("new-plugin random", "another use"),
        ("new-plugin class", "another use"),
        ("new-plugin taken", "is there already"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing_behind(run, tmp_path, line, words):
    (tmp_path / "taken").write_text("mine")
    assert words in run(line, 2)
    assert [each.name for each in tmp_path.iterdir()] == ["taken"]


@pytest.mark.slow
def test_a_new_plugins_tests_pass(run, tmp_path):
    assert str(Path("Lucky-Queen/lucky_queen.py")) in run("new-plugin Lucky-Queen")
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path / "Lucky-Queen", capture_output=True, text=True)
    assert f"{3 + len(LAWS)} passed in" in done.stdout
    said = run("rules Lucky-Queen/table.toml --plugin Lucky-Queen/lucky_queen.py")
    assert "`lucky_queen`: A side that takes every trick scores 20 more." in said

import logging
import subprocess
import sys

import pytest

from helpers import EXAMPLES, do, table
from pinochle_rules import ScoreSheet, load_plugin
from pinochle_rules.testing import check, play_out, play_to, stack

FOLDER = EXAMPLES / "house_rules"


def example(name, variant="four_partnership"):
    return table(variant, [load_plugin(FOLDER / f"{name}.py")])


@pytest.mark.slow
def test_the_six_handed_packages_own_tests_pass():
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=EXAMPLES / "six_handed", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.py")))
def test_an_example_keeps_the_laws_and_each_of_its_hooks_answers(name):
    assert check(example(name), games=18).silent_hooks == {}


@pytest.mark.parametrize(("tricks", "bonus"), [(12, 10), (11, 0)])
def test_a_forecast_is_the_bidders_secret_and_scores_if_true(tricks, bonus):
    game = stack(example("forecast"), {1: "AS TS KS QS JS 9S " * 2})
    do(play_to(game, "forecast", trump="S"), f"forecast {tricks}")
    assert [game.view(seat).shown for seat in (1, 3)] == [{"forecast": tricks}, {}]
    row = play_out(game)
    assert row.points[1] == row.tally.meld[1] + 25 + bonus


def test_every_third_set_of_a_side_is_doubled():
    sheet = ScoreSheet(example("third_set"))
    rows = [sheet.add(bidder=seat, bid=25, outcome="set") for seat in (0, 1, 2, 0, 0)]
    assert [min(row.points) for row in rows] == [-25, -25, -25, -50, -25]


def test_a_pinochle_caught_in_a_trick_scores_for_the_winner():
    game = stack(example("caught_pinochle", "two_player"), {1: "QS", 0: "JD"}, rest="9C")
    assert do(game, "play QS; play JD").view(0).facts == {"caught": (0, 1)}
    assert play_out(game).lines[1][-1].label == "caught a pinochle"


def test_the_log_has_no_secrets(caplog):
    caplog.set_level(logging.INFO, "pinochle.table")
    do(stack(example("table_log")), "bid 25")
    assert caplog.messages == ["Deal 1: Seat 0 deals.", "Seat 1 bids 25."]

import json
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

from helpers import choice, do, play, rule, table, with_rules
from pinochle_rules import Game, Line, load_plugin
from pinochle_rules.review import judging, page
from pinochle_rules.review.reviewing import review

RUN = "AH TH KH QH JH AS AC AD AH 9S JC JD"
AUCTION = "pass; pass; pass; bid 25"


@pytest.fixture(autouse=True)
def _less_effort(monkeypatch):
    monkeypatch.setattr(judging, "_EFFORT_A_DEAL", 20_000)


def wrong_trump(**options):
    """Seat 0 holds a run in hearts, and names clubs."""
    game = Game(table(passing={"cards": 0}), deals=[RUN], **{"seed": 1, **options})
    return do(game, f"{AUCTION}; trump C")


@pytest.fixture
def saved(tmp_path):
    wrong_trump(names=["Ann", "Bob", "Cy", "Di"]).save(tmp_path / "game.toml")


def test_a_blunder_is_listed_with_the_better_move_and_its_cost(run, saved):
    result = json.loads(run("review game.toml --json --workers 1"))
    first = result["mistakes"][0]
    assert [first[x] for x in ("deal", "seat", "action", "better", "at")] == [
        1,
        0,
        "trump C",
        "trump H",
        4,
    ]
    assert 15 < first["low"] < first["cost"] < first["high"]
    assert first["position"] == str(wrong_trump(names=result["names"]).at(4).view(0))
    assert [each["choices"] for each in result["seats"]] == [1, 1, 1, 1]
    costs = [each["cost"] for each in result["mistakes"]]
    assert costs == sorted(costs, reverse=True)


def test_the_terminal_shows_the_position(run, saved):
    said = run("review game.toml --seat 0 --workers 1")
    assert re.search(r"1. Deal 1, trump: Ann\n +Chose +trump clubs\n +Better +trump hearts", said)
    assert "AS 9S AH AH TH KH QH JH AD JD AC JC" in said
    assert "Bob  " not in said.split("Player")[1]
    assert said.endswith("1 clear mistake in 1 choice.\n")


def test_a_choice_is_judged_by_what_the_seat_knew_and_not_by_the_other_hands():
    one, other = wrong_trump(seed=1), wrong_trump(seed=2)
    assert one.deal.hands != other.deal.hands
    assert review(one, 0, 1).to_dict() == review(other, 0, 1).to_dict()


def test_a_sound_choice_is_no_mistake():
    game = do(Game(table(passing={"cards": 0}), seed=1, deals=[RUN]), f"{AUCTION}; trump H")
    assert review(game, 0, 1).mistakes == []


def test_a_pass_is_judged_as_one_set():
    game = do(Game(table(), seed=1, deals=[f"{RUN} | | 9C 9C 9D"]), f"{AUCTION}; trump H")
    do(game, "give 9C; give 9C; give 9D; give 9C; give TH; give 9D")
    result = review(game, 0, 1).to_dict()
    (mistake,) = result["mistakes"]
    assert result["seats"][0]["choices"] == 2
    assert (mistake["action"], len(mistake["actions"])) in (
        ("give TH", 3),
        ("give 9C", 3),
        ("give 9D", 3),
    )
    assert "give TH" not in mistake["better_actions"]


def test_the_two_handed_endgame_is_judged_exactly():
    def findings(seed):
        game = Game(table("two_player"), seed=seed)
        play(game, lambda x: x.phase == "tricks" and len(x.deal.hands[x.to_act]) == 6, seed)
        view = game.view(game.to_act)
        assert judging.judge(view, (choice(game, "search"),)) is None
        return filter(None, (judging.judge(view, (each,)) for each in view.legal_actions))

    found = [each for seed in range(4) for each in findings(seed)]
    assert found
    assert all(each.low == each.cost == each.high > 0 for each in found)


def test_winning_the_game_at_once_is_no_mistake():
    rules = with_rules("two_player", declare_out={})
    game = play(Game(rules, seed=1, scores=[149, 149]), lambda x: choice(x) == "out")
    assert judging.judge(game.view(game.to_act), (choice(game),)) is None
    assert do(game, "out").is_over


def test_a_house_rules_verb_is_weighed_in_the_endgame_too():
    def perform(action, deal):
        deal.declared += ("knock",) * (action == "knock")
        return action == "knock" or None

    knock = rule(
        "knock",
        all_actions=lambda: ["knock"],
        offer=lambda deal: ["knock"] if len(deal.tricks) == 21 and not deal.declared else None,
        perform=perform,
        bonus=lambda tally, side: Line("knock", 9) if tally.declared and side == seat else None,
    )
    game = Game(table("two_player", [knock]), seed=1)
    while "knock" not in game.legal_actions():
        game.apply(game.legal_actions()[0])
    seat = game.to_act
    found = judging.judge(game.view(seat), game.legal_actions()[:1])
    assert found.better == ("knock",)
    assert found.cost >= 9


def test_a_game_with_no_choice_yet_has_a_review_and_a_page(run, tmp_path):
    Game(table(), seed=1).save(tmp_path / "new.toml")
    assert "No choice was judged." in run("review new.toml --report new.html")
    assert "<svg" in (tmp_path / "new.html").read_text()


def test_the_page_has_the_cards_and_a_chart_and_keeps_names_as_text():
    html = page.to_html(review(wrong_trump(names=["<b>Ann", "Bob", "Cy", "Di"]), 0, 1))
    assert "<b>Ann" not in html
    assert html.count('<span title="AH"') == 2
    assert html.count("<polyline") == 2
    assert '<a href="#mistake-1"><title>Deal 1, trump: &lt;b&gt;Ann lost' in html
    assert 'id="mistake-1"' in html


@dataclass(frozen=True)
class Secret:
    number: int = 0


def test_choices_that_allow_no_sample_are_counted_and_told_of():
    hush = rule("hush", perform=lambda deal: deal.set_state(Secret(1)))
    result = review(do(Game(table(house=[hush]), seed=1), "pass; pass; pass"), workers=1)
    (note,) = result.notes()
    assert note.startswith("2 of the choices could not be judged.")
    assert "secret state" in note


def test_ctrl_c_keeps_what_was_found():
    def progress(done, total):
        if done == 2:
            raise KeyboardInterrupt

    result = review(wrong_trump(), workers=1, progress=progress)
    assert [*result.notes()] == ["Stopped early, after 2 of the choices."]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("missing.toml", "missing.toml"),
        ("game.toml --seat 4", "A seat is an int from 0 to 3."),
        ("game.toml --report game.toml", "End it with .html."),
        ("game.toml --report nowhere/page.html", "cannot be written"),
    ],
)
def test_bad_input_is_refused_before_the_work(run, saved, flags, words):
    assert words in run(f"review {flags}", status=2)


@pytest.mark.slow
def test_workers_find_the_same_with_a_local_plugin_and_the_lab_is_not_needed(tmp_path):
    (tmp_path / "ours.py").write_text(
        "from pinochle_rules import hookimpl\n"
        "@hookimpl\ndef pinochle_last_trick_points():\n    return 3\n"
    )
    rules = table(house=[load_plugin(tmp_path / "ours.py")], passing={"cards": 0})
    do(Game(rules, seed=1, deals=[RUN]), f"{AUCTION}; trump C").save(tmp_path / "game.toml")

    def said(first):
        code = f"import sys; {first}; from pinochle_rules.cli import main; main()"
        flags = "review game.toml --seat 0 --plugin ours.py --workers 2 --json --report page.html"
        return subprocess.check_output([sys.executable, "-c", code, *flags.split()], cwd=tmp_path)

    without_lab = said("sys.modules['loky'] = sys.modules['matplotlib'] = None")
    assert said("pass") == without_lab
    assert json.loads(without_lab)["mistakes"][0]["better"] == "trump H"

"""What a web form, a chat loop or numpy hands to the library."""

import json
import threading
from pathlib import Path

import numpy as np
import pytest

from helpers import do, finish_deal, table
from pinochle_rules import (
    Game,
    IllegalAction,
    NotationError,
    Position,
    RecordError,
    Rules,
    ScoreSheet,
    bots,
    lab,
    testing,
)
from pinochle_rules.review.reviewing import review


@pytest.mark.parametrize("line", ["", "  \n", ",", "\ufeff"])
def test_an_empty_line_means_nothing_where_there_is_a_choice(line):
    with pytest.raises(NotationError, match="Nothing was typed"):
        Game(table(), seed=1).view(1).read(line)


def test_a_seat_that_sends_no_action_is_refused():
    with pytest.raises(NotationError, match="No action"):
        Game(table(), seed=1).apply(seat=3)


@pytest.mark.parametrize("name", ["four_no_pass", "two_player", "binokel"])
def test_an_unknown_verb_is_answered_with_the_tables_own(name):
    game = Game(rules := Rules.load(name), seed=1)
    with pytest.raises(NotationError) as caught:
        game.apply("fifty")
    named = {*str(caught.value).split('"')[1::2]} - {"fifty"}
    assert named == {action.verb for action in rules.all_actions}


def of_a_game(whole):
    game = Game(table(), seed=whole(1), dealer=whole(2), scores=map(whole, (5, 7)))
    game.apply("bid 25", seat=whole(3), revision=whole(0))
    refusal = game.refusal("pass", seat=whole(2)).to_dict()
    with pytest.raises(IllegalAction, match="not 0"):
        game.undo(revision=whole(0))
    game.undo(seat=whole(3))
    finish_deal(game)
    game.rename(whole(1), "Zoë")
    told = [each.to_dict() for each in game.events(whole(1), since=whole(3))]
    trace = game.trace_score(whole(1)).to_dict()
    game.forfeit(whole(1))
    return game.dumps(), game.view(whole(1)).to_dict(), told, refusal, trace


def of_a_sheet(whole):
    sheet = ScoreSheet(table(), scores=[*map(whole, (5, 7))])
    figures = {"meld": [*map(whole, (12, 6))], "counters": [*map(whole, (17, 8))]}
    sheet.add(bidder=whole(0), dealer=whole(1), bid=whole(25), **figures)
    sheet.adjust(side=whole(1), points=whole(-5), reason="renege")
    return sheet.dumps(), sheet.entry(whole(1)), sheet.to_rows()


def of_notes(whole):
    hand = do(Game(table(), seed=1), "pass").view(2).hand
    given = {"seat": whole(2), "dealer": whole(0), "deal": whole(2)}
    return Position.from_notes(table(), ["pass"], hand=hand, seed=1, **given).views[0].to_dict()


def of_facts(whole):
    sheet = ScoreSheet(Rules.load("five_called_partner"))
    figures = {"meld": [4, 20, 0, 10, 6], "counters": [5, 20, 5, 12, 8]}
    sheet.add(bidder=1, bid=40, facts={"partner": whole(3)}, **figures)
    sheet.meta["room"] = whole(7)
    return sheet.dumps()


def of_the_apps(whole):
    game = do(Game(table(), seed=1), "pass")
    reviewed = review(game, whole(0), workers=1).to_dict()
    played = lab.simulate(table(), bot="random", deals=whole(2), workers=whole(1)).to_dict()
    checked = testing.check(table(), games=whole(1), laws=["someone_can_act"]).games
    return reviewed, played, checked, bots.get("search", effort=whole(9)).effort


def of_rules(whole):
    rules = table(tricks={"beat_partner": False}, game={"target": whole(100)})
    plays = rules.legal_plays("9H AH", "KH JH", trump="S", partners=[whole(0)])
    return plays, rules.side_of(whole(3)), rules.seats_in(whole(3)), rules.to_dict()


@pytest.mark.parametrize("ask", [of_a_game, of_a_sheet, of_notes, of_facts, of_the_apps, of_rules])
@pytest.mark.parametrize("whole", [np.int64, np.int8])
def test_numpys_integers_do_just_what_pythons_do(ask, whole):
    assert json.dumps(ask(whole)) == json.dumps(ask(int))


@pytest.mark.parametrize("seat", [True, 1.0, np.float64(1), np.True_, np.array([1]), "1"])
def test_what_only_equals_a_seat_is_none(seat):
    with pytest.raises(NotationError, match="no seat"):
        Game(table(), dealer=seat)


def test_the_laws_are_tried_where_no_thread_can_start(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert testing.check(table(), games=2).games == 2


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_save_is_tried_again_while_another_program_holds_the_file(
    tmp_path, monkeypatch, refusals
):
    (file := tmp_path / "game.toml").write_text("Earlier.")
    game, left, rename = Game(table(), seed=1), iter(range(refusals)), Path.replace

    def held(draft, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda _: None)
    if refusals < 5:
        game.save(file)
    else:
        with pytest.raises(RecordError, match="Access is denied"):
            game.save(file)
    assert file.read_text() == (game.dumps() if refusals < 5 else "Earlier.")
    assert [*tmp_path.iterdir()] == [file]

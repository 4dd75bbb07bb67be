"""Stepping through a game, taking moves back, and what an app keeps in the record."""

import datetime as dt
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import VARIANTS, do, finish_deal, in_mid_trick, play, rule, table, with_rules
from pinochle_rules import (
    Game,
    IllegalAction,
    Line,
    NotationError,
    RecordError,
    Rules,
    bots,
)

RULES = table()


def seen(game):
    """All that any seat knows, but the revision."""
    return [game.view(x).to_dict() | {"revision": 0} for x in (*range(game.rules.players), None)]


def code_of(call, *arguments, kind=IllegalAction, **named):
    with pytest.raises(kind) as caught:
        call(*arguments, **named)
    return caught.value.code


@pytest.mark.parametrize("variant", VARIANTS)
def test_history_has_each_turn_and_at_gives_the_game_before_it(variant):
    game, turns, games = Game(table(variant, game={"max_deals": 2}), seed=3), [], []
    while not game.is_over:
        games.append(game.copy())
        turns.append((game.deal.number, game.to_act, game.legal_actions()[-1]))
        game.apply(turns[-1][2])
    assert [(x.deal, x.seat, x.action) for x in game.history] == turns
    assert Game.loads(game.dumps()).history == game.history
    first_of_next = [turn[0] for turn in turns].index(2)
    for count in (0, 1, 17, first_of_next - 1, first_of_next, len(turns)):
        then = game.at(count)
        assert then.dumps() == [*games, game][count].dumps()
        assert then.view(1) == [*games, game][count].view(1)


def test_at_is_a_game_of_its_own_and_refuses_a_place_that_is_not_there():
    game = do(Game(RULES, seed=1), "bid 25; pass; pass")
    game.meta["notes"] = ["a"]
    then = do(game.at(1), "bid 40")
    then.meta["notes"].append("b")
    assert (game.view(0).bid, game.meta, then.view(0).bid) == (25, {"notes": ["a"]}, 40)
    for count in (-1, 4, "1", 1.0, None):
        assert code_of(game.at, count, kind=NotationError) == "no_position"
    game.forfeit(0)
    assert not game.at(3).is_over


def test_a_samples_history_starts_where_it_was_made():
    game = play(Game(RULES, seed=1), in_mid_trick)
    sample = game.view(0).sample(1)
    start, action = seen(sample), sample.legal_actions()[0]
    sample.apply(action)
    assert sample.history == ((1, game.to_act, action),)
    assert seen(sample.at(0)) == start


def test_undo_for_a_seat_goes_back_to_before_its_last_action():
    game = do(Game(RULES, seed=1), "bid 25")
    before = seen(game)
    do(game, "bid 26; pass; pass")
    game.undo(seat=2, revision=4)
    assert (seen(game), game.revision) == (before, 5)
    assert code_of(game.undo, seat=1, revision=4) == "stale"
    assert code_of(game.undo, seat=2) == "nothing_to_undo"
    assert code_of(game.undo, seat=4, kind=NotationError) == "bad_seat"
    assert code_of(game.undo, revision="5", kind=NotationError) == "bad_revision"
    assert (seen(game), game.revision) == (before, 5)


def test_undo_for_a_seat_reaches_into_the_deal_before():
    finish_deal(game := Game(RULES, seed=1))
    count, seat = len(game.history), game.history[-3].seat
    before = seen(game.at(count - 3))
    game.undo(seat=seat)
    assert (seen(game), game.sheet) == (before, ())


def test_a_forfeit_waits_on_the_revision_and_is_that_seats_last_action():
    game = do(Game(RULES, seed=1), "bid 25; pass")
    assert code_of(game.forfeit, 1, revision=1) == "stale"
    game.forfeit(1, revision=2)
    other = game.copy()
    game.undo(seat=1)
    other.undo(seat=2)
    assert [(x.is_over, len(x.history)) for x in (game, other)] == [(False, 2), (False, 1)]


def test_a_refusal_is_the_error_that_apply_would_raise():
    game = Game(RULES, seed=1, names=["Ann", "Bo", "Cy", "Di"])
    assert game.refusal("bid 25") is None
    with pytest.raises(IllegalAction) as caught:
        game.apply("bid 20")
    assert game.refusal("bid 20").to_dict() == caught.value.to_dict()
    assert game.refusal("bid 20").__traceback__ is None
    error = game.refusal("pass", seat=2)
    assert (str(error), error.values) == (
        "It is not your turn: Bo is to act.",
        {"seat": 2, "to_act": 1},
    )
    assert "seat 1 is to act" in Game(RULES).why_not("pass", seat=2)


def test_a_bot_says_that_it_needs_a_view():
    with pytest.raises(IllegalAction, match="A bot needs a View, not a dict") as caught:
        bots.get("random").choose(Game(RULES).view(1).to_dict())
    assert caught.value.code == "bad_view"


META = {
    "chat": 2**62,
    "when": dt.datetime(2026, 1, 2, 3, 4, tzinfo=dt.UTC),
    "day": dt.date(2026, 1, 2),
    "Odd Key": {"deals": [1, 2], "x.y": 'a\nb\r\n\t"é" [\n 1,\n]', "rate": 0.5},
    "players": [{"name": "Ann", "is_bot": False}, {"name": "“Bo”"}],
    "text": "true",
    "none": {},
}


def test_meta_is_kept_as_it_was_given_and_no_view_has_it():
    game = do(Game(RULES, seed=1), "bid 25")
    assert "meta" not in game.dumps()
    plain = game.view(0).dumps()
    game.meta = META
    for again in (Game.loads(game.dumps()), pickle.loads(pickle.dumps(game)), game.copy()):
        assert again.meta == META
        again.meta["players"].clear()
    assert (game.view(0).dumps(), game.revision) == (plain, 1)
    game.undo()
    assert game.meta == META


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (None, "game.meta.a is None"),
        ([1, {2}], r"game.meta.a\[1\] is"),
        ({1: 2}, "has the key 1"),
        ("\ud800", "TOML cannot hold"),
        (dt.datetime(1900, 1, 1, tzinfo=dt.timezone(dt.timedelta(seconds=1172))), "Use UTC"),
        (2**63, "further from 0"),
    ],
)
def test_meta_that_toml_cannot_hold_is_refused_and_the_file_is_left(value, words, tmp_path):
    game, file = Game(RULES), tmp_path / "game.toml"
    game.save(file)
    with pytest.raises(RecordError, match=words):
        game.meta = {"a": value}
    assert game.meta == {}
    game.meta["a"] = value
    assert code_of(game.save, file, kind=RecordError) == "bad_meta"
    assert Game.load(file).meta == {}


def test_a_record_is_played_under_shared_rules_only_if_they_are_its_own(tmp_path):
    plugin = rule("gift", bonus=lambda: Line("gift", 1))
    shared = table(house=[plugin], auction={"minimum": 20})
    finish_deal(game := Game(table(house=[plugin], auction={"minimum": 20}), seed=1))
    game.save(file := tmp_path / "game.toml")
    for again in (Game.loads(game.dumps(), rules=shared), Game.load(file, rules=shared)):
        assert (again.rules is shared, again.sheet) == (True, game.sheet)
    with pytest.raises(RecordError, match=r"auction\.minimum differs") as caught:
        Game.loads(game.dumps(), rules=table(house=[plugin]))
    assert caught.value.code == "wrong_rules"
    for other in (RULES, table("two_player")):
        assert code_of(Game.loads, game.dumps(), rules=other, kind=RecordError) == "wrong_rules"


def test_a_record_that_is_loaded_again_is_checked_again():
    finish_deal(game := Game(with_rules(concede={}), seed=1))
    text = game.dumps()
    assert Game.loads(text).rules is Game.loads(text).rules
    for given in ({}, {"rules": game.rules}):
        for old, new in (("minimum = 25", "minimum = true"), ('seed = "1"', 'seed = "2"')):
            with pytest.raises(RecordError):
                Game.loads(text.replace(old, new), **given)


def test_what_a_seat_saw_before_does_not_change_its_view():
    game = Game(Rules.load("three_player"), seed=1)
    while len(game.sheet) < 2:
        line = game.copy()
        line.apply(game.legal_actions()[-1])
        line.view(0)
        game.apply(game.legal_actions()[0])
        for seat in (game.revision % 3, None):
            if game.revision % 7 or game.phase != "tricks":
                game.view(seat)
            else:
                assert game.view(seat).dumps() == game.at(game.revision).view(seat).dumps()
    assert code_of(game.view, True, kind=NotationError) == "bad_seat"
    assert code_of(game.view, [], kind=NotationError) == "bad_seat"


def test_threads_may_load_one_record_and_look_at_one_game():
    game = play(Game(table(game={"target": 151}), seed=1), in_mid_trick)
    text, right = game.dumps(), [game.at(game.revision).view(seat) for seat in range(4)]

    def look(number):
        return game.view(number % 4), Game.loads(text).view(number % 4)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert [*pool.map(look, range(24))] == [(x, x) for x in right * 6]
    finally:
        sys.setswitchinterval(usual)

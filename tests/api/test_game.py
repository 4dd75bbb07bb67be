import copy
import itertools
import json
import os
import pickle
import subprocess
import sys

import jsonschema
import pytest

from helpers import VARIANTS, do, finish_deal, in_mid_trick, play, reach, refused, table, words
from pinochle_rules import Game, IllegalAction, NotationError, View

RULES = table()


def test_several_actions_are_taken_all_or_none():
    game = Game(RULES, seed=1)
    before = game.dumps()
    with pytest.raises(IllegalAction):
        game.apply("bid 30", "pass", "bid 29")
    assert game.dumps() == before
    assert game.apply("bid 30", "pass") is None
    assert (game.to_act, game.revision) == (3, 2)


def test_a_seat_may_not_go_on_into_anothers_turn():
    game = Game(RULES, seed=1)
    with pytest.raises(IllegalAction, match="not your turn"):
        game.apply("bid 30", "pass", seat=1)
    assert game.revision == 0


def test_the_turn_is_tested_first_so_no_refusal_tells_of_anothers_hand():
    game = play(Game(RULES, seed=1), in_mid_trick)
    waiting = (game.to_act + 1) % 4
    answers = {game.why_not(action, seat=waiting) for action in RULES.all_actions}
    assert answers == {f"It is not your turn: seat {game.to_act} is to act."}
    assert refused(game, "pass", seat=waiting).code == "out_of_turn"


def test_a_stale_request_is_refused_even_after_an_undo():
    game = Game(RULES, seed=1)
    game.apply("pass", revision=0)
    assert refused(game, "pass", revision=0).code == "stale"
    game.undo()
    assert (game.revision, refused(game, "pass", revision=0).code) == (2, "stale")


def test_an_action_of_another_phase_says_what_is_wanted():
    error = refused(Game(RULES), "play AS")
    assert str(error) == "You can't play AS: it is not the time for that. Bid or pass."


def test_errors_keep_their_facts_when_pickled():
    error = pickle.loads(pickle.dumps(refused(Game(RULES), "bid 3")))
    assert (error.code, error.values["minimum"], error.plugin) == ("below_minimum", 25, None)


def test_undo_of_the_last_pass_is_the_auction_again():
    game = do(Game(RULES, seed=1), "bid 25; pass; pass; pass")
    game.undo()
    assert (game.phase, game.to_act) == ("auction", 0)


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(IllegalAction, match="nothing to undo"):
        Game(RULES).undo()


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    game = play(Game(RULES, seed=1), in_mid_trick)
    before = game.dumps()
    finish_deal(duplicate(game))
    assert game.dumps() == before


def test_the_referees_deal_is_a_copy():
    game = Game(RULES, seed=1)
    game.deal.move(game.deal.hand(0), 0, 1)
    assert game.view(None).hand_sizes == (12,) * 4


def test_a_forfeit_at_any_time_loses_the_game_for_that_side():
    game = do(Game(RULES, seed=1, scores=[100, 0]), "bid 30")
    game.forfeit(0)
    assert (game.winners, game.end_reason, game.to_act, game.scores) == (
        (1,),
        "forfeit",
        None,
        (100, 0),
    )
    assert refused(game, "pass").code == "game_over"
    assert Game.loads(game.dumps()).winners == (1,)
    game.undo()
    assert (game.winners, game.to_act, game.revision) == ((), 2, 3)


def test_of_three_the_leader_among_the_rest_wins_a_forfeit():
    game = Game(table("three_player"), scores=[90, 10, 20])
    game.forfeit(0)
    assert game.winners == (2,)


def test_a_seed_deals_the_same_cards_for_ever():
    assert words(Game(RULES, seed=7).view(0).hand) == "AS AS TH KH KD JD AC AC QC JC 9C 9C"


def test_a_deal_depends_only_on_the_seed_and_its_number():
    games = [Game(RULES, seed=7), Game(RULES, seed="7", dealer=2, deals=["AS AS"])]
    for number, game in enumerate(games):
        play(game, lambda game: game.sheet, seed=number)
    assert games[0].deal.hands == games[1].deal.hands != Game(RULES, seed=7).deal.hands


def test_with_no_seed_each_game_gets_a_long_one():
    one, other = Game(RULES), Game(RULES)
    assert (len(one.seed), one.seed != other.seed) == (32, True)


def test_the_hash_seed_does_not_change_a_game():
    script = (
        "import helpers, pinochle_rules as p\n"
        "for name in helpers.VARIANTS:\n"
        "    rules = helpers.table(name, game={'max_deals': 4})\n"
        "    print(helpers.play(p.Game(rules, seed=3)).dumps())"
    )
    records = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        for seed in ("1", "2")
    }
    assert len(records) == 1


def test_stacked_deals_are_filled_from_the_shuffle():
    game = Game(table("three_player"), deals=["AS AS | | QS JD | 9C", "9H 9H"])
    assert game.view(0).hand[:2] == ("AS", "AS")
    assert {"QS", "JD"} <= set(game.view(2).hand)
    assert [each.cards[0] for each in reach(game, "widow").events(1) if each.type == "reveal"] == [
        "9C"
    ]
    finish_deal(game)
    assert game.view(0).hand.count("9H") == 2


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ({"deals": ["", "AS AS | AS"]}, "Stacked deal 2: AS is given 3 times"),
        ({"deals": ["| | | | AS"]}, "pile 5 has too many cards"),
        ({"deals": [words(RULES.deck.cards[:13])]}, "pile 1 has too many cards"),
        ({"deals": "AS | KS"}, "must be a list"),
        ({"dealer": 4}, "no seat 4"),
        ({"scores": [1, 2, 3, 4]}, "one a side"),
        ({"names": ["A", "B"]}, "one a seat"),
        ({"seed": 1.5}, "whole number or text"),
    ],
)
def test_a_game_that_cannot_be_set_up_says_why(setup, said):
    with pytest.raises(NotationError, match=said):
        Game(RULES, **setup)


@pytest.mark.parametrize("seat", [-1, 4, True, "1"])
def test_there_is_no_view_from_a_seat_that_is_not_there(seat):
    for ask in (Game(RULES).view, Game(RULES).events, Game(RULES).forfeit):
        with pytest.raises(NotationError, match="no seat"):
            ask(seat)


def test_events_run_on_across_deals():
    game = Game(RULES, seed=1, names=["{cards}", "B", "C", "D"])
    heard = []
    while len(game.sheet) < 3:
        game.apply(game.legal_actions()[0])
        heard += game.events(2, since=heard[-1].seq if heard else 0)
    assert heard == game.events(2)
    assert [each.seq for each in heard] == list(range(1, len(heard) + 1))
    assert heard[0].text == "Deal 1: {cards} deals."
    assert json.loads(json.dumps(heard[-1].to_dict())) == game.view(2).to_dict()["events"][-1]
    assert game.sheet[0].to_dict() == game.view(2).to_dict()["sheet"][0]
    assert game.events(2, since=40) == heard[40:]
    assert list(game.view(2).events) == heard[-5:]


def test_an_event_has_the_phase_that_it_happened_in():
    game = Game(RULES, seed=1)
    finish_deal(game)
    phases = {event.type: event.phase for event in game.events(None)}
    assert [phases[each] for each in ("hand", "contract", "receive", "meld", "trick", "score")] == [
        *(None, "auction", "passing", "meld", "tricks", None)
    ]


def test_text_too_long_for_an_action_is_refused_before_it_is_read():
    with pytest.raises(NotationError, match="at most 1,000 characters") as caught:
        Game(RULES).apply("pass " + "x" * 10**6)
    assert len(str(caught.value)) < 200


def test_a_view_is_an_immutable_snapshot():
    game = Game(RULES, seed=1)
    view = game.view(1)
    finish_deal(game)
    assert view.to_dict() == Game(RULES, seed=1).view(1).to_dict()
    with pytest.raises(AttributeError):
        view.hand = ()


def test_only_the_seat_to_act_has_actions_and_an_onlooker_has_no_hand():
    game = reach(Game(RULES, seed=1), "trump")
    assert game.view(0).to_dict()["choices"][1] == {
        "text": "trump H",
        "verb": "trump",
        "label": "Name hearts trump",
        "cards": [],
        "stars": [],
        "amount": None,
        "suit": "H",
        "name": None,
        "points": None,
        "number": 2,
    }
    assert game.view(0).prompt == "Name trump."
    assert (game.view(1).legal_actions, game.view(1).choices, game.view(1).prompt) == ((), (), None)
    assert game.view(None).hand == ()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_view_is_plain_json_that_fits_its_schema(variant):
    validator = jsonschema.Draft202012Validator(View.json_schema())
    game = Game(table(variant, game={"max_deals": 2}), seed=1)
    for until in (lambda _: True, in_mid_trick, lambda game: game.sheet, lambda _: False):
        data = play(game, until).view(game.to_act).to_dict()
        assert json.loads(json.dumps(data)) == data
        validator.validate(data)
    assert not validator.is_valid(data | {"hand": "AS"})


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_view_holds_neither_the_seed_nor_another_hand(variant):
    game = Game(table(variant), seed="the secret seed")
    view = game.view(0)
    assert b"secret seed" not in pickle.dumps(view)
    text = json.dumps(view.to_dict())
    # A turned card is shown, and the meld too where nobody acts before it.
    shown = [x for each in view.events if each.type in ("reveal", "meld") for x in each.cards]
    for card in set(game.rules.deck.cards) - {*view.hand, *view.pile("turned"), *shown}:
        assert card not in text


@pytest.mark.parametrize(
    ("rules", "deal", "start", "actions"),
    [
        (table("two_player"), "AS | 9S | 9C KH", ["play 9S"], ["play AS", "draw", "play {}"]),
        (table("three_player"), "| | | KH", ["pass", "pass"], ["bid 20", "bury {}"]),
    ],
)
def test_a_refused_request_does_not_tell_a_seat_the_cards_that_it_would_get(
    rules, deal, start, actions
):
    game = Game(rules, seed=1, deals=[deal])
    game.apply(*start)
    answers = set()
    for card in rules.deck.distinct:
        with pytest.raises(IllegalAction) as caught:
            game.apply(*(each.format(card) for each in actions), "pass", seat=0)
        answers.add((caught.value.code, str(caught.value)))
    assert [code for code, _ in answers] == ["must_look"]


def test_a_seat_gives_its_cards_in_one_request():
    game = reach(Game(RULES, seed=1), "passing")
    game.apply(*game.legal_actions()[:3], seat=2, revision=game.revision)
    assert game.to_act == 0


def test_a_refused_request_does_not_tell_whether_the_partners_meld_would_save_the_bid():
    rules = table(passing={"cards": 0}, plugins={"minimum_meld": {"points": 15}})
    game = do(Game(rules, seed=1, deals=["9S | | AH TH KH QH JH"]), "pass; pass; pass; bid 25")
    assert {len(do(game.copy(), f"trump {suit}").sheet) for suit in "SHDC"} == {0, 1}
    for suit, then in itertools.product("SHDC", ("pass", "play 9S")):
        with pytest.raises(IllegalAction, match="Look at it before"):
            game.apply(f"trump {suit}", then, seat=0)

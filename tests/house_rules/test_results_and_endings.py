"""Worked examples of challenges, what a set pays, reneges, stars, and the ways to end a game."""

import pytest

from helpers import do, refused, scored, table, with_rules
from pinochle_rules import IllegalAction, RulesError, ScoreSheet
from pinochle_rules.testing import play_out, play_to, stack

NO_PASS = {"passing": {"cards": 0}}
MADE = {"bidder": 0, "bid": 25, "meld": [20, 4], "counters": [15, 10]}
SET = MADE | {"bid": 41}
CONCEDED = {"bidder": 0, "bid": 41, "meld": [20, 4], "outcome": "conceded"}
SWEPT = MADE | {"counters": [25, 0], "tricks": [12, 0]}
SPADES = "AS TS KS QS JS 9S " * 2


def asked(bid=40, plugins=None, **options):
    rules = with_rules(tables=NO_PASS, challenge=options, **plugins or {})
    return play_to(stack(rules, {1: SPADES}), "challenge", bid=bid, trump="S")


@pytest.mark.parametrize("bid", [25, 70])
def test_if_the_defenders_give_up_the_bidder_scores_the_meld_or_the_bid(bid):
    game = asked(bid)
    assert (game.to_act, do(game, "give_up").to_act) == (2, 0)
    (row,) = do(game, "give_up").sheet
    assert (row.made, row.points) == (True, (row.tally.meld[0], max(row.tally.meld[1], bid)))
    assert 32 <= row.tally.meld[1] < 70


def test_one_challenge_makes_the_bidder_play_for_so_many_times_the_score():
    game = do(asked(times=2), "give_up; challenge")
    assert (game.phase, game.to_act) == ("tricks", 1)
    row = play_out(game)
    assert row.points[1] == 2 * (row.tally.meld[1] + 25)


@pytest.mark.parametrize(("script", "times"), [("pass; pass", 1), ("pass; challenge", 3)])
def test_where_nobody_gives_up_only_a_challenge_raises_the_stake(script, times):
    row = play_out(do(asked(give_up=False, times=3), script))
    assert row.points[1] == times * (row.tally.meld[1] + 25)


def test_the_bidder_concedes_before_the_defenders_are_asked_and_not_after():
    game = asked(plugins={"concede": {}})
    assert (game.to_act, game.legal_actions()) == (1, ("pass", "concede"))
    assert do(game.copy(), "concede").scores[1] == -40
    assert refused(do(game, "pass; challenge"), "concede").plugin == "challenge"


@pytest.mark.parametrize(
    ("options", "gains"),
    [
        ({"points": 3}, [0, 3, 3]),
        ({"percent_of_bid": 50, "when": "conceded"}, [0, 0, 20]),
        ({"points": 1, "percent_of_bid": 100, "when": "set"}, [0, 42, 0]),
    ],
)
def test_what_the_defenders_gain(options, gains):
    rules, rows = with_rules(set_bonus=options), (MADE, SET, CONCEDED)
    assert [scored(rules, **x).scores[1] - scored(**x).scores[1] for x in rows] == gains


def test_a_flat_moon_is_in_place_of_all_else():
    rules = with_rules(shoot_the_moon={"flat": True}, spades_double={}, set_bonus={"points": 9})
    rows = (SWEPT, SWEPT | {"bid": 99}, MADE)
    points = [scored(rules, declared=["moon"], trump="S", **row).scores for row in rows]
    assert points == [(25, 0), (25, 0), (-50, 0)]


def test_an_open_durch_shows_the_hand_before_the_lead():
    game = play_to(stack(with_rules(tables=NO_PASS, durch={"open": 150}), {1: SPADES}), "trump")
    shown = [x.cards for x in do(game, "open_durch").events(0) if x.type == "reveal"]
    assert (shown, play_out(game).points) == ([game.all_events()[2].cards], (0, 150))


def test_a_bid_out_of_reach_is_set_and_one_just_within_it_is_played():
    rules = with_rules(tables=NO_PASS, out_of_reach={})
    meld = play_out(stack(rules, {1: SPADES}), trump="S").tally.meld
    rows = [play_out(stack(rules, {1: SPADES}), bid=meld[1] + x, trump="S") for x in (25, 26)]
    assert [row.made for row in rows] == [True, False]
    assert (rows[1].tally.outcome, rows[1].points[0]) == ("set", meld[0])
    with pytest.raises(IllegalAction, match="could reach only 45"):
        scored(rules, **MADE | {"bid": 46})


@pytest.mark.parametrize(
    ("variant", "meld", "side", "points"),
    [
        ("four_partnership", [10, 4], 0, (-40, 29)),
        ("four_partnership", [10, 4], 1, (35, -40)),
        ("three_player", [10, 4, 6], 0, (-40, 16, 18)),
        ("three_player", [10, 4, 6], 1, (35, -40, 6)),
    ],
)
def test_a_renege_is_a_set_that_gives_the_others_every_counter(variant, meld, side, points):
    sheet = scored(table(variant, ["renege"]), bidder=0, bid=40, meld=meld, facts={"renege": side})
    assert ScoreSheet.loads(sheet.dumps()).scores == points


def test_after_a_renege_no_counters_are_taken_but_the_bid_is_still_checked():
    with pytest.raises(IllegalAction, match="nothing is counted"):
        scored(with_rules(renege={}), facts={"renege": 0}, **MADE)
    with pytest.raises(IllegalAction, match="the minimum bid is 25"):
        scored(with_rules(renege={}), facts={"renege": 0}, bidder=0, bid=3)


def test_stars_are_gained_and_nobody_pays():
    stars = {"ledger": "stars", "paid_by": "nobody"}
    rules = with_rules(bid_stakes=stars | {"sweep": 10}, game_stakes=stars | {"game": 100})
    assert scored(rules, (140, 0), **SWEPT).ledgers["stars"].sides == (111, 0)


@pytest.mark.parametrize(("start", "winners"), [((78, 0), ()), ((79, 0), (0,)), ((-200, -179), ())])
def test_mercy_by_the_size_of_the_lead(start, winners):
    assert scored(with_rules(mercy={"at": "none", "lead": 100}), start, **MADE).winners == winners


@pytest.mark.parametrize(
    ("or_set", "row", "winners"), [(True, SET, (1,)), (True, MADE, ()), (False, SET, ())]
)
def test_a_side_must_bid_or_set_to_win(or_set, row, winners):
    assert scored(with_rules(bid_out={"or_set": or_set}), (0, 145), **row).winners == winners


@pytest.mark.parametrize(
    ("by", "start", "deals", "winners"),
    [
        ("extra_deal", (0, 0), 1, (0,)),
        ("extra_deal", (0, 21), 2, (0, 1)),
        ("counters", (0, 21), 1, (0,)),
    ],
)
def test_a_tie_after_the_last_deal(by, start, deals, winners):
    rules = with_rules(tables={"game": {"target": "none", "max_deals": 1}}, tie_break={"by": by})
    sheet = scored(rules, start, **MADE)
    while not sheet.is_over:
        sheet.add(outcome="thrown_in")
    assert (len(sheet.rows), sheet.winners) == (deals, winners)


@pytest.mark.parametrize(
    ("options", "row", "winners"),
    [
        ({"sweep": True}, SWEPT, (0,)),
        ({"sweep": True}, SWEPT | {"tricks": [11, 1]}, ()),
        ({"declared": ["moon"]}, SWEPT, ()),
        ({"declared": ["moon"]}, SWEPT | {"declared": ["moon"]}, (0,)),
        ({"melds": ["pinochle"]}, MADE | {"melds": [[], ["pinochle"]]}, (1,)),
    ],
)
def test_what_wins_the_game_at_once(options, row, winners):
    rules = with_rules(instant_win=options, shoot_the_moon={})
    assert scored(rules, **row).winners == winners


def test_a_winning_meld_stops_the_deal_as_it_is_shown():
    win = {"melds": ["double_pinochle"]}
    game = stack(with_rules(tables=NO_PASS, instant_win=win, minimum_meld={}), {2: "QS QS JD JD"})
    assert (play_out(game).tally.outcome, game.winners, game.end_reason) == (
        "stopped",
        (0,),
        "instant_win",
    )
    game = stack(
        with_rules("two_player", instant_win=win), {1: "AS QS QS JD JD", 0: "9S"}, rest="9C"
    )
    assert do(game, "play AS; play 9S; meld double_pinochle QS QS JD JD").winners == (1,)


@pytest.mark.parametrize(
    "plugins",
    [
        {"instant_win": {"melds": ["double_run"]}},
        {"instant_win": {"declared": ["moon"]}},
        {"bid_stakes": {"declared": {"moon": 1}}},
    ],
)
def test_a_meld_or_a_promise_that_the_table_lacks_is_refused(plugins):
    with pytest.raises(RulesError, match=r"double_run|moon"):
        table(plugins=plugins)


@pytest.mark.parametrize("shown", [True, False])
@pytest.mark.parametrize(
    ("name", "bid", "outcome"), [("meld_makes_bid", 25, "played"), ("out_of_reach", 30, "set")]
)
def test_meld_under_a_minimum_neither_makes_a_bid_nor_brings_it_within_reach(
    shown, name, bid, outcome
):
    minimum = {"points": 99, "sets_bidder": False, "shown": shown}
    rules = with_rules(tables=NO_PASS, minimum_meld=minimum, **{name: {}})
    assert play_out(stack(rules, {1: SPADES}), bid=bid, trump="S").tally.outcome == outcome


def test_a_sheet_takes_the_winning_meld_of_a_bidder_who_alone_melds():
    rules = with_rules(bidder_melds={}, instant_win={"melds": ["run"]})
    assert scored(rules, outcome="stopped", melds=[[], ["run"]]).winners == (1,)


def test_counters_that_score_for_nobody_break_no_tie():
    tables = {"game": {"max_deals": 1}}
    rules = with_rules(
        "three_player", tables, tie_break={"by": "counters"}, burying={"counters": "nobody"}
    )
    sheet = scored(rules, bidder=0, bid=20, meld=[12, 10, 0], counters=[9, 11, 2], buried=3)
    assert (sheet.scores, sheet.winners) == ((21, 21, 2), (1,))


def test_a_renege_costs_no_other_side_its_meld_and_spares_no_missed_moon():
    rules = with_rules("three_player", renege={}, minimum_counters={"points": 5})
    assert scored(rules, bidder=0, bid=25, meld=[10, 8, 12], facts={"renege": 1}).scores == (
        35,
        -25,
        12,
    )
    rules, row = (
        with_rules(renege={}, shoot_the_moon={}),
        {"bidder": 0, "bid": 25, "declared": ["moon"]},
    )
    assert [scored(rules, facts={"renege": x}, **row).scores[0] for x in (0, 1)] == [-50, 50]

import pytest

from helpers import do, scored, table, with_rules
from pinochle_rules import IllegalAction, Rules, ScoreSheet
from pinochle_rules.testing import play_out, stack

MADE = {"bidder": 0, "bid": 25, "meld": [10, 4], "counters": [15, 10]}  # It scores 25 and 14.
SET = MADE | {"bid": 30}  # It scores -30 and 14.


@pytest.mark.parametrize(
    ("points", "scores"), [(10, (25, 14)), (11, (25, 0)), (15, (25, 0)), (16, (-25, 0))]
)
def test_minimum_counters_takes_all_from_a_side_below_it(points, scores):
    assert scored(with_rules(minimum_counters={"points": points}), **MADE).scores == scores


def test_minimum_counters_sets_a_bidder_whose_meld_covers_the_bid():
    assert scored(with_rules(minimum_counters={}), **MADE | {"meld": [60, 0]}).scores == (-25, 0)


def test_minimum_counters_has_no_say_in_a_deal_that_is_not_played():
    row = {"bidder": 0, "bid": 25, "meld": [0, 4], "outcome": "conceded"}
    assert scored(with_rules(minimum_counters={}), **row).scores == (-25, 4)


@pytest.mark.parametrize(
    ("save_meld", "counters", "tricks", "scores"),
    [
        ("trick", [18, 7, 0], [11, 4, 0], (28, 11, 13)),
        ("trick", [25, 0, 0], [14, 1, 0], (35, 4, 6)),
        ("trick", [25, 0, 0], [15, 0, 0], (35, 0, 0)),
        ("counter", [25, 0, 0], [14, 1, 0], (35, 0, 0)),
        ("counter", [24, 1, 0], [14, 1, 0], (34, 5, 7)),
        ("trick", [0, 20, 5], [0, 10, 5], (-20, 29, 31)),
    ],
)
def test_pooled_defence_shares_tricks_and_counters(save_meld, counters, tricks, scores):
    rules = with_rules("three_player", {"scoring": {"save_meld": save_meld}}, pooled_defence={})
    row = {"bidder": 0, "bid": 20, "meld": [10, 4, 6], "counters": counters, "tricks": tricks}
    assert scored(rules, **row).scores == scores


def test_pooled_counters_are_rounded_once_and_the_row_says_what_was_taken():
    rules = table("three_player", ["round_counters", "pooled_defence"])
    row = scored(rules, bidder=0, bid=20, counters=[17, 4, 4]).rows[0]
    assert (row.points, row.lines[1][1].label) == ((20, 10, 10), "counters (4 taken)")


@pytest.mark.parametrize(
    ("row", "trump", "scores"),
    [(MADE, "S", (50, 14)), (SET, "S", (-60, 14)), (MADE, "H", (25, 14))],
)
def test_spades_double_doubles_the_bidders_side_alone(row, trump, scores):
    assert scored(with_rules(spades_double={}), trump=trump, **row).scores == scores


def test_spades_double_asks_a_score_sheet_for_the_trump():
    with pytest.raises(IllegalAction, match="give the trump"):
        scored(with_rules(spades_double={}), **MADE)


def test_double_set_doubles_only_a_set_that_is_played_out():
    rules = with_rules(double_set={})
    assert [scored(rules, **row).scores for row in (MADE, SET)] == [(25, 14), (-60, 14)]
    for outcome in ("conceded", "set"):
        assert scored(rules, bidder=0, bid=30, outcome=outcome).scores == (-30, 0)


def test_a_set_in_spades_at_three_classic_costs_four_bids_or_two_if_conceded():
    rules = Rules.load("three_classic")
    assert play_out(stack(rules), bid=990, trump="S").points[1] == -3960
    game = do(stack(rules, rest="9C 9C 9D"), "bid 990; pass; pass; trump S")
    assert do(game, "bury 9C; bury 9C; bury 9D; concede").scores[1] == -1980


@pytest.mark.parametrize(
    ("options", "counters", "scores"),
    [({}, [7, 18], (10, 20)), ({}, [6, 19], (0, 20)), ({"up_from": 5}, [5, 20], (10, 20))],
)
def test_round_counters(options, counters, scores):
    assert (
        scored(with_rules("two_player", round_counters=options), counters=counters).scores == scores
    )


def test_counters_are_rounded_before_the_bid_is_judged():
    rules = with_rules(round_counters={})
    assert scored(rules, **MADE).scores == (-25, 14)
    assert scored(rules, **SET | {"counters": [17, 8]}).scores == (30, 14)


@pytest.mark.parametrize(
    ("start", "target", "winners"),
    [
        ([125, 135], 150, (0,)),
        ([125, 136], 175, ()),
        ([150, 136], 175, (0,)),
        ([149, 161], 175, (1,)),
        ([150, 161], 200, ()),
    ],
)
def test_raise_target_rises_until_at_most_one_side_has_it(start, target, winners):
    sheet = scored(with_rules(raise_target={}), start, **MADE)
    assert (sheet.target, sheet.winners) == (target, winners)


def test_a_raised_target_is_public_and_lasts():
    game = stack(with_rules("two_player", raise_target={"by": 500}), scores=[149, 149])
    play_out(game)
    play_out(game)
    assert (game.view(None).target, game.is_over) == (650, False)


@pytest.mark.parametrize(
    ("start", "row", "winners"),
    [([0, 140], MADE, ()), ([200, 0], SET, ()), ([125, 200], MADE, (0,)), ([124, 0], MADE, ())],
)
def test_bid_out_gives_the_game_only_to_a_bidder_who_makes_it(start, row, winners):
    for both_out in ("bidder", "higher"):
        rules = with_rules(tables={"game": {"both_out": both_out}}, bid_out={})
        assert scored(rules, start, **row).winners == winners


def test_bid_out_gives_way_to_max_deals():
    sheet = scored(with_rules(tables={"game": {"max_deals": 1}}, bid_out={}), **SET)
    assert (sheet.winners, sheet.end_reason) == ((1,), "max_deals")


@pytest.mark.parametrize(("start", "winners"), [([-120, 0], (1,)), ([-119, 0], ())])
def test_mercy_ends_the_game_at_its_mark(start, winners):
    sheet = scored(with_rules(mercy={}), start, **SET)
    assert (sheet.winners, sheet.end_reason) == (winners, "mercy" if winners else None)


@pytest.mark.parametrize("order", [1, -1])
def test_mercy_comes_before_raise_target_and_bid_out(order):
    rules = table("three_player", ["mercy", "raise_target", "bid_out"][::order])
    sheet = ScoreSheet(rules, scores=[130, 160, -150])
    sheet.add(bidder=0, bid=20, counters=[25, 0, 0])
    assert (sheet.winners, sheet.end_reason, sheet.target) == ((1,), "mercy", 150)


@pytest.mark.parametrize("order", [1, -1])
def test_raise_target_comes_before_bid_out(order):
    assert not scored(table(house=["raise_target", "bid_out"][::order]), [130, 140], **MADE).is_over

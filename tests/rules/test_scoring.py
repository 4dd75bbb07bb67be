import pytest

from helpers import do, play, scored, table
from pinochle_rules import Game, IllegalAction, NotationError, ScoreSheet

THREE = table("three_player")


def test_a_side_that_reaches_its_bid_scores_everything():
    assert scored(bidder=0, bid=28, meld=[12, 6], counters=[17, 8]).scores == (29, 14)


def test_the_bid_is_made_by_meld_and_counters_together_and_exactly_is_enough():
    assert scored(bidder=3, bid=29, meld=[6, 12], counters=[8, 17]).scores == (14, 29)


def test_a_side_that_is_set_loses_its_bid_and_the_other_scores_what_it_made():
    sheet = scored(bidder=2, bid=30, meld=[12, 6], counters=[17, 8])
    assert (sheet.scores, sheet.rows[0].made) == ((-30, 14), False)


def test_a_side_with_no_trick_loses_its_meld():
    sheet = scored(bidder=0, bid=25, meld=[2, 20], counters=[25, 0], tricks=[12, 0])
    assert sheet.scores == (27, 0)
    assert sheet.rows[0].lines[1][0].label == "meld of 20 lost: no trick taken"


def test_a_bidder_with_no_trick_loses_its_meld_too():
    sheet = scored(bidder=0, bid=25, meld=[100, 0], counters=[0, 25], tricks=[0, 12])
    assert sheet.scores == (-25, 25)


@pytest.mark.parametrize(
    ("save_meld", "no_trick", "empty_trick"), [("trick", 0, 9), ("counter", 0, 0), ("always", 9, 9)]
)
def test_each_choice_of_save_meld(save_meld, no_trick, empty_trick):
    rules = table(scoring={"save_meld": save_meld})
    row = {"bidder": 0, "bid": 25, "meld": [0, 9], "counters": [25, 0]}
    assert scored(rules, **row, tricks=[12, 0]).scores[1] == no_trick
    assert scored(rules, **row, tricks=[11, 1]).scores[1] == empty_trick


def test_buried_counters_help_to_make_the_bid():
    row = {"bidder": 1, "bid": 20, "meld": [0, 8, 0], "counters": [6, 10, 7], "buried": 2}
    assert scored(THREE, **row).scores == (6, 20, 7)


@pytest.mark.parametrize(("save_meld", "tricks"), [("trick", [0, 7, 8]), ("counter", [1, 7, 7])])
def test_buried_counters_do_not_save_meld(save_meld, tricks):
    rules = table("three_player", scoring={"save_meld": save_meld})
    row = {"bidder": 0, "bid": 20, "meld": [30, 0, 0], "counters": [0, 11, 11], "buried": 3}
    assert scored(rules, **row, tricks=tricks).scores[0] == -20


def test_each_defender_scores_alone_and_needs_a_trick_of_their_own():
    sheet = scored(THREE, bidder=0, bid=20, meld=[9, 4, 6], counters=[15, 10, 0], tricks=[9, 6, 0])
    assert sheet.scores == (24, 14, 0)


def test_two_handed_nobody_is_set():
    assert scored(table("two_player"), meld=[0, 8], counters=[1, 24]).scores == (1, 32)


def ends(start, rules=None, bid=25):
    """Seat 0 bids, and the sides take 30 and 15."""
    return scored(rules, start, bidder=0, bid=bid, meld=[15, 5], counters=[15, 10]).winners


def test_the_game_is_to_150_and_landing_on_it_ends_the_game():
    assert ends([119, 75]) == ()
    assert ends([120, 75]) == (0,)


def test_a_bidder_who_makes_the_bid_and_has_the_target_wins_whatever_the_others_have():
    assert ends([120, 149]) == (0,)


def test_a_table_may_give_the_game_to_the_higher_total():
    assert ends([120, 149], table(game={"both_out": "higher"})) == (1,)


def test_defenders_can_go_out():
    assert ends([0, 140]) == (1,)


def test_a_bidder_who_is_set_does_not_go_out_first():
    assert ends([190, 149], bid=31) == (1,)


def test_with_a_tie_at_the_top_play_goes_on():
    assert ends([130, 145], table(game={"both_out": "higher"})) == ()
    assert scored(THREE, [0, 145, 145], bidder=0, bid=20, counters=[15, 5, 5]).winners == ()


def test_after_max_deals_the_highest_total_wins_and_tied_sides_share():
    rules = table(game={"max_deals": 1})
    assert (ends([0, 20], rules), ends([0, 15], rules)) == ((1,), (0, 1))


def test_on_the_last_deal_the_bidder_still_goes_out_first():
    assert ends([120, 149], table(game={"max_deals": 1})) == (0,)


def test_thrown_in_deals_count_toward_max_deals():
    game = Game(table(auction={"all_pass": "redeal"}, game={"max_deals": 2}))
    do(game, ";".join(["pass"] * 8))
    assert (game.winners, game.end_reason) == ((0, 1), "max_deals")


def test_scores_are_checked_only_after_a_deal():
    game = play(Game(table("two_player"), seed=1, scores=[149, 0]))
    assert (game.winners, game.end_reason, sum(game.sheet[0].tally.tricks)) == ((0,), "target", 24)


def test_a_conceded_deal_sets_the_bidder_and_the_others_keep_their_meld():
    assert scored(bidder=1, bid=40, meld=[6, 9], outcome="conceded").scores == (6, -40)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"counters": [17, 7]}, "add up to 24, and a deal has 25"),
        ({"counters": [26, -1]}, "whole numbers from 0"),
        ({"counters": [25]}, "2 whole numbers, one a side"),
        ({"meld": [1.5, 2]}, "2 whole numbers"),
        ({"tricks": [8, 5]}, "add up to 13, and a deal has 12"),
        ({"tricks": [1, 1]}, "add up to 2"),
        ({"meld": {0: 12, 1: 6}}, "must be a list"),
        ({"tricks": [12, 0]}, "must have taken a trick"),
        ({"bid": 24}, "minimum bid is 25"),
        ({"bid": None}, "needs a bidder and a bid"),
        ({"counters": [16, 8], "buried": 1}, "buried cards are worth at most 0"),
        ({"outcome": "conceeded"}, 'Did you mean "conceded"'),
        ({"outcome": "conceded"}, "not played out has no counters"),
        ({"outcome": "thrown_in"}, "has no bidder"),
        ({"declared": "moon"}, "list of words"),
    ],
)
def test_an_impossible_row_is_refused_and_the_sheet_is_unchanged(change, words):
    sheet = ScoreSheet(table())
    with pytest.raises(IllegalAction, match=words):
        sheet.add(**{"bidder": 0, "bid": 28, "meld": [12, 6], "counters": [17, 8]} | change)
    assert (sheet.rows, sheet.scores) == ((), (0, 0))


def test_a_sheet_refuses_a_seat_or_a_bid_that_the_table_has_not():
    with pytest.raises(NotationError, match="no seat 4"):
        scored(bidder=4, bid=25, counters=[20, 5])
    with pytest.raises(IllegalAction, match="no bidder"):
        scored(table("two_player"), bidder=0, bid=25, counters=[20, 5])


def test_a_sheet_takes_no_row_after_the_game_is_over():
    sheet = scored(None, [140, 0], bidder=0, bid=25, counters=[25, 0])
    with pytest.raises(IllegalAction, match="over"):
        sheet.add(bidder=0, bid=25, counters=[25, 0])

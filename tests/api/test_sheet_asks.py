"""A score sheet asks where it would have to guess, and only there."""

import re

import pytest

from helpers import extended, rule, scored, table
from pinochle_rules import Game, IllegalAction, Line, RecordError, Rules, ScoreSheet

CHECKS = Rules.load("check_pinochle")
ALL_COUNTERS = {"bidder": 0, "bid": 250, "melds": [["run"], ["aces"]], "counters": [250, 0]}
MISDEAL = {"outcome": "thrown_in", "declared": ["misdeal"]}
FOUR = {"seats": {"players": 4, "dealt_in": 3}}
BONUS = {"misdeal": {}, "set_bonus": {"points": 3}}


def code_of(enter, **row):
    with pytest.raises(IllegalAction) as caught:
        enter(**row)
    return caught.value.code


def test_it_asks_whether_a_side_with_no_counters_took_a_trick():
    sheet = ScoreSheet(CHECKS)
    with pytest.raises(IllegalAction, match="whether side 1 took a trick"):
        sheet.add(**ALL_COUNTERS)
    assert sheet.rows == ()
    sheet.add(**ALL_COUNTERS, tricks=[11, 1])
    assert sheet.ledgers["checks"].sides == (4, -4)
    for correct in (sheet.replace, sheet.insert):
        assert code_of(correct, number=1, **ALL_COUNTERS) == "tricks_needed"
    sheet.replace(1, **ALL_COUNTERS, tricks=[12, 0])
    assert sheet.ledgers["checks"].sides == (11, -11)


@pytest.mark.parametrize(
    ("rules", "row", "scores"),
    [
        (table(), {"bid": 25, "meld": [8, 0], "counters": [25, 0]}, (33, 0)),
        (
            table(scoring={"save_meld": "counter"}),
            {"bid": 25, "meld": [8, 9], "counters": [25, 0]},
            (33, 0),
        ),
        # Every card of this deck has points, so a side with none took no trick.
        (
            extended("binokel"),
            {"bid": 150, "meld": [0, 40, 0], "counters": [150, 0, 100]},
            (150, 0, 100),
        ),
    ],
)
def test_it_does_not_ask_if_the_answer_changes_nothing(rules, row, scores):
    assert scored(rules, bidder=0, **row).scores == scores


def test_it_asks_for_the_tricks_that_a_strangers_rule_counts():
    each = rule("each", bonus=lambda tally, side: Line("tricks", tally.tricks[side]))
    sheet, row = ScoreSheet(table(house=[each])), {"bidder": 0, "bid": 25, "counters": [15, 10]}
    assert code_of(sheet.add, **row) == "tricks_needed"
    assert sheet.add(**row, meld=[10, 0], tricks=[7, 5]).points == (32, 15)


def test_a_row_that_is_typed_into_a_file_is_asked_too():
    text = scored(CHECKS, **ALL_COUNTERS, tricks=[12, 0]).dumps()
    with pytest.raises(RecordError, match=r"row 1: .* took a trick"):
        ScoreSheet.loads(re.sub(r"(?m)^(tricks|scores) = \[.*\n", "", text))


def test_it_asks_for_the_meld_if_named_melds_may_share_cards():
    row = {"bidder": 0, "bid": 250, "counters": [150, 100]}
    with pytest.raises(IllegalAction, match="come to 350 if they share cards, and to 390 if not"):
        scored(
            CHECKS,
            **row,
            melds=[
                [
                    "run",
                    "roundhouse",
                ],
                [],
            ],
        )
    assert scored(CHECKS, **row, melds=[["run", "roundhouse"], []], meld=[350, 0]).scores[0] == 500
    assert scored(CHECKS, **row, melds=[["kings", "roundhouse"], []]).scores[0] == 470
    assert CHECKS.count_named(["run", "run", "marriage", "marriage", "pinochle"]) == 380


@pytest.mark.parametrize("thrown_in", [MISDEAL, {"outcome": "thrown_in"}])
def test_after_a_misdeal_the_dealer_is_the_one_that_the_game_would_have(thrown_in):
    rules = table("three_player", plugins=BONUS, **FOUR)
    game = Game(rules, seed=1, deals=["| 9S 9S 9H 9H 9D"])
    game.apply("misdeal")
    sheet = scored(rules, **thrown_in)
    row = sheet.add(bidder=2, bid=20, outcome="set")
    assert (row.tally.dealer, row.points) == (game.deal.dealer, (0, 3, -20, 3))
    assert [sheet.dealer_due(1), sheet.dealer_due(2), sheet.dealer_due()] == [0, 0, 1]


def test_it_asks_if_the_deal_may_have_been_thrown_in_for_another_reason():
    rules = table("three_player", plugins=BONUS, auction={"all_pass": "redeal"}, **FOUR)
    sheet, row = scored(rules, outcome="thrown_in"), {"bidder": 2, "bid": 20, "outcome": "set"}
    assert (sheet.dealer_due(), code_of(sheet.add, **row)) == (None, "dealer_needed")
    assert sheet.add(**row, dealer=1).points == (3, 0, -20, 3)


def test_a_strangers_rule_passes_the_deal_on_a_sheet_too():
    to_bidder = rule("to_bidder", next_dealer=lambda deal: deal.bidder)
    sheet = scored(table("three_player", [to_bidder], **FOUR), bidder=2, bid=20, outcome="set")
    assert sheet.add(outcome="thrown_in").tally.dealer == 2


def test_if_that_goes_by_the_cards_the_sheet_asks_where_the_dealer_counts():
    def bonus(tally, side):
        return Line("dealt", 2) if tally.outcome == "played" and side == tally.dealer % 2 else None

    winner = rule("winner", next_dealer=lambda deal: deal.tricks[-1].winner if deal.tricks else 0)
    row = {"bidder": 0, "bid": 25, "meld": [10, 0], "counters": [15, 10]}
    assert scored(table(house=[winner]), **row).add(**row).points == (25, 10)
    sheet = scored(table(house=[winner, rule("dealt", bonus=bonus)]), **row)
    sheet.add(outcome="thrown_in")
    assert code_of(sheet.add, **row) == "dealer_needed"
    assert sheet.add(**row, dealer=3).points == (25, 12)


def test_a_sheet_keeps_your_own_data():
    sheet = ScoreSheet(table())
    sheet.meta["club"] = {"night": 3}
    sheet.copy().meta["club"]["night"] = 4
    assert ScoreSheet.loads(sheet.dumps()).meta == {"club": {"night": 3}}


@pytest.mark.parametrize(
    ("variant", "counters", "tricks"),
    [("four_partnership", [13, 12], [7, 5]), ("three_player", [12, 7, 6], [4, 7, 4])],
)
def test_it_asks_for_the_tricks_under_a_rule_that_pays_for_an_exact_count(
    variant, counters, tricks
):
    seven = rule(
        "seven", bonus=lambda tally, side: Line("seven", 5) if tally.tricks[side] == 7 else None
    )
    sheet = ScoreSheet(table(variant, [seven]))
    row = {"bidder": 0, "bid": 25, "counters": counters}
    assert code_of(sheet.add, **row) == "tricks_needed"
    assert Line("seven", 5) in sheet.add(**row, tricks=tricks).lines[tricks.index(7)]


def test_it_asks_how_many_tricks_a_side_with_no_counters_took():
    two = rule("two", saves_meld=lambda tally, side: tally.tricks[side] >= 2)
    sheet = ScoreSheet(table(house=[two]))
    assert code_of(sheet.add, bidder=0, bid=25, meld=[10, 4], counters=[25, 0]) == "tricks_needed"

import pytest

from helpers import VARIANTS, choice, do, four_at_tricks, play, rule, table
from pinochle_rules import Game, IllegalAction, Line, PinochleError, bots
from pinochle_rules.bots.evidence import average, gap


def evaluate(game, seed=1, effort=500):
    return bots.get("search", seed=seed, effort=effort).evaluate(game.view(game.to_act))


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_legal_action_has_a_worth_and_the_best_is_first(variant):
    game = play(Game(table(variant), seed=1), lambda game: len(game.deal.tricks) == 8)
    worths = evaluate(game)
    points = [each.points for each in worths.values()]
    assert {*worths} == {*game.legal_actions()}
    assert points == sorted(points, reverse=True)
    assert all(each.low <= each.points <= each.high for each in worths.values())
    assert next(iter(worths.values())).is_close
    assert worths == evaluate(game)


def test_every_bid_has_a_worth_and_a_wild_one_loses_about_its_amount():
    game = Game(
        table("three_player"), seed=1, deals=["| 9S 9S 9H 9H 9D 9D 9C 9C JS JS JH JH QC QH KD"]
    )
    worths = evaluate(game)
    assert {*worths} == {*game.legal_actions()}
    assert worths["pass"].is_close
    assert not worths["bid 70"].is_close
    assert worths["bid 70"].points - worths["bid 80"].points == pytest.approx(10, abs=3)


def test_the_points_are_those_that_the_table_scores():
    prize = rule("prize", bonus=lambda side: Line("prize", 30) if side == 0 else None)
    hand = ["KS QS 9S AH TH JH 9H KD JD 9D JC 9C"]
    plain, richer = (
        evaluate(do(Game(rules, seed=1, deals=hand), "pass; pass; pass; bid 25; trump S"))
        for rules in (table(house=x, passing={"cards": 0}) for x in ([], [prize]))
    )
    assert richer["play AH"].points - plain["play AH"].points == pytest.approx(30)


def test_a_concession_has_no_luck_in_it():
    game = Game(table(passing={"cards": 0}, plugins={"concede": {}}), seed=2)
    worth = evaluate(do(game, "pass; pass; pass; bid 25; trump S"))["concede"]
    assert (worth.low, worth.high) == (worth.points, worth.points)
    assert worth.points == -25 - do(game, "concede").sheet[0].points[1]


@pytest.mark.slow
def test_it_goes_by_the_view_alone():
    one, other = (Game(table("three_player"), seed=x, deals=[f"| {HAND}"]) for x in (1, 2))
    assert one.deal.hands != other.deal.hands
    assert evaluate(one, effort=1)["pass"] == evaluate(other, effort=1)["pass"]


HAND = "AH TH KH QH JH AS AC AD 9S 9C JD JC QC KD TS"


def test_two_cards_that_come_to_the_same_are_a_toss_up_and_a_blunder_is_not():
    game = four_at_tricks("AH | 9H | JH | TH QH JH AS AS TS TS KS KS QS QS JS")
    worths = evaluate(do(game, "play AH; play 9H; play JH"), effort=3000)
    assert [worths[f"play {x}"].is_close for x in ("JH", "QH", "TH")] == [True, True, False]


def test_the_two_handed_endgame_is_exact():
    game = Game(table("two_player"), seed=3)
    play(game, lambda game: game.phase == "tricks" and len(game.deal.hands[game.to_act]) == 5, 3)
    seat, worths = game.to_act, evaluate(game)
    assert all(each.low == each.high for each in worths.values())
    while not game.sheet:
        game.apply(choice(game, "search"))
    points = game.sheet[0].points
    assert points[seat] - points[1 - seat] == next(iter(worths.values())).points


def test_it_needs_a_bot_that_searches_and_the_view_of_the_seat_to_act():
    game = Game(table(), seed=1)
    with pytest.raises(PinochleError, match=r'use bots.get\("search"\)'):
        bots.get("heuristic").evaluate(game.view(1))
    with pytest.raises(IllegalAction, match="seat to act"):
        bots.get("search").evaluate(game.view(0))


def test_an_interval_is_students():
    assert average([1, 2, 3, 4, 5]).reach(0.975) == pytest.approx(1.963, abs=0.01)
    assert gap([5, 7, 9, 99], [4, 6, 8]) == (1, 0, 3)
    assert not average([1000]).is_above_zero(0.6)

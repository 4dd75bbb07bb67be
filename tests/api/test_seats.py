"""Seats that sit out, traits that follow the seating, and a game with no target."""

import pytest

from helpers import do, extended, finish_deal, play, rule, scored, table
from pinochle_rules import Game, IllegalAction, NotationError, PluginError, RulesError, ScoreSheet
from pinochle_rules.testing import check, play_to, stack

FIVE = table("three_player", seats={"players": 5, "dealt_in": 3})
ROW = {"bidder": 1, "bid": 20, "meld": [0, 10, 0, 2, 0], "counters": [0, 15, 0, 6, 4]}


def test_an_idle_seat_has_no_cards_and_the_turn_and_the_tricks_go_past_it():
    game = stack(FIVE)
    view = game.view(2)
    assert (view.seats_in, view.hand, view.hand_sizes) == ((1, 3, 4), (), (0, 15, 0, 15, 15))
    assert [x.text for x in view.events if x.type == "sit_out"][1] == "Seat 2 sits out."
    do(game, "pass; pass")
    assert game.view(4).prompt == "Bid: the last player is stuck."
    play(game, lambda game: game.deal.tricks)
    assert (game.deal.tricks[0].seats, game.view(1).allies, game.view(0).allies) == (
        (4, 1, 3),
        (3,),
        (),
    )
    assert game.view(0).sample(1).view(0).hand_sizes == (0, 14, 0, 14, 14)
    assert finish_deal(game).lines[0] == ()


def test_the_deal_passes_to_idle_seats_too():
    game = play(Game(FIVE, seed=1), lambda game: len(game.sheet) == 5)
    assert [row.tally.dealer for row in game.sheet] == [0, 1, 2, 3, 4]


def test_no_bonus_reaches_an_idle_side():
    rules = table(
        "three_player", seats={"players": 4, "dealt_in": 3}, plugins={"concede": {"bonus": 5}}
    )
    assert scored(rules, bidder=1, bid=20, outcome="conceded").scores == (0, -20, 5, 5)


def test_cards_are_stacked_by_seat_and_none_for_a_seat_that_sits_out():
    assert play_to(stack(FIVE, {3: "AS AS"}), "tricks", bidder=4, bid=25).deal.hand(3)[:2] == (
        "AS",
        "AS",
    )
    with pytest.raises(NotationError, match=r"seat 2 sits out. Leave its pile empty"):
        stack(FIVE, {2: "AS"})
    with pytest.raises(NotationError, match="deal 2: only 3 seats are dealt in"):
        Game(FIVE, deals=["", "AS | AS | TS | TS"])


@pytest.mark.parametrize(
    ("wrong", "mend"),
    [
        ({"counters": [1, 14, 0, 6, 4]}, "seat 0 sits out when seat 0 deals. Give it no counters"),
        ({"meld": [0, 10, 2, 0, 0]}, "seat 2 sits out when seat 0 deals. Give it no meld"),
        ({"melds": [["dix"], [], [], [], []]}, "Give it no melds"),
        ({"tricks": [1, 8, 0, 3, 3]}, "Give it no tricks"),
        ({"bidder": 2}, "Give another bidder"),
        ({"dealer": 1}, "seat 1 sits out when seat 1 deals"),
    ],
)
def test_a_sheet_refuses_play_by_an_idle_seat(wrong, mend):
    sheet = ScoreSheet(FIVE)
    with pytest.raises(IllegalAction, match=mend) as caught:
        sheet.add(**ROW | wrong)
    assert (caught.value.code, sheet.rows) == ("sat_out", ())


def test_on_a_sheet_the_deal_passes_on_and_a_row_keeps_its_dealer():
    sheet = ScoreSheet(FIVE)
    sheet.add(dealer=3, outcome="thrown_in")
    sheet.adjust(side=0, points=1, reason="a gift")
    sheet.add(outcome="thrown_in")
    sheet.add(**ROW)
    sheet.remove(3)
    again = ScoreSheet.loads(sheet.dumps())
    assert (again.entry(3)["dealer"], again.scores) == (0, (1, 25, 0, 8, 4))


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ({"players": 5}, '5 players do not make 2 equal sides. Set seats.sides to "alone"'),
        ({"dealt_in": 5}, "dealt_in is 5, and only 4 are at the table"),
        ({"dealt_in": 3}, "only players who are each alone sit out"),
        ({"players": 10}, "48 cards do not make 10 equal hands"),
        ({"direction": "anticlockwise"}, 'Did you mean "counter_clockwise"'),
        ({"players": 1}, "must be a whole number from 2 up to 12"),
    ],
)
def test_seats_that_cannot_be(seats, words):
    with pytest.raises(RulesError, match=words):
        table(seats=seats)


def test_as_many_must_sit_out_each_deal():
    with pytest.raises(PluginError, match="pinochle_sitting_out leaves 3 or 4 seats in"):
        table(house=[rule("odd", sitting_out=lambda dealer: [1] * (dealer == 0))])


def test_six_play_in_teams():
    rules = table(seats={"players": 6, "sides": 3})
    assert rules.sides == ((0, 3), (1, 4), (2, 5))
    assert check(rules, games=3).deals


def test_traits_follow_the_options():
    alone = {"seats": {"sides": "alone"}, "passing": {"cards": 0}}
    assert table(house=["pooled_defence"], **alone).plugins
    assert extended("binokel_pairs", plugins={"pass_with_help": {}}).plugins
    with pytest.raises(RulesError, match=r"needs a table with partnerships. With these options"):
        table(house=["pass_with_help"], **alone)
    with pytest.raises(RulesError, match="has a widow already"):
        extended("binokel_pairs", plugins={"kitty": {}})


def test_the_rules_tell_who_sits_out_and_not_the_usual_seating():
    told = FIVE.describe()
    assert (
        "the dealer and the seat 2 to the dealer's left sit out. The other 3 are dealt 15" in told
    )
    assert "Three players" not in told


def test_a_game_with_no_target_is_so_many_deals():
    rules = table("two_player", game={"target": "none", "max_deals": 2})
    game = play(Game(rules, seed=1, scores=[900, 0]))
    assert (game.target, game.view(0).to_dict()["target"], ScoreSheet(rules).target) == (None,) * 3
    assert (len(Game.loads(game.dumps()).sheet), game.winners) == (2, (0,))


@pytest.mark.parametrize(
    ("variant", "name"),
    [("two_player", "declare_out"), ("two_player", "raise_target"), ("three_player", "bid_out")],
)
def test_a_rule_about_the_target_needs_one(variant, name):
    with pytest.raises(RulesError, match=f"{name} needs a target"):
        table(variant, [name], game={"target": "none"})


@pytest.mark.parametrize("house", [[], ["simultaneous_pass"]])
@pytest.mark.parametrize("players", [6, 8])
def test_in_a_bigger_side_the_bidder_passes_with_the_first_partner_on_the_right(players, house):
    rules = table(house=house, seats={"players": players})
    game = play_to(stack(rules), "tricks", bidder=3)
    assert [each.seat for each in game.events(None) if each.type == "receive"] == [3, 1]
    assert {*game.view(0).hand_sizes} == {48 // players}
    assert "the first partner on the bidder's right gives" in rules.describe()


def test_uneven_hands_are_laid_to_the_files_own_key_and_not_to_its_presets():
    with pytest.raises(RulesError, match=r"\[seats\] dealt_in: 48 cards, less 3"):
        extended("auction_units", seats={"dealt_in": 4})

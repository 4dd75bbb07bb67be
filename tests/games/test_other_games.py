"""Cutthroat, the turned trump, and a double deck for three."""

import pytest

from helpers import GAMES, do, scored, self_play, table
from pinochle_rules import Game, Rules
from pinochle_rules.testing import play_out, play_to, stack

TURNED = Rules.load("four_turned_trump")
DEALER = "9S 9S 9D 9D 9C 9C JS JS JC JC TC"


@pytest.mark.parametrize(
    ("name", "hands", "widow", "lowest", "target", "counters"),
    [
        ("four_cutthroat", (11,) * 4, 4, "bid 15", 100, 25),
        ("three_double_deck", (25,) * 3, 5, "bid 50", 500, 50),
    ],
)
def test_a_game_of_each_alone_with_a_widow(name, hands, widow, lowest, target, counters):
    game = stack(name, {1: "KS QS"})
    view = game.view(1)
    assert (view.hand_sizes, view.piles[0].size, view.target) == (hands, widow, target)
    assert (view.legal_actions[1], len(view.sides)) == (lowest, len(hands))
    tally = play_out(game).tally
    assert sum(tally.counters) + tally.buried == counters


def test_three_cutthroat_defenders_are_allies_and_score_alone():
    assert play_to(stack("four_cutthroat"), "tricks", bidder=1).view(0).allies == (2, 3)
    row = {"bidder": 0, "bid": 15, "meld": [6, 2, 4, 0], "counters": [9, 8, 0, 8]}
    assert scored(Rules.load("four_cutthroat"), tricks=[4, 4, 0, 3], **row).scores == (15, 10, 0, 8)


def test_a_double_deck_for_three_has_no_minimums():
    row = {"bidder": 0, "bid": 50, "meld": [8, 2, 0], "counters": [44, 5, 1]}
    assert scored(Rules.load("three_double_deck"), **row).scores == (52, 7, 1)


def test_the_dealers_last_card_is_trump_and_the_first_dix_may_take_it():
    game = stack(TURNED, {0: f"{DEALER} AH", 2: "9H", 3: "9H"})
    view = game.view(1)
    assert (view.trump, view.pile("turned"), view.to_act) == ("H", ("AH",), 2)
    before = game.deal.hand(2).count("AH")
    deal = do(game.copy(), "exchange").deal
    assert (deal.hand(2).count("AH") - before, "9H" in deal.hand(0), deal.to_act) == (1, True, 1)
    assert [meld.name for meld in deal.meld[0]] == ["dix"]
    assert "AH" in do(game, "keep").deal.hand(0)


def test_the_dealer_keeps_a_turned_dix():
    deal = stack(TURNED, {0: f"{DEALER} 9H"}).deal
    assert (deal.phase, deal.trump, deal.to_act, len(deal.hand(0))) == ("tricks", "H", 1, 12)


def test_samples_give_no_dix_to_a_seat_that_was_passed_over():
    view = stack(TURNED, {0: f"{DEALER} AH", 3: "9H 9H"}).view(0)
    hands = [view.sample(seed).deal.hands for seed in range(20)]
    assert not any("9H" in each[1] + each[2] for each in hands)


def test_with_no_auction_a_side_needs_a_trick_to_keep_its_meld():
    assert scored(TURNED, meld=[40, 100], counters=[250, 0], tricks=[12, 0]).scores == (290, 0)
    assert scored(TURNED, meld=[40, 100], counters=[250, 0], tricks=[11, 1]).scores == (290, 100)


def test_the_turned_trump_serves_three():
    rules = table("four_turned_trump", seats={"players": 3, "sides": "alone"})
    assert (rules.hand_size, sum(play_out(stack(rules)).tally.counters)) == (16, 250)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_search_bot_plays_legally(name):
    rules = Rules.from_dict({"extends": name, "game": {"max_deals": 1}})
    game = self_play(rules, "search", 1, effort=200)
    assert Game.loads(game.dumps()).sheet == game.sheet != ()


def test_a_variant_is_summed_up_only_where_that_is_true():
    told = {name: Rules.load(name).describe() for name in (*GAMES, "four_classic")}
    assert [name for name in told if "pass cards to each other" in told[name]] == ["four_classic"]
    assert [name for name in told if "Three players" in told[name]] == [
        "binokel",
        "three_double_deck",
    ]
    assert "takes the Dabb and plays" in told["binokel"]
    assert "takes the widow" not in table("three_player", widow={"cards": 0}).describe()

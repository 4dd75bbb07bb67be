"""Positions that players have complained of in other pinochle bots. The hands are our own.

The numbers are those of reports at github.com/TricksterCards/TricksterBots/issues.
"""

import pytest

from helpers import do, extended, four_at_tricks, table, words
from pinochle_rules import Game, bots

BOTS = [
    ("heuristic", 1),
    ("search", 1),
    *(pytest.param("search", seed, marks=pytest.mark.slow) for seed in (2, 3)),
]
pytestmark = pytest.mark.parametrize(("bot", "seed"), BOTS)


def given(game, bot, seed):
    """The cards that the seat to act parts with."""
    seat, player, cards = game.to_act, bots.get(bot, seed=seed), []
    while game.to_act == seat and game.phase == "passing":
        game.apply(action := player.choose(game.view(seat)))
        cards.append(action.card)
    return words(sorted(cards))


def partner_to_pass(rules, hand, trump):
    game = Game(rules, seed=1, deals=[f"| | {hand}"])
    return do(game, f"pass; pass; pass; bid {rules.options['auction.minimum']}; trump {trump}")


def test_170_the_partner_passes_all_four_trumps(bot, seed):
    hand = "AD TD JD JD JS JH JC 9S 9H KC TS QH"
    game = partner_to_pass(table(passing={"cards": 4}), hand, "D")
    assert given(game, bot, seed) == "AD JD JD TD"


def test_318_the_partner_passes_a_trump_and_then_aces(bot, seed):
    game = partner_to_pass(table(), "TH AS AC QS JD QC JC 9S 9C 9D TD JS", "H")
    assert given(game, bot, seed) == "AC AS TH"


def test_318_the_bidder_keeps_a_ten_behind_both_its_aces(bot, seed):
    hands = "AH AH TH KH QH JH 9H 9S JS 9D QD JC | | AC AC TC"
    game = do(Game(table(), seed=1, deals=[hands]), "pass; pass; pass; bid 25; trump H")
    assert "TC" not in given(do(game, "give AC; give AC; give TC"), bot, seed)


def test_318_third_hand_takes_the_trick_with_its_ace(bot, seed):
    second = "9C JC AH TH KH 9H AD TD JD 9D TS JS"
    third = "AC TC 9H JH QH 9D JD QD JS 9S KH KD"
    game = four_at_tricks(f"QC KS QS 9S AS AH AD KC | {second} | {third} | AC")
    do(game, "play QC; play 9C")
    assert bots.get(bot, seed=seed).choose(game.view(2)) == "play AC"


def test_314_a_lone_trump_ace_is_not_led_when_its_twin_cannot_drop(bot, seed):
    game = four_at_tricks("AS TS KS QS JS KS 9H JH QD 9D JC QC | 9S | | 9S")
    assert bots.get(bot, seed=seed).choose(game.view(0)) != "play AS"


def test_270_with_diamonds_trump_the_partner_passes_a_pinochle(bot, seed):
    hand = "QS JD KS TS JS JS KH QH JH JH TH TH KC KC QC JC JC TC TC QD"
    rules = extended("double_deck", passing={"cards": 3})
    game = Game(rules, seed=1, deals=[f"KD QD AD TD | | {hand}"])
    cards = given(do(game, "pass; pass; pass; bid 50; trump D"), bot, seed)
    assert {"QS", "JD"} <= {*cards.split()}


def test_260_second_hand_beats_a_low_trump_with_the_jack(bot, seed):
    hands = "9S AS TS TS KS QS AH AD AC 9H 9D 9C | AS KS JS TH KH JH TD KD JD TC KC JC"
    game = do(four_at_tricks(hands), "play 9S")
    assert bots.get(bot, seed=seed).choose(game.view(1)) == "play JS"


def test_a_bidder_does_not_bury_the_meld_that_its_bid_needs(bot, seed):
    hands = "AS AS KS TH KH KH QH TD KD QD JD AC | | | TC KC KC JC"
    game = do(Game(extended("binokel"), seed=1, deals=[hands]), "bid 150; pass; bid 300; pass")
    game.apply("trump H")
    while game.phase == "widow":
        game.apply(bots.get(bot, seed=seed).choose(game.view(0)))
    assert sum(each.value for each in game.deal.meld[0]) == 140

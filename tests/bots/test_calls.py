"""Jumps, and what the others' calls say."""

from itertools import islice

import pytest

from helpers import choice, do, extended, self_play, table
from pinochle_rules import Game, Suit, bots
from pinochle_rules.bots.called_samples import called_samples
from pinochle_rules.bots.heuristics import Heuristics

GREAT = "AH AH TH TH KH QH JH 9H AS AS AD AC"
GOOD = "AH TH KH QH 9H AS AC KC QC 9D JS JD"


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_with_one_call_a_great_hand_jumps_and_keeps_the_bid(bot):
    rules = extended("four_classic", auction={"bids_each": 1})
    view = Game(rules, seed=1, deals=[f"| {GREAT}"]).view(1)
    jump, kept = bots.get(bot, seed=1).choose(view), 0
    for seed in range(20):
        game = do(Game(rules, seed=seed, deals=[f"| {GREAT}"]), jump)
        while game.phase == "auction":
            game.apply(choice(game))
        kept += rules.side_of(game.deal.bidder) == 1
    assert 340 <= jump.amount <= 500
    assert kept >= 15
    assert bots.get("search", seed=1).evaluate(view)[jump].is_close


def test_a_great_hand_jumps_so_that_its_partner_leaves_it_the_bid():
    game = Game(table(), seed=1, deals=[f"| {GREAT} | | AD TD KD QD JD KD 9D AC TC 9S 9C JC"])
    assert choice(do(game.copy(), "bid 25; pass")).verb == "bid"
    assert 30 <= (jump := choice(game)).amount <= 40
    assert choice(do(game, f"{jump}; pass")) == "pass"


def test_there_is_no_jump_while_a_later_call_will_do_or_when_nobody_can_overbid():
    assert choice(Game(table("three_player"), seed=1, deals=[f"| {GREAT}"])) == "bid 20"
    game = Game(table(auction={"bids_each": 1}), seed=1, deals=[GREAT])
    assert choice(do(game, "bid 28; pass; pass")) == "bid 29"


def test_where_only_the_bid_is_scored_a_great_hand_bids_what_it_will_make():
    game = Game(table(scoring={"when_made": "bid"}), seed=1, deals=[GREAT])
    assert choice(do(game, "bid 28; pass; pass")).amount >= 40


def test_a_partner_is_not_bid_up():
    alone = Game(table(), seed=1, deals=[GOOD])
    assert choice(do(alone, "pass; bid 25; pass")) == "pass"
    twice = Game(table(), seed=1, deals=[f"| {GOOD}"])
    assert choice(do(twice, "bid 25; bid 26; bid 27; pass")) == "pass"


def test_of_two_partners_with_a_sure_meld_the_second_has_the_last_word():
    runs = "| AH AH TH TH KH KH QH QH JH JH | | AS AS TS TS KS KS QS QS JS JS"
    game = Game(extended("double_deck"), seed=1, deals=[runs])
    do(game, "bid 50; pass; bid 51; pass")
    assert choice(game) == "pass"


def test_partners_overbid_each_other_once_at_most():
    for seed in range(6):
        game = self_play(table(game={"max_deals": 4}), "heuristic", seed)
        for number in range(1, len(game.sheet) + 1):
            seats = [x.seat for x in game.history if x.deal == number and x.action.verb == "bid"]
            over = [x for x, y in zip(seats[1:], seats, strict=False) if x % 2 == y % 2]
            assert len(over) == len({x % 2 for x in over})


def test_a_partners_bids_raise_how_far_a_hand_goes():
    """With no pass, the partner's meld is much of the help."""

    def limit(calls):
        for bid in range(31, 60):
            game = Game(extended("four_no_pass"), seed=1, deals=["AH AH TH KH QH JH 9H AS AC 9D"])
            if choice(do(game, calls.format(bid - 1))) == "pass":
                return bid
        return None

    assert limit("bid 16; bid 28; pass; bid 29; bid {}; pass") > limit(
        "bid 16; pass; pass; bid 29; bid {}"
    )


def test_samples_give_a_high_bidder_a_hand_for_it():
    def meld_of_bidder(bid):
        view = do(Game(table(), seed=1), f"bid {bid}").view(2)
        samples = islice(called_samples(view, "1", Heuristics()), 20)
        hands = [game.deal.hands[1] for game, _ in samples]
        return sum(max(view.rules.count_meld(x, suit).total for suit in Suit) for x in hands) / 20

    assert meld_of_bidder(42) > meld_of_bidder(25) + 3

"""The options that say who calls when, and which bids there are."""

import pytest

from helpers import do, refused, scored, table
from pinochle_rules import IllegalAction, RulesError
from pinochle_rules.testing import stack

SIT_OUT = {"variant": "three_player", "seats": {"players": 4, "dealt_in": 3}}


def callers(script, variant="four_partnership", seats=None, **auction):
    """Who made each call, and the game after them."""
    game = stack(table(variant, auction=auction, seats=seats or {}))
    return [seat for seat, _ in do(game, script).deal.actions], game


@pytest.mark.parametrize(
    ("first", "more", "seats"),
    [
        ("dealer", {}, [0, 1]),
        ("right", {}, [3, 0]),
        ("dealer", SIT_OUT, [3, 1]),
        ("right", SIT_OUT, [3, 1]),
    ],
)
def test_who_calls_first(first, more, seats):
    assert callers("bid 30; pass", first_call=first, **more)[0] == seats


def test_a_dealer_who_passed_early_is_stuck_only_once_all_have_passed():
    _, game = callers("pass; pass; pass", first_call="dealer")
    assert game.legal_actions()[:2] == ("pass", "bid 25")
    assert refused(do(game, "pass"), "pass").code == "dealer_stuck"
    assert (do(game, "bid 25").deal.bidder, game.phase) == (0, "trump")
    _, game = callers("pass; pass; pass; pass", first_call="dealer", all_pass="redeal")
    assert game.sheet[0].tally.outcome == "thrown_in"


@pytest.mark.parametrize(
    ("script", "seats", "bidder"),
    [
        ("bid 25; bid 26; bid 27; pass; bid 28; pass; bid 29; pass", [1, 2, 1, 2, 3, 1, 0, 3], 0),
        ("pass; bid 25; pass; pass", [1, 2, 3, 0], 2),
        ("pass; pass; pass; bid 25", [1, 2, 3, 0], 0),
    ],
)
def test_in_a_duel_the_next_enters_when_one_drops_out(script, seats, bidder):
    called, game = callers(script, turns="duel")
    assert (called, game.deal.bidder, game.phase) == (seats, bidder, "trump")


def test_with_one_call_each_the_auction_goes_once_round():
    _, game = callers("bid 25; bid 26; pass; bid 27", bids_each=1)
    assert (game.deal.bidder, game.phase) == (0, "trump")


def test_with_two_bids_each_a_player_who_is_outbid_twice_is_out():
    _, game = callers("bid 25; bid 26; pass; pass; bid 27", bids_each=2)
    assert (game.to_act, game.phase) == (2, "auction")
    assert (do(game, "bid 28").deal.bidder, game.phase) == (2, "trump")


def test_a_skipped_bid_is_refused_in_play_and_on_a_sheet():
    rules = table(auction={"skip": [40, 5], "maximum": 150})
    assert "no bid ends in 40 or 05" in stack(rules).why_not("bid 105")
    with pytest.raises(IllegalAction, match="no bid ends in"):
        scored(rules, bidder=0, bid=140, outcome="set")
    with pytest.raises(RulesError, match="skip leaves no bid"):
        table(auction={"skip": [25], "maximum": 25})


def test_with_no_maximum_the_ceiling_is_all_that_the_deck_holds():
    game = stack(table(auction={"maximum": "none"}))
    # Runs 30, marriages 12, dixes 2, a double pinochle 30, arounds 280, and 25 in counters.
    assert game.legal_actions()[-1] == "bid 379"
    assert "the whole deck holds only 379" in game.why_not("bid 380")


def test_a_seat_that_cannot_bid_is_not_asked_to():
    game = do(stack(table()), "bid 99")
    assert game.view(2).prompt == "Pass: you can't bid."

"""Worked examples of passing left, opening, misdeals, the marriage, burying and hidden meld."""

import pytest

from helpers import do, refused, scored, table, with_rules
from pinochle_rules import RulesError
from pinochle_rules.testing import play_out, play_to, stack

NO_MELD = "AS AS AH AH AD AD TS TS TH TH TD TC"
AFTER_TRUMP = {"widow": {"order": "trump_then_bury"}}


def burying(hand, rest, **options):
    rules = with_rules("three_player", AFTER_TRUMP, burying=options)
    return play_to(stack(rules, {1: hand}, rest=rest), "widow", trump="S")


def cards_of(game):
    return " ".join(each.card for each in game.legal_actions())


def test_cards_passed_left_arrive_together_and_unseen_by_the_rest():
    game = stack(with_rules(pass_left={}), ["AS AS", "AH AH", "AD AD", "AC AC"])
    do(game, "give AH; give AD; give AC")
    assert "AH" not in game.view(2).hand
    assert (do(game, "give AS").phase, game.to_act) == ("auction", 1)
    assert [x.cards for x in game.events(2) if x.type == "receive"] == [(), ("AH",), ("AD",), ()]


@pytest.mark.parametrize(
    ("hand", "may"),
    [
        ("AS TS KS QS JS JD KH QH KC QC 9C 9D", True),
        ("AS TS KS QS JS JD KH QH KC KC QC 9D", False),
        ("AS TS KS QS JS JD KH QH KC QC TC 9D", False),
    ],
)
def test_a_nine_is_passed_only_if_every_other_card_is_in_a_meld(hand, may):
    said = stack(with_rules(pass_left={"nines": "if_forced"}), {1: hand}).why_not("give 9D")
    assert said is None if may else "every other card is in a meld" in said


def test_any_hand_with_meld_must_open_until_there_is_a_bid():
    rules = with_rules(must_open={"who": "anyone", "meld": 1})
    game = do(stack(rules, {1: NO_MELD, 2: "KS QS", 3: "KH QH"}), "pass")
    assert refused(game, "pass").code == "must_open"
    assert do(game, "bid 25").why_not("pass") is None


def test_a_least_raise_starts_at_its_rung_and_a_sheet_takes_any_bid():
    rules = with_rules(bid_steps={"above": 30, "then": {"50": 10}, "kind": "least_raise"})
    lowest = [do(stack(rules), f"bid {x}").legal_actions()[1].amount for x in (29, 30, 49, 51)]
    assert lowest == [30, 35, 54, 61]
    assert "from 30, a raise is at least 5" in do(stack(rules), "bid 30").why_not("bid 34")
    assert scored(rules, bidder=0, bid=33, outcome="set").scores == (-33, 0)
    with pytest.raises(RulesError, match="must be over 60"):
        with_rules(bid_steps={"then": {"50": 10}})


@pytest.mark.parametrize(("rest", "reason"), [("KS TS", None), ("KS AS", "at most 0 of the aces")])
def test_a_misdeal_on_non_counters_with_no_ace(rest, reason):
    rules = with_rules(misdeal={"nines": "none", "non_counters": 10, "aces": 0})
    said = stack(rules, {1: f"QS QS QH QH JS JS JH JH 9S 9H {rest}"}).why_not("misdeal")
    assert reason in said if reason else said is None
    assert "takes 10 of the non-counters, and you hold 0" in stack(rules, {1: NO_MELD}).why_not(
        "misdeal"
    )


def test_with_no_marriage_the_defenders_keep_meld_counted_with_no_trump():
    hands = {
        1: NO_MELD,
        0: "KS QS KH QH KD QD KC QC 9S 9H 9D 9C",
        2: "JS JS JH JH JC KS KH KD KC 9S 9H 9D",
    }
    rules = with_rules(trump_marriage={"keep_meld": True}, spades_double={})
    row = play_out(stack(rules, hands))
    assert (row.points, row.tally.trump) == ((8 + 8 + 6 + 8, -25), None)
    assert scored(rules, bidder=1, bid=25, meld=[30, 0], outcome="set").scores == row.points


def test_a_dix_will_do_in_place_of_a_marriage():
    hand = "AS AS AH AH AD AD TS TS TH KH QH 9C"
    game = play_to(stack(with_rules(trump_marriage={"dix": True}), {1: hand}), "trump")
    assert game.legal_actions() == ("trump H", "trump C")


def test_aces_and_trumps_are_buried_only_when_forced_and_announced_by_number():
    hand = "AS AS TS TS KS KS QS QS JS JS 9S 9S AH AH AD"
    game = burying(hand, "AD AC 9C", if_forced=["aces", "trumps"], announced=["aces", "trumps"])
    assert cards_of(game) == "9C"
    do(game, "bury 9C; bury AH; bury AS")
    told = [(x.text, x.cards) for x in game.events(0) if x.phase == "widow" and x.type == "reveal"]
    assert told == [("Seat 1 has buried 2 aces.", ()), ("Seat 1 has buried a trump.", ())]


def test_the_bidder_melds_with_the_widow_and_buries_no_melded_card():
    game = burying("AS TS KS QS JS KH QH KD QD KC QC JD JH JC 9S", "KS TH TH", after_meld=True)
    assert (len(game.deal.hand(1)), cards_of(game)) == (18, "KS TH")
    assert "that card is melded" in do(game, "bury KS").why_not("bury KS")


def test_a_bidder_with_every_card_melded_may_still_bury():
    game = burying("AS TS KS QS JS KH QH KD QD KC QC JD JH JC 9S", "AH AD AC", after_meld=True)
    assert len(game.legal_actions()) == 18


def test_buried_counters_score_for_nobody_even_on_the_exact_count():
    rules = with_rules("three_player", burying={"counters": "nobody"}, exact_bid={})
    row = {"bidder": 0, "meld": [10, 0, 0], "counters": [12, 6, 4], "buried": 3}
    assert [scored(rules, bid=bid, **row).scores for bid in (22, 23)] == [(22, 6, 4), (-23, 6, 4)]


def test_trumps_cannot_be_kept_before_trump_is_named():
    with pytest.raises(RulesError, match=r'Set widow\.order to "trump_then_bury"'):
        with_rules("three_player", burying={"if_forced": ["trumps"]})
    with pytest.raises(RulesError, match="Set the kitty's order"):
        with_rules(burying={"if_forced": ["trumps"]}, kitty={})


def test_a_side_short_of_the_minimum_shows_no_cards():
    hands = {
        1: "AS TS KS QS JS",
        0: "AH AH AD AD TS TH TH TD TC TC KH QH",
        2: "AC AC KD KD KC KC JH JH JC JC 9C 9C",
    }
    rules = table(passing={"cards": 0}, plugins={"minimum_meld": {"points": 10, "shown": False}})
    game = play_to(stack(rules, hands), "tricks", trump="S")
    assert [x.seat for x in game.events(None) if x.type == "no_meld"] == [0, 2]
    assert (game.view(1).meld[0], bool(game.view(0).meld[1])) == ((), True)


def test_a_bidder_short_of_the_minimum_is_set_without_a_figure():
    rules = table(passing={"cards": 0}, plugins={"minimum_meld": {"points": 99, "shown": False}})
    game = stack(rules)
    assert play_out(game).points == (0, -25)
    assert [x.amount for x in game.all_events() if x.type in ("set", "meld")] == [None]


def test_a_bidder_short_of_the_minimum_may_play_on_with_no_meld():
    rules = with_rules(minimum_meld={"sets_bidder": False})
    assert play_out(stack(rules, {1: NO_MELD})).tally.outcome == "played"
    row = {"bidder": 0, "bid": 25, "meld": [19, 20]}
    assert [
        scored(rules, counters=[25 - x, x], tricks=[12 - x, x], **row).scores for x in (0, 1)
    ] == [
        (25, 0),
        (-25, 21),
    ]


def test_meld_cannot_be_hidden_beside_a_secret_partner():
    with pytest.raises(RulesError, match="would give away a secret partner"):
        with_rules("three_player", minimum_meld={"shown": False}, called_partner={"secret": True})

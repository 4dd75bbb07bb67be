import pytest

from helpers import do, refused, rule, scored, table, with_rules
from pinochle_rules import IllegalAction
from pinochle_rules.testing import play_out, play_to, stack

FIVE_NINES = "9S 9S 9H 9H 9D AS AH KC KC JC JC TD"
FOUR_NINES = "9S 9S 9H 9H TD AS AH KC KC JC JC TD"
NO_MARRIAGE = "AS AS AH AH AD AD AC AC TS TS TH KH"
HEARTS_ONLY = "AS AS AH AH AD AD AC AC TS KS KH QH"


def test_misdeal_shows_the_nines_scores_nothing_and_keeps_the_dealer():
    game = do(stack(with_rules(misdeal={}), {2: FIVE_NINES}), "bid 30; misdeal")
    shown = next(event for event in game.events(None) if event.type == "reveal")
    assert (shown.seat, shown.cards) == (2, ("9S", "9S", "9H", "9H", "9D"))
    assert (game.scores, game.deal.number, game.deal.dealer) == ((0, 0), 2, 0)
    play_out(game)
    assert game.deal.dealer == 1


@pytest.mark.parametrize(
    ("hand", "options", "reason"),
    [
        (FOUR_NINES, {}, "it takes 5 of the nines, and you hold 4"),
        (FOUR_NINES, {"nines": 4}, None),
        (FIVE_NINES, {"aces": 1}, "at most 1 of the aces, and you hold 2"),
        (FIVE_NINES, {"aces": 2}, None),
    ],
)
def test_misdeal_counts_nines_and_aces(hand, options, reason):
    said = stack(with_rules(misdeal=options), {1: hand}).why_not("misdeal")
    assert reason in said if reason else said is None


def test_misdeal_is_for_a_first_call_even_a_stuck_dealers():
    game = do(stack(with_rules(misdeal={}), {1: FIVE_NINES}), "bid 25; bid 26; pass; pass")
    assert "your first call" in game.why_not("misdeal")
    game = do(stack(with_rules(misdeal={}), {0: FIVE_NINES}), "pass; pass; pass")
    assert game.legal_actions() == ("bid 25", "misdeal")


def test_misdeal_counts_toward_max_deals():
    rules = with_rules(tables={"game": {"max_deals": 1}}, misdeal={})
    assert do(stack(rules, {1: FIVE_NINES}), "misdeal").end_reason == "max_deals"


def test_pass_with_help_is_a_pass_that_the_partner_hears():
    game = do(stack(with_rules(pass_with_help={})), "pass help")
    assert [each.text for each in game.view(3).events[-2:]] == [
        "Seat 1 has help.",
        "Seat 1 passes.",
    ]
    assert refused(do(game, "pass; pass help"), "pass help").code == "dealer_stuck"
    assert (do(game, "bid 25").phase, game.deal.passed) == ("trump", (1, 2, 3))


def test_bid_steps_leaves_low_bids_alone_and_names_its_step():
    game = do(stack(with_rules(bid_steps={})), "bid 58")
    assert [each.amount for each in game.legal_actions()[1:6]] == [59, 60, 65, 70, 75]
    error = refused(game, "bid 61")
    assert (error.code, error.plugin, error.values["step"]) == ("off_step", "bid_steps", 5)
    assert refused(game, "bid 57").code == "must_raise"


def test_bid_steps_lets_a_stuck_dealer_bid_in_play_and_on_the_sheet():
    rules = with_rules(bid_steps={"above": 20, "step": 10})
    assert stack(rules).legal_actions()[:3] == ("pass", "bid 30", "bid 40")
    assert do(stack(rules), "pass; pass; pass").legal_actions() == ("bid 25",)
    assert scored(rules, bidder=0, bid=25, counters=[25, 0]).scores == (25, 0)
    with pytest.raises(IllegalAction, match="multiples of 10"):
        scored(rules, bidder=0, bid=26, counters=[25, 0])


def test_trump_marriage_allows_only_suits_with_one():
    game = play_to(stack(with_rules(trump_marriage={}), {1: HEARTS_ONLY}), "trump")
    assert game.legal_actions() == ("trump H",)
    assert "you hold none in spades" in game.why_not("trump S")


def test_trump_marriage_sets_a_bidder_with_none_and_nobody_else_scores():
    game = stack(with_rules(trump_marriage={}), {1: NO_MARRIAGE, 2: "QS QS JD JD"})
    row = play_out(game, bid=30)
    assert (row.points, row.tally.outcome) == ((0, -30), "set")


def test_trump_marriage_sets_a_bidder_whose_one_suit_another_rule_bars():
    no_hearts = rule("no_hearts", forbid=lambda action: action == "trump H" and "no")
    game = stack(table(house=["trump_marriage", no_hearts]), {1: HEARTS_ONLY})
    assert play_out(game).points == (0, -25)


def test_trump_marriage_looks_at_the_hand_after_the_widow():
    hand = f"{NO_MARRIAGE} 9C 9C 9D"
    game = stack(with_rules("three_player", trump_marriage={}), {1: hand}, rest="QH JC JC")
    do(game, "bid 20; pass; pass; bury JC; bury JC; bury 9D")
    assert game.legal_actions() == ("trump H",)


@pytest.mark.parametrize(
    ("name", "row", "words"),
    [
        ("trump_marriage", {"meld": [0, 12], "outcome": "set"}, "Give no meld"),
        ("spades_double", {"meld": [0, 12], "outcome": "set"}, "give the trump"),
        ("misdeal", {"counters": [25, 0], "declared": ["misdeal"]}, '"thrown_in"'),
    ],
)
def test_a_score_sheet_refuses_a_row_that_no_game_could_give(name, row, words):
    with pytest.raises(IllegalAction, match=words):
        scored(table(house=[name]), bidder=0, bid=30, **row)

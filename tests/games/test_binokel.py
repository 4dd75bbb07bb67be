import pytest

from helpers import do, extended, scored
from pinochle_rules import IllegalAction, Rules, RulesError
from pinochle_rules.testing import play_out, play_to, stack

RULES, PAIRS = Rules.load("binokel"), Rules.load("binokel_pairs")
SEVENS = extended("binokel_pairs", deck={"ranks": "A T K Q J 7"})
RUNDGANG = "KS QS KH QH KD QD KC QC"
BEST = "AS AS TS TS AH AH TH TH AD AD AC AC"


def at_trump(hands, rules=RULES, rest="JS JH JD JC", bidder=1):
    return play_to(stack(rules, hands, rest=rest), "trump", bidder=bidder)


def test_the_deal():
    assert [(len(x.deck), x.hand_size, x.sides) for x in (RULES, PAIRS, SEVENS)] == [
        (40, 12, ((0,), (1,), (2,))),
        (40, 9, ((0, 2), (1, 3))),
        (48, 11, ((0, 2), (1, 3))),
    ]
    assert stack(RULES).legal_actions()[1:3] == ("bid 150", "bid 160")
    assert RULES.goal.target == 1000


@pytest.mark.parametrize(
    ("hand", "melds"),
    [
        ("KS QS KH QH", {"marriage": 20, "royal_marriage": 40}),
        ("AS TS KS QS JS AH TH KH QH JH", {"plain_run": 100, "run": 150}),
        ("AS TS KS QS JS " * 2, {"double_plain_run": 1500}),
        ("AH TH KH QH JH " * 2, {"double_run": 1500}),
        ("QS JD", {"pinochle": 40}),
        ("QS JD " * 2, {"double_pinochle": 300}),
        ("AS AH AD AC KS KH KD KC", {"aces": 100, "kings": 80}),
        ("QS QH QD QC JS JH JD JC", {"queens": 60, "jacks": 40, "pinochle": 40}),
        ("TS TH TD TC", {}),
        *[
            (f"{x}S {x}H {x}D {x}C " * 2, {f"double_{name}": 1000})
            for x, name in zip("ATKQJ", ("aces", "tens", "kings", "queens", "jacks"), strict=True)
        ],
        ("7S 7H 7D 7C " * 2, {"double_sevens": 1000, "diss": 10}),
        (RUNDGANG, {"roundhouse": 240}),
        (f"{RUNDGANG} AH TH JH", {"roundhouse": 200, "run": 150}),
        (f"{RUNDGANG} KS QS", {"roundhouse": 240, "marriage": 20}),
    ],
)
def test_meld_with_hearts_trump(hand, melds):
    assert {each.name: each.value for each in SEVENS.count_meld(hand, "H").melds} == melds


def test_the_dabb_is_shown_trump_comes_before_burying_and_the_next_seat_leads():
    game = at_trump({}, bidder=2)
    assert "Seat 2 takes the Dabb: Schippen-Unter Herz-Unter" in game.view(0).events[-1].text
    assert do(game, "trump Herz").phase == "widow"
    assert play_to(game, "tricks").to_act == 1


def test_the_bid_is_tested_before_rounding_and_a_set_costs_double():
    row = {"bidder": 0, "meld": [100, 0, 20]}
    short = scored(RULES, bid=200, counters=[95, 74, 81], **row)
    assert short.scores == (-400, 70, 100)
    assert "(95 taken)" in short.rows[0].lines[0][0].label
    assert scored(RULES, bid=200, counters=[100, 75, 75], **row).scores == (200, 80, 100)
    assert scored(RULES, bid=200, counters=[90, 75, 70], buried=15, **row).scores == (210, 80, 90)


def test_going_out_loses_the_bid_and_the_others_meld_in_the_suit_named():
    hands = ["KH QH AS AS TS TS AH AH TH TH KS KS", "QS QS KH QH KD KD QD QD AD AD TD TD"]
    game = at_trump(hands)
    row = do(game, "concede Herz").sheet[0]
    assert (row.tally.outcome, row.tally.trump, row.points) == ("conceded", "H", (40, -150, 160))
    entered = scored(RULES, bidder=1, bid=150, meld=[40, 0, 160], trump="Herz", outcome="conceded")
    assert entered.rows[0].lines == row.lines


def test_nobody_goes_out_once_trump_is_named():
    assert "concede H" not in play_to(at_trump({}), "tricks").legal_actions()


def test_in_pairs_the_partner_of_one_who_goes_out_does_not_meld():
    row = do(at_trump({3: "AS AH AD AC"}, PAIRS), "concede H").sheet[0]
    assert (row.tally.meld[1], row.points[1]) == (0, -150)


def test_a_durch_has_no_trump_or_meld_and_the_bidder_leads_and_wins_1000():
    game = do(at_trump({2: BEST}, bidder=2), "durch; bury JS; bury JH; bury JD; bury JC")
    view = game.view(2)
    assert (view.trump, view.meld, view.to_act) == (None, ((), (), ()), 2)
    row = play_out(game)
    assert (row.tally.outcome, row.made, row.points) == ("made", True, (0, 0, 1000))


def test_a_durch_ends_at_the_first_trick_lost():
    game = at_trump({1: "KS", 2: "AS"})
    do(game, "durch; bury JS; bury JH; bury JD; bury JC; play KS")
    row = play_out(game)
    assert (row.tally.outcome, row.points) == ("failed", (0, -1000, 0))
    assert [event.type for event in game.all_events()].count("trick") == 1


def test_an_untendurch_is_an_option_and_fails_with_the_first_trick_taken():
    assert "untendurch" not in at_trump({}).legal_actions()
    rules = extended("binokel", plugins={"durch": {"untendurch": True}})
    assert play_out(do(at_trump({1: BEST}, rules), "untendurch")).points == (0, -1000, 0)
    low = "QS QS QH QH QD QD QC QC JS JH JD JC"
    assert play_out(do(at_trump({1: low}, rules), "untendurch")).points == (0, 1000, 0)


def test_a_durch_with_the_dabb_untouched_is_an_option_and_nobody_sees_those_cards():
    rules = extended("binokel", plugins={"durch": {"untouched": 2000}})
    game = play_to(stack(rules, {2: BEST}, rest="JS JH JD JC"), "hand_durch", bidder=2)
    assert len(do(game.copy(), "pass").deal.hand(2)) == 16
    view = do(game, "hand_durch").view(2)
    assert (view.phase, view.trump, " ".join(view.hand)) == ("tricks", None, BEST)
    assert not any(pile.cards for pile in view.piles)
    assert play_out(game).points == (0, 0, 2000)
    failed = {"bidder": 1, "bid": 150, "declared": ["hand_durch"], "outcome": "failed"}
    assert scored(rules, **failed).scores == (0, -2000, 0)
    with pytest.raises(RulesError, match="needs a widow that is taken before trump"):
        extended("four_classic", plugins={"durch": {"untouched": 2000}})


def test_a_sheet_asks_for_no_counters_for_a_durch_and_takes_none():
    durch = {"bidder": 1, "bid": 150, "declared": ["durch"]}
    assert scored(PAIRS, **durch, outcome="failed").scores == (0, -1000)
    for wrong, words in [
        ({"counters": [0, 250]}, 'Give the outcome "made" or "failed"'),
        ({"outcome": "made", "counters": [0, 250]}, "has no counters"),
        ({"outcome": "made", "meld": [0, 20]}, "durch is played"),
        ({"outcome": "made", "declared": []}, "say what was played for"),
    ]:
        with pytest.raises(IllegalAction, match=words):
            scored(PAIRS, **durch | wrong)


@pytest.mark.parametrize("outcome", ["made", "failed"])
def test_a_sheet_takes_no_usual_deal_without_a_count(outcome):
    with pytest.raises(IllegalAction, match="or give counters and no outcome"):
        scored(Rules.load("binokel"), bidder=0, bid=200, meld=[20, 40, 20], outcome=outcome)

"""Bots go by the chance of winning the game, under the table's own ending."""

import pytest

from helpers import choice, do, extended, rule, table, with_rules
from pinochle_rules import Game, Standing, Verdict, bots
from pinochle_rules.bots.winning import Race
from pinochle_rules.review.reviewing import review
from pinochle_rules.review.wording import at_this_score

FAIR = "AH TH KH JH 9H AS QS JC 9C TD KD 9D"
STRONG = "AH AH TH KH QH JH AS AC AD 9S 9C JD"


def last_call(hand, scores=None, rules=None, seed=1):
    """The other side has bid 32, and the rest have passed."""
    game = Game(rules or table(), seed=seed, scores=scores, deals=[hand] if hand else [])
    return do(game, "bid 32; pass; pass")


@pytest.mark.parametrize("bot", ["heuristic", pytest.param("search", marks=pytest.mark.slow)])
def test_the_leaders_are_not_let_out_without_a_fight(bot):
    def bids(scores):
        return sum(choice(last_call("", scores, seed=x), bot) != "pass" for x in range(12))

    assert bids((0, 0)) <= 7
    assert bids((125, 146)) >= 10


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_a_side_that_will_go_out_on_defence_takes_no_risk(bot):
    hand = "AH TH KH QH 9H AS AC KC QC KS QS 9D"
    assert choice(last_call(hand)) == "bid 33"
    assert choice(last_call(hand, (147, 60)), bot) == "pass"


def test_the_leaders_are_not_bluffed_by_a_desperate_jump():
    hand = "| AH TH KH QH 9H AS AC KC QC 9D JS JD"
    game = do(Game(table(), seed=1, scores=(125, 146), deals=[hand]), "bid 32; pass; pass")
    assert choice(do(game, "bid 42")) == "pass"


def test_who_wins_when_both_are_out_is_the_tables_to_say():
    """With the higher total winning, no bid that is made will catch these leaders."""
    said = [
        choice(last_call(FAIR, (117, 149), table(game={"both_out": who})))
        for who in ("bidder", "higher")
    ]
    assert said == ["bid 33", "pass"]


def test_a_house_rules_ending_counts_too():
    def verdict(standing):
        row = standing.rows[-1]
        return Verdict((row.tally.bidding_side,)) if row.made else None

    first_to_make = table(house=[rule("first_to_make", verdict=verdict)])
    hand = "AH TH KH 9H AS QS TS JC 9C TD KD 9D"
    said = [choice(last_call(hand, rules=x)) for x in (table(), first_to_make)]
    assert said == ["pass", "bid 33"]


def test_in_the_last_deal_only_what_overtakes_counts():
    """At 45 behind, nothing but their set will do."""
    rules, hand = (
        table(game={"target": "none", "max_deals": 1}),
        "AH AH TH TH JH JH AS AS TS AC AC TC",
    )
    assert [choice(last_call(hand, (0, x), rules)) for x in (5, 45)] == ["bid 33", "pass"]


def test_for_money_the_score_changes_nothing():
    def worths(scores):
        game = Game(extended("auction_units", game={"max_deals": 1}), seed=2, scores=scores)
        return bots.get("search", seed=1, effort=1).evaluate(game.view(game.to_act))

    level = worths(None)
    assert level == worths((90, -30, -30, -30))
    assert {each.wins for each in level.values()} == {None}


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_no_moon_is_shot_in_a_game_that_is_won_without_it(bot):
    def said(scores):
        rules = with_rules(tables={"passing": {"cards": 0}}, shoot_the_moon={})
        game = Game(rules, seed=1, scores=scores, deals=["AS AS TS TS KS KS QS JS JS 9S AH AH"])
        return choice(do(game, "pass; pass; pass; bid 25; trump S"), bot)

    assert said((-100, -100)) == "moon" != said((140, 0))


def test_evaluate_ranks_by_the_chance_where_the_points_say_otherwise():
    view = last_call(FAIR, (125, 146)).view(0)
    worths = bots.get("search", seed=1, effort=20_000).evaluate(view)
    bid, passing, wins = worths["bid 33"], worths["pass"], [x.wins for x in worths.values()]
    assert bid.wins > passing.wins
    assert worths["bid 99"].wins < 0.05
    assert wins == sorted(wins, reverse=True)


def test_a_few_narrow_wins_are_not_taken_for_a_sure_one():
    """Hearts meld the bid. Another suit makes it about 9 times in 10."""
    game = Game(table(passing={"cards": 0}), seed=1, scores=(140, 135), deals=[STRONG])
    view = do(game, "pass; pass; pass; bid 25").view(0)
    runs = [bots.get("search", seed=seed).evaluate(view) for seed in range(6)]
    assert all(worths["trump H"].wins == 1 for worths in runs)
    assert sum(worths[f"trump {suit}"].wins == 1 for worths in runs for suit in "SDC") <= 3


def test_a_lead_is_a_better_chance():
    def chance(scores):
        view = Game(table(), seed=1, scores=scores).view(1)
        return bots.get("search", seed=1, effort=1).evaluate(view)["pass"].wins

    assert 0 < chance((100, 0)) < 0.3 < chance((0, 0)) < 0.7 < chance((0, 100)) < 1


def test_no_score_is_as_good_as_a_win():
    rules = table()
    race = Race(rules, Standing((0, 0), 150))
    near = race.outcome(0, Standing((149, -99), 150))
    won = race.outcome(0, Standing((150, 140), 150, verdict=Verdict((0,))))
    assert near.worth < won.worth
    assert near.wins < won.wins == 1


def test_a_hopeless_score_can_be_evaluated():
    view = Game(table(), seed=1, scores=(60, -30_000)).view(1)
    assert bots.get("search", seed=1, effort=2000).evaluate(view)["pass"].wins < 0.001


def test_a_review_tells_what_a_mistake_cost_at_that_score():
    found = {}
    for scores in ((0, 0), (125, 146)):
        (mistake,) = review(do(last_call(STRONG, scores), "pass"), seat=0, workers=1).mistakes
        found[scores] = mistake.finding
    level, late = found.values()
    assert (level.cost, at_this_score(level)) == (pytest.approx(level.points, rel=0.3), "")
    assert (level.is_swayed_by_score, late.is_swayed_by_score) == (False, True)
    assert late.wins > 0.3
    assert late.cost > 2 * late.points
    assert f"{late.wins:.0%} off the chance of winning" in at_this_score(late)

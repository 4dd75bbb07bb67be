"""Each recipe of the cookbook plays as the house rule that it restates, or has a worked score."""

from itertools import chain
from random import Random

import pytest

from helpers import do, refused
from pinochle_rules import Game, IllegalAction, Rules, ScoreSheet
from pinochle_rules.testing import check, play_out, play_to, stack
from pinochle_rules.testing.plan import Plan

RECIPES = Rules.json_schema()["properties"]["rule"]["x-recipes"]
RESTATED = [name for name, recipe in RECIPES.items() if "like" in recipe]
GAMES = 18


def rules_of(name):
    return Rules.from_toml(RECIPES[name]["text"])


def sheet_of(name, *rows, start=None):
    sheet = ScoreSheet(rules_of(name), scores=start)
    for row in rows:
        sheet.add(**row)
    return sheet


def results(game):
    rows = [(row.tally.outcome, row.made, row.points) for row in game.sheet[-1:]]
    view = game.view(None)
    return game.to_act, {*game.legal_actions()}, rows, view.dealer, view.ledgers, view.winners


def games_for(rules):
    """The games of a check, which reach rare hands and sweeps, and then some at random."""
    plan = Plan(rules, "recipes")
    yield from map(plan.game, range(GAMES))
    for number in range(GAMES, GAMES + 6):
        script, _ = plan.game(number)
        random = Random(number)
        yield script, lambda game, random=random: random.choice(game.legal_actions())


def is_told_apart(one, other):
    """Whether the two ever differ in a legal action, a score, a ledger, the dealer or the end."""
    for script, choose in games_for(one):
        game, twin = script.start(one).copy(), script.start(other).copy()
        while results(game) == results(twin):
            if game.is_over or len(game.sheet) > 5 or not (action := choose(game)):
                break
            game.apply(action)
            twin.apply(action)
        else:
            return True
    return False


def test_at_least_fifteen_shipped_rules_are_restated_and_come_first():
    assert len({*chain(*(RECIPES[name]["like"] for name in RESTATED))}) >= 15
    assert [*RECIPES][: len(RESTATED)] == RESTATED


@pytest.mark.slow
@pytest.mark.parametrize("name", RESTATED)
def test_a_recipe_plays_as_the_rule_that_it_restates(name):
    recipe = RECIPES[name]
    plain = {"extends": recipe["rules"]["extends"]}
    shipped = Rules.from_dict(plain | {"plugins": recipe["like"]})
    assert not is_told_apart(shipped, rules_of(name))
    assert is_told_apart(shipped, Rules.from_dict(plain)), "These games never meet the rule."


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_loads_with_no_warning_and_has_a_test(name):
    assert rules_of(name).warnings == ()
    assert name in RESTATED or f"test_{name}" in globals()


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in RECIPES if name not in RESTATED])
def test_a_recipe_keeps_the_laws(name):
    assert check(rules_of(name), games=3).games == 3


OUT_AT_300 = {"bidder": 0, "bid": 300, "outcome": "conceded", "trump": "H"}


def test_half_the_bid():
    out = OUT_AT_300 | {"bid": 310, "meld": [0, 20, 40]}
    lost = {"bidder": 0, "bid": 310, "meld": [40, 20, 40], "counters": [100, 100, 50]}
    made = lost | {"meld": [240, 20, 40]}
    points = [row.points for row in sheet_of("half_the_bid", out, lost, made).rows]
    assert points == [(-310, 180, 200), (-620, 280, 250), (340, 120, 90)]


def test_overbid():
    hopeless, within_reach = (OUT_AT_300 | {"facts": {"held_meld": [x, 0, 0]}} for x in (40, 50))
    sheet = sheet_of("overbid", hopeless, within_reach)
    assert [row.points[0] for row in sheet.rows] == [-600, -300]
    with pytest.raises(IllegalAction, match=r'as in facts=\{"held_meld": \[0, 0, 0\]\}'):
        sheet.add(**OUT_AT_300)

    hand = "QS JD AS AS TS TS AH AH TH TH AD AD"
    for bid, points in ((290, -290), (300, -600)):
        game = stack(sheet.rules, {1: hand}, rest="TD TD JS JS")
        do(play_to(game, "trump", bidder=1, bid=bid), "concede H")
        assert (game.sheet[0].tally.facts["held_meld"][1], game.scores[1]) == (40, points)


def test_bidder_wins_a_tie():
    row = {"bidder": 1, "bid": 150, "meld": [0, 0, 0], "counters": [100, 100, 50]}
    sheet = sheet_of("bidder_wins_a_tie", row, start=[900, 1300, 0])
    assert (sheet.scores, sheet.winners) == ((1000, 1000, 50), (1,))
    assert sheet_of("bidder_wins_a_tie", row, start=[910, 1300, 0]).winners == (0,)


def test_untouched_widow():
    durch = {"bidder": 0, "bid": 150, "declared": ["durch"], "outcome": "made"}
    assert sheet_of("untouched_widow", durch).scores == (1000, 0, 0)
    untouched = durch | {"facts": {"untouched": True}}
    assert sheet_of("untouched_widow", untouched).scores == (2000, 0, 0)


def test_keep_the_dix():
    melds = [["run"], ["queens", "dix"]]
    row = {"bidder": 0, "bid": 25, "melds": melds, "counters": [25, 0], "tricks": [11, 1]}
    assert sheet_of("keep_the_dix", row).scores == (40, 1)
    assert sheet_of("keep_the_dix", row | {"counters": [24, 1]}).scores == (39, 8)


def test_concede_if_hopeless():
    def at_the_lead(bid):
        game = stack(rules_of("concede_if_hopeless"), {1: "AH TH KH QH JH"})
        return play_to(game, "tricks", bidder=1, bid=bid, trump="H")

    reach = at_the_lead(25).deal.tally().meld[1] + 25
    assert "only if the bid is out of reach" in str(refused(at_the_lead(reach), "concede"))
    assert do(at_the_lead(reach + 1), "concede").scores[1] == -reach - 1
    row = {"bidder": 0, "outcome": "conceded", "meld": [10, 4]}
    assert sheet_of("concede_if_hopeless", row | {"bid": 36}).scores == (-36, 4)
    with pytest.raises(IllegalAction, match="only if the bid is out of reach"):
        sheet_of("concede_if_hopeless", row | {"bid": 35})


def test_set_loses_meld():
    row = {"bidder": 0, "bid": 320, "meld": [100, 60], "counters": [180, 70]}
    assert sheet_of("set_loses_meld", row).scores == (-420, 130)


def test_withdraw():
    game = do(Game(rules_of("withdraw"), seed=1), "bid 250; pass; pass; pass; withdraw")
    assert (game.sheet[0].tally.outcome, game.scores, game.deal.dealer) == ("thrown_in", (0, 0), 1)
    do(game, "bid 250; bid 260; pass; pass; pass")
    assert "made the only bid" in str(refused(game, "withdraw"))


def test_stuck_is_free():
    rules = rules_of("stuck_is_free")
    aces = "AS AS AS AS AH AH AH AH AD AD AD AD AC AC AC AC TS TS"
    free = do(stack(rules, {0: f"{aces} TS TS"}), "pass; pass; pass; bid 50; trump H")
    assert "play AS" in free.legal_actions()

    bound = do(stack(rules, {1: f"{aces} KH QH"}), "bid 50; pass; pass; pass")
    assert bound.legal_actions() == ("trump H",)
    assert {each.card.suit for each in do(bound, "trump H").legal_actions()} == {"H"}

    unmarried = do(stack(rules, {1: f"{aces} TS TS"}), "bid 50; pass; pass; pass")
    assert unmarried.scores == (0, -50)


def test_four_pinochles():
    row = {"bidder": 0, "bid": 50, "melds": [["run", "aces"], ["quadruple_pinochle"]]}
    assert sheet_of("four_pinochles", row | {"counters": [30, 20]}).winners == (1,)
    assert sheet_of("four_pinochles", row | {"counters": [31, 19]}).winners == ()


SET_AT_60 = {"bidder": 0, "bid": 60, "meld": [34, 22], "counters": [20, 30]}


def test_set_costs_money():
    cents = sheet_of("set_costs_money", SET_AT_60).ledgers["cents"]
    assert (cents.sides, cents.accounts) == ((-50, 0), {"score_keeper": 50})


def test_pot():
    lost = {"bidder": 0, "bid": 30, "meld": [4, 0, 0], "counters": [10, 10, 5]}
    sheet = sheet_of("pot", lost, lost, lost | {"bidder": 1, "meld": [0, 20, 0]})
    assert (sheet.ledgers["chips"].sides, sheet.ledgers["chips"].accounts) == (
        (-4, 4, 0),
        {"pot": 0},
    )


def test_flat_renege():
    assert sheet_of("flat_renege", SET_AT_60 | {"facts": {"reneged": 1}}).scores == (-60, -48)
    assert sheet_of("flat_renege", SET_AT_60).scores == (-60, 52)


def test_renege_ends_the_deal():
    rows = [{"bidder": 0, "bid": 60, "meld": [34, 22], "facts": {"reneged": x}} for x in (1, 0)]
    sheet = sheet_of("renege_ends_the_deal", *rows)
    assert [(row.points, row.made) for row in sheet.rows] == [((60, -60), True), ((-60, 60), False)]


def test_stakes():
    plain = play_to(stack(rules_of("stakes")), "tricks", bidder=1)
    raised = do(plain.copy(), "stakes")
    (theirs, ours), (doubled_theirs, doubled) = play_out(plain).points, play_out(raised).points
    assert (doubled_theirs, doubled) == (theirs, 2 * ours) != (theirs, 0)


def test_third_set():
    lost = {"bidder": 0, "bid": 30, "meld": [4, 0], "counters": [10, 15]}
    assert not sheet_of("third_set", lost, lost).is_over
    assert sheet_of("third_set", lost, lost, lost).winners == (1,)


def test_break_trump():
    hands = ["9S 9S JS JS QS QS KS KS TS TS AS AS 9H JD JD", "AH AH TH AC"]
    game = play_to(stack(rules_of("break_trump"), hands), "tricks", bidder=1, trump="H")
    assert "until a trick has been trumped" in str(refused(game, "play AH"))
    do(game, "play AC")
    do(game, f"{game.legal_actions()[0]}; play 9H; play JD")
    while game.to_act != 1 or game.deal.trick:
        game.apply(game.legal_actions()[0])
    assert "play AH" in game.legal_actions()


def test_shutout():
    made = {"bidder": 0, "bid": 50, "meld": [210, 0], "counters": [40, 10]}
    was_set = {"bidder": 1, "bid": 50, "outcome": "set"}
    assert sheet_of("shutout", was_set, made).winners == (0,)
    assert not sheet_of("shutout", made | {"meld": [230, 0], "counters": [30, 20]}).is_over

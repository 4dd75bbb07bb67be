"""What a score keeper is asked and told comes from the table's own rules."""

import random
from itertools import chain

import pytest

from helpers import EXAMPLES, HOUSE_RULES, extended, rule, table, with_rules
from pinochle_rules import Game, Rules, ScoreSheet
from pinochle_rules.table import outlook
from pinochle_rules.table.sheet_form import form


@pytest.mark.parametrize(
    ("rules", "endings"),
    [
        (lambda: table(house=[rule("ours", forbid=lambda: None)]), "played"),
        (lambda: table(auction={"all_pass": "redeal"}), "played, thrown_in"),
        (lambda: with_rules(misdeal={}, shoot_the_moon={}), "played, thrown_in misdeal"),
        (lambda: extended("double_deck"), "played, set"),
        (lambda: extended("binokel"), "played, conceded, made durch, failed durch"),
        (lambda: extended("auction_units"), "played, conceded, made"),
        (lambda: with_rules("two_player", declare_out={}), "played, stopped out 0, stopped out 1"),
        (lambda: table(house=[rule("ours", perform=lambda: None)]), "played"),
        (lambda: table(house=[rule("ours", all_outcomes=lambda: ["set"])]), "played, set"),
    ],
)
def test_the_endings_are_those_that_the_rules_have(rules, endings):
    found = form(rules())["endings"]
    assert ", ".join(f"{x['outcome']} {x['word'] or ''}".strip() for x in found) == endings


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_shipped_rule_lists_each_way_in_which_it_ends_a_deal(name):
    rules, rng = Rules.load(HOUSE_RULES[name][0], plugins=[name]), random.Random(1)
    game = Game(rules, seed=1)
    while not game.is_over and len(game.sheet) < 4:
        legal = game.legal_actions()
        game.apply(rng.choice([legal[0], legal[-1]]))
    listed = {"played", *chain(*rules.hooks.pinochle_all_outcomes())}
    assert {row.tally.outcome for row in game.sheet} <= listed


@pytest.mark.parametrize(
    ("name", "bid", "meld", "more", "counters", "trick"),
    [
        ("four_partnership", 28, (19, 6), {}, 9, False),
        ("four_partnership", 25, (30, 6), {}, 0, True),
        ("four_partnership", 40, (14, 6), {}, None, False),
        ("double_deck", 50, (45, 20), {}, 20, False),  # It takes 20 to score at all.
        ("binokel", 200, (100, 0, 0), {}, 100, False),  # The bid is tested before rounding.
        ("five_called_partner", 40, (20, 4, 10, 0, 0), {"facts": {"partner": 2}}, 10, False),
    ],
)
def test_what_the_bidder_needs_follows_the_scoring(name, bid, meld, more, counters, trick):
    entry = {"bidder": 0, "bid": bid, "trump": "H", "meld": meld, **more}
    found = outlook.of_deal(ScoreSheet(Rules.load(name)), entry)
    assert found["needs"] == {"counters": counters, "trick": trick, "buried": name == "binokel"}


def test_rounding_helps_a_bidder_and_short_meld_is_marked():
    rules = extended("binokel", plugins={"exact_bid": {"enabled": False}})
    entry = {"bidder": 0, "bid": 200, "trump": "H", "meld": (100, 0, 0)}
    assert outlook.of_deal(ScoreSheet(rules), entry)["needs"]["counters"] == 95
    rules = Rules.load(EXAMPLES / "tables/family_double.toml")
    found = outlook.of_deal(ScoreSheet(rules), entry | {"bid": 50, "meld": (19, 20)})
    assert [each and each["code"] for each in found["lost"]] == ["under_minimum", None]
    assert 'Give the outcome "set"' in found["refusal"]["message"]


def test_a_deal_with_no_trump_has_its_own_total_of_counters():
    jass = rule("jass", card_points=lambda card, trump: 5 if card == f"J{trump}" else None)
    counters = form(table(auction={"no_trump": True}, house=[jass]))["counters"]
    assert (counters["S"], counters["none"]) == (35, 25)


def test_who_may_meld_is_asked_of_the_rules():
    def only_the_bidders_side(tally):
        return "only the bidders meld" if tally.meld[1 - tally.bidding_side] else None

    def defender(deal, seat):
        return "a defender" if (seat - deal.bidder) % 2 else None

    ours = rule("ours", check_tally=only_the_bidders_side, bar_meld=defender)
    by_hand = rule("by_hand", bar_meld=lambda deal, seat: "no ace" if deal.hand(seat) else None)
    assert form(table(house=[ours]))["melders"] == [[0, 2], [1, 3]] * 2
    assert form(with_rules(bidder_melds={}))["melders"] == [[0], [1], [2], [3]]
    assert form(extended("auction_units"))["melders"] == [[0], [1], [2], [3]]
    assert form(table(house=[by_hand]))["melders"] == form(table())["melders"] == [[0, 1, 2, 3]] * 4

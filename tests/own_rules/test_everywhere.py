"""An own rule is a house rule like any other: in files, records, commands and a stranger's game."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import tomli

from helpers import EXAMPLES, extended, play
from pinochle_rules import Game, Rules, RulesError, ScoreSheet, load_plugin
from pinochle_rules.testing import check, play_out

OURS = """
extends = "four_classic"

[rule.half_the_bid]
says = "Each defender gains <b>half</b> the *bid*, {seat}."
when = "defender and set"
add = "round_up(bid / 2, 10)"

[rule."No Clubs"]
says = "Clubs are never trump."
forbid = "Trump clubs"
"""
SET = {"bidder": 0, "bid": 310, "meld": [100, 20], "counters": [100, 150]}
PUBLISHED = Path(__file__).with_name("published")


@pytest.fixture
def ours(tmp_path):
    (tmp_path / "ours.toml").write_text(OURS)
    return Rules.load(tmp_path / "ours.toml")


def child(tmp_path, text):
    (tmp_path / "child.toml").write_text(f'extends = "ours.toml"\n{text}')
    return Rules.load(tmp_path / "child.toml")


def test_they_come_last_among_the_plugins(ours):
    assert [(x.name, x.heading) for x in ours.all_plugins] == [
        ("four_partnership", None),
        ("concede", "plugins"),
        ("half_the_bid", "rule"),
        ("no_clubs", "rule"),
    ]
    assert ours.plugins[-1].summary == "Clubs are never trump."


def test_a_file_changes_one_key_of_an_inherited_rule_or_switches_it_off(ours, tmp_path):
    changed = child(tmp_path, "[rule.half_the_bid]\nadd = 5\n[rule.no-clubs]\nenabled = false")
    assert ScoreSheet(changed).add(**SET).points == (-310, 175)
    assert [*changed.to_dict()["rule"]] == ["half_the_bid"]
    assert "rule.no_clubs is switched off" in changed.describe()
    with pytest.raises(RulesError, match=r'no_club is not inherited\. Did you mean "no_clubs"'):
        child(tmp_path, "[rule.no_club]\nenabled = false")


def test_a_slip_is_put_down_to_the_file_that_has_it(ours, tmp_path):
    for slip in ("bid +", "bidd"):
        with pytest.raises(RulesError, match=r"child\.toml: \[rule\.half_the_bid\] add = "):
            child(tmp_path, f'[rule.half_the_bid]\nadd = "{slip}"')


def test_it_may_have_a_shipped_name_only_if_that_rule_is_off():
    rule = {"double_set": {"says": "A set costs triple.", "when": "bidder and set", "times": 3}}
    with pytest.raises(RulesError, match=r"set enabled = false under \[plugins\.double_set\]"):
        extended("binokel", rule=rule)
    rules = extended("binokel", rule=rule, plugins={"double_set": {"enabled": False}})
    sheet = ScoreSheet(rules)
    sheet.add(bidder=0, bid=200, counters=[100, 100, 50])
    assert ScoreSheet.loads(sheet.dumps()).scores == (-600, 100, 50)
    assert "`double_set`: A set costs triple." in rules.describe()


def test_the_rules_travel_whole(ours):
    text = ours.to_toml()
    for again in (
        Rules.from_toml(text),
        Rules.from_toml(text, plugins=ours.all_plugins),
        Rules.load("four_classic", plugins=ours.plugins),
        pickle.loads(pickle.dumps(ours)),
    ):
        assert again == ours
        assert ScoreSheet(again).add(**SET).points == (-310, 330)
    assert Rules.from_toml(text.replace("/ 2", "/ 4")) != ours


def test_a_record_needs_nothing_beside_it(ours):
    game = play(Game(ours, seed=1), until=lambda game: len(game.sheet) == 2)
    assert [each["name"] for each in tomli.loads(game.dumps())["plugins"]][1:] == ["concede"]
    assert (
        Game.loads(game.dumps()).sheet == Game.loads(game.dumps(), rules=ours).sheet == game.sheet
    )


def test_a_sentence_stays_text(ours):
    assert r"gains \<b\>half\</b\> the \*bid\*, {seat}." in ours.describe()
    assert "<b>" not in ours._repr_html_()
    ending = {"says": "Over for {seat} and {cards}.", "end": "set", "at": "meld"}
    game = Game(extended("four_classic", rule={"over": ending}), seed=1)
    play_out(game)
    assert "The deal ends: Over for (seat) and (cards)." in [x.text for x in game.all_events()]


def test_a_trace_names_the_rule(ours):
    sheet = ScoreSheet(ours)
    sheet.add(**SET)
    assert "half_the_bid" in str(sheet.trace_score())
    assert "no_clubs" in str(
        play(Game(ours, seed=1), lambda x: x.phase == "trump").trace("trump C")
    )


def test_the_schema_takes_each_recipe_and_no_stray_key():
    schema = Rules.json_schema()
    validator = jsonschema.Draft202012Validator(schema)
    for recipe in schema["properties"]["rule"]["x-recipes"].values():
        validator.validate(recipe["rules"])
    assert not validator.is_valid({"extends": "binokel", "rule": {"x": {"adds": 1}}})


def test_a_table_with_none_imports_nothing_of_them():
    script = """if True:
        import sys
        from pinochle_rules import Game, Rules
        Game(Rules.load("binokel"))
        print(*[name for name in sys.modules if "own_rules" in name or name == "fractions"])"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert loaded == ["pinochle_rules.rules.own_rules"]


@pytest.mark.slow
def test_they_hold_in_a_strangers_variant():
    variant = load_plugin(EXAMPLES / "six_handed" / "six_handed.py")
    recipes = Rules.json_schema()["properties"]["rule"]["x-recipes"]
    own = {}
    for name in ("half_the_bid", "stakes", "lead_trump", "trump_marriage", "set_costs_money"):
        own |= recipes[name]["rules"]["rule"]
    rules = Rules.from_dict({"variant": "six_handed", "rule": own}, plugins=[variant])
    report = check(rules, games=9)
    assert (report.idle_rules, report.verbs["stakes"] > 0) == ((), True)


def test_list_finds_a_recipe_and_prints_it_to_copy(run):
    printed = run("list withdraw")
    copied = 'extends = "four_classic"\n' + printed[printed.index("# The recipe") :]
    assert [*Rules.from_toml(copied).to_dict()["rule"]] == ["withdraw"]
    assert len(json.loads(run("list --json"))["recipes"]) > 30


@pytest.mark.slow
def test_compare_tells_what_a_rule_changes(run, ours):
    printed = run("compare four_classic ours.toml --deals 40 --seed 1 --workers 2")
    assert "with half_the_bid" in printed
    assert "rule.half_the_bid" not in printed


def sheet_of(name, *rows):
    sheet = ScoreSheet(Rules.load(PUBLISHED / f"{name}.toml"))
    assert sheet.rules.warnings == ()
    for row in rows:
        sheet.add(**row)
    return sheet


def test_published_tables_score_as_their_sheets_say():
    no_discard = {"bidder": 0, "bid": 20, "meld": [12, 6, 4], "facts": {"no_discard": 0}}
    assert sheet_of("gruntose", no_discard).scores == (-20, 6, 4)

    short = {"bidder": 0, "bid": 300, "meld": [90, 60], "counters": [120, 130]}
    assert sheet_of("philhanna", short).scores == (-390, 190)

    was_set = {"bidder": 1, "bid": 54, "meld": [20, 20], "counters": [30, 20]}
    made = {"bidder": 0, "bid": 60, "meld": [200, 0], "counters": [36, 14]}
    shutout = sheet_of("doubles_1993", was_set, made)
    assert (shutout.scores, shutout.winners) == ((286, -54), (0,))

    thrown = {"bidder": 1, "bid": 25, "meld": [6, 10, 8], "outcome": "conceded"}
    assert sheet_of("three_friends", thrown).scores == (6, -25, 8)

"""`pinochle list` groups the house rules, and finds them by the words that people use."""

import json

import pytest

from helpers import rule
from pinochle_rules import PluginError, Rules


def found(run, words):
    groups = json.loads(run(f"list {words} --json"))
    return {row["name"] for rows in groups.values() for row in rows}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("kitty", "kitty burying widow.cards"),
        ("KITTY", "kitty"),
        ("set", "set_bonus double_set out_of_reach concede scoring.when_set"),
        ("bate", "double_set scoring.when_set"),
        ("discards", "burying"),
        ("board set", "out_of_reach"),
        ("revoke", "renege"),
        ("stars", "bid_stakes meld_stakes"),
        ("void", "tricks.must_trump"),
        ("tie", "tie_break"),
        ("hands", "game.max_deals"),
        ("bid_steps", "bid_steps"),
        ("Dabb", "widow.cards kitty"),
        ("double run", "meld.values.double_run"),
        ("teams", "seats.sides"),
        ("overtrump", "tricks.must_beat"),
        ("on the board", "minimum_meld"),
        ("going out", "concede"),
        ("number of hands", "game.max_deals"),
        ("triple marriage", "meld.custom"),
        ("setting", "set_bonus"),
        ("binokel", "binokel durch"),
    ],
)
def test_a_word_finds_its_rules_and_options(run, words, names):
    assert {*names.split()} <= found(run, words)
    assert len(found(run, words)) < 20


def test_a_word_is_not_found_inside_another_or_read_as_a_pattern(run):
    assert "kitty" not in found(run, "set")
    assert "Nothing has" in run("list 'zebra(*'")


def test_the_list_and_the_schema_go_by_the_part_of_the_game(run):
    said = run("list")
    places = [said.index(x) for x in ("  The auction\n", "bid_steps ", "  Stakes\n", "bid_stakes ")]
    assert places == sorted(places)
    schema = Rules.json_schema()["properties"]["plugins"]["properties"]
    listed = {each["name"]: each["part"] for each in json.loads(run("list --json"))["plugins"]}
    assert [(name, each["x-part"]) for name, each in schema.items()] == [*listed.items()]
    assert "other" not in listed.values()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("part", "scoring", 'has the part "scoring". Did you mean "score"'),
        ("part", [3], "has the part"),
        ("keywords", {"a": 1}, "must give keywords as a list"),
    ],
)
def test_a_wrong_part_or_keyword_is_refused(name, value, words):
    mine = rule("mine", bonus=lambda: None)
    setattr(mine, name, value)
    with pytest.raises(PluginError, match=words):
        Rules.load("two_player", plugins=[mine])


def test_a_plugin_may_name_its_part_and_keywords():
    mine = rule("mine", bonus=lambda: None)
    mine.part, mine.keywords = "meld", ["extra"]
    schema = Rules.json_schema(plugins=[mine])["properties"]["plugins"]["properties"]["mine"]
    assert (schema["x-part"], schema["x-keywords"]) == ("meld", ["extra"])

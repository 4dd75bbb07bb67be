"""How two tables differ, in plain words."""

import json

import pytest

from helpers import rule, table
from pinochle_rules import Rules, RulesError, catalogue, load_plugin

TABLES = [each.name for each in catalogue() if each.kind in ("variant", "preset")]


def test_only_the_lines_that_differ_are_told_each_beside_its_like():
    club = table(
        auction={"minimum": 20},
        meld={"values": {"run": 16, "dix": 0}},
        plugins={"double_set": {}},
    )
    contrast = Rules.load("four_partnership").contrast(club)
    assert [*contrast.in_words] == ["The auction", "Meld", "House rules", "In the rules file"]
    assert contrast.in_words["The auction"][:2] == (
        ("A", "Bids run from 25 to 99 in steps of 1. Jumps are allowed."),
        ("B", "Bids run from 20 to 99 in steps of 1. Jumps are allowed."),
    )
    assert contrast.in_words["Meld"] == (
        ("A", "run: value 15"),
        ("B", "run: value 16"),
        ("Only A", "dix: cards 9 of trump, kind dix, value 1"),
    )
    ((label, line),) = contrast.in_words["House rules"]
    assert (label, line[:20]) == ("Only B", "double_set: A side t")
    assert contrast.changes[:2] == ("with double_set", "auction.minimum: 25 to 20")


@pytest.mark.parametrize("name", TABLES)
def test_a_table_differs_from_another_and_not_from_its_own_file(name):
    rules, other = Rules.load(name), table(game={"target": 151})
    assert rules.contrast(Rules.from_toml(rules.to_toml())) == ((), {})
    there, back = rules.contrast(other), other.contrast(rules)
    assert sum(map(len, there.in_words.values())) == sum(map(len, back.in_words.values())) > 2


def test_a_difference_that_the_words_hide_is_still_told():
    def own(amount):
        return table(rule={"tip": {"says": "The dealer gets *a tip*.", "add": amount}})

    assert own(5).contrast(own(10)).in_words == {
        "In the rules file": (("A to B", "rule.tip.add: 5 to 10"),)
    }
    assert table().contrast(own(5)).in_words["House rules"] == (
        ("Only B", "tip: The dealer gets *a tip*."),
    )


def test_each_table_speaks_in_its_own_words():
    one, other = (table("three_player", widow={"cards": x}) for x in (3, 6))
    other = Rules.from_dict(other.to_dict() | {"words": {"piles": {"widow": "Dabb"}}})
    told = one.contrast(other).in_words["The Dabb"]
    assert [line.split(",")[0] for _, line in told] == [
        "The bidder takes a widow of 3",
        "The bidder takes a Dabb of 6",
    ]


def test_a_plugin_that_does_not_describe_itself_is_named():
    told = (
        table()
        .contrast(table(house=[rule("odd", forbid=lambda action: None)]))
        .in_words["House rules"]
    )
    assert [(label, line[:4]) for label, line in told] == [("Only B", "odd:")]


def test_other_words_alone_change_no_other_line():
    words = {"ranks": {"K": "Roi"}, "melds": {"run": "Suite"}}
    assert [*table().contrast(table(words=words)).in_words] == ["Words"]
    told = table().contrast(table(words=words, meld={"values": {"run": 16, "dix": 1}}))
    assert told.in_words["Meld"] == (("A", "run: value 15"), ("B", "Suite: value 16"))
    assert told.in_words["In the rules file"] == (("A to B", "meld.values.run: 15 to 16"),)


def test_two_rules_of_one_name_are_told_apart(tmp_path):
    tables = []
    for points in (5, 50):
        (file := tmp_path / str(points) / "tip.py").parent.mkdir()
        code = f"@hookimpl\ndef pinochle_bonus():\n    return Line('tip', {points})"
        file.write_text(f"from pinochle_rules import Line, hookimpl\n{code}")
        tables.append(table(house=[load_plugin(file)]))
    own = table(rule={"tip": {"says": "A tip.", "add": 5}})
    (change,) = tables[0].contrast(tables[1]).changes
    assert change.startswith("tip: that of ")
    assert tables[0].contrast(own).changes == ("with tip", "without tip")
    with pytest.raises(RulesError, match=r"Rules\.load"):
        own.contrast("two_player")


def test_the_command_tells_the_same(run, tmp_path):
    (tmp_path / "club.toml").write_text('extends = "three_player"\n[game]\ntarget = 120\n')
    assert "  B       The game is to 120, and" in run("rules three_player club.toml")
    said = json.loads(run("rules three_player club.toml --json"))
    assert (said["a"], said["changes"]) == ("three_player", ["game.target: 150 to 120"])
    assert [label for label, _ in said["in_words"]["The game"]] == ["A", "B"]
    assert run("rules three_player club.toml").startswith("A  three_player\nB  club.toml\n")
    assert run("rules binokel binokel").endswith("They have the same rules.\n")
    assert "only one" in run("rules binokel club.toml --toml", 2)

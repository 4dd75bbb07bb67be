"""Changing one value never changes another, in any table of a rules file."""

from dataclasses import dataclass

import pytest
from jsonschema import Draft202012Validator

from helpers import EXAMPLES, PRESETS, VARIANTS, extended, rule, scored, table
from pinochle_rules import Rules

ROW = {"bidder": 0, "bid": 250, "melds": [["run", "aces"], []], "counters": [150, 100]}
TRIANGLE = {"kind": "pinochle", "value": 8, "cards": "KS QS JD"}


@pytest.mark.parametrize(
    ("plugins", "checks"),
    [({"meld_stakes": {"melds": {"run": 3}}}, 9), ({"bid_stakes": {"levels": {"400": 20}}}, 8)],
)
def test_one_stake_leaves_the_others(plugins, checks):
    sheet = scored(extended("check_pinochle", plugins=plugins), **ROW)
    assert sheet.ledgers["checks"].sides == (checks, -checks)


@pytest.mark.parametrize("start", [*VARIANTS, *PRESETS])
def test_so_does_each_entry_of_each_table_that_ships(start):
    options = Rules.load(start).options
    entries = [key for key in options if key.count(".") > (2 if key.startswith("plugins") else 1)]
    for key in {key.rpartition(".")[0]: key for key in entries}.values():
        value = options[key] + ("x" if isinstance(options[key], str) else 1)
        given = value
        for name in reversed(key.split(".")):
            given = {name: given}
        assert extended(start, **given).options == options | {key: value}
    assert entries


@pytest.mark.parametrize(
    ("levels", "left"),
    [({"inherit": False, "400": 20}, {"400": 20}), ({"Inherit": "false"}, {}), ({}, {})],
)
def test_a_table_can_be_cleared(levels, left):
    rules = extended("check_pinochle", plugins={"bid_stakes": {"levels": levels}})
    assert rules.to_dict()["plugins"]["bid_stakes"]["levels"] == left
    assert Rules.from_toml(rules.to_toml()) == rules


def test_so_can_the_counters_and_the_words_and_an_editor_allows_that():
    afresh = {"inherit": False}
    given = {"extends": "binokel", "tricks": {"points": afresh | {"A": 9}}}
    given |= {"words": {"suits": afresh, "ranks": {}}}
    assert Draft202012Validator(Rules.json_schema()).is_valid(given)
    rules = Rules.from_dict(given)
    assert (rules.count_points("AS TS"), "H" in rules.words, rules.words["A"]) == (9, False, "Ass")
    assert Rules.from_toml(rules.to_toml()) == rules


def test_the_first_table_replaces_a_plugins_own_default():
    club = Rules.load(EXAMPLES / "tables/star_club.toml").to_dict()["plugins"]
    assert club["bid_stakes"]["levels"] == {"250": 1}
    assert table(tricks={"points": {"A": 2}}).count_points("AS TS") == 2


def test_a_default_that_the_extended_file_has_kept_is_added_to(tmp_path):
    (tmp_path / "a.toml").write_text('variant = "three_player"\n[plugins.bid_stakes]')
    (tmp_path / "b.toml").write_text('extends = "a.toml"\nplugins.bid_stakes.levels.30 = 2')
    levels = Rules.load(tmp_path / "b.toml").to_dict()["plugins"]["bid_stakes"]["levels"]
    assert levels == {"0": 1, "30": 2}


def test_one_key_of_a_custom_meld_leaves_its_others(tmp_path):
    (tmp_path / "a.toml").write_text(table(meld={"custom": {"triangle": TRIANGLE}}).to_toml())

    def row(lines):
        (tmp_path / "b.toml").write_text(f'extends = "a.toml"\n[meld.custom.triangle]\n{lines}')
        return Rules.load(tmp_path / "b.toml").to_dict()["meld"]["custom"]["triangle"]

    assert row("value = 9") == TRIANGLE | {"value": 9}
    whole = {"kind": "x", "value": 1, "ranks": "K J", "suit": "any"}
    assert row("\n".join(f"{key} = {value!r}" for key, value in whole.items())) == whole


def test_a_strangers_tables_add_up_too(tmp_path):
    @dataclass(frozen=True)
    class Options:
        nested: dict[str, dict[str, int]]
        maybe: dict[str, int] | None = None

    mine = rule("mine", forbid=lambda: None)
    mine.Options = Options
    first = "[plugins.mine]\nnested.a = { x = 1, y = 2 }\nmaybe = { x = 1 }"
    (tmp_path / "a.toml").write_text(f'variant = "two_player"\n{first}')
    (tmp_path / "b.toml").write_text(
        'extends = "a.toml"\n[plugins.mine]\nnested.a.y = 3\nmaybe.y = 2'
    )
    found = Rules.load(tmp_path / "b.toml", plugins=[mine]).to_dict()["plugins"]["mine"]
    assert found == {"nested": {"a": {"x": 1, "y": 3}}, "maybe": {"x": 1, "y": 2}}

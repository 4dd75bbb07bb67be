"""A default in points follows the table, and a number that is typed stays."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest
from msgspec import Meta

import pinochle_rules
from helpers import HOUSE_RULES, extended, rule, scored, table
from pinochle_rules import Rules, RulesError, ScoreSheet
from pinochle_rules.variants.three_player import variant as three_player


@pytest.mark.parametrize(
    ("start", "key", "value"),
    [
        ("four_classic", "mercy.at", -1500),
        ("four_partnership", "mercy.at", -150),
        ("auction_units", "mercy.at", -150),  # Its totals are units.
        ("three_classic", "shoot_the_moon.bonus", 250),
        ("three_classic", "shoot_the_moon.penalty", 500),
        ("four_partnership", "durch.points", 100),
        ("binokel", "durch.points", 1000),
        ("auction_units", "minimum_counters.points", 200),
        ("double_deck", "minimum_counters.points", 20),
        ("four_classic", "minimum_meld.points", 200),
        ("four_classic", "bid_steps.above", 600),
        ("four_classic", "bid_steps.step", 50),
        ("four_turned_trump", "raise_target.by", 250),
        ("four_partnership", "bid_stakes.step", 5),
        ("check_pinochle", "bid_stakes.step", 50),
        ("four_partnership", "game_stakes.step", 10),
        ("check_pinochle", "game_stakes.step", 100),
    ],
)
def test_a_default_is_the_same_in_a_file_and_in_python(start, key, value):
    name = key.partition(".")[0]
    rules = Rules.from_toml(f'extends = "{start}"\n[plugins.{name}]')
    assert (rules.options[f"plugins.{key}"], rules.warnings) == (value, ())
    assert Rules.load(start, plugins=[name]) == rules
    assert Rules.from_toml(rules.to_toml()) == pickle.loads(pickle.dumps(rules)) == rules


def test_one_set_does_not_end_a_game_in_tens():
    rules = extended("four_classic", plugins={"mercy": {}})
    sheet = scored(rules, bidder=0, bid=250, counters=[100, 150])
    assert (sheet.scores, sheet.is_over) == ((-250, 150), False)


def test_a_typed_number_stays_and_the_rest_still_follow():
    options = extended("four_classic", plugins={"shoot_the_moon": {"bonus": 25}}).options
    assert [options[f"plugins.shoot_the_moon.{x}"] for x in ("bonus", "penalty")] == [25, 500]


def test_the_scale_is_that_of_the_last_file_and_of_any_plugin(tmp_path):
    (tmp_path / "a.toml").write_text('variant = "four_partnership"\n[plugins.mercy]')
    (tmp_path / "b.toml").write_text('extends = "a.toml"\ntricks.points = {A = 10, T = 10, K = 10}')
    assert Rules.load(tmp_path / "b.toml").options["plugins.mercy.at"] == -1500
    tens = rule("tens", card_points=lambda card: 10 * (card.rank in "ATK"))
    rules = table(house=["mercy", tens])
    assert (rules.scale, rules.options["plugins.mercy.at"]) == (10, -1500)


@pytest.mark.parametrize("name", [x for x, fits in HOUSE_RULES.items() if "three_player" in fits])
def test_no_shipped_rule_has_a_large_default_that_stays_behind(name):
    def numbers(start):
        options = Rules.from_dict({"extends": start}, plugins=[name]).options
        own = {key: x for key, x in options.items() if key.startswith(f"plugins.{name}.")}
        return {key: x for key, x in own.items() if type(x) is int and abs(x) >= 10}

    if name != "kitty":  # A table with a widow refuses it.
        in_tens = numbers("three_classic")
        assert [key for key, x in numbers("three_player").items() if in_tens[key] != 10 * x] == []


@pytest.mark.parametrize(("start", "times"), [("four_partnership", 1), ("four_classic", 10)])
def test_a_strangers_plugin_says_so_in_a_word(start, times):
    points = pinochle_rules.Points

    @dataclass(frozen=True)
    class Inner:
        least: points = 4
        cards: int = 4

    @dataclass(frozen=True)
    class Options:
        fine: points = 5
        most: Annotated[points, Meta(ge=1)] | Literal["none"] = 30
        off: points | Literal["none"] = "none"
        steps: tuple[points, ...] = (1, 2)
        by_level: Mapping[points, int] = field(default_factory=lambda: {25: 3})
        inner: Inner = Inner()
        tricks: int = 5

    mine = rule("mine", bonus=lambda side, options: pinochle_rules.Line("fine", -options.fine))
    mine.Options = Options
    rules = Rules.load(start, plugins=[mine])
    assert rules.to_dict()["plugins"]["mine"] == {
        "fine": 5 * times,
        "most": 30 * times,
        "off": "none",
        "steps": [times, 2 * times],
        "by_level": {str(25 * times): 3},
        "inner": {"least": 4 * times, "cards": 4},
        "tricks": 5,
    }
    sheet = scored(rules, outcome="thrown_in")
    assert ScoreSheet.loads(sheet.dumps(), plugins=[mine]).scores == (-5 * times, -5 * times)
    typed = {"extends": start, "plugins": {"mine": {"inner": {"cards": 2}}}}
    assert Rules.from_dict(typed, plugins=[mine]).options["plugins.mine.inner.least"] == 4 * times
    schema = Rules.json_schema(plugins=[mine])["properties"]["plugins"]["properties"]["mine"]
    assert "In a game in tens, the default is 50." in schema["properties"]["fine"]["description"]


def test_so_may_a_variant_and_a_default_that_outgrows_its_bound_is_named():
    @dataclass(frozen=True)
    class Options(three_player.Options):
        fine: Annotated[pinochle_rules.Points, Meta(le=300)] = 25

    variant = rule("mine", phases=three_player.pinochle_phases)
    variant.Options, variant.is_variant = Options, True
    tens = {"variant": "mine", "tricks": {"points": dict.fromkeys("ATK", 10)}}
    assert Rules.from_dict(tens, plugins=[variant]).options["fine"] == 250

    @dataclass(frozen=True)
    class Narrow:
        fine: Annotated[pinochle_rules.Points, Meta(le=100)] = 25

    mine = rule("mine", forbid=lambda: None)
    mine.Options = Narrow
    with pytest.raises(RulesError, match="fine must be a whole number up to 100, not 250"):
        Rules.load("four_classic", plugins=[mine])

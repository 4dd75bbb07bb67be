import json
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from conformance.options import rules_tables
from helpers import HOUSE_RULES, PRESETS, VARIANTS, fitting, play, rule, table
from pinochle_rules import Event, Game, Rules, RulesError, View


@cache
def for_rules():
    return Draft202012Validator(Rules.json_schema())


@pytest.mark.parametrize("kind", [Rules, View, Event])
def test_the_command_prints_a_valid_schema(kind, run):
    schema = json.loads(run(f"schema {kind.__name__.lower()}"))
    Draft202012Validator.check_schema(schema)
    assert schema == kind.json_schema()


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_event_fits_and_a_wrong_one_does_not(variant):
    validator = Draft202012Validator(Event.json_schema())
    game = play(Game(table(variant, game={"max_deals": 1}), seed=1))
    events = [event.to_dict() for event in game.events(0)]
    assert all(map(validator.is_valid, events))
    assert not validator.is_valid(events[0] | {"cards": ["1X"]})


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_fits_as_it_is_written_and_spelled_out(name):
    text = (Path(__file__).parents[2] / f"plugins/presets/{name}.toml").read_text()
    for_rules().validate(tomli.loads(text))
    for_rules().validate(Rules.load(name).to_dict())


@pytest.mark.parametrize("variant", VARIANTS)
@given(data=st.data())
def test_any_options_that_load_fit(variant, data):
    tables = data.draw(rules_tables(variant, "standard"))
    for_rules().validate(json.loads(json.dumps(tables)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_house_rule_fits_with_its_options(variant):
    for_rules().validate(table(variant, fitting(variant)).to_dict())


@pytest.mark.parametrize(
    "text",
    [
        "name = 'no variant'",
        "variant = 'five_player'",
        "variant = 'two_player'\nauction.minimum = 20",
        "variant = 'three_player'\nauction.minimun = 20",
        "extends = 'double_deck'\nauction.step = 0",
        "extends = 'double_deck'\nauction.all_pass = 'never'",
        "extends = 'double_deck'\nmeld.table = 'clasic'",
        "extends = 'double_deck'\nmeld.values.run = -1",
        "extends = 'double_deck'\nmeld.custom.x = {value = 1, cards = 'AS'}",
        "extends = 'double_deck'\nplugins.consede = {}",
        "extends = 'double_deck'\nplugins.concede.bonus = 'five'",
    ],
)
def test_what_the_loader_refuses_an_editor_marks(text):
    with pytest.raises(RulesError):
        Rules.from_toml(text)
    assert not for_rules().is_valid(tomli.loads(text))


def test_each_option_has_words_and_its_variants_default_for_an_editor():
    schema = for_rules().schema
    house = schema["properties"]["plugins"]["properties"]
    assert house.keys() >= HOUSE_RULES.keys()
    tables = [x for each in VARIANTS for x in schema["$defs"][each]["properties"].values()]
    for each in (*house.values(), *filter(lambda x: x is not True, tables)):
        assert all(key["description"] and "default" in key for key in each["properties"].values())
    auction = schema["$defs"]["three_player"]["properties"]["auction"]["properties"]
    assert auction["minimum"]["default"] == 20
    assert "double_run" in schema["properties"]["meld"]["properties"]["values"]["properties"]


class Colour(Enum):
    RED = "red"


def test_a_local_plugin_is_added_with_its_own_types(run):
    @dataclass(frozen=True)
    class Options:
        colours: tuple[Colour, ...] = (Colour.RED,)
        """The colours
        that count."""

    plugin = rule("mine", forbid=lambda: None)
    plugin.Options = Options
    schema = Rules.json_schema(plugins=[plugin])
    colours = schema["properties"]["plugins"]["properties"]["mine"]["properties"]["colours"]
    assert (colours["description"], colours["default"]) == ("The colours that count.", ["red"])
    assert colours["items"]["enum"] == ["red"]
    Path("local.py").write_text("")
    assert '"local"' in run("schema rules --plugin local.py")
    assert 'Did you mean "view"?' in run("schema views", status=2)


def test_an_installed_plugin_appears_and_a_broken_one_does_no_harm(install):
    install("extra", "", found="", lost="missing")
    house = Rules.json_schema()["properties"]["plugins"]["properties"]
    assert ("found" in house, "lost" in house) == (True, False)

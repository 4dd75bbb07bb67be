"""The form changes the text of the rules, and nothing else in it."""

import re

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from helpers import EXAMPLES, extended
from pinochle_rules import Rules, RulesError
from pinochle_rules.table import limits
from pinochle_rules.table.editing import edited
from pinochle_rules.table.messages import Change, Edit
from pinochle_rules.table.rulebook import Rulebook

AS_TYPED = """# Ours
extends = "four_classic"  # in tens
game.target = 700
plugins.misdeal.nines = 4
auction = { minimum = 200 }

[meld.values]
run = 160  # since 1974

[tricks]
last = 10

[meld]
dix = "nine"
"""
KEYS = "name game.max_deals auction.step meld.table meld.values.dix passing.cards"
KEYS += " plugins.misdeal.aces plugins.mercy.at meld.custom.ours.value"


@pytest.fixture(autouse=True)
def with_time_enough(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_EDIT", 600)


@pytest.fixture(scope="module")
def edit():
    book = Rulebook([])

    def edit(text, *changes):
        made = [Change(key=key.split("."), value=value) for key, value in changes]
        return edited(book, Edit(rules=text, changes=made))

    return edit


@pytest.mark.slow
@given(
    st.lists(st.tuples(st.sampled_from(KEYS.split()), st.integers(0, 9) | st.text()), max_size=3)
)
def test_a_change_is_made_in_its_place_and_the_comments_stay(edit, changes):
    meant = tomli.loads(AS_TYPED)
    for key, value in changes:
        *path, last = key.split(".")
        table = meant
        for name in path:
            table = table.setdefault(name, {})
        table[last] = value
    text = AS_TYPED
    for change in changes:
        text = edit(text, change)["text"]
    assert tomli.loads(text) == meant
    assert all(comment in text for comment in ("# Ours", "# in tens", "# since 1974"))


@pytest.mark.parametrize(
    "key", ["game.target", "plugins.misdeal.nines", "auction.minimum", "meld.dix"]
)
def test_an_emptied_field_takes_out_its_key_and_switches_no_rule_off(edit, key):
    found = edit(AS_TYPED, (key, None))
    options, before = Rules.from_toml(found["text"]).options, Rules.from_toml(AS_TYPED).options
    assert found["problem"] is None
    assert options == before | {key: extended("four_classic", plugins={"misdeal": {}}).options[key]}


def test_a_comment_outlasts_the_table_above_it(edit):
    text = (
        (EXAMPLES / "tables/scoreboard.toml")
        .read_text()
        .replace("[plugins.out", "# Ours\n[plugins.out")
    )
    found = edit(text, ("plugins.out_of_reach", False), ("auction.maximum", None))
    assert "out_of_reach" not in found["rules"]["plugins"]
    assert found["rules"]["auction"]["maximum"] == 990
    assert re.findall("#.*", found["text"]) == re.findall("#.*", text)


def test_changes_that_would_take_long_are_left_for_the_next_request(edit, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_EDIT", -1)
    found = edit(AS_TYPED, ("game.target", 800), ("tricks.last", 20))
    assert (found["made"], found["text"]) == (1, AS_TYPED.replace("700", "800"))


def test_a_key_keeps_its_spelling_and_a_wrong_value_is_kept(edit):
    found = edit('extends = "binokel"\nGame.Max-Deals = 4\n', ("game.max_deals", "lots"))
    assert found["text"] == 'extends = "binokel"\nGame.Max-Deals = "lots"\n'
    assert (found["problem"]["key"], found["base"]["game"]["target"]) == ("game.max_deals", 1000)


def test_what_toml_cannot_hold_and_what_is_not_toml_are_refused(edit):
    found = edit(AS_TYPED, ("auction.skip", [None]))
    assert (found["text"], found["problem"]["key"]) == (AS_TYPED, "auction.skip")
    with pytest.raises(RulesError, match="line 1"):
        edit("extends = binokel", ("name", "x"))


def test_one_entry_of_a_table_that_is_given_whole_leaves_the_others(edit):
    rules = edit('extends = "binokel"', ("tricks.points.A", 12), ("words.suits.H", "Rot"))["rules"]
    assert rules["tricks"]["points"] == {"A": 12, "T": 10, "K": 4, "Q": 3, "J": 2}
    assert rules["words"]["suits"]["C"] == "Eichel"


@pytest.mark.parametrize("name", ["concede", "misdeal"])
def test_a_rule_that_is_switched_and_switched_back_leaves_no_trace(edit, name):
    start, is_on = 'extends = "four_classic"\n', name == "concede"
    once = edit(start, (f"plugins.{name}", not is_on))
    assert (name in once["rules"].get("plugins", {})) != is_on
    assert edit(once["text"], (f"plugins.{name}", is_on))["text"].strip() == start.strip()


@pytest.mark.parametrize(
    ("start", "name", "options"),
    [
        ("four_classic", "shoot_the_moon", {"bonus": 250, "penalty": 500}),
        ("four_classic", "mercy", {"at": -1500}),
        ("four_classic", "bid_steps", {"above": 600, "step": 50}),
        ("four_partnership", "durch", {"points": 100}),
        ("four_partnership", "mercy", {}),
    ],
)
def test_a_rule_that_is_switched_on_starts_at_the_tables_scale(edit, start, name, options):
    found = edit(f'extends = "{start}"', (f"plugins.{name}", True))
    assert (tomli.loads(found["text"])["plugins"][name], found["warnings"]) == ({}, [])
    assert options.items() <= found["rules"]["plugins"][name].items()
    assert found["usual"]["plugins"][name] == found["rules"]["plugins"][name]


def test_an_emptied_field_under_a_real_table_has_that_tables_value():
    start = (EXAMPLES / "tables/star_club.toml").read_text()
    keys = [["auction", "minimum"], ["plugins", "bid_stakes", "set"], ["auction", "step"]]
    changes = [Change(key=key, value=value) for value in (5, None) for key in keys]
    found = edited(Rulebook([]), Edit(rules=start, changes=changes, start=start))
    assert found["rules"] == found["base"] == Rules.from_toml(start).to_dict()


@pytest.mark.parametrize(
    ("start", "change", "melds"),
    [
        ("check_pinochle", {"key": "run", "remove": True}, lambda old: old.keys() - {"run"}),
        ("check_pinochle", {"key": "dix", "value": 1}, lambda old: old.keys() | {"dix"}),
        ("check_pinochle", {"key": "run"}, lambda old: old.keys()),
        ("four_classic", {"key": "aces", "value": 2}, lambda old: {"run", "aces"}),
        ("four_classic", {"key": "run", "remove": True}, lambda old: set()),
    ],
)
def test_one_stake_is_added_or_removed_and_the_others_stay(start, change, melds):
    text = f'extends = "{start}"\n[plugins.meld_stakes]\n'
    change = Change(**change | {"key": ["plugins", "meld_stakes", "melds", change["key"]]})
    found = edited(Rulebook([]), Edit(rules=text, changes=[change]))
    old = Rules.from_toml(text).to_dict()["plugins"]["meld_stakes"]["melds"]
    assert found["rules"]["plugins"]["meld_stakes"]["melds"].keys() == melds(old)


@pytest.mark.parametrize("key", ["name", "game.target", "game.target.x", "plugins.concede"])
def test_only_an_entry_of_a_table_can_be_removed(key):
    found = edited(
        Rulebook([]), Edit(rules=AS_TYPED, changes=[Change(key=key.split("."), remove=True)])
    )
    assert (found["text"], found["problem"]["key"]) == (AS_TYPED, key)


@pytest.mark.parametrize("inline", ["misdeal.nines = 4, concede = {}", "concede.enabled = false"])
def test_rules_are_ticked_in_an_inline_table(edit, inline):
    """tomlkit fails at one or the other before 0.15.3."""
    text = f'extends = "four_classic"\nplugins = {{ {inline} }}\n'
    found = edit(text, ("plugins.mercy", True), ("plugins.concede", True))
    assert found["problem"] is None
    assert {"mercy", "concede"} <= {each.name for each in Rules.from_toml(found["text"]).plugins}

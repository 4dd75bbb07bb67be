"""Your name wins in your own files, a shipped preset means ours, and a stored file knows whose."""

import importlib
import pickle
import re
import shutil
from pathlib import Path

import pytest

from helpers import extended, finish_deal, scored, table
from pinochle_rules import Game, RecordError, Rules, ScoreSheet, View, __version__, load_plugin

STORED = Path(__file__).parents[1] / "stored" / "release_0_2"
OURS = "pinochle-rules"
THEIRS = """
from dataclasses import dataclass
from pinochle_rules import Line, MeldTable, Preset, hookimpl

@hookimpl
def pinochle_bonus(tally):
    return Line("ours", 7)

melds = MeldTable('table = "classic"\\nvalues.dix = 77')
preset = Preset('extends = "four_classic"\\ngame.target = 777')
"""


def origin(rules, name):
    return next(each.origin for each in rules.plugins if each.name == name)


def uninstall(folder, package):
    shutil.rmtree(folder / f"{package}-1.2.dist-info")


def as_of_0_2(text):
    text = text.replace(f'version = "{__version__}"', 'version = "0.2.0"')
    return re.sub(r', owner = "[\w-]+"|meld_table_owner = .*\n', "", text)


@pytest.mark.parametrize("name", ["roundhouse", "concede"])
def test_a_package_wins_in_your_files_and_not_in_a_shipped_preset(install, name):
    before = Rules.load("binokel")
    install("club", THEIRS, **{name: ""})
    assert Rules.load("binokel") == extended("binokel") == before
    assert origin(table(plugins={name: {}}), name) == "club"
    assert origin(extended("binokel", plugins={name: {}}), name) == "club"
    off = extended("binokel", plugins={name: {"enabled": False}})
    assert name not in [each.name for each in off.plugins]


def test_a_local_rule_wins_over_a_presets_only_if_it_is_switched_on(tmp_path):
    (file := tmp_path / "double_set.py").write_text(THEIRS)
    own = [load_plugin(file)]
    assert origin(Rules.load("binokel", available=own), "double_set") == OURS
    assert origin(Rules.load("binokel", plugins=own), "double_set") == str(file)


def test_the_same_order_holds_for_meld_tables_presets_and_melds(install):
    install("club", THEIRS, classic="melds", four_classic="preset")
    assert table(meld={"table": "classic"}).meld_rows["dix"].value == 77
    assert Rules.load("four_classic").goal.target == 777
    shipped = Rules.load("check_pinochle")
    assert (shipped.meld_rows["dix"].value, shipped.options["passing.cards"]) == (10, 0)
    assert pickle.loads(pickle.dumps(shipped)).meld_rows["dix"].value == 10
    own_run = {"run": {"kind": "sequence", "value": 7, "ranks": "A K Q", "suit": "trump"}}
    assert table(meld={"custom": own_run}).count_meld("AS KS QS", "S").total == 7


def test_a_file_of_a_shipped_name_wins_and_may_extend_the_shipped_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "double_deck").write_text('extends = "double_deck"\ngame.target = 777')
    rules = Rules.load("double_deck")
    assert (rules.goal.target, len(rules.deck)) == (777, 80)
    assert Rules.load("double_deck_keep_meld").goal.target == 500


@pytest.mark.parametrize("kind", [Game, ScoreSheet])
def test_a_file_of_shipped_rules_keeps_them_whatever_is_installed_or_given(install, tmp_path, kind):
    rules = Rules.load("check_pinochle")
    text = kind(rules).dumps()
    install("club", THEIRS, roundhouse="", classic="melds")
    (file := tmp_path / "bid_stakes.py").write_text(THEIRS)
    for each in (text, as_of_0_2(text)):
        assert kind.loads(each, plugins=[load_plugin(file)]).rules == rules
    sheet = ScoreSheet.load(STORED / "sheets/sweep_assumed.toml")
    assert sheet.ledgers["checks"].sides == (11, -11)


@pytest.mark.parametrize("kind", [Game, ScoreSheet])
@pytest.mark.parametrize("dated", [str, as_of_0_2])
def test_a_file_of_a_local_rule_takes_no_shipped_one(tmp_path, kind, dated):
    (file := tmp_path / "double_set.py").write_text(THEIRS)
    text = dated(kind(table(house=[load_plugin(file)])).dumps())
    assert str(tmp_path) not in text
    for given in ([], ["double_set"]):
        with pytest.raises(RecordError, match='your own house rule "double_set"') as caught:
            kind.loads(text, plugins=given)
        assert (caught.value.code, caught.value.plugin) == ("unknown_plugin", "double_set")
    assert origin(kind.loads(text, plugins=[load_plugin(file)]).rules, "double_set") == str(file)


def test_nor_do_rules_that_are_shared_or_a_view_that_travels(tmp_path):
    (file := tmp_path / "double_set.py").write_text(THEIRS)
    game, shipped = Game(table(house=[load_plugin(file)])), table(house=["double_set"])
    with pytest.raises(RecordError, match='another "double_set"'):
        Game.loads(game.dumps(), rules=shipped)
    with pytest.raises(RecordError):
        View.loads(game.view(0).dumps(), rules=shipped)
    assert Game.loads(game.dumps(), rules=game.rules).rules is game.rules


def test_a_file_of_a_packages_rule_names_the_package_once_it_is_gone(install, tmp_path):
    install("our_club", THEIRS, roundhouse="")
    text = scored(table(plugins={"roundhouse": {}}), outcome="thrown_in").dumps()
    passed_in = table(house=["roundhouse"])
    assert ScoreSheet.loads(as_of_0_2(text)).rules == passed_in
    uninstall(tmp_path, "our_club")
    with pytest.raises(RecordError, match='your own house rule "roundhouse"'):
        ScoreSheet.loads(as_of_0_2(text))
    install("other", THEIRS, roundhouse="")
    with pytest.raises(RecordError, match='"roundhouse" of the package our-club'):
        ScoreSheet.loads(text)
    assert ScoreSheet.loads(text, plugins=["roundhouse"]).scores == (7, 7)


def test_a_packages_module_that_was_passed_in_is_found_again(install):
    install("lucky", THEIRS, lucky="")
    text = Game(table(house=[importlib.import_module("lucky")])).dumps()
    assert origin(Game.loads(text).rules, "lucky") == "lucky"


def test_a_file_of_a_packages_meld_table_does_the_same(install, tmp_path):
    install("club", THEIRS, standard="melds")
    game = Game(table(meld={"table": "standard"}), seed=7)
    finish_deal(game)
    for text in (game.dumps(), as_of_0_2(game.dumps())):
        assert Game.loads(text).rules.meld_rows["dix"].value == 77
    uninstall(tmp_path, "club")
    with pytest.raises(RecordError, match="a meld table of the package club"):
        Game.loads(game.dumps())


def test_an_old_file_of_a_shipped_module_that_was_passed_in_opens_with_it():
    module = importlib.import_module("pinochle_rules.plugins.double_set")
    text = scored(table(house=[module]), bidder=0, bid=25, counters=[10, 15]).dumps()
    assert ScoreSheet.loads(text).scores == (-50, 15)
    old = re.sub(r'(name = "double_set")[^}]*', r"\1 ", as_of_0_2(text))
    assert ScoreSheet.loads(old, plugins=[module]).scores == (-50, 15)

"""What was stored with a release opens whole. Add files under stored/, and never change one."""

import json
import pickle
from pathlib import Path

import pytest
import tomli

from helpers import HOUSE_RULES, PRESETS, VARIANTS, play, rule
from pinochle_rules import Game, Rules, ScoreSheet, catalogue, load_plugin
from pinochle_rules.files import read_rules
from pinochle_rules.testing import check_record

STORED = Path(__file__).parent / "stored" / "format_1"
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))
# This file is in tens, and leaves the moon at its defaults.
CORRECTED = {
    "rules/as_typed.toml": {
        "plugins.shoot_the_moon.bonus": 250,
        "plugins.shoot_the_moon.penalty": 500,
    }
}


def each_in(folder):
    return pytest.mark.parametrize("name", [x for x in EXPECTED if x.startswith(folder)])


def plain(value):
    return json.loads(json.dumps(value))


def toml_of(name):
    return tomli.loads((STORED / name).read_text(encoding="utf-8"))


def test_there_is_a_record_of_each_variant_preset_and_house_rule_and_each_file_is_opened():
    files = {file.relative_to(STORED).as_posix() for file in STORED.glob("*/*")}
    assert files == EXPECTED.keys() - {"tables.db"}
    assert {f"records/{name}.toml" for name in (*VARIANTS, *PRESETS)} <= files
    records = [toml_of(name) for name in files if name.startswith("records/")]
    assert {plugin["name"] for each in records for plugin in each["plugins"]} >= HOUSE_RULES.keys()


@each_in("rules/")
def test_a_rules_file_keeps_its_meaning(name):
    meant = EXPECTED[name] | CORRECTED.get(name, {})
    assert meant.items() <= plain(dict(Rules.load(STORED / name).options)).items()


@each_in("records/")
def test_a_record_replays_to_the_same_place_and_plays_on(name):
    game = Game.load(STORED / name)
    assert plain({fact: getattr(game, fact) for fact in EXPECTED[name]}) == EXPECTED[name]
    assert tomli.loads(game.dumps())["deals"] == toml_of(name)["deals"]
    assert play(game).winners


@each_in("sheets/")
def test_a_score_sheet_has_all_its_rows(name):
    sheet = ScoreSheet.load(STORED / name)
    assert plain({fact: getattr(sheet, fact) for fact in EXPECTED[name]}) == EXPECTED[name]
    assert tomli.loads(sheet.dumps())["rows"] == toml_of(name)["rows"]


def test_the_record_of_a_broken_law_is_tried_again():
    def lose(action, deal):
        if action == "trump H":
            deal.hands = (deal.hands[0][1:], *deal.hands[1:])

    text = (STORED / "failure.toml").read_text(encoding="utf-8")
    _, broken = check_record(text, plugins=[rule("loser", after_action=lose)])
    assert (broken.law, broken.plugins) == ("cards_are_conserved", ("loser",))


def of_releases():
    """Files that a release wrote with what was new in it, or with what has since been corrected."""
    for folder in sorted(STORED.parent.glob("release_*")):
        for name, kept in json.loads((folder / "expected.json").read_text("utf-8")).items():
            if name.endswith(".toml"):
                yield pytest.param(folder / name, kept, id=f"{folder.name}/{name}")


@pytest.mark.parametrize(("file", "kept"), [*of_releases()])
def test_a_file_keeps_the_scores_that_it_had_and_does_once_saved_again(file, kept):
    kind = Game if file.parent.name == "records" else ScoreSheet
    own = [load_plugin(file.parents[1] / f"plugins/{x}.py") for x in kept.get("plugins", ())]
    first = kind.load(file, plugins=own)
    for each in (first, kind.loads(first.dumps(), plugins=own)):
        rows = each.sheet if kind is Game else each.rows
        assert plain([row.points for row in rows]) == kept["points"]
        ending = [each.scores, each.winners, each.end_reason]
        assert plain(ending) == [kept["scores"], kept["winners"], kept["end_reason"]]
        ledgers = {name: [*x.sides, *x.accounts.values()] for name, x in each.ledgers.items()}
        assert ledgers == kept.get("ledgers", {})
        assert kept["options"].items() <= plain(dict(each.rules.options)).items()
        assert each.rules == first.rules
        if "ended_by" in kept:
            assert [row.tally.ended_by for row in rows] == kept["ended_by"]
            assert [*each.names] == kept["names"]


def test_own_rules_as_they_were_typed_keep_their_meaning():
    sheet = ScoreSheet(Rules.load(STORED.with_name("release_0_3") / "rules/own_rules.toml"))
    row = sheet.add(bidder=0, bid=200, trump="H", meld=[0, 40, 0], counters=[100, 70, 80])
    assert row.points == (-200 * 2 * 2, 40 + 70 + 100, 80 + 100)


def test_only_a_file_whose_rulings_have_changed_keeps_the_old_ones_and_it_says_so():
    folder = STORED.with_name("release_0_2")
    kept, plain_one = (
        ScoreSheet.load(folder / f"sheets/{x}.toml") for x in ("durch_is_no_sweep", "one_level")
    )
    assert "A Durch is no sweep" in kept.rules.describe()
    assert "scored_as_0_2" not in [each.name for each in (*plain_one.rules.plugins, *catalogue())]
    assert (
        pickle.loads(pickle.dumps(kept.rules))
        == Rules.from_toml(kept.rules.to_toml())
        == kept.rules
    )
    assert [row.tally.ended_by for row in kept.rows] == ["durch", "durch"]


def test_a_record_that_keeps_old_rulings_loads_with_its_own_rules_or_with_todays():
    file = STORED.with_name("release_0_2") / "records/out_of_reach_before_rounding.toml"
    text = file.read_text("utf-8")
    game = Game.loads(text)
    table = game.rules.to_dict()
    del table["plugins"]["scored_as_0_2"]
    for rules in (game.rules, read_rules(text), Rules.from_dict(table)):
        for each in (text, game.dumps()):
            assert Game.loads(each, rules=rules).dumps() == game.dumps()

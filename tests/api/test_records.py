import pytest
import tomli
import tomli_w

from helpers import VARIANTS, finish_deal, in_mid_trick, play, rule, table
from pinochle_rules import Game, RecordError


def saved(rules=None, **setup):
    game = Game(rules or table(), seed=7, **setup)
    finish_deal(game)
    return play(game, in_mid_trick)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_saved_in_mid_trick_goes_on_exactly_as_it_would_have(variant):
    game = saved(table(variant, game={"max_deals": 4}), dealer=1, deals=["", "", "AS AS"])
    game.undo()
    loaded = Game.loads(game.dumps())
    assert (loaded.to_act, loaded.revision) == (game.to_act, game.revision)
    assert loaded.legal_actions() == game.legal_actions()
    assert play(loaded).dumps() == play(game).dumps()


def test_a_record_is_toml_that_a_person_can_read():
    game = saved(table(house=["concede"]))
    record = tomli.loads(game.dumps())
    assert (record["format"], record["seed"], record["rules"]) == (1, "7", game.rules.to_dict())
    assert [each["name"] for each in record["plugins"]] == ["four_partnership", "concede"]
    assert record["deals"][0]["cards"].startswith("AS AS TH KH KD JD AC AC QC JC 9C 9C | KS")
    assert record["deals"][0]["scores"] == list(game.scores)
    assert '\n    "pass",\n' in game.dumps()


def test_punctuation_comes_back_the_same():
    names = ['a,b="c"', "[[deals]]\n", "\\u0041'''", "♠\x1b\r\n"]
    loaded = Game.loads(saved(table(name=names[0]), names=names, scores=[-5, 9]).dumps())
    assert (loaded.rules.name, list(loaded.names)) == (names[0], names)


def test_plugins_only_supplies_those_that_the_record_names():
    mine = rule("mine", last_trick_points=lambda: 2)
    text = saved(table(house=[mine])).dumps()
    loaded = Game.loads(text, plugins=["concede", mine])
    assert [each.name for each in loaded.rules.plugins] == ["mine"]
    with pytest.raises(RecordError, match='needs your own house rule "mine"'):
        Game.loads(text)


def test_another_version_of_a_plugin_is_fine_if_the_replay_agrees():
    def version(number, last):
        plugin = rule("last", last_trick_points=lambda: last)
        plugin.version = number
        return plugin

    text = saved(table(house=[version("1", 5)], auction={"minimum": 0, "maximum": 0})).dumps()
    assert 'version = "1"' in text
    assert Game.loads(text, plugins=[version("2", 5)]).rules.plugins[0].version == "2"
    with pytest.raises(RecordError, match="deal 1: has scores"):
        Game.loads(text, plugins=[version("2", 6)])


def first(record):
    return record["deals"][0]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (
            lambda r: r["deals"][1]["actions"].insert(0, "bid 3"),
            r'deal 2, action 1 \("bid 3"\): .*minimum',
        ),
        (lambda r: first(r)["actions"].insert(2, "plya AS"), r'deal 1, action 3 \("plya AS"\)'),
        (lambda r: first(r)["actions"].insert(0, 7), r"deal 1, action 1 \(7\)"),
        (lambda r: first(r)["actions"].append("pass"), "deal 1, action .* already over"),
        (lambda r: first(r)["actions"].pop(), "deal 1: .* give an unfinished deal"),
        (lambda r: first(r).update(scores=[1, 2]), r"deal 1: has scores \[1, 2\]"),
        (lambda r: first(r).update(cards="AS"), "deal 1: its cards are not those"),
        (lambda r: first(r).update(cards="XX"), 'deal 1: "XX" is not a card'),
        (lambda r: first(r).pop("actions"), "deal 1: .*actions"),
        (lambda r: r["deals"].append(first(r)), "deal 3: cannot follow, as deal 2 is not finished"),
        (lambda r: r["deals"].pop(), "deal 2: is missing"),
        (lambda r: r.update(seed="8"), "deal 1: its cards"),
        (lambda r: r.update(seed=[7]), "seed"),
        (lambda r: r.update(format=2), "has format 2"),
        (lambda r: r.pop("format"), "not a game record"),
        (lambda r: r.update(revision=1), "revision is 1"),
        (lambda r: r.update(first_dealer=9), "no seat 9"),
        (lambda r: r.update(forfeit=9), "no seat 9"),
        (lambda r: r.update(extra=1), "extra"),
        (lambda r: r["plugins"].append({"name": "x"}), "lists the plugins"),
        (lambda r: r["rules"].update(extends="/etc/hostname"), "only a file may name one"),
        (lambda r: r["rules"]["auction"].update(step=0), "step must be"),
    ],
)
def test_a_damaged_record_names_the_place(damage, words):
    record = tomli.loads(saved().dumps())
    damage(record)
    with pytest.raises(RecordError, match=words):
        Game.loads(tomli_w.dumps(record))


def test_a_record_cut_off_anywhere_is_refused():
    text = saved().dumps()
    for end in range(0, len(text) - 1, 37):
        with pytest.raises(RecordError):
            Game.loads(text[:end])


def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    game, path = saved(), tmp_path / "game.toml"
    game.save(path)

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(RecordError, match="No space left"):
        Game(table()).save(path)
    assert (Game.load(path).dumps(), list(tmp_path.iterdir())) == (game.dumps(), [path])

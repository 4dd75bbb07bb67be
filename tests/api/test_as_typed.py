"""A file means the same however it was saved, and however its names and numbers are typed."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Literal

import pytest

from helpers import finish_deal, rule, table
from pinochle_rules import Fact, Game, Name, RecordError, Rules, RulesError, ScoreSheet, bots
from pinochle_rules.files import read_text
from pinochle_rules.words import respell

RULES = """name = "Café"
extends = "three_classic"

[auction]
all_pass = "redeal"
stuck_bid = 190

[widow]
shown = false

[deck]
ranks = "A T K Q J 9"

[meld]
table = "long_runs"
values = { double_run = 900 }
custom.grand_tour = { kind = "long_trip", value = 80, ranks = "K Q J", suit = "trump" }
custom.triangle = { kind = "pinochle", value = 80, cards = "KS QS JD" }

[tricks.points]
A = 11
T = 10

[plugins.shoot_the_moon]
bonus = 500

[plugins.concede]
enabled = false
"""
RETYPED = """Name = "Café"
EXTENDS = "Three Classic"

[Auction]
all-pass = "ReDeal"
"Stuck Bid" = "190"

[WIDOW]
Shown = "False"

[deck]
ranks = "A T K Q J 9"

[Meld]
Table = "Long-Runs"
values = { "Double Run" = " 900 " }
custom.Grand-Tour = { Kind = "Long Trip", VALUE = "80", ranks = "king-queen-jack", suit = "Trump" }
custom.Triangle = { kind = "Pinochle", value = "+80", cards = "K♠, q♠, jack of diamonds" }

[tricks.Points]
aces = "\uff11\uff11"
10 = 10

[Plugins.Shoot-The-Moon]
Bonus = "500"

[plugins."CONCEDE"]
Enabled = "false"
"""


def a_game():
    game = Game(Rules.from_toml(RULES), seed=7, names=["Zoë", "Bo", "Cy"], scores=[-10, 0, 0])
    finish_deal(game)
    return game


def a_sheet():
    sheet = ScoreSheet(table(house=["shoot_the_moon"]), names=["Zoë", "Bo", "Cy", "Di"])
    sheet.add(outcome="thrown_in")
    sheet.adjust(side=0, points=-10, reason="Renege")
    sheet.add(bidder=1, bid=28, meld=[6, 9], counters=[1, 24], trump="S", declared=["moon"])
    return sheet


def retyped(text):
    """Each key in capitals with hyphens, each number in quotes, and some names as titles."""
    text = re.sub(r"(?m)^(\[.*\]$|\w+ =)", lambda x: x[0].upper().replace("_", "-"), text)
    text = re.sub(r"(?<=[ \[])(-?\d+)(?=[,\]\n])", r'"\1"', text)
    for name in ("thrown_in", "moon", "shoot_the_moon"):
        text = text.replace(f'"{name}"', f'"{name.replace("_", " ").title()}"')
    return text


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_kind_of_file_reads_the_same_however_it_is_saved(tmp_path, encoding, ending):
    def saved(text):
        (tmp_path / "file").write_bytes(text.replace("\n", ending).encode(encoding))
        return tmp_path / "file"

    assert Rules.load(saved(RULES)) == Rules.from_toml(RULES)
    assert Game.load(saved(text := a_game().dumps())).dumps() == text
    assert ScoreSheet.load(saved(text := a_sheet().dumps())).dumps() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "name", ["€5", "½¼¾", "ÄÖÜäöü", "\xd7÷±§", "Zoë", "\u2014" * 9, "encoding: cp1252 é"]
)
def test_a_short_file_is_not_garbled(tmp_path, encoding, name):
    for text in (f"# {name}\nextends='x'", f'name = "{name}"\nvariant = "two_player"\n'):
        for padded in (text, f"{text} "):  # Only an even number of bytes can pass for UTF-16.
            (tmp_path / "file").write_bytes(padded.encode(encoding))
            assert read_text(tmp_path / "file") == padded


@pytest.mark.parametrize(("encoding", "lines"), [("utf-8", 0), ("utf-16", 0), ("cp1252", 1)])
def test_a_file_that_is_not_unicode_gets_one_line_on_how_it_was_read(
    run, caplog, tmp_path, encoding, lines
):
    (tmp_path / "game.toml").write_bytes(a_game().dumps().encode(encoding))
    assert "Zoë" in run("replay game.toml")
    line = "game.toml: is not Unicode, so it was read as Windows-1252. Save it as UTF-8."
    assert caplog.messages == [line] * lines


@pytest.mark.parametrize(
    "name",
    ["Клуб".encode("cp1251"), "クラブ".encode("shift_jis"), "Zoë ".encode() + b"\xe9", b"\x81"],
)
def test_no_other_encoding_is_garbled_in_silence(caplog, tmp_path, name):
    (tmp_path / "file").write_bytes(b"name = '" + name + b"'\nvariant = 'two_player'")
    try:
        Rules.load(tmp_path / "file")
    except RulesError as error:
        said = str(error)
    else:
        (said,) = caplog.messages
    assert said.endswith("Save it as UTF-8.")


@pytest.mark.parametrize("end", ["", " "])
def test_a_stray_byte_is_not_taken_for_utf_16(tmp_path, end):
    (tmp_path / "file").write_bytes(f"name = 'Í'{end} # ".encode() + b"\xe9")
    with pytest.raises(RulesError, match=r"is not text\. Save it as UTF-8"):
        Rules.load(tmp_path / "file")


def test_a_file_that_says_it_is_utf_8_is_read_no_other_way(tmp_path):
    (tmp_path / "file").write_bytes(b"\xef\xbb\xbf" + RULES.encode("cp1252"))
    with pytest.raises(RulesError, match=r"is not text\. Save it as UTF-8"):
        Rules.load(tmp_path / "file")


def test_rules_read_the_same_however_they_are_typed():
    assert Rules.from_toml(RETYPED).to_toml() == Rules.from_toml(RULES).to_toml()


@pytest.mark.parametrize(("kind", "make"), [(Game, a_game), (ScoreSheet, a_sheet)])
def test_a_record_or_a_sheet_reads_the_same_however_it_is_typed(kind, make):
    text = make().dumps()
    assert 'FORMAT = "1"' in retyped(text)
    assert kind.loads(retyped(text)).dumps() == text


def test_so_does_each_kind_of_fact():
    kinds = {"who": "seat", "tips": "by_side", "sang": "flag", "mood": ("very_calm", "wild")}
    mine = rule("mine", all_facts=lambda: {name: Fact(x, name) for name, x in kinds.items()})
    sheet = ScoreSheet(table(house=[mine]))
    facts = {"who": 3, "tips": [1, 2], "sang": True, "mood": "very_calm"}
    sheet.add(bidder=0, bid=25, counters=[25, 0], facts=facts)
    text = retyped(sheet.dumps()).replace("SANG = true", 'SANG = "True"')
    assert ('WHO = "3"' in text, 'SANG = "True"' in text) == (True, True)
    loaded = ScoreSheet.loads(text.replace("very_calm", "Very Calm"), plugins=[mine])
    assert loaded.dumps() == sheet.dumps()


def test_a_seed_may_be_a_number():
    text = a_game().dumps()
    assert Game.loads(text.replace('seed = "7"', "seed = 7")).dumps() == text


def test_a_name_outside_a_file_is_read_the_same_way():
    assert Rules.load("Two Player") == table("TWO-PLAYER") == table("two_player")
    assert table(house=["Shoot the Moon"]) == table(house=["shoot_the_moon"])
    assert table(extends="four-partnership") == table()
    assert type(bots.get("Heuristic")) is type(bots.get("heuristic"))


def test_a_child_and_its_parent_may_spell_a_name_differently(tmp_path):
    (tmp_path / "club.toml").write_text(RETYPED, encoding="utf-8")
    child = "extends = 'club.toml'\nmeld.values.double_run = 7\nplugins.shoot_the_moon.bonus = 8"
    (tmp_path / "child.toml").write_text(child)
    rules = Rules.load(tmp_path / "child.toml")
    assert rules.meld_rows["double_run"].value == 7
    assert rules.plugins == Rules.from_toml(RULES).plugins
    assert rules.options["plugins.shoot_the_moon.bonus"] == 8


def test_an_exact_spelling_wins_and_a_doubtful_one_is_left():
    choices = ["Go-Out", "go_out", "stay"]
    assert [respell(word, choices) for word in ("go_out", "Go-Out", "GO OUT", "Stay", "x")] == [
        "go_out",
        "Go-Out",
        "GO OUT",
        "stay",
        "x",
    ]


class Mood(Enum):
    VERY_CALM = "very_calm"


@dataclass(frozen=True)
class Options:
    word: Name = "plain"
    text: str = "plain"
    either: int | str = 0
    mood: Mood = Mood.VERY_CALM
    share: float = 0.0
    level: Literal[1, 2] = 1
    steps: tuple[Annotated[int, {"unhashable": "note"}], ...] = ()
    pair: tuple[int, Literal["up", "down"]] = (0, "up")
    by_player: dict[str, int] = field(default_factory=dict)
    ladder: tuple[dict[Name, int], ...] = ()


def test_a_plugins_options_are_read_by_their_types_and_its_text_is_left_alone():
    typed = {"word": "Big Deal", "text": "Big Deal", "either": "7", "mood": "Very Calm"}
    typed |= {"share": "0.25", "level": "2", "steps": ["\u22125", 1], "pair": ["3", "Down"]}
    typed |= {"by_player": {"Ann-Marie": "3"}, "ladder": [{"Top Rung": "1"}]}
    mine = rule("My-Rule", describe=lambda: "Mine.")
    mine.Options = Options
    assert table(house=[mine], plugins={"my rule": typed}).to_dict()["plugins"] == {
        "My-Rule": {"word": "big_deal", "text": "Big Deal", "either": "7", "mood": "very_calm"}
        | {"share": 0.25, "level": 2, "steps": [-5, 1], "pair": [3, "down"]}
        | {"by_player": {"Ann-Marie": 3}, "ladder": [{"top_rung": 1}]}
    }
    with pytest.raises(RulesError, match='"a" and "A" are the same key'):
        table(house=[mine], plugins={"my rule": {"ladder": [{"a": 1, "A": 2}]}})


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("name = \u201cClub\u201d", "line 2: .* Type straight quotes"),
        ("name\xa0= 'Club'", "line 2: .* Type a plain space"),
        ("```", "line 2: .* Take out this line"),
        ("// ours", "line 2: .* Start a comment with #"),
        ("name: Club", "line 2: .* with no colon"),
        ("[auction]\nall pass = 'redeal'", "line 3: .* Join the words"),
        ("[plugins.shoot the moon]", "line 2: .* Join the words"),
        ("game.target = 1,500", "line 2: .* digits alone"),
        ('extends = "..\\club.toml"', "line 2: .* Write / in place"),
        ("game.target = 150 points", "line 2: .* digits alone"),
        ("plugins.mercy.at = \u2013100", "line 2: .* Type a plain minus sign"),
        ('name = "Club', "line 2: .* Put text in quotes"),
        ("x = [\n1\n2]", "line 4: .* a missing comma"),
        ("[plugins]\nconcede = false", r"Write \[plugins.concede\], and under it enabled = false"),
        ("plugins = ['concede']", "Write a table for each house rule"),
        ("[Concede]", r"Write \[plugins.concede\]\."),
        ("[meld]\ndouble_run = 150", r"belong under \[meld.values\] or \[meld.custom\]"),
        ("meld.values.'Aces Around' = 10", 'Did you mean "aces"'),
        ("extends = '4 player'", 'Use "four_partnership", '),
        ("game.target =", "line 2: .*Invalid value"),
        ("[game]\ntarget = 1\ntarget = 2", "line 4: `target = 2` gives a key for the second time"),
        ("[game]\n[deck]\n[game]", r"line 4: `\[game\]` gives a table for the second time"),
        ("game = {target = 1, target = 2}", "line 2: .* gives a key for the second time"),
        ("Variant = 'two_player'", 'rules: "variant" and "Variant" are the same key'),
        ("game.target = 1\nGame.target = 2", 'rules: "target" is given twice'),
        ("[game]\nmax-deals = 1\nmax_deals = 2", 'game: "max-deals" and "max_deals" are the same'),
        ("[meld.values]\nrun = 1\nRun = 2", '"run" and "Run" are the same key'),
        ("Game = 1\n[game]", '"Game" and "game" are the same key'),
        ("game.target = '1,500'", 'target must be a whole number from 1 or "none", not "1,500"'),
        ("game.target = '1.500'", 'target must be a whole number from 1 or "none", not "1.500"'),
        (
            "game.target = 1.000",
            'from 1 or "none", not 1.0. Write its digits alone',
        ),
        ("[auction]\nTarget = 9", r'has no key "Target". Put it under \[game\]\.'),
        ("[game]\nname = 'Club'", "Put it above all the tables"),
        ("[tricks.points]\nlast = 2", r"Put it under \[tricks\]"),
        ("[meld.values]\ntarget = 9", r"target is not a meld. Put it under \[game\]"),
        ("[plugins.concede]\nminimum = 9", r"Put it under \[auction\]"),
        ("[plugins.mercy]\n[game]\nEnabled = false", 'has no key "Enabled"'),
        ("[plugins.shoot_the_moon]\n[game]\nbonus = 9", r"under \[plugins.shoot_the_moon\]"),
    ],
)
def test_what_is_doubtful_or_is_not_toml_gets_its_place_cause_and_mend(lines, words):
    with pytest.raises(RulesError, match=words):
        Rules.from_toml(f'variant = "four_partnership"\n{lines}\n')


@pytest.mark.parametrize("key", ["Format = 1", "Seed = '8'", "Deals = []"])
def test_a_key_given_twice_in_a_record_is_refused(key):
    with pytest.raises(RecordError, match="are the same key") as caught:
        Game.loads(f"{key}\n{a_game().dumps()}")
    assert caught.value.code == "duplicate_key"


@pytest.mark.parametrize("read", [Rules.from_toml, Game.loads, ScoreSheet.loads])
def test_text_with_an_undecoded_byte_is_refused(read):
    with pytest.raises((RulesError, RecordError), match="line 2: has a byte that is not text"):
        read('format = 1\nplugins = ["\udcc2"]')


@pytest.mark.parametrize("tables", [{"name": "\udcc2"}, {"game": {"target": "\udcc2"}}])
def test_so_is_a_dict_with_one(tables):
    with pytest.raises(RulesError, match=r'not "\\udcc2"'):
        table(**tables)

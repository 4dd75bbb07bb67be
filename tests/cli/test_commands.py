import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from helpers import EXAMPLES, VARIANTS, fitting, in_mid_trick, play, table
from pinochle_rules import Game, Rules, ScoreSheet
from pinochle_rules.cli import main
from pinochle_rules.cli.output import Output
from pinochle_rules.cli.story import tell

COMMAND = [sys.executable, "-m", "pinochle_rules"]
FORECAST = shlex.quote(str(EXAMPLES / "house_rules" / "forecast.py"))
NO_SPADES = """
from pinochle_rules import hookimpl

@hookimpl
def pinochle_forbid(action):
    return "no spades" if action == "trump S" else None
"""


def on_a_terminal(*args, **env):
    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
    plain = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    env = plain | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | env
    subprocess.run([*COMMAND, *args], stdout=theirs, stderr=theirs, env=env, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        return screen.read(4096).decode()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_demo_tells_a_whole_game_and_replay_tells_it_again(run, variant):
    story = run(f"demo {variant} --seed 7 --save game.toml")
    for words in ("Deal 1: South deals.", "trump", " takes ", "counters", "The game goes to"):
        assert words in story
    assert story.isascii()
    assert "\x1b" not in story
    assert run("replay game.toml") == run(f"demo {variant} --seed 7 --save game.toml") == story
    told, game = json.loads(run("replay game.toml --json")), Game.load("game.toml")
    assert (told["scores"], told["end_reason"]) == (list(game.scores), "target")


def test_replay_tells_a_score_sheet(run):
    sheet = ScoreSheet(Rules.load("four_partnership"), names=["Ann", "Bo", "Cy", "Di"])
    sheet.add(bidder=0, bid=25, trump="S", meld=[12, 6], counters=[17, 8])
    sheet.adjust(side=1, points=-5, reason="renege")
    sheet.save("sheet.toml")
    told = " ".join(run("replay sheet.toml").split())
    assert "Row 1, spades trump The bid of 25 by Ann and Cy is made." in told
    assert told.endswith("total 9 The game is not over. Ann and Cy 29 Bo and Di 9")
    assert json.loads(run("replay sheet.toml --json"))["scores"] == [29, 9]
    assert "pinochle_base_score" in run("replay sheet.toml --trace 1")
    assert "has no actions" in run("replay sheet.toml --trace 1:2", 2)


def test_a_deal_reads_like_a_story(run):
    first_deal = run("demo --seed 7").split("Deal 2")[0]
    headings = re.findall(r"^  (\w+)$", first_deal, re.MULTILINE)
    assert headings == ["Hands", "Auction", "Trump", "Pass", "Meld", "Tricks", "Score"]
    assert "marriage" in first_deal
    assert "The bid of " in first_deal


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_story_tells_every_house_rules_events(variant, capsys):
    rules = table(variant, fitting(variant), plugins={"minimum_meld": {"points": 4}})
    for seed in range(4):
        game = play(Game(rules, seed=seed, deals=["9S 9S 9H 9H 9D"]), seed=seed)
        tell(game, Output())
        story = " ".join(capsys.readouterr().out.split())
        assert story.count("this deal") == len(game.sheet) * len(game.scores)
        own = ("concede", "moon", "help", "reveal", "set", "exchange", "out")
        assert all(each.text in story for each in game.all_events() if each.type in own)


def test_random_bots_take_a_house_rules_verbs_and_a_new_phase_is_told_by_name(run):
    story = run(f"demo --bot random --seed 1 --plugin concede --plugin {FORECAST}")
    assert ("concedes." in story, "\n  Forecast\n" in story) == (True, True)


def test_a_kitty_is_told_under_its_own_name(run, tmp_path):
    (tmp_path / "short.toml").write_text('variant = "four_partnership"\ngame.max_deals = 1')
    story = run("demo short.toml --plugin kitty --seed 7")
    assert re.findall(r"^  (\w+)$", story, re.MULTILINE)[1:4] == ["Auction", "Kitty", "Trump"]


def test_a_name_stays_text_and_an_unfinished_game_says_so(run, tmp_path):
    names = ["[red]A[/red]", "\x1b[2J", ":smile:", "{seat}"]
    game = play(Game(table(name="\x1b]0;x\x07"), seed=1, names=names), in_mid_trick)
    (tmp_path / "game.toml").write_text(game.dumps())
    story = run("replay game.toml")
    assert all(name in story for name in ("[red]A[/red]", r"\x1b[2J", ":smile:", "{seat}"))
    assert "\x1b" not in story
    assert "The game is not over" in story


def test_meld_is_itemised_for_one_suit_or_for_each(run):
    assert run("meld as 10s ks qs js 9♠ --trump spades").split("\n")[:3] == [
        "With spades trump: 16",
        "  run  AS TS KS QS JS  15",
        "  dix  9S               1",
    ]
    assert json.loads(run("meld KS,QS --trump S --json")) == {
        "total": 4,
        "melds": [{"name": "royal_marriage", "cards": ["KS", "QS"], "value": 4}],
    }
    each = json.loads(run("meld KS QS --json"))
    assert {suit: count["total"] for suit, count in each.items()} == {
        "S": 4,
        "H": 2,
        "D": 2,
        "C": 2,
    }


def test_rules_are_told_in_words_or_as_toml_or_json(run):
    assert "No cards are passed. **(changed)**" in run("rules four_no_pass")
    assert run("rules two_player --toml") == table("two_player").to_toml()
    assert json.loads(run("rules --json")) == table().to_dict()


def test_list_shows_what_is_shipped_and_installed(run, install):
    install("family", NO_SPADES, no_spades="", oops="missing")
    listed = json.loads(run("list --json"))
    names = {kind: [each["name"] for each in rows] for kind, rows in listed.items()}
    assert set(VARIANTS) <= set(names["variants"])
    assert "no_spades" in names["plugins"]
    assert {each["name"]: each["fits"] for each in listed["plugins"]}["kitty"] == [VARIANTS[2]]
    assert names["broken"] == ["oops"]
    text = run("list")
    assert all(name in text for some in names.values() for name in some)


def test_a_local_plugin_is_switched_on_and_is_needed_for_replay(run, tmp_path):
    (tmp_path / "no_spades.py").write_text(NO_SPADES)
    story = run("demo --seed 7 --plugin no_spades.py --save game.toml")
    assert "House rules: no_spades" in story
    assert "names spades" not in story
    assert "--plugin" in run("replay game.toml", 2)
    assert run("replay game.toml --plugin no_spades.py") == story


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("demo four_partnershp", 'Did you mean "four_partnership"?'),
        ("demo club.toml", 'club.toml: [auction] has no key "minimun". Did you mean "minimum"?'),
        ("demo two_player --save no/where.toml", "cannot be written"),
        ("demo two_player --save .", "cannot be written"),
        ("demo --plugin none.py", "none.py is missing"),
        ("demo --plugin bad.py", "SyntaxError"),
        ("meld QS QS QS", "QS is given 3 times"),
        ("meld QX", '"QX" is not a card'),
        ("meld QS --trump X", '"X" is not a suit'),
        ("rules none.toml", "none.toml: cannot be read"),
        ("replay club.toml", "club.toml: is not a game record"),
        ("replay .", "cannot be read"),
        ("demo good.toml --save ./good.toml", "is not a game record, so it is left"),
        ("check --save good.toml", "is not a game record, so it is left"),
        ("demo --save bad.py", "is not a game record, so it is left"),
        ("demo bad.py", "is code, not rules"),
        ("demo --bot randon", 'Did you mean "random"'),
        ("demo classic", "It is a meld table"),
        ("demo --plugin conceed", 'Did you mean "concede"?'),
        ("demo two_player --plugin concede", "does not fit"),
        ("serve --plugin concede", "on offer without it"),
        ("compare good.toml good.toml --report good.toml/it.html", "cannot be written"),
        ("shuffle", "No such command"),
    ],
)
def test_bad_input_is_a_message_on_standard_error_and_status_2(run, tmp_path, line, words):
    (tmp_path / "club.toml").write_text('variant = "four_partnership"\n[auction]\nminimun = 20')
    (tmp_path / "good.toml").write_text('variant = "two_player"')
    (tmp_path / "bad.py").write_text("def")
    assert words in run(line, 2)


@pytest.mark.slow
def test_a_terminal_gets_symbols_and_colour_unless_it_cannot_or_will_not():
    args = ("meld", "KH", "QH", "--trump", "H")
    assert "\x1b[1;31mK♥" in on_a_terminal(*args)
    assert "\x1b[1;31mKH" in on_a_terminal(*args, PYTHONIOENCODING="ascii")
    assert "\\u" not in on_a_terminal("rules", PYTHONIOENCODING="ascii")
    plain = on_a_terminal(*args, NO_COLOR="1")
    assert ("KH QH" in plain, "\x1b" in plain) == (True, False)


@pytest.mark.slow
def test_a_terminal_is_shown_the_progress_of_a_check():
    assert "Playing games" in on_a_terminal("check", "--games", "1")
    plain = on_a_terminal("check", "--games", "2", NO_COLOR="1")
    assert ("Game 2 of 2" in plain, "\x1b" in plain) == (True, False)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("binokel", ["South deals.", "Deal 2: East deals.", "  Dabb\n", "Schippen-Ass"]),
        ("check_pinochle", ["Checks for South and North: ", "(the game, 10", "\nChecks\n"]),
        (
            "auction_units",
            ["12 deals", "South sits out.", "Every deal has been played", "The kitty"],
        ),
        ("five_called_partner", ["  Call\n", " is the partner."]),
    ],
)
def test_a_demo_tells_of_words_ledgers_idle_seats_and_partners(run, tmp_path, name, words):
    (tmp_path / "short.toml").write_text(f'extends = "{name}"\ngame.max_deals = 12')
    story = run("demo short.toml --seed 1 --bot random")
    assert [each for each in words if each not in story] == []


def test_counting_meld_loads_no_other_command_and_no_bot():
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    script += "from pinochle_rules.cli import main; main()"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, "meld", "AS"], text=True
    ).split()
    unwanted = {"pinochle_rules.bots", "pinochle_rules.testing", "markdown_it", "chardet"}
    assert ("pinochle_rules.cli.counting" in loaded, unwanted & {*loaded}) == (True, set())


def test_as_a_module_it_imports_nothing_from_the_current_folder(tmp_path):
    for name in ("signal", "random", "click"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    told = subprocess.check_output([*COMMAND, "demo", "--bot", "random"], cwd=tmp_path, text=True)
    assert "The game goes to" in told


def test_ctrl_c_has_its_own_status(monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Rules, "load", interrupted)
    monkeypatch.setattr(sys, "argv", ["pinochle", "check"])
    with pytest.raises(SystemExit, match="130"):
        main()


def test_a_slip_in_a_command_or_a_number_is_named(run):
    assert "Did you mean 'meld'?" in run("mled", 2)
    assert "'--effort': 'x' is not a valid whole number" in run("demo --effort x", 2)

"""`pinochle play` with its input and output on pipes."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from helpers import EXAMPLES, PRESETS, VARIANTS, do, fitting, four_at_tricks, table, with_rules
from pinochle_rules import Action, Game, Rules
from pinochle_rules.bots import Advice, Worth
from pinochle_rules.cli import hints
from pinochle_rules.cli.output import Output

HAND = "AS TS KS QS JS AH 9H KD 9D AC JC 9C"


@pytest.fixture
def play(run, monkeypatch):
    """Type lines, given as "26; hint", at a new game or at one that is handed in."""

    def play(game, lines="", status=0):
        if isinstance(game, Game):
            game.save("g.toml")
            game = "--resume g.toml"
        monkeypatch.setattr(
            "sys.stdin", io.StringIO("".join(f"{x}\n" for x in lines.split(";") if lines))
        )
        return run(f"play {game}", status)

    return play


def bidder():
    return do(Game(table(), seed=7, deals=[HAND]), "pass; pass; pass; bid 25")


def own_actions(file="g.toml"):
    return [action for seat, action in Game.load(file).deal.actions if seat == 0]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*VARIANTS, *PRESETS])
def test_a_game_can_be_finished_by_numbers_alone(play, name):
    rules = Rules.from_dict({"extends": name, "game": {"max_deals": 1}})
    said = play(Game(rules, seed=3), "1;" * 60)
    assert Game.load("g.toml").is_over
    assert "The game" in said
    assert "--resume" not in said


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_can_be_finished_under_every_house_rule(play, variant):
    play(Game(table(variant, fitting(variant), game={"max_deals": 2}), seed=1), "1;" * 120)
    assert Game.load("g.toml").is_over


@pytest.mark.parametrize("line", ["s", "Spades", "♠", "1", "trump s", " TRUMP  spades "])
def test_a_suit_is_named_in_any_common_way(play, line):
    play(bidder(), line)
    assert own_actions()[1:] == ["trump S"]


@pytest.mark.parametrize(
    "line",
    [
        "9c jc 9d",
        "9♣, J♣, 9♦",
        "give 9C JC 9D",
        "9c; jc; 9d",
        "9 c, jack of clubs, 9-D",
        "♣ 9 J ♦ 9",
    ],
)
def test_cards_are_passed_together_or_one_by_one(play, line):
    play(bidder(), f"s; {line}")
    assert own_actions()[2:] == ["give 9C", "give JC", "give 9D"]


def test_a_line_with_one_bad_card_passes_none(play):
    assert "You can't give QH" in play(bidder(), "s; 9c qh 9d")
    assert own_actions()[2:] == []


def test_legal_cards_are_numbered_and_another_says_why_not(play):
    game = do(
        four_at_tricks(f"{HAND} | AH TH | KH | JH"), "play 9H; play AH; play KH; play JH; play TH"
    )
    said = play(game, "9c; 2; as ts; banana; hnit")
    hand, marks = re.search(r"^(Hand .*)\n(.*)", said, re.MULTILINE).groups()
    assert (marks.strip(), hand[marks.index("1") :][:2]) == ("1", "AH")
    for words in (
        "You can't play 9C: you must follow suit",
        "There is no choice 2. Type 1.",
        "Make one choice at a time.",
        '"banana" is not a choice here. Type "help"',
        'Did you mean "hint"?',
    ):
        assert words in said
    assert own_actions()[-1] == "play 9H"


@pytest.mark.parametrize(
    ("hand", "is_toss_up"),
    [("AH TH KH QH JH 9H AS AC AD 9S JC JD", False), ("AH TH KH QH JH AC TC KC QC JC AS AD", True)],
)
def test_a_hint_gives_the_best_few_with_their_worth_and_tells_of_a_toss_up(play, hand, is_toss_up):
    game = Game(table(passing={"cards": 0}), seed=1, deals=[hand])
    hint = play(do(game, "pass; pass; pass; bid 25"), "hint").partition("Hint: ")[2]
    rows = re.findall(r"(?m)^  (\w+) +([-+][\d.]+) +\([-+][\d.]+ to [-+][\d.]+\)", hint)
    assert len(rows) == 3
    assert hint.startswith(rows[0][0])
    assert float(rows[0][1]) > float(rows[2][1])
    assert ("It is a toss-up" in hint) == is_toss_up


def test_a_hint_at_a_pass_has_all_its_cards_its_reason_and_the_chance_of_winning(capsys):
    game = do(Game(table(), seed=1, deals=[f"| | {HAND}"]), "pass; pass; pass; bid 25; trump H")
    cards = tuple(Action("give", each) for each in ("AH", "9H", "AS"))
    worths = {
        cards[0]: Worth(-2, -3, -1, True, 0.997),
        Action("give AC"): Worth(4, 1, 7, False, 0.5),
    }
    hints.tell(Advice(cards, ("One.", "Two."), worths, "clear"), game.view(2), Output())
    assert capsys.readouterr().out.splitlines()[:5] == [
        "Hint: give AH 9H AS",
        "  One. Two.",
        "  give AH 9H AS       -2.0  (-3.0 to -1.0)  >99%",
        "  give AC and others  +4.0  (+1.0 to +7.0)   50%",
        "  Your side's points in this deal, less the others', and its chance to win the game.",
    ]


def test_undo_takes_back_your_move_and_the_replies(play):
    game = four_at_tricks(HAND)
    said = play(game, "as; undo")
    assert "taken back" in said
    assert Game.load("g.toml").deal.actions == game.deal.actions
    assert "There is nothing to undo." in play("--seed 7", "undo")


def test_help_and_rules_answer_and_change_nothing(play):
    said = play(bidder(), "help; rules; quit; s")
    assert "Take back your last move" in said
    assert table().describe() in said
    assert own_actions() == ["bid 25"]


def test_a_house_rules_verb_is_on_the_menu(play):
    game = Game(with_rules(tables={"passing": {"cards": 0}}, concede={}), seed=1)
    said = play(do(game, "pass; pass; pass; bid 25; trump S"), "concede")
    assert re.search(r"Or +\d+ concede", said)
    assert "South concedes." in said.replace(Game.load("g.toml").names[0], "South")


def test_no_hidden_card_is_shown(play):
    game = Game(table("two_player"), seed=5)
    said = play(game, "1; 1; 1; 1")
    view = Game.load("g.toml").view(0)
    seen = {card for event in view.events for card in event.cards}
    assert set(re.findall(r"\b[ATKQJ9][SHDC]\b", said)) == seen != set(view.rules.deck.distinct)


def test_the_command_that_it_gives_does_resume(play):
    third_set = (EXAMPLES / "house_rules/third_set.py").as_posix()
    said = play(
        f"--seed 7 --bot random --save 'my game.toml' --plugin {third_set}",
        "1",
    )
    command = shlex.split(said.splitlines()[-1])
    assert command[:4] == ["pinochle", "play", "--resume", "my game.toml"]
    again = play(shlex.join(command[2:]))
    assert again.rpartition("-- Deal")[2] == said.rpartition("-- Deal")[2]


def test_no_file_is_overwritten(play):
    play("--seed 1")
    play("--seed 2")
    assert [Game.load(f"pinochle-game{x}.toml").seed for x in ("", "-2")] == ["1", "2"]
    assert "if it is a game, use --resume" in play("--save pinochle-game.toml", status=2)
    Path("notes.txt").write_text("mine")
    assert "notes.txt exists" in play("--save notes.txt", status=2)
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("two_player --resume g.toml", "has its own rules"),
        ("--resume none.toml", "none.toml"),
        ("--save no/such/g.toml", "g.toml: cannot be written"),
        ("--bot serch", 'Did you mean "search"'),
        ("--effort 5", "Add --bot search"),
    ],
)
def test_a_bad_start_is_refused(play, line, words):
    assert words in play(line, status=2)


def test_typed_text_puts_no_escape_code_on_the_screen(play):
    assert "\x1b" not in play(bidder(), "\x1b[2J [red]x; trump \x1b[2J")


def test_closed_input_is_the_end_of_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert "The game is saved." in run("play")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("9c jc 9d ac", "too many cards. Choose 3."),
        ("1 2 3 4", "too many"),
        ("ts ts", "only 1 of TS"),
    ],
)
def test_a_line_that_is_wrong_as_a_whole_says_so(play, line, words):
    assert words in play(bidder(), f"s; {line}")
    assert own_actions()[2:] == []


@pytest.mark.parametrize(
    "line",
    ["pinochle", "meld pinochle", "jd qs", "meld q♠ j♦", "Meld Pinochle QS JD", "pinochle jd qs"],
)
def test_a_meld_is_laid_by_its_name_or_its_cards(play, line):
    game = Game(table("two_player"), seed=1, deals=["AH QS JD KC QC | 9H"])
    play(do(game, "play 9H; play AH"), line)
    assert own_actions()[1] == "meld pinochle QS JD"


def test_a_verb_that_ends_the_game_is_explained_and_must_be_typed_twice(play):
    game = do(Game(with_rules("two_player", declare_out={}), seed=1, deals=["| 9H"]), "play 9H")
    said = play(game, "help; out")
    assert "`out`" in said
    assert ('"out" ends the game.' in said, Game.load("g.toml").is_over) == (True, False)
    play(game, "out; out")
    assert Game.load("g.toml").is_over


def test_a_table_is_shown_and_played_in_its_own_words(play):
    game = Game(Rules.load("binokel"), seed=7, deals=["KC QC AH TH | | | JS JS JD JD"])
    lines = "herz; schippen unter Schippen-Unter; bury Eichel-Konig; Herz Ass; Eichel Obr"
    said = play(do(game, "pass; pass; bid 150"), lines)
    assert own_actions()[1:6] == ["trump H", "bury JS", "bury JS", "bury KC", "bury AH"]
    for words in (
        "Dabb:",
        "1 Schippen   2 Herz",
        "concede Herz",
        "Trump   Herz",
        'Did you mean "Eichel-Ober"',
    ):
        assert words in said
    assert not re.search(r"\b[ATKQJ][SHDC]\b|hearts", said)


def test_ledgers_and_an_idle_seat_are_shown(play):
    said = play(Game(Rules.load("auction_units"), seed=7, dealer=3), "300")
    for words in ("game is 12 deals", "Units   kitty 0", "Seat 3 sits out"):
        assert words in said
    assert "Checks  Seat 0 and Seat 2 0" in play(Game(Rules.load("check_pinochle"), dealer=3))


def test_a_card_that_is_not_in_the_hand_can_be_called(play):
    game = Game(Rules.load("five_called_partner"), seed=7, deals=["| | AS AS AS AS"])
    said = play(do(game, "pass; pass; pass; pass; bid 35; trump H"), "ace of spades")
    assert ("Choose  1 AS" in said, own_actions()[-1]) == (True, "call AS")
    assert "Partner: Seat 2" in said


@pytest.mark.parametrize("bots", ["--bot Random", "--bot search --effort 20"])
def test_a_resumed_game_has_the_same_bots(play, bots):
    play(f"--seed 3 {bots} --save a.toml")
    shutil.copyfile("a.toml", "b.toml")
    play("--resume a.toml", "1;" * 4)
    play(f"--resume b.toml {bots}", "1;" * 4)
    assert Game.load("a.toml").history == Game.load("b.toml").history
    assert Path("a.toml").read_text() == Path("b.toml").read_text()
    play("--resume a.toml --bot heuristic")
    assert "effort" not in Path("a.toml").read_text()


def test_a_record_has_no_bots_file_run_and_asks_for_it(play):
    source = "from pinochle_rules import bots\nclass Mine(bots.Bot):\n    def decide(self, view):\n"
    Path("mine.py").write_text(source + "        return view.legal_actions[0]\n")
    assert "--resume g.toml --bot mine.py" in play("--bot mine.py --save g.toml")
    assert 'the bot "mine.py"' in play("--resume g.toml", status=2)

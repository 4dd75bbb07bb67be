"""A table's own words, wherever a person reads or types."""

import pytest

from helpers import do, extended, play, refused, rule, scored, table
from pinochle_rules import Game, Rules, RulesError
from pinochle_rules.testing import play_to, stack
from pinochle_rules.words import so_many

RULES = Rules.load("binokel")


@pytest.mark.parametrize(
    "typed",
    [
        "Eichel-König",
        "eichel konig",
        "EICHELKÖNIG",
        "König Eichel",
        "Eichel-Ko\u0308nig",
        "Eichel K",
        "king of Eichel",
        "KC",
    ],
)
def test_a_card_is_read_in_the_tables_words(typed):
    game = do(play_to(stack(RULES, {1: "KC"}), "tricks", bidder=2), f"play {typed}")
    assert game.deal.actions[-1] == (1, "play KC")


@pytest.mark.parametrize(
    "words",
    [
        RULES.words,
        table(words={"suits": {"C": "Eichel"}}).words,
        table(words={"ranks": {"Q": "Ober", "9": "Neun"}}).words,
    ],
)
def test_whatever_is_said_reads_back(words):
    actions = table("two_player", meld={"table": "binokel"}).all_actions[::7]
    assert any(words.say(each) != each for each in actions)
    for action in actions:
        assert type(action)(words.read(words.say(action))) == action


def test_events_prompts_labels_and_refusals_use_them_and_the_notation_does_not():
    game = play_to(stack(RULES, {1: "KH QH AS AS", 2: "TS JH"}), "trump", bidder=1)
    assert "Name Herz trump" in [choice.label for choice in game.view(1).choices]
    do(play_to(game, "tricks", trump="H"), "play AS")
    said = str(refused(game, "play Herz-Unter"))
    assert said.startswith("You can't play Herz-Unter: you must follow suit with Schippen, and you")
    meld = next(x for x in game.events(None) if x.name == "royal_marriage" and x.seat == 1)
    assert meld.text == "Seat 1 melds Trumpfpaar (Herz-König Herz-Ober) for 40."
    assert (meld.cards, '"play AS"' in game.dumps()) == (("KH", "QH"), True)


def test_a_players_name_is_not_taken_for_a_card():
    game = Game(RULES, seed=1, names=["AS", "hearts", "the widow"])
    assert do(game, "pass; pass").events(None)[-1].text == "the widow passes."
    assert game.events(None)[0].text == "Deal 1: AS deals."


def test_a_sheet_reads_them_and_keeps_the_notation():
    melds = [["Vier Asse", "paar"], ["doppelter-binokel"], []]
    sheet = scored(RULES, bidder=0, bid=150, trump="Schellen", melds=melds, counters=[100, 100, 50])
    tally = sheet.rows[0].tally
    assert (tally.trump, tally.meld) == ("D", (120, 300, 0))
    assert tally.melds == (("aces", "marriage"), ("double_pinochle",), ())


def test_a_meld_is_laid_by_its_own_name():
    rules = table("two_player", words={"melds": {"marriage": "Mariage"}})
    game = do(stack(rules, {1: "AH KC QC", 0: "9H"}, rest="9S"), "play AH; play 9H")
    assert do(game, "meld mariage KC QC").view(1).meld[1][0].name == "marriage"


def test_a_plugin_gives_words_too_and_a_file_can_drop_one():
    rules = table("three_player", [rule("mine", words=lambda: {"widow": "blind"})])
    assert "takes a blind of 3" in rules.describe()
    plain = extended(
        "binokel", words={"melds": {"roundhouse": ""}}, plugins={"roundhouse": {"enabled": False}}
    )
    assert ("roundhouse" in plain.words, plain.words["run"]) == (False, "Trumpffamilie")
    assert Game.loads(play(Game(plain, seed=1), lambda x: x.sheet).dumps()).rules == plain


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ({"suits": {"C": "Herz", "H": "herz"}}, r"\[words.suits\] H is \"herz\", which means C"),
        ({"suits": {"C": "spades"}}, "which means S"),
        ({"ranks": {"Q": "K"}}, "which means K"),
        ({"ranks": {"A": "As"}}, "which means AS"),
        ({"melds": {"run": "marriage"}}, "which means marriage"),
        ({"suits": {"C": "<b>x</b>"}}, "must be up to 40 letters and spaces"),
        ({"suits": {"C": "{seat}"}}, "must be up to 40 letters and spaces"),
        ({"suits": {"C": "a\x1b[2J"}}, "must be up to 40 letters and spaces"),
        ({"suits": {"C": "Pass"}}, "which means pass"),
        ({"suits": {"X": "Rosen"}}, "must be"),
        ({"melds": {"mariage": "Paar"}}, 'is not a meld at this table. Did you mean "marriage"'),
        ({"piles": {"widow": "Dabb"}}, "is not a pile at this table"),
    ],
)
def test_a_word_that_would_mislead_is_refused(words, told):
    with pytest.raises(RulesError, match=told):
        table(words=words)


def test_only_one_of_a_thing_is_singular():
    assert [so_many(count, "deal") for count in (0, 1, 2000)] == [
        "0 deals",
        "1 deal",
        "2,000 deals",
    ]

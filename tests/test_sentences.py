"""Each sentence has a code and values, from which an app can say it in another language."""

import copy
import json
import pickle
import random
import re
import runpy
import subprocess
import sys

import msgspec
import pytest
import tomli

import sentences
from helpers import EXAMPLES, HOUSE_RULES, PRESETS, VARIANTS, extended, play, reach, rule, table
from pinochle_rules import Game, IllegalAction, Line, Refusal, ScoreSheet, Sentence, Suit
from pinochle_rules.testing.player import any_kind

EXAMPLE = runpy.run_path(str(EXAMPLES / "in_german.py"))
GERMAN, Teller = EXAMPLE["GERMAN"], EXAMPLE["Teller"]
LISTED = (sentences.ROOT / "docs" / "sentences.toml").read_text(encoding="utf-8")


def without_english(data):
    if isinstance(data, list):
        return [*map(without_english, data)]
    if not isinstance(data, dict):
        return data
    return {
        key: without_english(value)
        for key, value in data.items()
        if not (key in ("text", "message", "prompt", "label") and isinstance(value, str))
    }


def sent(thing):
    return without_english(json.loads(json.dumps(thing.to_dict())))


def told_in_german(rules):
    """All that the players of a whole game are told, and are refused as they try things out."""
    game = Game(rules, seed=2, names=[f"N{seat}" for seat in range(rules.players)])
    teller, rng, said = Teller(sent(game.view(None))), random.Random(1), []
    while not game.is_over:
        view, legal = sent(game.view(game.to_act)), game.legal_actions()
        said += [teller.prompt(view), *map(teller.choice, view["choices"][:3])]
        near = [x for x in rules.all_actions if x.verb == legal[-1].verb]
        tries = [(rng.choice(x), game.to_act) for x in (rules.all_actions, near, near)]
        for action, seat in (*tries, (legal[0], (game.to_act + 1) % rules.players)):
            if error := game.refusal(action, seat=seat):
                said.append(teller.refusal(sent(error)))
        game.apply(any_kind(rng, legal[:3] if game.phase == "auction" else legal))
    said += [teller.say(sent(x)) for seat in (0, 1, None) for x in game.events(seat)]
    for row in map(sent, game.sheet):
        said += [teller.say(x) for lines in (*row["lines"], row["payments"]) for x in lines]
    return game, [*said, teller.refusal(sent(game.refusal("pass")))]


def words_in(texts):
    return {*re.findall(r"[^\W\d]{2,}", " ".join(texts))}


KNOWN = words_in([x for each in GERMAN.values() for x in each.values()])
KNOWN |= {"Das", "geht", "nicht", "nichts", "und"}


def test_a_whole_game_is_told_in_german_without_its_english():
    game, said = told_in_german(table("two_player"))
    assert game.end_reason == "target"
    assert words_in(said) <= KNOWN
    assert {"Spiel 1: N0 gibt.", "N1 zieht eine Karte.", "Melde oder ziehe."} <= {*said}
    assert f"Die Partie geht an N{game.winners[0]}." in said
    assert "Das geht nicht: N0 ist an der Reihe" in said


@pytest.mark.parametrize(
    ("name", "house"),
    [
        *[(name, None) for name in VARIANTS],
        *[pytest.param(name, None, marks=pytest.mark.slow) for name in PRESETS],
        *[pytest.param(x[-1], name, marks=pytest.mark.slow) for name, x in HOUSE_RULES.items()],
    ],
)
def test_so_is_one_at_any_shipped_table(name, house):
    rules = extended(name, game={"max_deals": 2}, plugins={house: {}} if house else {})
    _, said = told_in_german(rules)
    assert words_in(said) <= KNOWN | {*rules.meld_rows}


def test_the_example_runs():
    command = [sys.executable, "-X", "utf8", EXAMPLES / "in_german.py", "three_player"]
    said = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert said[0] == "Spiel 1: Spieler 1 gibt."
    assert re.match("Die Partie geht an|Ein Teil", said[-1])


def test_the_list_is_current_and_a_code_has_one_text():
    assert sentences.listing() == LISTED, "Run: python tests/sentences.py > docs/sentences.toml"
    assert tomli.loads(LISTED).keys() == sentences.found().keys()


def test_the_german_has_every_sentence_and_only_values_that_come_with_it():
    for code, texts in sentences.found().items():
        ((text, values),) = texts.items()
        assert sentences.blanks(GERMAN["sentences"][code]) <= values | sentences.blanks(text), code


def test_a_sentence_is_its_text_and_keeps_its_code_in_a_copy():
    text = "{seat} owes {debt} for {suits}, in {why}."
    inner = Sentence("why", "a {meld}", meld="royal_marriage")
    told = Sentence("owes", text, debt=3, suits=(Suit("S"), Suit("H")), why=inner)
    assert told == "{seat} owes 3 for spades and hearts, in a royal marriage."
    for each in (copy.copy(told), copy.deepcopy(told), pickle.loads(pickle.dumps(told))):
        assert (each, each.code, each.values["why"]["values"]) == (told, "owes", inner.values)
    assert copy.copy(Sentence("x", "{a} {b}", a="{b}", b=1)) == "{b} 1"


def test_prompts_rows_and_events_are_plain_values_whatever_sentences_made_them():
    plugin = rule("odd", multiplier=lambda: ("big_one", 2))
    game = Game(extended("check_pinochle", game={"max_deals": 2}), seed=1)
    assert type(game.view(game.to_act).prompt) is str
    events = [x for x in play(game).events(None) if not x.cards]
    assert msgspec.json.decode(msgspec.json.encode([game.sheet, events])) == [
        [x.to_dict() for x in each] for each in (game.sheet, events)
    ]
    for each in (*events, *game.sheet[0].payments, *game.sheet[0].lines[0]):
        again = pickle.loads(pickle.dumps(each))
        assert (again, hash(again), again.code) == (each, hash(each), each.code)
    row = ScoreSheet(table(house=[plugin])).add(bidder=0, bid=25, meld=[20, 0], counters=[20, 5])
    assert row.lines[0] == (Line("meld", 20), Line("counters", 20), Line("big_one (x2)", 40))
    assert str(Refusal("x", "wait...").error("go")) == "You can't go: wait..."


def test_a_plugins_sentences_have_their_codes_and_its_plain_text_has_none():
    def phase_started(deal):
        if deal.phase == "auction":
            deal.announce("ante", Sentence("ante", "{seat} antes {chips}.", chips=2), 1)
            deal.announce("ante", "All have.")

    plugin = rule(
        "antes",
        phase_started=phase_started,
        forbid=lambda action: action == "bid 30" and Refusal("unlucky", "not {bid}", bid=30),
        bonus=lambda side: Line(Sentence("tip", "a tip of {n}", n=1) if side else "plain", 1),
    )
    game = Game(rules := table(house=[plugin]), seed=1)
    coded, plain = game.events(None)[-2:]
    assert (coded.text, coded.code, coded.values) == (
        "Seat 1 antes 2.",
        "ante",
        {"seat": 1, "chips": 2},
    )
    assert (plain.code, plain.values) == (None, {})
    assert game.refusal("bid 30").to_dict() == {
        "code": "unlucky",
        "message": "You can't bid 30: not 30 (house rule antes).",
        "plugin": "antes",
        "values": {
            "action": "bid 30",
            "bid": 30,
            "reason": {"text": "not 30", "code": "unlucky", "values": {"bid": 30}},
        },
    }
    row = ScoreSheet(rules).add(bidder=0, bid=25, meld=[20, 0], counters=[20, 5])
    assert [(x[-1].code, x[-1].values) for x in row.lines] == [(None, {}), ("tip", {"n": 1})]


def test_a_name_with_braces_is_no_blank():
    game = reach(Game(table(), seed=1, names=["{amount}", "{cards}", "{", "}"]), "trump")
    assert game.events(None)[-1].text == "{amount} wins the auction at 25."


def test_an_error_is_plain_json_whatever_its_values_are():
    error = IllegalAction("No.", "no", cards={1: ("AS",)}, odd=float("nan"), text="\ud800", x=int)
    assert json.loads(json.dumps(error.to_dict(), allow_nan=False).encode())["values"] == {
        "cards": {"1": ["AS"]},
        "odd": "nan",
        "text": "?",
        "x": "<class 'int'>",
    }

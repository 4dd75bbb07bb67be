"""The API's values, and its checks on what it is handed."""

import os
import pickle

import pytest

from helpers import do, rule, table
from pinochle_rules import (
    Card,
    Game,
    IllegalAction,
    Phases,
    PinochleError,
    Rules,
    Suit,
    Tally,
    hookimpl,
    load_plugin,
    parse_cards,
)
from pinochle_rules.files import write_text
from pinochle_rules.variants.common import Auction


def test_equal_views_and_phases_hash_alike():
    game = Game(rules := table(), seed=1)
    assert len({game.view(0), game.view(0), *rules.phases}) == 1 + len([*rules.phases])


def test_a_tally_starts_with_nothing_buried_and_is_changed_by_replace():
    tally = Tally(meld=(1, 2), counters=(0, 0), tricks=(0, 0))
    assert (tally.buried, tally.tricks_counted, tally.replace(bid=7).bid) == (0, True, 7)


def test_each_has_a_short_repr():
    game = Game(table("two_player"), seed=1, deals=["AS AS TS TS KS KS QS QS JS JS 9S 9S"])
    assert [*map(repr, (game.rules, game.rules.deck, game, game.deal, game.view(None)))] == [
        "<Rules 'two_player'>",
        "Deck('A T K Q J 9', 2)",
        "<Game of two_player: deal 1, stock, seat 1 to act, (0, 0)>",
        "<Deal 1: stock, seat 1 to act>",
        "<View of an onlooker: deal 1, stock, hand ''>",
    ]
    assert (repr(Card("AS")), repr(game.view(0))[:15]) == ("Card('AS')", "<View of seat 0")


def test_each_picture_of_a_card_is_that_card():
    pictures = "\U0001f0d1\U0001f0da\U0001f0ce\U0001f0cd\U0001f0bb\U0001f0b9\U0001f0a8\U0001f0a7"
    assert parse_cards(pictures) == ("AC", "TC", "KD", "QD", "JH", "9H", "8S", "7S")
    assert [Card(f"A{suit.symbol}\ufe0e").suit.symbol for suit in Suit] == [*"♠♥♦♣"]


GAME = Game(table(), seed=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Suit("stars"), "is not a suit"),
        (lambda: table(deck={"ranks": "A T K X"}), '"X" is not a rank'),
        (lambda: Game("two_player"), "Use Rules.load first"),
        (lambda: Game(GAME.rules, deals=["| | | | | AS"]), "pile 6 has too many cards"),
        (lambda: Game(GAME.rules, names=["Al", "Bo", "Cy", 4]), "a list of 4 texts"),
        (lambda: GAME.apply("pass", revision="0"), "A revision is a whole number"),
        (lambda: GAME.why_not("pass", seat=4), "There is no seat 4"),
        (lambda: GAME.copy().forfeit(4), "There is no seat 4"),
        (lambda: GAME.events(0, since="3"), "must be the seq of an event"),
        (lambda: Rules.load({"variant": "two_player"}), "use Rules.from_dict"),
        (lambda: Rules.load("rule.py"), "is code, not rules"),
        (lambda: Rules.load("two_player", plugins="mercy"), "Plugins go in a list"),
        (lambda: Rules.load("two_player", plugins=["mercyy"]), 'Did you mean "mercy"'),
        (lambda: Rules.from_toml(b"variant = 'two_player'"), "must be text, not bytes"),
        (lambda: Rules.from_dict(["variant"]), "must be a dict"),
        (lambda: Rules.from_dict({"variant": "two_player", 1: 2}), "must be a dict"),
        (lambda: Rules.from_dict({"extends": 7}), "must be text in quotes"),
        (lambda: load_plugin("no_such_rule.py"), "is missing"),
    ],
)
def test_a_wrong_argument_is_our_own_error(call, words):
    with pytest.raises(PinochleError, match=words):
        call()


def test_a_forfeit_is_told_and_is_final_but_for_undo_which_a_copy_has_too():
    heard = []
    game = do(Game(table(house=[rule("ear", on_event=lambda event: heard.append(event))])), "pass")
    game.forfeit(1)
    told = ["Seat 1 forfeits the game.", "The game goes to Seat 0 and Seat 2."]
    assert ([event.text for event in heard[-2:]], game.events(None)[0].seq) == (told, 1)
    with pytest.raises(IllegalAction, match="The game is over"):
        game.forfeit(0)
    (twin := game.copy()).undo()
    assert (twin.is_over, twin.deal.passed, twin.view(0).is_over) == (False, (1,), False)


def test_a_game_and_a_sample_come_out_of_a_pickle_as_they_went_in():
    game = do(Game(table(game={"target": 99}), seed=1), "bid 30; pass")
    game.undo()
    (sample := game.view(2).sample(0)).apply("pass")
    sample.undo()
    for each in (game, sample):
        twin = pickle.loads(pickle.dumps(each))
        assert (twin.view(2), twin.target) == (each.view(2), 99)


@pytest.mark.posix
def test_a_save_keeps_the_files_mode_and_writes_to_a_pipe(tmp_path):
    (file := tmp_path / "game.toml").touch(0o600)
    GAME.save(file)
    assert file.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, "hello")
        assert (reader.read(), pipe.is_fifo()) == (b"hello", True)


HEARD = []


class Ear:
    @hookimpl
    def pinochle_on_event(self, event):
        HEARD.append(event.type)


def test_a_game_is_still_observed_after_a_pickle_and_a_copy_still_is_not():
    game = Game(table(house=[Ear()]))
    HEARD.clear()
    for each, action in ((game, "bid 25"), (game.copy(), "pass")):
        pickle.loads(pickle.dumps(each)).apply(action)
    assert HEARD == ["bid"]


def test_a_house_rule_is_no_variant_whether_passed_in_or_installed(install):
    install("ours", "import pinochle_rules.plugins.mercy as it", theirs="it")
    for name, house in (("theirs", []), ("mine", [rule("mine", forbid=lambda: None)])):
        with pytest.raises(PinochleError, match="is not a variant"):
            table(name, house)


def test_phases_have_names_of_their_own_and_are_found_by_name_or_class():
    phases = table("two_player").phases
    assert ("stock" in phases, "auction" in phases) == (True, False)
    for wrong in ((), [phases["stock"]] * 2):
        with pytest.raises(ValueError, match="each with a name of its own"):
            Phases(*wrong)
    for missing in ("auction", Auction):
        with pytest.raises(LookupError, match="there is no phase"):
            phases[missing]

"""What a person types, and what an app is told of the choices."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import do, extended, four_at_tricks, play, reach, rule, table
from pinochle_rules import Action, Game, IllegalAction, NotationError, hookimpl
from pinochle_rules.variants.common import CardPhase

PARTNER = "AS KS QS AH TH KD QD JD AC KC QC 9C"


def at(phase):
    game = Game(table(), seed=1, deals=[f"| | {PARTNER}"])
    return reach(game, phase).view(game.to_act)


@pytest.mark.parametrize(
    ("phase", "typed", "actions"),
    [
        ("auction", "26", ["bid 26"]),
        ("auction", " Bid 26\n", ["bid 26"]),
        ("auction", "p", ["pass"]),
        ("auction", "1", ["pass"]),
        ("auction", "[1] Pass", ["pass"]),
        ("auction", "#2", ["bid 25"]),
        ("auction", "Pass.", ["pass"]),
        ("trump", "Hearts!", ["trump H"]),
        ("passing", "1 qc 10h", ["give AS", "give QC", "give TH"]),
        ("auction", "20", ["bid 20"]),
        ("trump", "hearts", ["trump H"]),
        ("trump", "♠", ["trump S"]),
        ("trump", "3", ["trump D"]),
        ("passing", "kd", ["give KD"]),
        ("passing", "pass KC QC AH", ["give KC", "give QC", "give AH"]),
        ("passing", "10h, a♠", ["give TH", "give AS"]),
        ("passing", "1 2 3", ["give AS", "give KS", "give QS"]),
        ("tricks", "queen of spades", ["play QS"]),
    ],
)
def test_a_line_is_read_as_actions(phase, typed, actions):
    read = at(phase).read(typed)
    assert (read, {*map(type, read)} <= {Action}) == (tuple(actions), True)


@pytest.mark.parametrize(
    ("phase", "typed", "code"),
    [
        ("auction", "hello", "bad_action"),
        ("auction", None, "bad_action"),
        ("auction", "9" * 5000, "bad_action"),
        ("trump", "5", "no_choice"),
        ("passing", "AS KS QS AH", "too_many_cards"),
        ("passing", "AS AS", "too_few_held"),
        ("passing", "7S", "not_in_deck"),
        ("tricks", "AS KS", "one_at_a_time"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_line_that_cannot_be_meant_is_refused(phase, typed, code):
    with pytest.raises((IllegalAction, NotationError)) as caught:
        at(phase).read(typed)
    assert caught.value.code == code


def test_what_the_text_of_a_view_shows_is_read_back():
    view = do(Game(table("two_player"), seed=0), "play 9D; play TD").view(0)
    assert str(view).endswith("[1] Draw  [2] dix 9♣ for 1")
    assert {view.read(x) for x in ("[2]", "dix 9♣ for 1", "[2] dix 9♣ for 1")} == {("meld dix 9C",)}


def test_a_tables_own_words_are_read_and_quoted_as_they_were_typed():
    game = Game(extended("binokel"), seed=1)
    assert str(game.view(game.to_act)).endswith(" in steps of 10")
    with pytest.raises(NotationError, match='no verb "herz"'):
        game.view(game.to_act).read("herz koenig")
    game = Game(table("three_player", plugins={"durch": {"open": 200}}), seed=1)
    view = play(game, lambda game: "open_durch" in game.legal_actions()).view(game.to_act)
    assert view.read("open durch") == ("open_durch",)


def test_only_the_seat_to_act_may_type():
    game = Game(table(), names=["Ann", "Bo", "Cy", "Di"])
    with pytest.raises(IllegalAction, match="Bo is to act"):
        game.view(2).read("26")
    game.forfeit(1)
    with pytest.raises(IllegalAction, match="game is over"):
        game.view(1).read("26")


VIEWS = [*map(at, ("auction", "trump", "passing", "tricks"))]
WORDS = st.sampled_from(["pass", "meld", "AS", "10", "*", "of", "²", "-1", "hearts", ",", "٣"])


@given(st.sampled_from(VIEWS), st.lists(WORDS | st.text(max_size=3), max_size=4).map(" ".join))
def test_any_text_gives_actions_or_one_of_our_errors(view, typed):
    try:
        actions = view.read(typed)
    except (IllegalAction, NotationError):
        return
    assert all(type(each) is Action for each in actions)


@pytest.mark.parametrize("name", ["two_player", "binokel", "five_called_partner"])
def test_each_choice_is_read_from_its_text_and_its_number(name):
    def check(game):
        view = game.view(game.to_act)
        for choice in view.choices[:: 1 + len(view.choices) // 8]:
            for typed in filter(None, (choice.text, choice.number)):
                assert view.read(str(typed)) == (choice.text,)

    assert play(Game(extended(name, game={"max_deals": 1}), seed=2), check).is_over


def test_at_once_counts_the_cards_that_are_left_to_give_or_bury():
    game, counts = Game(table(), seed=1), []
    while game.phase != "tricks":
        counts.append(game.view(game.to_act).at_once)
        game.apply(game.legal_actions()[0])
    assert counts == [1, 1, 1, 1, 1, 3, 2, 1, 3, 2, 1]
    assert [game.view(seat).at_once for seat in (0, 1, None)] == [1, 0, 0]
    game = reach(Game(table("three_player", widow={"cards": 6}), seed=1), "widow")
    assert game.view(game.to_act).at_once == 6


@dataclass(frozen=True)
class Quota:
    hand_size: int = 11


class Dropping(CardPhase):
    """Seat 0 gives cards until its hand is down to a size that only it knows."""

    name, verbs = "drop", ("give",)

    def start(self, deal):
        deal.to_act = 0
        deal.set_state(Quota(8))

    def apply(self, deal, action):
        deal.move(action.cards, 0, 1)
        if len(deal.hand(0)) == deal.state(Quota).hand_size:
            deal.end_phase()


def test_at_once_holds_for_a_plugins_phase_with_a_secret():
    def phases():
        return (yield).insert_before("auction", Dropping())

    plugin = rule(
        "drop",
        phases=hookimpl(wrapper=True)(phases),
        show=lambda deal, seat: deal.state(Quota).hand_size if seat == 0 else None,
        redraw=lambda deal, view: deal.set_state(Quota(view.shown.get("drop", 8))),
    )
    assert Game(table(house=[plugin]), seed=1).view(0).at_once == 4


def test_a_choice_to_meld_has_the_points_that_it_scores():
    melds = []

    def check(game):
        seat = game.to_act
        for choice in game.view(seat).choices:
            line, before = do(game.copy(), choice.text), game.view(seat).meld[seat]
            if choice.verb == "meld":
                melds.append(choice.name)
                assert choice.points == line.view(seat).meld[seat][len(before)].value
            else:
                assert choice.points is None

    play(Game(table("two_player", game={"max_deals": 1}), seed=4), check)
    assert len({*melds}) > 2
    assert four_at_tricks("AS").view(0).choices[0].points is None

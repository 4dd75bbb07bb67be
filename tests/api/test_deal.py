"""What a plugin may do to the deal, and what becomes of it."""

from dataclasses import dataclass

import pytest

from helpers import do, reach, rule, table
from pinochle_rules import Card, Game, Phase, Pile, PluginError, Suit, hookimpl
from pinochle_rules.variants.two_player import STOCK, TURNED

CARDS = "AS KS | QS | JS | 9S"
BOX = Pile("box")


def after(change, variant="four_partnership", **hooks):
    """A game in which `change` has been done to the deal, after the first action."""
    mine = rule("mine", after_action=lambda deal: change(deal) and None, **hooks)
    game = Game(table(variant, [mine]), seed=1, deals=[CARDS if variant[0] == "f" else "AS KS"])
    game.apply(game.legal_actions()[0])
    return game


def assign(**fields):
    return lambda deal: [setattr(deal, name, value) for name, value in fields.items()]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (assign(bidder=4), "no seat 4. A seat is an int from 0 to 3"),
        (assign(bid="30"), "A bid is a whole number"),
        (assign(declared=["moon"]), "a tuple of words"),
        (assign(declared=("moon", 7)), "a tuple of words"),
        (lambda deal: deal.announce("x", "Hello.", side=2), "a side that exists"),
        (lambda deal: deal.announce("x", "{seat} has {amount}.", 0), "Nothing fills {amount}"),
        (lambda deal: deal.move("AS AS AS", 0, BOX), "AS cannot be moved from 0"),
        (lambda deal: deal.move("KS 7S", 0, BOX), "7S cannot be moved from 0"),
        (lambda deal: deal.announce("x", "Look.", None, "AS", at=BOX), "not in Pile"),
        (lambda deal: deal.announce("reveal", "Look.", 1, "7S"), "not in the hand of seat 1"),
        (lambda deal: deal.end_game([], "odd"), "won by one or more of its sides"),
        (lambda deal: deal.end_game([2], "odd"), "won by one or more of its sides"),
    ],
)
def test_what_cannot_be_is_laid_at_the_plugins_door(change, words):
    with pytest.raises(PluginError) as caught:
        after(change)
    assert (caught.value.plugin, words in str(caught.value)) == ("mine", True)


def test_a_game_that_all_sides_share_ends_at_once_and_says_so():
    ended = []
    game = after(lambda deal: deal.end_game([0, 1], "truce"), phase_ended=lambda: ended.append(1))
    assert (game.winners, game.legal_actions(), game.view(0).phase, ended) == ((0, 1), (), None, [])
    assert [(x.text, x.name) for x in game.events(None)[-2:]] == [
        ("A share of the game goes to Seat 0 and Seat 2.", "truce"),
        ("A share of the game goes to Seat 1 and Seat 3.", "truce"),
    ]


def test_text_and_lists_that_are_assigned_become_cards_and_tuples():
    def change(deal):
        deal.passed, deal.trick, deal.trick_seats = [1], "9h", (1,)
        deal.hands = ("9c ac", *deal.hands[1:])

    deal = after(change).deal
    assert (deal.passed, deal.trick, deal.hands[0]) == ((1,), ("9H",), ("AC", "9C"))
    assert after(assign(piles={BOX: "q♠"})).deal.pile(BOX)[0] is Card("QS")


def test_each_change_of_trump_is_told_once_to_all():
    def change(deal):
        deal.trump = "hearts"
        deal.whisper("trump", "It is {suit}.", suit="H", side=0, to=[0], others="Hush.")

    game = after(change)
    assert [(x.text, x.suit, x.side) for x in game.events(0)[-2:]] == [
        ("It is hearts.", Suit.HEARTS, 0),
        ("Trump is now hearts.", Suit.HEARTS, None),
    ]
    assert after(assign(trump=None), "two_player").events(0)[-1].text == "Nothing is trump now."

    def tell_twice(deal):
        deal.trump = "C"
        deal.announce("trump", "First {suit}.", suit="D")
        deal.announce("trump", "Then {suit}.", suit="C")

    assert after(tell_twice).events(0)[-1].text == "Then clubs."


def test_a_card_is_played_by_its_text_and_counted_in_words():
    def change(deal):
        deal.to_act = 0
        deal.play("k♠")
        deal.announce("x", "{count}, {cards}.", None, "AS")

    assert [x.text for x in after(change).events(1)[-2:]] == ["Seat 0 plays KS.", "1 card, AS."]


def test_a_pile_is_found_by_its_name_or_by_itself():
    game = Game(table("two_player"), deals=["| | 9C AS"])
    deal, view = game.deal, game.view(0)
    assert deal.pile("turned") == deal.pile(TURNED) == view.pile(TURNED) == ("9C",)
    assert (deal.pile("stock")[0], deal.pile("stock", 1), view.pile(STOCK)) == ("AS", (), ())
    deal.piles.clear()
    assert game.deal.pile(TURNED) == ("9C",)


def test_cards_that_are_shown_in_a_pile_stay_there_in_a_sample():
    def change(deal):
        deal.move("AS KS", 0, BOX)
        deal.announce("peek", "{cards} is in the box.", 2, "AS", at=BOX)

    view = after(change).view(1)
    assert all("AS" in view.sample(seed).deal.pile(BOX) for seed in range(8))


@dataclass(frozen=True)
class Note:
    words: str = ""


@pytest.mark.parametrize(
    ("first", "then", "is_secret"),
    [
        ({}, {"public": True}, False),
        ({"for_game": True}, {"public": True, "for_game": True}, False),
        ({"for_game": True}, {"public": True}, True),
        ({"public": True}, {}, True),
    ],
)
def test_state_is_a_secret_while_any_value_that_is_kept_is_one(first, then, is_secret):
    view = after(lambda deal: [deal.set_state(Note(), **how) for how in (first, then)]).view(0)
    if is_secret:
        with pytest.raises(PluginError, match="keeps secret state"):
            view.sample(0)
    else:
        assert view.sample(0).view(0) == view


def test_a_secret_of_one_deal_is_gone_in_the_next():
    game = after(lambda deal: [deal.set_state(Note()), deal.end("thrown_in")])
    assert game.view(0).sample(0).deal.number == 2


@pytest.mark.parametrize("method", ["start", "apply"])
def test_a_strangers_phase_is_held_to_the_same(method):
    class Odd(Phase):
        name, verbs = "odd", ("go",)

        def start(self, deal):
            deal.bid = "30" if method == "start" else None

        def legal_actions(self, deal):
            return ["go"]

        def apply(self, deal, action):
            deal.bid = "30"

    @hookimpl(wrapper=True)
    def phases():
        return (yield).insert_after("auction", Odd())

    game = Game(table(house=[rule("mine", phases=phases)]))
    with pytest.raises(PluginError, match="A bid is a whole number"):
        do(reach(game, "odd"), "go")

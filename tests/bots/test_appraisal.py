"""What a hand is worth before the auction."""

import pytest

from helpers import rule, table, with_rules
from pinochle_rules import PinochleError, bots

RUN = "AH AH TH KH QH JH AS AC AD 9S JC JD"


def test_each_suit_has_its_meld_and_a_chance_that_falls_as_the_bid_rises():
    spades, hearts, *_ = appraisals = bots.appraise(table(), RUN)
    assert [(x.trump, x.meld) for x in appraisals] == [("S", 13), ("H", 25), ("D", 12), ("C", 12)]
    assert [*hearts.chances.values()] == sorted(hearts.chances.values(), reverse=True)
    assert (hearts.chances[25], hearts.chances[max(hearts.chances)]) == (1, 0)
    assert hearts.chances[40] > 0.9 > 0.5 > spades.chances[40]


def test_a_widow_helps():
    hand = "AH TH KH QH 9H AS AC KD QD 9S JC JD"
    with_widow = bots.appraise(table("three_player", widow={"cards": 12}), hand)[1]
    without = bots.appraise(table("three_player", deck={"hand": 12}, widow={"cards": 0}), hand)[1]
    assert sum(with_widow.chances.values()) > sum(without.chances.values()) + 5


@pytest.mark.parametrize(
    ("variant", "hand"), [("two_player", RUN), ("four_partnership", "AH TH KH QH JH AS AC AD")]
)
def test_with_no_auction_or_part_of_a_hand_there_is_only_the_meld(variant, hand):
    hearts = bots.appraise(table(variant), hand)[1]
    assert (hearts.meld, hearts.chances) == (25, {})


def test_a_suit_that_cannot_be_named_has_no_chances_and_no_trump_has():
    rules = with_rules(tables={"auction": {"no_trump": True}}, trump_marriage={})
    assert [x.trump for x in bots.appraise(rules, RUN) if x.chances] == ["H", None]


def test_no_observer_hears_of_it():
    heard = []
    spy = rule("spy", on_event=lambda event: heard.append(event), forbid=lambda action: None)
    assert bots.appraise(table(house=[spy]), RUN)[1].chances
    assert heard == []


@pytest.mark.parametrize(
    ("hand", "words"), [(f"{RUN} KS", "12 cards here, and that is 13"), ("AH AH AH", "AH")]
)
def test_a_hand_that_cannot_be_dealt_is_refused(hand, words):
    with pytest.raises(PinochleError, match=words):
        bots.appraise(table(), hand)

import pytest

from helpers import do, refused, scored, table, with_rules
from pinochle_rules import IllegalAction
from pinochle_rules.testing import stack

HANDS = {0: "9C", 1: "AH 9S 9S KD QD"}


def after_a_trick(turned="AS", hands=HANDS, scores=None, **rules):
    """Spades are trump, and seat 1 has won one counter."""
    game = stack(with_rules("two_player", **rules), hands, rest=turned, scores=scores)
    return do(game, "play AH; play 9C")


def meld(game):
    return [sum(each.value for each in melds) for melds in game.view(None).meld]


def test_an_exchange_scores_the_dix_and_leaves_the_turns_meld():
    game = do(after_a_trick(dix_exchange={}), "exchange")
    assert (game.view(0).pile("turned"), meld(game)) == (("9S",), [0, 1])
    assert "AS" in game.view(1).hand
    assert "is a dix already" in game.why_not("exchange")
    do(game, "meld dix 9S; meld marriage KD QD")
    assert (meld(game), game.view(1).prompt) == ([0, 4], "Lead a card.")


def test_a_turned_nine_scores_for_the_dealer_and_cannot_be_exchanged():
    game = after_a_trick("9S", {0: "9C", 1: "AH 9S"}, dix_exchange={})
    assert (meld(game), refused(game, "exchange").plugin) == ([1, 0], "dix_exchange")


def test_a_melded_dix_cannot_score_again():
    game = do(after_a_trick(dix_exchange={}), "meld dix 9S; meld dix 9S")
    assert (meld(game), "no concealed dix" in game.why_not("exchange")) == ([0, 2], True)
    assert refused(game, "meld dix 9S*").code == "needs_new_card"


def test_an_exchange_needs_a_trick():
    game = stack(with_rules("two_player", dix_exchange={}), HANDS, rest="AS")
    assert refused(game, "exchange").code == "wrong_phase"


def test_a_dix_that_is_worth_nothing_may_still_be_exchanged():
    game = after_a_trick(tables={"meld": {"values": {"dix": 0}}}, dix_exchange={})
    assert (meld(do(game, "exchange")), game.view(0).pile("turned")) == ([0, 0], ("9S",))


@pytest.mark.parametrize(("total", "winner"), [(147, 1), (146, 0)])
def test_out_counts_the_total_the_meld_and_the_unrounded_counters(total, winner):
    game = after_a_trick(scores=[0, total], declare_out={}, round_counters={})
    do(game, "meld marriage KD QD; out")
    assert (game.winners, game.end_reason, game.scores) == ((winner,), "declare_out", (0, total))
    assert game.sheet[0].lines[1][0].label == f"declared out with {total + 3} of 150"


def test_out_does_not_count_meld_that_another_rule_drops():
    game = after_a_trick(scores=[0, 147], declare_out={}, minimum_meld={})
    assert do(game, "meld marriage KD QD; out").winners == (0,)


def test_out_may_be_said_at_any_turn():
    game = stack(with_rules("two_player", declare_out={}), HANDS)
    assert do(game, "play AH; out").winners == (1,)
    game.undo()
    assert "out" in do(game, "play 9C").legal_actions()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("start", "winner"), [([160, 155], 1), ([-200, 0], 0)])
def test_out_is_settled_before_raise_target_and_mercy(order, start, winner):
    rules = table("two_player", ["declare_out", "raise_target", "mercy"][::order])
    assert do(stack(rules, scores=start), "out").winners == (winner,)


def test_out_on_the_score_sheet_is_against_the_current_target():
    rules = with_rules("two_player", declare_out={}, raise_target={})
    for counters, winner in (([5, 9], 1), ([6, 9], 0)):
        sheet = scored(rules, [140, 140], counters=[15, 10])
        sheet.add(meld=[14, 0], counters=counters, outcome="stopped", declared=["out 0"])
        assert (sheet.target, sheet.winners) == (175, (winner,))
    with pytest.raises(IllegalAction, match='Give the outcome "stopped"'):
        scored(rules, counters=[15, 10], declared=["out 0"])
    with pytest.raises(IllegalAction, match="add up to 26"):
        scored(rules, counters=[16, 10], outcome="stopped", declared=["out 0"])

"""A worked example of each option for the widow, meld, play, the score, the end and the stock."""

import pytest

from helpers import do, extended, play, refused, scored, table, with_rules
from pinochle_rules import Game, RulesError
from pinochle_rules.testing import play_out, play_to, stack

# Seat 1 leads its ace of spades and wins, with hearts trump.
WINNER = {1: "AS QS QS JD JD 9H KC QC AC AD TD TC", 0: "9S 9S JS JS KS KS TS TS 9D 9D 9C 9C"}


def won_a_trick(rest="AH", plugins=None, **stock):
    game = stack(table("two_player", stock=stock, plugins=plugins or {}), WINNER, rest=rest)
    return do(game, "play AS; play 9S")


@pytest.mark.parametrize(
    "rules",
    [
        table("three_player", widow={"order": "trump_then_widow"}),
        with_rules(kitty={"order": "trump_then_widow"}),
    ],
)
def test_trump_is_named_before_the_widow_is_seen(rules):
    game = play_to(stack(rules), "trump")
    assert len(game.view(1).hand) == rules.hand_size
    assert (do(game, "trump H").phase, len(game.view(1).hand) > rules.hand_size) == ("widow", True)
    assert "names trump before seeing those cards" in rules.describe()


def test_the_dix_is_the_lowest_trump_of_any_deck():
    sevens = {"deck": {"ranks": "A T K Q J 9 8 7"}, "meld": {"dix": "lowest"}}
    assert [table(**sevens).count_meld(card, "S").total for card in ("7S", "9S")] == [1, 0]
    jacks = extended("double_deck", meld={"dix": "lowest", "values": {"dix": 1}})
    assert jacks.count_meld("JS JS JH", "S").total == 2
    game = stack(table("two_player", ["dix_exchange"], **sevens), {1: "AS 7H", 0: "7S"}, rest="AH")
    assert do(game, "play AS; play 7S; exchange").deal.pile("turned") == ("7H",)


def test_a_run_also_scores_its_marriage():
    rules = table(meld={"marriage_in_run": True})
    assert [rules.count_meld("AS TS KS QS JS " * n, "S").total for n in (1, 2)] == [19, 38]


def test_with_no_duty_to_trump_a_void_player_plays_anything_and_others_still_follow():
    rules = table(tricks={"must_trump": False})
    assert rules.legal_plays("AS 9S 9C", "KH TS", trump="S") == ("AS", "9S", "9C")
    assert rules.legal_plays("AS AH 9H", "KH", trump="S") == ("AH",)


@pytest.mark.parametrize(
    ("scoring", "bid", "points"),
    [
        ({"when_made": "bid"}, 26, (26, 14)),
        ({"when_made": "bid"}, 40, (-40, 14)),
        ({"when_set": "nothing"}, 40, (0, 14)),
    ],
)
def test_what_the_bidder_scores(scoring, bid, points):
    sheet = scored(table(scoring=scoring), bidder=0, bid=bid, meld=[20, 4], counters=[15, 10])
    assert sheet.scores == points


def test_when_both_are_out_one_more_deal_decides_even_below_the_target():
    row = {"bidder": 0, "bid": 25, "meld": [20, 0], "counters": [15, 10]}
    rules = table(game={"both_out": "extra_deal"})
    assert scored(rules, (140, 100), **row).winners == (0,)
    sheet = scored(rules, (140, 140), **row)
    assert not sheet.is_over
    sheet.add(bidder=0, bid=40, outcome="set")
    assert (sheet.scores, sheet.winners) == ((135, 150), (1,))


@pytest.mark.parametrize(("players", "sides"), [(6, 2), (6, 3), (8, 2), (8, 4)])
def test_six_or_eight_play_in_teams(players, sides):
    rules = table(seats={"players": players, "sides": sides}, deck={"copies": 4})
    tally = play_out(stack(rules)).tally
    assert (len(tally.tricks), sum(tally.tricks)) == (sides, 96 // players)


def test_with_the_draw_first_the_card_drawn_may_be_melded():
    game = won_a_trick("AH KH QH", draw_first=True)
    assert ("KH" in game.view(1).hand, game.view(1).prompt) == (True, "Lay a meld, or pass.")
    assert "both draw as soon as" in game.why_not("draw")
    do(game, "meld pinochle QS JD")
    assert (game.view(1).prompt, len(game.deal.pile("stock"))) == ("Lead a card.", 21)


def test_with_the_draw_first_the_last_trick_of_the_stock_still_earns_a_meld():
    rules = table("two_player", ["dix_exchange"], stock={"draw_first": True})
    game = play(Game(rules, seed=1), lambda game: len(game.deal.tricks) == 12)
    assert (game.phase, game.deal.pile("turned")) == ("stock", ())
    assert "has been drawn" in game.why_not("exchange")
    assert do(game, "pass").view(0).hand_sizes == (12, 12)


def test_the_last_card_of_the_stock_is_shown():
    game = stack(table("two_player", stock={"show_last": True}))
    last = game.deal.pile("stock")[-1]
    shown = [x.cards for x in play_to(game, "tricks").events(None) if x.type == "reveal"]
    assert shown == [(last,)]


def test_a_double_pinochle_counts_only_if_laid_at_once():
    assert not won_a_trick(at_once=["double_pinochle"]).why_not("meld double_pinochle QS QS JD JD")
    game = do(won_a_trick(at_once=["double_pinochle"]), "meld pinochle QS JD; play AC; play 9C")
    assert "must be laid at once" in str(refused(game, "meld double_pinochle QS QS* JD JD*"))
    with pytest.raises(RulesError, match='Did you mean "double_pinochle"'):
        table("two_player", stock={"at_once": ["double_pinocle"]})


@pytest.mark.parametrize("action", ["exchange", "meld dix 9H"])
@pytest.mark.parametrize(
    ("uses_turn", "prompt"), [(True, "Lead a card."), (False, "Lay a meld, or draw.")]
)
def test_whether_the_dix_uses_up_the_turn(action, uses_turn, prompt):
    game = do(won_a_trick(plugins={"dix_exchange": {"uses_turn": uses_turn}}), action)
    assert (game.view(1).prompt, game.deal.meld[1][0].value) == (prompt, 1)

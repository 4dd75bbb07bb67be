import pytest

from helpers import do, finish_deal, reach, refused, rule, table, words
from pinochle_rules import Game, PluginError, RulesError, hookimpl
from pinochle_rules.variants.four_partnership import Passing

FOUR = (
    "AS AS TS TS KS KS QS QS JS JS 9S 9S | AH AH TH TH KH KH QH QH JH JH 9H 9H"
    "| AD AD TD TD KD KD QD QD JD JD 9D 9D"
)
THREE = (
    "AS AS TS TS KS KS QS QS JS JS 9S 9S KC QC 9C | AH AH TH TH KH KH QH QH JH JH 9H 9H JC JC 9C"
    "| AD AD TD TD KD KD QD QD JD JD 9D 9D TC KC QC | AC AC TC"
)


def at_the_pass(**passing):
    return do(Game(table(passing=passing), deals=[FOUR]), "pass; pass; pass; bid 25; trump S")


def at_the_widow(**widow):
    return do(Game(table("three_player", widow=widow), deals=[THREE]), "pass; pass; bid 20")


def cards_told(game, seat, *types):
    return words(card for each in game.events(seat) if each.type in types for card in each.cards)


def test_the_partner_passes_three_cards_and_the_bidder_passes_three_back():
    game, turns = at_the_pass(), []
    while game.phase == "passing":
        turns.append(game.to_act)
        game.apply(game.legal_actions()[0])
    assert turns == [2, 2, 2, 0, 0, 0]
    assert (game.phase, game.view(None).hand_sizes) == ("tricks", (12,) * 4)


def test_passed_cards_arrive_together():
    game = do(at_the_pass(), "give AD; give TD")
    assert (len(game.view(0).hand), cards_told(game, 0, "give", "receive")) == (12, "")
    game.apply("give KD")
    assert words(game.view(0).hand[12:]) == "AD TD KD"


def test_the_bidder_may_return_cards_just_received():
    game = do(at_the_pass(), "give AD; give TD; give KD; give AD; give TD; give KD")
    assert game.view(2).hand == at_the_pass().view(2).hand


@pytest.mark.parametrize("seat", [1, 3, None])
def test_the_other_side_sees_how_many_cards_pass_and_not_which(seat):
    game = do(at_the_pass(), "give AD; give TD; give KD; give 9S")
    seen = [each for each in game.events(seat) if each.type in ("give", "receive")]
    assert [each.count for each in seen] == [1, 1, 1, 3, 1]
    for card in ("AD", "TD", "KD", "9S"):
        assert card not in str(game.view(seat).to_dict())


def test_meld_is_counted_after_the_pass():
    game = do(at_the_pass(), "give JD; give JD; give 9D; give 9S; give 9S; give 9D")
    assert "double_pinochle" in [each.name for each in game.view(None).meld[0]]


def test_the_number_of_cards_to_pass_is_agreed():
    assert at_the_pass(cards=0).phase == "tricks"
    assert do(at_the_pass(cards=1), "give AD; give 9S").phase == "tricks"


def test_only_a_card_in_hand_is_given():
    assert refused(do(at_the_pass(), "give AD; give AD"), "give AD").code == "not_held"


def test_three_players_each_play_alone_with_15_cards_and_a_widow_of_3():
    view = Game(table("three_player")).view(0)
    assert (view.sides, view.hand_sizes) == (((0,), (1,), (2,)), (15, 15, 15))
    assert [(each.name, each.size, each.cards) for each in view.piles] == [("widow", 3, None)]


def test_the_high_bidder_takes_the_widow_buries_three_and_then_names_trump():
    game = at_the_widow()
    assert (game.phase, game.to_act, len(game.view(0).hand)) == ("widow", 0, 18)
    assert do(game, "bury AC; bury AS; bury 9C").phase == "trump"
    assert (do(game, "trump S").phase, game.to_act) == ("tricks", 0)


def test_the_widow_is_shown_to_all():
    assert cards_told(at_the_widow(), None, "reveal") == "AC AC TC"


def test_a_widow_may_be_taken_unseen():
    game = at_the_widow(shown=False)
    assert cards_told(game, 0, "take") == "AC AC TC"
    assert "AC" not in str(game.view(1).to_dict())


def test_cards_are_buried_unseen():
    game = do(at_the_widow(), "bury AS")
    assert game.view(0).pile("buried", 0) == ("AS",)
    assert "AS" not in str(game.view(1).to_dict())


def test_trump_may_be_named_before_burying():
    game = at_the_widow(order="trump_then_bury")
    assert (game.phase, len(game.view(0).hand)) == ("trump", 18)
    assert do(game, "trump S").phase == "widow"
    assert do(game, "bury AC; bury AC; bury TC").phase == "tricks"


def test_buried_cards_do_not_meld_and_all_three_players_do():
    game = do(at_the_widow(), "bury KC; bury 9S; bury 9S; trump S")
    names = [[each.name for each in melds] for melds in game.view(None).meld]
    assert names == [["run", "run"], ["marriage"] * 2, ["marriage"] * 3]


def test_buried_counters_are_the_bidders():
    row = finish_deal(do(at_the_widow(), "bury AC; bury TC; bury 9C; trump S"))
    assert (row.tally.buried, sum(row.tally.counters), sum(row.tally.tricks)) == (2, 23, 15)
    assert row.points[0] == row.tally.meld[0] + row.tally.counters[0] + 2


def test_the_other_two_are_allies_once_the_auction_is_over():
    game = do(Game(table("three_player")), "bid 20")
    assert [game.view(seat).allies for seat in range(3)] == [(), (), ()]
    do(game, "pass; pass")
    assert [game.view(seat).allies for seat in range(3)] == [(2,), (), (0,)]


@pytest.mark.parametrize(("cards", "hand"), [(0, 16), (6, 14)])
def test_the_size_of_the_widow_sets_the_size_of_a_hand(cards, hand):
    game = reach(Game(table("three_player", widow={"cards": cards})), "tricks")
    assert game.view(None).hand_sizes == (hand,) * 3


@pytest.mark.parametrize("sides", [[[0], [1], [2], [3]], [[0, 1, 2], [3]]])
def test_a_pass_is_refused_where_a_player_has_no_partner(sides):
    alone = [rule("alone", sides=lambda: sides)]
    with pytest.raises(RulesError, match=r"\[passing\] cards: a player with no partner"):
        table(house=alone)
    assert finish_deal(Game(table(house=alone, passing={"cards": 0}), seed=1)).number == 1


def test_a_pass_that_is_put_into_a_game_with_no_partners_stops_before_a_card_moves():
    @hookimpl(wrapper=True)
    def phases():
        return (yield).insert_after("trump", Passing())

    with pytest.raises(PluginError, match=r'"mine".*no partner to pass cards with'):
        finish_deal(Game(table("three_player", [rule("mine", phases=phases)]), seed=1))

import pytest

from helpers import do, finish_deal, play, refused, table, words
from pinochle_rules import Game

# Seat 1 leads, and wins each trick with a heart, as seat 0 throws clubs and diamonds.
LOSER = "9C 9C JC QC QC KC KC TC TC AC 9D 9D"
THROWS = LOSER.split()
RUN = "meld run AS TS KS* QS* JS"


def game(hand, rest="9S", /, **tables):
    return Game(table("two_player", **tables), seed=1, deals=[f"{LOSER} | {hand} | {rest}"])


def win(played, card):
    throw = THROWS[len(played.view(None).tricks)]
    return do(played, f"play {card}; play {throw}")


def laid(played):
    return [each.value for each in played.view(None).meld[1]]


def married(hand="AS TS JS", **tables):
    """Seat 1 has laid the royal marriage, and has just won another trick."""
    played = game(f"KS QS 9H 9H JH JH {hand}", **tables)
    return win(do(win(played, "9H"), "meld royal_marriage KS QS"), "9H")


def test_twelve_cards_each_a_card_turned_for_trump_and_a_stock_of_23():
    view = game("", "QH").view(None)
    assert (view.hand_sizes, view.trump, view.pile("turned")) == ((12, 12), "H", ("QH",))
    assert [(each.size, each.cards) for each in view.piles if each.name == "stock"] == [(23, None)]


def test_there_is_no_auction_and_the_non_dealer_leads():
    played = game("")
    assert (played.phase, played.to_act, played.view(0).bidder) == ("stock", 1, None)
    assert refused(played, "bid 25").code == "wrong_phase"


def test_while_the_stock_lasts_any_card_may_be_played_to_any_lead():
    played = do(game("JD"), "play JD")
    assert {each.card for each in played.legal_actions()} == set(THROWS)


def test_the_winner_is_asked_even_with_no_meld():
    played = win(game("9H 9H JH JH TH TH AH AH TD TD AD AD"), "9H")
    assert (played.to_act, played.legal_actions()) == (1, ("draw",))
    assert refused(played, "play 9H").code == "must_draw"


def test_only_the_winner_of_a_trick_melds_or_draws():
    played = game("KS QS")
    assert refused(played, "meld royal_marriage KS QS").code == "must_play"
    assert refused(played, "draw").code == "must_play"


@pytest.mark.parametrize("action", ["draw", "meld marriage KH QH"])
def test_after_one_meld_or_none_the_winner_draws_first(action):
    played = do(win(game("9H KH QH QS JD", "9S AD TD"), "9H"), action)
    drawn = [(each.seat, *each.cards) for each in played.all_events() if each.type == "draw"]
    assert drawn == [(1, "AD"), (0, "TD")]
    assert {each.verb for each in played.legal_actions()} == {"play"}


def test_the_loser_of_trick_12_draws_the_turned_card():
    played = play(game("", "QH"), lambda game: game.phase == "tricks")
    view = played.view(None)
    last = [each for each in view.events if each.type == "draw"][-1]
    assert (len(view.tricks), last.cards, last.seat) == (12, ("QH",), 1 - view.last_trick.winner)


def test_melded_cards_lie_face_up_and_are_part_of_the_twelve():
    played = do(win(game("KS QS 9H"), "9H"), "meld royal_marriage KS QS")
    assert (words(played.view(0).pile("table", 1)), len(played.view(1).hand)) == ("KS QS", 10)
    assert refused(played, "play QS**").code == "not_held"
    assert words(do(played, "play QS*").view(0).pile("table", 1)) == "KS"


def test_the_dix_is_a_meld_like_any_other():
    played = do(win(game("9S 9H"), "9H"), "meld dix 9S")
    assert (laid(played), played.view(None).hand_sizes) == ([1], (12, 11))


def test_a_meld_is_one_row_of_the_table_and_its_cards_are_read_in_any_order():
    played = win(game("9H KS QS JD"), "9H")
    assert refused(played, "meld marriage KS QS").code == "not_a_meld"
    assert 'Did you mean "pinochle"?' in str(refused(played, "meld pinocle QS JD"))
    assert laid(do(played, "meld pinochle J♦, q♠")) == [4]


def test_a_card_on_the_table_may_join_a_meld_of_another_kind():
    assert laid(do(married("JD"), "meld pinochle QS* JD")) == [4, 4]


def test_a_meld_needs_a_card_from_the_concealed_hand():
    played = win(do(win(game("KS QS JS JH JD JC 9H 9H TH"), "9H"), "meld jacks JS JH JD JC"), "9H")
    played = win(do(played, "meld royal_marriage KS QS"), "TH")
    assert refused(played, "meld pinochle QS* JD*").code == "needs_new_card"


def test_a_card_does_not_join_an_equal_meld_of_its_kind():
    played = married("KS")
    assert refused(played, "meld royal_marriage KS QS*").code == "already_melded"


def test_a_marriage_cannot_be_taken_from_a_run():
    played = do(win(game("AS TS KS QS JS KS 9H 9H"), "9H"), "meld run AS TS KS QS JS")
    assert refused(win(played, "9H"), "meld royal_marriage KS QS*").code == "already_melded"


@pytest.mark.parametrize(("upgrade", "scores"), [("difference", [4, 11]), ("full", [4, 15])])
def test_a_run_may_be_built_round_a_royal_marriage(upgrade, scores):
    assert laid(do(married(stock={"meld_upgrade": upgrade}), RUN)) == scores


def test_a_table_may_forbid_upgrades():
    assert refused(married(stock={"meld_upgrade": "never"}), RUN).code == "already_melded"


def test_an_upgrade_is_less_each_earlier_meld_that_it_takes_cards_from():
    played = win(do(married("AS TS JS KS QS"), "meld royal_marriage KS QS"), "JH")
    assert laid(do(played.copy(), "meld run AS TS KS* QS* JS")) == [4, 4, 11]
    assert laid(do(played.copy(), "meld run AS TS KS* QS** JS")) == [4, 4, 7]


def test_an_upgrade_never_scores_below_zero():
    played = married("AS TS JS KS QS", meld={"values": {"run": 5}})
    played = win(do(played, "meld royal_marriage KS QS"), "JH")
    assert laid(do(played, "meld run AS TS KS** QS* JS")) == [4, 4, 0]


def test_an_upgrade_counts_only_each_cards_latest_meld_of_the_kind():
    played = win(do(married("AS TS JS KS", meld={"table": "long_runs"}), RUN), "JH")
    assert laid(do(played, "meld run_with_king AS* TS* KS KS* QS* JS*")) == [4, 11, 4]


def test_a_concealed_copy_and_one_on_the_table_are_different_choices():
    played = do(married("QS JD"), "draw")
    assert {"play QS", "play QS*"} <= set(played.legal_actions())
    assert words(do(played, "play QS").view(0).pile("table", 1)) == "KS QS"


@pytest.mark.parametrize(("gone", "allowed"), [("QS*", True), ("QS**", False)])
def test_of_two_copies_on_the_table_each_keeps_its_own_past(gone, allowed):
    played = do(married("QS JD KS"), "meld pinochle QS JD")
    played = win(played, gone)
    assert ("meld royal_marriage KS QS*" in played.legal_actions()) == allowed


def test_when_the_stock_is_gone_meld_is_picked_up_and_the_strict_rules_hold():
    played = play(married(), lambda game: game.phase == "tricks")
    assert played.view(None).hand_sizes == (12, 12)
    assert not any(each.size for each in played.view(None).piles)
    while not played.sheet:
        view = played.view(played.to_act)
        trick = [each.card for each in view.trick]
        strict = played.rules.legal_plays(view.hand, trick=trick, trump="S")
        assert view.legal_actions == tuple(f"play {card}" for card in strict)
        played.apply(view.legal_actions[-1])


def test_only_trick_24_is_the_last_and_each_scores_meld_plus_counters():
    played = married(game={"max_deals": 1})
    row = finish_deal(played)
    tricks = played.view(None).tricks
    assert [each.points - played.rules.count_points(each.cards) for each in tricks] == [0] * 23 + [
        1
    ]
    assert row.tally.meld[1] >= 4
    assert row.points == tuple(map(sum, zip(row.tally.meld, row.tally.counters, strict=True)))

import pytest

from helpers import VARIANTS, do, finish_deal, refused, table
from pinochle_rules import Game, Rules


def game(variant="four_partnership", **auction):
    return Game(table(variant, auction=auction), seed=1)


def test_partners_sit_opposite():
    assert (table().players, table().sides) == (4, ((0, 2), (1, 3)))
    assert [game().view(seat).allies for seat in range(4)] == [(2,), (3,), (0,), (1,)]


def test_all_48_cards_are_dealt_twelve_each():
    view = game().view(None)
    assert (view.hand_sizes, view.piles) == ((12, 12, 12, 12), ())


@pytest.mark.parametrize("variant", VARIANTS)
def test_seat_0_deals_first_and_the_deal_passes_to_the_left(variant):
    played = Game(table(variant, game={"target": 10000}), seed=1)
    dealers = []
    for _ in range(5):
        dealers.append(played.view(None).dealer)
        finish_deal(played)
    assert dealers == [number % played.rules.players for number in range(5)]


@pytest.mark.parametrize(("dealer", "first"), [(0, 1), (3, 0)])
def test_bidding_starts_left_of_the_dealer(dealer, first):
    played = Game(table(), dealer=dealer)
    assert (played.phase, played.to_act) == ("auction", first)


@pytest.mark.parametrize(("variant", "least"), [("four_partnership", 25), ("three_player", 20)])
def test_a_player_passes_or_bids_from_the_minimum_to_99(variant, least):
    assert game(variant).legal_actions() == ("pass", *(f"bid {n}" for n in range(least, 100)))


def test_the_minimum_bid_is_a_house_rule():
    played = game(minimum=250, step=10, maximum=990)
    assert played.legal_actions()[1:3] == ("bid 250", "bid 260")
    assert refused(played, "bid 240").code == "below_minimum"
    assert refused(played, "bid 1000").code == "above_maximum"


def test_a_bid_off_the_step_is_refused_naming_the_step():
    error = refused(game(minimum=250, step=10, maximum=990), "bid 321")
    assert str(error) == "You can't bid 321: bids go up from 250 in steps of 10."
    assert (error.code, error.values["step"]) == ("off_step", 10)


def test_steps_count_from_the_minimum():
    assert game(minimum=25, step=10, maximum=50).legal_actions()[1:] == (
        "bid 25",
        "bid 35",
        "bid 45",
    )


def test_a_bid_must_be_above_the_last_and_may_jump():
    played = do(game(), "bid 30")
    assert refused(played, "bid 30").code == "must_raise"
    assert played.legal_actions()[1] == "bid 31"
    assert do(played, "bid 60").view(None).bid == 60


def test_a_pass_is_final():
    played = do(game(), "pass; bid 25; bid 26; bid 27")
    assert (played.to_act, played.view(None).passed) == (2, (1,))


def test_the_auction_ends_when_all_others_have_passed_and_the_highest_bidder_names_trump():
    played = do(game(), "bid 25; bid 26; pass; pass")
    assert (played.phase, played.to_act) == ("auction", 1)
    played.apply("pass")
    assert (played.phase, played.to_act) == ("trump", 2)
    assert played.legal_actions() == ("trump S", "trump H", "trump D", "trump C")
    assert do(played, "trump hearts").view(None).trump == "H"


def test_a_seat_that_can_only_pass_is_still_asked():
    played = do(game(), "bid 99")
    assert (played.to_act, played.legal_actions()) == (2, ("pass",))


@pytest.mark.parametrize(
    ("variant", "script", "bid"),
    [("four_partnership", "pass; pass; pass", "bid 25"), ("three_player", "pass; pass", "bid 20")],
)
def test_the_dealer_is_stuck_at_the_minimum(variant, script, bid):
    played = do(game(variant), script)
    assert (played.to_act, played.legal_actions()) == (0, (bid,))
    assert refused(played, "pass").code == refused(played, "bid 40").code == "dealer_stuck"


@pytest.mark.parametrize("amount", [0, 15, 120])
def test_the_stuck_bid_is_any_number_from_0(amount):
    played = do(game(stuck_bid=amount), f"pass; pass; pass; bid {amount}")
    assert (played.phase, played.view(None).bid) == ("trump", amount)


def test_with_redeal_all_may_pass_nobody_scores_and_the_deal_moves_on():
    played = do(game(all_pass="redeal"), "pass; pass; pass; pass")
    view = played.view(None)
    assert (view.deal_number, view.dealer, view.scores) == (2, 1, (0, 0))
    assert played.sheet[0].tally.outcome == "thrown_in"


def test_with_redeal_the_dealer_may_make_any_bid():
    played = do(game(all_pass="redeal", stuck_bid=15), "pass; pass; pass")
    assert "bid 15" not in played.legal_actions()
    assert do(played, "bid 40").phase == "trump"


def test_the_no_pass_preset():
    played = Game(Rules.load("four_no_pass"))
    assert played.legal_actions()[1] == "bid 16"
    assert do(played, "pass; pass; pass; bid 15; trump S").phase == "tricks"

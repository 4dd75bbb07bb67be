"""A hint's actions, reasons and verdict."""

from dataclasses import dataclass

import pytest

from helpers import do, extended, four_at_tricks, reach, rule, table, with_rules
from pinochle_rules import Action, Game, IllegalAction, Rules, bots
from pinochle_rules.bots import Worth
from pinochle_rules.bots.hints import advice_from

NAMES = ["Ann", "Bo", "Cy", "Di"]
RUN = "AH AH TH KH QH JH AS AC AD 9S JC JD"
TRADE = "It gives up points for a better chance of winning the game."


@dataclass(frozen=True)
class Secret:
    pass


def view_of(game):
    return game.view(game.to_act)


def reasons(game, *actions):
    return " ".join(advice_from(view_of(game), [*map(Action, actions)], {}).reasons)


def binokel(**durch):
    """Ann has the bid and the Dabb, and is to name trump."""
    hand = "AS AS TS TS KS AH AH TH TH KH AD AD | | | AC AC TC JD"
    rules = extended("binokel", plugins={"durch": durch})
    return do(Game(rules, seed=1, deals=[hand], names=NAMES[:3]), "pass; pass; bid 150")


def weighed(hint, **figures):
    """Advice on an opening bid. Each figure is the points, whether it is close, and the wins."""
    worths = {
        Action(name.replace("_", " ")): Worth(points, points - 1, points + 1, is_close, wins)
        for name, (points, is_close, wins) in figures.items()
    }
    game = Game(table(), seed=1, dealer=3, deals=[RUN])
    return advice_from(view_of(game), [Action(hint)], worths)


def test_a_burial_is_whole_and_is_weighed_against_other_cards():
    game = do(binokel(), "trump S")
    advice = bots.advise(view_of(game), seed=1)
    first, *others = advice.worths
    assert (len(advice.actions), first, len(others)) == (4, advice.actions[0], 2)
    assert not {*others} & {*advice.actions}
    game.apply(*advice.actions)
    meld = sum(each.value for each in game.view(0).meld[0])
    assert advice.reasons[0].startswith(f"The cards that you keep meld {meld}, with Schippen")


def test_a_quick_hint_is_heuristics_and_needs_the_seats_turn():
    game = Game(table(), seed=1, dealer=3, deals=[RUN])
    advice = bots.advise(game.view(0), seed=1, quick=True)
    assert advice.actions == (bots.get("heuristic", seed=1).choose(game.view(0)),)
    assert (advice.worths, advice.verdict, advice.verdict_text) == ({}, None, None)
    with pytest.raises(IllegalAction, match="seat to act"):
        bots.advise(game.view(1))


def test_a_pass_is_whole_where_a_secret_allows_no_sample():
    def hide(deal):
        deal.set_state(Secret())

    game = Game(table(house=[rule("secret", phase_started=hide)]), seed=1)
    view = view_of(reach(game, "passing"))
    advice = bots.advise(view, seed=1)
    assert (len(advice.actions), advice.worths) == (view.at_once, {})
    game.apply(*advice.actions)


@pytest.mark.parametrize(("word", "aim"), [("durch", "every trick"), ("untendurch", "no trick")])
def test_under_a_contract_no_reason_speaks_of_meld_trump_or_counters(word, aim):
    game, told = binokel(untendurch=True), []
    assert reasons(game, word) == (
        f"That is: Ann plays {word}, for {aim}. "
        "You hold 15 cards at the top of a suit, and 1 at the bottom."
    )
    game.apply(word)
    while not game.sheet:
        advice = bots.advise(view_of(game), seed=1, quick=True)
        told += [" ".join(advice.reasons)] if len(game.legal_actions()) > 1 else []
        game.apply(*advice.actions)
    assert len(told) > 2
    for each in told:
        assert each.startswith(f"Ann plays {word}, for {aim}.")
        assert not any(subject in each for subject in ("meld", "trump", "counter"))


def test_counters_are_told_in_plain_play_and_after_a_defenders_challenge():
    game = four_at_tricks("AS | TS", plugins={"challenge": {}})
    do(game, "challenge; play AS")
    assert "Seat 0 heads the trick, and this card adds 1 in counters." in reasons(game, "play TS")


def test_a_seat_that_may_not_meld_is_told_of_no_meld():
    game = reach(Game(with_rules(bidder_melds={}), seed=1), "passing")
    assert "meld" not in reasons(game, game.legal_actions()[0])
    game = reach(Game(table(), seed=1), "passing")
    assert "meld" in reasons(game, game.legal_actions()[0])


def test_an_exchange_says_what_it_brings():
    rules = with_rules("two_player", dix_exchange={})
    game = Game(rules, seed=1, dealer=1, deals=["AH 9H | 9S | KH"])
    assert reasons(do(game, "play AH; play 9S"), "exchange") == (
        "It brings you the king of hearts. It scores 1 in meld."
    )


def test_so_does_one_that_ends_its_phase():
    game = Game(table("four_turned_trump"), seed=2)
    assert view_of(game).pile("turned") == ("KH",)
    assert reasons(game, "exchange") == "It brings you the king of hearts."
    assert reasons(game, "keep") == f"That is: Seat {game.to_act} keeps the dix."


@pytest.mark.parametrize(("short", "end"), [(1, "You win it."), (50, "You do not win it.")])
def test_out_says_how_the_game_ends(short, end):
    rules = with_rules("two_player", declare_out={})
    scores = [rules.goal.target - short, 0]
    game = Game(rules, seed=1, dealer=1, deals=["AH | TS | KH"], scores=scores)
    assert reasons(do(game, "play AH; play TS"), "out") == f"It ends the game. {end}"


def test_a_concession_says_what_it_costs():
    assert reasons(binokel(), "concede S") == "It ends the deal. Your side loses 150."


def test_a_verb_that_changes_nothing_at_once_is_explained_by_its_rule():
    game = Game(with_rules(pass_with_help={}), seed=1)
    assert "“pass help”: a pass that tells the partner" in reasons(game, "pass help")
    own = {"says": "A defender may say *kontra*.", "offer": "kontra", "at": "meld"}
    game = four_at_tricks(RUN, rule={"kontra": own})
    assert reasons(game, "kontra") == own["says"]
    assert reasons(game, "pass") == "The deal goes on without “Kontra”."


def test_a_bid_is_given_its_chance_and_a_jump_its_reason():
    game = Game(table(), seed=1, dealer=3, deals=[RUN])
    start = "As it stands, your hand melds 25, with hearts as trump. You have 6 of that suit."
    assert reasons(game, "bid 25") == f"{start} It would nearly always make 25."
    assert "seldom make 70. It jumps past 25, so that the others" in reasons(game, "bid 70")
    game = Game(table(auction={"bids_each": 1}), seed=1, dealer=3, deals=[RUN])
    assert reasons(game, "bid 40").endswith("It jumps past 25, as you will get no second bid.")
    game = do(Game(table(auction={"all_pass": "redeal"}), seed=1, deals=[RUN]), "pass; pass; pass")
    assert reasons(game, "bid 40").endswith("It jumps past 25, the lowest bid.")


@pytest.mark.parametrize(("score", "is_told"), [(146, True), (100, False)])
def test_a_bid_against_a_side_that_is_about_to_go_out_says_so(score, is_told):
    game = do(Game(table(), seed=2, scores=[125, score], names=NAMES), "bid 32; pass; pass")
    assert ("Bo has the bid, and is only" in reasons(game, "bid 33")) == is_told


def test_where_there_are_only_bids_the_lowest_is_set_beside_another():
    advice = weighed("bid 25", bid_25=(9, True, 0.6), bid_26=(8, True, 0.6), bid_27=(0, False, 0.5))
    assert [*advice.worths] == ["bid 25", "bid 26"]


def test_a_jump_has_the_lowest_bid_beside_it_and_no_other():
    close, far = (9, True, 0.6), (1, False, 0.4)
    advice = weighed(
        "bid 30", bid_30=close, bid_29=close, bid_31=close, **{"pass": far}, bid_25=far
    )
    assert ([*advice.worths], advice.verdict) == (["bid 30", "pass", "bid 25"], "clear")
    assert advice.reasons[-1].endswith("it beats the next best choice by 8.0.")


@pytest.mark.parametrize(
    ("bid", "passing", "verdict", "is_trade"),
    [
        ((5, True, 0.6), (1, False, 0.4), "clear", False),
        ((-5, True, 0.6), (1, False, 0.4), "clear", True),
        ((-5, True, 0.999), (1, False, 0.997), "clear", True),
        ((-5, True, 0.501), (1, True, 0.5), "toss_up", False),
        ((-5, True, 0.4), (1, True, 0.5), "toss_up", False),
        ((-5, True, None), (1, True, None), "toss_up", False),
        ((1, True, 0.5), (1, True, 0.5), "even", False),
    ],
)
def test_the_verdict_and_when_points_are_given_up(bid, passing, verdict, is_trade):
    advice = weighed("bid 25", bid_25=bid, **{"pass": passing})
    assert (advice.verdict, TRADE in advice.reasons) == (verdict, is_trade)


def test_a_hint_that_is_surely_behind_gives_way_unless_it_is_cards_to_part_with():
    behind, ahead = (1, False, 0.3), (5, True, 0.5)
    advice = weighed("bid 25", **{"pass": ahead}, bid_25=behind)
    assert (advice.actions, advice.verdict) == (("pass",), "clear")
    view = view_of(reach(Game(table(), seed=1), "passing"))
    own, other, *_ = view.legal_actions
    worths = {other: Worth(5, 4, 6, True), own: Worth(1, 0, 2, False)}
    advice = advice_from(view, [own], worths)
    assert (advice.actions, advice.verdict) == ((own,), "doubtful")


def test_a_trick_that_lets_a_meld_be_laid_says_so():
    game = Game(table("two_player"), seed=1, dealer=0, deals=[f"{RUN} | KS AD | 9H"])
    assert "lets you meld" not in reasons(do(game, "play KS"), "play 9S")
    assert reasons(game, "play AS").endswith("Taking the trick lets you meld, for 15.")
    assert reasons(game, "play JH").endswith("Taking the trick lets you meld, for 10.")
    game = Game(table("two_player"), seed=1, dealer=1, deals=[f"{RUN} | | 9H"])
    assert reasons(game, "play AH").endswith("lets you meld, for 15.")


def test_a_bid_over_a_partner_says_so():
    game = do(Game(table(), seed=1, dealer=1, deals=[RUN], names=NAMES), "bid 25; pass")
    assert "takes the bid from Cy, who is with you, so that you name" in reasons(game, "bid 26")


@pytest.mark.parametrize(("score", "bid", "is_told"), [(140, 60, 1), (0, 60, 0), (140, 26, 0)])
def test_a_poor_bid_to_keep_the_others_in_says_so(score, bid, is_told):
    game = do(Game(table(), seed=1, dealer=2, deals=[RUN], scores=[0, score]), "bid 25")
    assert ("from going out" in reasons(game, f"bid {bid}")) == is_told


@pytest.mark.parametrize(("deals", "is_told"), [(1, True), (9, False)])
def test_so_it_does_in_the_last_deal_of_a_game_with_no_target(deals, is_told):
    rules = extended("four_partnership", game={"target": "none", "max_deals": deals})
    game = do(Game(rules, seed=1, dealer=2, deals=[RUN]), "bid 25")
    assert ("from going out" in reasons(game, "bid 60")) == is_told


@pytest.mark.parametrize(("third", "is_told"), [("KS", True), ("9S", False)])
def test_a_counter_that_cannot_be_saved_says_so(third, is_told):
    game = four_at_tricks(f"AS | TS TS {third} AH AH TH TH AD AD TD TD AC")
    assert ("Every card that you may" in reasons(do(game, "play AS"), "play TS")) == is_told


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["two_classic", "auction_units", "five_called_partner", "four_turned_trump"]
)
def test_every_turn_of_a_deal_has_a_hint_that_can_be_taken(name):
    game = Game(Rules.load(name), seed=2)
    while not game.sheet:
        advice = bots.advise(view_of(game), seed=1, quick=True)
        assert advice.reasons
        assert not any("rules offer" in each for each in advice.reasons)
        game.apply(*advice.actions)

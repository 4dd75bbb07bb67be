"""A partner's trick, holding a bid, a second round, shown burials, and no trump."""

import pytest

from helpers import choice, do, extended, play, refused, rule, scored, table, with_rules, words
from pinochle_rules import (
    Game,
    IllegalAction,
    NotationError,
    RulesError,
    ScoreSheet,
    View,
    hookimpl,
)
from pinochle_rules.testing import play_out, play_to, stack

SPARED = {"tricks": {"beat_partner": False}}
DUEL = {"turns": "duel", "hold": True}
SECOND = {"second_round": True}
NO_TRUMP = {"auction": {"no_trump": True}}
ALL_PASS = "pass; pass; pass; pass"
ROW = {"bidder": 0, "bid": 25, "meld": [10, 4], "counters": [17, 8]}


def bids(game):
    return [each.amount for each in game.legal_actions() if each.verb == "bid"]


def told(game):
    return [each.text for each in game.view(None).events]


def test_a_player_whose_partner_is_winning_need_only_follow_suit():
    def legal(hand, trick, partners, rules=None):
        rules = rules or table(**SPARED)
        return words(rules.legal_plays(hand, trick, trump="S", partners=partners))

    assert legal("AH 9H 9S", "KH JH", [0]) == "AH 9H"
    assert legal("9S 9C", "KH JH", [0]) == "9S 9C"
    assert legal("AH 9H 9S", "JH KH", [0]) == legal("AH 9H 9S", "KH JH", [0], table()) == "AH"
    with pytest.raises(NotationError, match=r"cannot have partners=\[2\]"):
        legal("AH", "KH JH", [2])


def at_partners_trick(house=(), **tables):
    """Seat 1 heads the trick with an ace of hearts, and seat 3 has no heart."""
    hands = {1: "AH", 2: "9H 9H JH JH QH QH KH KH TH TH AC AC", 0: "AH", 3: "9S 9C"}
    game = stack(table(house=house, passing={"cards": 0}, **tables), hands)
    return do(play_to(game, "tricks", trump="S"), "play AH; play 9H")


def test_a_game_and_its_samples_let_a_void_partner_keep_a_trump():
    assert refused(at_partners_trick(), "play 9C").code == "must_trump"
    game = do(at_partners_trick(**SPARED), "play 9C")
    hands = [game.view(0).sample(seed).deal.hands[3] for seed in range(10)]
    assert "S" in {card.suit for hand in hands for card in hand}
    assert "While a partner is winning the trick, you need only follow" in game.rules.describe()


def test_house_rules_are_told_of_partners_and_may_still_leave_them_out():
    heard, game = [], at_partners_trick()
    listening = rule("listening", legal_plays=lambda partners: heard.append(partners))
    assert at_partners_trick([listening]).legal_actions() == game.legal_actions()
    assert heard == [(), (), (0,)]
    hand = game.rules.deck.sort(game.deal.hands[3])
    for rules in (game.rules, table(house=[listening])):
        assert rules.hooks.pinochle_legal_plays(hand, (), None) == [*dict.fromkeys(hand)]


def test_a_wrapper_that_knows_nothing_of_partners_still_has_its_say():
    def no_clubs(hand, trick, trump, rules):
        return [card for card in (yield) if card.suit != "C"]

    house = [rule("no_clubs", legal_plays=hookimpl(no_clubs, wrapper=True))]
    game = at_partners_trick(house, **SPARED)
    assert {each.card.suit for each in game.legal_actions()} == {"S", "D"}
    assert refused(game, "play 9C").plugin == "no_clubs"


@pytest.mark.parametrize("secret", [False, True])
def test_only_a_team_that_everyone_knows_of_spares_a_player(secret):
    rules = extended(
        "five_called_partner", plugins={"called_partner": {"secret": secret}}, **SPARED
    )
    spared = set()

    def note(game):
        deal = game.deal
        if deal.trick:
            strict = rules.legal_plays(deal.hands[deal.to_act], deal.trick, trump=deal.trump)
            if len(game.legal_actions()) > len(strict):
                spared.add("partner" in deal.facts)
                assert game.view(None).sample(0).deal.trick == deal.trick
        return bool(game.sheet)

    for seed in range(4):
        play(Game(rules, seed=seed), note)
    assert spared == {True}


def test_the_earlier_seat_holds_the_bid_and_the_later_must_raise():
    game = do(stack(table(auction=DUEL)), "bid 25; bid 26")
    assert (bids(game)[0], refused(game, "bid 25").code) == (26, "must_match")
    assert "You may hold at 26" in game.view(1).prompt
    assert told(do(game, "bid 26"))[-1] == "Seat 1 holds at 26."
    assert refused(game, "bid 26").code == "must_raise"
    do(game, "bid 27; pass; bid 28; bid 28; pass; pass")
    assert (game.phase, game.deal.bidder, game.deal.bid) == ("trump", 2, 28)


def test_to_hold_is_no_raise_for_bid_steps():
    rules = with_rules(tables={"auction": DUEL}, bid_steps={"kind": "least_raise"})
    assert bids(do(stack(rules), "bid 60; bid 65"))[:2] == [65, 70]


@pytest.mark.parametrize("turns", ["round", "duel"])
def test_the_first_to_take_the_bid_in_a_second_round_has_it(turns):
    game = stack(table(auction=SECOND | {"turns": turns}))
    assert refused(game, "bid 24").code == "below_minimum"
    do(game, ALL_PASS)
    assert (game.to_act, game.legal_actions()) == (1, ("pass", "bid 24"))
    assert refused(game, "bid 25").code == "only_second_bid"
    view = View.loads(game.view(2).dumps(), rules=game.rules)
    assert view.sample(0).legal_actions() == game.legal_actions()
    do(game, "pass; bid 24")
    assert (game.phase, game.deal.bidder, game.deal.bid) == ("trump", 2, 24)
    assert scored(game.rules, **ROW | {"bid": 24}).scores == (27, 12)


@pytest.mark.parametrize("first_call", ["left", "dealer", "right"])
def test_the_dealer_is_stuck_only_once_all_have_passed_twice(first_call):
    game = stack(table(auction=SECOND | {"first_call": first_call}))
    for _ in range(8):
        assert not game.rules.phases["auction"].is_stuck(game.deal)
        game.apply("pass")
    assert game.rules.phases["auction"].is_stuck(game.deal)
    assert (game.to_act, game.legal_actions()) == (0, ("bid 25",))


def test_or_the_deal_is_thrown_in_and_the_next_starts_afresh():
    game = do(stack(table(auction=SECOND | {"all_pass": "redeal"})), f"{ALL_PASS}; {ALL_PASS}")
    assert (game.sheet[0].tally.outcome, bids(game)[0]) == ("thrown_in", 25)


def test_a_bot_takes_the_lower_bid_before_it_is_stuck_with_a_higher():
    game = stack(table(auction=SECOND), {0: "9S 9S 9H 9H 9D 9D 9C 9C JS JS JH JC"})
    assert choice(do(game, f"{ALL_PASS}; pass; pass; pass")) == "bid 24"


@pytest.mark.parametrize("auction", [{"minimum": 0}, {"skip": [24]}])
def test_a_second_round_needs_its_bid(auction):
    with pytest.raises(RulesError, match="second_round needs a bid of"):
        table(auction=SECOND | auction)


def buried(cards, order="bury_then_trump", **options):
    rules = with_rules("three_player", {"widow": {"order": order}} | NO_TRUMP, burying=options)
    game = play_to(stack(rules, {1: "AS 9H 9C 9D JC"}), "widow", trump="H")
    return do(game, ";".join(f"bury {card}" for card in cards.split()))


@pytest.mark.parametrize("order", ["bury_then_trump", "trump_then_bury"])
@pytest.mark.parametrize(
    ("cards", "shown", "text"),
    [
        ("AS 9H 9C", ["9H", "AS"], "Seat 1 has buried AS 9H."),
        ("9C 9D JC", [], "Seat 1 has buried no card that must be shown."),
    ],
)
def test_buried_aces_and_trumps_are_shown_and_samples_bury_no_others(order, cards, shown, text):
    game = buried(cards, order, shown=["aces", "trumps"])
    if game.phase == "trump":
        assert text not in told(game)
        game.apply("trump H")
    assert told(game).count(text) == 1
    for seed in range(20):
        pile = game.view(0).sample(seed).deal.pile("buried", 1)
        assert sorted(x for x in pile if x.rank == "A" or x.suit == "H") == shown


@pytest.mark.parametrize(("trump", "more"), [("H", ["Seat 1 has buried a trump."]), ("none", [])])
def test_buried_trumps_are_announced_once_trump_is_named(trump, more):
    game = do(buried("AS 9H 9C", announced=["aces", "trumps"]), f"trump {trump}")
    assert [x for x in told(game) if "has buried" in x] == ["Seat 1 has buried an ace.", *more]


def test_with_no_trump_every_marriage_is_plain_and_nothing_ruffs():
    rules = with_rules(tables=NO_TRUMP | {"passing": {"cards": 0}}, lead_trump={})
    game = play_to(stack(rules, {1: "AS TS KS QS JS 9S 9H 9H 9D 9D 9C 9C"}), "trump")
    assert game.view(1).read("none") == game.view(1).read("no trump") == ("trump none",)
    view = do(game, "trump none").view(2)
    assert (view.trump, view.facts) == (None, {"no_trump": True})
    assert [each.name for each in view.meld[1]] == ["marriage"]
    assert view.sample(0).deal.actions[-1] == (1, "trump none")
    play(game, lambda game: len(game.deal.tricks) == 11)
    assert all(x.cards[x.seats.index(x.winner)].suit is x.cards[0].suit for x in game.deal.tricks)
    assert play_out(Game.loads(game.dumps())).tally.facts == {"no_trump": True}
    assert "trump none" not in table().all_actions


def test_a_sheet_tells_no_trump_from_a_trump_that_is_left_out():
    rules = with_rules(tables=NO_TRUMP, spades_double={})
    sheet = scored(rules, **ROW, trump="none")
    assert ScoreSheet.loads(sheet.dumps()).scores == sheet.scores == (27, 12)
    for at, more, reason in (
        (rules, {}, "give the trump"),
        (rules, {"trump": "S", "facts": {"no_trump": True}}, "both no trump and"),
        (table(), {"trump": "none"}, "unless auction.no_trump is true"),
    ):
        with pytest.raises(IllegalAction, match=reason):
            scored(at, **ROW, **more)


def test_a_bidder_with_no_marriage_names_no_trump_and_is_not_set():
    rules = with_rules(tables=NO_TRUMP, trump_marriage={})
    game = play_to(stack(rules, {1: "AS AS AH AH AD AD AC AC TS TH TD TC"}), "trump")
    assert game.legal_actions() == ("trump none",)


def test_a_bot_names_no_trump_to_keep_the_defenders_meld_down_and_plays_it_out():
    def at_trump(hand, bid):
        return play_to(stack(table("three_player", **NO_TRUMP), {1: hand}), "trump", bid=bid)

    assert choice(at_trump("AH TH KH QH JH 9H AS AD JC JC QC 9D 9S 9S 9C", 20)) == "trump H"
    game = at_trump("AH AH KH QH AD TD KD KD QD 9D 9D AC AC KC QC", 50)
    while not game.sheet:
        game.apply(choice(game))
    assert game.sheet[0].tally.facts == {"no_trump": True}


@pytest.mark.parametrize(
    ("variant", "tables", "key"),
    [
        ("three_player", SPARED, "tricks.beat_partner"),
        (
            "four_partnership",
            {"tricks": SPARED["tricks"] | {"must_beat": "never", "must_trump": False}},
            "tricks.beat_partner",
        ),
        ("three_player", {"auction": {"hold": True}}, "auction.hold"),
        ("three_player", {"auction": DUEL | {"bids_each": 1}}, "auction.hold"),
        (
            "three_player",
            {"plugins": {"burying": {"shown": ["aces"], "announced": ["aces"]}}},
            "plugins.burying.announced",
        ),
        (
            "three_player",
            NO_TRUMP | {"plugins": {"trump_marriage": {"keep_meld": True}}},
            "plugins.trump_marriage.keep_meld",
        ),
    ],
)
def test_an_option_that_does_nothing_gets_a_warning(variant, tables, key):
    assert [each.key for each in table(variant, **tables).warnings] == [key]

from unittest import mock

import pytest

from helpers import choice, do, play, rule, table
from pinochle_rules import Game, Line, PinochleError, View, bots, parse_cards
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.endgame_estimate import expected_margin


def endgame(rules, seed, cards):
    """A two-handed deal, played at random until the seat to act has so many cards left."""

    def is_there(game):
        return game.phase == "tricks" and len(game.deal.hands[game.to_act]) == cards

    game = play(Game(rules, seed=seed), is_there, seed)
    return game if seed % 2 else do(game, game.legal_actions()[0])


def margin(game, seat):
    points = game.sheet[0].points
    return points[seat] - points[1 - seat]


def minimax(game, seat):
    """By trying every line in the real game."""
    if game.sheet:
        return margin(game, seat)
    pick = max if game.to_act == seat else min
    return pick(minimax(do(game.copy(), each), seat) for each in game.legal_actions())


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        table("two_player"),
        table(
            "two_player", tricks={"points": {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}, "last": 10}
        ),
        table(
            "two_player", [rule("sour", card_points=lambda card: -5 if card.rank == "Q" else None)]
        ),
    ],
    ids=["plain", "classic", "sour_queens"],
)
def test_the_endgame_is_played_as_well_as_by_trying_every_line(rules):
    mistakes = {"search": 0, "heuristic": 0}
    for seed in range(14):
        game = endgame(rules, seed, 5)
        worth = {x: minimax(do(game.copy(), x), game.to_act) for x in game.legal_actions()}
        for bot in mistakes:
            mistakes[bot] += worth[choice(game, bot)] < max(worth.values())
    assert mistakes["search"] == 0 < mistakes["heuristic"]


def test_of_sound_plays_it_takes_one_that_an_ordinary_defence_gets_wrong():
    def total(effort):
        for seed in range(12):
            game = endgame(table("two_player"), seed, 8)
            seat = game.to_act
            while not game.sheet:
                is_own = game.to_act == seat
                game.apply(choice(game, "search", effort=effort) if is_own else choice(game))
            yield margin(game, seat)

    assert sum(total(2000)) > sum(total(1))


def test_the_estimate_of_an_endgame_favours_trumps_and_aces():
    rules = table("two_player")
    strong, weak = parse_cards("AS TS KS AH AD TC"), parse_cards("9S KH TH KD JC 9C")
    values = card_values(rules, strong[0].suit)
    assert expected_margin(values, weak, strong) < -4 < 4 < expected_margin(values, strong, weak)


def bounty(test):
    """A score that only a rollout can find, as it needs the tricks to have been counted."""

    def bonus(tally, side):
        return Line("bounty", 200) if tally.tricks_counted and test(tally, side) else None

    return rule("bounty", bonus=bonus)


def test_it_searches_for_bids():
    prize = bounty(lambda tally, side: side == tally.bidding_side)
    hand = "| | 9S 9S 9H 9H 9D 9D 9C 9C JS JS JH QC"
    game = do(Game(table(house=[prize], auction={"maximum": 26}), seed=1, deals=[hand]), "bid 25")
    assert (choice(game), choice(game, "search", effort=3000)) == ("pass", "bid 26")


@pytest.mark.parametrize(
    ("rules", "is_tried"),
    [
        (table(), False),
        (table(game={"target": 30}), True),
        (table(house=[bounty(lambda tally, side: False)]), True),
    ],
    ids=["plain", "near_the_end", "house_rule"],
)
def test_a_call_beyond_doubt_is_tried_only_where_more_may_hang_on_it(rules, is_tried):
    game = Game(rules, seed=1, deals=["| AH AH TH TH KH QH JH 9H AS AS AD AC"])
    with mock.patch.object(View, "sample", autospec=True, side_effect=View.sample) as sample:
        assert choice(game, "search", effort=3000).verb == "bid"
    assert sample.called == is_tried


def test_it_searches_for_trump():
    rules = table(house=[bounty(lambda tally, side: (side, tally.trump) == (0, "C"))])
    game = do(Game(rules, seed=1, deals=["AH AH TH KH QH JH"]), "pass; pass; pass; bid 25")
    assert (choice(game), choice(game, "search", effort=1500)) == ("trump H", "trump C")


def test_it_searches_for_the_exchange():
    tax = rule("tax", bonus=lambda tally, side: Line("tax", -50 * tally.buried * (side == 0)))
    hand = "AH AH TH TH KH QH JH 9H AS AS AC AD TD 9C JC"
    game = Game(table("three_player", [tax]), seed=1, deals=[hand])
    do(game, "pass; pass; bid 20; bury 9C; bury JC")
    assert choice(game).card.rank in "TK"
    assert choice(game, "search", effort=1500).card.rank in "QJ9"


def test_it_weighs_a_burial_as_a_set():
    """No one card shows the prize, which is for burying no counter at all."""
    prize = bounty(lambda tally, side: side == 0 and not tally.buried)
    hand = "AH AH TH TH KH QH JH 9H TD KD TS KC 9C JC QC"
    game = do(Game(table("three_player", [prize]), seed=1, deals=[hand]), "pass; pass; bid 20")
    assert choice(game).card.rank in "TK"
    while game.phase == "widow":
        game.apply(choice(game, "search"))
    assert game.rules.count_points(game.view(0).pile("buried", 0)) == 0


def test_too_small_an_effort_for_evidence_leaves_the_usual_choice():
    game = Game(table(), seed=2)
    while not game.sheet:
        assert choice(game, "search", effort=20) == choice(game) or len(game.deal.tricks) > 9
        game.apply(choice(game))


def test_it_searches_for_plays():
    """Here the first trick costs its winner dear, so the ace that a club player cashes waits."""

    def deal_ended(deal):
        deal.declared += (f"first_{deal.tricks[0].winner % 2}",)

    def bonus(tally, side):
        return Line("first trick", -30) if f"first_{side}" in tally.declared else None

    rules = table(house=[rule("first", deal_ended=deal_ended, bonus=bonus)], passing={"cards": 0})
    game = Game(rules, seed=1, deals=["KS QS 9S AH TH JH 9H KD JD 9D JC 9C"])
    do(game, "pass; pass; pass; bid 25; trump S")
    assert choice(game) == "play AH" != choice(game, "search")


@pytest.mark.parametrize("effort", [0, -1, 2.5, "9", True, None])
def test_effort_is_a_count(effort):
    with pytest.raises(PinochleError, match="effort must be a whole number from 1 up"):
        bots.get("search", effort=effort)

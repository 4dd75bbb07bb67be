import pytest

from helpers import (
    VARIANTS,
    WITH_AUCTION,
    Hasty,
    choice,
    do,
    extended,
    four_at_tricks,
    self_play,
    table,
    words,
)
from pinochle_rules import Game, Suit, bots, lab
from pinochle_rules.bots.card_values import card_values, without
from pinochle_rules.bots.columns import shuffles
from pinochle_rules.bots.hand_values import hand_values


def three_choices(game):
    bot, chosen = bots.get("heuristic", seed=1), []
    for _ in range(3):
        chosen.append(bot.choose(game.view(game.to_act)))
        game.apply(chosen[-1])
    return [action.card for action in chosen]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_heuristic_games_reach_150_in_a_usual_number_of_deals(variant):
    redeal = {"auction": {"all_pass": "redeal"}} if variant in WITH_AUCTION else {}
    for seed in range(4):
        game = self_play(table(variant, **redeal), "heuristic", seed)
        assert (game.end_reason, len(game.sheet) <= 20) == ("target", True)


def test_heuristic_takes_its_values_from_the_rules():
    rules = table(
        meld={"table": "classic"},
        auction={"minimum": 250, "step": 10, "maximum": 990, "all_pass": "redeal"},
        tricks={"points": {"A": 10, "T": 10, "K": 10}, "last": 10},
        game={"target": 1500, "max_deals": 20},
    )
    assert self_play(rules, "heuristic", 1).end_reason == "target"


def test_heuristic_does_not_pass_below_its_sure_meld():
    game = do(Game(table(), deals=["QS QS JD JD KH QH 9C 9C 9D 9D JC JC"]), "bid 25; pass; pass")
    assert bots.get("heuristic", seed=1).choose(game.view(0)).verb == "bid"


def test_heuristic_passes_a_poor_hand():
    game = Game(table(), deals=["| 9S 9S 9H 9H 9D 9D 9C 9C JS JS JH QC"])
    assert bots.get("heuristic", seed=1).choose(game.view(1)) == "pass"


def test_heuristic_gives_its_trump_to_the_bidder():
    game = Game(table(), deals=["| | AD TD KD AS AH AC KH QH 9S 9C JC JH"])
    assert words(sorted(three_choices(do(game, "pass; pass; pass; bid 25; trump D")))) == "AD KD TD"


@pytest.mark.parametrize("variant", ["four_partnership", "three_player"])
def test_heuristic_keeps_its_double_pinochle(variant):
    game = Game(table(variant), seed=1, deals=["QS QS JD JD AH AH TH TH KH KH AC AC"])
    if variant == "three_player":
        do(game, "pass; pass; bid 20")
    else:
        three_choices(do(game, "pass; pass; pass; bid 25; trump H"))
    assert not {"QS", "JD"} & set(three_choices(game))


def test_heuristic_buries_counters_and_keeps_trumps_and_aces():
    hands = "AH AH TH TH KH QH JH 9H AS AS AC AD TC KC TD"
    hands += " | 9S 9S JS JS QS QS 9C 9C JC JC QC QC KH QH JH"
    hands += (
        " | TS TS KS KS AC TC AD KD KD QD QD JD JD 9H 9D"  # That leaves KC TD 9D for the widow.
    )
    game = do(Game(table("three_player"), seed=1, deals=[hands]), "pass; pass; bid 20")
    assert {card.rank for card in three_choices(game)} <= {"T", "K"}


def highest_bid(rules, hand):
    """The most that the seat after the dealer would raise to, with the others' bids made for it."""
    for bid in range(rules.options["auction.minimum"] + 1, 99):
        game = do(Game(rules, seed=1, deals=[f"| | {hand}"]), f"bid {bid - 1}")
        if choice(game) == "pass":
            return bid - 1
    return 99


def test_heuristic_counts_on_help_from_a_partners_pass():
    low, lacks_the_jack = {"minimum": 10}, "AH AH TH KH QH 9H AS AC 9C 9D JC 9S"
    helped = highest_bid(table(auction=low), lacks_the_jack)
    alone = highest_bid(table(auction=low, passing={"cards": 0}), lacks_the_jack)
    assert alone + 5 <= helped <= 45


def test_heuristic_bids_up_a_meld_that_only_this_table_has():
    hand, auction = "9S 9H 9D 9C AH TH KH JH JS JC QD KC", {"minimum": 10}
    nines = {"custom": {"nines": {"cards": "9S 9H 9D 9C", "value": 30, "kind": "around"}}}
    plain = highest_bid(table(auction=auction), hand)
    assert highest_bid(table(auction=auction, meld=nines), hand) >= plain + 20


def test_heuristic_draws_trump_and_cashes_aces():
    long_in_trump = "AS AS TS TS KS KS QS JH 9H JD 9D 9C"
    assert choice(four_at_tricks(long_in_trump)).card.suit == "S"
    assert choice(four_at_tricks("KS QS 9S AH TH JH 9H KD JD 9D JC 9C")) == "play AH"


@pytest.mark.parametrize(
    ("tricks", "lead", "expected"),
    [({}, "AH", "KH"), ({}, "QH", "9H"), ({"points": {"A": 1, "9": 5}}, "AH", "9H")],
)
def test_heuristic_feeds_this_tables_counters_to_a_partner_alone(tricks, lead, expected):
    hands = "AH QH | AH JH | KH 9H AS AS TS TS KS KS QS QS JS JS | JH TH"
    game = four_at_tricks(hands, tricks=tricks)
    do(game, f"play {lead}; play {'JH' if lead == 'AH' else 'AH'}")
    assert choice(game).card == expected


def test_heuristic_knows_that_a_ten_is_high_once_both_aces_have_gone():
    hands = "AH TH 9H KD 9D JD KC 9C JC KS QS 9S | {} QH | KH JH | JH KH 9H"
    assert (
        choice(do(four_at_tricks(hands.format("AH")), "play AH; play AH; play KH; play 9H"))
        == "play TH"
    )
    assert (
        choice(do(four_at_tricks(hands.format("TH")), "play AH; play QH; play KH; play 9H"))
        != "play TH"
    )


def test_heuristic_builds_melds_from_a_stock():
    game = Game(table("two_player"), seed=1, deals=["| KS KH KD QS JD 9C 9C AS AH AD TS TH"])
    assert choice(game).card not in ("KS", "KH", "KD", "QS", "JD", "AS", "AH", "AD")
    result = lab.match(table("two_player"), "heuristic", Hasty, deals=5, workers=1)
    assert result.gain.direction == "higher"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "deals"), [("four_partnership", 200), ("three_player", 200), ("binokel_pairs", 40)]
)
def test_heuristic_makes_60_to_88_in_100_of_the_bids_that_it_chose(game, deals):
    made = lab.simulate(extended(game), deals=deals, workers=1).measures["chosen_bids_made"]
    assert 0.6 <= made.value <= 0.88


@pytest.mark.parametrize("game", ["four_partnership", "two_player", "auction_units"])
def test_what_a_bot_remembers_changes_no_choice(game):
    """One bot is taken back and forth through two games, and a new one is asked each time."""
    rules, bot = extended(game, game={"max_deals": 1}), bots.get("heuristic", seed=1)
    games = [self_play(rules, "heuristic", seed) for seed in (1, 2)]
    places = [(each, count) for each in games for count in range(len(each.history))]
    for played, count in places[::3] + places[::-5] + sorted(places[::4], key=lambda x: x[1]):
        position = played.at(count)
        assert bot.choose(position.view(position.to_act)) == choice(position)


@pytest.mark.parametrize("game", ["three_player", "binokel", "three_double_deck"])
def test_the_quick_value_of_a_hand_agrees_with_counting_each_of_the_fixed_deals(game):
    rules = extended(
        game,
        tricks={"points": dict.fromkeys("ATKQJ", 0), "last": 0},
        scoring={"save_meld": "always"},
    )
    widow, values = sum(rules.set_aside.values()), card_values(rules, Suit.HEARTS)
    for seed in range(5):
        hand = Game(rules, seed=seed).deal.hands[0]
        unseen = without(rules.deck.cards, hand)
        widows = [[unseen[x] for x in each] for each in shuffles(len(unseen), widow)]
        counted = [rules.count_meld([*hand, *each], "H").total for each in widows]
        assert hand_values(values).reaches(hand, values.meld(hand).total, widow) == counted

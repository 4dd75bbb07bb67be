import pytest

from helpers import VARIANTS, do, fitting, table, words
from pinochle_rules import Game, PinochleError, bots


def self_play(rules, name, seed):
    game = Game(rules, seed=seed)
    players = [bots.get(name, seed=seat) for seat in range(rules.players)]
    while not game.is_over:
        game.apply(players[game.to_act].choose(game.view(game.to_act)))
    return game


def three_choices(game):
    bot, chosen = bots.get("heuristic", seed=1), []
    for _ in range(3):
        chosen.append(bot.choose(game.view(game.to_act)))
        game.apply(chosen[-1])
    return [action.card for action in chosen]


@pytest.mark.parametrize("variant", VARIANTS)
def test_heuristic_games_reach_150_in_a_usual_number_of_deals(variant):
    redeal = {} if variant == "two_player" else {"auction": {"all_pass": "redeal"}}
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


@pytest.mark.parametrize("name", bots.available())
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seeded_bot_repeats_itself_under_house_rules(name, variant):
    rules = table(variant, fitting(variant), game={"max_deals": 2})
    assert self_play(rules, name, 1).dumps() == self_play(rules, name, 1).dumps()


@pytest.mark.parametrize("script", ["bid 25; pass; pass", "pass; bid 25; pass"])
def test_heuristic_does_not_pass_below_its_sure_meld(script):
    game = do(Game(table(), deals=["QS QS JD JD KH QH 9C 9C 9D 9D JC JC"]), script)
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


def test_a_bot_needs_a_known_name_and_the_view_of_the_seat_to_act():
    with pytest.raises(PinochleError, match='Did you mean "random"'):
        bots.get("randon")
    with pytest.raises(PinochleError, match="seat to act"):
        bots.get("random").choose(Game(table()).view(0))

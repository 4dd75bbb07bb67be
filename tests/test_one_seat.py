"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from helpers import EXAMPLES, VARIANTS, Hasty, extended
from pinochle_rules import IllegalAction, NotationError, PinochleError, Rules
from pinochle_rules.envs import SeatEnv

ID = "pinochle_rules.envs:Pinochle-v0"


def short(name, deals=2):
    return extended(name, game={"max_deals": deals})


def episode(env, seed=1):
    """Play at random, by the mask. Give each step's result."""
    (_, info), steps = env.reset(seed=seed), []
    env.action_space.seed(seed)
    while not env.game.is_over:
        assert [*env.action_masks()] == [*map(bool, info["action_mask"])]
        legal = {env.rules.all_actions[x] for x in np.flatnonzero(info["action_mask"])}
        assert legal == {*env.game.legal_actions()}
        steps.append(env.step(env.action_space.sample(info["action_mask"])))
        info = steps[-1][-1]
        assert "refusal" not in info
    return steps


@pytest.mark.parametrize(
    "rules", [*VARIANTS, "five_called_partner", EXAMPLES / "tables/star_club.toml"], ids=str
)
def test_gymnasiums_own_checker_passes(rules):
    check_env(gymnasium.make(ID, rules=rules, bot="random").unwrapped)


def test_it_passes_with_the_usual_bots_and_rules_as_an_object():
    check_env(gymnasium.make(ID, rules=Rules.load("three_player")).unwrapped)


@pytest.mark.parametrize("seat", [0, np.int64(2)])
def test_the_rewards_add_up_to_the_seats_edge_even_where_a_bot_ends_the_deal(seat):
    env = SeatEnv(short("three_player", 4), seat=seat, bot="random", reward="points")
    steps, scores = episode(env), env.game.scores
    edge = scores[seat] - (sum(scores) - scores[seat]) / 2
    assert sum(step[1] for step in steps) == pytest.approx(edge) != 0
    assert [step[2:4] for step in steps] == [(False, False)] * (len(steps) - 1) + [(False, True)]
    assert np.array_equal(steps[-1][0], env.features.encode(env.game.view(seat)))
    with pytest.raises(IllegalAction, match="reset"):
        env.step(0)


def test_what_is_earned_before_the_first_turn_comes_with_the_first_step():
    env = SeatEnv(short("auction_units"), bot="random", reward="points")
    env.reset(seed=0, options={"dealer": 0})
    assert env.game.sheet[0].points[0] != 0
    total = 0
    while not env.game.is_over:
        total += env.step(env.game.legal_actions()[0])[1]
    assert total == pytest.approx(env.game.scores[0] - sum(env.game.scores[1:]) / 3)


def test_a_game_that_is_won_is_terminated():
    env = SeatEnv(extended("two_player", game={"target": 20}), seat=1, bot="random")
    assert episode(env)[-1][1:4] == (1 if env.game.winners == (1,) else -1, True, False)


def test_a_seed_fixes_later_games_too_and_the_deal_goes_round():
    def games():
        env = SeatEnv(bot="random")
        env.reset(seed=3)
        return [(env.reset(), env.game)[1].dumps() for _ in range(12)]

    assert games() == games()
    assert len({*games()}) == 12
    assert all(any(f"first_dealer = {seat}" in x for x in games()) for seat in (0, 1))


def test_an_action_outside_the_mask_is_replaced_and_the_info_says_why():
    env = SeatEnv(bot=Hasty)
    env.reset(seed=1, options={"dealer": 3})
    info = env.step(env.rules.all_actions.index("play AS"))[-1]
    assert (env.game.history[0].seat, "not the time" in info["refusal"]) == (0, True)
    with pytest.raises(NotationError):
        env.step(10**6)


def test_a_seat_that_would_sit_out_the_only_deal_is_dealt_in():
    env = SeatEnv(short("auction_units", 1), bot="random")
    assert all(env.reset(seed=seed)[1]["action_mask"].any() for seed in range(12))
    sits_out = next(x for x in range(4) if 0 not in env.rules.seats_in(x))
    with pytest.raises(PinochleError, match="had no turn"):
        env.reset(options={"dealer": sits_out})


@pytest.mark.parametrize(
    "bad", [{"seat": 4}, {"bot": "clever"}, {"bot": Hasty()}, {"reward": "gold"}]
)
def test_a_bad_argument_is_refused_at_once(bad):
    with pytest.raises(PinochleError):
        SeatEnv(**bad)

"""The game that is registered with OpenSpiel."""

import pickle
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts

from helpers import EXAMPLES, VARIANTS, extended, table
from pinochle_rules import PinochleError, load_plugin
from pinochle_rules.envs.open_spiel import register

FORECAST = table("three_player", [load_plugin(EXAMPLES / "house_rules/forecast.py")])


def load(rules, **options):
    register("pinochle_under_test", rules, **options)
    return pyspiel.load_game("pinochle_under_test")


def dealt(game, byte=7):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(byte)
    return state


@pytest.mark.parametrize(
    "rules",
    [*VARIANTS, "binokel", "five_called_partner", EXAMPLES / "tables/star_club.toml", FORECAST],
    ids=str,
)
def test_openspiels_own_simulation_test_passes(rules):
    pyspiel.random_sim_test(load(rules), num_sims=1, serialize=True, verbose=False)


def test_it_passes_for_a_whole_game_whose_winners_get_one():
    game = load(extended("three_player", game={"target": "none", "max_deals": 2}), episode="game")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state = dealt(game)
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert len(state.game.sheet) == 2
    assert state.returns() == [1 if x in state.game.winners else -1 for x in range(3)]


@pytest.mark.parametrize("rules", ["four_partnership", "two_player", "five_called_partner"])
def test_openspiels_search_plays_a_deal(rules):
    game, random = load(rules), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(random_state=random)
    bot, state = ismcts.ISMCTSBot(game, evaluator, 15, 4, random_state=random), dealt(game)
    while not state.is_terminal():
        is_ours = state.current_player() == 1
        state.apply_action(bot.step(state) if is_ours else state.legal_actions()[0])
    (row,) = state.game.sheet
    own, others = row.points[1], len(row.points) - 1
    assert state.returns()[1] == own - (sum(row.points) - own) / others


def test_a_seat_observes_only_what_it_knows():
    game = load("four_partnership")
    state = dealt(game)
    sample = state.resample_from_infostate(1, lambda: 0.5)
    for ask in ("information_state_string", "observation_string", "observation_tensor"):
        is_same = [getattr(state, ask)(x) == getattr(sample, ask)(x) for x in range(4)]
        assert is_same == [False, True, False, False]
    assert (sample.history(), sample.seed) == ([], b"")
    public = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    onlooker = observation.make_observation(game, public)
    assert onlooker.string_from(state, 0) == onlooker.string_from(sample, 0)


def test_a_clone_is_apart_and_other_chances_deal_other_cards():
    game = load("three_player")
    state = dealt(game)
    child = state.child(state.string_to_action("bid 21"))
    assert (state.game.history, child.game.history[0].action) == ((), "bid 21")
    assert str(state) == str(dealt(game)) != str(dealt(game, 8))


def test_openspiels_environment_for_learning_takes_it():
    env = rl_environment.Environment(load("four_partnership"), chance_event_sampler=None)
    step = env.reset()
    while not step.last():
        seen = step.observations
        step = env.step([seen["legal_actions"][seen["current_player"]][0]])
    assert step.rewards[0] == step.rewards[2] == -step.rewards[1]


def test_a_bad_episode_is_refused():
    with pytest.raises(PinochleError, match='"deal"'):
        register("never", episode="deals")


@pytest.mark.parametrize("name", ["hearts", "", "p(4", None])
def test_so_is_a_name_that_is_taken_or_that_could_not_be_loaded(name):
    with pytest.raises(PinochleError, match="will not do"):
        register(name)


@pytest.mark.parametrize("action", [-127, 999])
def test_so_is_a_number_that_is_no_action(action):
    game = load("four_partnership")
    for state in (game.new_initial_state(), dealt(game)):
        before = state.history()
        with pytest.raises(PinochleError, match="a number from 0"):
            state.apply_action(action)
        assert state.history() == before


def test_a_game_goes_to_another_process_with_its_rules():
    game = load(extended("three_player", auction={"minimum": 40}))
    code = "import pickle, sys; game = pickle.load(sys.stdin.buffer)\n"
    code += "print(game.rules.options['auction.minimum'], game.new_initial_state().num_players())"
    said = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(game))
    assert said.split() == [b"40", b"3"]
    assert str(dealt(deepcopy(game))) == str(dealt(game))


def test_a_program_that_has_registered_a_game_ends_cleanly():
    code = "from pinochle_rules.envs.open_spiel import register, pyspiel; register('p')\n"
    code += "state = pyspiel.load_game('p').new_initial_state(); state.apply_action(0)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")

"""What apps pay for: a view with each move, a learning step, and a load on each request."""

from collections.abc import Iterator
from functools import partial
from random import Random

from pinochle_rules import Game, Rules
from speed import hearts_decision
from timing import Figure, decision, endless, ratios, rounds, seconds_each

_VARIANT = "four_partnership"


def app_paths(repeats: int) -> Iterator[Figure]:
    """The paths that apps pay for, four-handed"""
    rules, ten_deals = Rules.load(_VARIANT), endless(_VARIANT, 10)
    jobs = {
        "hearts": hearts_decision,
        "decision": partial(decision, rules),
        "view": partial(view_and_move, rules),
        "their step": their_step,
        "step": partial(our_step, rules),
        "replay": partial(replaying, ten_deals),
        "load": partial(loading, ten_deals, {}),
        "shared load": partial(loading, ten_deals, {"rules": ten_deals}),
    }
    times = rounds(jobs, repeats)
    for name, ours, theirs, aim in (
        ("a view and a move, in decisions of hearts", "view", "hearts", 8),
        ("a step, to one of rl_environment on hearts", "step", "their step", 0.5),
        ("Game.loads of ten deals, to replaying them", "load", "replay", 2),
        ("the same with rules=", "shared load", "replay", 2),
        ("a decision, to one of hearts", "decision", "hearts", 3),
    ):
        yield Figure(name, ratios(times[ours], times[theirs]), aim)
    for name, seconds in times.items():
        yield Figure(f"{name}, µs", [each * 1e6 for each in seconds])


def view_and_move(rules: Rules, number: int) -> float:
    """As `decision`, but the action is picked from the view of the seat to act."""
    rng = Random(number)

    def play() -> int:
        game = Game(rules, seed=rng.getrandbits(64))
        while not game.is_over:
            game.apply(rng.choice(game.view(game.to_act).legal_actions))
        return game.revision

    return seconds_each(play, 6000)


def our_step(rules: Rules, number: int) -> float:
    """Observe, pick from the mask, and step. Each episode's reset is charged to its steps."""
    from pinochle_rules.envs import PinochleEnv

    env, rng = PinochleEnv(rules), Random(number)

    def episode() -> int:
        env.reset(seed=rng.getrandbits(32))
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            is_done = terminated or truncated
            env.step(None if is_done else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
        return env.game.revision

    return seconds_each(episode, 1000)


def their_step(number: int) -> float:
    from open_spiel.python import rl_environment

    env, rng = rl_environment.Environment("hearts"), Random(number)
    env.seed(number)

    def episode() -> int:
        now, steps = env.reset(), 0
        while not now.last():
            legal = now.observations["legal_actions"][now.observations["current_player"]]
            now, steps = env.step([rng.choice(legal)]), steps + 1
        return steps

    return seconds_each(episode, 1000)


def loading(rules: Rules, given: dict[str, Rules], number: int) -> float:
    text = _played(rules, number)[0].dumps()
    return seconds_each(lambda: Game.loads(text, **given).is_over, 10)


def replaying(rules: Rules, number: int) -> float:
    _, actions = _played(rules, number)

    def replay() -> int:
        game = Game(rules, seed=number)
        game.apply(*actions)
        return game.is_over

    return seconds_each(replay, 10)


def _played(rules: Rules, number: int) -> tuple[Game, list[str]]:
    game, rng, actions = Game(rules, seed=number), Random(number), []
    while not game.is_over:
        actions.append(rng.choice(game.legal_actions()))
        game.apply(actions[-1])
    return game, actions

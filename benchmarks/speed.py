"""What a decision, a copy and a sample cost."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import count
from random import Random
from timeit import timeit

from pinochle_rules import Game, Rules, RulesError, catalogue
from timing import (
    VARIANTS,
    Figure,
    decision,
    decision_in_full_deals,
    endless,
    in_mid_deal,
    ratios,
    rounds,
    seconds_each,
)

# Under random play it ends the game within a few decisions, so nothing but set-up would be timed.
_LEFT_OUT = "declare_out"
# Each has rules that offer, forbid and perform, which are asked on every turn, and scoring rules.
_FIVE = ("concede", "shoot_the_moon", "spades_double", "double_set", "raise_target")
_FIVE_FOR_TWO = ("dix_exchange", "mercy", "minimum_counters", "round_counters", "raise_target")
# Recipes with five rules in all, which likewise offer, forbid and score.
_OWN = ("half_the_bid", "stakes", "lead_trump", "spades_double")
_OWN_FOR_TWO = ("minimum_counters", "instant_win", "mercy", "lead_trump")


def five_for(variant: str) -> tuple[str, ...]:
    return _FIVE_FOR_TWO if variant == "two_player" else _FIVE


def decisions(repeats: int) -> Iterator[Figure]:
    """A decision: list the legal actions, pick one at random, apply it"""
    jobs = {name: partial(decision, Rules.load(name)) for name in VARIANTS}
    times = rounds({"hearts": hearts_decision, **jobs}, repeats)
    theirs = times["hearts"]
    yield Figure("hearts, µs a decision", [each * 1e6 for each in theirs])
    for name in VARIANTS:
        yield Figure(f"{name}, µs", [each * 1e6 for each in times[name]])
    for name in VARIANTS:
        yield Figure(f"{name}, to a decision of hearts", ratios(times[name], theirs), 2.5)
    steps = [each * _share_of_players() for each in theirs]
    for name in VARIANTS:
        yield Figure(f"{name}, to any step of hearts", ratios(times[name], steps))


def hearts_decision(number: int) -> float:
    """OpenSpiel deals through the same loop, a card a step. That is charged to the decisions."""
    hearts, rng = _hearts(), Random(number)

    def play() -> int:
        state, steps = hearts.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return seconds_each(play, 20_000) / _share_of_players()


@cache
def _hearts():
    import pyspiel

    return pyspiel.load_game("hearts")


@cache
def _share_of_players() -> float:
    rng, by_players = Random(0), []
    for _ in range(1000):
        state = _hearts().new_initial_state()
        while not state.is_terminal():
            by_players.append(not state.is_chance_node())
            state.apply_action(rng.choice(state.legal_actions()))
    return sum(by_players) / len(by_players)


def house_rules(repeats: int) -> Iterator[Figure]:
    """A decision with five house rules, to one with none"""
    shipped = [x for x in catalogue() if x.origin == "pinochle-rules" and x.name != _LEFT_OUT]

    def any_five(variant: str, number: int) -> Rules:
        names = Random(number).sample([x.name for x in shipped if variant in x.fits], 5)
        return Rules.load(variant, plugins=names)

    for name in VARIANTS:
        fixed = Rules.load(name, plugins=five_for(name))
        yield from _five_to_none(fixed, partial(any_five, name), repeats, aim=1.4)


def _five_to_none(
    fixed: Rules, any_five: Callable[[int], Rules], repeats: int, aim: float
) -> Iterator[Figure]:
    @lru_cache(maxsize=1)
    def drawn(number: int) -> Rules:
        rules = any_five(number)
        decision(rules, -1, 20_000)  # The plain rules have had their caches filled too.
        return rules

    name = fixed.variant
    jobs = {
        "a fixed five": partial(decision, fixed),
        "none": partial(decision, plain := Rules.load(name)),
        "any five, drawn anew each round": lambda number: decision(drawn(number), number),
        "five in full": lambda number: decision_in_full_deals(drawn(number), number),
        "none in full": partial(decision_in_full_deals, plain),
    }
    times = rounds(jobs, repeats)
    for which in ("a fixed five", "any five, drawn anew each round"):
        yield Figure(f"{name}, {which}", ratios(times[which], times["none"]), aim)
    in_full = ratios(times["five in full"], times["none in full"])
    yield Figure(f"{name}, those five, in deals played out", in_full)


def own_rules(repeats: int) -> Iterator[Figure]:
    """A decision with five own rules, to one with none"""
    recipes = Rules.json_schema()["properties"]["rule"]["x-recipes"]
    alone = {name: x["rules"]["rule"] for name, x in recipes.items() if "plugins" not in x["rules"]}

    def table(variant: str, names: Iterable[str]) -> Rules:
        own = {name: rule for each in names for name, rule in alone[each].items()}
        return Rules.from_dict({"variant": variant, "rule": own})

    def any_five(variant: str, number: int) -> Rules:
        singles = [x for x, own in alone.items() if len(own) == 1 and _applies(table, variant, x)]
        return table(variant, Random(number).sample(singles, 5))

    for name in VARIANTS:
        fixed = table(name, _OWN_FOR_TWO if name == "two_player" else _OWN)
        assert len(fixed.plugins) == 5
        yield from _five_to_none(fixed, partial(any_five, name), repeats, aim=1.5)


def _applies(table: Callable[[str, list[str]], Rules], variant: str, recipe: str) -> bool:
    try:
        return not table(variant, [recipe]).warnings
    except RulesError:
        return False


def copies(repeats: int) -> Iterator[Figure]:
    """game.copy(), in decisions"""

    def copying(game: Game, _: int) -> float:
        return timeit(game.copy, number=10_000) / 10_000

    for name in VARIANTS:
        games = {f"deal {n}": in_mid_deal(endless(name, 100), 0, n) for n in (1, 100)}
        jobs = {deal: partial(copying, game) for deal, game in games.items()}
        times = rounds({**jobs, "decision": partial(decision, Rules.load(name))}, repeats)
        for deal in games:
            yield Figure(f"{name}, {deal}", ratios(times[deal], times["decision"]), 1)


def samples(repeats: int) -> Iterator[Figure]:
    """view.sample() with half the tricks played, five new views each round, in decisions"""

    def sampling(rules: Rules, again: bool, number: int) -> float:
        games = [in_mid_deal(rules, number * 5 + each) for each in range(5)]
        views, seeds = [game.view(game.to_act) for game in games], count()

        def one_of_each() -> int:
            return len([view.sample(next(seeds)) for view in views])

        first = seconds_each(one_of_each, 1)
        return seconds_each(one_of_each, 200) if again else first

    for name in VARIANTS:
        rules = Rules.load(name)
        jobs = {"again": partial(sampling, rules, True), "first": partial(sampling, rules, False)}
        times = rounds({**jobs, "decision": partial(decision, rules)}, repeats)
        yield Figure(f"{name}, asked again", ratios(times["again"], times["decision"]), 50)
        yield Figure(f"{name}, a view's first", ratios(times["first"], times["decision"]))

"""Every preset, house rule and pair of house rules keeps the laws.

A seeded share is tried with a few games each, and with `--all-tables`, all of them with more.
"""

import pickle
from itertools import combinations
from random import Random

import pytest

from helpers import PRESETS, VARIANTS, fitting, table
from pinochle_rules import Rules
from pinochle_rules.testing import check
from pinochle_rules.testing.plan import Plan
from pinochle_rules.testing.trial import Trial

SINGLES = [(variant, name) for variant in VARIANTS for name in fitting(variant)]
PAIRS = [(each, *pair) for each in VARIANTS for pair in combinations(fitting(each), 2)]
# At their usual values these would end nearly every deal of 48 cards before another rule could act.
GENTLE = {"minimum_meld": {"points": 6}, "minimum_counters": {"points": 6}}


def pytest_generate_tests(metafunc):
    everything = metafunc.config.getoption("all_tables")
    if "pair" in metafunc.fixturenames:
        pairs = PAIRS if everything else Random(0).sample(PAIRS, 20)
        metafunc.parametrize("pair", pairs, ids="-".join)


@pytest.fixture
def games(request):
    """The number of games for a quick run, or else for a full one. None is as many as `check`."""
    return lambda quick, full: full if request.config.getoption("all_tables") else quick


def gently(variant, *names):
    return table(variant, plugins={name: GENTLE.get(name, {}) for name in names})


def results(rules, games):
    """All that happens in the games that a check plays."""
    plan = Plan(rules, "order")
    for number in range(games):
        script, choose = plan.game(number)
        trial = Trial(rules, script)
        trial.play(choose)
        last = trial.positions[-1]
        yield [game.legal_actions() for game in trial.positions], last.all_events()
        yield last.sheet, last.winners, last.end_reason, last.view(None).target, rules.all_actions


@pytest.mark.parametrize("name", [*VARIANTS, *PRESETS])
def test_a_variant_or_preset_keeps_the_laws(name, games):
    rules = Rules.load(name)
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert check(rules, games=games(9, None)).deals


@pytest.mark.parametrize("single", SINGLES, ids="-".join)
def test_a_house_rule_keeps_the_laws(single, games):
    variant, name = single
    assert check(table(variant, [name]), seed=name, games=games(5, None)).deals


def test_a_pair_keeps_the_laws_and_plays_alike_in_either_order(pair, games):
    variant, *names = pair
    one, other = gently(variant, *names), gently(variant, *reversed(names))
    for rules in (one, other):
        check(rules, seed=rules.plugins[0].name, games=games(2, 18))
    assert [*results(one, games(4, 27))] == [*results(other, games(4, 27))]


@pytest.mark.parametrize("variant", VARIANTS)
def test_all_that_fit_keep_the_laws_together_in_any_order(variant, games):
    names = fitting(variant)
    rules = gently(variant, *names)
    check(rules, games=games(9, None))
    expected = [*results(rules, games(18, 144))]
    for order in (names[::-1], Random(0).sample(names, len(names))):
        assert [*results(gently(variant, *order), games(18, 144))] == expected

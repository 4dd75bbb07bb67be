"""Every preset, house rule and pair of house rules keeps the laws, and so do triples of them.

A seeded share is tried with a few games each, and with `--all-tables`, all of them with more.
Triples are too many for that, so `--all-tables` tries a larger share.
"""

import pickle
from itertools import combinations
from random import Random

import pytest

from helpers import EXAMPLES, PRESETS, VARIANTS, WITH_AUCTION, fitting, table
from pinochle_rules import Rules
from pinochle_rules.testing import check
from pinochle_rules.testing.plan import Plan
from pinochle_rules.testing.trial import Trial

SINGLES = [(variant, name) for variant in VARIANTS for name in fitting(variant)]
PAIRS = [(each, *pair) for each in VARIANTS for pair in combinations(fitting(each), 2)]
# Each of these has a call or an ending, or changes the answer to a question that those ask.
MEETING = {"misdeal", "trump_marriage", "durch", "minimum_meld", "meld_makes_bid", "out_of_reach"}
MEETING |= {"concede", "challenge", "shoot_the_moon", "instant_win", "called_partner", "burying"}
MEETING |= {"round_counters", "exact_bid", "minimum_counters", "bidder_melds", "spades_double"}
TRIPLES = [
    (variant, *names)
    for variant in WITH_AUCTION
    for names in combinations(fitting(variant), 3)
    if len(MEETING.intersection(names)) > 1
]
# At their usual values these would end nearly every deal of 48 cards before another rule could act.
GENTLE = {"minimum_meld": {"points": 6}, "minimum_counters": {"points": 6}}
# And these do nothing until they have options.
GENTLE |= {
    "burying": {
        "if_forced": ["aces"],
        "announced": ["counters"],
        "shown": ["trumps"],
        "after_meld": True,
    },
    "set_bonus": {"points": 3, "percent_of_bid": 50},
    "instant_win": {"melds": ["double_pinochle", "aces"], "sweep": True},
}
# The other side of each rule's choices.
OTHERWISE = {
    "misdeal": {"nines": "none", "non_counters": 8, "aces": 1},
    "pass_left": {"cards": 2, "nines": "if_forced"},
    "bid_steps": {"above": 30, "step": 2, "then": {"40": 10}, "kind": "least_raise"},
    "must_open": {"who": "anyone", "meld": 4},
    "trump_marriage": {"keep_meld": True, "dix": True},
    "durch": {"points": 100, "untendurch": True, "open": 150},
    "kitty": {"order": "trump_then_widow", "shown": False},
    "burying": {"if_forced": ["counters"], "announced": ["aces"], "counters": "nobody"},
    "minimum_meld": {"points": 6, "shown": False, "sets_bidder": False},
    "concede": {"when": "trump", "bonus": 2},
    "challenge": {"give_up": False, "times": 2},
    "shoot_the_moon": {"flat": True},
    "set_bonus": {"points": 3, "when": "set"},
    "meld_stakes": {"paid_by": "nobody", "melds": {"pinochle": 1}},
    "bid_stakes": {"paid_by": "nobody", "per_step": "double", "step": 9, "set_extra": 1},
    "game_stakes": {"paid_by": "nobody"},
    "mercy": {"at": "none", "lead": 100},
    "bid_out": {"or_set": True},
    "tie_break": {"by": "counters"},
    "dix_exchange": {"uses_turn": True},
}
TABLES = sorted(EXAMPLES.glob("tables/*.toml"))


def pytest_generate_tests(metafunc):
    everything = metafunc.config.getoption("all_tables")
    if "single" in metafunc.fixturenames:
        shuffled = Random(0).sample(SINGLES, len(SINGLES))
        one_variant_each = {name: (variant, name) for variant, name in shuffled}.values()
        singles = SINGLES if everything else list(one_variant_each)
        metafunc.parametrize("single", singles, ids="-".join)
    if "pair" in metafunc.fixturenames:
        pairs = PAIRS if everything else Random(0).sample(PAIRS, 20)
        metafunc.parametrize("pair", pairs, ids="-".join)
    if "triple" in metafunc.fixturenames:
        triples = Random(0).sample(TRIPLES, 1000 if everything else 60)
        metafunc.parametrize("triple", triples, ids="-".join)


@pytest.fixture
def games(request):
    """The number of games for a quick run, or else for a full one. None is as many as `check`."""
    return lambda quick, full: full if request.config.getoption("all_tables") else quick


def gently(variant, *names, otherwise=False):
    options = GENTLE | OTHERWISE if otherwise else GENTLE
    return table(variant, plugins={name: options.get(name, {}) for name in names})


def results(rules, games):
    """All that happens in the games that a check plays."""
    plan = Plan(rules, "order")
    for number in range(games):
        script, choose = plan.game(number)
        trial = Trial(rules, script)
        trial.play(choose)
        last = trial.positions[-1]
        yield [game.legal_actions() for game in trial.positions], last.all_events()
        yield [row.tally.ended_by for row in last.sheet]
        yield last.sheet, last.winners, last.end_reason, last.view(None).target, rules.all_actions


@pytest.mark.parametrize(
    "name", [*VARIANTS, *(pytest.param(each, marks=pytest.mark.slow) for each in PRESETS)]
)
def test_a_variant_or_preset_keeps_the_laws(name, games):
    rules = Rules.load(name)
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert check(rules, games=games(9, None)).deals


@pytest.mark.slow
@pytest.mark.parametrize("file", TABLES, ids=lambda file: file.stem)
def test_a_real_table_keeps_the_laws(file, games):
    assert check(Rules.load(file), games=games(9, None)).deals


@pytest.mark.slow
def test_a_house_rule_keeps_the_laws(single, games):
    variant, name = single
    assert check(table(variant, [name]), seed=name, games=games(5, None)).deals
    if name in GENTLE | OTHERWISE:
        assert check(gently(variant, name, otherwise=True), seed=name, games=games(5, 36)).deals


@pytest.mark.slow
def test_a_pair_keeps_the_laws_and_plays_alike_in_either_order(pair, games):
    variant, *names = pair
    # Most pairs fit both variants with an auction, and so are tried with both sets of options.
    otherwise = variant in ("three_player", "four_turned_trump")
    one, other = (gently(variant, *x, otherwise=otherwise) for x in (names, names[::-1]))
    for rules in (one, other):
        check(rules, seed=rules.plugins[0].name, games=games(2, 9))
    assert [*results(one, games(4, 18))] == [*results(other, games(4, 18))]


@pytest.mark.slow
def test_a_triple_agrees_with_its_score_sheet_and_plays_alike_backwards(triple):
    variant, *names = triple
    seed = "-".join(triple)
    otherwise = Random(seed).random() < 0.5
    one, other = (gently(variant, *x, otherwise=otherwise) for x in (names, names[::-1]))
    check(one, seed=seed, games=9, laws=["the_score_sheet_agrees"])
    assert [*results(one, 4)] == [*results(other, 4)]


@pytest.mark.slow
@pytest.mark.parametrize("otherwise", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_all_that_fit_keep_the_laws_together_in_any_order(variant, otherwise, games):
    names = fitting(variant)
    rules = gently(variant, *names, otherwise=otherwise)
    check(rules, games=games(9, None))
    expected = [*results(rules, games(18, 144))]
    for order in (names[::-1], Random(0).sample(names, len(names))):
        assert [*results(gently(variant, *order, otherwise=otherwise), games(18, 144))] == expected

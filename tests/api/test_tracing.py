"""Which plugin answered what, and which answer stood."""

import json

import pytest

from helpers import VARIANTS, do, fitting, play, rule, scored, table
from pinochle_rules import Game, IllegalAction, NotationError, RulesError, hookimpl
from pinochle_rules.testing import play_out, play_to, stack


def fates(calls, hook):
    return [
        [(each.plugin, each.value, each.fate) for each in call.answers]
        for call in calls
        if call.hook == hook
    ]


def test_the_latest_answer_stands_unless_a_wrapper_overrules_it():
    def plus_one():
        return (yield) + 1

    def as_it_is():
        return (yield)

    house = [
        rule("two", last_trick_points=lambda: 2),
        rule("silent", last_trick_points=lambda: None),
        rule("more", last_trick_points=hookimpl(plus_one, wrapper=True)),
        rule("idle", last_trick_points=hookimpl(as_it_is, wrapper=True)),
    ]
    calls = []
    assert table(house=house).traced(calls.append).hooks.pinochle_last_trick_points() == 3
    assert fates(calls, "pinochle_last_trick_points") == [
        [
            ("two", 2, "overruled"),
            ("more", 3, "stood"),
            ("idle", None, "abstained"),
            ("silent", None, "abstained"),
            ("four_partnership", None, "not asked"),
        ]
    ]


def test_an_objection_that_a_wrapper_drops_is_overruled():
    def allow_all():
        yield
        return []

    lax = rule("lax", forbid=hookimpl(allow_all, wrapper=True))
    trace = play_to(stack(table(house=["lead_trump", lax])), "tricks", trump="S").trace()
    assert "lead_trump: the first lead must be a trump [overruled]" in str(trace)


def test_a_decision_is_traced_without_being_taken_and_without_the_next():
    game = play_to(stack(table(house=["concede", "shoot_the_moon"])), "tricks")
    before, trace = game.dumps(), game.trace("moon")
    assert game.dumps() == before
    assert [call.hook for call in trace.calls if call.hook != "pinochle_forbid"] == [
        "pinochle_legal_plays",
        "pinochle_offer",
        "pinochle_perform",
    ]
    assert fates(trace.calls, "pinochle_perform") == [
        [("shoot_the_moon", "changed the deal", "stood"), ("concede", None, "not asked")]
    ]
    assert "already said moon" in do(game, "moon").trace("concede").result
    assert json.loads(json.dumps(trace.to_dict()))["result"].endswith("Taken: moon.")


def test_a_score_is_traced_alike_in_a_game_and_on_a_sheet():
    rules = table(house=["spades_double", "double_set"])
    game = stack(rules)
    tally = play_out(game, bid=99, trump="S").tally
    play_out(game, trump="H")
    facts = ("bidder", "bid", "meld", "counters", "tricks", "trump")
    sheet = scored(rules, **{name: getattr(tally, name) for name in facts})
    trace = game.trace_score(1)
    assert (trace.calls[0].hook, trace.calls[1:]) == ("pinochle_tally", sheet.trace_score().calls)
    assert "spades_double: x2 doubled for spades [stood]" in str(trace)
    assert "doubled for spades" not in str(game.trace_score())


@pytest.mark.parametrize("variant", VARIANTS)
def test_tracing_changes_no_game(variant):
    names = [name for name in fitting(variant) if name not in ("declare_out", "minimum_meld")]
    rules, calls = table(variant, names, game={"max_deals": 2}), []
    one, other = (play(Game(each, seed=1)) for each in (rules, rules.traced(calls.append)))
    assert len(fates(calls, "pinochle_verdict")) == len(one.sheet)
    assert (one.dumps(), one.all_events()) == (other.dumps(), other.all_events())


def test_a_trace_ends_with_a_refusal_a_failure_or_the_end_of_the_game():
    assert "bid_steps: above 60" in str(stack(table(house=["bid_steps"])).trace("bid 61"))
    trace = stack(table(house=[rule("mine", after_action=lambda: 1 / 0)])).trace("pass")
    assert (trace.calls[0].hook, "ZeroDivisionError" in trace.result) == (
        "pinochle_legal_bids",
        True,
    )
    game = stack(table(game={"max_deals": 1}))
    play_out(game)
    assert game.trace_score().result.endswith("(max_deals).")


def test_what_cannot_be_traced_says_why():
    game = stack(table())
    with pytest.raises(NotationError, match="Finish a deal first"):
        game.trace_score()
    with pytest.raises(RulesError, match='Did you mean "pinochle_bonus"'):
        game.rules.traced(print, hooks=["pinochle_bonuss"])
    with pytest.raises(RulesError, match='no plugin "concede"'):
        game.rules.hooks_of("concede")
    play_out(game)
    with pytest.raises(NotationError, match="from 1 to 1"):
        game.trace_score(2)
    game.forfeit(0)
    with pytest.raises(IllegalAction, match="over"):
        game.trace()

"""A hook that is marked `only` is asked at those moments, and at no others."""

import pytest

from helpers import HOUSE_RULES, do, rule, table
from pinochle_rules import PinochleError, PluginError, hookimpl, only
from pinochle_rules.testing import play_out, play_to, stack

HOOKS = ("offer", "forbid", "before_action", "perform", "after_action")


def moments(hook, is_traced, **when):
    heard = []

    def listen(deal):
        heard.append((deal.phase, deal.is_first_lead, deal.declared))

    rules = table(house=["shoot_the_moon", rule("ear", **{hook: only(**when)(listen)})])
    game = stack(rules.traced(lambda call: None) if is_traced else rules)
    play_out(do(play_to(game, "tricks"), "moon"))
    return heard


@pytest.mark.parametrize("is_traced", [False, True])
@pytest.mark.parametrize("hook", HOOKS)
def test_it_is_asked_just_when_it_says(hook, is_traced):
    everything = moments(hook, is_traced)
    for when, holds in [
        ({"phase": "passing"}, lambda phase, lead, words: phase == "passing"),
        ({"first_lead": True}, lambda phase, lead, words: lead),
        ({"phase": "tricks", "declared": True}, lambda phase, lead, words: words),
    ]:
        assert moments(hook, is_traced, **when) == [x for x in everything if holds(*x)] != []


@pytest.mark.parametrize("hook", HOOKS[1:])
def test_a_verb_spares_it_the_other_actions(hook):
    assert {phase for phase, *_ in moments(hook, False, verb="give")} == {"passing"}


def test_it_holds_for_a_wrapper_a_method_and_a_call_by_name():
    class Strict:
        @hookimpl(wrapper=True)
        @only(verb="bid")
        def pinochle_forbid(self, action):
            return [*(yield), *["too high"] * (action.amount > 26)]

    game = stack(table(house=[Strict()]))
    assert game.legal_actions() == ("pass", "bid 25", "bid 26")
    assert game.rules.hooks.pinochle_forbid(deal=game.deal, action=game.legal_actions()[0]) == []


@pytest.mark.parametrize("secret", [False, True])
def test_a_hook_that_waits_on_an_option_is_not_there_without_it(secret):
    rules = table("three_player", plugins={"called_partner": {"secret": secret}})
    assert rules.has_hook("pinochle_before_action") == secret
    with pytest.raises(PinochleError, match='Did you mean "pinochle_before_action"'):
        rules.has_hook("before_action")
    with pytest.raises(PluginError, match='waits on "loud"'):
        table(house=[rule("mine", offer=only(option="loud")(lambda: None))])


def test_a_second_mark_is_refused_and_does_not_hide_the_first():
    with pytest.raises(TypeError, match="two @only marks"):
        only(phase="auction")(only(verb="bid")(lambda: None))


def test_a_hook_with_no_deal_cannot_be_marked():
    with pytest.raises(PluginError, match="pinochle_bonus takes no deal"):
        table(house=[rule("mine", bonus=only(phase="tricks")(lambda: None))])


def test_no_shipped_rule_is_asked_of_a_card_in_mid_play():
    names = [x for x, fits in HOUSE_RULES.items() if "four_partnership" in fits]
    names = [x for x in names if x not in ("minimum_meld", "trump_marriage", "out_of_reach")]
    calls = []
    game = play_to(stack(table(house=names).traced(calls.append)), "tricks")
    game.apply(next(x for x in game.legal_actions() if x.verb == "play"))
    calls.clear()
    game.apply(game.legal_actions()[0])
    asked = {x.plugin for call in calls for x in call.answers if x.fate != "not asked"}
    assert asked == {"four_partnership"}


def test_a_house_rules_hook_can_be_told_from_the_variants():
    plain, house = table(), table(house=["trump_marriage"])
    assert plain.has_hook("pinochle_legal_trumps")
    assert not plain.has_hook("pinochle_legal_trumps", in_house_rule=True)
    assert house.has_hook("pinochle_legal_trumps", in_house_rule=True)
    with pytest.raises(PinochleError, match='Did you mean "pinochle_legal_trumps"'):
        plain.has_hook("legal_trumps", in_house_rule=True)

"""A marked hook runs or is refused, and a payment is made or is refused."""

import functools
import types
from dataclasses import dataclass

import pytest

from helpers import BiddersChoice, rule, scored, table
from pinochle_rules import Game, IllegalAction, Payment, PluginError, Rules, hookimpl

FORBID = hookimpl(specname="pinochle_forbid")


class Objection:
    def __call__(self, action):
        return "no"


@pytest.mark.parametrize(
    "marked",
    [
        lambda function: FORBID(functools.cache(function)),
        lambda function: functools.cache(FORBID(function)),
        lambda function: FORBID(functools.partial(function)),
        lambda function: FORBID(Objection()),
    ],
)
def test_a_mark_on_what_is_no_plain_function_is_refused(marked):
    plugin = rule("mine", describe=lambda: "Mine.")
    plugin.no_bids = marked(lambda action: "no")
    with pytest.raises(PluginError, match=r"no_bids .* would never run"):
        table(house=[plugin])


def test_a_cached_copy_of_a_hook_is_a_helper_and_any_name_may_be_marked():
    plugin = rule("mine", describe=lambda: "Mine.")
    plugin.helper = functools.cache(plugin.pinochle_describe)
    setattr(plugin, "__no_bids", FORBID(lambda action: "no" if action.verb == "bid" else None))
    assert Game(table(house=[plugin])).legal_actions() == ("pass",)


def test_a_mark_in_the_options_or_in_a_house_rules_phase_is_refused():
    @dataclass(frozen=True)
    class Options:
        @hookimpl
        def pinochle_forbid(self):
            return "no"

    class Extra(BiddersChoice):
        name, verbs = "extra", ("wait",)

        def apply(self, deal, action):
            deal.end_phase()

        @hookimpl
        def pinochle_bonus(self):
            return None

    def phases():
        return (yield).insert_after("auction", Extra("wait"))

    with_options = types.SimpleNamespace(name="mine", Options=Options)
    with_options.pinochle_describe = hookimpl(lambda: "Mine.")
    with_phase = rule("mine", phases=hookimpl(phases, wrapper=True))
    for plugin, kind in ((with_options, "Options"), (with_phase, "Extra")):
        with pytest.raises(PluginError, match=f"in the class {kind}, where it would never run"):
            table(house=[plugin])


@pytest.mark.parametrize("hook", ["payments", "final_payments"])
def test_a_payment_with_no_ledger_is_refused(hook):
    rules = table(house=[rule("mine", **{hook: lambda: [Payment("chips", "x", 1, 0, 1)]})])
    with pytest.raises(PluginError, match='Return "chips" from pinochle_ledgers'):
        scored(rules, (200, 0), outcome="thrown_in")


def test_the_payments_for_the_game_are_listed(run):
    rules = Rules.load("check_pinochle")
    sheet = scored(rules, (900, 0), bidder=0, bid=200, meld=[60, 0], counters=[150, 100])
    assert [(x.label, x.amount) for x in sheet.final_payments] == [
        ("the game", 10),
        ("the margin", 11),
    ]
    sheet.save("sheet.toml")
    told = run("replay sheet.toml")
    assert [
        int(x.split(" in checks")[0].split()[-1]) for x in told.splitlines() if " paid " in x
    ] == [2, 10, 11]
    sheet.adjust(side=0, points=-500, reason="renege")
    assert (sheet.final_payments, sheet.ledgers["checks"].sides) == ((), (2, -2))
    (game := Game(rules)).forfeit(1)
    assert [(x.amount, x.to, x.by) for x in game.final_payments] == [(10, 0, 1)]


def test_an_onlooker_neither_acts_nor_hears_of_a_hand():
    game = Game(table("two_player"), seed=1)
    held, onlooker = game.legal_actions()[0], game.view(None).seat
    assert game.refusal(held, seat=onlooker).code == "out_of_turn"
    with pytest.raises(IllegalAction, match="not your turn"):
        game.apply(held, seat=onlooker)
    game.apply(held)
    with pytest.raises(IllegalAction, match="An onlooker"):
        game.undo(seat=onlooker)
    assert game.revision == 1

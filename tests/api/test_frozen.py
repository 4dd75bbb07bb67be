"""Nothing that a hook is given, or that the API hands out, can be changed in place."""

import copy
import json
import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from inspect import Parameter, Signature

import pytest
from msgspec import Struct

from helpers import VARIANTS, finish_deal, in_mid_trick, play, rule, table
from pinochle_rules import (
    Action,
    Card,
    Clue,
    Deal,
    Deck,
    Game,
    Hooks,
    Meld,
    MeldCount,
    MeldTable,
    Phases,
    Pile,
    PluginError,
    Preset,
    Rules,
    Trick,
    catalogue,
    hookimpl,
)
from pinochle_rules.variants.two_player import STOCK

HOOKS = {name: spec for name, spec in vars(Hooks).items() if name.startswith("pinochle_")}
CHANGES = {
    dict: ("__setitem__", "__delitem__", "clear", "pop", "popitem", "setdefault", "update"),
    list: (
        *("__setitem__", "__delitem__", "__imul__", "append", "clear", "extend", "insert"),
        *("pop", "remove", "reverse", "sort"),
    ),
}


@dataclass(frozen=True)
class Rung:
    steps: list[int]


@dataclass(frozen=True)
class Options:
    rungs: tuple[Rung, ...] = (Rung([1]),)
    steps: list[list[int]] = field(default_factory=lambda: [[1], [2]])
    by_name: dict[str, list[int]] = field(default_factory=lambda: {"Al": [1]})
    given: dict[str, list[int]] = field(default_factory=dict)
    suits: set[str] = field(default_factory=lambda: {"S"})


def spy(seen):
    """A house rule that keeps, by hook, the latest arguments of each call."""

    def keeping(hook, spec):
        def function(**given):
            seen[hook] = [x for name, x in given.items() if name != "game"]
            return {"notes": [{"deep": [1]}]} if hook == "show" else None

        names = [*Signature.from_callable(spec).parameters, "rules", "options"][1:]
        function.__signature__ = Signature([Parameter(x, Parameter.KEYWORD_ONLY) for x in names])
        return function

    hooks = {name.removeprefix("pinochle_"): spec for name, spec in HOOKS.items()}
    plugin = rule("spy", **{name: keeping(name, spec) for name, spec in hooks.items()})
    plugin.Options = Options
    return plugin


def field_names(value):
    """Every public field and property of a value that has any."""
    kind = type(value)
    if isinstance(value, Struct) or is_dataclass(value):
        names = getattr(value, "__struct_fields__", None) or [x.name for x in fields(value)]
    elif isinstance(value, Rules | Deck | Card | Action):
        names = [*kind.__annotations__]
    else:
        return getattr(value, "_fields", [*HOOKS] if hasattr(value, "pinochle_sides") else [])
    computed = [x for x in dir(kind) if isinstance(getattr(kind, x), property | cached_property)]
    return [name for name in (*names, *computed) if name[0] != "_"]


def try_to_change(value, seen):
    """Try each way to change a value, and then all that it holds."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    assert not isinstance(value, set | bytearray)
    for kind, methods in CHANGES.items():
        for method in methods if isinstance(value, kind) else ():
            with pytest.raises(TypeError, match="cannot be changed in place"):
                getattr(value, method)()
    for name in field_names(value):
        # A deal is changed by assignment, which the engine audits or refuses.
        if not isinstance(value, Deal):
            with pytest.raises(AttributeError):
                setattr(value, name, None)
            with pytest.raises(AttributeError):
                delattr(value, name)
        if name != "code":  # A plugin's module is its author's.
            try_to_change(getattr(value, name), seen)
    if isinstance(value, tuple | list | frozenset | Mapping | Phases):
        for each in [*value, *value.values()] if isinstance(value, Mapping) else value:
            try_to_change(each, seen)


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_field_of_anything_that_a_hook_is_given_can_be_changed(variant):
    given = {}
    rules = table(variant, [spy(given), "mercy"], plugins={"spy": {"given": {"Bo": [2]}}})
    finish_deal(game := Game(rules, seed=1))
    view = play(game, in_mid_trick).view(game.to_act)
    view.sample(0)
    handed_out = [rules.count_meld("KS QS", "S"), rules.card_points("S"), catalogue()[0]]
    handed_out += [Preset(""), MeldTable(""), Clue(0, 1), game.sheet]
    assert {"clues", "redraw", "on_event", "bonus", "forbid", "after_action"} <= given.keys()
    try_to_change((*map(tuple, given.values()), *handed_out), seen := {})
    kinds = {type(each).__name__ for each in seen.values()}
    assert kinds >= {"Deal", "View", "Event", "Rules", "Standing", "Row", "Tally", "Line", "Trick"}
    assert kinds >= {"Options", "Choice", "PlayedCard", "Plugin", "MeldRow", "Deck", "Goal"}


def test_a_trace_cannot_be_given_other_fields():
    trace = Game(table()).trace()
    for value in (trace, trace.calls[0], trace.calls[0].answers[0]):
        for name in value.__struct_fields__:
            with pytest.raises(AttributeError):
                setattr(value, name, None)


@pytest.mark.parametrize("hook", ["after_action", "show", "offer", "forbid", "leader"])
def test_a_hook_that_empties_the_stock_in_place_changes_no_game_and_no_copy(hook):
    def spoil(deal):
        if deal.actions:
            deal.piles[STOCK] = ()

    game = Game(table("two_player", [rule("mine", **{hook: spoil})]), seed=1)
    twin, stock = game.copy(), game.deal.pile(STOCK)
    with pytest.raises(PluginError, match=r'"mine".*in place.*deal\.move'):
        play(game, lambda game: not game.view(0))
    assert twin.deal.pile(STOCK) == stock
    assert game.deal.pile(STOCK) in (stock, stock[2:])


def test_lists_and_dicts_that_a_hook_assigns_or_answers_are_frozen_for_the_next():
    def assign(deal):
        deal.piles = dict(deal.piles)
        if not deal.tricks and len(deal.actions) == 1:
            deal.meld = [[Meld("gift", [Card("AS")], 1)], [], [], []]
            deal.tricks, deal.trick_seats = [Trick([0], [], 0, 0)], []

    @hookimpl(wrapper=True)
    def tally():
        return (yield).replace(meld=[1, 2], declared=[])

    def count_meld(hand):
        return MeldCount([Meld("first", [hand[0]], 1)])

    given = {}
    mine = rule("mine", after_action=assign, tally=tally, count_meld=count_meld)
    finish_deal(Game(table(house=[spy(given), mine]), seed=1))
    try_to_change((*map(tuple, given.values()),), {})
    assert given["next_dealer"][0].meld[0][0] == Meld("gift", (Card("AS"),), 1)


def test_a_hook_may_still_assign_piles_that_it_has_copied_or_joined():
    box = Pile("box")

    def by_copy(deal):
        (piles := deal.piles.copy())[box] = ()
        deal.piles = piles

    def by_joining(deal):
        deal.piles |= {box: ()}

    for change in (by_copy, by_joining):
        game = Game(table("two_player", [rule("mine", after_action=change)]))
        twin = game.copy()
        game.apply(game.legal_actions()[0])
        assert (box in game.deal.piles, box in twin.deal.piles) == (True, False)


def test_what_is_frozen_still_reads_as_plain_json_and_copies_as_plain_data():
    view = Game(table(house=[spy({})])).view(0)
    assert view.shown == json.loads(json.dumps(view.shown)) == {"spy": {"notes": [{"deep": [1]}]}}
    (own := copy.deepcopy(view.shown))["spy"]["notes"].append(2)
    assert own != view.shown


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_value_can_be_deep_copied_and_pickled(variant):
    game = play(Game(rules := table(variant), seed=1), in_mid_trick)
    for again in (copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
        deal = again(game.deal)
        assert (deal.hands, deal.piles) == (game.deal.hands, game.deal.piles)
        assert (deal.actions, deal.legal_actions()) == (game.deal.actions, game.legal_actions())
        for value in (game.view(0), rules.options, rules.meld_rows, rules.set_aside):
            assert again(value) == value
        assert again(rules.deck).cards == rules.deck.cards
        assert repr(again(rules.phases)) == repr(rules.phases)

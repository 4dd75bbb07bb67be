"""Short ways to set a table and to reach a point in a game."""

import random
import types
from pathlib import Path

import pytest

from pinochle_rules import (
    Action,
    Game,
    IllegalAction,
    Phase,
    Rules,
    ScoreSheet,
    bots,
    catalogue,
    hookimpl,
)

VARIANTS = ("two_player", "three_player", "four_partnership", "four_turned_trump")
WITH_AUCTION = ("three_player", "four_partnership")
MELD_TABLES = ("standard", "classic", "long_runs", "no_doubles", "double_deck", "binokel")
GAMES = (
    "four_cutthroat",
    "five_called_partner",
    "binokel",
    "binokel_pairs",
    "check_pinochle",
    "auction_units",
    "four_turned_trump",
    "three_double_deck",
)
EXAMPLES = Path(__file__).parents[1] / "examples"
_SHIPPED = [each for each in catalogue() if each.origin == "pinochle-rules"]
PRESETS = [each.name for each in _SHIPPED if each.kind == "preset"]
HOUSE_RULES = {each.name: each.fits for each in _SHIPPED if each.kind == "plugin"}


class Hasty(bots.Bot):
    """Concedes if it may, and otherwise takes the first choice, whatever its cards."""

    def decide(self, view):
        return "concede" if "concede" in view.legal_actions else view.legal_actions[0]


def fitting(variant):
    """The names of the shipped house rules that fit a variant."""
    return [name for name, fits in HOUSE_RULES.items() if variant in fits]


def with_rules(variant="four_partnership", tables=None, **rules):
    """A table with shipped house rules and their options: `with_rules(concede={"bonus": 3})`."""
    return table(variant, plugins=rules, **tables or {})


def table(variant="four_partnership", house=(), **tables):
    return Rules.from_dict({"variant": variant, **tables}, plugins=house)


def extended(name, **tables):
    return Rules.from_dict({"extends": name, **tables})


def rule(name, **hooks):
    """A plugin from functions: `rule("no_clubs", forbid=lambda action: ...)`."""
    plugin = types.ModuleType(name)
    for hook, function in hooks.items():
        marked = function if hasattr(function, "pinochle_rules_impl") else hookimpl(function)
        setattr(plugin, f"pinochle_{hook}", marked)
    return plugin


class BiddersChoice(Phase):
    """A phase in which the bidder has the same few actions at every turn."""

    def __init__(self, *actions):
        self.actions = tuple(map(Action, actions))

    def all_actions(self, rules):
        return self.actions

    def start(self, deal):
        deal.to_act = deal.bidder

    def legal_actions(self, deal):
        return self.actions


def do(game, script):
    """Apply actions written as "bid 25; pass; pass"."""
    game.apply(*script.split(";"))
    return game


def play(game, until=lambda game: False, seed=0):
    """Play at random until the game is over or `until` holds."""
    rng = random.Random(seed)
    while not game.is_over and not until(game):
        game.apply(rng.choice(game.legal_actions()))
    return game


def choice(game, bot="heuristic", **options):
    """What a bot would do for the seat to act."""
    return bots.get(bot, seed=1, **options).choose(game.view(game.to_act))


def self_play(rules, bot, seed, **options):
    game = Game(rules, seed=seed)
    players = [bots.get(bot, seed=seat, **options) for seat in range(rules.players)]
    while not game.is_over:
        game.apply(players[game.to_act].choose(game.view(game.to_act)))
    return game


def reach(game, phase):
    """Take the first legal action until `phase`. In an auction that sticks the dealer."""
    while game.phase != phase:
        game.apply(game.legal_actions()[0])
    return game


def finish_deal(game):
    """Play out the deal at random, and return its row of the score sheet."""
    done = len(game.sheet)
    return play(game, lambda game: len(game.sheet) > done).sheet[done]


def played_until(rules, holds, **given):
    """The first game between heuristic bots, by its seed, that comes to such a position."""
    for seed in range(1, 100):
        game, bot = Game(rules, seed=seed, **given), bots.get("heuristic", seed=1)
        while not holds(game) and not game.is_over and game.revision < 300:
            game.apply(bot.choose(game.view(game.to_act)))
        if holds(game):
            return game
    raise AssertionError("No game comes to that.")


def in_mid_trick(game):
    return len(game.deal.tricks) == 2 and len(game.deal.trick) == 1


def refused(game, action, **more):
    """The error that an illegal action raises."""
    with pytest.raises(IllegalAction) as caught:
        game.apply(action, **more)
    return caught.value


def four_at_tricks(deal, trump="S", **tables):
    """A game with no pass, in which seat 0 has bid 25 and is about to lead."""
    game = Game(table(passing={"cards": 0}, **tables), seed=1, deals=[deal])
    return do(game, f"pass; pass; pass; bid 25; trump {trump}")


def scored(rules=None, start=None, **row):
    sheet = ScoreSheet(rules or table(), scores=start)
    sheet.add(**row)
    return sheet


def words(cards):
    return " ".join(cards)

"""The arguments and flags that commands share, and what is made of them."""

import re
import sys
from functools import partial
from math import isnan
from typing import Annotated

import typer

from pinochle_rules import PinochleError, PluginError, Rules, load_plugin
from pinochle_rules.bots import Bot
from pinochle_rules.bots.registry import find, is_bot_class, takes
from pinochle_rules.bots.seats import Maker

DEFAULT_RULES = "four_partnership"
INTERRUPTED = 130
"""The exit status after Ctrl-C."""
RULES_HELP = "A variant, a preset, or the path of a TOML file."
BOT_HELP = "A bot from `pinochle list`, or a FILE.py that has one."
_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
}

RulesArgument = Annotated[str, typer.Argument(metavar="RULES", help=RULES_HELP)]
PluginFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin",
        metavar="FILE.py",
        help="Switch on a house rule: a local file, or an installed one by name. May be repeated.",
    ),
]
BotName = Annotated[str, typer.Option("--bot", metavar="NAME", help=BOT_HELP)]
Effort = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="How many actions the search bot tries for a move."),
]


def _a_number(pause: float) -> float:
    if isnan(pause):
        raise PinochleError("--pause must be a number of seconds, as in --pause 0.5.", "bad_value")
    return pause


Pause = Annotated[
    float,
    typer.Option(
        metavar="SECONDS", min=0, max=60, callback=_a_number, help="How long a bot takes to move."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def plugins_from(given: list[str] | None) -> list[object]:
    return [each if is_name(each) else load_plugin(each) for each in given or ()]


def warned(rules: Rules) -> Rules:
    """The rules, once their warnings are on standard error, where they spoil no JSON or TOML."""
    for warning in rules.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return rules


def bots_from(*given: str, effort: int | None) -> list[Maker]:
    """`effort` goes to each bot that has a use for it."""
    kinds: list[Maker] = [find(each) if is_name(each) else _bot_in(each) for each in given]
    if effort is None:
        return kinds
    if not any(takes(kind, "effort") for kind in kinds):
        raise PinochleError("--effort is for a bot that searches. Add --bot search.", "bad_value")
    return [partial(kind, effort=effort) if takes(kind, "effort") else kind for kind in kinds]


def is_name(given: str) -> bool:
    """A plain word is the name of something shipped or installed. Anything else is a file."""
    return bool(re.fullmatch(r"[\w -]+", given))


def _bot_in(file: str) -> type[Bot]:
    module = load_plugin(file)
    own = [x for x in vars(module).values() if is_bot_class(x) and x.__module__ == module.__name__]
    if not own:
        message = f"{file} has no bot. Give it a subclass of bots.Bot that implements decide."
        raise PluginError(message, "bot_failed", bot=file)
    return own[-1]


def names_for(rules: Rules) -> tuple[str, ...] | None:
    """Points of the compass, in the order of play."""
    names = _COMPASS.get(rules.players)
    is_reversed = rules.options.get("seats.direction") == "counter_clockwise"
    return (names[0], *names[:0:-1]) if names and is_reversed else names

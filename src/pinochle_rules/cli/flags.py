"""The arguments and flags that commands share, and what is made of them."""

import re
import sys
from collections.abc import Iterable, Sequence
from math import isnan
from pathlib import Path

import click

from pinochle_rules import Rules, RulesError, load_plugin

DEFAULT_RULES = "four_partnership"
INTERRUPTED = 130
"""The exit status after Ctrl-C."""
RULES_HELP = "A variant, a preset, or the path of a TOML file."
RULES_OR_DEFAULT = f"{RULES_HELP} [default: {DEFAULT_RULES}]"
PATH = click.Path(path_type=Path, readable=False)
"""Any path. The command that opens it says what is wrong with it."""
_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
}


class WholeNumber(click.IntRange):
    name = "whole number"  # An error would say "integer range".


class _Seconds(click.FloatRange):
    name = "number of seconds"

    def convert(
        self, value: float, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        seconds = super().convert(value, param, ctx)
        if isnan(seconds):  # It is in every range.
            self.fail("It must be a number of seconds, as in --pause 0.5.", param, ctx)
        return seconds


rules_argument = click.argument("rules", default=DEFAULT_RULES, help=RULES_OR_DEFAULT)
rules_option = click.option("--rules", metavar="RULES", default=DEFAULT_RULES, help=RULES_HELP)
plugin = click.option(
    "--plugin",
    metavar="FILE.py",
    multiple=True,
    help="Switch on a house rule: a local file, or an installed one by name. May be repeated.",
)
pause = click.option(
    "--pause",
    metavar="SECONDS",
    type=_Seconds(0, 60),
    default=1.0,
    help="How long a bot takes to move.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def plugins_from(given: Iterable[str]) -> list[object]:
    return [each if is_name(each) else load_plugin(each) for each in given]


def rules_from(given: str, plugins: Iterable[str]) -> Rules:
    return warned(Rules.load(given, plugins=plugins_from(plugins)))


def two_tables(
    a: str, b: str, for_both: Iterable[str], for_b: Iterable[str] = ()
) -> tuple[Rules, Rules]:
    """A local house rule that only one of the two files names goes to that table alone."""
    shared, own = plugins_from(for_both), plugins_from(for_b)

    def is_named(rules: str, plugin: object, others: Sequence[object]) -> bool:
        try:
            Rules.load(rules, plugins=[each for each in others if each is not plugin])
        except RulesError as error:
            return error.code == "unknown_plugin"
        return False

    first, second = [*shared], [*shared, *own]
    for plugin in shared:
        in_a, in_b = is_named(a, plugin, shared), is_named(b, plugin, [*shared, *own])
        if in_a != in_b:
            (second if in_a else first).remove(plugin)
    return warned(Rules.load(a, plugins=first)), warned(Rules.load(b, plugins=second))


def warned(rules: Rules) -> Rules:
    """The rules, once their warnings are on standard error, where they spoil no JSON or TOML."""
    for warning in rules.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return rules


def is_name(given: str) -> bool:
    """A plain word is the name of something shipped or installed. Anything else is a file."""
    return bool(re.fullmatch(r"[\w -]+", given))


def names_for(rules: Rules) -> tuple[str, ...] | None:
    """Points of the compass, in the order of play."""
    names = _COMPASS.get(rules.players)
    is_reversed = rules.options.get("seats.direction") == "counter_clockwise"
    return (names[0], *names[:0:-1]) if names and is_reversed else names

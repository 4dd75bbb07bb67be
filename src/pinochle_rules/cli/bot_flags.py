"""The flags that choose bots, and the bots that are made of them."""

from functools import partial

import click

from pinochle_rules import PinochleError, PluginError, load_plugin
from pinochle_rules.bots import Bot
from pinochle_rules.bots.registry import find, is_bot_class, takes
from pinochle_rules.bots.seats import Maker
from pinochle_rules.cli import flags

USUAL_BOT = "heuristic"
BOT_HELP = "A bot from `pinochle list`, or a FILE.py that has one."

bot = click.option("--bot", metavar="NAME", default=USUAL_BOT, help=BOT_HELP)
effort = click.option(
    "--effort",
    metavar="N",
    type=flags.WholeNumber(min=1),
    help="How many actions the search bot tries for a move.",
)


def bots_from(*given: str, effort: int | None) -> list[Maker]:
    """`effort` goes to each bot that has a use for it."""
    kinds: list[Maker] = [find(each) if flags.is_name(each) else _bot_in(each) for each in given]
    if effort is None:
        return kinds
    if not any(takes(kind, "effort") for kind in kinds):
        raise PinochleError("--effort is for a bot that searches. Add --bot search.", "bad_value")
    return [partial(kind, effort=effort) if takes(kind, "effort") else kind for kind in kinds]


def _bot_in(file: str) -> type[Bot]:
    module = load_plugin(file)
    own = [x for x in vars(module).values() if is_bot_class(x) and x.__module__ == module.__name__]
    if not own:
        message = f"{file} has no bot. Give it a subclass of bots.Bot that implements decide."
        raise PluginError(message, "bot_failed", bot=file)
    return own[-1]

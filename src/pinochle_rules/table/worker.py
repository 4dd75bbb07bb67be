"""What runs in a worker process."""

import copyreg
import faulthandler
import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias, TypeVar

from pinochle_rules import Game, PluginError, Rules, View, bots, load_plugin
from pinochle_rules.files import read_rules

T = TypeVar("T")
Worths: TypeAlias = dict[str, bots.Worth]
_IN_HAND = ContextVar[Rules]("rules")


class Recipe(NamedTuple):
    """What a worker needs to make a table's rules again."""

    blank_sheet: str
    """Unlike a rules file, it says whose each plugin is."""
    files: tuple[str, ...]
    foreign: tuple[str, ...]
    """The plugins that are not shipped."""


class _Packer(pickle.Pickler):
    # The rules take far longer to load than a move does to choose, and the worker has them.
    dispatch_table = copyreg.dispatch_table | {Rules: lambda _: (_rules_in_hand, ())}


def packed(view: View) -> bytes:
    """A pickle, as both ends are one installation and `view.dumps()` takes four times as long."""
    _Packer(file := BytesIO()).dump(view)
    return file.getvalue()


def _rules_in_hand() -> Rules:
    return _IN_HAND.get()


def guarded(seconds: float, job: Callable[..., T], recipe: Recipe, *more: object) -> T:
    _settle_in()
    # If the server is killed, nobody else is left to stop a job that hangs.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job(_rules(recipe), *more)
    except BaseException as error:  # Raised again in the server, SystemExit would stop it.
        raise RuntimeError(str(error) or repr(error)) from None
    finally:
        faulthandler.cancel_dump_traceback_later()


def think(rules: Rules, name: str, seen: bytes, weigh: bool) -> tuple[str, Worths]:
    # A new bot for each move: one that remembered would carry a hand to another seat.
    _IN_HAND.set(rules)
    bot, view = bots.get(name), pickle.loads(seen)
    action, worths = str(bot.choose(view)), {}
    if weigh and name == "search":
        with suppress(PluginError):  # A house rule allows no sample.
            worths = {str(each): worth for each, worth in bot.evaluate(view).items()}
    return action, worths


def review(rules: Rules, record: str, seat: int, deal: int) -> dict[str, Any]:
    from pinochle_rules.review import review_deal  # A worker that only moves has no need of it.

    return review_deal(Game.loads(record, rules=rules), seat, deal)


@cache
def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on.
    if hasattr(os, "nice"):
        os.nice(5)


_plugin = cache(load_plugin)


@lru_cache(maxsize=256)
def _rules(recipe: Recipe) -> Rules:
    return read_rules(recipe.blank_sheet, plugins=[*map(_plugin, recipe.files)])

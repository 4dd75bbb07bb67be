"""What runs in a worker process."""

import copyreg
import faulthandler
import os
import pickle
import signal
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache
from io import BytesIO
from typing import Any, NamedTuple, TypeVar

from pinochle_rules import Rules, View, load_plugin
from pinochle_rules.files import read_rules
from pinochle_rules.table import thinking

T = TypeVar("T")
_IN_HAND = ContextVar[Rules]("rules")


class Recipe(NamedTuple):
    """What a worker needs to make a table's rules again."""

    blank_sheet: str
    """Unlike a rules file, it says whose each plugin is."""
    files: tuple[str, ...]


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


def think(rules: Rules, seen: bytes, name: str) -> str:
    return thinking.think(_unpacked(rules, seen), name)


def hint(rules: Rules, seen: bytes, quick: bool) -> dict[str, Any]:
    return thinking.hint(_unpacked(rules, seen), quick)


def _unpacked(rules: Rules, seen: bytes) -> View:
    _IN_HAND.set(rules)
    view: View = pickle.loads(seen)
    return view


@cache
def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on.
    if hasattr(os, "nice"):
        os.nice(5)


_plugin = cache(load_plugin)


@lru_cache(maxsize=256)
def _rules(recipe: Recipe) -> Rules:
    return read_rules(recipe.blank_sheet, plugins=[*map(_plugin, recipe.files)])

"""Finds bots by name. An installed one is imported only when it is asked for."""

from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points
from inspect import isabstract, signature
from typing import Any, TypeGuard

from pinochle_rules import PinochleError, PluginError
from pinochle_rules.bots.base import Bot, RandomBot, failure
from pinochle_rules.bots.heuristic import HeuristicBot
from pinochle_rules.bots.search import SearchBot
from pinochle_rules.bots.seats import Maker, make
from pinochle_rules.words import printable, respell, series, suggest

_GROUP = "pinochle_rules.bots"
_SHIPPED: dict[str, type[Bot]] = {
    "random": RandomBot,
    "heuristic": HeuristicBot,
    "search": SearchBot,
}


def get(name: str, *, seed: int | str | None = None, **options: Any) -> Bot:
    """A new bot of the kind named, whether shipped or installed. `search` takes `effort=`."""
    kind = find(name)
    for option in options:
        if not takes(kind, option):
            message = f'The bot "{name}" has no option "{option}". Leave it out.'
            raise PinochleError(printable(message), "bad_value", name=name, option=option)
    return make(kind, seed=seed, **options)


def available() -> dict[str, str]:
    """Each bot's name, and how it plays. If one cannot be loaded, its text says why."""
    return {name: summary for name, summary, _ in listed()}


def listed() -> Iterator[tuple[str, str, str]]:
    """Each bot's name, summary and origin."""
    origins = {name: series(map(_origin, entries)) for name, entries in _installed().items()}
    for name in {**_SHIPPED, **origins}:
        try:
            summary = " ".join((find(name).__doc__ or "").strip().split("\n\n")[0].split())
        except PluginError as error:
            summary = str(error)
        yield name, summary, "pinochle-rules" if name in _SHIPPED else origins[name]


def find(name: str) -> type[Bot]:
    if kind := _SHIPPED.get(respell(str(name), _SHIPPED)):
        return kind
    installed = _installed()
    if not (entries := installed.get(respell(str(name), installed))):
        message = f'There is no bot "{name}". {suggest(name, [*_SHIPPED, *installed])}'
        raise PinochleError(printable(message), "unknown_bot", name=name)
    if len(entries) > 1:
        message = f'{series(map(_origin, entries))} each install the bot "{name}". Keep only one.'
        raise PluginError(printable(message), "duplicate_plugin", plugin=name)
    try:
        found = entries[0].load()
        if not is_bot_class(found):
            raise TypeError("Its entry point must name a subclass of Bot that implements decide.")
    except (Exception, SystemExit) as error:
        raise failure(f'"{name}"', error) from error
    return found


def name_of(maker: Maker) -> str:
    """The name that a bot is shipped or installed under, or else that of its class."""
    own = str(getattr(maker, "__name__", type(maker).__name__))
    names = [name for name, kind in _SHIPPED.items() if kind is maker] or [
        each.name for each in entry_points(group=_GROUP, value=f"{maker.__module__}:{own}")
    ]
    return min(names, default=own)


def is_bot_class(thing: object) -> TypeGuard[type[Bot]]:
    return isinstance(thing, type) and issubclass(thing, Bot) and not isabstract(thing)


def takes(kind: Maker, option: str) -> bool:
    parameters = signature(kind).parameters
    return option in parameters or any(x.kind is x.VAR_KEYWORD for x in parameters.values())


def _installed() -> dict[str, list[EntryPoint]]:
    by_name: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=_GROUP), key=lambda each: (each.name, _origin(each))):
        by_name.setdefault(entry.name, []).append(entry)
    return by_name


def _origin(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.value

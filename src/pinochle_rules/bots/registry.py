"""Finds bots by name. An installed one is imported only when it is asked for."""

from collections.abc import Iterator
from inspect import isabstract, signature
from itertools import chain
from typing import Any, TypeGuard

from pinochle_rules import PinochleError, PluginError
from pinochle_rules.bots.base import Bot, RandomBot, failure
from pinochle_rules.bots.heuristic_bot import HeuristicBot
from pinochle_rules.bots.search_bot import SearchBot
from pinochle_rules.bots.seats import Maker, make
from pinochle_rules.packaging.entry_points import installed, origin
from pinochle_rules.words import printable, respell, series, suggest

_GROUP = "pinochle_rules.bots"
_SHIPPED: dict[str, type[Bot]] = {
    "random": RandomBot,
    "heuristic": HeuristicBot,
    "search": SearchBot,
}


def get(name: str, *, seed: int | str | None = None, **options: Any) -> Bot:
    """Make a new bot of the kind named.

    - `random` takes any legal action.
    - `heuristic` answers at once, by a club player's rules of thumb.
    - `search` tries the likeliest choices in samples of the hidden cards, and solves the two-handed
      endgame exactly. Its option `effort`, 8000 by default, is about how many actions it tries for
      one move. That is a count and not a time, so results repeat on any machine. Below about 500, a
      move early in the deal gets no search at all.

    One bot may play several seats, from one thread at a time.

    Args:
        name: One of the three above, or a bot that a package has installed in the entry point group
            `pinochle_rules.bots`.
        seed: The same seed gives the same choices. Without one, the bot picks its own.
        **options: These are passed to the bot's class, along with `seed`.

    Raises:
        PinochleError: There is no such bot (`unknown_bot`), or it has no such option (`bad_value`).
    """
    kind = find(name)
    for option in options:
        if not takes(kind, option):
            message = f'The bot "{name}" has no option "{option}". Leave it out.'
            raise PinochleError(printable(message), "bad_value", name=name, option=option)
    return make(kind, seed=seed, **options)


def available() -> dict[str, str]:
    """Return the name of each shipped or installed bot, with a sentence on how it plays.

    The sentence is the first paragraph of the docstring of the bot's class. For a bot that cannot
    be loaded, it says why.
    """
    return {name: summary for name, summary, _ in listed()}


def listed() -> Iterator[tuple[str, str, str]]:
    """Each bot's name, summary and origin."""
    origins = {name: series(map(origin, entries)) for name, entries in installed(_GROUP).items()}
    for name in {**_SHIPPED, **origins}:
        try:
            summary = " ".join((find(name).__doc__ or "").strip().split("\n\n")[0].split())
        except PluginError as error:
            summary = str(error)
        yield name, summary, "pinochle-rules" if name in _SHIPPED else origins[name]


def find(name: str) -> type[Bot]:
    if kind := _SHIPPED.get(respell(str(name), _SHIPPED)):
        return kind
    theirs = installed(_GROUP)
    if not (entries := theirs.get(respell(str(name), theirs))):
        message = f'There is no bot "{name}". {suggest(name, [*_SHIPPED, *theirs])}'
        raise PinochleError(printable(message), "unknown_bot", name=name)
    if len(entries) > 1:
        message = f'{series(map(origin, entries))} each install the bot "{name}". Keep only one.'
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
    entries, target = chain(*installed(_GROUP).values()), f"{maker.__module__}:{own}"
    names = [name for name, kind in _SHIPPED.items() if kind is maker]
    names = names or [each.name for each in entries if each.value == target]
    return min(names, default=own)


def is_bot_class(thing: object) -> TypeGuard[type[Bot]]:
    return isinstance(thing, type) and issubclass(thing, Bot) and not isabstract(thing)


def takes(kind: Maker, option: str) -> bool:
    parameters = signature(kind).parameters
    return option in parameters or any(x.kind is x.VAR_KEYWORD for x in parameters.values())

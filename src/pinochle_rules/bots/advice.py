"""What the authors of a table's rules advise, where samples cannot tell."""

from collections.abc import Callable
from typing import TypeAlias

from pinochle_rules import Action, NotationError, PluginError, Rules, View
from pinochle_rules.bots.base import line_of
from pinochle_rules.words import printable

_NAME = "advice_for_bots"
Advisers: TypeAlias = tuple[tuple[str, Callable[[View, Action], object]], ...]


def advisers_at(rules: Rules) -> Advisers:
    """By the plugin's name, the latest first."""
    plugins = reversed(rules.all_plugins)
    return tuple((x.name, getattr(x.code, _NAME)) for x in plugins if hasattr(x.code, _NAME))


def advice(advisers: Advisers, view: View, action: Action) -> Action | None:
    """What to do in place of `action`, if anyone says. The first answer stands."""
    for plugin, advise in advisers:
        try:
            answer = advise(view, action)
        except Exception as error:
            words = f"failed{line_of(error)}: {type(error).__name__}: {error}"
            raise _bad(plugin, words) from error
        if answer is not None:
            try:
                if isinstance(answer, str) and Action(answer) in view.legal_actions:
                    return Action(answer)
            except NotationError:
                pass
            words = f"returned {answer!r}. Return one of view.legal_actions, or None."
            raise _bad(plugin, words)
    return None


def _bad(plugin: str, words: str) -> PluginError:
    message = f'The {_NAME} of the plugin "{plugin}" {words}'
    return PluginError(printable(message), "bad_advice", plugin=plugin)

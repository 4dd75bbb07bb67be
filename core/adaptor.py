"""Fits a plugin's function to its hook: passes what it asks for, and checks what it does."""

import inspect
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from pinochle_rules.core.answers import CHECKS, Asked, check_list
from pinochle_rules.core.errors import PluginError, RulesError
from pinochle_rules.core.hookspecs import PROJECT, Hooks
from pinochle_rules.core.plugins import Plugin, failure
from pinochle_rules.core.words import printable, quote, suggest

if TYPE_CHECKING:
    from pinochle_rules.core.rules import Rules

ARGUMENTS = {
    name: tuple(inspect.signature(spec).parameters)[1:]
    for name, spec in vars(Hooks).items()
    if name.startswith("pinochle_")
}
_ALWAYS_THERE = ("rules", "options")
_SET_UP = tuple(ARGUMENTS)[: list(ARGUMENTS).index("pinochle_check_rules") + 1]
ACTING = (
    "pinochle_perform",
    "pinochle_after_action",
    "pinochle_phase_started",
    "pinochle_phase_ended",
    "pinochle_deal_ended",
    "pinochle_redraw",
)


class Part(NamedTuple):
    """One plugin's function, and what it takes to call it as its hook."""

    function: Callable[..., object]
    passing: tuple[str, ...]
    """The arguments that it asks for, as they are written in a call."""
    options: object
    wraps: bool
    guarded: bool
    """Whether what it does to the deal is looked at."""
    checked: Callable[..., object] | None
    """Takes its answer and the hook's arguments, and gives the answer that callers rely on."""
    failed: Callable[[Exception], Exception]


def adapt(
    rules: "Rules",
    plugin: Plugin,
    options: object,
    hook: str,
    function: Callable[..., object],
    marks: pluggy.HookimplOpts,
) -> Part:
    """Refuse a function that cannot serve as its hook, and name `plugin` if it goes wrong later."""
    wraps = marks["wrapper"]
    check = CHECKS.get(hook)
    if marks["hookwrapper"] or inspect.isgeneratorfunction(function) != wraps:
        raise mistake(
            plugin,
            hook,
            "must be a plain function that returns its answer, "
            "or else be marked @hookimpl(wrapper=True) and yield once.",
        )
    if inspect.iscoroutinefunction(function):
        raise mistake(plugin, hook, "is async, and would never run. Take the async away.")

    def failed(error: Exception) -> Exception:
        # Only while the rules are loading may a plugin find fault with them.
        loading = isinstance(error, RulesError) and hook in _SET_UP
        return error if loading else failure(plugin.name, hook, error)

    def checked(answer: Any, *arguments: object) -> object:
        inner, answer = answer if wraps else (None, answer)
        if check is None:
            return answer
        if answer is None and inner is not None:
            raise mistake(plugin, hook, "is a wrapper that returned nothing. Return the answer.")
        asked = Asked(rules, plugin.name, arguments)
        try:
            if wraps_a_list:
                return check_list(check, inner, answer, asked)
            return None if answer is None else check(answer, asked)
        except (TypeError, ValueError) as error:
            problem = f"answered {printable(repr(answer))[:80]}. {error}"
            raise mistake(plugin, hook, problem, "bad_answer") from None

    wraps_a_list = wraps and not is_first(hook)
    vouched = is_first(hook) and is_vouched_for(function) and not wraps
    passing = tuple(_passing(plugin, hook, function, options))
    guarded = not vouched and not {"deal", "deal=deal"}.isdisjoint(passing)
    return Part(function, passing, options, wraps, guarded, None if vouched else checked, failed)


def yielding_once(wrapper: Generator[None, Any, Any]) -> Generator[None, Any, tuple[Any, Any]]:
    """Run a wrapper, and return what it was sent along with what it made of that."""
    inner = None
    for _ in wrapper:
        try:
            try:
                inner = yield
            except Exception as error:
                wrapper.throw(error)
            else:
                wrapper.send(list(inner) if isinstance(inner, list) else inner)
        except StopIteration as done:
            return inner, done.value
        break
    raise TypeError("A wrapper must yield exactly once, before it returns.")


def _passing(
    plugin: Plugin, hook: str, function: Callable[..., object], options: object
) -> Iterator[str]:
    known = (*ARGUMENTS[hook], *_ALWAYS_THERE)
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if name not in known:
            raise mistake(plugin, hook, f"has no argument {quote(name)}. {suggest(name, known)}")
        if name == "options" and options is None:
            raise mistake(plugin, hook, "asks for options. Add a dataclass named Options.")
        yield f"{name}={name}" if parameter.kind is parameter.KEYWORD_ONLY else name


def is_vouched_for(code: object) -> bool:
    """The shipped variants answer on every turn, so tests check their answers and play does not."""
    return code.__module__.startswith(f"{PROJECT}.variants.")


def is_first(hook: str) -> bool:
    return bool(getattr(getattr(Hooks, hook), f"{PROJECT}_spec")["firstresult"])


def mistake(
    plugin: Plugin, hook: str | None, problem: str, code: str = "bad_plugin"
) -> PluginError:
    where = f": {hook}" if hook else ""
    message = f"Plugin {quote(plugin.name)}{where} {problem}"
    return PluginError(message, code, plugin=plugin.name, hook=hook)

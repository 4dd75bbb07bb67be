"""Registers plugins with pluggy, and resolves each hook once into a plain function.

pluggy settles the order of the answers, and runs any hook that has a wrapper. The rest are called
directly, as a call through pluggy costs about as much as a whole decision should.
"""

import inspect
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import CodeType
from typing import TYPE_CHECKING, Any, cast

import pluggy

from pinochle_rules.core.answers import CHECKS, Asked
from pinochle_rules.core.audit import audit, unchanged
from pinochle_rules.core.errors import PluginError, RulesError
from pinochle_rules.core.hookspecs import PROJECT, Hooks, hookimpl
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
_MAY_GO_UNANSWERED = {"pinochle_perform"}
ACTING = (
    "pinochle_perform",
    "pinochle_after_action",
    "pinochle_phase_started",
    "pinochle_phase_ended",
)

# Compiled for each implementation, since picking arguments by name at each call is the slow part
# of pluggy. Only names from the hookspecs are ever put into it.
_ADAPTOR = """
def adaptor({given}):
    {before}
    try:
        answer = {call}
        {after}
    except Exception as error:
        raise failed(error)
    return {result}
"""


class Dispatch:
    """The plugin manager of one `Rules`."""

    def __init__(self, rules: "Rules", plugins: Sequence[tuple[Plugin, object]]) -> None:
        self.manager = pluggy.PluginManager(PROJECT)
        self.manager.add_hookspecs(Hooks)
        self.parts: dict[str, list[object]] = {}
        for plugin, options in plugins:
            self._register(rules, plugin, options)

    def answering(self, hook: str) -> list[str]:
        """The names of the plugins that implement a hook."""
        parts = [impl.plugin for impl in getattr(self.manager.hook, hook).get_hookimpls()]
        return [name for name, own in self.parts.items() if any(part in parts for part in own)]

    def resolve(self, without: Collection[str] = ()) -> Hooks:
        """Every hook as a function, leaving out the plugins named."""
        left_out = [part for name in without for part in self.parts[name]]
        hooks = _Namespace()
        for name in ARGUMENTS:
            setattr(hooks, name, _resolve(self.manager.subset_hook_caller(name, left_out)))
        return cast(Hooks, hooks)

    def _register(self, rules: "Rules", plugin: Plugin, options: object) -> None:
        parts = self.parts[plugin.name] = []
        # A table of options may bring hooks of its own, which is how a variant is put together.
        for source in (*_tables(options), plugin.code):
            for attribute, hook, marks in self._implementations(plugin, source):
                adaptor = _adapt(rules, plugin, options, hook, getattr(source, attribute), marks)
                part = _Namespace()
                order = {mark: marks[mark] for mark in ("wrapper", "tryfirst", "trylast")}
                setattr(part, hook, hookimpl(adaptor, **order))
                self.manager.register(part, f"{plugin.name}/{len(parts)}")
                parts.append(part)
        if not parts:
            raise _mistake(
                plugin,
                None,
                "has no hooks. Put @hookimpl on a function such as pinochle_forbid. "
                "In a module, it must stand outside any class.",
            )

    def _implementations(self, plugin: Plugin, source: object) -> Iterator[tuple[str, str, Any]]:
        for attribute in dir(source):
            if attribute.startswith("__"):
                continue
            marks = self.manager.parse_hookimpl_opts(source, attribute)
            if marks is None:
                if attribute.startswith("pinochle_") and callable(getattr(source, attribute)):
                    raise _mistake(plugin, attribute, "is not marked. Put @hookimpl above it.")
                continue
            hook = marks["specname"] or attribute
            if hook in ARGUMENTS:
                yield attribute, hook, marks
            elif not marks["optionalhook"]:
                hint = suggest(f"pinochle_{hook.removeprefix('pinochle_')}", ARGUMENTS)
                raise _mistake(plugin, hook, f"is not a hook. {hint}")


class _Namespace:
    """Holds functions. It is hashable, which pluggy needs of a plugin."""

    def __dir__(self) -> list[str]:
        # pluggy inspects every name listed, and the inherited ones would be most of loading.
        return list(vars(self))


def _tables(options: object) -> list[object]:
    values = (
        [getattr(options, each.name) for each in fields(options)] if is_dataclass(options) else []
    )
    return [value for value in values if is_dataclass(value)]


def _adapt(
    rules: "Rules",
    plugin: Plugin,
    options: object,
    hook: str,
    function: Callable[..., object],
    marks: pluggy.HookimplOpts,
) -> Callable[..., object]:
    """A function of exactly the hook's arguments, which names `plugin` if anything goes wrong."""
    given = ARGUMENTS[hook]
    wraps = marks["wrapper"]
    check = CHECKS.get(hook)
    if marks["hookwrapper"] or inspect.isgeneratorfunction(function) != wraps:
        raise _mistake(
            plugin,
            hook,
            "must be a plain function that returns its answer, "
            "or else be marked @hookimpl(wrapper=True) and yield once.",
        )
    if inspect.iscoroutinefunction(function):
        raise _mistake(plugin, hook, "is async, and would never run. Take the async away.")

    def failed(error: Exception) -> Exception:
        return error if isinstance(error, RulesError) else failure(plugin.name, hook, error)

    def checked(answer: object, *arguments: object) -> object:
        if wraps and answer is None and check and hook not in _MAY_GO_UNANSWERED:
            raise _mistake(plugin, hook, "is a wrapper that returned nothing. Return the answer.")
        # A wrapper of an @every hook passes on a list of answers that are checked already.
        if check is None or answer is None or (wraps and not _is_first(hook)):
            return answer
        try:
            return check(
                answer, Asked(rules, plugin.name, dict(zip(given, arguments, strict=True)))
            )
        except (TypeError, ValueError) as error:
            problem = f"answered {printable(repr(answer))[:80]}. {error}"
            raise _mistake(plugin, hook, problem, "bad_answer") from None

    vouched = _is_first(hook) and is_vouched_for(function)
    result = "answer" if vouched else f"checked(answer, {', '.join(given)})"
    if not wraps:
        result = f"None if answer is None else {result}"
    passing = list(_passing(plugin, hook, function, options))
    call = f"{'yield from ' if wraps else ''}function({', '.join(passing)})"
    before = after = "pass"
    if {"deal", "deal=deal"}.intersection(passing) and not vouched:
        # A hook that only reads gets the copy, so that the game is safe even as it is refused.
        before = (
            "kept = deal.__copy__()" if hook in ACTING else "kept, deal = deal, deal.__copy__()"
        )
        after = "guard(kept, deal)"
    scope: dict[str, Any] = {
        "function": function,
        "rules": rules,
        "options": options,
        "guard": audit if hook in ACTING else unchanged,
        "failed": failed,
        "checked": checked,
    }
    parts = {"before": before, "call": call, "after": after, "result": result}
    exec(_compile(_ADAPTOR.format(given=", ".join(given), **parts)), scope)
    return cast(Callable[..., object], scope["adaptor"])


def _passing(
    plugin: Plugin, hook: str, function: Callable[..., object], options: object
) -> Iterator[str]:
    """The arguments that `function` asks for, as they are written in a call."""
    known = (*ARGUMENTS[hook], *_ALWAYS_THERE)
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if name not in known:
            raise _mistake(plugin, hook, f"has no argument {quote(name)}. {suggest(name, known)}")
        if name == "options" and options is None:
            raise _mistake(plugin, hook, "asks for options. Add a dataclass named Options.")
        yield f"{name}={name}" if parameter.kind is parameter.KEYWORD_ONLY else name


@cache
def _compile(source: str) -> CodeType:
    return compile(source, "<hook>", "exec")


def is_vouched_for(code: object) -> bool:
    """The shipped variants answer on every turn, so tests check their answers and play does not."""
    return code.__module__.startswith(f"{PROJECT}.variants.")


def _is_first(hook: str) -> bool:
    return bool(getattr(getattr(Hooks, hook), f"{PROJECT}_spec")["firstresult"])


def _resolve(caller: pluggy.HookCaller) -> Callable[..., object]:
    impls = caller.get_hookimpls()
    functions = [impl.function for impl in reversed(impls)]
    given = ARGUMENTS[caller.name]

    def through_pluggy(*args: object, **kwargs: object) -> object:
        return caller(**dict(zip(given, args, strict=False)), **kwargs)

    def ask_every(*args: object, **kwargs: object) -> object:
        answers = []
        for function in functions:
            if (answer := function(*args, **kwargs)) is not None:
                answers.append(answer)
        return answers

    def ask_first(*args: object, **kwargs: object) -> object:
        for function in functions:
            if (answer := function(*args, **kwargs)) is not None:
                return answer
        if caller.name in _MAY_GO_UNANSWERED:
            return None
        raise PluginError(
            f"Nothing answers {caller.name}. The variant must, or one of its tables of options.",
            "no_answer",
            hook=caller.name,
        )

    if any(impl.wrapper for impl in impls):
        return through_pluggy
    if not _is_first(caller.name):
        return ask_every
    return functions[0] if len(functions) == 1 else ask_first


def _mistake(
    plugin: Plugin, hook: str | None, problem: str, code: str = "bad_plugin"
) -> PluginError:
    where = f": {hook}" if hook else ""
    message = f"Plugin {quote(plugin.name)}{where} {problem}"
    return PluginError(message, code, plugin=plugin.name, hook=hook)

"""Registers plugins with pluggy, and refuses a function that cannot serve as its hook."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from itertools import takewhile
from operator import itemgetter
from types import FunctionType, MethodType
from typing import Any

import pluggy

from pinochle_rules.core.errors import mistake
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.host.answers import checker
from pinochle_rules.core.host.calls import ARGUMENTS, FIRST, SET_UP, Function, HookImpl
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.text.phrases import quote, series, suggest


class _Marked:
    """The marked functions of a module or an object. pluggy refuses two objects that are equal."""

    def __init__(self, functions: dict[str, Function]) -> None:
        vars(self).update(functions)

    def __dir__(self) -> list[str]:
        return list(vars(self))  # pluggy would inspect each inherited name too.


def register(
    rules: ResolvedRules, plugins: Mapping[str, tuple[object, object]]
) -> dict[str, list[HookImpl]]:
    """Each hook's implementations, in call order. `plugins` maps names to (code, options)."""
    manager, owners = pluggy.PluginManager(PROJECT), {}
    for plugin, (code, options) in plugins.items():
        sources = sources_of(code, options)
        refuse_idle_hooks(plugin, options, sources)
        found = [dict(_marked(manager, plugin, source)) for source in sources]
        if not any(found):
            advice = "Put @hookimpl on a function such as pinochle_forbid. In a module, it must"
            raise mistake(plugin, None, f"has no hooks. {advice} stand outside any class.")
        for functions in filter(None, found):
            owners[manager.register(_Marked(functions))] = plugin, options
    impls: dict[str, list[HookImpl]] = {hook: [] for hook in ARGUMENTS}
    for hook, caller in vars(manager.hook).items():
        for each in reversed(caller.get_hookimpls()):
            plugin, options = owners[each.plugin_name]
            if (key := getattr(each.function, "pinochle_option", "")) and not hasattr(options, key):
                raise mistake(plugin, hook, f"waits on {quote(key)}. Add that to its Options.")
            if not key or getattr(options, key):
                impls[hook].append(_implementation(rules, plugin, options, hook, each))
    return impls


def is_shipped_variant(code: object) -> bool:
    """Whether code is a shipped variant's. That runs on every turn, so only the tests check it."""
    return code.__module__.startswith("pinochle_rules.variants.")


def typo_of(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is but for one slip that is unlikely to make another word.

    It is strict, since a name that is only like another, as restart is like start, may be meant.
    """
    for name in names:
        inner = range(1, len(name) - 1)
        slips = [name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in inner]
        slips += [name[:at] + name[at + 1 :] for at in inner if len(name) > 5]
        slips += [name[:-1], f"{name}s"] if "_" in name else []
        if word != name and word in slips:
            return name
    return None


def sources_of(code: object, options: object) -> list[object]:
    """A table of options may bring hooks of its own, which is how a variant is put together."""
    names = [each.name for each in fields(options)] if is_dataclass(options) else []
    return [*(table for name in names if is_dataclass(table := getattr(options, name))), code]


def _marked(
    manager: pluggy.PluginManager, plugin: str, source: object
) -> Iterator[tuple[str, Function]]:
    # Asking pluggy about a name is slow, and a shipped table names each function after its hook.
    prefix = "pinochle_" if is_shipped_variant(type(source)) else ""
    for name in dir(source):
        if (name.startswith("__") and name.endswith("__")) or not name.startswith(prefix):
            continue
        if (marks := manager.parse_hookimpl_opts(source, name)) is None:
            _refuse_wrapped(plugin, name, inspect.getattr_static(source, name, None))
            is_a_hook = name.startswith("pinochle_") and typo_of(name, ARGUMENTS)
            if (is_a_hook or name in ARGUMENTS) and callable(getattr(source, name)):
                raise mistake(plugin, name, "is not marked. Put @hookimpl above it.")
        elif (hook := marks["specname"] or name) in ARGUMENTS:
            yield name, getattr(source, name)
        elif not marks["optionalhook"]:
            hint = suggest(f"pinochle_{hook.removeprefix('pinochle_')}", ARGUMENTS)
            raise mistake(plugin, hook, f"is not a hook. {hint}")


def _refuse_wrapped(plugin: str, name: str, value: object) -> None:
    """pluggy reads only plain functions, and not one that `functools.cache` has wrapped."""
    marks = _marks(value.fget if isinstance(value, property) else value)
    if marks is not None and (marks["specname"] or name.startswith("pinochle_")):
        words = (
            f"is marked as a hook, but its type is {type(value).__name__}, so it would never run. "
            "Put @hookimpl on a plain function, which may call this one."
        )
        raise mistake(plugin, name, words)


def refuse_idle_hooks(plugin: str, holder: object, sources: Iterable[object]) -> None:
    """Hooks are read from `sources` alone, and not from a phase or from `Options` itself."""
    for kind in type(holder).__mro__:
        is_a_source = any(isinstance(each, kind) for each in sources)
        if is_a_source or kind is object or is_shipped_variant(kind):
            continue
        for name, value in vars(kind).items():
            is_read = name == "pinochle_describe" and isinstance(holder, Phase)
            if _marks(value) is not None and not is_read:
                words = f"is in the class {kind.__name__}, where it would never run. Move it out."
                raise mistake(plugin, name, words)


def _marks(value: object) -> Any:
    if isinstance(value, FunctionType):  # The usual case, and the static look is slow.
        return getattr(value, f"{PROJECT}_impl", None)
    is_candidate = callable(value) and not isinstance(value, type)
    return inspect.getattr_static(value, f"{PROJECT}_impl", None) if is_candidate else None


def _implementation(
    rules: ResolvedRules, plugin: str, options: object, hook: str, marked: pluggy.HookImpl
) -> HookImpl:
    function, is_wrapper = marked.function, marked.wrapper
    if marked.hookwrapper or inspect.isgeneratorfunction(function) != is_wrapper:
        advice = "or else be marked @hookimpl(wrapper=True) and yield once."
        raise mistake(plugin, hook, f"must be a plain function that returns its answer, {advice}")
    if inspect.iscoroutinefunction(function):
        raise mistake(plugin, hook, "is async, and would never run. Take the async away.")

    parameters = inspect.signature(function).parameters
    known = (*ARGUMENTS[hook], "rules", "options")
    for name, each in parameters.items():
        is_starred = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if name in known or is_starred:
            continue
        if each.default is each.empty or typo_of(name, set(known) - set(parameters)):
            hint = f"It takes {series(known)}." if name == "deal" else suggest(name, known)
            raise mistake(plugin, hook, f"has no argument {quote(name)}. {hint}")
    if "options" in parameters and options is None:
        raise mistake(plugin, hook, "asks for options. Add a dataclass named Options.")
    if (when := getattr(function, "pinochle_when", None)) and "deal" not in known:
        raise mistake(plugin, hook, "takes no deal. Give its @only nothing but an option.")

    extras = {"rules": rules, "options": options}
    exact = _with_defaults(function, ARGUMENTS[hook], extras)
    bound = exact or _picking(function, parameters, known, (rules, options))
    if hook in FIRST and is_shipped_variant(function) and not is_wrapper:
        is_ours = is_shipped_variant(getattr(function, "__self__", function)) and hook not in SET_UP
        return HookImpl(plugin, hook, bound, is_trusted=is_ours, is_exact=bool(exact))
    check = checker(rules, plugin, hook, is_wrapper)
    is_guarded = "deal" in {*parameters} & {*known}
    return HookImpl(plugin, hook, bound, check, is_guarded, is_wrapper, when=when)


def _with_defaults(
    function: Function, arguments: tuple[str, ...], extras: Mapping[str, object]
) -> Function | None:
    """If a function takes all the hook's arguments and then extras, a copy with those as defaults.

    It does the work of `functools.partial`, which would add a twentieth to each decision.
    """
    plain = getattr(function, "__func__", function)
    if not isinstance(plain, FunctionType) or plain.__code__.co_kwonlyargcount:
        return None
    code = plain.__code__
    names = code.co_varnames[isinstance(function, MethodType) : code.co_argcount]
    first, rest = names[: len(arguments)], names[len(arguments) :]
    if first != arguments or not extras.keys() >= set(rest) or hasattr(plain, "__wrapped__"):
        return None
    defaults = tuple(extras[name] for name in rest)
    copy = FunctionType(code, plain.__globals__, plain.__name__, defaults, plain.__closure__)
    return MethodType(copy, function.__self__) if isinstance(function, MethodType) else copy


def _picking(
    function: Function,
    parameters: Mapping[str, inspect.Parameter],
    known: tuple[str, ...],
    extras: tuple[object, ...],
) -> Function:
    """A function of all the hook's arguments, which passes on those of `known` that are taken."""
    in_order = (name for name, x in parameters.items() if x.kind <= x.POSITIONAL_OR_KEYWORD)
    places = [known.index(name) for name in takewhile(known.__contains__, in_order)]
    named = {name: known.index(name) for name in [*parameters][len(places) :] if name in known}
    if len(places) == 1 and not named:
        return lambda *values: function((values + extras)[places[0]])
    pick = itemgetter(*places) if places[1:] else lambda values: [values[x] for x in places]
    if not named:
        return lambda *values: function(*pick(values + extras))
    return lambda *values: function(
        *pick(values + extras), **{name: (values + extras)[x] for name, x in named.items()}
    )

"""Registers plugins with pluggy, and refuses a function that cannot serve as its hook."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from itertools import takewhile
from operator import itemgetter
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

import pluggy
from msgspec.structs import replace

from pinochle_rules.core.dispatch.answers import checker
from pinochle_rules.core.dispatch.calls import (
    ARGUMENTS,
    DEFAULTS,
    FIRST,
    SET_UP,
    Function,
    HookImpl,
)
from pinochle_rules.core.dispatch.only import waits_for
from pinochle_rules.core.errors import mistake
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.text.phrases import quote, series, suggest

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


class _Marked:
    """The hooks of a module or object. pluggy gets this, as it refuses two equal plugins."""

    def __init__(self, functions: dict[str, Function]) -> None:
        vars(self).update(functions)

    def __dir__(self) -> list[str]:
        return list(vars(self))  # pluggy would inspect each inherited name too.


def register(
    rules: Rules,
    plugins: Mapping[str, tuple[object, object]],
    built: Mapping[str, Sequence[Function]],
) -> dict[str, list[HookImpl]]:
    """Each hook's implementations, in call order. `plugins` maps names to (code, options)."""
    manager, owners = pluggy.PluginManager(PROJECT), {}
    for plugin, (code, options) in plugins.items():
        sources = sources_of(code, options)
        refuse_idle_hooks(plugin, options, sources)
        found = [dict(_marked(manager, plugin, source)) for source in sources]
        found.append({f"built_{n}": each for n, each in enumerate(built[plugin])})
        if not any(found):
            advice = "Put @hookimpl on a function such as pinochle_forbid. In a module, it must"
            more = "A PlayerCall or a DealEnding must be assigned to a name."
            raise mistake(plugin, None, f"has no hooks. {advice} stand outside any class. {more}")
        for functions in filter(None, found):
            owners[manager.register(_Marked(functions))] = plugin, options
    impls: dict[str, list[HookImpl]] = {hook: [] for hook in ARGUMENTS}
    for hook, caller in vars(manager.hook).items():
        for each in reversed(caller.get_hookimpls()):
            plugin, options = owners[each.plugin_name]
            _, option = waits_for(each.function)
            # The method of a table may wait on an option of that table.
            table = getattr(each.function, "__self__", None)
            holder = options if hasattr(options, option) else table
            if option and not hasattr(holder, option):
                raise mistake(plugin, hook, f"waits on {quote(option)}. Add that to its Options.")
            if not option or getattr(holder, option):
                impl = _implementation(rules, plugin, options, hook, each)
                impls[hook].append(replace(impl, is_built=each.function in built[plugin]))
    return impls


def is_shipped_variant(code: object) -> bool:
    """Whether code is a shipped variant's. To keep turns quick, its work is not checked in play."""
    return code.__module__.startswith("pinochle_rules.variants.")


def typo_of(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is a slip for: two letters swapped, or one left out.

    It is strict, since a name that is only like another, as restart is like start, may be meant.
    """
    for name in names:
        inner = range(1, len(name) - 1)
        slips = [name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in inner]
        if len(name) > 5:
            slips += [name[:at] + name[at + 1 :] for at in inner]
        if "_" in name:
            slips += [name[:-1], f"{name}s"]
        if word != name and word in slips:
            return name
    return None


def sources_of(code: object, options: object) -> list[object]:
    """Where a plugin's hooks are found: in each table of its options, and in its own code."""
    values = [getattr(options, x.name) for x in fields(options)] if is_dataclass(options) else []
    return [*filter(is_dataclass, values), code]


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
    """Refuse a hook on a phase or on `Options` itself, as hooks are read from `sources` alone."""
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
    rules: Rules, plugin: str, options: object, hook: str, marked: pluggy.HookImpl
) -> HookImpl:
    function, is_wrapper = marked.function, marked.wrapper
    if marked.hookwrapper or inspect.isgeneratorfunction(function) != is_wrapper:
        advice = "or else be marked @hookimpl(wrapper=True) and yield once."
        raise mistake(plugin, hook, f"must be a plain function that returns its answer, {advice}")
    if inspect.iscoroutinefunction(function):
        raise mistake(plugin, hook, "is async, and would never run. Take the async away.")

    parameters = inspect.signature(function).parameters
    usual = (*ARGUMENTS[hook], "rules", "options")
    known = (*usual, "own_name")
    for name, each in parameters.items():
        is_starred = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if name in known or is_starred:
            continue
        if each.default is each.empty or typo_of(name, set(known) - set(parameters)):
            hint = f"It takes {series(usual)}." if name == "deal" else suggest(name, known)
            raise mistake(plugin, hook, f"has no argument {quote(name)}. {hint}")
    if "options" in parameters and options is None:
        raise mistake(plugin, hook, "asks for options. Add a dataclass named Options.")
    when, _ = waits_for(function)
    if when and "deal" not in known:
        raise mistake(plugin, hook, "takes no deal. Give its @only nothing but an option.")

    extras = {"rules": rules, "options": options, "own_name": plugin}
    exact = _with_defaults(function, hook, extras)
    bound = exact or _picking(function, parameters, known, tuple(extras.values()))
    if hook in FIRST and is_shipped_variant(function) and not is_wrapper:
        # In a stranger's subclass, a shipped method may call the stranger's code.
        is_ours = is_shipped_variant(getattr(function, "__self__", function))
        is_trusted = is_ours and hook not in SET_UP
        return HookImpl(plugin, hook, bound, is_trusted=is_trusted, is_exact=bool(exact))
    check = checker(rules, plugin, hook, is_wrapper)
    is_guarded = "deal" in parameters and "deal" in known
    return HookImpl(plugin, hook, bound, check, is_guarded, is_wrapper, when=when)


def _with_defaults(function: Function, hook: str, extras: Mapping[str, object]) -> Function | None:
    """A copy of a function, with the hook's defaults and `extras` as those of its last arguments.

    It is None unless the function takes all of the hook's arguments first, in order. It does the
    work of `functools.partial`, which would add a twentieth to each decision.
    """
    plain = getattr(function, "__func__", function)
    if not isinstance(plain, FunctionType) or plain.__code__.co_kwonlyargcount:
        return None
    code, arguments = plain.__code__, ARGUMENTS[hook]
    names = code.co_varnames[: code.co_argcount]
    if isinstance(function, MethodType):
        names = names[1:]
    first, rest = names[: len(arguments)], names[len(arguments) :]
    if first != arguments or not extras.keys() >= set(rest) or hasattr(plain, "__wrapped__"):
        return None
    defaults = (*DEFAULTS[hook], *(extras[name] for name in rest))
    copy = FunctionType(code, plain.__globals__, plain.__name__, defaults, plain.__closure__)
    return MethodType(copy, function.__self__) if isinstance(function, MethodType) else copy


def _picking(
    function: Function,
    parameters: Mapping[str, inspect.Parameter],
    known: tuple[str, ...],
    extras: tuple[object, ...],
) -> Function:
    """A function that takes all of the hook's arguments, and passes on those that are wanted."""
    in_order = (name for name, x in parameters.items() if x.kind <= x.POSITIONAL_OR_KEYWORD)
    places = [known.index(name) for name in takewhile(known.__contains__, in_order)]
    named = {name: known.index(name) for name in [*parameters][len(places) :] if name in known}

    def by_place_and_name(*given: object) -> Any:
        values = given + extras
        keywords = {name: values[place] for name, place in named.items()}
        return function(*[values[place] for place in places], **keywords)

    if named:
        return by_place_and_name
    if not places:
        return lambda *_: function()
    pick = itemgetter(*places)
    if len(places) == 1:
        return lambda *given: function(pick(given + extras))
    return lambda *given: function(*pick(given + extras))

"""Registers plugins with pluggy, and resolves each hook once into a plain function.

pluggy settles the order of the answers, and runs any hook that has a wrapper. The rest are called
directly, as a call through pluggy costs about as much as a whole decision should.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any, cast

import pluggy

from pinochle_rules.core.adaptor import ARGUMENTS, adapt, is_first, mistake
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.hookspecs import PROJECT, Hooks, hookimpl
from pinochle_rules.core.plugins import Plugin
from pinochle_rules.core.tracer import Tracer
from pinochle_rules.core.words import suggest

if TYPE_CHECKING:
    from pinochle_rules.core.rules import Rules


class Dispatch:
    """The plugin manager of one `Rules`."""

    def __init__(
        self, rules: "Rules", plugins: Sequence[tuple[Plugin, object]], tracer: Tracer | None
    ) -> None:
        self._tracer = tracer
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
            function = _resolve(self.manager.subset_hook_caller(name, left_out))
            if self._tracer and name in self._tracer.hooks and (plugins := self.answering(name)):
                function = self._tracer.hook(name, function, plugins)
            setattr(hooks, name, function)
        return cast(Hooks, hooks)

    def alone(self, plugin: str, hook: str) -> Callable[..., Any]:
        """One hook as a function, with only that plugin's part in it."""
        others = [part for name, own in self.parts.items() if name != plugin for part in own]
        return _resolve(self.manager.subset_hook_caller(hook, others))

    def _register(self, rules: "Rules", plugin: Plugin, options: object) -> None:
        parts = self.parts[plugin.name] = []
        # A table of options may bring hooks of its own, which is how a variant is put together.
        for source in (*_tables(options), plugin.code):
            for attribute, hook, marks in self._implementations(plugin, source):
                adaptor = adapt(rules, plugin, options, hook, getattr(source, attribute), marks)
                if self._tracer and hook in self._tracer.hooks:
                    adaptor = self._tracer.plugin(plugin.name, hook, adaptor, marks["wrapper"])
                part = _Namespace()
                order = {mark: marks[mark] for mark in ("wrapper", "tryfirst", "trylast")}
                setattr(part, hook, hookimpl(adaptor, **order))
                self.manager.register(part, f"{plugin.name}/{len(parts)}")
                parts.append(part)
        if not parts:
            raise mistake(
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
                    raise mistake(plugin, attribute, "is not marked. Put @hookimpl above it.")
                continue
            hook = marks["specname"] or attribute
            if hook in ARGUMENTS:
                yield attribute, hook, marks
            elif not marks["optionalhook"]:
                hint = suggest(f"pinochle_{hook.removeprefix('pinochle_')}", ARGUMENTS)
                raise mistake(plugin, hook, f"is not a hook. {hint}")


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
        if caller.name == "pinochle_perform":
            return None
        raise PluginError(
            f"Nothing answers {caller.name}. The variant must, or one of its tables of options.",
            "no_answer",
            hook=caller.name,
        )

    if any(impl.wrapper for impl in impls):
        return through_pluggy
    if not is_first(caller.name):
        return ask_every
    return functions[0] if len(functions) == 1 else ask_first

"""Registers plugins with pluggy, and resolves each hook once into a plain function.

pluggy settles the order of the answers, and runs any hook that is wrapped or traced. The rest are
called directly, as a call through pluggy costs about as much as a whole decision should.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any, cast

import pluggy

from pinochle_rules.core.actions import Action
from pinochle_rules.core.adaptor import ARGUMENTS, Part, adapt, mistake
from pinochle_rules.core.compose import Screen, alone, compose, needs_answer, no_answer, screen
from pinochle_rules.core.deal import Deal, with_offers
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
        self._rules, self._tracer = rules, tracer
        self.manager = pluggy.PluginManager(PROJECT)
        self.manager.add_hookspecs(Hooks)
        self.parts: dict[str, list[object]] = {}
        self._adapted: dict[object, Part] = {}
        for plugin, options in plugins:
            self._register(rules, plugin, options)

    def answering(self, hook: str) -> list[str]:
        """The names of the plugins that implement a hook."""
        parts = [impl.plugin for impl in getattr(self.manager.hook, hook).get_hookimpls()]
        return [name for name, own in self.parts.items() if any(part in parts for part in own)]

    def resolve(self, without: Collection[str] = ()) -> dict[str, Any]:
        """The `hooks` and `_screen` of a `Rules`, leaving out the plugins named."""
        left_out = [part for name in without for part in self.parts[name]]
        hooks = _Namespace()
        for name in ARGUMENTS:
            function = self._function(self._caller(name, left_out))
            if self._is_traced(name) and self._tracer and (plugins := self.answering(name)):
                function = self._tracer.hook(name, function, plugins)
            setattr(hooks, name, function)
        offering = self._direct(self._caller("pinochle_offer", left_out))
        forbidding = self._direct(self._caller("pinochle_forbid", left_out))
        if offering is None or forbidding is None:
            return {"hooks": hooks, "_screen": _asking(cast(Hooks, hooks))}
        is_needed = offering or forbidding
        screened = screen(offering, forbidding, self._rules) if is_needed else None
        return {"hooks": hooks, "_screen": screened}

    def alone(self, plugin: str, hook: str) -> Callable[..., Any]:
        """One hook as a function, with only that plugin's part in it."""
        others = [part for name, own in self.parts.items() if name != plugin for part in own]
        return self._function(self._caller(hook, others))

    def _caller(self, hook: str, left_out: Sequence[object]) -> pluggy.HookCaller:
        return self.manager.subset_hook_caller(hook, left_out)

    def _is_traced(self, hook: str) -> bool:
        return self._tracer is not None and hook in self._tracer.hooks

    def _direct(self, caller: pluggy.HookCaller) -> list[Part] | None:
        """The parts of a hook in the order of asking, or None if pluggy must run it."""
        parts = [self._adapted[impl.plugin] for impl in reversed(caller.get_hookimpls())]
        is_involved = self._is_traced(caller.name) or any(part.wraps for part in parts)
        return None if parts and is_involved else parts

    def _function(self, caller: pluggy.HookCaller) -> Callable[..., object]:
        if (parts := self._direct(caller)) is not None:
            return compose(caller.name, parts, self._rules)
        given, needs_one = ARGUMENTS[caller.name], needs_answer(caller.name)

        def through_pluggy(*args: object, **kwargs: object) -> object:
            answer = caller(**dict(zip(given, args, strict=False)), **kwargs)
            return no_answer(caller.name) if answer is None and needs_one else answer

        return through_pluggy

    def _register(self, rules: "Rules", plugin: Plugin, options: object) -> None:
        parts = self.parts[plugin.name] = []
        # A table of options may bring hooks of its own, which is how a variant is put together.
        for source in (*_tables(options), plugin.code):
            for attribute, hook, marks in self._implementations(plugin, source):
                adapted = adapt(rules, plugin, options, hook, getattr(source, attribute), marks)
                adaptor = alone(hook, adapted, rules)
                if self._tracer and hook in self._tracer.hooks:
                    adaptor = self._tracer.plugin(plugin.name, hook, adaptor, marks["wrapper"])
                part = _Namespace()
                order = {mark: marks[mark] for mark in ("wrapper", "tryfirst", "trylast")}
                setattr(part, hook, hookimpl(adaptor, **order))
                self.manager.register(part, f"{plugin.name}/{len(parts)}")
                parts.append(part)
                self._adapted[part] = adapted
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


def _asking(hooks: Hooks) -> Screen:
    def screened(actions: tuple[Action, ...], deal: Deal) -> tuple[Action, ...]:
        offered = with_offers(actions, hooks.pinochle_offer(deal))
        return tuple([each for each in offered if not hooks.pinochle_forbid(each, deal)])

    return screened

"""The plugins of one table, made ready for the referee."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from itertools import chain
from typing import Any, cast

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.frozen import Frozen, fill
from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.host import calls
from pinochle_rules.core.host.attribution import Attribution
from pinochle_rules.core.host.audit import checked_actions, run_and_audit
from pinochle_rules.core.host.calls import ACTING, Arguments, HookImpl, Listener, join
from pinochle_rules.core.host.facts import read_facts
from pinochle_rules.core.host.register import (
    is_shipped_variant,
    refuse_idle_hooks,
    register,
    sources_of,
    typo_of,
)
from pinochle_rules.core.phases import LoadedPhase, Phase, Phases
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.tally import Facts
from pinochle_rules.text.phrases import quote, series

_PHASE_METHODS = [name for name, x in vars(Phase).items() if callable(x) and name[0] != "_"]


class _Hooks(Frozen):
    """Has a function for each hook."""


class PluginHost(Attribution):
    """The hooks and phases of a variant and its house rules, each given as its code and options."""

    phases: Mapping[str, LoadedPhase]
    """In order, by name. They are there once `load_phases` has run."""

    def __init__(
        self,
        rules: ResolvedRules,
        plugins: Mapping[str, tuple[object, object]],
        listener: Listener | None,
        with_hooks: Callable[[Any], ResolvedRules],
    ) -> None:
        self._rules, self._owners = rules, dict[type, str]()
        self._sources = [x for plugin in plugins.values() for x in sources_of(*plugin)]
        impls = register(rules, plugins)
        impls["pinochle_phases"] = [*map(self._noting_owners, impls["pinochle_phases"])]
        self.names, self.impls, self.with_hooks = [*plugins], impls, with_hooks
        self.hooks = cast(Hooks, _Hooks())
        traced = listener.hooks if listener else frozenset()
        for hook, own in impls.items():
            if listener and own and hook in traced:
                call = listener.whole_hook(hook, join(hook, own, listener), self.answering(hook))
            else:
                call = join(hook, own)
            fill(self.hooks, **{hook: call})
        filters = impls["pinochle_offer"] + impls["pinochle_forbid"]
        is_traced = bool(traced & {"pinochle_offer", "pinochle_forbid"})
        self.action_filter = calls.action_filter(self.hooks, filters, is_traced)
        self.implemented = frozenset(hook for hook, own in impls.items() if own)
        self.perform = calls.performer(self.hooks, self.implemented)

    def load_phases(self) -> Phases:
        """Ask for the phases, and make them ready to run."""
        phases, following, loaded = self.hooks.pinochle_phases(), None, []
        for phase in reversed([*phases]):
            loaded.append(following := self._load(phase, following))
        self.phases = {each.name: each for each in reversed(loaded)}
        return phases

    @cached_property
    def labels(self) -> dict[Action, str | None]:
        """The actions that plugins declare, each with its label if it has one."""
        answers: list[Any] = self.hooks.pinochle_all_actions()
        return dict(chain(*(each.items() for each in sorted(answers, key=list))))

    def label(self, phase: Phase, action: Action) -> str:
        """An action in words that fit after "You can't"."""
        return self.labels.get(action) or phase.label(action)

    def read_facts(self, facts: object) -> Facts:
        """Facts as their plugins declare them. Raises `ValueError` for any that is not."""
        return read_facts(self._rules, facts)

    def actions_of_plugin(self, plugin: str) -> list[Action]:
        """The actions that one plugin declares."""
        own = [impl for impl in self.impls["pinochle_all_actions"] if impl.plugin == plugin]
        return list(chain(*join("pinochle_all_actions", own)()))

    def actions_of_phase(self, loaded: LoadedPhase) -> list[Action]:
        """Every action that one phase can offer."""
        try:
            return list(map(Action, loaded.phase.all_actions(self._rules)))
        except Exception as error:
            loaded.fail(error)

    def _noting_owners(self, impl: HookImpl) -> HookImpl:
        """A phase belongs to the first plugin whose answer has its class."""

        def check(answer: Any, arguments: Arguments) -> Phases | None:
            phases: Phases | None = impl.check(answer, arguments)
            for phase in phases or ():
                self._owners.setdefault(type(phase), impl.plugin)
            return phases

        return replace(impl, check=check, is_trusted=False)

    def _load(self, phase: Phase, following: LoadedPhase | None) -> LoadedPhase:
        owner, where = self._owners[type(phase)], f"the phase {quote(phase.name)}"
        suspects = self.house_rules_with(*ACTING, "pinochle_offer")
        if owner == self._rules.variant and suspects:
            where += f", perhaps misled by {series(map(quote, suspects), 'or')}"
        start, apply = phase.start, phase.apply
        actions: Any = phase.legal_actions
        if not is_shipped_variant(phase):
            refuse_idle_hooks(owner, phase, self._sources)
            start, apply = (partial(run_and_audit, phase, name) for name in ("start", "apply"))
            actions = partial(checked_actions, phase)
        quiet = frozenset(x for x in ("", *phase.verbs) if not self._is_watched(phase.name, x))
        loaded = LoadedPhase(
            phase.name, phase.verbs, phase, start, actions, apply, following, owner, where, quiet
        )
        if typo := _misspelt_method(type(phase)):
            loaded.fail(TypeError(typo))
        return loaded

    def _is_watched(self, phase: str, verb: str) -> bool:
        hooks = ("before_action", "perform", "after_action") if verb else ("offer", "forbid")
        marks = [impl.when for hook in hooks for impl in self.impls[f"pinochle_{hook}"]]
        # The referee looks out for a first lead only where actions are offered.
        return any(not each or each.holds_in(phase, verb, bool(verb)) for each in marks)


def _misspelt_method(kind: type[Phase]) -> str | None:
    """A method with a misspelt name would never be called, and nothing would say so."""
    left = [name for name in _PHASE_METHODS if getattr(kind, name) is getattr(Phase, name)]
    for name in () if is_shipped_variant(kind) else dir(kind):
        if (meant := typo_of(name, left)) and callable(getattr(kind, name)):
            return (
                f"Nothing calls {name} in the phase {quote(kind.name)}. Did you mean "
                f"{quote(meant)}? If it is a helper, start its name with an underscore."
            )
    return None

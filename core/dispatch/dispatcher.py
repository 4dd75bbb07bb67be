"""The plugins of one table, made ready for the referee."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from inspect import signature
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.dispatch import audit, calls
from pinochle_rules.core.dispatch.answers import checker
from pinochle_rules.core.dispatch.calls import Arguments, HookImpl, Listener, join
from pinochle_rules.core.dispatch.only import Moment, is_due
from pinochle_rules.core.dispatch.register import (
    is_shipped_variant,
    refuse_idle_hooks,
    register,
    sources_of,
    typo_of,
)
from pinochle_rules.core.frozen import Frozen, fill
from pinochle_rules.core.hookspecs import ACTING, Hooks
from pinochle_rules.core.phases import LoadedPhase, Phase, Phases
from pinochle_rules.core.text.phrases import quote, series

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

_PHASE_METHODS = [name for name, x in vars(Phase).items() if callable(x) and name[0] != "_"]
_FILTERS = ("pinochle_offer", "pinochle_forbid")
_AROUND_AN_ACTION = ("pinochle_before_action", "pinochle_perform", "pinochle_after_action")
_ADD_TO_TALLY = {"pinochle_all_facts", "pinochle_all_declarations", "pinochle_tally"}
_UP_TO_THE_BID = (
    "pinochle_side_counters",
    "pinochle_drop_meld",
    "pinochle_drop_counters",
    "pinochle_bid_made",
)


class _Hooks(Frozen):
    """Has a function for each hook."""


class Dispatcher:
    """The hooks and phases of a variant and its house rules.

    Args:
        rules: The rules that are being loaded, for the hooks that ask for them.
        plugins: The code and the options of each plugin, by its name. The variant comes first.
        built: The hooks that have been built from each plugin's declarations.
        listener: What hears the calls, if the rules are traced.
        with_hooks: Gives the same rules with other hooks, for finding the plugin behind an error.
    """

    phases: Mapping[str, LoadedPhase]
    """In order, by name. They are there once `load_phases` has run."""

    def __init__(
        self,
        rules: Rules,
        plugins: Mapping[str, tuple[object, object]],
        built: Mapping[str, Sequence[calls.Function]],
        listener: Listener | None,
        with_hooks: Callable[[Any], Rules],
    ) -> None:
        self._rules, self.names, self.with_hooks = rules, [*plugins], with_hooks
        self._owners: dict[tuple[type, str], str] = {}
        self._sources = [x for plugin in plugins.values() for x in sources_of(*plugin)]
        self.impls = impls = register(rules, plugins, built)
        impls["pinochle_phases"] = [*map(self._noting_owners, impls["pinochle_phases"])]
        self.implemented = frozenset(hook for hook, own in impls.items() if own)

        self.hooks = cast(Hooks, _Hooks())
        traced = listener.hooks if listener else frozenset()
        for hook, own in impls.items():
            if listener and own and hook in traced:
                call = listener.whole_hook(hook, join(hook, own, listener), self.answering(hook))
            else:
                call = join(hook, own)
            fill(self.hooks, **{hook: calls.with_defaults(hook, call, own)})
        filters = [impl for hook in _FILTERS for impl in impls[hook]]
        is_traced = any(hook in traced for hook in _FILTERS)
        self.action_filter = calls.action_filter(self.hooks, filters, self._filters_due, is_traced)
        self.perform = calls.performer(self.hooks, self.implemented)

    def load_phases(self) -> Phases:
        """Ask for the phases, and make them ready to run."""
        phases = self._listed = self.hooks.pinochle_phases()
        loaded, following = [], None
        for phase in reversed([*phases]):
            following = self._load(phase, following)
            loaded.append(following)
        self.phases = {each.name: each for each in reversed(loaded)}
        return phases

    def answering(self, *hooks: str) -> list[str]:
        """The plugins that implement any of these hooks."""
        found = {impl.plugin for hook in hooks for impl in self.impls[hook]}
        return [name for name in self.names if name in found]

    def house_rules_with(self, *hooks: str) -> list[str]:
        return [name for name in self.answering(*hooks) if name != self._rules.variant]

    @cached_property
    def hooks_ahead(self) -> Hooks:
        """The first stages of the score, for a deal that is not over.

        A house rule that adds to the tally is left out, as what it goes by may be yet to come.
        """
        late = [x for x in self.names[1:] if _ADD_TO_TALLY.intersection(self.written_by(x))]
        hooks = cast(Hooks, _Hooks())
        for hook in _UP_TO_THE_BID:
            fill(hooks, **{hook: join(hook, [x for x in self.impls[hook] if x.plugin not in late])})
        # Until the play is over, nobody can tell which part of a side's meld will be lost.
        fill(hooks, pinochle_drop_some_meld=join("pinochle_drop_some_meld", []))
        return hooks

    @cached_property
    def labels(self) -> dict[Action, str | None]:
        """The actions that plugins declare, each with its label if it has one."""
        answers: list[Any] = self.hooks.pinochle_all_actions()
        return dict(chain(*(each.items() for each in sorted(answers, key=list))))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The verbs of all the phases, and of the actions that plugins declare."""
        of_phases = [verb for phase in self.phases.values() for verb in phase.verbs]
        return frozenset([*of_phases, *(action.verb for action in self.labels)])

    def label(self, loaded: LoadedPhase, action: Action) -> str:
        """An action in words that fit after "You can't"."""
        try:
            label = self.labels.get(action) or loaded.phase.label(action)
            if label is None and action.verb not in loaded.verbs:
                return Phase().label(action)  # A phase need only know its own actions.
            return audit.need_text(label, "label")
        except Exception as error:
            loaded.fail(error)

    def answers_of(self, plugin: str, hook: str) -> list[Any]:
        """All that one plugin lists in a hook such as `pinochle_all_actions`."""
        own = [impl for impl in self.impls[hook] if impl.plugin == plugin]
        return list(chain(*join(hook, own)()))

    def written_by(self, plugin: str) -> tuple[str, ...]:
        """The hooks that one plugin has functions of its own for."""
        return tuple(
            hook
            for hook, impls in self.impls.items()
            if any(impl.plugin == plugin and not impl.is_built for impl in impls)
        )

    def actions_of_phase(self, loaded: LoadedPhase) -> list[Action]:
        """Every action that one phase can offer."""
        try:
            return list(map(Action, loaded.phase.all_actions(self._rules)))
        except Exception as error:
            loaded.fail(error)

    def description_of_phase(self, loaded: LoadedPhase) -> Mapping[str, list[str]]:
        """The lines that a phase has for `rules.describe()`, by heading."""
        method = getattr(loaded.phase, "pinochle_describe", None)
        if method is None:
            return {}
        arguments = dict.fromkeys(signature(method).parameters, self._rules)
        if arguments.keys() - {"rules"}:
            return {}  # It needs its plugin's options, so it is asked as a hook or not at all.
        try:
            answer = method(**arguments)
        except Exception as error:
            loaded.fail(error)
        check = checker(self._rules, loaded.owner, "pinochle_describe", is_wrapper=False)
        return check(answer, ()) or {}

    def _noting_owners(self, impl: HookImpl) -> HookImpl:
        """A phase belongs to the first plugin whose answer has its class and its name."""

        def check(answer: Any, arguments: Arguments) -> Phases | None:
            phases: Phases | None = impl.check(answer, arguments)
            for phase in phases or ():
                self._owners.setdefault((type(phase), phase.name), impl.plugin)
            return phases

        return replace(impl, check=check, is_trusted=False)

    def _load(self, phase: Phase, following: LoadedPhase | None) -> LoadedPhase:
        owner, where = self._owners[type(phase), phase.name], f"the phase {quote(phase.name)}"
        suspects = self.house_rules_with(*ACTING, "pinochle_offer")
        if owner == self._rules.variant and suspects:
            where += f", perhaps misled by {series(map(quote, suspects), 'or')}"
        loaded = LoadedPhase(
            name=phase.name,
            verbs=phase.verbs,
            phase=phase,
            start=phase.start,
            legal_actions=cast(Any, phase.legal_actions),  # A shipped phase lists no text.
            apply=phase.apply,
            prompt=phase.prompt,
            following=following,
            owner=owner,
            where=where,
            is_filtered=bool(self._filters_due(Moment(phase.name))),
            quiet_verbs=frozenset(
                verb
                for verb in phase.verbs
                if not self._is_due(_AROUND_AN_ACTION, Moment(phase.name, verb, first_lead=True))
            ),
        )
        if is_shipped_variant(phase):
            return loaded
        refuse_idle_hooks(owner, phase, self._sources)
        if typo := _misspelt_method(type(phase)):
            loaded.fail(TypeError(typo))
        return replace(
            loaded,
            start=partial(audit.run_and_audit, phase, "start"),
            legal_actions=partial(audit.checked_actions, phase),
            apply=partial(audit.run_and_audit, phase, "apply"),
            prompt=partial(audit.checked_prompt, phase),
        )

    def _filters_due(self, now: Moment) -> list[HookImpl]:
        """With nothing on offer, a shipped phase has no action for a hook on another verb."""
        offers, forbids = (
            [x for x in self.impls[hook] if is_due(x.when, now)] for hook in _FILTERS
        )
        phase = self._listed[now.phase]
        if offers or not is_shipped_variant(phase):
            return offers + forbids
        return [x for x in forbids if not x.when or x.when.verb in ("", *phase.verbs)]

    def _is_due(self, hooks: tuple[str, ...], now: Moment) -> bool:
        return any(is_due(impl.when, now) for hook in hooks for impl in self.impls[hook])


def _misspelt_method(kind: type[Phase]) -> str | None:
    """A method with a misspelt name would never be called, and nothing would say so."""
    left = [name for name in _PHASE_METHODS if getattr(kind, name) is getattr(Phase, name)]
    for name in dir(kind):
        if (meant := typo_of(name, left)) and callable(getattr(kind, name)):
            return (
                f"Nothing calls {name} in the phase {quote(kind.name)}. Did you mean "
                f"{quote(meant)}? If it is a helper, start its name with an underscore."
            )
    return None

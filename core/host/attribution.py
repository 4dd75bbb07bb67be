"""Finds the plugin behind something that went wrong, by adding the plugins one at a time.

It is slow, and runs only on the way to an error.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.host.calls import ACTING, HookImpl, join
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.text.phrases import quote, series


class Attribution:
    """The part of a host that names plugins in errors."""

    names: Sequence[str]
    """The variant, and then the house rules."""
    impls: Mapping[str, Sequence[HookImpl]]
    with_hooks: Callable[[Any], ResolvedRules]
    """Gives the same rules with other hooks."""

    def answering(self, *hooks: str) -> list[str]:
        """The plugins that implement any of these hooks."""
        found = {impl.plugin for hook in hooks for impl in self.impls[hook]}
        return [name for name in self.names if name in found]

    def house_rules_with(self, *hooks: str) -> list[str]:
        return [name for name in self.answering(*hooks) if name != self.names[0]]

    def narrowed_by(self, deal: Deal, action: Action) -> str | None:
        """The house rule that took `action` off the phase's list, or else last changed the list."""
        took = changed = before = None
        for name, so_far in self._one_at_a_time(deal):
            actions = tuple(deal._phase.legal_actions(so_far))
            if before is not None and actions != before:
                changed = name
                took = name if action in before else took
            before = actions
        owner = deal._phase.owner
        return took or changed or (None if owner == deal.rules.variant else owner)

    def not_performed(self, deal: Deal, action: Action) -> PluginError:
        """The error for a legal action that neither a plugin nor the phase carries out."""
        offering = (name for name, each in self._one_at_a_time(deal) if action in each.offered())
        plugin = self._or_owner(next(offering, None), deal)
        return PluginError(
            f"Plugin {quote(plugin)} offers {quote(action)}, and nothing carries it out. "
            "Do that in pinochle_perform and return True, or add it to the verbs of its phase.",
            "not_performed",
            plugin=plugin,
            action=action,
        )

    def no_legal_action(self, deal: Deal) -> PluginError:
        """The error for a turn in which the seat to act can do nothing."""
        names = self._in_the_way(deal)
        return PluginError(
            f"Seat {deal.to_act} has no legal action in the phase {quote(deal.phase)}, because of "
            f"{series(map(quote, names))}. A rule must leave a player something to do.",
            "no_legal_action",
            plugin=names[0],
            plugins=tuple(names),
            seat=deal.to_act,
            phase=deal.phase,
        )

    def _in_the_way(self, deal: Deal) -> list[str]:
        variant, forbid = self.names[0], deal.rules.hooks.pinochle_forbid
        objections = [x for action in deal.offered() for x in forbid(action, deal)]
        if objecting := {getattr(objection, "plugin", None) for objection in objections} - {None}:
            return [name for name in self.names if name in objecting]
        emptying = (name for name, each in self._one_at_a_time(deal) if not each.offered())
        if (plugin := self._or_owner(next(emptying, None), deal)) != variant:
            return [plugin]
        # The variant's own phase has nothing to offer, so something has changed the deal under it.
        return self.house_rules_with(*ACTING, "pinochle_phases") or [variant]

    def _or_owner(self, name: str | None, deal: Deal) -> str:
        """What happens with the variant's hooks alone is the doing of the phase's owner."""
        return deal._phase.owner if name is None or name == self.names[0] else name

    def _one_at_a_time(self, deal: Deal) -> Iterator[tuple[str, Deal]]:
        """The deal under the variant's hooks alone, and then with each house rule's added."""
        for count, name in enumerate(self.names, 1):
            hooks = {
                hook: join(hook, [impl for impl in impls if impl.plugin in self.names[:count]])
                for hook, impls in self.impls.items()
            }
            yield name, replace(deal, rules=self.with_hooks(SimpleNamespace(**hooks)))

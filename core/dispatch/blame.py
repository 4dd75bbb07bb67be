"""Finds the plugin behind something that went wrong, by adding the plugins one at a time.

It is slow, and runs only on the way to an error.
"""

from collections.abc import Callable, Iterator
from types import SimpleNamespace

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.dispatch.calls import join, with_defaults
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.hookspecs import ACTING
from pinochle_rules.core.text.phrases import quote, series


def narrowed_by(deal: Deal, action: Action) -> str | None:
    """The house rule that took `action` off the phase's list, or else last changed the list."""
    took = changed = before = None
    for name, so_far in _one_at_a_time(deal):
        actions = tuple(deal._phase.legal_actions(so_far))
        if before is not None and actions != before:
            changed = name
            took = name if action in before else took
        before = actions
    owner = deal._phase.owner
    return took or changed or (None if owner == deal.rules.variant else owner)


def not_performed(deal: Deal, action: Action) -> PluginError:
    """The error for a legal action that neither a plugin nor the phase carries out."""
    plugin = _first_to_make(deal, lambda so_far: action in so_far.offered())
    return PluginError(
        f"Plugin {quote(plugin)} offers {quote(action)}, and nothing carries it out. "
        "Do that in pinochle_perform and return True, or add it to the verbs of its phase.",
        "not_performed",
        plugin=plugin,
        action=action,
    )


def no_legal_action(deal: Deal) -> PluginError:
    """The error for a turn in which the seat to act can do nothing."""
    names = _in_the_way(deal)
    return PluginError(
        f"Seat {deal.to_act} has no legal action in the phase {quote(deal.phase)}, because of "
        f"{series(map(quote, names))}. A rule must leave a player something to do.",
        "no_legal_action",
        plugin=names[0],
        plugins=tuple(names),
        seat=deal.to_act,
        phase=deal.phase,
    )


def _in_the_way(deal: Deal) -> list[str]:
    variant, dispatcher = deal.rules.variant, deal.rules._dispatcher
    objecting = {
        getattr(objection, "plugin", None)
        for action in deal.offered()
        for objection in deal.rules.hooks.pinochle_forbid(action, deal)
    }
    if names := [name for name in dispatcher.names if name in objecting]:
        return names
    plugin = _first_to_make(deal, lambda so_far: not so_far.offered())
    if plugin != variant:
        return [plugin]
    # The variant's own phase has nothing to offer, so something has changed the deal under it.
    return dispatcher.house_rules_with(*ACTING, "pinochle_phases") or [variant]


def _first_to_make(deal: Deal, is_so: Callable[[Deal], bool]) -> str:
    """The first house rule under which the test holds, or else the plugin that owns the phase."""
    name = next((name for name, so_far in _one_at_a_time(deal) if is_so(so_far)), None)
    return deal._phase.owner if name is None or name == deal.rules.variant else name


def _one_at_a_time(deal: Deal) -> Iterator[tuple[str, Deal]]:
    """The deal under the variant's hooks alone, and then with each house rule's added."""
    dispatcher = deal.rules._dispatcher
    for count, name in enumerate(dispatcher.names, 1):
        hooks = {}
        for hook, impls in dispatcher.impls.items():
            so_far = [impl for impl in impls if impl.plugin in dispatcher.names[:count]]
            hooks[hook] = with_defaults(hook, join(hook, so_far), so_far)
        yield name, replace(deal, rules=dispatcher.with_hooks(SimpleNamespace(**hooks)))

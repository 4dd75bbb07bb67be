"""Finds the plugin behind something that went wrong, by trying the rules one plugin at a time.

It is slow, and runs only on the way to an error.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NoReturn

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.adaptor import ACTING
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.frozen import fill
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.plugins import failure
from pinochle_rules.core.words import quote, series

if TYPE_CHECKING:
    from pinochle_rules.core.rules import Rules


def raise_from_phase(rules: "Rules", phase: Phase, error: Exception) -> NoReturn:
    if isinstance(error, PluginError):
        raise error
    owner, where = owner_of(rules, phase), f"the phase {quote(phase.name)}"
    suspects = _answering(rules, *ACTING, "pinochle_offer")
    if owner == rules.variant and suspects:
        where += f", perhaps misled by {series(map(quote, suspects), 'or')}"
    raise failure(owner, where, error)


def narrowed_by(deal: Deal, action: Action) -> str | None:
    """The house rule that took `action` off the phase's list, or else last changed the list."""
    took = changed = before = None
    for name, rules in _plugin_by_plugin(deal.rules):
        actions = tuple(deal._phase.legal_actions(replace(deal, rules=rules)))
        if before is not None and actions != before:
            changed = name
            took = name if action in before else took
        before = actions
    owner = owner_of(deal.rules, deal._phase)
    return took or changed or (None if owner == deal.rules.variant else owner)


def not_performed(deal: Deal, action: Action) -> PluginError:
    offering = (
        name
        for name, rules in _plugin_by_plugin(deal.rules)
        if action in replace(deal, rules=rules).offered()
    )
    plugin = next(offering, deal.rules.variant)
    if plugin == deal.rules.variant:
        plugin = owner_of(deal.rules, deal._phase)
    return PluginError(
        f"Plugin {quote(plugin)} offers {quote(action)}, and nothing carries it out. "
        "Do that in pinochle_perform and return True, or add it to the verbs of its phase.",
        "not_performed",
        plugin=plugin,
        action=action,
    )


def stuck(deal: Deal) -> PluginError:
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
    rules = deal.rules
    house = [plugin.name for plugin in rules.plugins]
    objections = [x for each in deal.offered() for x in rules.hooks.pinochle_forbid(each, deal)]
    if objecting := {getattr(objection, "plugin", None) for objection in objections} - {None}:
        return [name for name in house if name in objecting]
    for name, partial in _plugin_by_plugin(rules):
        if not replace(deal, rules=partial).legal_actions():
            culprit = owner_of(rules, deal._phase) if name == rules.variant else name
            if culprit != rules.variant:
                return [culprit]
            break
    # The variant's own phase has nothing to offer, so something has changed the deal under it.
    return _answering(rules, *ACTING, "pinochle_phases") or [rules.variant]


def _answering(rules: "Rules", *hooks: str) -> list[str]:
    """The house rules that implement any of these hooks."""
    names = {name for hook in hooks for name in rules._dispatch.answering(hook)}
    return [plugin.name for plugin in rules.plugins if plugin.name in names]


def owner_of(rules: "Rules", phase: Phase) -> str:
    owners = (
        name
        for name, partial in _plugin_by_plugin(rules)
        if type(phase) in map(type, partial.hooks.pinochle_phases())
    )
    return next(owners, rules.variant)


def _plugin_by_plugin(rules: "Rules") -> Iterator[tuple[str, "Rules"]]:
    """The rules as they stand after the variant, and then after each house rule."""
    names = [plugin.name for plugin in rules.all_plugins]
    for count, name in enumerate(names, 1):
        partial = object.__new__(type(rules))
        fill(partial, **vars(rules) | rules._dispatch.resolve(without=names[count:]))
        yield name, partial

"""The second step of loading: finds the variant and the house rules that the layers name."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.text.name_spelling import respell
from pinochle_rules.core.text.phrases import nearest, quote, suggest
from pinochle_rules.rules.clashes import Chosen
from pinochle_rules.rules.finder import Finder, is_shipped_preset
from pinochle_rules.rules.options import Given, convert, problem, under
from pinochle_rules.rules.own_rules import own_rules
from pinochle_rules.rules.plugin import Plugin
from pinochle_rules.rules.switches import states, tables_by_name


def select(layers: Sequence[Given], finder: Finder) -> list[Chosen]:
    """The variant and then the house rules, each with the tables that give its options."""
    variant = _variant(finder, under(layers, "variant"))
    switched_on = _switched_on(finder, layers)
    for name, supplied in finder.switched_on.items():
        if supplied.is_variant and name != variant.name:
            raise RulesError(
                f"The variant {quote(name)} is passed in, but these rules play {variant.name}. "
                f"Give {name} as the rules too, or as the variant of a rules file.",
                "conflict",
                plugin=name,
                other=variant.name,
            )
    # A variant that is loaded or extended by its name is a layer of its own.
    named_in = [source for source, _ in layers if source != variant.name]
    chosen = [Chosen(variant, named_in[0] if named_in else None, layers)]
    for name, tables in switched_on.items():
        owner = finder.owner_meant(name, [source for source, _ in tables])
        plugin = finder.find(name, "plugin", owner=owner)
        source = tables[-1].source if tables else None
        if not isinstance(plugin, Plugin) or name == variant.name:
            raise _unknown_plugin(finder, source or layers[-1].source, name)
        chosen.append(Chosen(plugin, source, tables or [Given(layers[-1].source, {})]))
    return [*chosen, *own_rules(layers, finder, chosen)]


def _spelled(finder: Finder, kind: Literal["variant", "plugin"], source: str, word: str) -> str:
    if is_shipped_preset(source):
        return word
    name = respell(word, finder.owners)
    return name if name in finder.owners else finder.spelled(word, kind)


def _variant(finder: Finder, given: list[Given]) -> Plugin:
    name, *others = [
        _spelled(finder, "variant", x.source, convert(x, str, ("variant",))) for x in given
    ]
    owner = finder.owner_meant(name, [source for source, _ in given])
    variant = finder.find(name, "variant", owner=owner)
    if not isinstance(variant, Plugin):
        is_preset = finder.find(finder.spelled(name, "preset"), "preset")
        hint = suggest(name, finder.names("variant"))
        hint = f"It is a preset: write extends = {quote(name)}." if is_preset else hint
        words = f"{quote(name)} is not a variant. {hint}"
        raise problem(given[0].source, ("variant",), words, "unknown_variant", name=name)
    for (source, _), other in zip(given[1:], others, strict=True):
        if other != name:
            words = f"is {quote(other)}, but these rules extend {name}. Keep only one of them."
            raise problem(source, ("variant",), words, "bad_value", value=other)
    return variant


def _switched_on(finder: Finder, layers: Sequence[Given]) -> dict[str, list[Given]]:
    """Each house rule's tables, in the order in which the files first name them.

    One that was passed in, and that no file names, has none.
    """
    named = tables_by_name(under(layers, "plugins"), "plugins", partial(_spelled, finder, "plugin"))
    for name, plugin in finder.switched_on.items():
        if not plugin.is_variant:
            named.setdefault(name, [])
    switched_on = {}
    for name, tables in named.items():
        are_on = states(tables, ("plugins", name))
        if not are_on or are_on[-1]:
            switched_on[name] = tables
        elif not any(are_on) and name not in finder.names("plugin"):
            # A misspelt name would leave on the plugin that was meant.
            raise _unknown_plugin(finder, tables[-1].source, name, also=named.keys() - {name})
    return switched_on


def _unknown_plugin(finder: Finder, source: str, name: str, also: Iterable[str] = ()) -> RulesError:
    hint = nearest(name, [*finder.names("plugin"), *sorted(also)])
    if not hint or quote(name) in hint:
        hint = "Install its package, or pass it in with plugins= or --plugin."
    words = f"is not a known house rule. {hint}"
    error = problem(source, ("plugins", name), words, "unknown_plugin")
    error.plugin = name
    return error

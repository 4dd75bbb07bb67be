"""Part of the second step of loading: makes a house rule of each `[rule.NAME]`."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from pinochle_rules.core.text.name_spelling import fold_name
from pinochle_rules.core.text.phrases import suggest
from pinochle_rules.core.version import __version__
from pinochle_rules.fileio import limits
from pinochle_rules.rules.clashes import Chosen
from pinochle_rules.rules.finder import DISTRIBUTION, Finder
from pinochle_rules.rules.options import Given, OptionReader, problem, to_table, under
from pinochle_rules.rules.plugin import OWN_RULES, Plugin
from pinochle_rules.rules.switches import states, tables_by_name


def own_rules(layers: Sequence[Given], finder: Finder, beside: Sequence[Chosen]) -> list[Chosen]:
    """Those that are switched on, in the order in which the files first name them."""
    sections = under(layers, "rule")
    for source, section in sections:
        if isinstance(section, Mapping) and isinstance(section.get("says"), str):
            raise problem(
                source, ("rule",), "needs a name, as in [rule.half_the_bid].", "bad_value"
            )
    named = tables_by_name(sections, "rule", lambda _, name: fold_name(name))
    for name, options in finder.own_rules.items():
        named.setdefault(name, [Given(layers[-1].source, to_table(options))])
    if len(named) > limits.OWN_RULES:
        words = f"has {len(named):,} rules, and a table may have {limits.OWN_RULES}. Use fewer."
        raise problem(layers[-1].source, ("rule",), words, "too_large")

    chosen, taken = [], {each.plugin.name: each for each in beside}
    for name, tables in named.items():
        source, key = tables[-1].source, ("rule", name)
        if not states(tables, key)[-1]:
            # A misspelt name would leave on the rule that was meant.
            if all(table.keys() == {"enabled"} for _, table in tables):
                hint = suggest(name, [each for each in named if each != name])
                raise problem(source, key, f"is not inherited. {hint}", "unknown_plugin")
            continue
        if other := taken.get(name):
            mend = "" if other.plugin.is_variant else f", or {other.switch_off}"
            raise problem(source, key, f"has the name of the {other}. Rename it{mend}.", "conflict")
        plugin = Plugin(name, DISTRIBUTION, _code(name, tables), __version__)
        chosen.append(Chosen(plugin, source, tables))
    return chosen


def _code(name: str, tables: Sequence[Given]) -> object:
    # Like any shipped rule, it lies above the loader, and is imported by name when it is wanted.
    building: Any = import_module(f"{OWN_RULES}.building")
    reader, key = OptionReader(), ("rule", name)
    options = reader.read(building.Options, tables, key, beside=["enabled"])
    try:
        return building.build(name, options)
    except building.Mistake as mistake:
        at = (*key, mistake.key) if mistake.key else key
        source = reader.sources.get(".".join(at), tables[-1].source)
        raise problem(source, at, mistake.words, "bad_rule") from None

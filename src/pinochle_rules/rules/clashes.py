"""Holds the plugins of one table to what they declare, so that no two get in each other's way."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.text.phrases import nearest, printable, quote, series
from pinochle_rules.rules.finder import DISTRIBUTION, load_shipped, shipped
from pinochle_rules.rules.options import Given
from pinochle_rules.rules.plugin import Plugin, fits, traits_with


class Chosen(NamedTuple):
    """A plugin that is switched on."""

    plugin: Plugin
    source: str | None
    """The file that chose it, or None if the caller did."""
    tables: Sequence[Given]
    """The tables that give its options, each over the one before."""

    def __str__(self) -> str:
        kind = "variant" if self.plugin.is_variant else "house rule"
        where = "named in " + self.source if self.source else "passed in"
        if self.plugin.origin != DISTRIBUTION:
            where += f", from {self.plugin.origin}"
        return f"{kind} {quote(self.plugin.name)} ({where})"

    @property
    def switch_off(self) -> str:
        if self.source is None:
            return f"leave {self.plugin.name} out"
        return f"set enabled = false under [{self.plugin.heading}.{self.plugin.name}]"


def refuse_clashes(table: Sequence[Chosen], options: object) -> None:
    """Raise `RulesError` for the first clash in a variant, with its options, and house rules."""
    variant, *house = table
    traits = traits_with(variant.plugin, options)
    for rule in house:
        if not fits(rule.plugin, variant.plugin, traits):
            if traits != variant.plugin.traits:
                words = (
                    f"The {rule} needs a table with {series(rule.plugin.fits, 'or')}. With these "
                    f"options, the {variant} has {series(traits) or 'none of that'}."
                )
                raise _clash(words, "does_not_fit", rule, variant.plugin.name, "Change them")
            words = f"The {rule} does not fit the {variant}. {_where_it_fits(rule.plugin)}"
            raise _clash(words, "does_not_fit", rule, variant.plugin.name, "Change the variant")

    by_name = {each.plugin.name: each for each in table}
    for one in table:
        for name in one.plugin.conflicts:
            if (other := by_name.get(name)) and other is not one:
                words = f"The {one} cannot stand beside the {other}."
                first, last = sorted((one, other), key=table.index)
                mend = "change the variant" if first is variant else first.switch_off
                raise _clash(words, "conflict", last, first.plugin.name, f"Either {mend}")
        for name in one.plugin.requires:
            if name not in by_name:
                words = f"The {one} requires the house rule {quote(name)}, which is not on."
                raise _clash(words, "missing_plugin", one, name, f"Add [plugins.{name}]")


def refuse_shared_actions(
    house: Sequence[Chosen],
    declared: Mapping[str, Collection[str]],
    in_phases: Mapping[str, Collection[str]],
) -> None:
    """Refuse two house rules with the same action, as each would perform or forbid the other's.

    Two phases may share one, as only one of them is asked. So may a rule and one that it requires.
    """
    for first, last in combinations(house, 2):
        one, other = first.plugin.name, last.plugin.name
        shared = {*declared[one]} & {*declared[other], *in_phases.get(other, ())}
        shared |= {*declared[other]} & {*in_phases.get(one, ())}
        if shared and one not in last.plugin.requires and other not in first.plugin.requires:
            words = f"The {last} and the {first} both have the action {quote(min(shared))}."
            raise _clash(words, "conflict", last, one, "Rename it in one of them")


def _where_it_fits(rule: Plugin) -> str:
    ours = [load_shipped("variant", name) for name in shipped("variant")]
    variants = [each for each in ours if isinstance(each, Plugin)]
    known = [word for each in variants for word in (each.name, *each.traits)]
    strange = [word for word in rule.fits if word not in known]
    words = f"It fits {series([x.name for x in variants if fits(rule, x)] + strange)}."
    hints = filter(None, (nearest(word, known) for word in strange))
    return " ".join((words, *hints))


def _clash(words: str, code: str, one: Chosen, other: str, mend: str) -> RulesError:
    instead = "" if one.plugin.is_variant else f", or {one.switch_off}"
    message = printable(f"{words} {mend}{instead}.")
    return RulesError(message, code, plugin=one.plugin.name, other=other, file=one.source)

"""Holds the plugins of one table to what they declare: `fits`, `requires` and `conflicts`."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_rules.core import catalogue
from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.plugins import Plugin
from pinochle_rules.core.words import nearest, printable, quote, series


class Chosen(NamedTuple):
    """A plugin, and the file that chose it. `source` is None if it was chosen by the caller."""

    plugin: Plugin
    source: str | None

    def __str__(self) -> str:
        kind = "variant" if self.plugin.is_variant else "house rule"
        where = "named in " + self.source if self.source else "passed in"
        if self.plugin.origin != catalogue.DISTRIBUTION:
            where += f", from {self.plugin.origin}"
        return f"{kind} {quote(self.plugin.name)} ({where})"

    @property
    def switch_off(self) -> str:
        if self.source is None:
            return f"leave {self.plugin.name} out"
        return f"set enabled = false under [plugins.{self.plugin.name}]"


def refuse_clashes(table: Sequence[Chosen]) -> None:
    """Raise `RulesError` for the first clash in a variant and its house rules."""
    variant, *house = table
    for rule in house:
        if not rule.plugin.fits_variant(variant.plugin):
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


def _where_it_fits(rule: Plugin) -> str:
    variants = catalogue.shipped_variants()
    known = [word for each in variants for word in (each.name, *each.traits)]
    strange = [word for word in rule.fits if word not in known]
    words = f"It fits {series([x.name for x in variants if rule.fits_variant(x)] + strange)}."
    hints = filter(None, (nearest(word, known) for word in strange))
    return " ".join((words, *hints))


def _clash(words: str, code: str, one: Chosen, other: str, mend: str) -> RulesError:
    instead = "" if one.plugin.is_variant else f", or {one.switch_off}"
    message = printable(f"{words} {mend}{instead}.")
    return RulesError(message, code, plugin=one.plugin.name, other=other, file=one.source)

"""Whose rules a stored file was played by: shipped ones, a package's, or local code."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.text.name_spelling import speller
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.rules.finder import DISTRIBUTION, LOCAL, MELD_TABLE, YOURS, Finder, shipped
from pinochle_rules.rules.plugin import Plugin
from pinochle_rules.rules.rules import Rules

_WITHOUT_OWNERS = ("0.1.0", "0.2.0")
"""The releases whose files give only each plugin's name and version."""


class SavedPlugin(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    version: str | None = None
    owner: str | None = None


def saved_plugins(rules: Rules) -> list[SavedPlugin]:
    """A table's own rules are not among them, as the file has their whole text."""
    owners = rules._settings.owners
    plugins = [each for each in rules.all_plugins if each.heading != "rule"]
    return [SavedPlugin(each.name, each.version, owners[each.name]) for each in plugins]


def saved_meld_owner(rules: Rules) -> str | None:
    """It is left out for a shipped meld table."""
    owner = rules._settings.meld_table.owner
    return None if owner == DISTRIBUTION else owner


def has_owners(saved: Sequence[SavedPlugin]) -> bool:
    return any(each.owner for each in saved)


def is_from_0_2(saved: Sequence[SavedPlugin]) -> bool:
    """Whether release 0.2.0 or an earlier one wrote it. A file that was typed has no versions."""
    return not has_owners(saved) and any(each.version in _WITHOUT_OWNERS for each in saved)


def possible_owners(
    saved: Sequence[SavedPlugin], meld_owner: str | None, meld_table: object, finder: Finder
) -> list[dict[str, str]]:
    """The owners by name. A file that does not give them may have two readings, likeliest first."""
    spell = speller(finder.names("variant", "plugin"))
    names = [spell(each.name) for each in saved]
    if has_owners(saved):
        owners = {name: x.owner for name, x in zip(names, saved, strict=True) if x.owner}
        return [owners | {MELD_TABLE: meld_owner or DISTRIBUTION}]
    if not saved or (names[0] in shipped("variant") and not any(x.version for x in saved)):
        return [{}]  # It was typed, and its names mean what they would in a rules file.
    return _by_versions(dict(zip(names, saved, strict=True)), meld_table, finder)


def _by_versions(
    saved: Mapping[str, SavedPlugin], meld_table: object, finder: Finder
) -> list[dict[str, str]]:
    """Go by versions. A shipped plugin has that of its release, but so may a package's."""
    variant = next(iter(saved))
    release = saved[variant].version
    is_dated = variant in shipped("variant") and release in _WITHOUT_OWNERS
    releases = [release] if is_dated else _WITHOUT_OWNERS

    usual, rivals, has_rivals_version = {MELD_TABLE: DISTRIBUTION}, {}, False
    for name, plugin in saved.items():
        if name not in shipped("variant", "plugin") or plugin.version not in releases:
            usual[name] = YOURS
            continue
        usual[name] = DISTRIBUTION
        rival = finder.find(name, "variant", "plugin", owner=YOURS)
        if isinstance(rival, Plugin):
            rivals[name] = YOURS
            has_rivals_version |= rival.version == plugin.version
    if isinstance(meld_table, str):
        name = finder.spelled(meld_table, "meld table")
        owner = finder.owner(name, "meld table")
        if name not in shipped("meld table"):
            usual[MELD_TABLE] = owner
        elif owner != DISTRIBUTION:
            rivals[MELD_TABLE] = owner

    if not rivals:
        return [usual]
    return [usual | rivals, usual] if has_rivals_version else [usual, usual | rivals]


def refuse_missing(owners: Mapping[str, str], finder: Finder, source: str) -> None:
    """Name the first plugin that is not at hand. No other owner's may take its place."""
    for place, (name, owner) in enumerate(x for x in owners.items() if x[0] != MELD_TABLE):
        if finder.find(name, "variant", "plugin", owner=owner):
            continue
        what = f"{'house rule' if place else 'variant'} {quote(name)}"
        pass_it = "with plugins= or --plugin"
        if owner == DISTRIBUTION:
            words = f"the {what} of a later pinochle-rules. Upgrade that"
        elif owner == LOCAL:
            words = f"your own {what}. Pass it in {pass_it}"
        elif owner == YOURS:
            words = f"your own {what}. Install its package, or pass it in {pass_it}"
        else:
            words = f"the {what} of the package {owner}. Install that, or pass it in {pass_it}"
        code = "unknown_plugin" if place else "unknown_variant"
        raise RulesError(printable(f"{source}: needs {words}."), code, plugin=name, name=name)

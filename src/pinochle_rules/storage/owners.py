"""Whose rules a stored file was played by: shipped ones, a package's, or local code."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from pinochle_rules.config.catalogue import DISTRIBUTION, LOCAL, YOURS, Finder, shipped
from pinochle_rules.config.loader import MELD_TABLE
from pinochle_rules.config.plugin import Plugin
from pinochle_rules.config.spelling import respell
from pinochle_rules.core.errors import RulesError
from pinochle_rules.rules import Rules
from pinochle_rules.text.phrases import printable, quote

_WITHOUT_OWNERS = ("0.1.0", "0.2.0")
"""The releases whose files give only each plugin's name and version."""


class SavedPlugin(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    version: str | None = None
    owner: str | None = None


def saved_plugins(rules: Rules) -> list[SavedPlugin]:
    return [SavedPlugin(x.name, x.version, rules._owners[x.name]) for x in rules.all_plugins]


def saved_meld_owner(rules: Rules) -> str | None:
    """It is left out for a shipped meld table."""
    return None if rules._meld_table_owner == DISTRIBUTION else rules._meld_table_owner


def has_owners(saved: Sequence[SavedPlugin]) -> bool:
    return any(each.owner for each in saved)


def possible_owners(
    saved: Sequence[SavedPlugin],
    meld_owner: str | None,
    meld_table: object,
    plugins: Iterable[object],
) -> list[dict[str, str]]:
    """The owners by name. A file that does not give them may have two readings, likeliest first."""
    (finder := Finder()).supply(plugins)
    names = [_spelled(finder, each.name) for each in saved]
    if has_owners(saved):
        owners = {name: x.owner for name, x in zip(names, saved, strict=True) if x.owner}
        return [owners | {MELD_TABLE: meld_owner or DISTRIBUTION}]
    if not saved or (names[0] in shipped("variant") and not any(x.version for x in saved)):
        return [{}]  # It was typed, and its names mean what they would in a rules file.

    # A shipped plugin was saved with the number of its release, so with that of a shipped variant.
    is_dated = names[0] in shipped("variant") and saved[0].version in _WITHOUT_OWNERS
    releases = [saved[0].version] if is_dated else _WITHOUT_OWNERS
    ours, theirs, is_theirs_likelier = {MELD_TABLE: DISTRIBUTION}, {}, False
    for name, each in zip(names, saved, strict=True):
        may_be_ours = name in shipped("variant", "plugin") and each.version in releases
        ours[name] = DISTRIBUTION if may_be_ours else YOURS
        own = may_be_ours and finder.find(name, "variant", "plugin", owner=YOURS)
        if isinstance(own, Plugin):
            theirs[name] = YOURS
            is_theirs_likelier |= own.version == each.version
    if isinstance(meld_table, str):
        name = finder.spelled(meld_table, "meld table")
        if (owner := finder.owner(name, "meld table")) != DISTRIBUTION:
            (theirs if name in shipped("meld table") else ours)[MELD_TABLE] = owner
    readings = [ours, ours | theirs] if theirs else [ours]
    return readings[::-1] if is_theirs_likelier else readings


def refuse_missing(owners: Mapping[str, str], plugins: Iterable[object], source: str) -> None:
    """Name the first plugin that is not at hand. No other owner's may take its place."""
    (finder := Finder()).supply(plugins)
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


def _spelled(finder: Finder, word: str) -> str:
    names = finder.names("variant", "plugin")
    return word if word in names else respell(word, names)

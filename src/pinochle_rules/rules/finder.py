"""Finds variants, house rules, presets and meld tables by name.

A name is looked up among what is passed in, then what is installed, and then what is shipped. A
shipped preset and a stored game also give an owner, and then only that owner's will do.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pkgutil import get_data
from typing import Any, Literal, TypeAlias

from pinochle_rules.core.errors import PluginError, RulesError, plugin_failure
from pinochle_rules.core.frozen import EMPTY
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.text.name_spelling import respell
from pinochle_rules.core.text.phrases import nearest, quote, series
from pinochle_rules.core.version import __version__
from pinochle_rules.packaging.entry_points import installed, origin
from pinochle_rules.rules.plugin import Plugin, module_name, passed_in, refuse_class

Kind: TypeAlias = Literal["variant", "preset", "meld table", "plugin"]
DISTRIBUTION = "pinochle-rules"
"""The owner of what is shipped. That of anything installed is its package."""
LOCAL = "local"
"""The owner of code that is passed in, and belongs to no package."""
YOURS = "yours"
"""Stands for any owner but `DISTRIBUTION`."""
MELD_TABLE = "meld.table"
"""The option that names the meld table."""
AS_0_2 = "scored_as_0_2"
"""A plugin that stored files are given as they open. It is found by its name, but never listed."""
# For each kind, the folder that ships it, and what follows a name there.
_SHIPPED: dict[Kind, tuple[str, str]] = {
    "variant": ("variants", "/variant.py"),
    "preset": ("plugins/presets", ".toml"),
    "meld table": ("plugins/meld_tables", ".toml"),
    "plugin": ("plugins", ".py"),
}


@dataclass(frozen=True)
class Preset:
    """A whole rules file that a package shares by name, through an entry point.

    Args:
        text: The TOML text of the rules file.
    """

    text: str


@dataclass(frozen=True)
class MeldTable:
    """A meld table that a package shares by name, through an entry point.

    Args:
        text: TOML with the keys of `[meld]`, and a `name` that describes the table. Start from
            `table = "standard"`, which defines every shipped meld.
    """

    text: str


Found: TypeAlias = Plugin | Preset | MeldTable


class Finder:
    """Looks up names for one load. An entry point is imported only when its name is asked for.

    Local code is passed in, and nothing is imported by its path.

    Args:
        plugins: Modules, objects or names to switch on.
        available: More of those, which stay off unless the rules name them.
        owners: For stored rules, whose each plugin is by its name, and whose `MELD_TABLE` is.
    """

    def __init__(
        self,
        plugins: Iterable[object] = (),
        available: Iterable[object] = (),
        owners: Mapping[str, str] = EMPTY,
    ) -> None:
        self.owners = owners
        self.supplied: dict[str, Plugin] = {}
        self.own_rules = self._supply(plugins)
        """The options of each own rule in `plugins`. It is built anew for each table."""
        self.switched_on = dict(self.supplied)
        self._supply(available)

    def _supply(self, plugins: Iterable[object]) -> dict[str, object]:
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise PluginError("Plugins go in a list, as in plugins=[my_rule].", "bad_plugin")
        if isinstance(plugins, Mapping):
            raise PluginError(
                "Plugins go in a list. Options go in the rules, as in "
                'Rules.from_dict({"variant": ..., "plugins": {"my_rule": {"bonus": 5}}}).',
                "bad_plugin",
            )
        own_rules = {}
        for each in plugins:
            plugin = _plugin_named(each) if isinstance(each, str) else passed_in(each)
            if plugin.heading == "rule":
                own_rules[plugin.name] = vars(plugin.code)["options"]
            elif self.supplied.setdefault(plugin.name, plugin).code is not plugin.code:
                advice = "Give one of them another `name` attribute."
                message = f"Two plugins are called {quote(plugin.name)}. {advice}"
                raise PluginError(message, "duplicate_plugin", plugin=plugin.name)
        return own_rules

    def find(self, name: str, *kinds: Kind, owner: str | None = None) -> Found | None:
        """What goes by `name`, if it is of one of `kinds`. With an `owner`, it must be theirs.

        Code that is passed in may stand for that of any owner but `DISTRIBUTION`.
        """
        if owner == DISTRIBUTION:
            return _find_shipped(name, kinds)
        if name in self._supplied(kinds):
            given = self.supplied[name]
            if owner is None or given.origin != DISTRIBUTION:
                return given
        entries = self._installed.get(name, [])
        if owner not in (None, YOURS):
            entries = [each for each in entries if _package(origin(each)) == owner]
        theirs = load_installed(name, entries) if entries else None
        if theirs and kind_of(theirs) in kinds:
            return theirs
        return _find_shipped(name, kinds) if owner is None else None

    def owner(self, name: str, kind: Literal["preset", "meld table"]) -> str:
        """The owner of the text that `find` gives for a name when it is given no owner."""
        is_installed = self.find(name, kind, owner=YOURS)
        return _package(origin(self._installed[name][0])) if is_installed else DISTRIBUTION

    def owner_meant(self, name: str, sources: Iterable[str]) -> str | None:
        """The owner that a name must have in these files, or None if any will do."""
        if name in self.owners:
            return self.owners[name]
        is_ours = name not in self.switched_on and all(map(is_shipped_preset, sources))
        return DISTRIBUTION if is_ours else None

    def names(self, *kinds: Kind) -> list[str]:
        """Names to suggest. What kind an entry point is cannot be told without importing it."""
        return [*self._supplied(kinds), *shipped(*kinds), *self._installed]

    def spelled(self, word: str, *kinds: Kind) -> str:
        """The name that a user's word is a spelling of, in the same order of precedence."""
        theirs = respell(word, [*self._supplied(kinds), *self._installed])
        ours = respell(word, shipped(*kinds))
        if theirs == ours or ours not in shipped(*kinds):
            return theirs
        return theirs if self.find(theirs, *kinds, owner=YOURS) else ours

    @cached_property
    def _installed(self) -> Mapping[str, list[Any]]:
        return installed(PROJECT)

    def _supplied(self, kinds: tuple[Kind, ...]) -> list[str]:
        return [name for name, each in self.supplied.items() if kind_of(each) in kinds]


def kind_of(found: Found) -> Kind:
    if isinstance(found, Plugin):
        return "variant" if found.is_variant else "plugin"
    return "preset" if isinstance(found, Preset) else "meld table"


def is_shipped_preset(source: str) -> bool:
    """Whether the `source` of a table is the text of a shipped preset."""
    return source.startswith("preset ") and source.removeprefix("preset ") in shipped("preset")


def owner_of(plugin: Plugin) -> str:
    """Whose code it is, whether it was found by its name or passed in."""
    module = module_name(plugin.code)
    ours = (f"{PROJECT}.plugins.{plugin.name}", f"{PROJECT}.variants.{plugin.name}.variant")
    if plugin.origin == DISTRIBUTION or module in ours:
        return DISTRIBUTION
    for entry in installed(PROJECT).get(plugin.name, ()):
        if origin(entry) == plugin.origin or entry.module == module:
            return _package(origin(entry))
    # Its package may have been removed since the rules were loaded.
    return _package(plugin.origin) if plugin._installed_version else LOCAL


def _package(name: str) -> str:
    """A package's name in the one spelling that pip compares."""
    return re.sub(r"[-_.]+", "-", name).lower()


@cache
def shipped(*kinds: Kind) -> tuple[str, ...]:
    """The names of all that is shipped, found by its files. They may be in a zip."""
    from importlib.resources import files  # Slow to import.

    names: list[str] = []
    for folder, end in map(_SHIPPED.__getitem__, kinds):
        place = files(PROJECT).joinpath(folder)
        stems = sorted({each.name.removesuffix(end) for each in place.iterdir()})
        names += [x for x in stems if x[0] != "_" and place.joinpath(x + end).is_file()]
    return tuple(names)


@cache
def load_shipped(kind: Kind, name: str) -> Found:
    folder, end = _SHIPPED[kind]
    path = f"{folder}/{name}{end}"
    if end == ".toml":
        return (Preset if kind == "preset" else MeldTable)(
            (get_data(PROJECT, path) or b"").decode()
        )
    module = import_module(f"{PROJECT}.{path.removesuffix('.py').replace('/', '.')}")
    return Plugin(name, DISTRIBUTION, module, __version__)


def _find_shipped(name: str, kinds: Iterable[Kind]) -> Found | None:
    if name == AS_0_2 and "plugin" in kinds:
        return Plugin(name, DISTRIBUTION, import_module(f"{PROJECT}.records.{name}"), __version__)
    return next((load_shipped(kind, name) for kind in kinds if name in shipped(kind)), None)


def load_installed(name: str, entries: list[Any]) -> Found:
    entry, *others = entries
    if others:
        packages = series(map(origin, entries))
        message = f"{packages} each install {quote(name)}. Keep only one of them."
        raise PluginError(message, "duplicate_plugin", plugin=name)
    try:
        code = entry.load()
    except (Exception, SystemExit) as error:
        raise plugin_failure(name, f"its import from {origin(entry)}", error) from error
    if isinstance(code, Preset | MeldTable):
        return code
    refuse_class(code)
    return Plugin(name, origin(entry), code, entry.dist.version if entry.dist else None)


def _plugin_named(name: str) -> Plugin:
    finder = Finder()
    found = finder.find(finder.spelled(name, "plugin", "variant"), "plugin", "variant")
    if isinstance(found, Plugin):
        return found
    hint = nearest(name, finder.names("plugin"))
    if name.endswith(".py"):
        hint = f"For a file, pass load_plugin({quote(name)})."
    hint = hint or "Install its package, or for a file, give its path."
    message = f"{quote(name)} is not a known house rule. {hint}"
    raise RulesError(message, "unknown_plugin", plugin=name)

"""Finds variants, house rules, presets and meld tables by name.

A name means what is passed in, or else what is installed, or else what is shipped. A shipped preset
and a stored game also say whose they mean, by its owner.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from pkgutil import get_data
from typing import Any, Literal, TypeAlias

from pinochle_rules._entry_points import installed, origin
from pinochle_rules.config.files import parse_toml
from pinochle_rules.config.plugin import Plugin, fits, module_name, passed_in, refuse_class
from pinochle_rules.config.spelling import respell
from pinochle_rules.core.errors import PinochleError, PluginError, RulesError, plugin_failure
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.version import __version__
from pinochle_rules.text.phrases import nearest, quote, series

Kind: TypeAlias = Literal["variant", "preset", "meld table", "plugin"]
DISTRIBUTION = "pinochle-rules"
"""The owner of what is shipped. That of anything installed is its package."""
LOCAL = "local"
"""The owner of code that is passed in, and belongs to no package."""
YOURS = "yours"
"""Stands for any owner but `DISTRIBUTION`."""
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


@dataclass(frozen=True)
class Listing:
    """Something that a rules file can name, as `catalogue` lists it.

    Attributes:
        kind: `"variant"`, `"preset"`, `"meld table"`, `"plugin"` for a house rule, or `"broken"`
            for something that is installed but cannot be loaded.
        name: What a rules file calls it.
        summary: What it is, in a few words. If it is broken, this says why.
        origin: The distribution that it was installed with, or else its file.
        fits: For a house rule, the names of the variants that it fits.
        part: For a house rule, the part of the game that it is listed under.
    """

    kind: Kind | Literal["broken"]
    name: str
    summary: str
    origin: str
    fits: tuple[str, ...] = ()
    part: str = "other"


def catalogue(*, plugins: Iterable[object] = ()) -> list[Listing]:
    """A `Listing` for each thing that is shipped, installed or passed in `plugins`.

    This imports every installed plugin.
    """
    ours = ((name, load_shipped(kind, name)) for kind in _SHIPPED for name in shipped(kind))
    found = [(each, _listing(name, each, DISTRIBUTION)) for name, each in ours]
    broken = []
    for name, entries in installed(PROJECT).items():
        packages = series(map(origin, entries))
        try:
            theirs = _load_installed(name, entries)
            found = [(each, x) for each, x in found if (x.kind, x.name) != (kind_of(theirs), name)]
            found.append((theirs, _listing(name, theirs, packages)))
        except PinochleError as error:
            broken.append(Listing("broken", name, str(error), packages))
    for own in (passed_in(each) for each in plugins if not isinstance(each, str)):
        found = [(each, listing) for each, listing in found if listing.name != own.name]
        found.append((own, _listing(own.name, own, own.origin)))
    variants = [each for each, _ in found if isinstance(each, Plugin) and each.is_variant]
    return [replace(listing, fits=_fitted(each, variants)) for each, listing in found] + broken


class Finder:
    """Looks up names for one load. An entry point is imported only when its name is asked for."""

    def __init__(self) -> None:
        self.supplied: dict[str, Plugin] = {}

    def supply(self, plugins: Iterable[object]) -> None:
        """Add what a caller passes in: modules, objects, or names."""
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise PluginError("Plugins go in a list, as in plugins=[my_rule].", "bad_plugin")
        if isinstance(plugins, Mapping):
            raise PluginError(
                "Plugins go in a list. Options go in the rules, as in "
                'Rules.from_dict({"variant": ..., "plugins": {"my_rule": {"bonus": 5}}}).',
                "bad_plugin",
            )
        for each in plugins:
            plugin = _plugin_named(each) if isinstance(each, str) else passed_in(each)
            if self.supplied.setdefault(plugin.name, plugin).code is not plugin.code:
                advice = "Give one of them another `name` attribute."
                message = f"Two plugins are called {quote(plugin.name)}. {advice}"
                raise PluginError(message, "duplicate_plugin", plugin=plugin.name)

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
        if entries and kind_of(theirs := _load_installed(name, entries)) in kinds:
            return theirs
        return _find_shipped(name, kinds) if owner is None else None

    def owner(self, name: str, kind: Literal["preset", "meld table"]) -> str:
        """Whose text `find` gives for a name, if it is told no owner."""
        is_installed = self.find(name, kind, owner=YOURS)
        return _package(origin(self._installed[name][0])) if is_installed else DISTRIBUTION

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
    """In the one spelling that pip compares."""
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
        return (Preset if kind == "preset" else MeldTable)(_shipped_text(path))
    module = import_module(f"{PROJECT}.{path.removesuffix('.py').replace('/', '.')}")
    return Plugin(name, DISTRIBUTION, module, __version__)


def _find_shipped(name: str, kinds: Iterable[Kind]) -> Found | None:
    return next((load_shipped(kind, name) for kind in kinds if name in shipped(kind)), None)


def _shipped_text(path: str) -> str:
    return (get_data(PROJECT, path) or b"").decode()


def _load_installed(name: str, entries: list[Any]) -> Found:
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


def _listing(name: str, found: Found, origin: str) -> Listing:
    if isinstance(found, Plugin):
        return Listing(kind_of(found), name, found.summary, origin, part=found.part)
    table = parse_toml(found.text, name, RulesError)
    return Listing(kind_of(found), name, str(table.get("name", "")), origin)


def _fitted(found: Found, variants: list[Plugin]) -> tuple[str, ...]:
    if not isinstance(found, Plugin) or found.is_variant:
        return ()
    return tuple(variant.name for variant in variants if fits(found, variant))

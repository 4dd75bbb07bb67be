"""Finds variants, house rules, presets and meld tables by name.

Shipped ones are found by their files, and come first, so that installing a package changes no
rules that do not name it. An entry point is imported only when its name is asked for.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from pinochle_rules.core.errors import PinochleError, PluginError, RulesError
from pinochle_rules.core.files import parse_toml
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.plugins import Plugin, failure, fits, passed_in, refuse_class
from pinochle_rules.core.spelling import respell
from pinochle_rules.core.version import __version__
from pinochle_rules.core.words import quote, series

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Kind: TypeAlias = Literal["variant", "preset", "meld table", "plugin"]
DISTRIBUTION = "pinochle-rules"
_FILES: dict[Kind, str] = {
    "variant": "variants/*/variant.py",
    "preset": "plugins/presets/*.toml",
    "meld table": "plugins/meld_tables/*.toml",
    "plugin": "plugins/[!_]*.py",
}


@dataclass(frozen=True)
class Preset:
    """The text of a rules file, for a package to offer through an entry point."""

    text: str


@dataclass(frozen=True)
class MeldTable:
    """The TOML text of a meld table, for a package to offer through an entry point."""

    text: str


Found: TypeAlias = Plugin | Preset | MeldTable


@dataclass(frozen=True)
class Listing:
    """Something that a rules file can name. If it cannot be loaded, `summary` says why."""

    kind: Kind | Literal["broken"]
    name: str
    summary: str
    origin: str
    fits: tuple[str, ...] = ()
    """For a house rule, the variants that it fits."""


def catalogue(*, plugins: Iterable[object] = ()) -> list[Listing]:
    """All that is shipped, installed or in `plugins`. This imports every entry point."""
    ours = ((name, _load_shipped(kind, name)) for kind in _FILES for name in shipped(kind))
    found = [(each, _listing(name, each, DISTRIBUTION)) for name, each in ours]
    broken = []
    for name, entries in _entry_points().items():
        origin = series(map(_origin, entries))
        try:
            installed = _load_installed(name, entries)
            found.append((installed, _listing(name, installed, origin)))
        except PinochleError as error:
            broken.append(Listing("broken", name, str(error), origin))
    for own in (passed_in(each) for each in plugins if not isinstance(each, str)):
        found = [(each, listing) for each, listing in found if listing.name != own.name]
        found.append((own, _listing(own.name, own, own.origin)))
    variants = [each for each, _ in found if isinstance(each, Plugin) and each.is_variant]
    return [replace(listing, fits=_fitted(each, variants)) for each, listing in found] + broken


def find(name: str, *kinds: Kind) -> Found | None:
    """What goes by `name`, if it is of one of `kinds`."""
    for kind in kinds:
        if name in shipped(kind):
            return _load_shipped(kind, name)
    if entries := _entry_points().get(name):
        found = _load_installed(name, entries)
        return found if kind_of(found) in kinds else None
    return None


def names(*kinds: Kind) -> list[str]:
    """Names to suggest. What kind an entry point is cannot be told without importing it."""
    return [*(name for kind in kinds for name in shipped(kind)), *_entry_points()]


def spelled(name: str, *kinds: Kind, also: Collection[str] = ()) -> str:
    """The name, of one of `kinds` or in `also`, that a user's word is a spelling of."""
    if name in also or any(name in shipped(kind) for kind in kinds):
        return name
    return respell(name, [*also, *names(*kinds)])


def shipped_variants() -> list[Plugin]:
    found = (_load_shipped("variant", name) for name in shipped("variant"))
    return [each for each in found if isinstance(each, Plugin)]


def is_shipped(name: str) -> bool:
    """Whether a shipped variant or preset has this name."""
    return name in shipped("variant") or name in shipped("preset")


def kind_of(found: Found) -> Kind:
    if isinstance(found, Plugin):
        return "variant" if found.is_variant else "plugin"
    return "preset" if isinstance(found, Preset) else "meld table"


@cache
def shipped(kind: Kind) -> Mapping[str, Path]:
    files = sorted(Path(__file__).parents[1].glob(_FILES[kind]))
    return {file.parent.name if kind == "variant" else file.stem: file for file in files}


@cache
def _load_shipped(kind: Kind, name: str) -> Found:
    if kind in ("preset", "meld table"):
        text = shipped(kind)[name].read_text(encoding="utf-8")
        return Preset(text) if kind == "preset" else MeldTable(text)
    module = f"variants.{name}.variant" if kind == "variant" else f"plugins.{name}"
    return Plugin(name, DISTRIBUTION, import_module(f"{PROJECT}.{module}"), __version__)


def _entry_points() -> dict[str, list["EntryPoint"]]:
    from importlib.metadata import entry_points  # Slow to import, and shipped names need none.

    by_name: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=PROJECT), key=lambda each: (each.name, _origin(each))):
        by_name.setdefault(entry.name, []).append(entry)
    return by_name


def _load_installed(name: str, entries: list["EntryPoint"]) -> Found:
    entry, *others = entries
    if others:
        raise PluginError(
            f"{series(map(_origin, entries))} each install {quote(name)}. Keep only one of them.",
            "duplicate_plugin",
            plugin=name,
        )
    try:
        code = entry.load()
    except (Exception, SystemExit) as error:
        raise failure(name, f"its import from {_origin(entry)}", error) from error
    if isinstance(code, Preset | MeldTable):
        return code
    refuse_class(code)
    return Plugin(name, _origin(entry), code, entry.dist.version if entry.dist else None)


def _origin(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.value


def _listing(name: str, found: Found, origin: str) -> Listing:
    if isinstance(found, Plugin):
        return Listing(kind_of(found), name, found.summary, origin)
    table = parse_toml(found.text, name, RulesError)
    return Listing(kind_of(found), name, str(table.get("name", "")), origin)


def _fitted(found: Found, variants: list[Plugin]) -> tuple[str, ...]:
    if not isinstance(found, Plugin) or found.is_variant:
        return ()
    return tuple(variant.name for variant in variants if fits(found, variant))

"""Lists everything that a rules file can name."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from pinochle_rules.core.errors import PinochleError, RulesError
from pinochle_rules.core.hookspecs import PROJECT
from pinochle_rules.core.text.phrases import series
from pinochle_rules.fileio.toml import parse_toml
from pinochle_rules.packaging.entry_points import installed, origin
from pinochle_rules.rules.finder import (
    DISTRIBUTION,
    Found,
    Kind,
    kind_of,
    load_installed,
    load_shipped,
    shipped,
)
from pinochle_rules.rules.plugin import Plugin, fits, passed_in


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
    ours = ((name, load_shipped(kind, name)) for kind in get_args(Kind) for name in shipped(kind))
    found = [(each, _listing(name, each, DISTRIBUTION)) for name, each in ours]
    broken = []
    for name, entries in installed(PROJECT).items():
        packages = series(map(origin, entries))
        try:
            theirs = load_installed(name, entries)
            found = [(each, x) for each, x in found if (x.kind, x.name) != (kind_of(theirs), name)]
            found.append((theirs, _listing(name, theirs, packages)))
        except PinochleError as error:
            broken.append(Listing("broken", name, str(error), packages))
    for own in (passed_in(each) for each in plugins if not isinstance(each, str)):
        found = [(each, listing) for each, listing in found if listing.name != own.name]
        found.append((own, _listing(own.name, own, own.origin)))
    variants = [each for each, _ in found if isinstance(each, Plugin) and each.is_variant]
    return [replace(listing, fits=_fitted(each, variants)) for each, listing in found] + broken


def _listing(name: str, found: Found, origin: str) -> Listing:
    if isinstance(found, Plugin):
        return Listing(kind_of(found), name, found.summary, origin, part=found.part)
    table = parse_toml(found.text, name, RulesError)
    return Listing(kind_of(found), name, str(table.get("name", "")), origin)


def _fitted(found: Found, variants: list[Plugin]) -> tuple[str, ...]:
    if not isinstance(found, Plugin) or found.is_variant:
        return ()
    return tuple(variant.name for variant in variants if fits(found, variant))

"""What installed packages offer by name, for rules files and for bots."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def installed(group: str) -> dict[str, list["EntryPoint"]]:
    """The entry points of a group by name. Two packages may give the same name."""
    from importlib.metadata import entry_points  # Slow to import, and many programs need none.

    by_name: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=group), key=lambda each: (each.name, origin(each))):
        by_name.setdefault(entry.name, []).append(entry)
    return by_name


def origin(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.value

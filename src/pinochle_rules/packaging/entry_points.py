"""What installed packages offer by name, for rules files and for bots."""

import os
import sys
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def installed(group: str) -> dict[str, list["EntryPoint"]]:
    """The entry points of a group by name. Two packages may give the same name."""
    # Reading every package is slow, so the answer is kept until a folder of packages changes.
    changed_at = []
    for folder in sys.path:
        with suppress(OSError):
            changed_at.append((folder, os.stat(folder or ".").st_mtime_ns))  # noqa: PTH116
    return _read(group, tuple(changed_at))


@lru_cache(maxsize=8)
def _read(group: str, changed_at: object) -> dict[str, list["EntryPoint"]]:
    from importlib.metadata import entry_points  # Slow to import.

    by_name: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=group), key=lambda each: (each.name, origin(each))):
        by_name.setdefault(entry.name, []).append(entry)
    return by_name


def origin(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.value

"""Copies the code that a site runs: this package, local plugins, and installed ones in use."""

import shutil
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, entry_points
from importlib.util import find_spec
from pathlib import Path

from pinochle_rules import Rules

_OURS = Path(__file__).parents[2]
_NOT_FOR_A_BROWSER = ("cli", "envs", "lab", "testing", "server", "static", "__pycache__")


def package(folder: Path) -> None:
    shutil.copytree(_OURS, folder / _OURS.name, ignore=shutil.ignore_patterns(*_NOT_FOR_A_BROWSER))


def plugin_files(folder: Path, files: Sequence[str]) -> Iterator[str]:
    """Yield the path of each in the browser. Its name is kept, as it is that of its rule."""
    for number, file in enumerate(map(Path, files)):
        place = Path("local-plugins", str(number), file.name)
        (folder / place).parent.mkdir(parents=True)
        shutil.copyfile(file, folder / place)
        yield f"/table/{place.as_posix()}"


def installed_plugins(folder: Path, rules: Rules) -> None:
    """The packages that give these rules a plugin or a meld table, without what those require."""
    origins = {each.origin for each in rules.all_plugins}
    for entry in entry_points(group="pinochle_rules"):
        is_used = entry.name == rules.options.get("meld.table")
        if entry.dist and (is_used or entry.dist.name in origins):
            _copy_module(folder, entry.module.partition(".")[0])
            _copy_metadata(folder, entry.dist)


def _copy_module(folder: Path, name: str) -> None:
    """It is found by importing, as the files of an editable install are in no list."""
    spec = find_spec(name)
    assert spec
    for source in spec.submodule_search_locations or ():
        junk = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(source, folder / name, ignore=junk, dirs_exist_ok=True)
    if spec.origin and spec.submodule_search_locations is None:
        shutil.copyfile(spec.origin, folder / Path(spec.origin).name)


def _copy_metadata(folder: Path, dist: Distribution) -> None:
    info = folder / f"{dist.name.replace('-', '_')}-{dist.version}.dist-info"
    info.mkdir(exist_ok=True)
    (info / "METADATA").write_text(f"Name: {dist.name}\nVersion: {dist.version}\n", "utf-8")
    (info / "entry_points.txt").write_text(dist.read_text("entry_points.txt") or "", "utf-8")

"""A program that was written against a release keeps working."""

import re
from enum import Enum
from pkgutil import resolve_name

import griffe

import surface

PINNED = (surface.ROOT / "tests" / "surface.txt").read_text(encoding="utf-8").splitlines()


def test_the_public_surface_is_as_pinned():
    listed = surface.listing()
    assert [line for line in PINNED if line not in listed] == [], "These may not change or go."
    new = [line for line in listed if line not in PINNED]
    assert new == [], "To keep these for good, run: python tests/surface.py > tests/surface.txt"


def is_described(package, path):
    """By a docstring of its own or of what it overrides, or by name in that of its class."""
    owner, _, name = path.rpartition(".")
    holder = package[owner] if owner else package
    if name in holder.all_members and holder[name].docstring:
        return True
    if not holder.is_class:
        return False
    if issubclass(resolve_name(f"pinochle_rules.{owner}"), Enum) and name.isupper():
        return True
    overridden = [base.members[name] for base in holder.mro() if name in base.members]
    told = holder.docstring.value if holder.docstring else ""
    return any(x.docstring for x in overridden) or bool(re.search(rf"`{name}`|\b{name}: ", told))


def test_the_reference_lists_and_describes_every_public_name():
    package = griffe.load("pinochle_rules", search_paths=[surface.ROOT / "src"])
    paths = [re.match(r"(class )?([\w.]+)", line)[2] for line in surface.names()]
    own = [path for path in paths if not path.startswith("envs.PinochleEnv.")]  # PettingZoo's
    assert [path for path in own if not is_described(package, path)] == []
    assert not is_described(package, "Game._deal")

    pages = "".join(x.read_text("utf-8") for x in surface.ROOT.glob("docs/reference/api/*.md"))
    listed = {*re.findall(r"^::: pinochle_rules\.(.*)", pages, re.MULTILINE), "Hooks"}
    assert [x for x in paths if not {x, x.rpartition(".")[0]} & listed - {*surface.MODULES}] == []


def test_the_manual_has_every_error_code_and_no_other():
    page = (surface.ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    rows = page.split("| Error | Codes |")[1].split("\n\n")[0]
    assert sorted(set(re.findall(r"`([a-z_]+)`", rows))) == surface.error_codes()

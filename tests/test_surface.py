"""A program that was written against a release keeps working."""

import re

import surface

PINNED = (surface.ROOT / "tests" / "surface.txt").read_text(encoding="utf-8").splitlines()


def test_the_public_surface_is_as_pinned():
    listed = surface.listing()
    assert [line for line in PINNED if line not in listed] == [], "These may not change or go."
    new = [line for line in listed if line not in PINNED]
    assert new == [], "To keep these for good, run: python tests/surface.py > tests/surface.txt"


def test_the_manual_has_every_public_name():
    pages = " ".join(page.read_text(encoding="utf-8") for page in surface.ROOT.glob("docs/*.md"))
    documented = set(
        re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", pages.replace("```", "`"))))
    )
    paths = (re.match(r"(class )?([\w.]+)", line)[2] for line in surface.names())
    own = [path for path in paths if not path.startswith("envs.PinochleEnv.")]  # PettingZoo's.
    assert [path for path in own if path.rpartition(".")[2] not in documented] == []


def test_the_manual_has_every_error_code_and_no_other():
    page = (surface.ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    rows = page.split("| Error | Codes |")[1]
    assert sorted(set(re.findall(r"`([a-z_]+)`", rows))) == surface.error_codes()

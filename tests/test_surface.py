"""A program that was written against a release keeps working."""

import re
from pkgutil import resolve_name

import surface
from pinochle_rules import Phase

PINNED = (surface.ROOT / "tests" / "surface.txt").read_text(encoding="utf-8").splitlines()
OPTIONS = (surface.ROOT / "docs" / "options.md").read_text(encoding="utf-8")


def test_the_public_surface_is_as_pinned():
    listed = surface.listing()
    assert [line for line in PINNED if line not in listed] == [], "These may not change or go."
    new = [line for line in listed if line not in PINNED]
    assert new == [], "To keep these for good, run: python tests/surface.py > tests/surface.txt"


def passages(page):
    """Each paragraph and table row, with the names in its inline code and the headings over it."""
    heading = title = ""
    for block in re.sub("```.*?```", "", page, flags=re.DOTALL).split("\n\n"):
        lines = block.strip().splitlines()
        if block.startswith("#"):
            heading, title = block, title or block
        rows = lines[2:] if block.strip().startswith("|") else [block]
        for row in rows:
            code = " ".join(re.findall("`([^`]+)`", row))
            yield (
                {*re.findall(r"\w+", code)},
                f"{title} {heading} {lines[0] if lines else ''} {row}",
            )


def undocumented(paths, pages):
    """A member counts only where its class is named: in its passage, or in a heading over it."""
    found = [each for page in pages for each in passages(page)]
    missing = []
    for path in paths:
        *_, owner, name = ["", *path.split(".")]
        named = rf"(?i)\b{owner}s?\b" if owner[:1].isupper() else ""
        if not any(name in code and re.search(named, context) for code, context in found):
            missing.append(path)
    return missing


def test_the_manual_has_every_public_name():
    pages = [page.read_text(encoding="utf-8") for page in surface.ROOT.glob("docs/*.md")]
    paths = [re.match(r"(class )?([\w.]+)", line)[2] for line in surface.names()]
    assert undocumented([path for path in paths if not is_described_elsewhere(path)], pages) == []


def is_described_elsewhere(path):
    """PettingZoo describes its members, `Phase` those of each phase, and options.md the keys."""
    owner, _, name = path.rpartition(".")
    if owner.startswith("variants.") and owner.rpartition(".")[2][0].isupper():
        kind = resolve_name(f"pinochle_rules.{owner}")
        is_a_key = name in getattr(kind, "__dataclass_fields__", ()) and f".{name}`" in OPTIONS
        return is_a_key or (issubclass(kind, Phase) and name in (*dir(Phase), "name"))
    return owner == "envs.PinochleEnv"


def test_a_name_is_not_documented_by_another_classs_member_or_by_an_example():
    page = (
        "# API\n\n## Game\n\n`seed` is text.\n\n```python\ngame.undo()\n```\n\n## View\n\nA view."
    )
    paths = ["Game.seed", "View.seed", "Game.undo"]
    assert undocumented(paths, [page]) == ["View.seed", "Game.undo"]


def test_the_manual_has_every_error_code_and_no_other():
    page = (surface.ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    rows = page.split("| Error | Codes |")[1]
    assert sorted(set(re.findall(r"`([a-z_]+)`", rows))) == surface.error_codes()

"""The reference and `help` describe all that is public."""

import ast
import pydoc
import re
from enum import Enum
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

import api_reference
import pytest

import pinochle_rules
from pinochle_rules import Deal, Rules, View

ROOT = Path(__file__).parents[1]
MODULES = ["", *chain(*api_reference.PAGES.values())]
_MAKES_AN_ERROR = (
    r"Error$|^(IllegalAction|Refusal|problem|damaged|error|kind|refusal|mistake|_clash|Misfit)$"
)


def public_names(package):
    """The path of each name that a public module exports, and of each member of its classes."""
    for module in MODULES:
        for name in resolve_name(f"pinochle_rules.{module}".rstrip(".")).__all__:
            path = f"{module}.{name}".lstrip(".")
            yield path
            if package[path].is_class:
                # A table's hooks have a page of their own.
                members = [x for x in package[path].members if not x.startswith(("_", "pinochle_"))]
                yield from (f"{path}.{member}" for member in members)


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
    package = api_reference.package()
    paths = [*public_names(package)]
    assert len(paths) > 500
    # Those have attributes that PettingZoo and Gymnasium describe.
    own = [path for path in paths if not re.match(r"envs\.\w+Env\.", path)]
    assert [path for path in own if not is_described(package, path)] == []
    assert not is_described(package, "Game._deal")

    pages = "".join(x.read_text("utf-8") for x in ROOT.glob("docs/reference/api/*.md"))
    # A name has a heading, and an attribute of a class has an item in a list.
    listed = {*re.findall(r"^(?:#+|-) `(?:\w+\.)?(\w+)", pages, re.MULTILINE), "Hooks"}
    assert [x for x in paths if x.rpartition(".")[2] not in listed and "Hooks." not in x] == []


def test_help_works_on_every_public_class():
    """It looks up the annotations of a `Struct`, so it fails on one that is for types alone."""
    for name in pinochle_rules.__all__:
        if isinstance(kind := getattr(pinochle_rules, name), type):
            assert name in pydoc.render_doc(kind, renderer=pydoc.plaintext)


@pytest.mark.parametrize("kind", [Deal, View, Rules])
def test_help_tells_the_whole_class(kind):
    shown = pydoc.render_doc(kind, renderer=pydoc.plaintext)
    for name in {*dir(kind), *kind.__annotations__}:
        if name[0] != "_":
            assert name in vars(kind) or name in kind.__annotations__, f"{name} is inherited"
            is_field = name in kind.__annotations__
            assert (
                f"  {name}: " if is_field else getattr(kind, name).__doc__.split("\n")[0]
            ) in shown


def error_codes():
    codes = {"error", "server_failed", "wrong_origin"}  # No call has these as an argument.
    for folder in ("core", "variants", "plugins", "src/pinochle_rules"):
        for file in (ROOT / folder).rglob("*.py"):
            for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                if isinstance(call, ast.Call):
                    name = getattr(call.func, "id", "")
                    given = [each.value for each in call.keywords if each.arg == "code"]
                    if re.search(_MAKES_AN_ERROR, name):
                        given += call.args[:1] if name in ("Refusal", "Misfit") else call.args[1:]
                    codes |= {str(x.value) for x in given if isinstance(x, ast.Constant)}
    return sorted(code for code in codes if re.fullmatch("[a-z_]+", code))


def test_the_manual_has_every_error_code_and_no_other():
    page = (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    rows = page.split("| Error | Codes |")[1].split("\n\n")[0]
    assert sorted(set(re.findall(r"`([a-z_]+)`", rows))) == error_codes()

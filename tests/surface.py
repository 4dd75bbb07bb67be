"""Lists all that programs outside may rely on. Run it to print what surface.txt should say."""

import ast
import inspect
import re
from dataclasses import is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import get_args

import msgspec
import typer

import sentences
from pinochle_rules import Hooks, Rules, View, bots, catalogue
from pinochle_rules.cli.commands import app
from pinochle_rules.table import messages
from pinochle_rules.table.routes import routes
from pinochle_rules.testing import LAWS

ROOT = Path(__file__).parents[1]
MODULES = ["", "bots", "envs", "files", "lab", "testing", "testing.strategies", "words"]
MODULES += [f"variants.{x}" for x in ("common", "two_player", "three_player", "four_partnership")]
# Only the library makes these, so their fields are kept, but not their constructors.
RESULTS = """Adjustment Answer BrokenLaw Call Choice Comparison Deal Difference Estimate Event Hooks
Interrupted Listing Match PlayedCard PlayedDeal Plugin Report Row Rules RulesWarning SeenPile
Simulation Trace Turn View"""
_MAKES_AN_ERROR = (
    r"Error$|^(IllegalAction|Refusal|problem|damaged|error|kind|refusal|mistake|_clash)$"
)


def arguments(function):
    def default(value):
        is_plain = isinstance(value, int | str | tuple | None) and not isinstance(value, Enum)
        return repr(value) if is_plain else "..."

    words = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        value = "" if each.default is each.empty else f"={default(each.default)}"
        words += [stars + each.name + value] * (each.name != "self")
    return f"({', '.join(words)})"


def own_classes(kind):
    """A class, and the bases that are only parts of it."""
    ours = [x for x in kind.__mro__ if x.__module__.startswith("pinochle_rules")]
    return [x for x in ours if x is kind or x.__name__[0] == "_" or kind is View]


def members_of(kind):
    return {x for each in own_classes(kind) for x in (*vars(each), *inspect.get_annotations(each))}


def of_class(name, kind):
    ours = [x for x in kind.__bases__ if x.__module__.startswith("pinochle_rules")]
    bases = [x.__name__ for x in ours if x not in own_classes(kind)]
    bases += [x.__name__ for x in (str, ValueError, AssertionError) if x in kind.__bases__]
    made = "" if kind.__name__ in RESULTS.split() or issubclass(kind, Enum) else arguments(kind)
    yield f"class {name}{made}" + "".join(f" is a {x}" for x in bases if x != "Frozen")
    members = members_of(kind)
    source = ast.walk(ast.parse(inspect.getsource(kind)))
    stored = [x for x in source if isinstance(x, ast.Attribute) and isinstance(x.ctx, ast.Store)]
    members |= {x.attr for x in stored if getattr(x.value, "id", "") == "self"}
    for member in sorted(members):
        # A table's hooks are reached through `rules.hooks`.
        if member[0] != "_" and not member.startswith("pinochle_"):
            code = getattr(kind, member, None)
            is_method = inspect.isfunction(code) or inspect.ismethod(code)
            yield f"{name}.{member}{arguments(code) if is_method else ''}"


def names():
    for path in MODULES:
        module = import_module(f"pinochle_rules.{path}".rstrip("."))
        for own in sorted(module.__all__):
            name, thing = f"{path}.{own}".lstrip("."), getattr(module, own)
            if inspect.isclass(thing):
                yield from of_class(name, thing)
            else:
                is_function = inspect.isfunction(inspect.unwrap(thing)) and not is_dataclass(thing)
                yield name + (arguments(thing) if is_function else "")


def hooks():
    for name, spec in vars(Hooks).items():
        if name.startswith("pinochle_"):
            kind = "first" if spec.pinochle_rules_spec["firstresult"] else "every"
            yield f"hook {name}{arguments(spec)} {kind}"


def error_codes():
    codes = {"error", "server_failed", "wrong_origin"}  # No call has these as an argument.
    for folder in ("core", "variants", "plugins", "src/pinochle_rules"):
        for file in (ROOT / folder).rglob("*.py"):
            for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                if isinstance(call, ast.Call):
                    name = getattr(call.func, "id", "")
                    given = [each.value for each in call.keywords if each.arg == "code"]
                    if re.search(_MAKES_AN_ERROR, name):
                        given += call.args[:1] if name == "Refusal" else call.args[1:]
                    codes |= {str(x.value) for x in given if isinstance(x, ast.Constant)}
    return sorted(code for code in codes if re.fullmatch("[a-z_]+", code))


def commands():
    group = typer.main.get_command(app)
    for name, command in {"": group, **group.commands}.items():
        for each in command.params:
            flag = each.opts[0] if each.opts[0][0] == "-" else each.name.upper()
            yield " ".join(f"command pinochle {name} {flag}".split())


def table_routes():
    for route in routes():
        methods = sorted((getattr(route, "methods", None) or set()) - {"HEAD"})
        yield " ".join(["route", *methods, route.path])
    sent = (messages.AboutRules, messages.NewTable, messages.Player, messages.Join)
    parts = (messages.DealEntry, messages.AdjustmentEntry, messages.InPlay, messages.SeatMeld)
    for kind in (*sent, messages.Edit, messages.Change, *parts, *get_args(messages.AnyRequest)):
        name = kind.__struct_config__.tag or kind.__name__
        yield from (f"request {name} {field.name}" for field in msgspec.structs.fields(kind))


def shipped():
    listed = [each for each in catalogue() if each.origin == "pinochle-rules"]
    for each in listed:
        yield f"{each.kind} {each.name}"
        if each.kind in ("variant", "plugin"):
            rules = (
                Rules.load(each.fits[0], plugins=[each.name])
                if each.fits
                else Rules.load(each.name)
            )
            yield from (
                f"option {each.name} {key} = {value!r}"
                for key, value in rules.options.items()
                if key.startswith("plugins.") or not each.fits
            )
    yield from (f"law {name}" for name in LAWS)
    yield from (f"bot {name}" for name in bots.available())


def listing():
    codes = (f"error {code}" for code in error_codes())
    told = (
        " ".join(["sentence", code, *sorted(values | sentences.blanks(text))])
        for code, texts in sentences.found().items()
        for text, values in texts.items()
    )
    return [*names(), *hooks(), *codes, *told, *commands(), *table_routes(), *shipped()]


if __name__ == "__main__":
    print(*listing(), sep="\n")

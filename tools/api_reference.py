"""Writes the pages of docs/reference/api: each public name, with its signature and docstring."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from textwrap import indent

import griffe

import pinochle_rules

# The names of the package itself, by heading. Each other module is listed as its __all__ has it.
SECTIONS = {
    "Games": "Rules Contrast Game View Choice Event Position ScoreSheet",
    "Cards and actions": """Card Suit Rank Cards parse_cards Deck Action Meld MeldCount MeldRow
        build_meld_rows""",
    "Parts of a game": """Turn Trick PlayedCard SeenPile Row Adjustment Line Outcome Ledger Words
        RulesWarning""",
    "For plugins": """PlayerCall DealEnding hookimpl only Plugin load_plugin Name Points Total Deal
        Pile Refusal Sentence Clue Phase Phases Tally Standing Goal Verdict Fact Team Payment
        MeldTable Preset""",
    "Looking inside": "catalogue Listing Trace Call Answer __version__",
    "Errors": "PinochleError IllegalAction NotationError RulesError RecordError PluginError",
}
PAGES = {
    "questions": ["questions"],
    "variants": [
        f"variants.{x}" for x in ("common", "two_player", "three_player", "four_partnership")
    ],
    "testing": ["testing", "testing.strategies"],
    "bots": ["bots"],
    "lab": ["lab"],
    "envs": ["envs", "envs.open_spiel"],
    "files": ["files", "words"],
}
_MADE_BY_THE_PACKAGE = ("Rules", "View", "Deal", "BrokenLaw", "Interrupted")
_WIDTH = 96


@cache
def package() -> griffe.Module:
    folder = Path(pinochle_rules.__file__).parents[1]
    return griffe.load("pinochle_rules", search_paths=[folder])


def pages() -> dict[str, Iterator[str]]:
    return {"index": _first_page()} | {name: _page(name) for name in PAGES}


def _first_page() -> Iterator[str]:
    yield "# pinochle_rules"
    others = ", ".join(f"[{name}]({name}.md)" for name in PAGES)
    yield (
        f"The names that `pinochle_rules` gives. Its modules have pages of their own: {others}. "
        "So have [the methods of `Hooks`](../hooks.md), and [the codes of errors](../../errors.md)."
    )
    yield "\n".join(f"- {x}: {_links(names.split())}" for x, names in SECTIONS.items())
    for heading, names in SECTIONS.items():
        yield f"## {heading}"
        for name in names.split():
            yield from _entry(package()[name])


def _page(page: str) -> Iterator[str]:
    yield f"# {page.capitalize()}"
    for module in PAGES[page]:
        names = package()[module].exports
        yield f"## pinochle_rules.{module}"
        yield package()[module].docstring.value
        yield _links(names)
        for name in names:
            yield from _entry(package()[f"{module}.{name}"])


def _links(names: list[str]) -> str:
    return ", ".join(f"[`{name}`](#{name.lower()})" for name in names)


def _entry(thing: griffe.Object) -> Iterator[str]:
    yield f"### `{thing.name}`"
    if thing.is_class:
        yield from _class(thing)
    else:
        yield _signature(thing.name, thing) if thing.is_function else _code(_declaration(thing))
        yield from _described(thing)


def _class(kind: griffe.Class) -> Iterator[str]:
    members = {
        name: member
        for owner in (*(x for x in kind.mro() if x.name[0] == "_"), kind)
        for name, member in owner.members.items()
    }
    if bases := [x for x in map(str, kind.bases) if x[0] != "_" and x != "Frozen"]:
        yield _code(f"class {kind.name}({', '.join(bases)})")
    # A dataclass takes its attributes, which are listed anyway.
    start = None if "dataclass" in kind.labels else members.get("__init__")
    if start and kind.name not in _MADE_BY_THE_PACKAGE:
        yield _signature(kind.name, start)
    yield from _described(kind)
    public = [x for name, x in members.items() if not name.startswith(("_", "pinochle_"))]
    told = {
        each.name: each.description
        for section in _sections(kind)
        if section.kind == "attributes"
        for each in section.value
    }
    attributes = {x.name: x for x in public if x.is_attribute}
    if names := {**told, **attributes}:
        yield "Attributes:"
        yield "\n".join(_attribute(attributes.get(name), name, told.get(name)) for name in names)
    for method in (x for x in public if x.is_function):
        yield f"#### `{kind.name}.{method.name}`"
        yield _signature(method.name, method)
        yield from _described(method)


def _attribute(found: griffe.Attribute | None, name: str, told: str | None) -> str:
    if found and found.docstring:
        told = found.docstring.value
    return _item(_declaration(found) if found else name, told or "")


def _declaration(attribute: griffe.Attribute) -> str:
    kind = f": {attribute.annotation}" if attribute.annotation else ""
    # What __init__ assigns is no default, and a long value says less than its docstring.
    is_constant = attribute.labels & {"class-attribute", "module-attribute"}
    is_shown = is_constant and attribute.value is not None and len(str(attribute.value)) < _WIDTH
    is_shown = is_shown and attribute.parent.name not in _MADE_BY_THE_PACKAGE
    return f"{attribute.name}{kind}{f' = {attribute.value}' if is_shown else ''}"


def _signature(name: str, function: griffe.Function) -> str:
    parts, kinds = [], griffe.ParameterKind
    for each in function.parameters:
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(each.kind, "")
        if each.kind is kinds.keyword_only and not any(part[0] == "*" for part in parts):
            parts.append("*")
        if each.name not in ("self", "cls"):
            kind = f": {each.annotation}" if each.annotation else ""
            default = "" if stars or each.default is None else f" = {each.default}"
            parts.append(f"{stars}{each.name}{kind}{default}")
    marks = "".join(f"@{x}\n" for x in ("classmethod", "staticmethod") if x in function.labels)
    result = "" if function.name == "__init__" else f" -> {function.returns}"
    line = f"{name}({', '.join(parts)}){result}"
    if len(line) > _WIDTH:
        line = f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + f"){result}"
    return _code(marks + line)


def _described(thing: griffe.Object) -> Iterator[str]:
    for section in _sections(thing):
        match section.kind:
            case "text":
                yield section.value
            case "parameters":
                yield "Arguments:"
                yield "\n".join(_item(x.name, x.description) for x in section.value)
            case "raises":
                yield "It raises:"
                yield "\n".join(_item(x.annotation, x.description) for x in section.value)
            case "attributes":
                pass  # They are listed with the other attributes of the class.
            case _:
                raise ValueError(f"The docstring of {thing.path} has a section {section.kind}.")


def _sections(thing: griffe.Object) -> list[griffe.DocstringSection]:
    return thing.docstring.parse("google", warnings=False) if thing.docstring else []


def _item(name: object, words: str) -> str:
    return f"- `{name}`: {indent(words, '    ').lstrip()}" if words else f"- `{name}`"


def _code(text: str) -> str:
    return f"```python\n{text}\n```"

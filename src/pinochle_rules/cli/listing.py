"""`pinochle list`: all that a rules file can name, or what a word finds among it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Annotated, Any

import typer
from rich.text import Text

from pinochle_rules import Listing, Rules, catalogue
from pinochle_rules.bots.registry import listed
from pinochle_rules.cli.flags import Json
from pinochle_rules.cli.output import Output, print_json, text
from pinochle_rules.words import series

_Row = dict[str, Any]
_SHIPPED = "pinochle-rules"
_GROUPS = ("variant", "preset", "meld table", "option", "plugin", "recipe", "bot")
HEADINGS = {
    "deal": "The deal",
    "auction": "The auction",
    "trump": "Trump",
    "widow": "The widow and the pass",
    "meld": "Meld",
    "play": "The play",
    "score": "The score",
    "stakes": "Stakes",
    "ending": "The end of the game",
    "stock": "Two-handed",
    "other": "Other",
}
_RECIPES_SHOWN, _BLANK_LINE = 3, "\n\n"
_ENDINGS = r"(?:e?s|e?d|\w?ing|e)?"
_FILLERS = ("a", "an", "the", "of", "on", "in", "to", "for", "is", "and", "or")


def list_all(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD]...", help="Find rules and options by a word, such as kitty."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the variants, presets, meld tables, house rules, recipes and bots, or search them.

    With words, it finds those that have the most of them, and options too. If that is up to three
    recipes, it prints them to copy into a rules file.

    The JSON has `variants`, `presets`, `meld_tables`, `plugins`, `recipes` and `bots`, and `broken`
    if an entry point fails. Each plugin has its `part`, and the variants that it `fits`. Each
    recipe has its `text`. With words there are `options` too, and each plugin has those of its own
    that match.
    """
    listings, schema = catalogue(), Rules.json_schema()["properties"]
    groups = _found(words, listings, schema) if words else _everything(listings, schema)
    if as_json:
        print_json({_plural(kind).replace(" ", "_"): rows for kind, rows in groups.items()})
        return
    out, variants = Output(), sum(each.kind == "variant" for each in listings)
    if words and not any(groups.values()):
        out.print(text(f'Nothing has "{" ".join(words)}". Try another word, or none to list all.'))
    for kind, rows in groups.items():
        if rows or not words:
            out.print(text(_plural(kind).capitalize(), "bold cyan"))
        for part, some in groupby(rows, key=lambda row: row.get("part")):
            if part:
                out.print(text(HEADINGS[part], "cyan"), indent=2)
            cells = [(text(f"{row['name']:19}", "bold"), _summary(row, variants)) for row in some]
            out.table(cells, indent=4 if part else 2)
    for row in groups["recipe"] if words and len(groups["recipe"]) <= _RECIPES_SHOWN else ():
        # Not wrapped, so that it can be copied.
        print(f"\n# The recipe {row['name']}\n{row['text'].partition(_BLANK_LINE)[2]}", end="")


def _plural(kind: str) -> str:
    return f"{kind}s" if kind in _GROUPS else kind


def _everything(listings: list[Listing], schema: Mapping[str, Any]) -> dict[str, list[_Row]]:
    groups: dict[str, list[_Row]] = {kind: [] for kind in _GROUPS if kind != "option"}
    for each in sorted(listings, key=lambda each: [*HEADINGS].index(each.part)):
        row = {"name": each.name, "summary": each.summary, "origin": each.origin}
        more = {"fits": each.fits, "part": each.part} if each.kind == "plugin" else {}
        groups.setdefault(each.kind, []).append(row | more)
    groups["recipe"] = [
        {"name": name, "summary": f"{recipe['title']}.", "text": recipe["text"]}
        for name, recipe in schema["rule"]["x-recipes"].items()
    ]
    groups["bot"] = [
        {"name": x, "summary": summary, "origin": origin} for x, summary, origin in listed()
    ]
    return groups


def _found(
    words: list[str], listings: list[Listing], schema: dict[str, Any]
) -> dict[str, list[_Row]]:
    """What has the most of the words. A house rule comes with its options that have any."""
    typed, everything = " ".join(words).lower(), _everything(listings, schema)
    if all(typed != row["name"] for rows in everything.values() for row in rows):
        typed = _presets_words(listings).get(typed, typed)
    wanted = [word for word in re.findall(r"[^\W_]+", typed) if word not in _FILLERS]
    stems = [
        re.sub(r"(?<=([dnt]))\1ing$|(?<=..)ing$|(?<=...)(?:ed|s)$", "", word) for word in wanted
    ]

    def hits(*rows: _Row, also: Iterable[str] = ()) -> int:
        said = " ".join([*(f"{row['name']} {row['summary']}" for row in rows), *also])
        # Cards that are set aside have nothing to do with a set.
        said = said.replace("_", " ").replace("set aside", "aside")
        return sum(bool(re.search(rf"(?i)\b{stem}{_ENDINGS}\b", said)) for stem in stems)

    house = schema.pop("plugins")["properties"]
    scored = [(hits(x), "option", x) for name in schema for x in _options(schema[name], f"{name}.")]
    for kind in _GROUPS:
        for row in everything.get(kind, ()):
            own = house.get(row["name"], {}) if kind == "plugin" else {}
            options = [*_options(own, "")]
            says = re.findall(r'says = "(.*)"', row.get("text", ""))
            count = hits(
                row, *options, also=[row.get("part", ""), *own.get("x-keywords", ()), *says]
            )
            scored.append(
                (count, kind, row | {"options": [*filter(hits, options)]} if own else row)
            )
    most = max(1, *(count for count, _, _ in scored))
    return {x: [row for count, kind, row in scored if (count, kind) == (most, x)] for x in _GROUPS}


def _presets_words(listings: list[Listing]) -> dict[str, str]:
    """What the shipped games call a meld or a pile, such as Dabb, and its usual name."""
    names = [x.name for x in listings if x.kind == "preset" and x.origin == _SHIPPED]
    tables = [Rules.load(name).words for name in names]
    return {word.lower(): key for table in tables for key, word in table.items() if key.islower()}


def _options(table: Mapping[str, Any], prefix: str) -> Iterator[_Row]:
    for name, schema in table.get("properties", {}).items():
        kinds = [schema, *schema.get("anyOf", ())]
        said = next((each["description"] for each in kinds if "description" in each), "")
        said = said.partition("\n\n")[0]
        choices = [f'"{x}"' for x in schema.get("enum", ())]
        if name != "enabled":
            summary = f"{said} It is {series(choices, 'or')}." if choices else said
            yield {"name": prefix + name, "summary": summary}
        for meld in schema["properties"] if prefix + name == "meld.values" else ():
            yield {"name": f"meld.values.{meld}", "summary": "What it is worth."}


def _summary(row: _Row, variants: int) -> Text:
    told = text(row["summary"])
    if "fits" in row and len(row["fits"]) < variants:
        told += text(f" For {series(row['fits']) or 'no variant that is installed'}.", "dim")
    if row.get("origin", _SHIPPED) != _SHIPPED:
        told += text(f" (from {row['origin']})")
    for option in row.get("options", ()):
        told += Text.assemble("\n", text(f"{option['name']}: ", "bold"), text(option["summary"]))
    return told

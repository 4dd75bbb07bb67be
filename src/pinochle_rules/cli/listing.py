"""`pinochle list`: all that a rules file can name, or what a word finds among it."""

from itertools import groupby

import click
from rich.text import Text

from pinochle_rules import Rules, catalogue
from pinochle_rules.cli import flags
from pinochle_rules.cli.output import Output, print_json, text
from pinochle_rules.lookup.index import HEADINGS, KINDS, SHIPPED, Index, Row
from pinochle_rules.words import series

_RECIPES_SHOWN, _BLANK_LINE = 3, "\n\n"


@click.command("list")
@click.argument(
    "words", nargs=-1, metavar="[WORD]...", help="Find rules and options by a word, such as kitty."
)
@flags.as_json
def list_all(words: tuple[str, ...], as_json: bool) -> None:
    """List the variants, presets, meld tables, house rules, recipes and bots, or search them.

    With words, it finds those that have the most of them, and options too. If that is up to three
    recipes, it prints them to copy into a rules file.

    The JSON has `variants`, `presets`, `meld_tables`, `plugins`, `recipes` and `bots`, and `broken`
    if an entry point fails. Each plugin has its `part`, and the variants that it `fits`. Each
    recipe has its `text`. With words there are `options` too, and each plugin has those of its own
    that match.
    """
    index = Index(listings := catalogue(), Rules.json_schema())
    groups = index.found(" ".join(words)) if words else index.everything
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
    return f"{kind}s" if kind in KINDS else kind


def _summary(row: Row, variants: int) -> Text:
    told = text(row["summary"])
    if "fits" in row and len(row["fits"]) < variants:
        told += text(f" For {series(row['fits']) or 'no variant that is installed'}.", "dim")
    if row.get("origin", SHIPPED) != SHIPPED:
        told += text(f" (from {row['origin']})")
    for option in row.get("options", ()):
        told += Text.assemble("\n", text(f"{option['name']}: ", "bold"), text(option["summary"]))
    return told

"""`pinochle rules` and `pinochle schema`."""

from collections.abc import Callable, Mapping, Sequence

import click

from pinochle_rules import Event, PinochleError, Rules, View
from pinochle_rules.cli import flags
from pinochle_rules.cli.output import Output, print_json, text
from pinochle_rules.words import respell, suggest


@click.command("rules")
@flags.rules_argument
@click.argument("other", required=False, help="Other rules, to tell how the two differ.")
@flags.plugin
@flags.as_json
@click.option(
    "--toml", "as_toml", is_flag=True, help="Print a rules file with every option spelled out."
)
def describe(
    rules: str, other: str | None, plugin: tuple[str, ...], as_json: bool, as_toml: bool
) -> None:
    """Print a table's rules in plain words, or how two tables differ.

    For one table, its changes are marked, and the JSON is its rules file with every option spelled
    out. For two, the JSON has their names as `a` and `b`, and the fields of a `Contrast`.
    """
    if other is not None:
        if as_toml:
            raise PinochleError("--toml prints one table's rules. Give only one.", "bad_value")
        a, b = flags.two_tables(rules, other, plugin)
        changes, in_words = a.contrast(b)
        if as_json:
            print_json({"a": a.name, "b": b.name, "changes": changes, "in_words": in_words})
        else:
            names = (rules, other) if a.name == b.name else (a.name, b.name)
            tell_contrast(*names, in_words, Output())
        return
    table = flags.rules_from(rules, plugin)
    out = Output()
    if as_json:
        print_json(table.to_dict())
    elif as_toml:
        # A rules file is UTF-8, whatever the terminal is.
        click.echo(table.to_toml().encode(), nl=False)
    else:
        out.markdown(table.describe())


def tell_contrast(
    a: str, b: str, in_words: Mapping[str, Sequence[tuple[str, str]]], out: Output
) -> None:
    out.table([(text("A", "bold"), a), (text("B", "bold"), b)])
    if not in_words:
        out.print("They have the same rules.")
    for heading, lines in in_words.items():
        out.print()
        out.print(text(heading, "bold cyan"))
        out.table(((text(f"{label:6}", "bold"), line) for label, line in lines), indent=2)


@click.command()
@click.argument("kind", help="rules, view or event.")
@flags.plugin
@flags.as_json
def schema(kind: str, plugin: tuple[str, ...], as_json: bool) -> None:
    """Print the JSON Schema of a rules file, a view or an event."""
    schemas: dict[str, Callable[[], object]] = {
        "rules": lambda: Rules.json_schema(plugins=flags.plugins_from(plugin)),
        "view": View.json_schema,
        "event": Event.json_schema,
    }
    if (kind := respell(kind, schemas)) not in schemas:
        raise PinochleError(f'There is no schema "{kind}". {suggest(kind, schemas)}', "bad_value")
    print_json(schemas[kind]())

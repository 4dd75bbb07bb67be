"""`pinochle publish`: the table as a static site."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from pinochle_rules import PinochleError, Rules
from pinochle_rules.cli import flags
from pinochle_rules.cli.output import command_line
from pinochle_rules.files import read_text
from pinochle_rules.words import printable


@click.command()
@click.argument("rules", required=False, help=flags.RULES_HELP)
@click.option(
    "--out", metavar="DIR", type=flags.PATH, required=True, help="The folder to write the site in."
)
@flags.plugin
@flags.pause
def publish(rules: str | None, out: Path, plugin: tuple[str, ...], pause: float) -> None:
    """Build a site that plays and keeps score, with no server.

    Any static host can serve it, and it opens on RULES. It needs Node.js with npm, and a network.
    --out must be new, empty, or a site that this command has made.
    """
    from pinochle_rules.table.publishing import site  # Slow to import.

    given, plugins = rules or flags.DEFAULT_RULES, flags.plugins_from(plugin)
    table = flags.warned(Rules.load(given, plugins=plugins))
    site.publish(
        out,
        table,
        _as_text(given, table, plugins),
        is_own=bool(rules or plugin),
        plugins=[each for each in plugin if not flags.is_name(each)],
        pause=pause,
        tell=_progress,
    )
    words = ("-m", "http.server", "8080", "--bind", "127.0.0.1", "--directory", str(out))
    serve = command_line(*words, program=Path(sys.executable).stem)
    done = f"The site is in {out.resolve()}. Copy it to any static host, or try it here with:"
    print(printable(done), f"  {serve}", sep="\n")


def _progress(words: str) -> None:
    if sys.stderr.isatty():
        print(words, file=sys.stderr)


def _as_text(given: str, rules: Rules, plugins: list[object]) -> str:
    """The rules as they were written, if that needs no other file, or else spelled out."""
    text = read_text(given) if Path(given).is_file() else f"extends = {json.dumps(given)}\n"
    with suppress(PinochleError):
        named = {each.name for each in Rules.from_toml(text, available=plugins).plugins}
        for plugin in rules.plugins:
            if plugin.name not in named:  # --plugin has switched it on.
                text += f"\n[plugins.{plugin.name}]\n"
        if Rules.from_toml(text, available=plugins) == rules:
            return text
    return rules.to_toml()

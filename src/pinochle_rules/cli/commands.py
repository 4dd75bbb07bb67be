"""The list of commands. Each is imported when it is asked for, so that none waits for the rest."""

import sys
from importlib import import_module

import click

from pinochle_rules import __version__
from pinochle_rules.cli.flags import INTERRUPTED

_HOMES = {
    "demo": "watching.demo",
    "play": "play.play",
    "serve": "serve.serve",
    "publish": "publish.publish",
    "meld": "counting.meld",
    "rules": "describing.describe",
    "list": "listing.list_all",
    "replay": "watching.replay",
    "review": "reviews.review",
    "advise": "advising.advise",
    "check": "checks.check",
    "simulate": "studies.simulate",
    "compare": "studies.compare",
    "schema": "describing.schema",
    "new-plugin": "scaffold.new_plugin",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_HOMES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _HOMES:
            raise click.NoSuchCommand(cmd_name, possibilities=_HOMES, ctx=ctx)
        module, name = _HOMES[cmd_name].split(".")
        command: click.Command = getattr(import_module(f"{__package__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)  # Click would give 1, which here means a broken law.


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, message="pinochle-rules %(version)s", help="Print the version.")
def app() -> None:
    """Pinochle by the rules of your own table."""

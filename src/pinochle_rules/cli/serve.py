"""`pinochle serve`: the table in a browser."""

from contextlib import suppress
from pathlib import Path

import click

from pinochle_rules import PinochleError
from pinochle_rules.cli import flags
from pinochle_rules.packaging.extras import missing
from pinochle_rules.words import printable


@click.command()
@click.option(
    "--port",
    metavar="N",
    type=flags.WholeNumber(0, 65535),
    default=8000,
    help="0 takes any that is free.",
)
@click.option(
    "--db",
    metavar="FILE",
    type=flags.PATH,
    default="pinochle.db",
    help="Where the tables are kept.",
)
@click.option(
    "--host", metavar="ADDRESS", default="127.0.0.1", help="0.0.0.0 lets other machines in."
)
@click.option("--url", metavar="URL", help="The address that friends use, as for a proxy.")
@click.option(
    "--plugin",
    metavar="FILE.py",
    multiple=True,
    help="Offer a local house rule or variant. May be repeated.",
)
@flags.pause
@click.option(
    "--max-tables",
    metavar="N",
    type=flags.WholeNumber(min=1),
    default=1000,
    help="The most tables to keep, finished or not.",
)
def serve(
    port: int,
    db: Path,
    host: str,
    url: str | None,
    plugin: tuple[str, ...],
    pause: float,
    max_tables: int,
) -> None:
    """Play or keep score in a browser.

    It needs the extra `table`. Give --url if friends reach it through a proxy, or by a name other
    than this machine's.
    """
    try:
        from pinochle_rules.table.server import serving
    except ModuleNotFoundError as error:
        raise missing(error, "table") from None

    for name in filter(flags.is_name, plugin):
        message = f'--plugin "{name}" is not a file. Installed house rules are on offer without it.'
        raise PinochleError(message, "bad_value")

    def announce(here: str, afar: list[str]) -> None:
        lines = [f"The table is open at {here}"]
        if afar:
            lines.append(f"Friends can reach it at {afar[0]}")
            lines += [f"  or, on another network, at {each}" for each in afar[1:]]
        else:
            lines.append(
                "Only this machine can reach it. For friends on your network, add --host 0.0.0.0."
            )
        lines.append(f"Games are kept in {db.resolve()}. Ctrl-C stops.")
        print(*map(printable, lines), sep="\n", flush=True)

    with suppress(KeyboardInterrupt):
        serving.serve(serving.Settings(host, port, db, url, plugin, pause, max_tables), announce)

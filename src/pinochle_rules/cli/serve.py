"""`pinochle serve`: the table in a browser."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from pinochle_rules import PinochleError
from pinochle_rules.cli.flags import Pause, is_name
from pinochle_rules.packaging.extras import missing
from pinochle_rules.words import printable


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8000,
    db: Annotated[Path, typer.Option(metavar="FILE", help="Where the tables are kept.")] = Path(
        "pinochle.db"
    ),
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that friends use, as for a proxy."),
    ] = None,
    plugin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE.py", help="Offer a local house rule or variant. May be repeated."
        ),
    ] = None,
    pause: Pause = 1.0,
    max_tables: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most tables to keep, finished or not.")
    ] = 1000,
) -> None:
    """Play or keep score in a browser.

    It needs the extra `table`. Give --url if friends reach it through a proxy, or by a name other
    than this machine's.
    """
    try:
        from pinochle_rules.table.server import serving
    except ModuleNotFoundError as error:
        raise missing(error, "table") from None

    for name in filter(is_name, plugin or ()):
        message = f'--plugin "{name}" is not a file. Installed house rules are on offer without it.'
        raise PinochleError(message, "bad_value")

    def announce(here: str, afar: str | None) -> None:
        friends = (
            f"Friends can reach it at {afar}"
            if afar
            else "Only this machine can reach it. For friends on your network, add --host 0.0.0.0."
        )
        lines = (
            f"The table is open at {here}",
            friends,
            f"Games are kept in {db.resolve()}. Ctrl-C stops.",
        )
        print(*map(printable, lines), sep="\n", flush=True)

    with suppress(KeyboardInterrupt):
        serving.serve(
            serving.Settings(host, port, db, url, plugin or [], pause, max_tables), announce
        )

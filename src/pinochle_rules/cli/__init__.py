"""The `pinochle` command."""

import io
import sys

from pinochle_rules import PinochleError
from pinochle_rules._extras import MissingExtra
from pinochle_rules.cli.commands import app
from pinochle_rules.words import printable


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="pinochle")
    except (PinochleError, MissingExtra) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)

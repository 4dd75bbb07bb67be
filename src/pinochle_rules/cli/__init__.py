"""The `pinochle` command."""

import sys

from pinochle_rules import PinochleError
from pinochle_rules.cli.commands import app
from pinochle_rules.cli.streams import make_safe
from pinochle_rules.packaging.extras import MissingExtra
from pinochle_rules.words import printable


def main() -> None:
    make_safe()
    try:
        # On Windows, click would expand * and %NAME% even in a seed or a note.
        app(prog_name="pinochle", windows_expand_args=False)
    except (PinochleError, MissingExtra) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)

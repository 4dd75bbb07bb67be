"""Reads users' TOML, with errors that name the place."""

import codecs
from os import PathLike
from pathlib import Path
from typing import Any

import tomli

from pinochle_rules.core.errors import PinochleError
from pinochle_rules.core.words import printable


def read_text(path: str | PathLike[str], kind: type[PinochleError]) -> str:
    """The text of a file, whichever way an editor saved it."""
    try:
        data = Path(path).read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"{path}: cannot be read ({cause}). Check the path."
        raise kind(printable(message), "no_file", file=str(path)) from None
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8", "cp1252"):
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise kind(printable(f"{path}: is not text. Save it as UTF-8."), "bad_toml", file=str(path))


def parse_toml(text: str, source: str, kind: type[PinochleError]) -> dict[str, Any]:
    if not isinstance(text, str):
        raise kind(f"{source}: must be text, not {type(text).__name__}.", "bad_toml", file=source)
    try:
        return tomli.loads(text.removeprefix("\ufeff"))
    except tomli.TOMLDecodeError as error:
        line = "".join(error.doc.split("\n")[error.lineno - 1 : error.lineno]).strip()[:80]
        shown = line.replace("\xa0", "<no-break space>")
        message = f"{source}, line {error.lineno}: not valid TOML ({error.msg}). Correct: {shown}"
        raise kind(printable(message), "bad_toml", file=source, line=error.lineno) from None
    except (RecursionError, ValueError):
        message = f"{source}: a value is too long or too deeply nested. Make it simpler."
        raise kind(printable(message), "bad_toml", file=source) from None

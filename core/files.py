"""Reads users' TOML, with errors that name the place."""

import codecs
import os
import re
from os import PathLike
from pathlib import Path
from typing import Any

import tomli

from pinochle_rules.core.errors import PinochleError
from pinochle_rules.core.words import printable, quote

_SLIPS = (
    ("[\u2018\u2019\u201c\u201d]", "Type straight quotes."),
    ("\xa0", "Type a plain space in place of the no-break one."),
    (r"^\{", "This looks like JSON."),
    (r"=\s*(True|False|TRUE|FALSE|yes|no)\b", "Write true or false, in lower case."),
    (r"=\s*(?!true|false)[A-Za-z]", "Put text in quotes."),
)


def read_text(path: str | PathLike[str], kind: type[PinochleError] = PinochleError) -> str:
    """The text of a file, whichever way an editor saved it. A failure is raised as `kind`."""
    try:
        data = Path(path).read_bytes()
    except (OSError, TypeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"{path}: cannot be read ({cause}). Check the path."
        if "\n" in str(path):
            message = f"{quote(path)} is not a path. For text, use Game.loads or Rules.from_toml."
        raise kind(printable(message), "no_file", file=str(path)) from None
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8", "cp1252"):
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise kind(printable(f"{path}: is not text. Save it as UTF-8."), "bad_toml", file=str(path))


def write_text(
    path: str | PathLike[str], text: str, kind: type[PinochleError] = PinochleError
) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file whole."""
    import shutil
    from tempfile import TemporaryDirectory

    try:
        # A device such as /dev/stdout is written to, and must not be replaced.
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(text.encode())
            return
        target = Path(os.path.realpath(path))
        with TemporaryDirectory(prefix=".pinochle-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(text.encode())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except (OSError, TypeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"{path}: cannot be written ({cause}). Choose another path."
        raise kind(printable(message), "cannot_save", file=str(path)) from None


def parse_toml(text: str, source: str, kind: type[PinochleError]) -> dict[str, Any]:
    if not isinstance(text, str):
        raise kind(f"{source}: must be text, not {type(text).__name__}.", "bad_toml", file=source)
    try:
        return tomli.loads(text.removeprefix("\ufeff"))
    except tomli.TOMLDecodeError as error:
        line = "".join(error.doc.split("\n")[error.lineno - 1 : error.lineno]).strip()[:80]
        mend = next((mend for slip, mend in _SLIPS if re.search(slip, line)), "Correct it.")
        message = f"{source}, line {error.lineno}: not valid TOML ({error.msg}) in `{line}`. {mend}"
        raise kind(printable(message), "bad_toml", file=source, line=error.lineno) from None
    except (RecursionError, ValueError):
        message = f"{source}: a value is too long or too deeply nested. Make it simpler."
        raise kind(printable(message), "bad_toml", file=source) from None

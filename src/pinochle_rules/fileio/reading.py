"""Reads a file as text, whichever way an editor saved it."""

import os
from pathlib import Path

from pinochle_rules.core.errors import PinochleError
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.fileio import limits

_WIDE = [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")]
_ENCODINGS = ["ascii", "utf_8", "utf_8_sig", "cp1252", *_WIDE]


def read_text(path: str | os.PathLike[str], *, error: type[PinochleError] = PinochleError) -> str:
    """The text of a file, whichever way an editor saved it. A failure is raised as `error`."""
    import logging  # Slow to import, and many programs read no file.

    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, TypeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        message = f"{path}: cannot be read ({cause}). Check the path."
        if "\\" in printable(str(path).replace(os.sep, "/")):
            message += " In a rules file, write / in place of each backslash."
        if "\n" in str(path):
            message = f"{quote(path)} is not a path. For text, use Game.loads or Rules.from_toml."
        raise error(printable(message), "no_file", file=str(path)) from None
    if len(data) > limits.FILE_BYTES:
        message = f"{path}: has over {limits.FILE_BYTES:,} bytes. Check that it is the right file."
        raise error(printable(message), "too_large", file=str(path))
    try:
        text, warning = decode(data)
    except ValueError as failure:
        raise error(printable(f"{path}: {failure}"), "bad_toml", file=str(path)) from None
    if warning:
        logging.getLogger("pinochle_rules").warning("%s", printable(f"{path}: {warning}"))
    return text


def decode(data: bytes) -> tuple[str, str | None]:
    """The text of a file's bytes, and any warning. Raises `ValueError` if they are not text.

    The words of both follow the name of the file.
    """
    import chardet  # Slow to import.

    encoding = chardet.detect(
        data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    try:
        text = data.decode(str(encoding))
    except (LookupError, UnicodeDecodeError):  # A binary file has no encoding.
        raise ValueError("is not text. Save it as UTF-8.") from None
    warning = "is not Unicode, so it was read as Windows-1252. Save it as UTF-8."
    return text.replace("\r\n", "\n").replace("\r", "\n"), warning if encoding == "cp1252" else None

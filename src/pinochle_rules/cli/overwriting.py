"""What a command may write over: nothing but an empty file, or one of the kind that it makes."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pinochle_rules import PinochleError, RecordError
from pinochle_rules.files import parse_record, read_text, write_text

# Not shared with the pages: it must go on matching the reports that earlier releases wrote.
_REPORT_START = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""


@dataclass
class _Record:
    seed: str | int
    rules: dict[str, object]
    deals: list[object]


def is_stream(path: Path) -> bool:
    """Saving adds to these, even if they lead to a file."""
    return bool(re.fullmatch(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d{1,9}", path.as_posix()))


def check_record(path: Path | None) -> None:
    if path is not None:
        _check("--save", path, "a game record", lambda text: bool(parse_record(text, _Record)))


def check_new(path: Path) -> None:
    if _has_content(path):
        message = f"{path} exists. Give --save another path or, if it is a game, use --resume."
        raise RecordError(message, "cannot_save", file=str(path))


def check_report(path: Path) -> None:
    """Before a run, so that a long one is not wasted."""
    if path.suffix.lower() not in (".html", ".htm"):
        problem = "is not the name of a web page. End it with .html."
    elif os.path.isdir(path) or not os.access(f"{path.parent}/.", os.W_OK):  # noqa: PTH112
        problem = "cannot be written. Choose a file in a folder that exists."
    else:
        return _check("--report", path, "a report", lambda text: text.startswith(_REPORT_START))
    raise PinochleError(f"--report {path} {problem}", "cannot_save", file=str(path))


# Each looks again, as the file may have been made while the command ran.
def write_record(path: Path, text: str) -> None:
    check_record(path)
    write_text(path, text, error=RecordError)


def write_report(path: Path, text: str) -> None:
    check_report(path)
    write_text(path, text)


def _check(flag: str, path: Path, kind: str, is_of_kind: Callable[[str], bool]) -> None:
    try:
        if not _has_content(path) or is_of_kind(read_text(path)):
            return
    except PinochleError:
        pass
    message = f"{path} is not {kind}, so it is left as it is. Give {flag} another path."
    raise RecordError(message, "cannot_save", file=str(path))


def _has_content(path: Path) -> bool:
    try:
        return not is_stream(path) and path.is_file() and path.stat().st_size > 0
    except OSError:
        return False  # Saving will say what is wrong.

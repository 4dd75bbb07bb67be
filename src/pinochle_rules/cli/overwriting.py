"""What a command may write over: an empty file, or one of its own kind that is done with."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pinochle_rules import Game, PinochleError, RecordError
from pinochle_rules.fileio.writing import stream_number
from pinochle_rules.files import parse_record, read_text, write_text
from pinochle_rules.testing import LAWS
from pinochle_rules.testing.records import law_named_in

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
    deals: list[dict[str, object]]
    forfeit: int | None = None
    abandoned: bool = False


def check_record(path: Path | None) -> None:
    if path is None:
        return
    _check("--save", path, "a game record", lambda text: bool(parse_record(text, _Record)))
    if _has_content(path) and _is_unfinished(read_text(path)):
        message = f"{path} is an unfinished game, so it is left as it is. Give --save another path."
        raise RecordError(message, "cannot_save", file=str(path))


def _is_unfinished(text: str) -> bool:
    """The record of a broken law stops in mid-game, but nobody is playing it."""
    record = parse_record(text, _Record)
    # The next deal starts at once, so the last one has scores only if the game is over.
    is_scored = record.deals and "scores" in record.deals[-1]
    if is_scored or record.forfeit is not None or record.abandoned or law_named_in(text) in LAWS:
        return False
    with suppress(PinochleError):  # A house rule may have ended the game with no score.
        return not Game.loads(text).is_over
    return True


def check_new(path: Path) -> None:
    if _has_content(path):
        message = f"{path} exists. Give --save another path or, if it is a game, use --resume."
        raise RecordError(message, "cannot_save", file=str(path))


def check_report(path: Path) -> None:
    """Before a run, so that a long one is not wasted."""
    if path.suffix.lower() not in (".html", ".htm"):
        problem = "is not the name of a web page. End it with .html."
    elif _is_folder(path) or not (_is_folder(path.parent) and os.access(path.parent, os.W_OK)):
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


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)


def _has_content(path: Path) -> bool:
    try:
        return stream_number(path) is None and path.is_file() and path.stat().st_size > 0
    except OSError:
        return False  # Saving will say what is wrong.

"""Files that people open on the first page: rules, records and score sheets."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pinochle_rules import Adjustment, Game, PinochleError, RecordError, ScoreSheet, files
from pinochle_rules.table import limits
from pinochle_rules.table.messages import Json
from pinochle_rules.table.rulebook import Rulebook, look

_NOT_UNICODE = "The file is not Unicode, so it was read as Windows-1252. Save it as UTF-8."


@dataclass
class _Head:
    """What the limits are checked on, before anything is played again."""

    revision: int = 0
    first_scores: list[int] = field(default_factory=list)
    rows: list[Any] | None = None


def opened(book: Rulebook, data: bytes) -> Json:
    """A file's text, and what kind it is. What is no record or sheet is taken for rules."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "file")).write_bytes(data)
        try:
            text = files.read_text(path)
        except PinochleError as error:
            raise _in_plain_words(error, f"{path}:") from None
    # `read_text` tells only the log, which the person at the page cannot see.
    is_legacy = not text.isascii() and text.split() == data.decode("cp1252", "replace").split()
    read = {"text": text, "warning": _NOT_UNICODE if is_legacy else None}
    try:
        game = carried_on(book, text)
    except RecordError as error:
        if error.code != "bad_format" or error.values.get("format") is not None:
            raise
        limits.check_size(text, limits.MESSAGE_BYTES)
        return {"kind": "rules", **read}
    return {
        "kind": "game" if isinstance(game, Game) else "sheet",
        **read,
        "look": look(game.rules),
        "sides": game.rules.sides,
        **{name: getattr(game, name) for name in ("names", "scores", "winners")},
    }


def carried_on(book: Rulebook, text: str) -> Game | ScoreSheet:
    try:
        head = files.parse_record(text, _Head)
        book.read_stored(text)
        limits.check_rows(len(head.rows or ()))
        if max(map(abs, (head.revision, *head.first_scores))) > limits.NUMBER:
            message = f"This server allows no number over {limits.NUMBER:,} in a record."
            raise PinochleError(message, "too_large")
        game = (Game if head.rows is None else ScoreSheet).loads(text, plugins=book.plugins)
    except PinochleError as error:
        raise _in_plain_words(error, "record", "score sheet", "rules") from None
    limits.read_names(game.rules, game.names)
    for row in game.rows if isinstance(game, ScoreSheet) else ():
        if isinstance(row, Adjustment):
            limits.check_words(f"The reason in row {row.number}", row.reason)
    return game


def _in_plain_words(error: PinochleError, *sources: str) -> PinochleError:
    for source in sources:
        if str(error).startswith(source):
            error.args = (f"The file{str(error).removeprefix(source.rstrip(':'))}",)
    return error

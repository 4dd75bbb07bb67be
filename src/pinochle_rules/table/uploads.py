"""Files that people open on the first page: rules, records and score sheets."""

import re
from dataclasses import dataclass, field
from typing import Any

from pinochle_rules import Adjustment, Game, PinochleError, ScoreSheet, files
from pinochle_rules.fileio.reading import decode
from pinochle_rules.table import limits
from pinochle_rules.table.messages import Json
from pinochle_rules.table.rulebook import Rulebook, look

_WHAT_OPENS = "Choose a rules file, a game's record or a score sheet. Their names end in .toml."


@dataclass
class _Head:
    """What the limits are checked on, before anything is played again."""

    revision: int = 0
    first_scores: list[int] = field(default_factory=list)
    rows: list[Any] | None = None


def opened(book: Rulebook, data: bytes) -> Json:
    """A file's text, and what kind it is. What is no record or sheet is taken for rules."""
    try:
        text, warning = decode(data)
    except ValueError:
        raise PinochleError(f"The file is not text. {_WHAT_OPENS}", "bad_toml") from None
    if not text.strip():
        raise PinochleError(f"The file is empty. {_WHAT_OPENS}", "bad_toml")
    read = {"text": text, "warning": warning and f"The file {warning}"}
    try:
        game = carried_on(book, text)
    except PinochleError as error:
        if error.code != "bad_format" or error.values.get("format") is not None:
            raise _what_it_is(text, error) from None
        limits.check_rules_size(text)
        return {"kind": "rules", **read}
    return {
        "kind": "game" if isinstance(game, Game) else "sheet",
        **read,
        "look": look(game.rules),
        "sides": game.rules.sides,
        **{name: getattr(game, name) for name in ("names", "scores", "winners", "end_reason")},
    }


def carried_on(book: Rulebook, text: str) -> Game | ScoreSheet:
    try:
        head = files.parse_record(text, _Head)
        book.read_stored(text)
        limits.check_rows(len(head.rows or ()))
        if max(map(abs, (head.revision, *head.first_scores))) > limits.NUMBER:
            message = f"The table allows no number over {limits.NUMBER:,} in a record."
            raise PinochleError(message, "too_large")
        game = (Game if head.rows is None else ScoreSheet).loads(text, plugins=book.plugins)
    except PinochleError as error:
        raise _in_plain_words(error) from None
    limits.read_names(game.rules, game.names)
    if isinstance(game, ScoreSheet):
        for row in game.rows:
            if isinstance(row, Adjustment):
                limits.check_words(f"The reason in row {row.number}", row.reason)
    return game


def _what_it_is(text: str, error: PinochleError) -> PinochleError:
    """Advice on how to write TOML suits only a rules file, as the others are never typed."""
    keys = re.findall(r"(?im)^\W*(format|seed|totals|deals|rows|variant|extends)\b", text)
    is_whole = error.code == "bad_format" or {"deals", "rows"} & {*keys}
    if error.code == "bad_toml" and not keys:
        error.args = (f"The file is text of some other kind. {_WHAT_OPENS}",)
    elif keys[:1] == ["format"] and (error.code == "bad_toml" or not is_whole):
        names = {"seed": "a game's record", "totals": "a score sheet"}
        kind = next((names[key] for key in keys if key in names), "a record or a score sheet")
        line = re.search(r"line \d+", str(error))
        harm = f"cut off, or damaged at {line[0]}" if line else "cut off, or has lost a part"
        error.args = (f"The file is {kind} that is {harm}. Download it again, or use a copy.",)
    return error


def _in_plain_words(error: PinochleError) -> PinochleError:
    words = re.sub("^(record|score sheet|rules)", "The file", str(error))
    error.args = (re.sub("^The file: (?=needs|has|is )", "The file ", words),)
    return error

"""Reads and saves users' files, with errors that name the place."""

import os
import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import tomli

from pinochle_rules.core import limits
from pinochle_rules.core.errors import PinochleError
from pinochle_rules.core.words import printable, quote

# Each is looked for in a line that is not TOML, and the first to be found gives the mend.
_SLIPS = (
    ("\0", "Save the file as UTF-8."),
    ("[\u2018-\u201f\xab\xbb]", "Type straight quotes."),
    ("[\xa0\u2000-\u200b\u202f\u3000\ufeff]", "Type a plain space in place of the odd one."),
    (r"^\s*(```|~~~)", "Take out this line, and the one like it at the end."),
    (r"^\s*\{", "This looks like JSON. Write key = value, one to a line."),
    (r"^\s*(//|;)", "Start a comment with #."),
    (r"^\s*[\w.-]+\s*:", "Write key = value, with no colon."),
    (r"^\s*\[*[\w.-]+( +[\w.-]+)+\s*[=\]]", "Join the words of a key with underscores."),
    (r"=\s*(True|False|TRUE|FALSE|yes|no)\b", "Write true or false, in lower case."),
    (r"=\s*(?!true|false)[A-Za-z]", "Put text in quotes."),
    (r"=\s*(\d+[, ]\d|0\d)", "Write a number as digits alone, with no 0 in front."),
    (r'=\s*".*\\', "Write / in place of each backslash."),
    (r"=\s*(#|$)", "Give it a value."),
    (r"=\s*[\u2010-\u2015\u2212]", "Type a plain minus sign."),
    (r"=\s*-?\d+\s*[A-Za-z]", "Write the number alone."),
    (r'^[^"]*"[^"]*$', "Close the quotes."),
)
_TWICE = re.compile("Cannot (overwrite|declare|redefine|mutate)|Duplicate")


def read_text(path: str | PathLike[str], *, error: type[PinochleError] = PinochleError) -> str:
    """The text of a file, whichever way an editor saved it. A failure is raised as `error`."""
    from json import detect_encoding

    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, TypeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        message = f"{path}: cannot be read ({cause}). Check the path."
        if "\\" in printable(str(path)):
            message += " In a rules file, write / in place of each backslash."
        if "\n" in str(path):
            message = f"{quote(path)} is not a path. For text, use Game.loads or Rules.from_toml."
        raise error(printable(message), "no_file", file=str(path)) from None
    if len(data) > limits.FILE_BYTES:
        message = f"{path}: has over {limits.FILE_BYTES:,} bytes. Check that it is the right file."
        raise error(printable(message), "too_large", file=str(path))
    marked = detect_encoding(data)
    for encoding in ("utf-8", "cp1252") if marked == "utf-8" else (marked,):
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise error(printable(f"{path}: is not text. Save it as UTF-8."), "bad_toml", file=str(path))


def write_text(
    path: str | PathLike[str], text: str, *, error: type[PinochleError] = PinochleError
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
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())  # Or a power cut could leave the new name with no content.
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except (OSError, TypeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        message = f"{path}: cannot be written ({cause}). Choose another path."
        raise error(printable(message), "cannot_save", file=str(path)) from None


def dump_toml(table: Mapping[str, Any]) -> str:
    """TOML that is safe to print: tomli_w leaves the control characters above ASCII as they are."""
    import tomli_w  # Many programs never write any.

    def escaped(char: re.Match[str]) -> str:
        return char[0] if printable(char[0]) == char[0] else f"\\U{ord(char[0]):08x}"

    return re.sub(r"[^\0-\x7f]", escaped, tomli_w.dumps(table))


def parse_toml(
    text: str, source: str, kind: type[PinochleError], longest: int = limits.RULES_CHARACTERS
) -> dict[str, Any]:
    def refusal(words: str, code: str, **values: Any) -> PinochleError:
        place = f"{source}, line {values['line']}" if values else source
        return kind(printable(f"{place}: {words}"), code, file=source, **values)

    if not isinstance(text, str):
        raise refusal(f"must be text, not {type(text).__name__}.", "bad_toml")
    if len(text) > longest:
        words = f"has over {longest:,} characters. Check that it is the right file."
        raise refusal(words, "too_large")
    if half := not text.isascii() and re.search("[\ud800-\udfff]", text):
        line = text.count("\n", 0, half.start()) + 1
        raise refusal("has a byte that is not text. Save it as UTF-8.", "bad_toml", line=line)
    too_deep = f"nested more than {limits.NESTING} deep. Make it simpler."
    if number := limits.line_of_long_key(text):
        raise refusal(f"a key is {too_deep}", "too_large", line=number)
    try:
        table = tomli.loads(text.removeprefix("\ufeff"))
    except tomli.TOMLDecodeError as error:
        raise refusal(_mistake(error), "bad_toml", line=error.lineno) from None
    except RecursionError:
        raise refusal(f"a value is {too_deep}", "too_large") from None
    except ValueError:
        raise refusal("a number has too many digits. Use a smaller one.", "too_large") from None
    if excess := limits.excess(table):
        raise refusal(excess, "too_large")
    return table


def _mistake(error: tomli.TOMLDecodeError) -> str:
    start = error.doc.rfind("\n", 0, error.pos) + 1
    line = error.doc[start : start + 200].partition("\n")[0]
    shown = f"`{line.strip()[:80]}`"
    if _TWICE.match(error.msg):
        what = "table" if line.lstrip().startswith("[") else "key"
        return f"{shown} gives a {what} for the second time. Keep one, with all that it should say."
    usual = (
        "Look for a missing comma or ] just before." if "Unclosed" in error.msg else "Correct it."
    )
    mend = next((mend for slip, mend in _SLIPS if re.search(slip, line)), usual)
    return f"not valid TOML ({error.msg[:80]}) in {shown}. {mend}"

"""Reads users' files as text and as TOML, with errors that name the place."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import tomli

from pinochle_rules.config import limits
from pinochle_rules.core.errors import PinochleError
from pinochle_rules.text.phrases import printable, quote

_WIDE = [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")]
_ENCODINGS = ["ascii", "utf_8", "utf_8_sig", "cp1252", *_WIDE]
# Slips that are hard to see in the line that is quoted, each with its fix.
_HINTS = (
    ("\0|^\xef\xbb\xbf", "It is not text. Save it as UTF-8."),
    ("[\u2018-\u201f\xab\xbb]", "Type straight quotes."),
    ("[\xa0\u2000-\u200b\u202f\u3000\ufeff]", "Type a plain space in place of the odd one."),
    (r"=\s*[\u2010-\u2015\u2212]", "Type a plain minus sign."),
    (r"^\s*(```|~~~)", "Take out this line, and the one like it at the end."),
    (r'=\s*".*\\', "Write / in place of each backslash."),
)
_KEY_HINT = "Write key = value, with no colon. Join the words with _. Start a comment with #."
_VALUE_HINT = "Put text in quotes. Write a number as digits alone, and true in lower case."
_TWICE = re.compile("Cannot (overwrite|declare|redefine|mutate)|Duplicate")


def read_text(path: str | PathLike[str], *, error: type[PinochleError] = PinochleError) -> str:
    """The text of a file, whichever way an editor saved it. A failure is raised as `error`."""
    import logging  # Both are slow to import, and many programs read no file.

    import chardet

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
    encoding = chardet.detect(
        data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    try:
        text = data.decode(str(encoding))
    except (LookupError, UnicodeDecodeError):  # A binary file has no encoding.
        message = f"{path}: is not text. Save it as UTF-8."
        raise error(printable(message), "bad_toml", file=str(path)) from None
    if encoding == "cp1252":
        message = f"{path}: is not Unicode, so it was read as Windows-1252. Save it as UTF-8."
        logging.getLogger("pinochle_rules").warning("%s", printable(message))
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
    usual = _VALUE_HINT if "=" in line[: error.pos - start] else _KEY_HINT
    if "Unclosed" in error.msg:
        usual = "Look for a missing comma or ] just before."
    hint = next((hint for slip, hint in _HINTS if re.search(slip, line)), usual)
    return f"not valid TOML ({error.msg[:80]}) in {shown}. {hint}"

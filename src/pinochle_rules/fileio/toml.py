"""Reads and writes TOML. An error names the line, and how to mend it."""

import re
from collections.abc import Mapping
from typing import Any

import tomli

from pinochle_rules.core.errors import PinochleError
from pinochle_rules.core.text.phrases import printable
from pinochle_rules.fileio import limits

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

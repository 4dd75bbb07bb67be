"""Small pieces of the sentences that errors and events are made of."""

from collections.abc import Iterable

_LONGEST_QUOTE = 60
# Wide and no-break spaces, and the joiners of emoji and of some scripts.
_HARMLESS = "\xa0\u202f\u3000\u200c\u200d"


def printable(text: str) -> str:
    """Spell out control characters, so that they cannot act on a terminal."""
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """A user's value as it would stand in a rules file, cut short if it is long."""
    text = printable(str(value).lower() if isinstance(value, bool) else str(value))
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}..."
    return f'"{text}"' if isinstance(value, str) else text


def series(items: Iterable[object], last: str = "and") -> str:
    """Join items as in "A, B and C". `last` is the word before the last item."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def so_many(count: int, noun: str) -> str:
    """A number and a noun whose plural ends in s, as in "1 card" and "1,000 deals"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def nearest(word: object, choices: Iterable[str], *, likeness: float = 0.6) -> str | None:
    """A sentence that offers the nearest choice, if one is near."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    close = get_close_matches(str(word)[:_LONGEST_QUOTE].lower(), list(choices), 1, likeness)
    return f"Did you mean {quote(close[0])}?" if close else None


def suggest(word: object, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else all of them."""
    known = list(dict.fromkeys(choices))
    if not known:
        return "There are none to choose from."
    # By its letters alone, "4 player" is nearest to two_player.
    near = None if str(word)[:1].isdigit() else nearest(word, known)
    return near or f"Use {series(map(quote, known), 'or')}."

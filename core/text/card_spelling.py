"""The ways in which people write cards. Each is read as a rank's letter and a suit's."""

import re
from unicodedata import normalize

ORDER = "ATKQJ987"
"""The ranks from high to low, as pinochle has them."""
_RANK_WORDS = ("ace", "ten", "king", "queen", "jack", "nine", "eight", "seven")
RANKS = {
    text: letter
    for letter, word in zip(ORDER, _RANK_WORDS, strict=True)
    for text in (letter.lower(), word, f"{word}s")
} | {"10": "T"}
SYMBOLS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}
SUITS = {
    text: letter
    for letter, word in zip("SHDC", ("spade", "heart", "diamond", "club"), strict=True)
    for text in (letter.lower(), word, f"{word}s", *SYMBOLS[letter])
}
_SHORT = [(rank, suit) for rank in RANKS for suit in SUITS if len(rank) <= 2 and len(suit) == 1]
CARDS = {text: RANKS[r] + SUITS[s] for r, s in _SHORT for text in (r + s, s + r)}
"""The spellings that are one short word: "as", "10♥", "♣9"."""

# Unicode's playing cards become words. Phones put a variation selector after a suit's symbol.
_PLAIN: dict[int, str] = {0xFE0E: "", 0xFE0F: ""} | {
    0x1F0A0 + 16 * row + place: f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for place, rank in zip((1, 7, 8, 9, 10, 11, 13, 14), "A789TJQK", strict=True)
}

# "Aces" is not the ace of spades.
_RANK = r"(?:(?:ace|ten|king|queen|jack|nine|eight|seven)(?!s\b)|10|[atkqj987])"
_SUIT = r"(?:spades?|hearts?|diamonds?|clubs?|[shdc♠♤♥♡♦♢♣♧])"
_OF = r"[ _-]*+(?:of[ _-]*+)?"
_GAP = r"""(?:[\s,;/+&.()\[\]'"-]|\band\b|\bthe\b)*+"""
# Ranks before their suit must touch, or a card that has lost its suit would take the next one's.
_RANKS_FIRST = rf"{_GAP}(?P<ranks>{_RANK}++){_OF}(?P<suit>{_SUIT}){_GAP}"
_SUIT_FIRST = rf"{_GAP}(?P<suit>{_SUIT}):?{_GAP}(?P<ranks>(?:{_RANK}{_GAP})++)"
_ONE_SUIT_FIRST = rf"(?<![^\s,])(?P<suit>{_SUIT})(?P<ranks>{_RANK})(?![^\s,]){_GAP}"
_FLAGS = re.IGNORECASE | re.ASCII
_APART = r"""[^\s,;/+&.:()\[\]'"]"""
_AND_SO_ON = r"(?<![^\s,])[^\s,]*? ?(?:\. ?\.|--|[+-]$)[. -]*+[^\s,]*"
_ARTICLE = rf"\b(?:a\s+(?=\w\w\w)|(?-i:a\s+(?=[TKQJ]))|(?:(?<=and )|(?<=, ))(?-i:a)\s+){_RANK}\b"


def plain(text: object) -> str:
    text = str(text)
    return text if text.isascii() else normalize("NFKC", text).translate(_PLAIN)


def fold(text: object) -> str:
    return plain(text).strip().lower()


def read_cards(text: str) -> tuple[list[str], str | None]:
    """Read "ace of spades, AKQ♥" or "♠ A K ♥ 10 9". Gives the cards, and any unreadable word."""
    text, cards, end = plain(text).strip(), [], 0
    is_ranks_first = re.match(_RANKS_FIRST, text, _FLAGS)
    forms = (_RANKS_FIRST, _ONE_SUIT_FIRST) if is_ranks_first else (_SUIT_FIRST,)
    patterns = [re.compile(form, _FLAGS) for form in forms]
    while match := next(filter(None, (each.match(text, end) for each in patterns)), None):
        suit, end = SUITS[match["suit"].lower()], match.end()
        cards += [rank + suit for rank in _ranks_in(match["ranks"])]
    for word in re.finditer(r"[^\s,]+", text):
        if word.end() > end and word[0].lower() not in CARDS:
            return cards, word[0]
    return cards, text[end:] or None


def read_ranks(text: str) -> tuple[list[str], str | None]:
    """Read "A 10 K", "A-10-K" or "ATK". Gives the ranks, and any unreadable word."""
    text = plain(text)
    ranks = re.match(rf"{_GAP}(?:{_RANK}{_GAP})*+", text, _FLAGS)
    end = ranks.end() if ranks else 0
    rest = (word[0] for word in re.finditer(r"[^\s,]+", text) if word.end() > end)
    return _ranks_in(text[:end]), next(rest, None)


def _ranks_in(text: str) -> list[str]:
    return [RANKS[rank.lower()] for rank in re.findall(rf"{_GAP}({_RANK})", text, _FLAGS)]


def doubt(text: str) -> tuple[str, str] | None:
    """Any words that could mean two things, and why: "A-J" may be two ranks or five."""
    text = plain(text).strip()
    if found := re.search(_AND_SO_ON, text) or _range_in(text):
        return found[0], "may be a range. Name each one, with spaces between."
    if found := re.search(_ARTICLE, text, _FLAGS):
        return found[0], 'may or may not have an ace. Leave out the "a", or write "ace".'
    return None


def _range_in(text: str) -> re.Match[str] | None:
    ranks, rest = read_ranks(text)
    listed = set() if rest else {*ranks}
    for card in (rf"({_RANK}){_OF}({_SUIT})", rf"(?:({_SUIT}):? ?)?({_RANK})({_SUIT}?)"):
        for match in re.finditer(rf"(?<!{_APART}){card} *+- *+{card}(?!{_APART})", text, _FLAGS):
            words = [each.lower() for each in match.groups("")]
            ends = {RANKS[each] for each in words if each in RANKS}
            suits = {SUITS[each] for each in words if each in SUITS}
            between = {*_between(ends, ORDER)}
            # "10-A" is a range in most games' order, unless the text lists the ranks between.
            between |= {*_between(ends, "AKQJT987")} - listed
            if len(suits) < 2 and between:
                return match
    return None


def _between(ends: set[str], order: str) -> str:
    return order[min(map(order.index, ends)) + 1 : max(map(order.index, ends))]


def shorten(text: str) -> str:
    """Text with each card that is written at length, as in "queen of spades", made one word."""
    card = rf"(?<![^\s,])({_RANK}){_OF}({_SUIT})(?![^\s,*])"
    return re.sub(card, lambda x: RANKS[x[1].lower()] + SUITS[x[2].lower()], text, flags=_FLAGS)

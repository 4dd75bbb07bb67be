"""A table's own words for suits, ranks, melds and piles."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from unicodedata import combining, normalize

from pinochle_rules.core.text import card_spelling
from pinochle_rules.core.text.name_spelling import fold_name
from pinochle_rules.core.text.phrases import quote
from pinochle_rules.core.text.sentences import Sentence, as_sentence

_LONGEST = 40
_SUITS = tuple(card_spelling.SYMBOLS)
_RANKS = tuple(card_spelling.ORDER)
_CARDS = {*card_spelling.CARDS.values()}
_GAP = r"[\s_-]"


class Words(Mapping[str, str]):
    """A table's own words for suits, ranks, melds and piles, as `rules.words` gives them.

    It is a read-only mapping, such as `{"C": "Eichel", "A": "Ass", "widow": "Dabb"}`. Write a
    plugin's events, prompts and refusals in the usual notation, and they reach people in the
    table's words. Actions, records and JSON keep the usual notation. At a table with no words of
    its own, `say` and `read` leave text as it is.

    ```python
    words = Rules.load("binokel").words
    words.say("Bury QS from the widow.")  # "Bury Schippen-Ober from the Dabb."
    words.read("play eichel konig")  # "play KC"
    words.name("marriage")  # "Paar"
    ```

    Args:
        words: Each word, by the letter of a suit or a rank, or by the name of a meld or a pile.
    """

    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = {key: normalize("NFC", " ".join(x.split())) for key, x in words.items()}

    def __repr__(self) -> str:
        return f"Words({self._words})"

    def __getitem__(self, key: str) -> str:
        return self._words[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def name(self, name: str) -> str:
        """What people at this table call one card, suit, rank, meld or pile."""
        words = self._words
        if name in words:
            return words[name]
        if name in _CARDS:
            rank, suit = name[0], name[1]
            if rank in words or suit in words:
                return f"{words.get(suit, suit)}-{words.get(rank, rank)}"
        return str(getattr(name, "word", name)).replace("_", " ")  # A suit is told as "spades".

    def say(self, text: str) -> str:
        """Put a sentence into the table's words for its cards, suits, melds and piles.

        The name of a meld or a pile is replaced only after "a", "an", "the", "no" or "meld",
        because a word such as "run" is a verb too. A `Line` keeps its label as its plugin wrote it,
        so pass the label through `say` before you show it.
        """
        if not self._words:
            return text
        said = self._to_say.sub(self._said, text)
        return as_sentence(text.code, said, text.values) if type(text) is Sentence else said

    def read(self, text: str) -> str:
        """Turn what a person has typed in the table's words into the usual notation.

        `Game.apply`, `Rules.count_meld` and a score sheet do this themselves.
        """
        if not self._words or not isinstance(text, str):
            return text
        if fold_name(text) in self._meanings:
            return self._meanings[fold_name(text)]
        return self._to_read.sub(self._meant, normalize("NFC", text))

    @cached_property
    def _names(self) -> list[str]:
        return [key for key in self._words if key not in (*_SUITS, *_RANKS)]

    @cached_property
    def _meanings(self) -> dict[str, str]:
        return {each: key for key, word in self._words.items() for each in _spellings(word)}

    @cached_property
    def _to_say(self) -> re.Pattern[str]:
        # A name is an English word too, as in "bids run from 20", so it needs an article.
        names = _any_of(self._names)
        things = _any_of(name for name in self._names if name not in card_spelling.RANKS)
        return re.compile(
            rf"\b(?:(?P<card>[{''.join(_RANKS)}][{''.join(_SUITS)}])"
            r"|(?P<suit>spades|hearts|diamonds|clubs)"
            rf"|(?P<lead>(?i:an?|the|no) (?=(?:{things})\b)|meld )(?P<name>{names}))\b"
        )

    def _said(self, match: re.Match[str]) -> str:
        if match["card"]:
            return self.name(match[0])
        if match["suit"]:
            return self._words.get(card_spelling.SUITS[match[0]], match[0])
        return match["lead"] + self.name(fold_name(match["name"]))

    @cached_property
    def _to_read(self) -> re.Pattern[str]:
        def own(keys: Iterable[str]) -> list[str]:
            return [word for word, key in self._meanings.items() if key in keys]

        suit = _any_of([*own(_SUITS), *card_spelling.SUITS])
        rank = _any_of([*own(_RANKS), *card_spelling.RANKS])
        return re.compile(
            rf"(?<![^\s,])(?:meld\s+(?P<meld>{_any_of(own(self._names))})"
            rf"|(?P<suit>{suit}){_GAP}*(?P<rank>{rank})"
            rf"|(?P<rank_first>{rank}){_GAP}*(?:of{_GAP}+)?(?P<suit_last>{suit})"
            rf"|(?P<alone>{_any_of(own(_SUITS))}))(?![^\s,*])",
            re.IGNORECASE,
        )

    def _meant(self, match: re.Match[str]) -> str:
        def meaning(group: str, usual: Mapping[str, str]) -> str:
            word = fold_name(match[group])
            return self._meanings.get(word) or usual.get(word, match[group])

        if match["meld"]:
            return f"meld {meaning('meld', {})}"
        if match["alone"]:
            return meaning("alone", {})
        rank, suit = ("rank", "suit") if match["rank"] else ("rank_first", "suit_last")
        if self._meanings.keys().isdisjoint(map(fold_name, match.group(rank, suit))):
            return match[0]  # In a plugin's "bid 9 spades", the 9 is a number.
        return meaning(rank, card_spelling.RANKS) + meaning(suit, card_spelling.SUITS)


def read_words(
    given: Mapping[str, str], names: Iterable[str], error: Callable[[str, str], Exception]
) -> Words:
    """The table's `Words`. One is refused if it cannot be typed, or already has another meaning."""
    words = Words(given)
    taken: dict[str, str] = {}
    usual = card_spelling.CARDS | card_spelling.SUITS | card_spelling.RANKS | {x: x for x in names}
    for key, word in words.items():
        is_plain = all(f"_{x}".isidentifier() or x in " -'\u200c\u200d" for x in word)
        if not (is_plain and word[:1].isalpha()) or "_" in word or len(word) > _LONGEST:
            raise error(key, f"must be up to {_LONGEST} letters and spaces, not {quote(word)}.")
        for spelling in _spellings(word):
            for other in (taken.setdefault(spelling, key), usual.get(spelling, key)):
                if other != key:
                    raise error(key, f"is {quote(word)}, which means {other}. Use another word.")
    return words


def _spellings(word: str) -> list[str]:
    """A word with its accents and without, as a keyboard may lack them."""
    bare = "".join(x for x in normalize("NFD", word.casefold()) if not combining(x))
    return [*dict.fromkeys(map(fold_name, (word, word.casefold(), bare)))]


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "|".join(re.escape(word).replace("_", f"{_GAP}+") for word in longest_first) or "(?!)"

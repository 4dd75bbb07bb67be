"""A seat's meld as someone recalls it: by its cards, its names, its total, or some of each."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pinochle_rules.core.cards import Card, Cards, Suit, parse_cards
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.melds import Meld
from pinochle_rules.core.text.phrases import quote, suggest
from pinochle_rules.rules.rules import Rules

_FILLERS = ("and", "for", "in", "of", "around", "total", "points")
_LONGEST_NAME = 4
"""In words."""


class _Part(NamedTuple):
    name: str | None
    cards: Cards = ()
    suit: Suit | None = None


@dataclass(frozen=True)
class Claim:
    """What some notes say of one seat's meld."""

    parts: tuple[_Part, ...] = ()
    alone: int | None = None
    """The sum of the numbers that stand alone."""
    beside: int | None = None
    """The sum of those that stand beside melds, if every note of melds has one."""
    is_whole: bool = True
    """False while a later note has more to say of it."""

    @property
    def total(self) -> int | None:
        return self.beside if self.alone is None else self.alone

    def joined(self, later: "Claim") -> "Claim":
        alone = [each.alone for each in (self, later) if each.alone is not None]
        beside = [each.beside for each in (self, later) if each.parts]
        return Claim(
            self.parts + later.parts,
            sum(alone) if alone else None,
            sum(filter(None, beside)) if beside and None not in beside else None,
        )


class Goal:
    """What a hand must have to fit a claim, once trump is known."""

    def __init__(self, claim: Claim, rules: Rules, trump: Suit | None) -> None:
        self.rules, self.trump, self.is_whole = rules, trump, claim.is_whole
        names: Counter[str] = Counter()
        held: Counter[Card] = Counter()
        by_kind: defaultdict[str, Counter[Card]] = defaultdict(Counter)
        # A card serves once in each kind, so cards that are written twice in one are two copies.
        written: defaultdict[str, Counter[Card]] = defaultdict(Counter)
        for name, cards, suit in claim.parts:
            if name is None:
                held |= Counter(cards)
                for kind, its_cards in self._kinds_in(cards):
                    written[kind].update(its_cards)
                continue
            row = rules.meld_rows[name]
            written[row.kind].update(cards)
            shapes = row.shapes(trump)
            if suit and row.ranks:
                cards = parse_cards([rank + suit for rank in row.ranks.split()])
            elif not cards and len(shapes) == 1:
                cards = shapes[0]
            # "marriage KH QH" is a royal marriage if hearts are trump.
            same_kind = [x for x, other in rules.meld_rows.items() if other.kind == row.kind]
            is_it = (x for x in same_kind if _is_among(cards, rules.meld_rows[x].shapes(trump)))
            names[name if _is_among(cards, shapes) else next(is_it, name)] += 1
            by_kind[row.kind].update(cards)
        for copies in (*by_kind.values(), *written.values()):
            held |= copies

        self.cards = rules.deck.sort(rules.deck.read([*held.elements()]))
        """The cards that were surely shown."""
        shown = self.melds_in(self.cards)
        self.names = names - Counter(each.name for each in shown)
        """The melds that were named, and that those cards do not make."""
        self.least = sum(each.value for each in shown)
        self.least += sum(rules.meld_rows[name].value for name in self.names.elements())
        self.total = self.least if claim.total is None else claim.total
        self._all_names = names if self.names else Counter[str]()

    def melds_in(self, hand: Cards) -> tuple[Meld, ...]:
        return self.rules.hooks.pinochle_count_meld(hand, self.trump).melds

    def _kinds_in(self, cards: Cards) -> list[tuple[str, Cards]]:
        """The kind and cards of each meld in them. Just the cards of one meld are that alone."""
        rows = self.rules.meld_rows
        for row in rows.values():
            if _is_among(cards, row.shapes(self.trump)):
                return [(row.kind, cards)]
        return [(rows[x.name].kind, x.cards) for x in self.melds_in(cards) if x.name in rows]

    def is_met_by(self, melds: Sequence[Meld], hand: Cards) -> bool:
        return not self.distance(melds) and Counter(self.cards) <= Counter(hand)

    def distance(self, melds: Sequence[Meld]) -> float:
        """0 for melds that fit, and otherwise from a half up, by how far off they are."""
        if not self.is_whole:
            return 0
        total = sum([each.value for each in melds])
        missing = 0
        if self._all_names:
            missing = (self._all_names - Counter([each.name for each in melds])).total()
        if total == self.total and not missing:
            return 0
        return 0.5 + 0.5 * missing + 2 * abs(total - self.total) / max(total + self.total, 1)


def _is_among(cards: Cards, shapes: Sequence[Cards]) -> bool:
    return sorted(cards) in [sorted(shape) for shape in shapes]


def read_claim(text: str, rules: Rules) -> Claim:
    """Read what follows the word "meld", as in "12", "KS QS" or "run, marriage in clubs"."""
    words = [x for part in re.split(r"[,+()]", text) for x in _suits_last(part.split(), rules)]
    if [x.lower() for x in words] in (["none"], ["nothing"]):
        return Claim(alone=0)
    runs: list[tuple[str | None, list[str]]] = [(None, [])]
    while words:
        name, length = _name_at_start(words, rules)
        if name:
            runs.append((name, []))
        elif words[0].lower() not in _FILLERS:
            runs[-1][1].append(words[0])
        words = words[length:]

    parts, numbers = [], []
    for name, rest in runs:
        numbers += [int(x) for x in rest if x.isdecimal()]
        written = " ".join(x for x in rest if not x.isdecimal())
        parts += _parts(name, rules.words.read(written), rules)
    if not parts and not numbers:
        mend = 'Give its total, its cards or its names, as in "meld 12" or "meld KS QS".'
        raise NotationError(mend, "bad_note")
    if not parts:
        return Claim(alone=sum(numbers))
    if len(numbers) > 1 and len(numbers) != len(parts):
        raise NotationError("Give one number, which is the total.", "bad_note")
    return Claim(tuple(parts), beside=sum(numbers) if numbers else None)


def _suits_last(words: list[str], rules: Rules) -> list[str]:
    """Turn "spade marriage" round, but leave the suit of "run in spades marriage" to the run."""
    place = 0
    while place < len(words) - 1:
        word, before = words[place], words[place - 1].lower() if place else "and"
        name, length = _name_at_start(words[place + 1 :], rules)
        is_singular = f"{word.lower()}s" in [suit.word for suit in Suit]
        is_its_own = before == "and" or (is_singular and before not in ("in", "of"))
        with suppress(NotationError):
            if name and is_its_own and Suit(rules.words.read(word)):
                words.insert(place + length, words.pop(place))
                place += length
        place += 1
    return words


def _name_at_start(words: Sequence[str], rules: Rules) -> tuple[str | None, int]:
    """Any meld that the first words name, and how many words to go on by."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        said = rules.words.read(" ".join(words[:length]))
        name = re.sub(r"[ -]", "_", said.lower())
        if name in rules.meld_rows:
            return name, length
    return None, 1


def _parts(name: str | None, text: str, rules: Rules) -> list[_Part]:
    """A meld's name with the suit or the cards that follow it, or cards alone."""
    if not text:
        return [_Part(name)] if name else []
    with suppress(NotationError):
        if name:
            return [_Part(name, suit=Suit(text))]
    try:
        cards = parse_cards(text)
    except NotationError as error:
        word = str(error.values.get("text"))
        if len(word) <= len("10S"):
            raise
        hint = suggest(word, rules.meld_rows)
        raise NotationError(f"This table has no meld {quote(word)}. {hint}", "bad_note") from None
    rules.deck.read(cards)
    rows = rules.meld_rows
    kin = [row for row in rows.values() if name and row.kind == rows[name].kind]
    if any(_is_among(cards, row.shapes(suit)) for row in kin for suit in Suit):
        return [_Part(name, cards)]
    return [_Part(name), _Part(None, cards)] if name else [_Part(None, cards)]

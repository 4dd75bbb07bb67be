"""Reads each note by itself. Whether it fits is for the replay to say."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from pinochle_rules.core.actions import Action, check_form
from pinochle_rules.core.cards import Card, Suit, parse_cards
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.text.phrases import quote, suggest
from pinochle_rules.notes.entries import Acted, Entry, Learned, Melded, Misfit, Note, Saw
from pinochle_rules.notes.melds import read_claim
from pinochle_rules.rules.rules import Rules

T = TypeVar("T")
_LONGEST = 300
_SEAT = re.compile(r"(?:seat\s*)?(\d{1,3})\s*:\s*|seat\s*(\d{1,3})\s+|me\s*:\s*", re.IGNORECASE)
_SEEN = ("receive", "draw", "take", "turned", "shown")
"""With the name of any pile, these start a note of cards that were seen."""
_WIDOWS = ("widow", "kitty")
_USUAL_VERBS = ("bid", "pass", "trump", "give", "bury", "play", "draw", "meld")
_CALL = re.compile(r"(?:bids?\s+)?\d+|p|pass|passes", re.IGNORECASE)
_ALSO = {
    "p": "pass",
    "passes": "pass",
    "buries": "bury",
    "discard": "bury",
    "lead": "play",
    "trick": "play",
    "get": "receive",
    "got": "receive",
    "received": "receive",
    "drew": "draw",
    "turn": "turned",
    "show": "shown",
    "reveal": "shown",
}
_NO_CARDS = re.compile(r"[?\sx]*|(?:a|\d) cards?", re.IGNORECASE)


def read_notes(
    texts: Sequence[str], rules: Rules, seat: int
) -> tuple[list[Entry], NotationError | None]:
    """The entries up to any note that cannot be read, and the error for that note.

    It is not raised, as an earlier note may not fit.
    """
    reader, entries = _Reader(rules, seat), []
    for number, text in enumerate(texts, 1):
        if not text.strip():
            continue  # Such as the last line of a text box.
        note = Note(number, str(text))
        try:
            entries += reader.read(note)
        except NotationError as error:
            is_readable = error.code == "not_in_deck"
            cause = _of_several_calls(note.text) or str(error)
            misfit = Misfit("impossible_note" if is_readable else "bad_note", cause)
            return _with_melds_joined(entries), misfit.error(note)
        _put_exchange_first(entries)
    return _with_melds_joined(entries), None


def _of_several_calls(text: str) -> str | None:
    calls = re.findall(r"(?:bids?\s+)?[^\s,;]+", text, re.IGNORECASE)
    if len(text) > _LONGEST or len(calls) < 2 or not all(map(_CALL.fullmatch, calls[:2])):
        return None
    return f"Give one call to a note, as in {' '.join(map(quote, calls[:3]))}."


def _put_exchange_first(entries: list[Entry]) -> None:
    """Events tell of a dix's score before its exchange, and the replay wants the action first."""
    match entries[-2:]:
        case [Acted(action=meld) as scored, Acted(action="exchange") as exchange]:
            is_dix = meld.verb == "meld" and meld.card and not meld.name
            if is_dix and scored.note.number == exchange.note.number - 1:
                entries[-2:] = exchange, scored


def _with_melds_joined(entries: list[Entry]) -> list[Entry]:
    """A seat's meld may take several notes. Each then has all that has been said so far."""
    earlier: dict[int, tuple[int, Melded]] = {}
    for place, entry in enumerate(entries):
        if isinstance(entry, Melded):
            if entry.seat in earlier:
                its_place, last = earlier[entry.seat]
                entries[its_place] = replace(last, claim=replace(last.claim, is_whole=False))
                entries[place] = entry = replace(entry, claim=last.claim.joined(entry.claim))
            earlier[entry.seat] = place, entry
    return entries


class _Reader:
    def __init__(self, rules: Rules, own_seat: int) -> None:
        self._rules, self._own_seat = rules, own_seat
        self._verbs = rules._dispatcher.verbs
        self._card_verbs = {x.verb for x in rules.all_actions if x.card and not x.name}
        self._seen = {*_SEEN, *(pile.name for pile in rules.set_aside)}
        self._seen |= {word for word in _WIDOWS if word not in self._verbs}
        self._seat_facts = {x for x, fact in rules.all_facts.items() if fact.kind == "seat"}

    def read(self, note: Note) -> list[Entry]:
        if len(note.text) > _LONGEST:
            raise NotationError(f"A note has at most {_LONGEST} characters.", "bad_note")
        seat, text = self._seat_and_rest(note.text.strip().removesuffix("."))
        if not text:
            raise NotationError('Write an action, as in "pass" or "play AS".', "bad_note")
        first, *others = text.split()
        word, rest = self._word(first), " ".join(others)
        if word == "no" and rest.lower() == "meld":
            word, rest = "meld", "none"
        if word == "meld" and word not in self._verbs:
            if seat is None:
                raise NotationError('Say whose meld it is, as in "2: meld 12".', "bad_note")
            return [Melded(note, seat, read_claim(rest, self._rules))]
        if word in self._seat_facts and word not in self._verbs:
            return [Learned(note, word, self._seat_in(word, rest, seat))]
        rest = self._rules.words.read(rest)
        cards = _try(parse_cards, rest)
        is_seen = word in self._seen and word not in self._card_verbs
        if word == "receive" and word not in self._verbs and _NO_CARDS.fullmatch(rest):
            return []  # Cards that went unseen tell nothing.
        if is_seen and not rest and word not in self._verbs:
            raise NotationError(f'Give its cards, as in "{word} AS", or leave it out.', "bad_note")
        if (is_seen and rest) or (word == "trump" and cards):
            whose = self._own_seat if seat is None else seat
            return [Saw(note, word, self._rules.deck.read(rest), whose)]
        if word == "pass" and cards:
            word = "give"
        actions, has_verb = self._actions(text, word, rest)
        for action in actions:
            self._rules.deck.read(action.cards)
        # The cards of a trick are not all one seat's, and those of a pass follow its first.
        seats = [seat] + [None] * (len(actions) - 1)
        return [Acted(note, *each, has_verb) for each in zip(seats, actions, strict=True)]

    def _seat_and_rest(self, text: str) -> tuple[int | None, str]:
        if not (match := _SEAT.match(text)):
            return None, text
        seat = int(match[1] or match[2] or self._own_seat)
        self._rules.side_of(seat)
        return seat, text[match.end() :]

    def _word(self, typed: str) -> str:
        """A note's first word in the usual notation. A house rule's own verb is left as it is."""
        word = self._rules.words.read(typed.removesuffix(":")).lower()
        if word in self._verbs:
            return word
        for each in (word, word.removesuffix("s")):
            if each in _ALSO or each in (*self._verbs, *self._seen, "meld"):
                return _ALSO.get(each, each)
        return word

    def _seat_in(self, fact: str, rest: str, before: int | None) -> int:
        """The seat of "partner 3", "partner me" or "3: partner"."""
        named = rest.lower().removeprefix("seat").strip()
        seat = self._own_seat if named == "me" else int(named) if named.isdecimal() else before
        if seat is None:
            raise NotationError(f'Give the seat, as in "{fact} 2".', "bad_note")
        self._rules.side_of(seat)
        return seat

    def _actions(self, text: str, word: str, rest: str) -> tuple[list[Action], bool]:
        """The actions of a note, and whether it has their verb."""
        whole = self._rules.words.read(text)
        if word not in self._verbs or whole.lower() == "play on":
            if whole.isdecimal():
                return [Action("bid", whole)], True
            if suit := _try(Suit, whole):
                return [Action("trump", suit)], True
            if cards := _try(_starred_cards, whole):
                return [Action("play", card) for card in cards], False
            if _try(Card, whole.split()[0]):
                parse_cards(whole)  # This names the word that is no card.
            if said := {"no trump": "trump none", "play on": "pass"}.get(whole.lower()):
                return [Action(said)], True
        if word in self._card_verbs:
            if word != "play" and _NO_CARDS.fullmatch(rest):
                return [Action(word)], True
            if cards := _try(_starred_cards, rest):
                return [Action(word, card) for card in cards], True
        if "meld" in self._verbs:
            # A meld that is laid in turn may go by its name or its cards, with or without the verb.
            if word == "meld":
                return [self._meld(rest)], True
            if word not in self._verbs and (meld := _try(self._meld, text)) and meld.name:
                return [meld], True
        action = Action(f"{word} {rest}" if word in self._verbs else text)
        if action.verb not in (*self._verbs, *_USUAL_VERBS):
            hint = suggest(
                action.verb, [*self._verbs, "meld", "receive", "widow", "turned", "shown"]
            )
            raise NotationError(f"This table has no verb {quote(action.verb)}. {hint}", "bad_note")
        check_form(action, text, lambda: self._rules.all_actions)
        return [action], True

    def _meld(self, text: str) -> Action:
        """One meld, as it is laid after a trick."""
        action = _try(Action, re.sub(r" for \d+$", "", self._rules.words.read(f"meld {text}")))
        if action and action.name in (None, *self._rules.meld_rows):
            return action
        parts = read_claim(text, self._rules).parts
        if len(parts) != 1:
            mend = 'Give one meld, as in "meld marriage KS QS". If none was laid, note the draw.'
            raise NotationError(mend, "bad_note")
        name, cards, suit = parts[0]
        return Action("meld", *filter(None, (name, suit)), *cards)


def _starred_cards(text: str) -> Sequence[str]:
    """Cards, with any stars that pick a copy on the table."""
    if "*" not in text:
        return parse_cards(text)
    return [Card(x.rstrip("*")) + "*" * x.count("*") for x in text.replace(",", " ").split()]


def _try(read: Callable[[str], T], text: str) -> T | None:
    try:
        return read(text)
    except NotationError:
        return None

"""Reads what a person types on their turn. Whether it is legal is for the game to say."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from pinochle_rules.core.actions import Action, check_form
from pinochle_rules.core.cards import Card, Suit, parse_cards
from pinochle_rules.core.errors import IllegalAction, NotationError
from pinochle_rules.core.text.phrases import quote
from pinochle_rules.game.choices import SEVERAL_AT_ONCE, Choice

if TYPE_CHECKING:
    from pinochle_rules.game.game import View

T = TypeVar("T")
_LONGEST = 1000
# What people say at the table for a verb.
_ALSO = {"give": ("pass",), "bury": ("discard",)}


def read_line(view: View, text: str) -> tuple[Action, ...]:
    if not isinstance(text, str) or len(text) > _LONGEST:
        message = f"{quote(text)} is not an action. Type a line of text, such as a card or a bid."
        raise NotationError(message, "bad_action", text=text)
    line = text.removeprefix("\ufeff").strip()
    # Take "[2] Pass" and "#2" as 2, and drop "for 4" or a full stop from the end.
    line = re.sub(r"^\[(\d+)\][^[]*$|^#(\d+)$|(?<=\S) for \d+$|(?<=\w)[.!]$", r"\1\2", line)
    actions = tuple(map(Action, _Reader(view).read(line)))
    for action in actions:
        if action not in view.legal_actions:
            check_form(action, line, lambda: view.rules.all_actions)
            view.rules.deck.read(action.cards)
    if len(actions) > 1:
        _check_together(view, actions)
    return actions


def _check_together(view: View, actions: Sequence[Action]) -> None:
    """Check several cards as a whole. The game sees one at a time, so it could not."""
    most = view.at_once
    if len(actions) > most:
        raise IllegalAction(f"That is too many cards. Choose {most}.", "too_many_cards", most=most)
    for action in actions:
        card, held = action.card, view.hand.count(action.card)
        if card and 0 < held < actions.count(action):
            message = f"You hold only {held} of {view.rules.words.name(card)}."
            raise IllegalAction(message, "too_few_held", card=card, held=held)


class _Reader:
    def __init__(self, view: View) -> None:
        self._view, self._menu = view, view._menu
        self._others = [each for each in view.choices if each.text in self._menu.others]

    def read(self, typed: str) -> list[str]:
        line, legal, menu = self._in_notation(typed), self._view.legal_actions, self._menu
        if not (words := line.replace(",", " ").split()):
            if len(legal) > 1:
                raise NotationError("Nothing was typed. Type a choice.", "bad_action", text=typed)
            return [*legal]
        if suit := _try(Suit, line):
            return [f"trump {suit}"]
        if line.lower() == "no trump" and "trump none" in legal:
            return ["trump none"]
        if line.lower() == "p":
            return ["pass"]
        is_a_play = bool(menu.cards) and bool(_try(parse_cards, line))
        named = [each.text for each in self._others if _means(line, each) or _means(typed, each)]
        if named and not is_a_play:
            return [named[0]]

        verb = menu.cards[0].verb if menu.cards else ""
        if words[0].lower() in (verb, *_ALSO.get(verb, ())) and len(words) > 1:
            words = words[1:]
        cards = _try(parse_cards, " ".join(words).replace("*", ""))
        if cards and (len(cards) == 1 or "*" not in line):  # A card may have taken several words.
            words = [card + "*" * line.count("*") for card in cards]
        if cards and not menu.cards:
            return [f"play {words[0]}"]
        if not cards and not all(_is_number(x) or (verb and _try(Card, x)) for x in words):
            # If the table's word for a suit has become a letter, an error should quote the word.
            return [typed if _try(Suit, words[0]) else line]
        if len(words) > 1 and verb not in SEVERAL_AT_ONCE:
            raise NotationError("Make one choice at a time.", "one_at_a_time")
        return [self._number(int(x)) if _is_number(x) else self._card(x) for x in words]

    def _in_notation(self, line: str) -> str:
        words = self._view.rules.words
        if any(each.verb == "meld" for each in self._others) and line:
            # A meld may be named without its verb.
            line = words.read(f"meld {line}").removeprefix("meld ")
        return str(words.read(line))

    def _card(self, word: str) -> str:
        action = Action(self._menu.cards[0].verb, word)
        # Without its star, a card that is held only on the table means that copy.
        copies = [each for each in self._menu.cards if each.cards == action.cards]
        return copies[0] if copies and not any(action.stars) else action

    def _number(self, number: int) -> str:
        menu = self._menu
        for action, own in menu.numbers.items():
            if own == number:
                return action
        if menu.amounts:
            return f"{menu.amounts[0].verb} {number}"
        if "pass" in self._view.legal_actions:
            return f"bid {number}"
        most = len(menu.numbers)
        mend = f"Type a number from 1 to {most}" if most > 1 else "Type 1"
        message = f"There is no choice {number}. {mend}."
        raise NotationError(message, "no_choice", number=number, most=most)


def _means(line: str, choice: Choice) -> bool:
    """Whether a line has a choice's label or, with or without the verb, its name or its cards."""
    said = " ".join(line.lower().replace("_", " ").split())
    if said in (choice.label.lower(), choice.text.replace("_", " ")):
        return True
    if not choice.name or "*" in said:  # With stars it is exact, and the game reads it.
        return False
    said = said.removeprefix(f"{choice.verb} ")
    rest = said.removeprefix(choice.name.replace("_", " "))
    cards = _try(parse_cards, rest) if rest else choice.cards
    return cards is not None and sorted(cards) == sorted(choice.cards)


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _try(read: Callable[[str], T], text: str) -> T | None:
    try:
        return read(text)
    except NotationError:
        return None

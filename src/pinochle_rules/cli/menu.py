"""What a person may type on their turn, and the actions that it stands for."""

from collections.abc import Callable
from typing import TypeVar

from pinochle_rules import Action, Choice, NotationError, Suit, View, parse_cards
from pinochle_rules.bots.heuristics import is_familiar

T = TypeVar("T")
_SEVERAL_AT_ONCE = ("give", "bury")


class Menu:
    """The legal choices of a view, as cards to pick, other things to do, and amounts to name."""

    def __init__(self, view: View) -> None:
        self._view = view
        counted = [
            x for x in view.choices if x.amount is not None and x.text == f"{x.verb} {x.amount}"
        ]
        self.amounts = [each for each in counted if each.verb == counted[0].verb]
        """Such as the bids, which are typed as they are and not by a number in the menu."""
        single = [each for each in view.choices if each.text.card and not each.name]
        self.cards = [each for each in single if each.verb == single[0].verb]
        held = (*view.hand, *view.pile("table", view.seat))
        self.is_from_hand = all(each.cards[0] in held for each in self.cards)
        """False if the cards are to be named, as for a partner, and not parted with."""
        apart = {each.text for each in (*self.cards, *self.amounts[1:])}
        rest = [each for each in view.choices if each.text not in apart]
        self.others = sorted(rest, key=lambda each: each in self.amounts[:1])
        listed = [*self.cards, *self.others]
        self.house_verbs = {each.verb for each in listed if not is_familiar(each.text)}
        is_clear = all(not 0 < (each.amount or 0) <= len(listed) for each in self.amounts)
        self.numbers = {x.text: number for number, x in enumerate(listed, 1)} if is_clear else {}

    def read(self, line: str) -> list[str]:
        """The actions that a line asks for. Whether they are legal is for the game to say."""
        typed, line = line, self._in_notation(line)
        words, legal = line.replace(",", " ").split(), self._view.legal_actions
        if not words:
            return [*legal] if len(legal) == 1 else []
        if suit := _try(Suit, line):
            return [f"trump {suit}"] if any(x.verb == "trump" for x in legal) else [line]
        if line.lower() == "p":
            return ["pass"]
        is_a_play = bool(self.cards) and bool(_try(parse_cards, line))
        named = [each.text for each in self.others if _means(line, each) or _means(typed, each)]
        if named and not is_a_play:
            return [named[0]]

        verb = self.cards[0].verb if self.cards else None
        if words[0].lower() == verb and words[1:]:
            words = words[1:]
        cards = _try(parse_cards, " ".join(words).replace("*", ""))
        if cards and (len(cards) == 1 or "*" not in line):  # A card may have taken several words.
            words = [card + "*" * line.count("*") for card in cards]
        if cards and not self.cards:
            return [f"play {words[0]}"]
        if not cards and not all(each.isdecimal() and len(each) < 10 for each in words):
            return [line]
        if words[1:] and verb not in _SEVERAL_AT_ONCE:
            raise NotationError("Make one choice at a time.", "bad_action")
        return [self._card(word) if cards else self._number(int(word)) for word in words]

    def _in_notation(self, line: str) -> str:
        words = self._view.rules.words
        if any(each.verb == "meld" for each in self.others) and line:
            # A meld may be named without its verb.
            line = words.read(f"meld {line}").removeprefix("meld ")
        return words.read(line)

    def _card(self, word: str) -> str:
        action = Action(self.cards[0].verb, word)
        # Without its star, a card that is held only on the table means that copy.
        copies = [each.text for each in self.cards if each.cards == action.cards]
        return copies[0] if copies and not any(action.stars) else action

    def _number(self, number: int) -> str:
        for action, own in self.numbers.items():
            if own == number:
                return action
        if self.amounts:
            return f"{self.amounts[0].verb} {number}"
        if "pass" in self._view.legal_actions:
            return f"bid {number}"
        most = len(self.numbers)
        mend = f"Type a number from 1 to {most}" if most > 1 else "Type 1"
        raise NotationError(f"There is no choice {number}. {mend}.", "bad_action")


def _means(line: str, choice: Choice) -> bool:
    """Whether a line has a choice's label or, with or without the verb, its name or its cards."""
    said = " ".join(line.lower().replace("_", " ").split())
    if said == choice.label.lower():
        return True
    if not choice.name or "*" in said:  # With stars it is exact, and the game reads it.
        return False
    said = said.removeprefix(f"{choice.verb} ")
    rest = said.removeprefix(choice.name.replace("_", " "))
    cards = _try(parse_cards, rest) if rest else choice.cards
    return cards is not None and sorted(cards) == sorted(choice.cards)


def _try(read: Callable[[str], T], text: str) -> T | None:
    try:
        return read(text)
    except NotationError:
        return None

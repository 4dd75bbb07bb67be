"""What a player says or does, and how it is written."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from sys import intern

from pinochle_rules.core.cards import (
    CARD_SPELLINGS,
    SUIT_SPELLINGS,
    WRITTEN_ORDER,
    Card,
    Cards,
    Suit,
    fold,
    split,
)
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.frozen import Frozen, fill
from pinochle_rules.core.words import quote, series, suggest

_LONGEST = 1000
_WORD = re.compile(r"[a-z][a-z0-9_-]*")
_NUMBER = re.compile(r"-?[0-9]{1,100}")


class Action(Frozen, str):
    """An action, equal to its own text: `Action("play", "10♠") == "play TS"`.

    It is a verb, and then any of a name, an amount, a suit and cards. The order of the cards
    means nothing. `marks` counts the stars after each card, which pick a copy on the table.
    """

    __slots__ = ("amount", "card", "cards", "marks", "name", "suit", "verb")
    verb: str
    name: str | None
    amount: int | None
    suit: Suit | None
    cards: Cards
    marks: tuple[int, ...]
    card: Card | None
    """The card, if the action has exactly one."""

    def __new__(cls, *parts: str | int) -> "Action":
        text = parts[0] if len(parts) == 1 else " ".join(map(str, parts))
        if len(text := str(text)) > _LONGEST:  # Actions are remembered, and clients send them.
            raise _unreadable(text, f"An action has at most {_LONGEST:,} characters.")
        return _read(text)

    def __repr__(self) -> str:
        return f"Action('{self}')"

    def __reduce__(self) -> tuple[type["Action"], tuple[str]]:
        return Action, (str(self),)


@lru_cache(maxsize=16384)
def _read(text: str) -> Action:
    verb, *rest = [fold(word) for word in split(text)] or [""]
    if not _WORD.fullmatch(verb) or verb in CARD_SPELLINGS:
        raise _unreadable(text, 'Start with a verb, as in "bid 26" or "play AS".')
    names: list[str] = []
    amounts: list[int] = []
    suits: list[Suit] = []
    marked: list[tuple[Card, int]] = []
    for word in rest:
        if card := CARD_SPELLINGS.get(word.rstrip("*")):
            marked.append((card, word.count("*")))
        elif word in SUIT_SPELLINGS:
            suits.append(SUIT_SPELLINGS[word])
        elif _NUMBER.fullmatch(word):
            amounts.append(int(word))
        elif _WORD.fullmatch(word):
            names.append(word)
        else:
            raise _unreadable(text, f"{quote(word)} is not a card, a suit or a whole number.")
    if len(amounts) > 1 or len(suits) > 1:
        raise _unreadable(text, "An action has at most one number and one suit.")

    marked.sort(key=lambda pair: (WRITTEN_ORDER[pair[0]], pair[1]))
    written = [card + "*" * mark for card, mark in marked]
    action = str.__new__(Action, " ".join([verb, *names, *map(str, amounts), *suits, *written]))
    fill(
        action,
        verb=intern(verb),  # It is compared on every turn.
        name=" ".join(names) or None,
        amount=amounts[0] if amounts else None,
        suit=suits[0] if suits else None,
        cards=tuple(card for card, _ in marked),
        marks=tuple(mark for _, mark in marked),
        card=marked[0][0] if len(marked) == 1 else None,
    )
    return action


def is_name(text: str) -> bool:
    """Whether an action can carry this word as a name, and not take it for a card or suit."""
    return bool(_WORD.fullmatch(text)) and Action("say", text).name == text


def check_form(action: Action, typed: object, declared: Callable[[], Iterable[Action]]) -> None:
    """Tell unreadable from illegal: refuse a form that neither the notation nor the table has."""
    if any(each.verb == action.verb and _form(each) == _form(action) for each in _NOTATION):
        return
    known = (*_NOTATION, *declared())
    examples = {_form(each): each for each in reversed(known) if each.verb == action.verb}
    if not examples:
        hint = suggest(action.verb, (each.verb for each in known))
        raise _unreadable(typed, f"This table has no verb {quote(action.verb)}. {hint}")
    if _form(action) not in examples:
        raise _unreadable(typed, f"Write it like {series(map(quote, examples.values()), 'or')}.")


def likeliest(
    verb: str, readings: Iterable[Iterable[object]], declared: Callable[[], Iterable[Action]]
) -> Action:
    """The verb with the first list of parts that gives it a known form, or else the verb alone."""
    known = [each for each in _NOTATION if each.verb == verb]
    forms = {_form(each) for each in known or declared() if each.verb == verb}
    actions = (Action(verb, *[str(x) for x in parts if x is not None]) for parts in readings)
    return next((action for action in actions if _form(action) in forms), Action(verb))


def _form(action: Action) -> object:
    # A named action, such as a meld, takes any number of cards.
    cards = bool(action.cards) if action.name else len(action.cards)
    return action.name is None, action.amount is None, action.suit is None, cards


def _unreadable(text: object, mend: str) -> NotationError:
    return NotationError(f"{quote(text)} is not an action. {mend}", "bad_action", text=text)


# Readable at any table, even one that never allows them.
_NOTATION = (
    *map(Action, ("bid 26", "pass", "trump H", "give QS", "bury 9C", "play AS", "draw")),
    Action("meld pinochle QS JD"),
)

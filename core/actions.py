"""What a player says or does, and how it is written."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from sys import intern

from pinochle_rules.core.cards import CARD_SPELLINGS, WRITTEN_ORDER, Card, Cards, Suit
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.frozen import Frozen, fill
from pinochle_rules.core.text import card_spelling
from pinochle_rules.core.text.phrases import quote, series, suggest

LONGEST_NAME = 60
_LONGEST = 1000
_CARD_VERBS = ("play", "give", "bury", "meld")
_NUMBER = re.compile(r"-?[0-9]{1,100}")


class Action(Frozen, str):
    """Something that a player says or does. It is a `str` that equals its printed form.

    `Action("play 10♠")` and `Action("play", "10♠")` both equal `"play TS"`. The API takes an
    `Action` or its text alike.

    The shipped actions are written like `bid 26`, `pass`, `trump H`, `give QS`, `bury 9C`,
    `play AS`, `play QS*`, `draw` and `meld pinochle QS* JD`. A plugin's own verb may carry one
    number, one suit, cards and words, and each of its cards is written as one short word, such as
    `10♠`. Cards may come in any order.
    """

    __slots__ = ("amount", "card", "cards", "name", "stars", "suit", "verb")
    verb: str
    """The first word, such as `"bid"`."""
    name: str | None
    """Any word that is not the verb, a number, a suit or a card, such as a meld's name."""
    amount: int | None
    """The number, such as a bid, or `None`."""
    suit: Suit | None
    """The suit, as in `trump H`, or `None`."""
    cards: Cards
    """The cards, without their stars."""
    stars: tuple[int, ...]
    """The number of stars after each of `cards`. Stars pick a copy that lies on the table."""
    card: Card | None
    """The card if the action has exactly one, or else `None`."""

    def __new__(cls, *parts: str | int) -> "Action":
        text = str(parts[0]) if len(parts) == 1 else " ".join(map(str, parts))
        if len(text) > _LONGEST:  # Actions are remembered, and clients send them.
            raise _unreadable(text, f"An action has at most {_LONGEST:,} characters.")
        return _read(text)

    def __repr__(self) -> str:
        return f"Action('{self}')"

    def __reduce__(self) -> tuple[type["Action"], tuple[str]]:
        return Action, (str(self),)


@lru_cache(maxsize=16384)
def _read(text: str) -> Action:
    verb, *rest = card_spelling.fold(text).replace(",", " ").split() or [""]
    # Only these verbs take a card of several words: in a plugin's "bid 9 spades", 9 is a number.
    if verb in _CARD_VERBS and not all(word.rstrip("*") in CARD_SPELLINGS for word in rest):
        rest = card_spelling.shorten(" ".join(rest)).lower().split()
    if not _is_word(verb) or verb in CARD_SPELLINGS:
        raise _unreadable(text, 'Start with a verb, as in "bid 26" or "play AS".')
    names: list[str] = []
    amounts: list[int] = []
    suits: list[Suit] = []
    starred: list[tuple[Card, int]] = []
    for word in rest:
        if card := CARD_SPELLINGS.get(word.rstrip("*")):
            starred.append((card, word.count("*")))
        elif word in card_spelling.SUITS:
            suits.append(Suit(word))
        elif _NUMBER.fullmatch(word):
            amounts.append(int(word))
        elif _is_word(word):
            names.append(word)
        else:
            raise _unreadable(text, f"{quote(word)} is not a card, a suit or a whole number.")
    if len(amounts) > 1 or len(suits) > 1:
        raise _unreadable(text, "An action has at most one number and one suit.")
    if verb == "meld" and names:
        names = ["_".join(names).replace("-", "_")]

    starred.sort(key=lambda pair: (WRITTEN_ORDER[pair[0]], pair[1]))
    written = [card + "*" * stars for card, stars in starred]
    action = str.__new__(Action, " ".join([verb, *names, *map(str, amounts), *suits, *written]))
    fill(
        action,
        verb=intern(verb),  # It is compared on every turn.
        name=" ".join(names) or None,
        amount=amounts[0] if amounts else None,
        suit=suits[0] if suits else None,
        cards=tuple(card for card, _ in starred),
        stars=tuple(stars for _, stars in starred),
        card=starred[0][0] if len(starred) == 1 else None,
    )
    return action


def is_name(text: str) -> bool:
    """Whether an action can carry this word as a name, and not take it for a card or suit."""
    return len(text) <= LONGEST_NAME and _is_word(text) and Action("meld", text).name == text


def _is_word(text: str) -> bool:
    """A letter of any script, and then letters, digits, underscores, hyphens and joiners."""
    return text[:1].isalpha() and re.sub("[-\u200c\u200d]", "_", text).isidentifier()


def check_form(action: Action, typed: object, declared: Callable[[], Iterable[Action]]) -> None:
    """Refuse an action as unreadable if no known action with its verb has the same parts."""
    if any(each.verb == action.verb and _form(each) == _form(action) for each in _NOTATION):
        return
    own = tuple(declared())
    known = (*_NOTATION, *own)
    examples = {_form(each): each for each in reversed(known) if each.verb == action.verb}
    if not examples:
        hint = suggest(action.verb, (each.verb for each in own))
        raise _unreadable(typed, f"This table has no verb {quote(action.verb)}. {hint}")
    if _form(action) not in examples:
        raise _unreadable(typed, f"Write it like {series(map(quote, examples.values()), 'or')}.")


def likeliest(
    verb: str, readings: Sequence[Iterable[object]], declared: Callable[[], Iterable[Action]]
) -> Action:
    """Guess at an action from its verb. The first of `readings` that has the right parts wins."""
    for known in (lambda: _NOTATION, declared):
        forms = {_form(each) for each in known() if each.verb == verb}
        for parts in readings if forms else ():
            action = Action(verb, *[str(part) for part in parts if part is not None])
            if _form(action) in forms:
                return action
    return Action(verb)


def _form(action: Action) -> object:
    """Which parts an action has. A named one, such as a meld, takes any number of cards."""
    cards = bool(action.cards) if action.name else len(action.cards)
    return action.name is None, action.amount is None, action.suit is None, cards


def _unreadable(text: object, mend: str) -> NotationError:
    return NotationError(f"{quote(text)} is not an action. {mend}", "bad_action", text=text)


# Readable at any table, even one that never allows them.
_NOTATION = (
    *map(Action, ("bid 26", "pass", "trump H", "give QS", "bury 9C", "play AS", "draw")),
    Action("meld pinochle QS JD"),
)

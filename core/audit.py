"""Checks what a plugin has done to a deal, while it is still known which plugin did it.

Each function raises `ValueError` or `TypeError` to say what is wrong.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NoReturn, get_args

from pinochle_rules.core.cards import Card, Suit, parse_cards
from pinochle_rules.core.deal import PLAYS, Deal
from pinochle_rules.core.events import check_blanks
from pinochle_rules.core.log import Move, Note, entries
from pinochle_rules.core.tally import Outcome
from pinochle_rules.core.words import quote, suggest


def refuse_change() -> NoReturn:
    raise ValueError(
        "This hook may only read the deal. Change it in a phase, or in a hook that acts, "
        "such as pinochle_after_action."
    )


def audit(before: Deal, deal: Deal) -> None:
    """Read any text that was put in place of cards or a suit, and refuse what cannot be."""
    rules = deal.rules
    rules.side_of(deal.to_act)
    if deal.bidder is not None:
        rules.side_of(deal.bidder)
    if deal.bid is not None and type(deal.bid) is not int:
        raise TypeError(f"A bid is a whole number, not {quote(deal.bid)}.")
    if deal.outcome not in (None, *(outcomes := get_args(Outcome))):
        hint = suggest(deal.outcome, outcomes)
        raise ValueError(f"A deal cannot end as {quote(deal.outcome)}. {hint}")
    if not isinstance(deal.declared, tuple) or not all(isinstance(x, str) for x in deal.declared):
        raise TypeError('deal.declared is a tuple of words. Add one with += ("moon",).')

    deal.trump = None if deal.trump is None else Suit(deal.trump)
    deal.passed = tuple(deal.passed)
    if deal.hands is not before.hands:
        deal.hands = tuple(rules.deck.sort(parse_cards(hand)) for hand in deal.hands)
    if deal.piles is not before.piles:
        deal.piles = {pile: parse_cards(cards) for pile, cards in deal.piles.items()}
    if deal.trick is not before.trick:
        deal.trick = parse_cards(deal.trick)

    for kind, value in deal._state.items():
        if value is not before._state.get(kind) and not _is_frozen(value):
            raise TypeError(
                f"State of type {kind.__name__} can change behind the back of copy and undo. "
                "Use a frozen dataclass, with tuples in place of lists and dicts."
            )
    added = entries(deal._log, before._log)
    for note in [entry for entry in added if type(entry) is Note]:
        if note.seat is not None:
            rules.side_of(note.seat)
        if note.side not in (None, *range(len(rules.sides))) or not isinstance(note.text, str):
            raise ValueError(f"The event {quote(note.type)} needs a text, and a side that exists.")
        check_blanks(note)
        if note.to is not None:
            check_blanks(note.overheard())
    if deal.hands is not before.hands or deal.piles is not before.piles:
        _note_stray_cards(before, deal, added)


def _note_stray_cards(before: Deal, deal: Deal, added: Iterable[object]) -> None:
    """Cards that were put in place by assignment undo what the seats knew of where cards lie."""
    places: defaultdict[object, list[Card]] = defaultdict(list)
    for place, cards in (*enumerate(before.hands), *before.piles.items()):
        places[place] += cards
    gone: dict[object, list[Card]]
    gone = {place: [*cards] for place, cards in (*enumerate(deal.hands), *deal.piles.items())}
    for entry in added:
        if type(entry) is Move:
            places[entry.target] += entry.cards
            gone.setdefault(entry.source, []).extend(entry.cards)
        elif type(entry) is Note and entry.text is PLAYS:
            gone.setdefault(entry.seat, []).extend(entry.cards)
    if any(sorted(places[place]) != sorted(cards) for place, cards in gone.items()):
        deal._log = (deal._log, Move((), None, None))


def _is_frozen(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return type(value).__hash__ is not object.__hash__

"""Checks what a plugin has done to a deal, while it is still known which plugin did it.

Each function raises `ValueError` or `TypeError` to say what is wrong.
"""

from typing import get_args

from pinochle_rules.core.cards import Suit, parse_cards
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.events import check_blanks
from pinochle_rules.core.tally import Outcome
from pinochle_rules.core.words import quote, suggest


def unchanged(before: Deal, deal: Deal) -> None:
    if not _same(before, deal):
        raise ValueError(
            "This hook may only read the deal. Change it in a phase, or in a hook that acts, "
            "such as pinochle_after_action."
        )


def audit(before: Deal, deal: Deal) -> None:
    """Read any text that was put in place of cards or a suit, and refuse what cannot be."""
    if _same(before, deal):
        return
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
    log = deal._log
    while log is not None and log is not before._log:
        log, note, secret = log
        if note.seat is not None:
            rules.side_of(note.seat)
        if note.side not in (None, *range(len(rules.sides))) or not isinstance(note.text, str):
            raise ValueError(f"The event {quote(note.type)} needs a text, and a side that exists.")
        for each in (note, secret[1]) if secret else (note,):
            check_blanks(each)


def _same(before: Deal, deal: Deal) -> bool:
    # Text equals the card or suit that it stands for, and comparing two logs would walk them.
    return (
        before.trump is deal.trump
        and before.hands is deal.hands
        and before._log is deal._log
        and before == deal
    )


def _is_frozen(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return type(value).__hash__ is not object.__hash__

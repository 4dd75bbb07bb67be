"""Checks what a plugin has done to a deal, while it is still known which plugin did it.

Each function raises `ValueError` or `TypeError` to say what is wrong.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NoReturn, get_args

from msgspec import Struct, structs

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards, Suit, parse_cards
from pinochle_rules.core.deal import Deal, add_to_log
from pinochle_rules.core.facts import read_facts
from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.log import Move, PendingEvent, Place, PlaceReplaced, entries
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.tally import Outcome
from pinochle_rules.core.text.phrases import quote, suggest
from pinochle_rules.core.text.sentences import Sentence, pieces

_OUTCOMES = get_args(Outcome)
_BLANKS = ("seat", "side", "cards", "count", "amount", "suit", "name")


def run_and_audit(phase: Phase, method: str, deal: Deal, *arguments: Action) -> None:
    """Call `start` or `apply` of a plugin's phase."""
    before = deal.__copy__()
    getattr(phase, method)(deal, *arguments)
    audit(before, deal)


def checked_actions(phase: Phase, deal: Deal) -> tuple[Action, ...]:
    """Call `legal_actions` of a plugin's phase, and read any text as actions."""
    actions = phase.legal_actions(deal)
    if isinstance(actions, set | frozenset):
        raise TypeError("A set has another order in every process. Return a list.")
    return tuple(dict.fromkeys([x if type(x) is Action else Action(x) for x in actions]))


def checked_prompt(phase: Phase, deal: Deal) -> str:
    """Call `prompt` of a plugin's phase, on a copy that it may spoil."""
    return need_text(phase.prompt(deal.__copy__()), "prompt")


def need_text(answer: object, method: str) -> str:
    if not isinstance(answer, str):
        raise TypeError(f"Its {method} must return text, not {type(answer).__name__}.")
    return answer


def refuse_change() -> NoReturn:
    raise ValueError(
        "This hook may only read the deal. Change it in a phase, or in a hook that acts, "
        "such as pinochle_after_action."
    )


def has_lookalikes(before: Deal, deal: Deal) -> bool:
    """Whether trump, cards or facts were assigned. == can miss that, as "S" equals its `Suit`."""
    return not (
        deal.trump is before.trump
        and deal.hands is before.hands
        and deal.piles is before.piles
        and deal.facts is before.facts
        and deal.secret_facts is before.secret_facts
    )


def audit(before: Deal, deal: Deal) -> None:
    """Read any text that was put in place of cards or a suit, and refuse what cannot be."""
    rules = deal.rules
    rules.side_of(deal.to_act)
    if deal.seats_in != before.seats_in:
        raise ValueError("Who sits out is settled before the deal. Use pinochle_sitting_out.")
    if deal.bidder is not None:
        rules.side_of(deal.bidder)
    if deal.bidder not in (None, *deal.seats_in):
        raise ValueError(f"Seat {deal.bidder} sits out, so it cannot be the bidder.")
    if deal.bid is not None and type(deal.bid) is not int:
        raise TypeError(f"A bid is a whole number, not {quote(deal.bid)}.")
    if deal.outcome not in (None, *_OUTCOMES):
        hint = suggest(deal.outcome, _OUTCOMES)
        raise ValueError(f"A deal cannot end as {quote(deal.outcome)}. {hint}")
    words = deal.declared
    if not isinstance(words, tuple) or (words and not all(isinstance(x, str) for x in words)):
        raise TypeError('deal.declared is a tuple of words. Add one with += ("moon",).')

    if deal.trump is not before.trump:
        deal.trump = None if deal.trump is None else Suit(deal.trump)
    deal.passed = tuple(deal.passed)
    for name in ("meld", "trick_seats", "tricks", "standing"):
        if (value := getattr(deal, name)) is not getattr(before, name):
            setattr(deal, name, with_tuples(value))
    for name in ("facts", "secret_facts"):
        if (value := getattr(deal, name)) is not getattr(before, name):
            setattr(deal, name, read_facts(rules, value))
    added = entries(deal._log, before._log)
    if deal.hands is not before.hands or deal.piles is not before.piles:
        _read_cards_put_in_place(before, deal, added)
    if deal.trick is not before.trick:
        deal.trick = parse_cards(deal.trick)

    for kind, value in deal._state.items():
        if value is not before._state.get(kind) and not _is_frozen(value):
            raise TypeError(
                f"State of type {kind.__name__} can change behind the back of copy and undo. "
                "Use a frozen dataclass, with tuples in place of lists and dicts."
            )
    events = [entry for entry in added if type(entry) is PendingEvent]
    for event in events:
        if event.seat is not None:
            rules.side_of(event.seat)
        if event.side not in (None, *range(len(rules.sides))) or not isinstance(event.text, str):
            raise ValueError(f"The event {quote(event.type)} needs a text, and a side that exists.")
        _check_blanks(event)
        if event.to is not None:
            _check_blanks(event.overheard())
    if deal.trump is not before.trump:
        _announce_trump(deal, events)


def _announce_trump(deal: Deal, events: Iterable[PendingEvent]) -> None:
    """Samples go by the events, so these must tell everyone what was trump at each play."""
    told = [event.suit for event in events if event.type == "trump" and event.to is None]
    if told and told[-1] == deal.trump:
        return
    if deal.trump:
        deal.announce("trump", Sentence("trump_changed", "Trump is now {suit}."), suit=deal.trump)
    else:
        deal.announce("trump", Sentence("trump_none", "Nothing is trump now."))


def with_tuples(value: Any) -> Any:
    """A plugin's value with a tuple for each list in it, so that nothing can change it later."""
    if _is_frozen(value):
        return value
    if isinstance(value, Struct):
        changes = {name: with_tuples(each) for name, each in structs.asdict(value).items()}
        return structs.replace(value, **changes)
    return tuple(map(with_tuples, value)) if isinstance(value, list | tuple) else value


def _check_blanks(event: PendingEvent) -> None:
    """Raise `ValueError` for a blank that the event has nothing to fill with."""
    for blank in pieces(event.text)[1::2]:
        if blank not in _BLANKS:
            mend = suggest(blank, _BLANKS)
        elif getattr(event, blank, 0) is None or (blank == "cards" and event.unseen):
            mend = "Give it a value. The sentence for others has only {seat} and {count}."
        else:
            continue
        raise ValueError(f"Nothing fills {{{blank}}} in the event {quote(event.text)}. {mend}")


def _read_cards_put_in_place(before: Deal, deal: Deal, added: Iterable[object]) -> None:
    """Read any cards that were assigned and not moved, and log that their place has changed."""
    moved = before.__copy__()
    for entry in added:
        with suppress(ValueError):  # It was assigned first, and then moved.
            if type(entry) is Move and entry.target is not None:
                moved.move(entry.cards, entry.source, entry.target)
            elif type(entry) is PendingEvent and entry.is_play and entry.seat is not None:
                moved.to_act = entry.seat
                moved.play(entry.cards[0])
    if (moved.hands, moved.piles) == (deal.hands, deal.piles):
        deal.hands, deal.piles = moved.hands, moved.piles  # Cards, even if text stood for them.
        return
    deal.hands = tuple(deal.rules.deck.sort(parse_cards(hand)) for hand in deal.hands)
    deal.piles = FrozenDict({pile: parse_cards(cards) for pile, cards in deal.piles.items()})
    expected: dict[Place, Cards] = dict([*enumerate(moved.hands), *moved.piles.items()])
    found: dict[Place, Cards] = dict([*enumerate(deal.hands), *deal.piles.items()])
    for place, cards in expected.items():
        if sorted(cards) != sorted(found.get(place, ())):
            add_to_log(deal, PlaceReplaced(place))


def _is_frozen(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return type(value).__hash__ is not object.__hash__

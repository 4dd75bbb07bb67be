"""Makes up a past for a sample: the cards of each deal and move that its seat did not see."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.log import Move, PendingEvent, Place, Seen
from pinochle_rules.core.referee import HAND
from pinochle_rules.core.shuffle import shuffled
from pinochle_rules.core.sight import sees

_Places: TypeAlias = defaultdict[Place | None, list[Card]]
_ATTEMPTS = 60


def with_past(seen: Sequence[Seen], deal: Deal, key: str) -> list[Seen]:
    """A seat's log, with cards for all that it missed, such that they lead to those of `deal`."""
    attempts = []
    for attempt in range(_ATTEMPTS):
        misses, entries, dealt = _backwards(seen, deal, f"{key}/{attempt}")
        attempts.append((misses, entries, dealt))
        if not misses:
            break
    _, entries, dealt = min(attempts, key=lambda each: each[0])
    move, seats = None, range(len(deal.hands))
    for place, entry in enumerate(entries):
        if type(entry) is Move:
            move = entry
        elif type(entry) is not PendingEvent:
            move = None
        elif entry.type == "hand" and entry.unseen and entry.seat is not None and not move:
            hand = deal.rules.deck.sort(dealt[entry.seat])
            entries[place] = replace(_heard(entry, hand, (entry.seat,)), text=HAND)
        elif move and (entry.unseen == len(move.cards) or (entry.to and entry.cards == move.cards)):
            # It tells of that move, so it was heard by those who saw the cards.
            saw = (x for x in seats if sees(x, move.source) or sees(x, move.target))
            entries[place] = _heard(entry, move.cards, (*(entry.to or ()), *saw))
    return entries


def _heard(event: PendingEvent, cards: Cards, to: tuple[int, ...]) -> PendingEvent:
    others = event.others if event.to else event.text
    return replace(event, cards=cards, unseen=0, to=tuple(sorted({*to})), others=others)


def _backwards(seen: Sequence[Seen], deal: Deal, key: str) -> tuple[int, list[Seen], _Places]:
    """Take back each move, with cards picked by `key` for those that were not seen.

    Gives the number of cards that were then not where they were seen, the log, and the first hands.
    """
    held: dict[Place, Cards] = dict([*enumerate(deal.hands), *deal.piles.items()])
    places: _Places = defaultdict(list, {place: [*cards] for place, cards in held.items()})
    entries, misses = [*seen], 0
    for number, entry in reversed([*enumerate(seen)]):
        if type(entry) is Move:
            if entry.unseen:
                cards = _shown_next(seen[number + 1 : number + 3], entry)
                cards = cards or (*shuffled(places[entry.target], f"{key}/{number}"),)
                entries[number] = entry = Move(cards[: entry.unseen], entry.source, entry.target)
            misses += _missing(entry.cards, places[entry.target])
            left = Counter(places[entry.target]) - Counter(entry.cards)
            places[entry.target] = [*left.elements()]
            places[entry.source] += entry.cards
        elif type(entry) is PendingEvent and entry.is_play:
            places[entry.seat] += entry.cards
        elif type(entry) is PendingEvent and entry.at is not None:
            misses += _missing(entry.cards, places[entry.at])
    return misses, entries, places


def _shown_next(following: Sequence[Seen], move: Move) -> Cards:
    """The cards of a move that is followed by a showing of as many, as when a widow is taken.

    The telling of the move may come between, as it does before the last card of a stock is shown.
    """
    for each in following:
        if type(each) is not PendingEvent:
            break
        if (each.at, len(each.cards)) == (move.target, move.unseen):
            return each.cards
    return ()


def _missing(cards: Cards, there: list[Card]) -> int:
    return (Counter(cards) - Counter(there)).total()

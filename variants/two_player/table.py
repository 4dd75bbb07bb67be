"""Meld on the table: which melds may be laid, and what they score.

A card in an action is a concealed copy, or with `n` stars, the `n`th copy laid on the table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Literal, NamedTuple, TypeAlias

from pinochle_rules import Action, Card, Cards, Deal, Meld, Pile, Refusal, Rules, Suit
from pinochle_rules.variants.common.counter import playable
from pinochle_rules.words import suggest

Upgrade: TypeAlias = Literal["difference", "full", "never"]
_TABLES = (Pile("table", 0, seen_by="all"), Pile("table", 1, seen_by="all"))


def table_of(seat: int) -> Pile:
    """The pile of a seat's melded cards, which lie face up."""
    return _TABLES[seat]


class _Earlier(NamedTuple):
    """A meld that a card has been in. `number` tells two melds of the same name apart."""

    kind: str
    number: int
    name: str
    value: int


class _Copy(NamedTuple):
    """A card on the table, and its melds from the latest back."""

    seat: int
    card: Card
    melds: tuple[_Earlier, ...]


class _Laid(NamedTuple):
    copies: tuple[_Copy, ...] = ()

    def place(self, seat: int, card: Card, mark: int) -> int:
        places = [
            n for n, each in enumerate(self.copies) if each.card is card and each.seat == seat
        ]
        return places[mark - 1]


class MeldsOnTable:
    """The melds of one `Rules`, as they are laid one at a time."""

    def __init__(self, rules: Rules, upgrade: Upgrade) -> None:
        self._rules = rules
        self._upgrade = upgrade
        self._shapes = {
            trump: [
                (frozenset(cards), name, cards)
                for name, cards in playable(rules.meld_rows, rules.deck, trump)
            ]
            for trump in (*Suit, None)
        }

    def all_actions(self) -> Iterator[Action]:
        melds = ((name, cards) for suit in Suit for _, name, cards in self._shapes[suit])
        for name, cards in dict.fromkeys(melds):
            needs = list(Counter(cards).items())
            # Whoever melds has just played a card.
            for words in _ever(needs, self._rules.deck.copies, self._rules.hand_size - 1):
                if any(word in cards for word in words):
                    yield Action("meld", name, *words)

    def legal_actions(self, deal: Deal) -> list[Action]:
        hand, table = deal.hands[deal.to_act], deal.pile(table_of(deal.to_act))
        held = {*hand, *table}
        legal = []
        for distinct, name, cards in self._shapes[deal.trump]:
            if distinct <= held and not distinct.isdisjoint(hand):
                counts = tuple([(hand.count(card), table.count(card)) for card in cards])
                for action in _now(name, cards, counts):
                    if not isinstance(self._worth(deal, action), Refusal):
                        legal.append(action)
        return legal

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        name, rows = str(action.name), self._rules.meld_rows
        if name not in rows:
            return Refusal("not_a_meld", f"this table has no such meld. {suggest(name, rows)}")
        shapes = rows[name].shapes(deal.trump)
        if action.cards not in shapes:
            wanted = " or ".join(" ".join(shape) for shape in shapes)
            return Refusal("not_a_meld", f"in this deal that meld is {wanted}", shapes=shapes)
        worth = missing_card(deal, action) or self._worth(deal, action)
        return worth if isinstance(worth, Refusal) else None

    def lay(self, deal: Deal, action: Action) -> None:
        seat, name, worth = deal.to_act, str(action.name), self._worth(deal, action)
        if isinstance(worth, Refusal):
            raise ValueError(f"{action} cannot be laid: {worth.reason}")
        row = self._rules.meld_rows[name]
        latest = _Earlier(row.kind, len(deal.meld[seat]), name, row.value)
        laid = deal.state(_Laid)
        copies, concealed = [*laid.copies], []
        for card, mark in zip(action.cards, action.marks, strict=True):
            if mark:
                place = laid.place(seat, card, mark)
                copies[place] = _Copy(seat, card, (latest, *copies[place].melds))
            else:
                copies.append(_Copy(seat, card, (latest,)))
                concealed.append(card)
        deal.set_state(_Laid(tuple(copies)))
        deal.move(concealed, seat, table_of(seat))
        deal.add_meld(seat, Meld(name, action.cards, worth))

    def _worth(self, deal: Deal, action: Action) -> int | Refusal:
        """What a meld of cards that the seat holds would score, or the rule against it."""
        if all(action.marks):
            return Refusal("needs_new_card", "a meld needs a card from your concealed hand")
        row = self._rules.meld_rows[str(action.name)]
        if not any(action.marks):
            return row.value
        laid, taken_from = deal.state(_Laid), set()
        for card, mark in zip(action.cards, action.marks, strict=True):
            melds = laid.copies[laid.place(deal.to_act, card, mark)].melds if mark else ()
            for earlier in melds:
                if earlier.kind != row.kind:
                    continue
                if self._upgrade == "never" or row.value <= earlier.value:
                    may = "no other" if self._upgrade == "never" else "only a bigger"
                    reason = (
                        f"that {card} has been melded in {earlier.name.replace('_', ' ')}, "
                        f"and may join {may} meld of its kind"
                    )
                    return Refusal("already_melded", reason, card=card, earlier=earlier.name)
                taken_from.add(earlier)
                break
        if self._upgrade == "full":
            return row.value
        return max(row.value - sum([earlier.value for earlier in taken_from]), 0)


def missing_card(deal: Deal, action: Action) -> Refusal | None:
    """Why the seat to act does not have the very copies that an action names."""
    hand, table = deal.hand(deal.to_act), deal.pile(table_of(deal.to_act))
    held = [*hand, *on_table(table)]
    for card, mark in zip(action.cards, action.marks, strict=True):
        word = card + "*" * mark
        if word not in held:
            others = [each for each in held if each.startswith(card)]
            instead = (
                f", but you have {others[0]} (a star marks a copy on the table)" if others else ""
            )
            more = "more " if word in hand or word in on_table(table) else ""
            return Refusal("not_held", f"you have no {more}{word}{instead}", card=card)
        held.remove(word)
    return None


def on_table(table: Cards) -> list[str]:
    """The cards on a table as actions name them: QS*, and QS** for the copy laid later."""
    return [card + "*" * table[: place + 1].count(card) for place, card in enumerate(table)]


def pick_up(deal: Deal, card: Card, mark: int) -> None:
    """Return one copy from the table to the hand of the seat to act."""
    seat, laid = deal.to_act, deal.state(_Laid)
    place = laid.place(seat, card, mark)
    deal.set_state(_Laid(laid.copies[:place] + laid.copies[place + 1 :]))
    deal.move((card,), table_of(seat), seat)


def _ways(card: Card, need: int, concealed: int, laid: int) -> Iterator[tuple[str, ...]]:
    """Each way to pick `need` copies of a card from so many concealed, and so many laid."""
    for from_table in range(max(need - concealed, 0), need + 1):
        for marks in combinations(range(1, laid + 1), from_table):
            yield (card,) * (need - from_table) + tuple(card + "*" * mark for mark in marks)


@lru_cache(maxsize=4096)
def _now(name: str, cards: Cards, counts: tuple[tuple[int, int], ...]) -> tuple[Action, ...]:
    """Each way to make a meld, given how many of each of its cards are concealed and laid."""
    held = dict(zip(cards, counts, strict=True))
    ways = [_ways(card, need, *held[card]) for card, need in Counter(cards).items()]
    return tuple(Action("meld", name, *sum(picks, ())) for picks in product(*ways))


def _ever(needs: Sequence[tuple[Card, int]], copies: int, room: int) -> Iterator[tuple[str, ...]]:
    """Each way that a meld can ever be written, with at most `room` cards to a seat."""
    if not needs:
        yield ()
        return
    (card, need), *rest = needs
    room_here = min(copies, room - sum(count for _, count in rest))
    for words in _ways(card, need, need, room_here):
        # Writing QS** implies a QS* as well.
        implied = words.count(card) + words[-1].count("*")
        if implied <= room_here:
            for more in _ever(rest, copies, room - implied):
                yield words + more

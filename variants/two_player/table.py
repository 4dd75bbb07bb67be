"""Meld on the table: which melds may be laid, and what they score.

A card in an action is a concealed copy, or with `n` stars, the `n`th copy laid on the table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product
from typing import Literal, TypeAlias

from msgspec import Struct

from pinochle_rules import Action, Card, Cards, Deal, Meld, Pile, Refusal, Rules, Sentence, Suit
from pinochle_rules.variants.common.counter import playable
from pinochle_rules.words import suggest

Upgrade: TypeAlias = Literal["difference", "full", "never"]
_TABLES = (Pile("table", 0, seen_by="all"), Pile("table", 1, seen_by="all"))


def table_of(seat: int) -> Pile:
    """The pile of a seat's melded cards, which lie face up."""
    return _TABLES[seat]


class _Earlier(Struct, frozen=True):
    """A meld that a card has been in. `number` tells two melds of the same name apart."""

    kind: str
    number: int
    name: str
    value: int


class _Copy(Struct, frozen=True):
    """A card on the table, and its melds from the latest back."""

    seat: int
    card: Card
    melds: tuple[_Earlier, ...]


class _Laid(Struct, frozen=True):
    copies: tuple[_Copy, ...] = ()

    def place(self, seat: int, card: Card, stars: int) -> int:
        for place, each in enumerate(self.copies):
            if each.card is card and each.seat == seat and not (stars := stars - 1):
                return place
        raise LookupError(f"seat {seat} has no such {card} on the table")


class MeldsOnTable:
    """The melds of one `Rules`, as they are laid one at a time."""

    def __init__(self, rules: Rules, upgrade: Upgrade, at_once: Sequence[str], held: int) -> None:
        self._rules, self._held = rules, held
        self._upgrade, self._at_once = upgrade, at_once
        self._bit = {card: 1 << place for card, place in rules.deck.order.items()}
        self._shapes = {
            trump: [
                (*self._masks(cards), name, cards)
                for name, cards in playable(rules.meld_rows, rules.deck, trump)
            ]
            for trump in (*Suit, None)
        }

    def all_actions(self) -> Iterator[Action]:
        return (Action("meld", *words) for words in self._all_ways())

    def has_more_ways_than(self, most: int) -> bool:
        return any(islice(self._all_ways(), most, None))

    def _all_ways(self) -> Iterator[tuple[str, ...]]:
        melds = ((name, cards) for suit in Suit for *_, name, cards in self._shapes[suit])
        for name, cards in dict.fromkeys(melds):
            needs = list(Counter(cards).items())
            for words in _ever(needs, self._rules.deck.copies, self._held):
                if any(word in cards for word in words):
                    yield (name, *words)

    def legal_actions(self, deal: Deal) -> list[Action]:
        hand, table = deal.hands[deal.to_act], deal.pile(table_of(deal.to_act))
        held, doubled = self._masks(hand + table)
        legal = []
        for once, twice, name, cards in self._shapes[deal.trump]:
            if once & held == once and twice & doubled == twice:
                counts: list[int] = []
                for card in cards:
                    counts += hand.count(card), table.count(card)
                for action in _now(name, cards, *counts):
                    if not self._bar(name, self._taken_from(deal, action)):
                        legal.append(action)
        return legal

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        name, rows = str(action.name), self._rules.meld_rows
        if name not in rows:
            text = f"this table has no such meld. {suggest(name, rows)}"
            return Refusal("not_a_meld", Sentence("unknown_meld", text, name=name))
        shapes = rows[name].shapes(deal.trump)
        if action.cards not in shapes:
            wanted = " or ".join(" ".join(shape) for shape in shapes)
            return Refusal("not_a_meld", f"in this deal that meld is {wanted}", shapes=shapes)
        if refusal := missing_card(deal, action):
            return refusal
        if all(action.stars):
            return Refusal("needs_new_card", "a meld needs a card from your concealed hand")
        if not (bar := self._bar(name, self._taken_from(deal, action))):
            return None
        card, earlier = bar
        if name in self._at_once:
            rule = Sentence("laid_at_once", "this must be laid at once")
        elif self._upgrade == "never":
            rule = Sentence("joins_no_other", "may join no other meld of its kind")
        else:
            rule = Sentence("joins_only_bigger", "may join only a bigger meld of its kind")
        text = "that {card} has been melded in {earlier}, and {rule}"
        reason = Sentence("already_melded", text, card=card, earlier=earlier.name, rule=rule)
        return Refusal("already_melded", reason, card=card, earlier=earlier.name)

    def lay(self, deal: Deal, action: Action) -> None:
        seat, name, taken_from = deal.to_act, str(action.name), self._taken_from(deal, action)
        if all(action.stars) or self._bar(name, taken_from):
            raise ValueError(f"{action} cannot be laid: {self.why_not(deal, action)}")
        row = self._rules.meld_rows[name]
        worth = row.value
        if taken_from and self._upgrade == "difference":
            worth = max(worth - sum([each.value for each in {x for _, x in taken_from}]), 0)
        latest = _Earlier(row.kind, len(deal.meld[seat]), name, row.value)
        laid = deal.state(_Laid)
        copies, concealed = [*laid.copies], []
        for card, stars in zip(action.cards, action.stars, strict=True):
            if stars:
                place = laid.place(seat, card, stars)
                copies[place] = _Copy(seat, card, (latest, *copies[place].melds))
            else:
                copies.append(_Copy(seat, card, (latest,)))
                concealed.append(card)
        deal.set_state(_Laid(tuple(copies)), public=True)
        deal.move(concealed, seat, table_of(seat))
        deal.add_meld(seat, Meld(name, action.cards, worth), in_hand=False)

    def _masks(self, cards: Cards) -> tuple[int, int]:
        """A bit for each card, and a bit for each that is there twice or more."""
        bit_of, once, twice = self._bit, 0, 0
        for card in cards:
            bit = bit_of[card]
            twice |= once & bit
            once |= bit
        return once, twice

    def _taken_from(self, deal: Deal, action: Action) -> list[tuple[Card, _Earlier]]:
        """Each card of a meld that has been in one of the same kind, with the latest of those."""
        taken: list[tuple[Card, _Earlier]] = []
        if "*" not in action:
            return taken
        laid, kind = deal.state(_Laid), self._rules.meld_rows[str(action.name)].kind
        for card, stars in zip(action.cards, action.stars, strict=True):
            for earlier in laid.copies[laid.place(deal.to_act, card, stars)].melds if stars else ():
                if earlier.kind == kind:
                    taken.append((card, earlier))
                    break
        return taken

    def _bar(self, name: str, taken: list[tuple[Card, _Earlier]]) -> tuple[Card, _Earlier] | None:
        """The first of those cards that may not join this meld."""
        is_barred = self._upgrade == "never" or name in self._at_once
        for each in taken:
            if is_barred or self._rules.meld_rows[name].value <= each[1].value:
                return each
        return None


def missing_card(deal: Deal, action: Action) -> Refusal | None:
    """Why the seat to act does not have the very copies that an action names."""
    hand, table = deal.hand(deal.to_act), deal.pile(table_of(deal.to_act))
    held = [*hand, *on_table(table)]
    for card, stars in zip(action.cards, action.stars, strict=True):
        word = card + "*" * stars
        if word not in held:
            others = [each for each in held if each.startswith(card)]
            if word in hand or word in on_table(table):
                reason = Sentence("no_more_copies", "you have no more {copy}", copy=word)
            else:
                reason = Sentence("no_such_copy", "you have no {copy}", copy=word)
            if others:
                text = "{lack}, but you have {other} (a star marks a copy on the table)"
                reason = Sentence("other_copy", text, lack=reason, other=others[0])
            return Refusal("not_held", reason, card=card)
        held.remove(word)
    return None


def on_table(table: Cards) -> list[str]:
    """The cards on a table as actions name them: QS*, and QS** for the copy laid later."""
    return [card + "*" * table[: place + 1].count(card) for place, card in enumerate(table)]


def pick_up(deal: Deal, card: Card, stars: int) -> None:
    """Return one copy from the table to the hand of the seat to act."""
    seat, laid = deal.to_act, deal.state(_Laid)
    place = laid.place(seat, card, stars)
    deal.set_state(_Laid(laid.copies[:place] + laid.copies[place + 1 :]), public=True)
    deal.move((card,), table_of(seat), seat)


def _ways(card: Card, need: int, concealed: int, laid: int) -> Iterator[tuple[str, ...]]:
    """Each way to pick `need` copies of a card from so many concealed, and so many laid."""
    for from_table in range(max(need - concealed, 0), need + 1):
        for picked in combinations(range(1, laid + 1), from_table):
            yield (card,) * (need - from_table) + tuple(card + "*" * stars for stars in picked)


@lru_cache(maxsize=4096)
def _now(name: str, cards: Cards, *counts: int) -> tuple[Action, ...]:
    """Each way to make a meld with a concealed card, given each card's count in hand and laid."""
    held = {card: counts[2 * place : 2 * place + 2] for place, card in enumerate(cards)}
    ways = [_ways(card, need, *held[card]) for card, need in Counter(cards).items()]
    actions = [Action("meld", name, *sum(picks, ())) for picks in product(*ways)]
    return tuple(action for action in actions if not all(action.stars))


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

"""What one seat sees and remembers. Rules of thumb go by this alone, even in a sample."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from pinochle_rules import Card, Cards, Deal, Meld, Rules, Suit, Trick, View
from pinochle_rules.bots.card_values import CardValues, card_values


class SeatState(Struct, gc=False):
    """The part of a view that rules of thumb use. In a sample it is much quicker to make."""

    rules: Rules
    seat: int
    allies: tuple[int, ...]
    seats_in: tuple[int, ...]
    hand: Cards
    trump: Suit | None
    bidder: int | None
    bid: int | None
    passed: tuple[int, ...]
    declared: tuple[str, ...]
    facts: Mapping[str, Any]
    meld: tuple[tuple[Meld, ...], ...]
    tricks: tuple[Trick, ...]
    trick: Cards
    trick_seats: tuple[int, ...]
    laid: Cards = ()
    """This seat's meld on the table."""
    laid_by_others: Cards = ()
    aside: Cards = ()
    """Other cards that it sees or knows of, outside the hands."""
    stock: int = 0
    widow: int = 0
    """How many of the cards that were set aside in the deal are still there."""

    @classmethod
    def of_view(cls, view: View) -> "SeatState":
        assert view.seat is not None
        state = cls(
            view.rules,
            view.seat,
            view.allies,
            view.seats_in,
            view.hand,
            view.trump,
            view.bidder,
            view.bid,
            view.passed,
            view.declared,
            view.facts,
            view.meld,
            view.tricks,
            tuple([played.card for played in view.trick]),
            tuple([played.seat for played in view.trick]),
        )
        for pile in view.piles:
            if pile.size:
                state._see(pile.name, pile.seat, pile.size, pile.cards or ())
        return state

    @classmethod
    def of_deal(cls, deal: Deal) -> "SeatState":
        seat = deal.to_act
        state = cls(
            deal.rules,
            seat,
            tuple(deal.rules.hooks.pinochle_allies(deal, seat)),
            deal.seats_in,
            deal.hands[seat],
            deal.trump,
            deal.bidder,
            deal.bid,
            deal.passed,
            deal.declared,
            deal.facts,
            deal.meld,
            deal.tricks,
            deal.trick,
            deal.trick_seats,
        )
        for pile, cards in deal.piles.items():
            if cards:
                is_seen = pile.seen_by == "all" or (pile.seen_by == "owner" and pile.seat == seat)
                state._see(pile.name, pile.seat, len(cards), cards if is_seen else ())
        return state

    def _see(self, name: str, owner: int | None, size: int, cards: Cards) -> None:
        if name == "stock":
            self.stock = size
        elif owner is None and any(each.name == name for each in self.rules.set_aside):
            self.widow += size
            self.aside += cards
        elif name != "table":
            self.aside += cards
        elif owner == self.seat:
            self.laid = cards
        else:
            self.laid_by_others += cards


class Memory:
    """What the whole table has seen of a deal: the cards gone, the meld shown, and the voids."""

    __slots__ = ("_meld", "_trick", "_tricks", "gone", "shown", "shown_masks", "values", "voids")

    def __init__(self, state: SeatState) -> None:
        self.values: CardValues = card_values(state.rules, state.trump)
        self.gone = 0
        # Between two, cards are drawn after they are shown, and in the end nothing is hidden.
        melds = state.meld if len(state.meld) > 2 else ((),) * len(state.meld)
        self.shown: list[Cards] = [
            tuple(dict.fromkeys([card for meld in own for card in meld.cards])) for own in melds
        ]
        """By seat, melded cards that have not been played."""
        self.shown_masks = [*map(self.values.mask, self.shown)]
        self.voids = [0] * len(melds)
        """By seat, a mask of the suits that it has not followed."""
        self._meld, self._tricks = state.meld, state.tricks[:0]
        self._trick: tuple[tuple[int, ...], Cards] = (), ()
        self.catch_up(state)

    def catch_up(self, state: SeatState) -> bool:
        """Take in the plays since last time. False if `state` does not follow from those before."""
        values, tricks, read = self.values, state.tricks, len(self._tricks)
        if values.trump is not state.trump or values.rules is not state.rules:
            return False
        if tricks[:read] != self._tricks or state.meld != self._meld:
            return False
        first = tricks[read] if read < len(tricks) else None
        seats, cards = (first.seats, first.cards) if first else (state.trick_seats, state.trick)
        start = len(self._trick[0])
        if (seats[:start], cards[:start]) != self._trick:
            return False
        for trick in tricks[read:]:
            self._read(trick.seats, trick.cards, start)
            start = 0
        if state.trick:
            self._read(state.trick_seats, state.trick, start)
        self._tricks, self._trick = tricks, (state.trick_seats, state.trick)
        return True

    def _read(self, seats: tuple[int, ...], cards: tuple[Card, ...], start: int) -> None:
        values, led = self.values, cards[0].suit
        self.gone = values.mask(cards[start:], self.gone)
        if len(self.voids) == 2:
            return
        for place in range(start, len(cards)):
            seat, card = seats[place], cards[place]
            if card in self.shown[seat]:
                self.shown[seat] = tuple([each for each in self.shown[seat] if each is not card])
                self.shown_masks[seat] &= ~values.copies[card]
            if card.suit is not led:
                self.voids[seat] |= values.suits[led]
                if card.suit is not values.trump and not self._was_spared(seats, cards, place):
                    self.voids[seat] |= values.suits[values.trump]

    def _was_spared(self, seats: tuple[int, ...], cards: Cards, place: int) -> bool:
        """Whether the player of a card may have kept a trump back, as a partner was winning."""
        rules = self.values.rules
        if rules.options.get("tricks.beat_partner", True):
            return False
        head = seats[rules.hooks.pinochle_trick_winner(cards[:place], self.values.trump)]
        is_of_side = rules.side_of(head) == rules.side_of(seats[place])
        return is_of_side or rules.has_hook("pinochle_teams")

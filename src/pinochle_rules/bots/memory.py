"""What the seats remember of the play, kept up card by card."""

from pinochle_rules import Card, Cards
from pinochle_rules.bots.card_values import CardValues, card_values
from pinochle_rules.bots.seat_state import SeatState


class Memory:
    """The cards gone, the meld shown and the voids, and the own cards of each seat that has looked.

    A set of cards is a mask, and a list has one item for each seat.
    """

    head: Card
    """The card that is winning the trick."""
    head_seat: int
    points: int
    """Those in the trick so far."""

    def __init__(self, state: SeatState) -> None:
        self.values: CardValues = card_values(state.rules, state.trump)
        self.seats_in, self.bidder, seats = state.seats_in, state.bidder, len(state.meld)
        # Between two, cards are drawn after they are shown, and in the end nothing is hidden.
        melds = state.meld if seats > 2 else ((),) * seats
        shown = [{card for meld in own for card in meld.cards} for own in melds]
        self.shown = [*map(self.values.mask, shown)]
        """Melded cards that have not been played."""
        self.seen = self.values.mask([card for own in shown for card in own])
        """The cards that are shown or gone."""
        self.voids = [0] * seats
        """The suits that a seat has not followed."""
        self.open_hands = dict.fromkeys(self.values.suits, len(state.seats_in))
        """By suit, how many hands may still have it."""
        self.hands, self.concealed = [0] * seats, [0] * seats
        self.allies: dict[int, tuple[int, ...]] = {}
        self.trick: Cards = ()
        self.trick_seats: tuple[int, ...] = ()
        self._meld, self._tricks = state.meld, state.tricks[:0]
        self.catch_up(state)

    def copy(self) -> "Memory":
        """With what the whole table knows, and nothing that a seat has looked at."""
        other = object.__new__(Memory)
        other.__dict__.update(self.__dict__)
        other.shown, other.voids = [*self.shown], [*self.voids]
        other.open_hands, other.allies = {**self.open_hands}, {}
        other.hands, other.concealed = [0] * len(self.voids), [0] * len(self.voids)
        return other

    def look(self, state: SeatState) -> None:
        """Take in what only one seat knows. From here on, `note` keeps that up too."""
        seat, values = state.seat, self.values
        self.allies[seat] = state.allies
        self.hands[seat] = values.mask(state.hand)
        cards = [*state.hand, *state.aside]
        for card in {*state.hand} if self.shown[seat] else ():
            if self.shown[seat] & values.copies[card]:
                cards.remove(card)
        self.concealed[seat] = values.mask_from_top(cards)

    def loose(self, seat: int) -> int:
        """The cards that could be in any other hand, as far as a seat can tell."""
        return ~(self.seen | self.concealed[seat])

    def catch_up(self, state: SeatState) -> bool:
        """Take in the plays since last time. False if `state` does not follow from those before."""
        values, tricks, read = self.values, state.tricks, len(self._tricks)
        if values.trump is not state.trump or values.rules is not state.rules:
            return False
        if tricks[:read] != self._tricks or state.meld != self._meld:
            return False
        if (state.seats_in, state.bidder) != (self.seats_in, self.bidder):
            return False
        unread = [(x.seats, x.cards) for x in tricks[read:]] + [(state.trick_seats, state.trick)]
        (seats, cards), start = unread[0], len(self.trick)
        if (seats[:start], cards[:start]) != (self.trick_seats, self.trick):
            return False
        for seats, cards in unread:
            for place in range(start, len(cards)):
                self.note(seats[place], cards[place])
            start = 0
        self._tricks = tricks
        return True

    def note(self, seat: int, card: Card) -> None:
        """Take in one play."""
        values = self.values
        copies = values.copies[card]
        own = self.hands[seat] & copies
        self.hands[seat] ^= own & ~(own >> 1)
        if self.shown[seat] & copies:
            self.shown[seat] &= ~copies
        else:
            free, own = copies & ~self.seen, self.concealed[seat] & copies
            self.seen |= free & -free
            self.concealed[seat] ^= own & -own

        if not (trick := self.trick):
            self.head, self.head_seat, self.points = card, seat, values.points[card]
        else:
            if card.suit is not trick[0].suit and len(self.voids) > 2:
                self._note_voids(seat, card)
            if card in values.beaten_by[self.head]:
                self.head, self.head_seat = card, seat
            self.points += values.points[card]
        if len(trick) + 1 < len(self.seats_in):
            self.trick, self.trick_seats = (*trick, card), (*self.trick_seats, seat)
        else:
            self.trick = self.trick_seats = ()

    def _note_voids(self, seat: int, card: Card) -> None:
        values, suits = self.values, [self.trick[0].suit]
        if values.trump and card.suit is not values.trump and not self._was_spared(seat):
            suits.append(values.trump)
        for suit in suits:
            if not self.voids[seat] & values.suits[suit]:
                self.voids[seat] |= values.suits[suit]
                self.open_hands[suit] -= 1

    def _was_spared(self, seat: int) -> bool:
        """Whether a player may have kept a trump back, such as when a partner was winning."""
        rules = self.values.rules
        if not rules.options.get("tricks.must_trump", True):
            return True
        if rules.options.get("tricks.beat_partner", True):
            return False
        is_of_side = rules.side_of(self.head_seat) == rules.side_of(seat)
        return is_of_side or rules.has_hook("pinochle_teams")

"""What one seat sees and remembers. Rules of thumb go by this alone, even in a sample."""

from msgspec import Struct

from pinochle_rules import Action, Card, Cards, Deal, Meld, Rules, Suit, Trick, View
from pinochle_rules.bots.card_values import CardValues, card_values


class SeatState(Struct, gc=False):
    """The part of a view that rules of thumb use. In a sample it is much quicker to make."""

    rules: Rules
    seat: int
    allies: tuple[int, ...]
    actions: tuple[Action, ...]
    hand: Cards
    trump: Suit | None
    bidder: int | None
    passed: tuple[int, ...]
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

    @classmethod
    def of_view(cls, view: View) -> "SeatState":
        assert view.seat is not None
        state = cls(
            view.rules,
            view.seat,
            view.allies,
            view.legal_actions,
            view.hand,
            view.trump,
            view.bidder,
            view.passed,
            view.meld,
            view.tricks,
            tuple([played.card for played in view.trick]),
            tuple([played.seat for played in view.trick]),
        )
        for pile in view.piles:
            state._see(pile.name, pile.seat, pile.size, pile.cards or ())
        return state

    @classmethod
    def of_deal(cls, deal: Deal, actions: tuple[Action, ...]) -> "SeatState":
        seat = deal.to_act
        state = cls(
            deal.rules,
            seat,
            tuple(deal.rules.hooks.pinochle_allies(deal, seat)),
            actions,
            deal.hands[seat],
            deal.trump,
            deal.bidder,
            deal.passed,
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
        elif name != "table":
            self.aside += cards
        elif owner == self.seat:
            self.laid = cards
        else:
            self.laid_by_others += cards


class Memory:
    """What the whole table has seen of a deal: the cards gone, the meld shown, and the voids."""

    __slots__ = ("_cards_read", "_tricks_read", "gone", "shown", "values", "voids")

    def __init__(self, state: SeatState) -> None:
        self.values: CardValues = card_values(state.rules, state.trump)
        self.gone = 0
        # Between two, cards are drawn after they are shown, and in the end nothing is hidden.
        melds = state.meld if len(state.meld) > 2 else ((),) * len(state.meld)
        self.shown: list[Cards] = [
            tuple(dict.fromkeys([card for meld in own for card in meld.cards])) for own in melds
        ]
        """By seat, melded cards that have not been played."""
        self.voids = [0] * len(melds)
        """By seat, a mask of the suits that it has not followed."""
        self._tricks_read = self._cards_read = 0

    def __copy__(self) -> "Memory":
        twin = object.__new__(Memory)
        twin.values, twin.gone = self.values, self.gone
        twin.shown, twin.voids = [*self.shown], [*self.voids]
        twin._tricks_read, twin._cards_read = self._tricks_read, self._cards_read
        return twin

    def catch_up(self, state: SeatState) -> None:
        if state.trump is not self.values.trump:
            self.values = card_values(state.rules, state.trump)
        for trick in state.tricks[self._tricks_read :]:
            self._read(trick.seats, trick.cards)
            self._cards_read = 0
        self._tricks_read = len(state.tricks)
        self._read(state.trick_seats, state.trick)

    def _read(self, seats: tuple[int, ...], cards: tuple[Card, ...]) -> None:
        values, start = self.values, self._cards_read
        self._cards_read = len(cards)
        self.gone = values.mask(cards[start:], self.gone)
        if len(self.voids) == 2:
            return
        for place in range(start, len(cards)):
            seat, card, led = seats[place], cards[place], cards[0].suit
            if card in self.shown[seat]:
                self.shown[seat] = tuple([each for each in self.shown[seat] if each is not card])
            if card.suit is not led:
                self.voids[seat] |= values.suits[led]
                if card.suit is not values.trump:
                    self.voids[seat] |= values.suits[values.trump]

"""Which card to play to a trick."""

from collections.abc import Sequence

from pinochle_rules import Action, Card, Cards, Suit, View
from pinochle_rules.bots.hands import Judge, best_trump, without


def choose_play(view: View, plays: Sequence[Action]) -> Action:
    # Of two copies, the later action is the one on the table, which has already scored.
    by_card = {action.cards[0]: action for action in plays}
    return by_card[_Trick(view).choose(tuple(by_card))]


class _Trick:
    def __init__(self, view: View) -> None:
        self.view, self.rules = view, view.rules
        self.judge = Judge(view.rules, view.trump or best_trump(view.rules, view.hand, Suit))
        self.points = view.rules.card_points(view.trump)
        self.cards = tuple(played.card for played in view.trick)
        self.held = view.hand + view.pile("table", view.seat)
        gone = [card for trick in view.tricks for card in trick.cards]
        self.unseen = set(without(view.rules.deck.cards, (*gone, *self.cards, *self.held)))
        self.may_still_meld = (
            view.phase is not None and "meld" in view.rules.phases[view.phase].verbs
        )

    def choose(self, cards: Cards) -> Card:
        if not self.cards:
            return self._lead(cards)
        is_last = len(self.cards) == self.rules.players - 1
        head = self.view.trick[self._winner(self.cards)]
        if head.seat in self.view.allies and (is_last or self._is_master(head.card)):
            return min(cards, key=lambda card: self._cost(card) - 2 * self.points[card])
        takers = [card for card in cards if self._winner((*self.cards, card)) == len(self.cards)]
        if self.may_still_meld:
            gain = self.judge.trick + sum(self.points[card] for card in self.cards)
            takers = [card for card in takers if self._cost(card) < gain + self.points[card]]
        if sure := [card for card in takers if is_last or self._is_master(card)]:
            return min(sure, key=lambda card: self._cost(card) - self.points[card])
        return self._cheapest(cards)

    def _lead(self, cards: Cards) -> Card:
        if self.may_still_meld:
            return self._cheapest(cards)
        if masters := [card for card in cards if self._is_master(card) and not self._ruffed(card)]:
            return min(masters, key=lambda card: card.suit is self.view.trump)
        trumps = [card for card in cards if card.suit is self.view.trump]
        if self.view.seat == self.view.bidder and len(trumps) > 2:
            return self._cheapest(trumps)
        return self._cheapest(cards)

    def _cheapest(self, cards: Sequence[Card]) -> Card:
        return min(cards, key=lambda card: self._cost(card) + self.points[card])

    def _cost(self, card: Card) -> float:
        """What it costs to be without a card."""
        cost = self.judge.power(card) * self.judge.trick
        if self.may_still_meld and card not in self.view.pile("table", self.view.seat):
            cost += self.judge.meld_lost(self.held, card)
        return cost

    def _winner(self, cards: Cards) -> int:
        return self.rules.hooks.pinochle_trick_winner(cards, self.view.trump)

    def _is_master(self, card: Card) -> bool:
        """Whether no unseen card of its suit can beat it."""
        return not any(self._winner((card, each)) for each in self.unseen if each.suit is card.suit)

    def _ruffed(self, card: Card) -> bool:
        """Whether an opponent has already trumped a lead of this card's suit."""
        ours = (self.view.seat, *self.view.allies)
        return card.suit is not self.view.trump and any(
            trick.cards[0].suit is card.suit and played.suit is self.view.trump and seat not in ours
            for trick in self.view.tricks
            for seat, played in zip(trick.seats, trick.cards, strict=True)
        )

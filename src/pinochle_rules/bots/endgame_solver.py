"""Solves two-handed play once both hands are known: the most counters against any defence."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

from pinochle_rules import Card, Cards
from pinochle_rules.bots.card_values import CardValues

_Reply: TypeAlias = tuple[bool, int, "_Hand"]
"""Whether it loses the trick, the points in the trick, and the hand that is left."""


class _Hand:
    """Some cards of one player, with all that has been worked out about them."""

    __slots__ = ("after", "bounds", "cards", "key", "leads", "points", "replies")

    def __init__(self, cards: Cards, key: int, points: int) -> None:
        self.cards, self.key, self.points = cards, key, points
        self.leads: Sequence[Card] = ()
        self.after: dict[Card, _Hand] = {}
        self.replies: dict[Card, list[_Reply]] = {}
        self.bounds: dict[int, tuple[int, int]] = {}
        """By the other hand's key, the least and the most that this one takes if it leads."""


class Solver:
    """Alpha-beta over the pure hooks, as a series of tests: can the leader take so many?

    A test answers with a lower bound if that reaches its goal, and otherwise with an upper one.
    """

    def __init__(self, values: CardValues, cards: Cards) -> None:
        """`cards` are all that are in play. What is learned of one position serves the next."""
        self._hooks, self._trump, self._points = values.rules.hooks, values.trump, values.points
        self._last = values.last_trick
        self._hands: dict[Cards, _Hand] = {}
        self.searched = 0
        """How many positions it has had to look into."""

        worth = [self._last, *map(self._points.__getitem__, cards)]
        # A house rule may count a card against whoever takes it.
        self._slack = -sum(each for each in worth if each < 0)
        self._most = sum(worth) + self._slack
        self._tricks = {x: {y: self._trick(x, y) for y in {*cards}} for x in {*cards}}
        # By the size of the hand, how often each lead has passed a test. At first, high is best.
        self._merits = [{x: -values.depth[x] for x in cards} for _ in range(len(cards) // 2 + 1)]

    def best(
        self, own: Cards, other: Cards, led: Card | None, plays: Sequence[Card]
    ) -> Iterator[Card]:
        """Those of `plays` that take the most counters from here on, in their order."""
        takes = partial(self._after_play, self._hand(own), self._hand(other), led)
        best, low = plays[0], -self._slack
        high = sum(map(self._points.__getitem__, (*own, *other, led) if led else own + other))
        high += self._last + self._slack
        while low < high and len(plays) > 1:
            goal, most = (low + high + 1) // 2, low
            for card in dict.fromkeys((best, *plays)):
                most = max(most, takes(card, goal))
                if most >= goal:
                    best, low = card, most
                    break
            else:
                high = most
        return (card for card in plays if card is best or takes(card, low) >= low)

    def _after_play(self, own: _Hand, other: _Hand, led: Card | None, card: Card, goal: int) -> int:
        rest = self._after(own, card)
        if led is None:
            return self._after_lead(rest, self._replies(other, card), goal)
        left = own.points + other.points + self._points[led] + self._last
        return left - self._after_lead(other, [(*self._tricks[led][card], rest)], left - goal + 1)

    def _on_lead(self, leader: _Hand, other: _Hand, goal: int) -> int:
        if not leader.cards:
            return self._last  # Whoever would lead next has won the last trick.
        low, high = leader.bounds.get(other.key) or (
            -self._slack,
            leader.points + other.points + self._last + self._slack,
        )
        if low >= goal:
            return low
        if high < goal:
            return high
        self.searched += 1
        if not leader.leads:
            leader.leads = self._hooks.pinochle_legal_plays(leader.cards, (), self._trump)
        merits, known, leads = self._merits[len(leader.cards)], other.replies, []
        for card in leader.leads:
            replies = known.get(card) or self._replies(other, card)
            leads.append((len(replies), -merits[card], card))
        leads.sort()  # A lead that leaves few replies is quick to test.
        most = low
        for _, _, card in leads:
            rest = leader.after.get(card) or self._after(leader, card)
            if (taken := self._after_lead(rest, known[card], goal)) >= goal:
                merits[card] += 1
                leader.bounds[other.key] = taken, high
                return taken
            if taken > most:
                most = taken
        leader.bounds[other.key] = low, most
        return most

    def _after_lead(self, leader: _Hand, replies: list[_Reply], goal: int) -> int:
        least = self._most
        for place, (loses, points, rest) in enumerate(replies):
            if loses:
                taken = points + self._on_lead(leader, rest, goal - points)
            else:
                left = leader.points + rest.points + self._last
                taken = left - self._on_lead(rest, leader, left - goal + 1)
            if taken < goal:
                if place:
                    replies.insert(0, replies.pop(place))
                return taken
            if taken < least:
                least = taken
        return least

    def _trick(self, led: Card, card: Card) -> tuple[bool, int]:
        loses = not self._hooks.pinochle_trick_winner((led, card), self._trump)
        return loses, self._points[led] + self._points[card]

    def _hand(self, cards: Cards) -> _Hand:
        if (hand := self._hands.get(cards)) is None:
            points = sum(map(self._points.__getitem__, cards))
            hand = self._hands[cards] = _Hand(cards, len(self._hands), points)
        return hand

    def _after(self, hand: _Hand, card: Card) -> _Hand:
        place = hand.cards.index(card)
        rest = hand.after[card] = self._hand(hand.cards[:place] + hand.cards[place + 1 :])
        return rest

    def _replies(self, hand: _Hand, led: Card) -> list[_Reply]:
        """The likeliest first: win if that can be done, and with a low card."""
        tricks, after = self._tricks[led], hand.after
        wins: list[_Reply] = []
        losses: list[_Reply] = []
        for card in reversed(self._hooks.pinochle_legal_plays(hand.cards, (led,), self._trump)):
            loses, points = tricks[card]
            rest = after.get(card) or self._after(hand, card)
            (losses if loses else wins).append((loses, points, rest))
        replies = hand.replies[led] = wins + losses
        return replies

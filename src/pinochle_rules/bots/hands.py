"""What a hand is worth, and which of its cards to part with."""

from collections.abc import Iterable
from random import Random
from statistics import fmean

from pinochle_rules import Card, Cards, MeldCount, Rules, Suit

_SAMPLES = 12
# The share of the counters that a bidder's side takes is close to linear in its shares of the
# trumps and of the aces. These weights are rounded from least-squares fits to this bot's own play.
_BASE, _PER_TRUMPS, _PER_ACES = 0.08, 0.52, 0.42


class Judge:
    """Weighs cards under one trump. Every value comes from the rules."""

    def __init__(self, rules: Rules, trump: Suit) -> None:
        self._rules, self._trump = rules, trump
        self._counts: dict[Cards, MeldCount] = {}
        self._points = rules.card_points(trump)
        self._in_tricks = sum(self._points[card] for card in rules.deck.cards)
        self._in_tricks += rules.hooks.pinochle_last_trick_points()
        # What a trick is worth on average, so that a table that scores in tens is judged alike.
        self.trick = max(self._in_tricks, 1) / rules.hand_size

    def meld(self, cards: Cards) -> MeldCount:
        if cards not in self._counts:
            hand = self._rules.deck.sort(cards)
            self._counts[cards] = self._rules.hooks.pinochle_count_meld(hand, self._trump)
        return self._counts[cards]

    def power(self, card: Card) -> float:
        """Roughly how many tricks a card takes."""
        ranks = self._rules.deck.ranks
        height = 1 - ranks.index(card.rank) / len(ranks)
        return (card.suit is self._trump) + (1 if height == 1 else height / 5)

    def meld_lost(self, hand: Cards, card: Card) -> int:
        count = self.meld(hand)
        if any(card in meld.cards for meld in count.melds):
            return count.total - self.meld(without(hand, [card])).total
        return 0

    def spare(self, hand: Cards, among: Iterable[Card]) -> Card:
        """The card that a bidder misses least. A counter is safer out of a hand than in it."""

        def missed(card: Card) -> float:
            safe = self._points[card] / 2
            return self.meld_lost(hand, card) + self.power(card) * self.trick * 1.5 - safe

        return min(among, key=missed)

    def gift(self, hand: Cards, among: Iterable[Card]) -> Card:
        """The card that helps the bidder most: trump and then aces, unless a big meld needs it."""
        return max(among, key=lambda c: self.power(c) * self.trick * 8 - self.meld_lost(hand, c))

    def worth(self, *hands: Cards) -> float:
        """The meld and the counters to expect from the hands of a bidder's side."""
        deck = self._rules.deck
        cards = [card for hand in hands for card in hand]
        trumps = sum(card.suit is self._trump for card in cards) / len(deck) * len(Suit)
        aces = sum(card.rank is deck.ranks[0] for card in cards) / len(deck) * len(deck.ranks)
        share = min(max(_BASE + _PER_TRUMPS * trumps + _PER_ACES * aces, 0), 1)
        return sum(self.meld(hand).total for hand in hands) + share * self._in_tricks


def best_trump(rules: Rules, hand: Cards, suits: Iterable[Suit]) -> Suit:
    return max(suits, key=lambda suit: Judge(rules, suit).worth(hand))


def bid_limit(rules: Rules, hand: Cards, partners: int, random: Random) -> float:
    """The most to bid: what the side makes when the unseen cards lie a little worse than usual."""
    judge = Judge(rules, best_trump(rules, hand, Suit))
    unseen = list(without(rules.deck.cards, hand))
    size, aside = rules.hand_size, sum(rules.set_aside.values())
    results = []
    for _ in range(_SAMPLES):
        random.shuffle(unseen)
        own = (*hand, *unseen[len(unseen) - aside :])
        others = [tuple(unseen[size * each : size * (each + 1)]) for each in range(partners)]
        for _ in range(rules.options.get("passing.cards", 0) if others else 0):
            card = judge.gift(others[0], dict.fromkeys(others[0]))
            own, others[0] = (*own, card), without(others[0], [card])
        while len(own) > size:
            own = without(own, [judge.spare(own, dict.fromkeys(own))])
        results.append(judge.worth(own, *others))
    results.sort()
    return fmean(results[_SAMPLES // 4 : _SAMPLES // 2])


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return tuple(rest)

"""What a hand is worth, with the help to expect from a partner or a widow."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import inf
from random import Random
from statistics import fmean

from pinochle_rules import Cards, Rules, Standing, Suit, Tally
from pinochle_rules.bots.card_values import CardValues, card_values, without
from pinochle_rules.bots.passing import wanted_by_bidder

_RISK_WITH_PARTNER, _RISK_ALONE = 0.45, 0.55
"""The share of samples in which the very highest bid would fail. Most auctions end below it."""
_LUCK = (0.0, -0.11, 0.11, -0.05, 0.05)
"""How far the share of the counters strays from what the cards suggest."""


def _share(values: CardValues, own: Cards, others: Cards) -> float:
    """The share of the counters that a bidder's side takes, by a least-squares fit to self-play."""
    rules, trump, depth = values.rules, values.trump, values.depth
    deck, copies = len(rules.deck), rules.deck.copies
    trumps, aces = deck / len(Suit), copies * len(Suit)
    own_trumps = [card for card in own if card.suit is trump]
    return (
        -0.49
        + 0.86 * (1 + len(others) / rules.hand_size) / len(rules.seats_in(0))
        + 0.78 * len(own_trumps) / trumps
        + 0.11 * sum([depth[card] < 2 for card in own_trumps]) / (2 * copies)
        + 0.44 * sum([not depth[card] for card in own]) / aces
        + 0.54 * sum([card.suit is trump for card in others]) / trumps
        + 0.38 * sum([not depth[card] for card in others]) / aces
        + 1.62 * (len(own) - rules.hand_size) / deck  # Cards to discard make voids.
    )


def plain_worth(values: CardValues, hand: Cards) -> float:
    """The meld and counters of a hand by itself, for telling one trump from another."""
    return values.meld(hand).total + _share(values, hand, ()) * values.counters


class Prospect:
    """What the side would make with a hand, in each of so many samples of the unseen cards."""

    def __init__(
        self,
        rules: Rules,
        hand: Cards,
        suits: Sequence[Suit],
        *,
        seat: int,
        widow: int,
        looks: int,
        seed: str,
    ) -> None:
        self._rules, self._hand, self._seat = rules, hand, seat
        self._partners = len(rules.sides[rules.side_of(seat)]) - 1
        self._passed = rules.options.get("passing.cards", 0) if self._partners else 0
        self._widow = widow
        worth = {suit: plain_worth(card_values(rules, suit), hand) for suit in suits}
        near = max(worth.values()) - 2 * card_values(rules, suits[0]).trick
        likely = [x for x in sorted(suits, key=lambda x: -worth[x]) if worth[x] >= near]
        unseen = without(rules.deck.cards, hand)
        helps = [*islice(self._helps(unseen, Random(f"{seed}/{' '.join(hand)}")), looks)]
        self._totals = {suit: self._made(card_values(rules, suit), helps) for suit in likely[:3]}
        self.trumps = {suit: fmean(self._totals.get(suit, [-inf])) for suit in suits}
        """What the side makes on average, by trump."""

    def limit(self) -> float:
        """The most to bid: what is made about as often as not."""
        best = max(self.trumps, key=self.trumps.__getitem__)
        # Trump is named once the widow has been seen, but before the partner passes.
        is_open = self._widow > 0
        totals = (
            map(max, zip(*self._totals.values(), strict=True)) if is_open else self._totals[best]
        )
        ranked = sorted(totals)
        risk = (_RISK_WITH_PARTNER if self._partners else _RISK_ALONE) * self._daring(best)
        return ranked[min(int(risk * len(ranked)), len(ranked) - 1)]

    def _helps(self, unseen: Cards, random: Random) -> Iterator[tuple[Cards, list[Cards]]]:
        """A widow and the partners' hands. One shuffle deals several, which evens out the luck."""
        size = self._rules.hand_size
        needed = self._widow + self._partners * size
        while True:
            cards = sorted(unseen, key=lambda _: random.random())
            for start in range(0, max(len(cards) - needed, 0) + 1, needed or len(cards) or 1):
                rest = cards[start + self._widow : start + needed]
                hands = [tuple(rest[each : each + size]) for each in range(0, len(rest), size)]
                yield tuple(cards[start : start + self._widow]), hands

    def _made(self, values: CardValues, helps: list[tuple[Cards, list[Cards]]]) -> list[float]:
        wanted, totals = wanted_by_bidder(values).__getitem__, []
        for (widow, hands), luck in zip(helps, cycle(_LUCK)):
            own, meld = self._hand + widow, 0
            others: Cards = ()
            for place, hand in enumerate(hands):
                if self._passed and not place:
                    hand = tuple(sorted(hand, key=wanted, reverse=True))
                    own, hand = own + hand[: self._passed], hand[self._passed :]
                meld += values.meld(hand).total
                others += hand
            meld += values.meld(own).total
            share = min(max(_share(values, own, others) + luck, 0), 1)
            totals.append(self._kept(values, meld, round(share * values.counters)))
        return totals

    def _kept(self, values: CardValues, meld: int, counters: int) -> float:
        """What counts toward the bid, as a house rule may ask for so much meld or play."""
        if not self._rules.plugins:
            return meld + counters
        hooks, tally = self._rules.hooks, self._tally(values, meld, counters)
        side, standing = self._rules.side_of(self._seat), self._standing()
        if hooks.pinochle_drop_meld(tally, side, counters, standing):
            meld = 0
        if hooks.pinochle_drop_counters(tally, side, counters, standing):
            counters = 0
        return meld + counters

    def _daring(self, trump: Suit) -> float:
        """Under 1 if a house rule makes a set cost more than a made bid gains."""
        values, side = card_values(self._rules, trump), self._rules.side_of(self._seat)
        tally, stakes = self._tally(values, 0, values.counters // 2), [1, 1]
        for made in (False, True):
            for _, factor in self._rules.hooks.pinochle_multiplier(
                tally, side, made, self._standing()
            ):
                stakes[made] *= abs(factor)
        return 2 * stakes[True] / (sum(stakes) or 1)

    def _standing(self) -> Standing:
        rules = self._rules
        return Standing((0,) * len(rules.sides), rules.goal.target, ledgers=rules.ledgers)

    def _tally(self, values: CardValues, meld: int, counters: int) -> Tally:
        sides, side = range(len(self._rules.sides)), self._rules.side_of(self._seat)
        rest = (values.counters - counters) // max(len(sides) - 1, 1)
        return Tally(
            bidder=self._seat,
            bidding_side=side,
            bid=meld + counters,
            trump=values.trump,
            meld=tuple([meld * (each == side) for each in sides]),
            counters=tuple([counters if each == side else rest for each in sides]),
            tricks=(1,) * len(sides),
            tricks_counted=False,
            melds=((),) * len(sides),
        )

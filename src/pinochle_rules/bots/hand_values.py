"""How high a bid a hand would make, with the help to expect from a partner or a widow."""

from collections import Counter
from functools import cache, lru_cache, partial
from math import fsum
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from pinochle_rules import Card, Cards, Rules
from pinochle_rules.bots.card_values import CardValues
from pinochle_rules.bots.columns import (
    DEALS,
    ONES,
    column,
    help_in_fixed_deals,
    numbers_of,
    shuffles,
)
from pinochle_rules.bots.counters import shares, table_features, weighed
from pinochle_rules.bots.passing import wanted_by_bidder
from pinochle_rules.bots.stakes import Contracts

# A deal's result is one number: its meld, and below that its share of the counters.
_WHOLE, _STEP, _SHARE_BITS = 1 << 10, 1 << 5, 14
_NO_MELD, _NO_SHARE = 1 << 62, 1 << _SHARE_BITS - 1
"""These leave room for an estimate to fall below zero."""
_ROUNDED = ((1 << 64) - _STEP) * ONES


class _Part(NamedTuple):
    """Cards that meld, and what they add to the melds that are made of fewer of them."""

    mask: int
    needs: tuple[tuple[Card, int], ...]
    adds: int


class HandValues:
    """Values hands for one trump at one table."""

    def __init__(self, values: CardValues) -> None:
        self._values, rules = values, values.rules
        contracts, fit = Contracts(values), shares(values)
        self._partners = contracts.partners
        is_alone = len(rules.sides[rules.side_of(rules.seats_in(0)[0])]) == 1
        self._passed: int = 0 if is_alone else rules.options.get("passing.cards", 0)
        # With no pass the order is the same for each trump, and so are the deals.
        wanted = wanted_by_bidder(values) if self._passed else dict.fromkeys(values.points, 0.0)
        self._cards = [
            (card, round(fit.own[card] * _WHOLE), round(fit.partners[card] * _WHOLE))
            for card in sorted(wanted, key=wanted.__getitem__, reverse=True)
        ]
        self._own_shares, self._parts = fit.own, _parts(values)
        # These need no limit, as a table has only so many totals of meld.
        self._reach, self._reach_of = cache(contracts.reach), cache(self._read_result)
        self._alone = weighed(table_features(values, 1, 0, 0))

        hands = fixed_hands(rules)
        self.usual_meld = sum([values.meld(hand).total for hand in hands]) / DEALS
        stakes = partial(contracts.stakes, usual_meld=round(self.usual_meld))
        self.stakes = cache(stakes)
        after_pass = _partners_melds(values, hands, wanted, self._passed)
        with_no_pass = _partners_melds(values, hands, wanted, 0)
        theirs = sum(
            column(with_no_pass[each:] + with_no_pass[:each] if each else after_pass)
            for each in range(contracts.melding_partners)
        )
        luck = [NormalDist(0, fit.luck).inv_cdf((x + 0.5) / DEALS) for x in range(DEALS)]
        random = Random(0)
        luck.sort(key=lambda _: random.random())
        share = weighed(table_features(values, 1 + self._partners, rules.widow_size, self._passed))
        self._start = (theirs << _SHARE_BITS) + (_NO_MELD + _NO_SHARE + _STEP // 2) * ONES
        self._start += column([round((share + each) * _WHOLE) for each in luck])

    def counters_alone(self, hand: Cards) -> float:
        """What a hand would take with no help."""
        return (self._alone + fsum(map(self._own_shares.__getitem__, hand))) * self._values.counters

    def reaches(self, hand: Cards, meld: int, widow: int) -> list[int]:
        """In each of the fixed deals, the highest bid that it makes."""
        values, rules = self._values, self._values.rules
        held, copies, size = Counter(hand), rules.deck.copies, rules.full_hand
        unseen = len(rules.deck) - len(hand)
        widow = min(widow, unseen)
        partners = min(self._partners, (unseen - widow) // size)
        deals = help_in_fixed_deals(unseen, widow, size, partners, self._passed)
        received, with_partners = deals.received, deals.with_partners

        results, sure, end = self._start, meld << _SHARE_BITS, 0
        places = {}
        for card, own_share, partners_share in self._cards:
            count = held.get(card, 0)
            start, end = end, end + copies - count
            places[card] = start, end
            if own_share:
                sure += own_share * count
                results += own_share * (received[end] - received[start])
            if partners_share and partners:
                results += partners_share * (with_partners[end] - with_partners[start])

        lacking, most = ~values.mask(hand), deals.most
        for mask, needs, adds in self._parts:
            if 0 < (mask & lacking).bit_count() <= most:
                filled = ONES
                for card, needed in needs:
                    if (short := needed - held.get(card, 0)) > 0:
                        filled &= deals.gets(*places[card], short)
                results += (adds << _SHARE_BITS) * filled
        results = (results + sure * ONES) & _ROUNDED
        return [*map(self._reach_of, numbers_of(results))]

    def _read_result(self, result: int) -> int:
        meld, share = divmod(result - _NO_MELD, 1 << _SHARE_BITS)
        share = min(max(share - _NO_SHARE, 0), _WHOLE)
        return self._reach(max(meld, 0), round(share / _WHOLE * self._values.counters))


hand_values = lru_cache(maxsize=64)(HandValues)


def fixed_hands(rules: Rules) -> list[Cards]:
    """One hand as it is dealt, for each of the fixed deals."""
    deck = rules.deck
    orders = shuffles(len(deck), rules.full_hand)
    return [deck.sort([deck.cards[place] for place in each]) for each in orders]


def _partners_melds(
    values: CardValues, hands: list[Cards], wanted: dict[Card, float], passed: int
) -> list[int]:
    """What each of the fixed hands melds as the partner of a bidder."""
    deck, melds = values.rules.deck, []
    for number, hand in enumerate(hands):
        cards = sorted(hand, key=wanted.__getitem__)[: len(hand) - passed]
        # The bidder hands back a short side suit. The hand before stands for the bidder's.
        spare = [x for x in hands[number - 1] if x.suit is not values.trump and x not in cards]
        cards += spare[::-1][:passed]
        if not passed and (trumps := [x for x in cards if x.suit is values.trump]):
            cards.remove(trumps[number % len(trumps)])  # A bidder is long in trump.
        melds.append(values.meld(deck.sort(cards)).total)
    return melds


def _parts(values: CardValues) -> list[_Part]:
    """Each meld, once and several times over. A hand's meld is the sum of the parts in it."""
    deck, parts = values.rules.deck, list[_Part]()
    several = (x.cards * times for x in values.shapes for times in range(1, deck.copies + 1))
    for cards in sorted(dict.fromkeys(map(deck.sort, filter(deck.can_supply, several))), key=len):
        if len(cards) <= 2 * values.rules.full_hand:
            mask = values.mask(cards)
            within = sum([each.adds for each in parts if not each.mask & ~mask])
            if adds := values.meld(cards).total - within:
                parts.append(_Part(mask, tuple(Counter(cards).items()), adds))
    return parts

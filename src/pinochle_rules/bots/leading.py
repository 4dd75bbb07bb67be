"""Which card to lead, once there is nothing more to meld or draw.

The weights here and in `following.py` were fitted by playing out every legal card in self-play at
seven shipped games. Judge a change by `tools/match_bots.py`.
"""

from collections.abc import Sequence

from pinochle_rules import Card
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.odds import Seats, other_hands, places, rivals, threat

# The weights were fitted to self-play. For any lead:
_CASH, _WASTE_HEIGHT, _UNDERLEAD = 0.86, 0.62, 0.59
# For a side suit. A ruff costs a trump, and a partner may be made to spend a winner:
_RISK_POINTS, _FORCE_RUFF, _FORCE_RUFF_IF_LONGER = 0.39, 1.15, 0.45
_PARTNER_TOPS, _PARTNER_RUFFS = 0.64, 0.85
_LONG_SUIT, _MASTER_OF_LONG_SUIT, _CLEAR_THE_WAY = 1.05, 0.3, 0.35
_BEFORE_TWIN, _BARE_BEFORE_TWIN = 0.34, 1.3
"""A master should be cashed before its twin is led, and takes it."""
# For trump. Whoever has the longer trumps draws the others', which would ruff their winners:
_SAVE_TRUMP, _SAVE_LAST_TRUMP, _SAVE_HIGH_TRUMP, _RISK_TRUMP_POINTS = 0.45, 0.57, 0.6, 0.77
_DRAW, _EXTRA_LENGTH, _AS_BIDDER, _SIDE_MASTERS, _PARTNERS_TRUMPS = 1.03, 1.25, 0.4, 1.1, 0.7
_LONE_ACE = 0.9
"""Among three or more it should wait, as a low lead forces its twin out."""


def rate_leads(memory: Memory, seat: int, cards: Sequence[Card]) -> list[float]:
    """How good each card looks. They come by suits, from the top down."""
    values, loose, hand = memory.values, memory.loose(seat), memory.hands[seat]
    partners, opponents, _, _ = places(memory.seats_in, (), seat, memory.allies[seat])
    trumps, size = values.suits[values.trump], hand.bit_count() or 1
    hands = other_hands(memory, seat, values.trump)
    out = (trumps & loose).bit_count()
    no_trump, each_has = (1 - 1 / hands) ** out, out / hands
    against = rivals(memory, opponents, trumps, no_trump)
    with_us = rivals(memory, partners, trumps, no_trump)
    own_trumps, theirs = (hand & trumps).bit_count(), _trumps_of(memory, opponents, each_has)
    are_out = theirs > 0.3
    longer = own_trumps - theirs / len(opponents) if are_out else 0.0

    ratings, trump_places, side_masters, last_suit = list[float](), [], 0, None
    for card in cards:
        suit, copies, above, height, points = values.plays[card]
        over = (above & loose).bit_count()
        if suit is not last_suit:
            last_suit, over_best, led = suit, over, values.suits[suit]
            hands, length = other_hands(memory, seat, suit), (hand & led).bit_count() or 1
            out = (led & loose).bit_count()
            void = (1 - 1 / hands) ** out
            shown, followers, ruffed = threat(against, led, void)
            our_shown, our_followers, we_ruff = threat(with_us, led, void)
            elsewhere, not_ours = 1 - followers / hands, 1 - our_followers / hands
            of_suit = (_FORCE_RUFF_IF_LONGER if longer > 0.5 else _FORCE_RUFF) * ruffed
            of_suit += _LONG_SUIT * length / size * bool(own_trumps) - _PARTNER_RUFFS * we_ruff
            is_best = True
        else:
            is_best = False

        is_master = not (over or above & shown)
        has_twin = is_master and copies & (loose | shown)
        safe = 0.0 if above & shown else elsewhere**over
        rating = -_WASTE_HEIGHT * height
        if not (is_master or over_best):
            rating -= _UNDERLEAD
        if suit is values.trump:
            trump_places.append(len(ratings))
            rating += (_CASH * safe - _RISK_TRUMP_POINTS) * points
            rating += safe * (_DRAW * (longer > 0.5) - _SAVE_HIGH_TRUMP)
            if has_twin and height == 1 and len(memory.seats_in) > 2:
                rating -= _LONE_ACE * ((hand & copies).bit_count() == 1)
        else:
            safe *= 1 - ruffed
            topped = 1.0 if above & our_shown else 1 - not_ours**over
            rating += of_suit + (_CASH * safe - _RISK_POINTS) * points
            rating -= _PARTNER_TOPS * topped * (1 - safe) * (1 - ruffed)
            if is_master:
                rating += _MASTER_OF_LONG_SUIT * (length - out) / size
                if has_twin:
                    rating += _BEFORE_TWIN / length + _BARE_BEFORE_TWIN * (length == 1)
            elif over_best == 1 and not is_best:
                rating += _CLEAR_THE_WAY
            if not over:
                side_masters += (hand & copies).bit_count()
        ratings.append(rating)

    if trump_places:
        urge = _EXTRA_LENGTH * longer + _SIDE_MASTERS * side_masters * are_out
        urge = (urge - _PARTNERS_TRUMPS * _trumps_of(memory, partners, each_has)) / size
        urge += _AS_BIDDER * (seat == memory.bidder) - _SAVE_LAST_TRUMP * (own_trumps == 1)
        for place in trump_places:
            ratings[place] += urge - _SAVE_TRUMP
    return ratings


def _trumps_of(memory: Memory, seats: Seats, each_has: float) -> float:
    """How many trumps some seats may be expected to hold between them."""
    trumps, count = memory.values.suits[memory.values.trump], 0.0
    for seat in seats:
        if not memory.voids[seat] & trumps:
            count += each_has + (memory.shown[seat] & trumps).bit_count()
    return count

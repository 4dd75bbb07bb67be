"""What two hands are worth against each other once the stock is gone, without playing them out."""

from pinochle_rules import Cards, Suit
from pinochle_rules.bots.card_values import CardValues

# Shares of the counters left, fitted by least squares to the exact value of 787 such positions.
_TRUMP = 0.135
"""For a trump, times its height."""
_MASTER = 0.109
"""For a side card that beats all of the other's in its suit, while the other must follow."""
_EQUAL_ON_LEAD, _EQUAL = 0.129, 0.083
"""For one that only equals the other's best. Whichever is led first wins."""
_LONG = 0.051
"""For one that the other cannot follow, if the other's trumps can be drawn."""
_COUNTERS = -0.4
"""For all of the counters, in side suits. Those that are not masters are easily lost."""


def expected_margin(values: CardValues, leader: Cards, other: Cards) -> float:
    """By how many counters the leader may expect to beat the other, from here on."""
    depths: list[dict[Suit, list[int]]] = [{suit: [] for suit in Suit} for _ in range(2)]
    share, left, at_risk = 0.0, values.last_trick, 0
    for by_suit, hand, sign in zip(depths, (leader, other), (1, -1), strict=True):
        for card in hand:
            by_suit[card.suit].append(values.depth[card])
            left += values.points[card]
            if card.suit is values.trump:
                share += sign * _TRUMP * values.height[card]
            else:
                at_risk += sign * values.points[card]
    share += _side_suits(values, depths[0], depths[1], _EQUAL_ON_LEAD)
    share -= _side_suits(values, depths[1], depths[0], _EQUAL)
    share += _COUNTERS * at_risk / (left or 1)
    return min(max(share, -1), 1) * left


def _side_suits(
    values: CardValues, own: dict[Suit, list[int]], other: dict[Suit, list[int]], equal: float
) -> float:
    trump, share = values.trump, 0.0
    can_draw = trump is None or len(own[trump]) >= len(other[trump])
    for suit, theirs in other.items():
        if suit is not trump:
            top = min(theirs, default=0)
            for depth in sorted(own[suit])[: len(theirs)]:
                share += _MASTER if depth < top else equal if depth == top else 0
            share += can_draw * _LONG * max(len(own[suit]) - len(theirs), 0)
    return share

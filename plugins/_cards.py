"""What several rules ask of a hand or of the deck."""

from pinochle_rules import Cards, Rank, Rules, Suit, parse_cards

_MARRIAGES = {suit: frozenset(parse_cards(f"K{suit} Q{suit}")) for suit in Suit}


def has_marriage(hand: Cards, suit: Suit) -> bool:
    return _MARRIAGES[suit].issubset(hand)


def can_marry(rules: Rules) -> bool:
    return {Rank.KING, Rank.QUEEN} <= {*rules.deck.ranks}

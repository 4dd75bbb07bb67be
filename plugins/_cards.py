"""What several rules ask of a hand or of the deck."""

from pinochle_rules import Cards, Rank, Rules, Suit, parse_cards

_MARRIAGES = {suit: frozenset(parse_cards(f"K{suit} Q{suit}")) for suit in Suit}


def has_marriage(hand: Cards, suit: Suit) -> bool:
    return _MARRIAGES[suit].issubset(hand)


def can_marry(rules: Rules) -> bool:
    return {Rank.KING, Rank.QUEEN} <= {*rules.deck.ranks}


def all_counters(rules: Rules, trump: Suit | None = None) -> int:
    """What all the tricks of a deal are worth."""
    in_cards = sum(rules.card_points(trump).values()) * rules.deck.copies
    return in_cards + rules.hooks.pinochle_last_trick_points()

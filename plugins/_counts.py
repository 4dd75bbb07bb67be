"""The counts that several rules must agree on."""

from pinochle_rules import Rules, Suit, Tally


def all_counters(rules: Rules, trump: Suit | None = None) -> int:
    """What all the tricks of a deal are worth."""
    in_cards = sum(rules.card_points(trump).values()) * rules.deck.copies
    return in_cards + rules.hooks.pinochle_last_trick_points()


def exact_counters(rules: Rules, tally: Tally, side: int) -> int:
    """What a side took, with any buried counters that are its own, before pooling or rounding."""
    has_buried = side == tally.bidding_side
    is_lost = rules.options.get("plugins.burying.counters") == "nobody"
    return tally.counters[side] + (tally.buried if has_buried and not is_lost else 0)


def meld_that_counts(rules: Rules, meld: int) -> int:
    """Under a minimum, a side's meld is none."""
    return meld if meld >= rules.options.get("plugins.minimum_meld.points", 0) else 0

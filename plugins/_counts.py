"""The counts that several rules must agree on."""

from pinochle_rules import Rules, Tally


def exact_counters(rules: Rules, tally: Tally, side: int) -> int:
    """What a side took, with any buried counters that are its own, before pooling or rounding."""
    has_buried = side == tally.bidding_side
    is_lost = rules.options.get("plugins.burying.counters") == "nobody"
    return tally.counters[side] + (tally.buried if has_buried and not is_lost else 0)


def defenders(rules: Rules, tally: Tally) -> list[int]:
    """The sides that were dealt in, and played against the bidder."""
    sides_in = {*map(rules.side_of, rules.seats_in(tally.dealer or 0))}
    return sorted(sides_in.difference(tally.team_of(tally.bidding_side)))


def sweepers(tally: Tally) -> tuple[int, ...]:
    """The team that took every trick of a deal that was played out, or no sides at all."""
    takers = {tally.team_of(side) for side, tricks in enumerate(tally.tricks) if tricks}
    return takers.pop() if tally.outcome == "played" and len(takers) == 1 else ()


def meld_that_counts(rules: Rules, meld: int) -> int:
    """Under a minimum, a side's meld is none."""
    return meld if meld >= rules.options.get("plugins.minimum_meld.points", 0) else 0

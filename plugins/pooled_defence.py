"""A trick by either defender saves the meld of both, and each scores the counters of both.

Each defender scores their own meld, plus the counters of all the defenders. With
`scoring.save_meld = "counter"`, it takes a counter by any defender to save their melds.

On a score sheet: enter each player's own counters, and the sheet pools them.
"""

from pinochle_rules import Line, Rules, Sentence, Tally, hookimpl
from pinochle_rules.questions import defenders

fits = ("cutthroat",)
part = "score"
keywords = ("defense", "opponents")


@hookimpl
def pinochle_side_counters(tally: Tally, side: int, rules: Rules) -> int | None:
    return _pooled(rules, tally, side, tally.counters)


@hookimpl
def pinochle_saves_meld(tally: Tally, side: int, rules: Rules) -> bool | None:
    needed = tally.counters if rules.options["scoring.save_meld"] == "counter" else tally.tricks
    return True if _pooled(rules, tally, side, needed) else None


@hookimpl
def pinochle_bonus(tally: Tally, side: int, rules: Rules) -> Line | None:
    """A line of no points, for a defender who scores counters that another took."""
    if tally.outcome != "played":
        return None
    if _pooled(rules, tally, side, tally.counters) in (None, tally.counters[side]):
        return None
    return Line(Sentence("defenders_pool", "the defenders pool their counters"), 0)


def _pooled(rules: Rules, tally: Tally, side: int, by_side: tuple[int, ...]) -> int | None:
    """What the defenders have together, if `side` is one of them."""
    sides = defenders(rules, tally)
    return sum([by_side[each] for each in sides]) if side in sides else None

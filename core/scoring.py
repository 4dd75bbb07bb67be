"""The fixed stages of scoring, which a game and a score sheet share.

Each stage has its own hook, so that the order of two house rules does not change a score.
"""

from collections.abc import Sequence
from operator import add, attrgetter

from msgspec.structs import replace

from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.tally import Line, Row, Standing, Tally, Verdict


def score(rules: ResolvedRules, standing: Standing, tally: Tally) -> Standing:
    """The standing after one more deal."""
    row = _row(rules.hooks, standing, tally)
    return settle(rules, Standing(row.totals, standing.target, (*standing.rows, row)))


def settle(rules: ResolvedRules, standing: Standing) -> Standing:
    """Move the target, and name any winners, now that the latest deal has been scored."""
    standing = replace(standing, target=rules.hooks.pinochle_target(standing))
    verdict = rules.hooks.pinochle_verdict(standing)
    # Outside any hook, so that no plugin can make a game endless.
    if not verdict.winners and len(standing.rows) >= rules.goal.max_deals:
        verdict = Verdict(standing.leaders(), "max_deals")
    return replace(standing, verdict=verdict) if verdict.winners else standing


def _row(hooks: Hooks, standing: Standing, tally: Tally) -> Row:
    kept = [_kept(hooks, standing, tally, side) for side in range(len(standing.scores))]
    made = None
    if tally.bidding_side is not None:
        meld, counters, _ = kept[tally.bidding_side]
        made = hooks.pinochle_bid_made(tally, meld, counters, standing)

    by_side = []
    for side, (meld, counters, lines) in enumerate(kept):
        lines += hooks.pinochle_base_score(tally, side, meld, counters, made, standing)
        for label, factor in sorted(hooks.pinochle_multiplier(tally, side, made, standing)):
            lines.append(Line(f"{label} (x{factor})", _sum(lines) * (factor - 1)))
        bonuses = hooks.pinochle_bonus(tally, side, made, _sum(lines), standing)
        lines += sorted(bonuses, key=attrgetter("label", "points"))
        by_side.append(tuple(lines))

    points = tuple(map(_sum, by_side))
    totals = tuple(map(add, standing.scores, points))
    return Row(len(standing.rows) + 1, tally, made, tuple(by_side), points, totals)


def _kept(hooks: Hooks, standing: Standing, tally: Tally, side: int) -> tuple[int, int, list[Line]]:
    """The meld and counters that a side keeps, and a line for each that it does not."""
    meld = tally.meld[side]
    counters = hooks.pinochle_side_counters(tally, side, standing)
    lines = []
    if meld and (reasons := hooks.pinochle_drop_meld(tally, side, counters, standing)):
        lines.append(Line(f"meld of {meld} lost: {min(reasons)}", 0))
        meld = 0
    if counters and (reasons := hooks.pinochle_drop_counters(tally, side, counters, standing)):
        lines.append(Line(f"counters of {counters} lost: {min(reasons)}", 0))
        counters = 0
    return meld, counters, lines


def _sum(lines: Sequence[Line]) -> int:
    return sum([line.points for line in lines])

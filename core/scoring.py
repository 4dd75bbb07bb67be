"""The fixed stages of scoring, which a game and a score sheet share.

Each stage has its own hook, so that the order of two house rules does not change a score.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import add, attrgetter
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pinochle_rules.core.facts import stops_count
from pinochle_rules.core.game_end import settle
from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.ledgers import in_order, lines_for, pay
from pinochle_rules.core.tally import Line, Row, Standing, Tally
from pinochle_rules.core.text.sentences import Sentence

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

_Lines = tuple[Line, ...]


def score(rules: Rules, standing: Standing, tally: Tally) -> Standing:
    """The standing after one more deal."""
    row = _row(rules, standing, with_teams(rules.hooks, tally))
    # Ask even if there are no ledgers, so that a payment to a missing one is an error.
    payments = in_order(rules.hooks.pinochle_payments(row, standing))
    if standing.ledgers:
        for name, ledger in standing.ledgers.items():
            if ledger.is_score:
                lines = [lines_for(payments, name, side) for side in range(len(row.lines))]
                if (own := row.tally.bidding_side) is not None:
                    lines[own] = (*_grounds(rules, standing, row, own), *lines[own])
                row = _summed(standing, row.tally, row.made, lines)
        row, standing = replace(row, payments=payments), pay(standing, payments)
    rows = (*standing.rows, row)
    return settle(rules, Standing(row.totals, standing.target, rows, ledgers=standing.ledgers))


def with_teams(hooks: Hooks, tally: Tally) -> Tally:
    teams = hooks.pinochle_teams(tally.dealer or 0, tally.bidder, tally.facts)
    return tally.replace(teams=teams) if teams else tally


def sides_in(rules: Rules, tally: Tally) -> tuple[int, ...]:
    """The sides that were dealt in."""
    return rules._sides_in[tally.dealer or 0]


def defenders(rules: Rules, tally: Tally) -> tuple[int, ...]:
    """The sides that were dealt in and play against the bidder. With no bidder there are none.

    `pinochle_teams` and `pinochle_sitting_out` change the answer.
    """
    team = tally.team_of(tally.bidding_side)
    return tuple([side for side in sides_in(rules, tally) if side not in team]) if team else ()


def _row(rules: Rules, standing: Standing, whole: Tally) -> Row:
    hooks = rules.hooks
    tallies = {side: whole.pooled(side) for side in sides_in(rules, whole)}
    keeps = {side: kept(hooks, standing, tally, side) for side, tally in tallies.items()}
    made = {"made": True, "failed": False}.get(whole.outcome)
    if made is None and (side := whole.bidding_side) is not None:
        meld, counters, _ = keeps[side]
        made = hooks.pinochle_bid_made(tallies[side], meld, counters, standing)

    by_side: list[_Lines] = [()] * len(rules.sides)
    for side, tally in tallies.items():
        meld, counters, lines = keeps[side]
        lines += hooks.pinochle_base_score(tally, side, meld, counters, made, standing)
        for label, factor in sorted(hooks.pinochle_multiplier(tally, side, made, standing)):
            label = Sentence("multiplied", "{reason} (x{factor})", reason=label, factor=factor)
            lines.append(Line(label, _sum(lines) * (factor - 1)))
        bonuses = hooks.pinochle_bonus(tally, side, made, _sum(lines), standing)
        lines += sorted(bonuses, key=attrgetter("label", "points"))
        by_side[side] = tuple(lines)
    return _summed(standing, whole, made, by_side)


def _grounds(rules: Rules, standing: Standing, row: Row, side: int) -> list[Line]:
    """Lines of no points on how a played bid was decided, which payments alone do not tell."""
    hooks, tally = rules.hooks, row.tally.pooled(side)
    if tally.outcome != "played" or stops_count(rules, tally.facts):
        return []
    meld, counters, lost = kept(hooks, standing, tally, side)
    text = "{meld} in meld and {counters} in counters for a bid of {bid}"
    count = Line(Sentence("count_for_bid", text, meld=meld, counters=counters, bid=tally.bid), 0)
    told = [*lost, *hooks.pinochle_base_score(tally, side, meld, counters, row.made, standing)]
    remarks = [x for x in row.lines[side] if not (x.points or x in told or x.code == "multiplied")]
    return [*lost, count, *remarks]


def _summed(standing: Standing, tally: Tally, made: bool | None, lines: list[_Lines]) -> Row:
    points = tuple(map(_sum, lines))
    totals = tuple(map(add, standing.scores, points))
    return Row(len(standing.rows) + 1, tally, made, tuple(lines), points, totals)


def kept(hooks: Hooks, standing: Standing, tally: Tally, side: int) -> tuple[int, int, list[Line]]:
    """The meld and counters that a side keeps, and a line for each that it does not."""
    counters = hooks.pinochle_side_counters(tally, side, standing)
    meld, lines = kept_meld(hooks, standing, tally, side, counters)
    if counters and (reasons := hooks.pinochle_drop_counters(tally, side, counters, standing)):
        text = "counters of {amount} lost: {reason}"
        lines.append(Line(Sentence("counters_lost", text, amount=counters, reason=min(reasons)), 0))
        counters = 0
    return meld, counters, lines


def kept_meld(
    hooks: Hooks, standing: Standing, tally: Tally, side: int, counters: int
) -> tuple[int, list[Line]]:
    if not (meld := tally.meld[side]):
        return 0, []
    if reasons := hooks.pinochle_drop_meld(tally, side, counters, standing):
        losses = [(min(reasons), meld)]
    else:
        losses = sorted(hooks.pinochle_drop_some_meld(tally, side, standing))
    lines = []
    for reason, amount in losses:
        if lost := min(amount, meld):
            text = "meld of {amount} lost: {reason}"
            lines.append(Line(Sentence("meld_lost", text, amount=lost, reason=reason), 0))
            meld -= lost
    return meld, lines


def _sum(lines: Sequence[Line]) -> int:
    return sum([line.points for line in lines])

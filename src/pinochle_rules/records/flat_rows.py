"""The rows of a score sheet as flat dicts, for a data frame or a CSV file."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pinochle_rules.core.tally import Row

if TYPE_CHECKING:
    from pinochle_rules.sheet.rows import Adjustment

_OF_A_DEAL = (
    "dealer",
    "bidder",
    "bid",
    "trump",
    "is_bidding",
    "made",
    "meld",
    "counters",
    "tricks",
)


def flat_rows(rows: Iterable[Row | Adjustment]) -> list[dict[str, Any]]:
    return [
        {
            "deal": row.number,
            "side": side,
            **_facts(row, side),
            "points": row.points[side],
            "total": row.totals[side],
            "is_counted": row.is_counted,
        }
        for row in rows
        for side in range(len(row.points))
    ]


def _facts(row: Row | Adjustment, side: int) -> dict[str, Any]:
    if not isinstance(row, Row):
        return {"outcome": "adjustment", **dict.fromkeys(_OF_A_DEAL)}
    tally = row.tally
    return {
        "outcome": tally.outcome,
        "dealer": tally.dealer,
        "bidder": tally.bidder,
        "bid": tally.bid,
        "trump": tally.trump.value if tally.trump else None,
        "is_bidding": side in tally.team_of(tally.bidding_side),
        "made": row.made,
        "meld": tally.meld[side],
        "counters": tally.counters[side],
        "tricks": tally.tricks[side],
    }

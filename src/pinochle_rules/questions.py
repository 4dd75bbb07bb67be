"""The questions that rules share. Ask them here, and every other rule has its say in the answer.

Each takes the `Rules` and a `Tally`. That may be a scoring hook's, a row's, or `deal.tally()`.

Do not ask a question from a hook that answers it.
"""

from pinochle_rules.core.questions import (
    counters_taken,
    got_past,
    meld_that_counts,
    most_reachable,
    sweepers,
    why_meld_is_lost,
)
from pinochle_rules.core.scoring import defenders

__all__ = [
    "counters_taken",
    "defenders",
    "got_past",
    "meld_that_counts",
    "most_reachable",
    "sweepers",
    "why_meld_is_lost",
]

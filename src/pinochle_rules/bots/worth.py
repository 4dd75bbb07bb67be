"""What `evaluate` says of an action."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Worth:
    """What an action is worth to the side that takes it, as `Bot.evaluate` estimates it.

    Winning the game adds half the target, and losing it takes as much away. One unit of a ledger
    that is not the score counts as the points of an average trick, or as 1 if the score is itself a
    ledger.
    """

    points: float
    """What the side may expect to score in this deal, less the average of its opponents."""
    low: float
    """The lower end of the 95% interval of `points`."""
    high: float
    """The upper end of the 95% interval of `points`."""
    is_close: bool
    """Whether the action is the best, or too near the best for the samples to tell them apart.

    All actions are tried in the same samples, so two may be told apart though their intervals
    overlap.
    """

"""What `evaluate` says of an action."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Worth:
    """What an action is worth to the side that takes it, as `Bot.evaluate` estimates it.

    Actions are ranked by `wins`, or by `points` where the table plays for money. Near the end of a
    game the two can differ: a bid that loses points on average may be the only way to win.

    One unit of a ledger that is not the score counts as the points of an average trick, or as 1 if
    the score is itself a ledger.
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
    wins: float | None = None
    """The side's chance of winning the game, from 0 to 1, or `None` in a game for money."""

"""What `evaluate` says of an action."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Worth:
    """What a side may expect of the deal, less the others' average, with its 95% interval."""

    points: float
    low: float
    high: float
    is_close: bool
    """Whether it is the best, or so near that the samples can't tell it from the best."""

"""Where the time of a decision goes. It samples the stack, as tracing would distort it."""

import signal
from collections import Counter
from collections.abc import Iterator
from types import FrameType

from pinochle_rules import Rules
from timing import VARIANTS, Figure, decision

# A sample counts for the first part that has a function on the stack.
_PARTS = {
    "counting the meld": ("Melding.start",),
    "scoring": ("_finish",),
    "shuffling and dealing": ("deal_on", "Game.__init__"),
    "listing the legal actions": (".legal_actions",),
    "moving cards and noting events": (
        "Tricks.apply",
        "Stock.apply",
        "Passing.apply",
        "Bury.apply",
    ),
    "checking, and copying the deal": ("Game.apply",),
}
_REST = "the loop, and freeing the copy"


def profile(repeats: int) -> Iterator[Figure]:
    """Where a decision's time goes, in percent"""
    for variant in VARIANTS:
        samples = _sample(Rules.load(variant), repeats)
        for part in (*_PARTS, _REST):
            yield Figure(f"{variant}: {part}", [100 * samples[part] / samples.total()])


def _sample(rules: Rules, repeats: int) -> Counter[str]:
    samples = Counter[str]()

    def note(_: int, frame: FrameType | None) -> None:
        # Python looks for signals as a function starts, so that time was its caller's.
        frame, names = frame.f_back if frame and frame.f_lasti <= 2 else frame, []
        while frame:
            names.append(frame.f_code.co_qualname)
            frame = frame.f_back
        found = (part for part, ends in _PARTS.items() if any(x.endswith(ends) for x in names))
        samples[next(found, _REST)] += 1

    signal.signal(signal.SIGALRM, note)
    signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
    try:
        decision(rules, 0, 20_000 * repeats)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return samples

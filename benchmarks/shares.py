"""Where the time of a decision goes. py-spy samples it from outside, and so does not distort it.

Shared events, a table of which card beats which, a single scan of the hand and turning off garbage
collection each save 2% or less. A cache of the legal actions is slower than none.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from timing import VARIANTS, Figure

_PHASES = ("Auction", "NameTrump", "Passing", "Bury", "Stock", "Tricks")
# A sample counts for the first part that has a function on the stack.
_PARTS = {
    "counting the meld": ("Melding.start",),
    "scoring": ("_finish",),
    "shuffling and dealing": ("deal_next", "Game.__init__"),
    "listing the legal actions": ("begin_turn",),
    "carrying out the action": tuple(f"{phase}.apply" for phase in _PHASES),
    "checking, and copying the deal": ("Game.apply",),
    "the benchmark's own loop": ("play",),
}


def profile(repeats: int) -> Iterator[Figure]:
    """Where a decision's time goes, in percent"""
    for variant in VARIANTS:
        parts, functions = Counter[str](), Counter[str]()
        for stack, count in _stacks(variant, repeats):
            if "play" in stack:
                parts[next(x for x in _PARTS if any(y.endswith(_PARTS[x]) for y in stack))] += count
                functions[stack[-1]] += count
        del functions["play"]
        for name, count in (*((x, parts[x]) for x in _PARTS), *functions.most_common(1)):
            label = name if name in _PARTS else f"at the top, {name}"
            yield Figure(f"{variant}: {label}", [100 * count / parts.total()])


def _stacks(variant: str, repeats: int) -> Iterator[tuple[list[str], int]]:
    code = f"from timing import *; decision(Rules.load({variant!r}), 0, {repeats * 50_000})"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "stacks")
        spy = [Path(sys.executable).with_name("py-spy"), "record", "-r500", "-fraw", "-o", file]
        # It may end with an error just because the process has, so go by its file.
        command = [*spy, "--", sys.executable, "-c", code]
        done = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True)
        if not file.exists():
            sys.exit(f"py-spy cannot sample here. {done.stderr}")
        for line in file.read_text().splitlines():
            stack, _, count = line.rpartition(" ")
            yield [frame.partition(" ")[0] for frame in stack.split(";")], int(count)

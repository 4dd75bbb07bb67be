"""A progress bar on standard error. Only a terminal gets it, so no log or pipe is littered."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn


@contextmanager
def progress_bar(unit: str, doing: str = "Playing") -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    if os.environ.get("NO_COLOR"):
        try:
            yield lambda done, total: print(
                f"{unit.capitalize()} {done} of {total}", end="\r", file=sys.stderr
            )
        finally:
            print(file=sys.stderr)
        return
    columns = (f"{doing} {unit}s", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)

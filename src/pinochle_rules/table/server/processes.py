"""Has bots think in other processes, where a slow one holds up nobody and can be stopped."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import anyio
from anyio import to_process

from pinochle_rules import Rules, ScoreSheet, View
from pinochle_rules.table import thinking
from pinochle_rules.table.server import worker
from pinochle_rules.table.thinking import Thinker

T = TypeVar("T")
SECONDS_TO_THINK = 10
SECONDS_TO_REVIEW = 60
_WORKERS_A_LANE = 4


class Workers:
    """Each kind of job has a lane of its own, so a quick one never queues behind a slow one.

    So has each set of plugins that are not shipped, as one of them may be slow.
    """

    def __init__(self, files: Sequence[str]) -> None:
        self.files = {str(Path(file).resolve()) for file in files}
        self.lanes = defaultdict[object, anyio.CapacityLimiter](
            lambda: anyio.CapacityLimiter(_WORKERS_A_LANE)
        )
        self.no_limit = anyio.CapacityLimiter(float("inf"))


class InWorkers(Thinker):
    def __init__(self, workers: Workers, rules: Rules) -> None:
        plugins, self._workers = rules.all_plugins, workers
        files = tuple(each.origin for each in plugins if each.origin in workers.files)
        self._recipe = worker.Recipe(ScoreSheet(rules).dumps(), files)
        self._foreign = tuple(each.name for each in plugins if each.origin != "pinochle-rules")

    def pack(self, view: View) -> bytes:
        return worker.packed(view)

    async def run_think(self, seen: bytes, name: str) -> str:
        return await self._run(("move", name), SECONDS_TO_THINK, worker.think, seen, name)

    async def run_hint(self, seen: bytes, quick: bool) -> dict[str, Any]:
        return await self._run(("hint", quick), SECONDS_TO_THINK, worker.hint, seen, quick)

    async def run_review(self, record: str, seat: int, deal: int) -> object:
        return await self._run("review", SECONDS_TO_REVIEW, thinking.review, record, seat, deal)

    def in_turn(self) -> AbstractAsyncContextManager[object]:
        """On a busy server, a person's move then does not wait for those of many bots.

        A plugin that is not shipped may hang, and would then keep its place from other tables.
        """
        return nullcontext() if self._foreign else self._workers.lanes["making"]

    async def _run(self, lane: object, seconds: float, job: Callable[..., T], *more: object) -> T:
        call = partial(worker.guarded, 2 * seconds, job, self._recipe, *more)
        async with self._workers.lanes[lane, self._foreign]:
            with anyio.move_on_after(seconds):
                limiter = self._workers.no_limit
                return await to_process.run_sync(call, cancellable=True, limiter=limiter)
        raise TimeoutError(f"It took over {seconds} seconds.")

"""How the server runs the tables' jobs: in threads, and the bots' in worker processes."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple

from anyio import to_thread
from anyio.abc import TaskGroup

from pinochle_rules import Rules
from pinochle_rules.table.house import House
from pinochle_rules.table.server.processes import InWorkers, Workers

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass
class ServerHouse(House):
    workers: Workers
    tasks: TaskGroup

    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        # A plugin may hang, so no job waits for a thread that another table has.
        return await to_thread.run_sync(job, *arguments, limiter=self.workers.no_limit)

    def thinker(self, rules: Rules) -> InWorkers:
        return InWorkers(self.workers, rules)

    def spawn(self, task: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self.tasks.start_soon(task)

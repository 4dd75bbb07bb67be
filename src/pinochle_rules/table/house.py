"""What the tables need of a host: a place to be kept, and a way to run their jobs."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple

from pinochle_rules import Rules
from pinochle_rules.table import messages
from pinochle_rules.table.rulebook import Rulebook
from pinochle_rules.table.stored import Store
from pinochle_rules.table.thinking import Thinker

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass
class House(ABC):
    """What all the tables share. Each host has a subclass."""

    store: Store
    rulebook: Rulebook
    pause: float
    """The seconds from one move to a bot's next."""

    @abstractmethod
    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Do a job that uses the store or a plugin. By its end, what it has saved is kept."""

    @abstractmethod
    def thinker(self, rules: Rules) -> Thinker:
        """What has the bots think at a table with these rules."""

    @abstractmethod
    def spawn(self, task: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run a task in the background. It raises nothing."""

    def start(self, task: Callable[[*Ts], Awaitable[None]], *arguments: *Ts) -> None:
        """Run a task in the background. If it fails, that goes to the log and stops no other."""

        async def logged() -> None:
            try:
                await task(*arguments)
            except Exception as error:
                messages.told(error)

        self.spawn(logged)

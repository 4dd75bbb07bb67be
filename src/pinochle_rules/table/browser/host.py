"""Answers a page's calls and sockets as the server does, from within the browser."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar, TypeVarTuple

from pinochle_rules import PinochleError, Rules, View
from pinochle_rules.table import calls, messages, thinking, visits
from pinochle_rules.table.browser.store import BrowserStore
from pinochle_rules.table.house import House
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.rulebook import Rulebook
from pinochle_rules.table.thinking import Thinker

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_SECONDS_FOR_REPLIES = 0.02


class Shelf(Protocol):
    """The browser's database, which is `static/shelf.js`."""

    async def transact(self, job: Callable[[str], str]) -> None:
        """Do the job while no other tab can write, and then keep what it has changed.

        It is given the tables that others have written since the last time, and returns those that
        it has written. Both are a JSON object of texts by id.
        """


class Host(House):
    """There is one thread, so jobs go one after another."""

    def __init__(self, shelf: Shelf, plugins: Sequence[str], pause: float) -> None:
        self._shelf, self._store = shelf, BrowserStore()
        super().__init__(self._store, Rulebook(plugins), pause)
        self._lobby = Lobby(self)
        self._tasks: set[asyncio.Future[None]] = set()

    def most_bytes(self, name: str) -> int:
        return calls.most_bytes(name)

    async def call(self, name: str, body: memoryview) -> str:
        try:
            reply = await calls.CALLS[name](self._lobby, bytes(body))
        except Exception as error:
            reply = {"error": messages.told(error)}
        return messages.write(reply).decode()

    def connect(self, line: visits.Line) -> "Socket":
        socket = Socket(visits.Visit(self._lobby, line))
        self.start(socket.run)
        return socket

    async def catch_up(self) -> None:
        """Another tab has written something."""
        await self.run(lambda: None)

    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        outcome = Future[T]()  # An error must not go through JavaScript, which would wrap it.

        def on_the_latest(written: str) -> str:
            try:
                for table, text in json.loads(written).items():
                    self._store.take(table, text)
                    self._lobby.reload(table)
                outcome.set_result(job(*arguments))
            except Exception as error:
                outcome.set_exception(error)
            return json.dumps(self._store.changes())

        await self._shelf.transact(on_the_latest)
        return outcome.result()

    def thinker(self, rules: Rules) -> Thinker:
        return _InPlace(rules)

    def spawn(self, task: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._tasks.add(started := asyncio.ensure_future(task()))
        started.add_done_callback(self._tasks.discard)


class Socket:
    def __init__(self, visit: visits.Visit) -> None:
        self._visit, self._heard = visit, asyncio.Queue[str | None]()

    def hear(self, text: str | None = None) -> None:
        """With no text, the page has left."""
        self._heard.put_nowait(text)

    async def run(self) -> None:
        try:
            join = messages.read(await self._heard.get() or "", messages.Join)
        except PinochleError as error:
            await self._visit.turn_away(error)
        else:
            await self._visit.sit(join.secret, self._requests())

    async def _requests(self) -> AsyncIterator[messages.Request | visits.Refused]:
        while (text := await self._heard.get()) is not None:
            yield visits.read(text)


class _InPlace(Thinker):
    """Nothing else runs while a bot thinks, so what is waiting to be sent goes first."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    async def run_think(self, seen: View, name: str) -> str:
        await asyncio.sleep(_SECONDS_FOR_REPLIES)
        return thinking.think(seen, name)

    async def run_hint(self, seen: View, quick: bool) -> messages.Json:
        await asyncio.sleep(_SECONDS_FOR_REPLIES)
        return thinking.hint(seen, quick)

    async def run_review(self, record: str, seat: int, deal: int) -> object:
        await asyncio.sleep(_SECONDS_FOR_REPLIES)
        return thinking.review(self._rules, record, seat, deal)

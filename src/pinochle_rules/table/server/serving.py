"""Opens the database and the port, and serves until it is stopped."""

import logging
import os
import signal
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from threading import Timer
from types import FrameType
from typing import NamedTuple

import anyio
import uvicorn
import websockets  # noqa: F401 (without it uvicorn would start, and refuse every socket)
from starlette.applications import Starlette

from pinochle_rules.table import limits, messages
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.rulebook import Rulebook
from pinochle_rules.table.server import addresses
from pinochle_rules.table.server.guard import Guard
from pinochle_rules.table.server.house import ServerHouse
from pinochle_rules.table.server.processes import Workers
from pinochle_rules.table.server.routes import routes
from pinochle_rules.table.server.store import SqliteStore

_SECONDS_TO_STOP = 3
_RESUMED_AT_ONCE = 4


class Settings(NamedTuple):
    host: str
    port: int
    db: Path
    url: str | None
    plugins: Sequence[str]
    pause: float
    max_tables: int


class _Server(uvicorn.Server):
    """It stops even if a plugin hangs, and ends any write first."""

    def __init__(self, config: uvicorn.Config, store: SqliteStore) -> None:
        super().__init__(config)
        self._store = store

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        deadline = Timer(_SECONDS_TO_STOP, self._give_up)
        deadline.daemon = True
        deadline.start()
        super().handle_exit(sig, frame)

    def _give_up(self) -> None:
        self._store.close()
        os._exit(0)  # A thread cannot be stopped, and Python would wait for it.


def serve(settings: Settings, announce: Callable[[str, list[str]], None]) -> None:
    """`announce` is given the address for this machine, and any for friends, the best first."""
    url = settings.url and addresses.origin(settings.url)
    rulebook = Rulebook(settings.plugins)
    offer = rulebook.offer  # Now, so that no rules from a page import anything.
    with (
        addresses.listen(settings.host, settings.port) as port,
        closing(SqliteStore(settings.db, settings.max_tables)) as store,
    ):
        here, afar = addresses.urls_of(port)
        afar = [url] if url else afar
        offer = offer | {"url": next(iter(afar), None), "other_urls": afar[1:]}

        @asynccontextmanager
        async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
            async with anyio.create_task_group() as tasks:
                workers = Workers(settings.plugins)
                lobby = Lobby(ServerHouse(store, rulebook, settings.pause, workers, tasks))
                lobby.house.start(_resume, lobby, store)
                announce(here, afar)
                yield {"lobby": lobby, "offer": offer}
                tasks.cancel_scope.cancel()
            store.close()  # Now, since uvicorn ends the process with the signal that it caught.

        logging.basicConfig(format="%(asctime)s %(message)s")
        config = uvicorn.Config(
            Guard(Starlette(routes=routes(), lifespan=lifespan), settings.host, url),
            log_config=None,
            access_log=False,
            server_header=False,
            # A message somewhat over the limit is refused in words. A flood ends the socket.
            ws_max_size=4 * limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
        )
        server = _Server(config, store)
        os.environ["PYTHONSAFEPATH"] = "1"  # Or a worker would import a random.py in this folder.
        # A closed terminal must not cut a write short. Under nohup it stays ignored.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        server.run([port])


async def _resume(lobby: Lobby, store: SqliteStore) -> None:
    """Have the bots play on. Where that fails, they do so when a page is opened."""

    async def some() -> None:
        while names:
            try:
                await lobby.wake(names.pop(0))
            except Exception as error:
                messages.told(error)

    names = await lobby.house.run(store.games_with_bots)
    for _ in range(_RESUMED_AT_ONCE):
        lobby.house.start(some)

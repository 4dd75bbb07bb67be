"""Opens the database and the port, and serves until it is stopped."""

import logging
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from ipaddress import ip_address
from pathlib import Path
from threading import Timer
from types import FrameType
from typing import NamedTuple
from urllib.parse import urlsplit

import anyio
import psutil
import uvicorn
import websockets  # noqa: F401 (without it uvicorn would start, and refuse every socket)
from starlette.applications import Starlette

from pinochle_rules import PinochleError
from pinochle_rules.table import limits, messages
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.rulebook import Rulebook
from pinochle_rules.table.server.guard import Guard, as_sent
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


def serve(settings: Settings, announce: Callable[[str, str | None], None]) -> None:
    """`announce` is given the address for this machine, and the one for friends if there is one."""
    url = settings.url and _origin(settings.url)
    rulebook = Rulebook(settings.plugins)
    offer = rulebook.offer  # Now, so that no rules from a page import anything.
    with (
        _listen(settings.host, settings.port) as port,
        closing(SqliteStore(settings.db, settings.max_tables)) as store,
    ):
        here, afar = _addresses(port)

        @asynccontextmanager
        async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
            async with anyio.create_task_group() as tasks:
                workers = Workers(settings.plugins)
                lobby = Lobby(ServerHouse(store, rulebook, settings.pause, workers, tasks))
                lobby.house.start(_resume, lobby, store)
                announce(here, url or afar)
                yield {"lobby": lobby, "offer": offer | {"url": url or afar}}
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


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        message = f"Cannot listen on {host}, port {port} ({cause}). Give another --port or --host."
        raise PinochleError(message, "bad_value") from None
    # asyncio sets this only where a socket names its protocol. Without it a reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _addresses(listener: socket.socket) -> tuple[str, str | None]:
    host, port = listener.getsockname()[:2]

    def url(host: str) -> str:
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    if not ip_address(host).is_unspecified:
        return url(host), None if ip_address(host).is_loopback else url(host)
    own = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == listener.family and not name.startswith(("docker", "br-", "virbr"))
    ]
    afar = [url(str(each)) for each in own if not (each.is_loopback or each.is_link_local)]
    return url("::1" if ":" in host else "127.0.0.1"), next(iter(afar), None)


def _origin(url: str) -> str:
    """As a browser would give it."""
    try:
        parts = urlsplit(url.lower())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and parts.path in ("", "/") and parts.port != 0:
            place = parts.netloc.removesuffix(f":{usual}")
            return f"{parts.scheme}://{place.replace(parts.hostname, as_sent(parts.hostname))}"
    except (KeyError, ValueError):
        pass
    message = f'--url "{url}" must be an address with no path, as in https://cards.example.org.'
    raise PinochleError(message, "bad_value")

"""A load test of `pinochle serve`: 200 tables on loopback, each at one move a second.

Each table has three `heuristic` bots and one client, who acts a second after its turn comes.
At the end the server is killed, and the database must hold every move that any client was told of.
"""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import perf_counter
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from timing import Figure

TABLES, SECONDS = 200, 60
_SERVE = [sys.executable, "-c", "from pinochle_rules.cli import main; main()", "serve"]
_APART = 0.065
"""The seconds between new tables, which keeps one address within the limit on rate."""


@dataclass
class _Table:
    secret: str
    events: list[dict] = field(default_factory=list)
    revision: int = 0
    acknowledged: int = 0


@dataclass
class _Samples:
    """Each has the time at which it was taken."""

    replies: list[tuple[float, float]] = field(default_factory=list)
    bot_moves: list[tuple[float, float]] = field(default_factory=list)
    moves: list[tuple[float, float]] = field(default_factory=list)


def load(_: int) -> Iterator[Figure]:
    """200 tables with heuristic bots, for a minute"""
    return _measure(searching=0)


def load_with_search(_: int) -> Iterator[Figure]:
    """The same, beside 8 more tables with a search bot in every seat"""
    return _measure(searching=8)


def _measure(searching: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        with _server(Path(folder)) as (server, url):
            for _ in range(searching):
                _start(url, ["search"] * 4)
            tables, figures = asyncio.run(_run(server, url))
        with _server(Path(folder)) as (_, url):
            lost = asyncio.run(_count_lost(url, tables))
    yield from figures
    yield Figure("Tables with a move lost to kill -9", [lost])


@contextmanager
def _server(folder: Path) -> Iterator[tuple[psutil.Process, str]]:
    command = [*_SERVE, "--port", "0", "--db", str(folder / "load.db")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield psutil.Process(server.pid), server.stdout.readline().split()[-1]
        finally:
            server.kill()


def _start(url: str, bots: list[str | None]) -> str:
    players = [{"name": f"P{seat}", "bot": bot} for seat, bot in enumerate(bots)]
    body = json.dumps({"rules": {"variant": "four_partnership"}, "players": players}).encode()
    with build_opener(ProxyHandler({})).open(Request(f"{url}/api/tables", body)) as reply:
        return json.load(reply)["seats"][0]


def _connect(url: str) -> connect:
    return connect(f"ws{url.removeprefix('http')}/api/socket", proxy=None)


async def _run(server: psutil.Process, url: str) -> tuple[list[_Table], list[Figure]]:
    samples, tables, rng = _Samples(), [], Random(0)
    async with asyncio.TaskGroup() as clients:
        for _ in range(TABLES):
            tables.append(_Table(await asyncio.to_thread(_start, url, [None, *["heuristic"] * 3])))
            clients.create_task(_sit(url, tables[-1], samples))
            await asyncio.sleep(_APART * (1 + rng.random()))
        start, busy = perf_counter(), sum(server.cpu_times()[:2])
        await asyncio.sleep(SECONDS)
        seconds, busy = perf_counter() - start, sum(server.cpu_times()[:2]) - busy
        workers = server.children()
        own, theirs = server.memory_info().rss, sum(x.memory_info().rss for x in workers)
        server.kill()  # In mid-play, which also ends the clients.

    def since(taken: list[tuple[float, float]]) -> list[float]:
        return [value for time, value in taken if time >= start]

    figures = [Figure("Moves a second", [sum(since(samples.moves)) / seconds])]
    for name, taken in (("To a reply", samples.replies), ("A bot is late by", samples.bot_moves)):
        cuts = statistics.quantiles([1000 * each for each in since(taken)], n=100)
        figures += [Figure(f"{name}, ms: median", [cuts[49]])]
        figures += [Figure(f"{name}, ms: 99th percentile", [cuts[98]])]
    figures += [Figure("The server's share of a core", [busy / seconds])]
    figures += [Figure("The server's resident memory, MB", [own / 1e6])]
    figures += [Figure(f"That of its {len(workers)} workers together, MB", [theirs / 1e6])]
    return tables, figures


async def _sit(url: str, table: _Table, samples: _Samples) -> None:
    sent = moved = 0.0
    acting: asyncio.Task[None] | None = None

    async def act(view: dict) -> None:
        nonlocal sent
        await asyncio.sleep(1)
        move = {"type": "act", "actions": view["legal_actions"][:1], "revision": view["revision"]}
        sent = perf_counter()
        with suppress(ConnectionClosed):
            await socket.send(json.dumps(move))

    async with _connect(url) as socket:
        await socket.send(json.dumps({"secret": table.secret}))
        with suppress(ConnectionClosed):
            async for text in socket:
                now, message = perf_counter(), json.loads(text)
                if message["type"] != "state":
                    table.acknowledged = message["result"]["revision"]  # A refusal stops the run.
                    samples.replies.append((now, now - sent))
                    continue
                view = message["view"]
                table.events += message["events"]
                if moved and view["revision"] == table.revision:
                    continue
                samples.moves.append((now, view["revision"] - table.revision))
                if moved and not acting:
                    samples.bot_moves.append((now, now - moved - 1))
                table.revision, moved = view["revision"], now
                acting = asyncio.create_task(act(view)) if view["legal_actions"] else None
    if acting:
        await acting


async def _count_lost(url: str, tables: list[_Table]) -> int:
    lost = 0
    for table in tables:
        async with _connect(url) as socket:
            await socket.send(json.dumps({"secret": table.secret}))
            view = json.loads(await socket.recv())["view"]
        told = [each for each in table.events if each["seq"] >= view["events"][0]["seq"]]
        is_behind = view["revision"] < max(table.revision, table.acknowledged)
        lost += is_behind or view["events"][: len(told)] != told
        await asyncio.sleep(_APART)
    return lost

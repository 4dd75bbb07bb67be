"""A load test of `pinochle serve`: 200 tables on loopback, each at one move a second.

Each table has three `heuristic` bots and one client, who acts a second after its turn comes.
They start at any point of their first six deals, as a longer record costs more to store.
At the end the server is killed, and the database must hold every move that any client was told of.
"""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import perf_counter

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from pinochle_rules import Game, Rules, bots
from pinochle_rules.table import games, links
from pinochle_rules.table.server.store import SqliteStore
from timing import Figure, endless

TABLES, FEW, SECONDS = 200, 10, 60
_SERVE = [sys.executable, "-m", "pinochle_rules", "serve"]
_APART = 0.065
"""The seconds between new sockets, which keeps one address within the limit on rate."""


@dataclass
class _Table:
    id: str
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
    rules, rng = endless("four_partnership", 100), Random(0)
    with tempfile.TemporaryDirectory() as folder:
        with closing(SqliteStore(db := Path(folder, "load.db"), 1000)) as store:
            tables = [_lay(store, rules, rng, [None, *["heuristic"] * 3]) for _ in range(TABLES)]
            for _ in range(searching):
                _lay(store, rules, rng, ["search"] * 4)
        with _server(db) as (server, url):
            yield from asyncio.run(_run(server, url, tables))
        with closing(SqliteStore(db, 1000)) as store:
            lost = sum(
                _has_lost(table, Game.loads(store.load(table.id).record)) for table in tables
            )
    yield Figure("Tables with a move lost to kill -9", [lost])


def _lay(store: SqliteStore, rules: Rules, rng: Random, seated: list[str | None]) -> _Table:
    game, bot = Game(rules, seed=rng.getrandbits(64)), bots.get("heuristic", seed=0)
    for _ in range(rng.randrange(6 * 62)):
        game.apply(bot.choose(game.view(game.to_act)))
    name, host = f"{rng.getrandbits(64):x}", links.new_host()
    store.add(games.saved(name, game, seated), links.of_table(name, host, 4))
    return _Table(name, links.guest(host, 0))


def _has_lost(table: _Table, game: Game) -> bool:
    stored = [each.to_dict() for each in game.events(0, since=table.events[0]["seq"] - 1)]
    is_behind = game.revision < max(table.revision, table.acknowledged)
    return is_behind or stored[: len(table.events)] != table.events


@contextmanager
def _server(db: Path) -> Iterator[tuple[psutil.Process, str]]:
    command = [*_SERVE, "--port", "0", "--db", str(db)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield psutil.Process(server.pid), server.stdout.readline().split()[-1]
        finally:
            server.kill()


async def _run(server: psutil.Process, url: str, tables: list[_Table]) -> list[Figure]:
    samples, rng = _Samples(), Random(0)
    async with asyncio.TaskGroup() as clients:
        for table in tables:
            clients.create_task(_sit(url, table, samples))
            await asyncio.sleep(_APART * (1 + rng.random()))
            if table is tables[FEW - 1]:
                await asyncio.sleep(SECONDS / 2)
                at_few = statistics.median(value for _, value in samples.replies)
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
    ratio = statistics.median(since(samples.replies)) / at_few
    figures += [Figure(f"The median reply, to that at {FEW} tables", [ratio])]
    figures += [Figure("The server's share of a core", [busy / seconds])]
    figures += [Figure("The server's resident memory, MB", [own / 1e6])]
    figures += [Figure(f"That of its {len(workers)} workers together, MB", [theirs / 1e6])]
    return figures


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

    async with connect(f"ws{url.removeprefix('http')}/api/socket", proxy=None) as socket:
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
                samples.moves.append((now, view["revision"] - table.revision if moved else 0))
                if moved and not acting:
                    samples.bot_moves.append((now, now - moved - 1))
                table.revision, moved = view["revision"], now
                acting = asyncio.create_task(act(view)) if view["legal_actions"] else None
    if acting:
        await acting

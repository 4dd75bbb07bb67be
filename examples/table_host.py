"""Hosts a table for each RULES given, over TCP on this machine, a line of JSON at a time.

    python table_host.py [RULES...]

A client sends {"token": "...", "since": 0}, with the `seq` of the last event that it has, and then
{"action": "bid 26", "revision": 4} for each move. It is sent {"view": ..., "events": [...]} at once
and after each change, and {"error": CODE, "message": ...} for a refusal.
"""

import asyncio
import secrets
import sys
from contextlib import closing, suppress

import msgspec

from pinochle_rules import Game, IllegalAction, NotationError, Rules, RulesError

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Hello(msgspec.Struct):
    token: str
    since: int = 0


class Move(msgspec.Struct):
    action: str
    revision: int


class Table:
    def __init__(self, rules: Rules) -> None:
        self.game = Game(rules)  # With no seed, nobody can guess the cards.
        self.watchers: set[asyncio.Event] = set()

    async def tell(self, seat: int, since: int, writer: asyncio.StreamWriter) -> None:
        """Each connection has its own of these, so a slow one holds up nobody else."""
        self.watchers.add(changed := asyncio.Event())
        try:
            while True:
                changed.clear()
                events = [event.to_dict() for event in self.game.events(seat, since=since)]
                since = events[-1]["seq"] if events else since
                await send(writer, view=self.game.view(seat).to_dict(), events=events)
                await changed.wait()
        finally:
            self.watchers.remove(changed)

    async def listen(self, seat: int, line: bytes, writer: asyncio.StreamWriter) -> None:
        try:
            move = msgspec.json.decode(line, type=Move)
            # The seat comes from the token, and the revision makes a move that is resent act once.
            self.game.apply(move.action, seat=seat, revision=move.revision)
        except (IllegalAction, NotationError, *UNREADABLE) as error:
            await send(writer, error=getattr(error, "code", "bad_message"), message=str(error))
        else:
            for changed in self.watchers:
                changed.set()


class Host:
    def __init__(self) -> None:
        self.seats: dict[str, tuple[Table, int]] = {}

    def open_table(self, rules: Rules) -> list[str]:
        """A secret token for each seat."""
        table, tokens = Table(rules), [secrets.token_urlsafe(16) for _ in range(rules.players)]
        self.seats |= {token: (table, seat) for seat, token in enumerate(tokens)}
        return tokens

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """A connection owns nothing, so a client that drops just says hello again."""
        # A line that is too long raises ValueError, and Ctrl-C cancels each connection.
        with closing(writer), suppress(ConnectionError, ValueError, asyncio.CancelledError):
            try:
                hello = msgspec.json.decode(await reader.readline(), type=Hello)
                table, seat = self.seats[hello.token]
            except KeyError:
                return await send(writer, error="bad_token", message="No seat has that token.")
            except UNREADABLE as error:
                return await send(writer, error="bad_message", message=str(error))
            telling = asyncio.create_task(table.tell(seat, hello.since, writer))
            try:
                while line := await reader.readline():
                    await table.listen(seat, line, writer)
            finally:
                telling.cancel()


async def send(writer: asyncio.StreamWriter, **message: object) -> None:
    writer.write(msgspec.json.encode(message) + b"\n")
    with suppress(ConnectionError):  # Reading finds that out too, and ends the connection.
        await writer.drain()


async def main(tables: list[Rules]) -> None:
    host = Host()
    server = await asyncio.start_server(host.serve, "127.0.0.1", 0)
    print("Port", server.sockets[0].getsockname()[1])
    for rules in tables:
        print(f"{rules.name}:", *host.open_table(rules), flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    try:
        asyncio.run(main([Rules.load(name) for name in sys.argv[1:] or ["four_partnership"]]))
    except RulesError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print()

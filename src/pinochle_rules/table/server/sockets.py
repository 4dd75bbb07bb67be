"""A page's WebSocket, and the limits on what comes down it."""

from contextlib import suppress

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream
from starlette.websockets import WebSocket, WebSocketDisconnect

from pinochle_rules import PinochleError
from pinochle_rules.table import messages, visits
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.server.allowance import AT_ONCE, Allowance
from pinochle_rules.table.visits import Refused, Visit

SECONDS_TO_JOIN = 10


class Socket:
    def __init__(self, socket: WebSocket, lobby: Lobby) -> None:
        self._socket, self._visit = socket, Visit(lobby, self)
        self._allowance = Allowance()

    async def run(self, of_address: Allowance) -> None:
        await self._socket.accept()
        try:
            of_address.spend()
            secret = await self._secret()
        except WebSocketDisconnect:
            return
        except Exception as error:
            await self._visit.turn_away(error)
            return
        queue, requests = anyio.create_memory_object_stream[messages.Request | Refused](AT_ONCE)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._sit, secret, requests)
            with queue, suppress(WebSocketDisconnect, anyio.BrokenResourceError):
                while True:
                    request = self._read(await self._receive())
                    # A ping tells only that the line is alive, so it waits for no slow table.
                    if isinstance(request, messages.Ping):
                        await self._visit.reply(request.id, result=None)
                    else:
                        await queue.send(request)

    async def send(self, text: str) -> None:
        # A page may go at any moment. The next receive says so.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_text(text)

    async def close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(code)

    async def _secret(self) -> str:
        # The secret comes in a message, as an address would be written to a proxy's log.
        try:
            with anyio.fail_after(SECONDS_TO_JOIN):
                return str(messages.read(await self._receive(), messages.Join).secret)
        except TimeoutError:
            message = f"No secret came within {SECONDS_TO_JOIN} seconds. Send it first."
            raise PinochleError(message, "too_slow") from None

    def _read(self, data: str | bytes) -> messages.Request | Refused:
        try:
            self._allowance.spend()
        except PinochleError as error:
            return Refused.of(data, error)
        return visits.read(data)

    async def _sit(
        self, secret: str, requests: MemoryObjectReceiveStream[messages.Request | Refused]
    ) -> None:
        """What was sent before the socket closed is still carried out."""
        with requests:
            await self._visit.sit(secret, requests)

    async def _receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or message.get("bytes") or ""

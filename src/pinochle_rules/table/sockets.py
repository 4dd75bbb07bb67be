"""A page's socket: it gives its secret, and gets each new state and a reply to each request."""

from contextlib import suppress
from typing import TypeAlias

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream
from starlette.websockets import WebSocket, WebSocketDisconnect

from pinochle_rules import PinochleError
from pinochle_rules.table import limits, messages
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.messages import Json
from pinochle_rules.table.tables import Page, Table, no_table

_FOR_GOOD, _FOR_NOW = 1008, 1013
_Queued: TypeAlias = messages.Request | tuple[int, Json]
"""A request, or the id and the error of one that was refused unread."""


class Visit:
    def __init__(self, socket: WebSocket, lobby: Lobby) -> None:
        self._socket, self._lobby = socket, lobby
        self._allowance = limits.Allowance()

    async def run(self, of_address: limits.Allowance) -> None:
        await self._socket.accept()
        try:
            of_address.spend()
            secret = await self._secret()
        except WebSocketDisconnect:
            return
        except Exception as error:
            await self._turn_away(error)
            return
        queue, requests = anyio.create_memory_object_stream[_Queued](limits.AT_ONCE)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._sit, secret, requests)
            with queue, suppress(WebSocketDisconnect, anyio.BrokenResourceError):
                while True:
                    request = self._read(await self._receive())
                    # A ping tells only that the line is alive, so it waits for no slow table.
                    if isinstance(request, messages.Ping):
                        await self._reply(request.id, result=None)
                    else:
                        await queue.send(request)

    async def _secret(self) -> str:
        # The secret comes in a message, as an address would be written to a proxy's log.
        try:
            with anyio.fail_after(limits.SECONDS_TO_JOIN):
                return str(messages.read(await self._receive(), messages.Join).secret)
        except TimeoutError:
            message = f"No secret came within {limits.SECONDS_TO_JOIN} seconds. Send it first."
            raise PinochleError(message, "too_slow") from None

    def _read(self, data: str | bytes) -> _Queued:
        try:
            self._allowance.spend()
            request: messages.Request = messages.read(data, messages.AnyRequest)
        except PinochleError as error:
            return messages.number_of(data), messages.told(error)
        return request

    async def _sit(self, secret: str, requests: MemoryObjectReceiveStream[_Queued]) -> None:
        """Answer in order. What was sent before the socket closed is still carried out."""
        with requests:
            try:
                table, link = await self._lobby.find(secret)
                table.enter(page := Page(link, secret))
            except Exception as error:
                await self._turn_away(error)
                return
            try:
                async with anyio.create_task_group() as tasks:
                    await self._send_state(table, page)
                    tasks.start_soon(self._keep_up, table, page)
                    async for request in requests:
                        if isinstance(request, tuple):
                            await self._reply(request[0], error=request[1])
                        elif isinstance(request, messages.Hint | messages.Review):
                            tasks.start_soon(self._answer, table, page, request)  # They take long.
                        else:
                            await self._answer(table, page, request)
                    tasks.cancel_scope.cancel()
            finally:
                table.leave(page)

    async def _keep_up(self, table: Table, page: Page) -> None:
        while await page.is_behind.wait() and not table.is_deleted:
            await self._send_state(table, page)
        await self._turn_away(no_table(deleted=True))

    async def _send_state(self, table: Table, page: Page) -> None:
        who = {"type": "state", "table": table.id, "role": page.link.role, "seat": page.link.seat}
        if not table.is_deleted:
            page.is_behind.clear()
        try:
            state = await table.state(page)
        except Exception as error:
            state = {"kind": "closed", "notice": messages.told(error)["message"]}
        await self._send(who | state)

    async def _answer(self, table: Table, page: Page, request: messages.Request) -> None:
        result = None
        try:
            if isinstance(request, messages.Delete):
                await table.delete(page.link)
            else:
                result = await table.answer(page.link, request)
        except Exception as error:
            await self._reply(request.id, error=messages.told(error))
        else:
            await self._reply(request.id, result=result)

    async def _reply(self, number: int, **fields: object) -> None:
        await self._send({"type": "reply", "id": number, **fields})

    async def _receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or message.get("bytes") or ""

    async def _send(self, message: Json) -> None:
        text = messages.write(message).decode()
        # A page may go at any moment. The next receive says so.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_text(text)

    async def _turn_away(self, error: Exception) -> None:
        told = messages.told(error)
        await self._send({"type": "refusal", "error": told})
        is_for_good = told["code"] in ("no_table", "bad_message", "too_large")
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(_FOR_GOOD if is_for_good else _FOR_NOW)

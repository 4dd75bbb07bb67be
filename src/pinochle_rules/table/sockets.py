"""A page's socket: it gives its secret, and gets each new state and a reply to each request."""

from contextlib import suppress

import anyio
from anyio.abc import TaskGroup
from starlette.websockets import WebSocket, WebSocketDisconnect

from pinochle_rules import PinochleError
from pinochle_rules.table import limits, messages
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.messages import Json
from pinochle_rules.table.tables import Page, Table, no_table

_FOR_GOOD, _FOR_NOW = 1008, 1013


class Visit:
    def __init__(self, socket: WebSocket, lobby: Lobby) -> None:
        self._socket, self._lobby = socket, lobby
        self._allowance = limits.Allowance()

    async def run(self, of_address: limits.Allowance) -> None:
        await self._socket.accept()
        try:
            of_address.spend()
            table, page = await self._join()
        except WebSocketDisconnect:
            return
        except Exception as error:
            await self._turn_away(error)
            return
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._keep_up, table, page)
                with suppress(WebSocketDisconnect):
                    while True:
                        await self._take(table, page, await self._receive(), tasks)
                tasks.cancel_scope.cancel()
        finally:
            table.leave(page)

    async def _join(self) -> tuple[Table, Page]:
        # The secret comes in a message, as an address would be written to a proxy's log.
        try:
            with anyio.fail_after(limits.SECONDS_TO_JOIN):
                secret = messages.read(await self._receive(), messages.Join).secret
        except TimeoutError:
            message = f"No secret came within {limits.SECONDS_TO_JOIN} seconds. Send it first."
            raise PinochleError(message, "too_slow") from None
        table, link = await self._lobby.find(secret)
        table.enter(page := Page(link, secret))
        return table, page

    async def _keep_up(self, table: Table, page: Page) -> None:
        who = {"type": "state", "table": table.id, "role": page.link.role, "seat": page.link.seat}
        while not table.is_deleted:
            page.is_behind.clear()
            try:
                state = table.state(page)
            except Exception as error:
                state = {"kind": "closed", "notice": messages.told(error)["message"]}
            await self._send(who | state)
            await page.is_behind.wait()
        await self._turn_away(no_table())

    async def _take(self, table: Table, page: Page, data: str | bytes, tasks: TaskGroup) -> None:
        try:
            self._allowance.spend()
            request = messages.read(data, messages.AnyRequest)
        except PinochleError as error:
            await self._reply(messages.number_of(data), error=messages.told(error))
            return
        if isinstance(request, messages.Hint):  # A move need not wait for one.
            tasks.start_soon(self._answer, table, page, request)
        else:
            await self._answer(table, page, request)

    async def _answer(self, table: Table, page: Page, request: messages.Request) -> None:
        result = None
        try:
            if isinstance(request, messages.Delete):
                await self._lobby.delete(table, page.link)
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

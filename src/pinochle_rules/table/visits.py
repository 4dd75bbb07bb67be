"""A page's visit to a table: it gets each new state, and a reply to each request."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterable
from typing import NamedTuple, Protocol

from pinochle_rules import PinochleError
from pinochle_rules.table import messages
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.messages import Json
from pinochle_rules.table.tables import Page, Table

_FOR_GOOD, _FOR_NOW = 1008, 1013


class Line(Protocol):
    """The way to a page. Neither method fails if the page has gone."""

    async def send(self, text: str) -> None: ...

    async def close(self, code: int) -> None: ...


class Refused(NamedTuple):
    """A request that was not read."""

    id: int
    error: Json

    @classmethod
    def of(cls, data: str | bytes, error: PinochleError) -> "Refused":
        return cls(messages.number_of(data), messages.told(error))


def read(data: str | bytes) -> messages.Request | Refused:
    try:
        request: messages.Request = messages.read(data, messages.AnyRequest)
    except PinochleError as error:
        return Refused.of(data, error)
    return request


class Visit:
    def __init__(self, lobby: Lobby, line: Line) -> None:
        self._lobby, self._line = lobby, line
        self._one_of_a_kind = defaultdict[type, asyncio.Lock](asyncio.Lock)

    async def sit(self, secret: str, requests: AsyncIterable[messages.Request | Refused]) -> None:
        """Answer in order, until the requests end."""
        try:
            table, link = await self._lobby.find(secret)
            table.enter(page := Page(link, secret))
        except Exception as error:
            await self.turn_away(error)
            return
        try:
            await self._send_state(table, page)
            table.house.start(self._keep_up, table, page)
            async for request in requests:
                if isinstance(request, Refused):
                    await self.reply(request.id, error=request.error)
                elif isinstance(request, messages.Hint | messages.Review):
                    table.house.start(self._answer_at_length, table, page, request)
                else:
                    await self._answer(table, page, request)
        finally:
            table.leave(page)

    async def reply(self, number: int, **fields: object) -> None:
        await self._send({"type": "reply", "id": number, **fields})

    async def turn_away(self, error: Exception) -> None:
        told = messages.told(error)
        await self._send({"type": "refusal", "error": told})
        is_for_good = told["code"] in ("no_table", "bad_message", "too_large")
        await self._line.close(_FOR_GOOD if is_for_good else _FOR_NOW)

    async def _keep_up(self, table: Table, page: Page) -> None:
        while await page.is_behind.wait() and page in table.pages:
            if table.gone:
                await self.turn_away(table.gone)
                return
            await self._send_state(table, page)

    async def _send_state(self, table: Table, page: Page) -> None:
        who = {"type": "state", "table": table.id, "role": page.link.role, "seat": page.link.seat}
        if not table.gone:
            page.is_behind.clear()
        try:
            state = await table.state(page)
        except Exception as error:
            state = {"kind": "closed", "notice": messages.told(error)["message"]}
        await self._send(who | state)

    async def _answer_at_length(self, table: Table, page: Page, request: messages.Request) -> None:
        """One of a kind at a time, so that a page that has left holds nobody up with the rest."""
        async with self._one_of_a_kind[type(request)]:
            if page in table.pages:
                await self._answer(table, page, request)

    async def _answer(self, table: Table, page: Page, request: messages.Request) -> None:
        try:
            result = await table.answer(page.link, request)
        except Exception as error:
            await self.reply(request.id, error=messages.told(error))
        else:
            await self.reply(request.id, result=result)

    async def _send(self, message: Json) -> None:
        await self._line.send(messages.write(message).decode())

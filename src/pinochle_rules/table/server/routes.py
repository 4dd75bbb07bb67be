"""The server's routes. The docstring of each endpoint is its entry in the reference."""

import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import lru_cache, wraps
from pathlib import Path

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from pinochle_rules import PinochleError
from pinochle_rules.table import calls, messages
from pinochle_rules.table.server.allowance import Allowance
from pinochle_rules.table.server.sockets import Socket

_STATIC = Path(__file__).parents[1] / "static"
_STATUS = {"too_large": 413, "too_fast": 429, "too_many_tables": 503, "cannot_save": 503}
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def routes() -> list[BaseRoute]:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)  # Windows' registry may have a wrong one.
    return [
        Route("/", _first_page),
        Route("/table", _table_page),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Route("/api/offer", _api(_offer)),
        *(Route(f"/api/{name}", _api(_call(name)), methods=["POST"]) for name in calls.CALLS),
        WebSocketRoute("/api/socket", _socket),
    ]


async def _first_page(_: Request) -> Response:
    """The first page, on which people choose rules and players and start a table."""
    return FileResponse(_STATIC / "index.html")


async def _table_page(_: Request) -> Response:
    """The page of a table. A link is `/table#SECRET`, and the secret decides what it shows."""
    return FileResponse(_STATIC / "index.html")


async def _offer(request: Request) -> object:
    """Lists what is on offer. It needs no secret.

    The reply has the variants and presets as `starts`, and the rules files of `real_tables`. `fits`
    has the variants that each house rule fits, and `schema` is the JSON Schema of a rules file.
    `bots` describes each bot, and `url` is the address for friends, or null. `other_urls` has
    those of the machine on other networks.
    """
    return request.state.offer


async def _socket(socket: WebSocket) -> None:
    """The WebSocket of a table. A client sends a `Join`, and then its requests."""
    await Socket(socket, socket.state.lobby).run(_allowance(socket))


def _call(name: str) -> Callable[[Request], Awaitable[object]]:
    @wraps(call := calls.CALLS[name])
    async def answer(request: Request) -> object:
        body = await _body(request, calls.most_bytes(name))
        # A summary waits for its table, whose plugin may hang.
        async with nullcontext() if name == "summary" else _allowance(request).one_at_a_time:
            return await call(request.state.lobby, body)

    return answer


def _api(
    answer: Callable[[Request], Awaitable[object]],
) -> Callable[[Request], Awaitable[Response]]:
    @wraps(answer)
    async def endpoint(request: Request) -> Response:
        try:
            _allowance(request).spend()
            status, body = 200, await answer(request)
        except Exception as error:
            told = messages.told(error)
            usual = 400 if isinstance(error, PinochleError) else 500
            status, body = _STATUS.get(told["code"], usual), {"error": told}
        return Response(messages.write(body), status, media_type="application/json")

    return endpoint


async def _body(request: Request, most: int) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > most:
                break  # The call refuses it.
    except ClientDisconnect:
        raise PinochleError("The message was cut short. Send it again.", "bad_message") from None
    return body


def _allowance(connection: HTTPConnection) -> Allowance:
    return _allowance_of(connection.client.host if connection.client else "")


@lru_cache(maxsize=10_000)
def _allowance_of(address: str) -> Allowance:
    return Allowance()

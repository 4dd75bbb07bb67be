"""The server's routes. The docstring of each endpoint is its entry in the reference."""

import mimetypes
from collections.abc import Awaitable, Callable
from functools import lru_cache, wraps
from pathlib import Path

from anyio import to_thread
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from pinochle_rules import PinochleError
from pinochle_rules.table import editing, limits, messages, trial, uploads
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.rulebook import described
from pinochle_rules.table.sockets import Visit

_STATIC = Path(__file__).parent / "static"
_STATUS = {"too_large": 413, "too_fast": 429, "too_many_tables": 503, "cannot_save": 503}
# Windows may have it as plain text, which a browser will not run.
mimetypes.add_type("text/javascript", ".js")


def routes() -> list[BaseRoute]:
    return [
        Route("/", _first_page),
        Route("/table", _table_page),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Route("/api/offer", _api(_offer)),
        Route("/api/rules", _api(_rules), methods=["POST"]),
        Route("/api/edit", _api(_edit), methods=["POST"]),
        Route("/api/score", _api(_score), methods=["POST"]),
        Route("/api/files", _api(_files), methods=["POST"]),
        Route("/api/summary", _api(_summary), methods=["POST"]),
        Route("/api/tables", _api(_tables), methods=["POST"]),
        WebSocketRoute("/api/socket", _socket),
    ]


async def _first_page(_: Request) -> Response:
    """The first page, on which people choose rules and players and start a table."""
    return FileResponse(_STATIC / "start.html")


async def _table_page(_: Request) -> Response:
    """The page of a table. A link is `/table#SECRET`, and the secret decides what it shows."""
    return FileResponse(_STATIC / "table.html")


async def _offer(request: Request, lobby: Lobby) -> object:
    """Lists what this server offers. It needs no secret.

    The reply has the variants and presets as `starts`, and the rules files of `real_tables`. `fits`
    has the variants that each house rule fits, and `schema` is the JSON Schema of a rules file.
    `bots` describes each bot, and `url` is the address for friends, or null.
    """
    return lobby.house.rulebook.offer | {"url": request.state.url}


async def _rules(request: Request, lobby: Lobby) -> object:
    """Checks and describes a set of rules. It takes an `AboutRules`, and needs no secret.

    The reply has the rules in full, as an object in `rules` and as text in `toml`. It also has
    their `sides`, the values of their `melds`, any `warnings`, and the `look` that a state has.
    `description` is the rules in words, as a tree: each node is a text, or a list of an HTML tag
    and its children.
    """
    given = messages.read(await _body(request), messages.AboutRules).rules
    book = lobby.house.rulebook
    return await _in_turn(request, lambda: described(book.read(given)))


async def _edit(request: Request, lobby: Lobby) -> object:
    """Changes the text of a rules file and keeps its comments. It takes an `Edit`, and no secret.

    The reply has the new `text`, the same as an object in `given`, and in `base` the rules that it
    starts from. `usual` has what each option of a house rule comes to when it is left out.
    `made` is how many of the changes were dealt with: the server stops after a second, and
    the client sends the rest again. `problem` is null, or the error of a change that failed or of
    rules that cannot be played. If they can be played, the reply also has all that `POST
    /api/rules` gives, the `form` that a score sheet's state has, and `samples` of deals to try.

    `own_rules` has each `[rule.NAME]`, playable or not: its `keys`, and whether it `is_inherited`.
    `terms` has what such a rule can refer to in the rest of the rules: their `melds`, `words`,
    `verbs`, `facts`, `phases` and `plugins`.
    """
    edit = messages.read(await _body(request), messages.Edit)
    return await _in_turn(request, lambda: editing.edited(lobby.house.rulebook, edit))


async def _score(request: Request, lobby: Lobby) -> object:
    """Scores one deal as the first of a game, and keeps nothing. It takes a `Trial`, and no secret.

    The reply has the result `with` the table's own rules, and `without` them. Each has the `row`,
    `ledgers`, `winners`, `end_reason` and `final_payments` of a score sheet, or else an error as
    `refusal`. Counters are ignored where a fact says that the deal is not counted.
    """
    wanted = messages.read(await _body(request), messages.Trial)
    return await _in_turn(request, lambda: trial.tried(lobby.house.rulebook, wanted))


async def _files(request: Request, lobby: Lobby) -> object:
    """Says what kind of file the body is. It takes the file's bytes, and needs no secret.

    The reply has the file's `text`, a `kind` of `rules`, `game` or `sheet`, and a `warning` if the
    file is not Unicode. For a game or a sheet it also has `names`, `sides`, `scores`, `winners` and
    `look`.
    """
    data = await _body(request, limits.FILE_BYTES)
    return await _in_turn(request, lambda: uploads.opened(lobby.house.rulebook, data))


async def _summary(request: Request, lobby: Lobby) -> object:
    """Says how a table stands, without joining it. It takes a `Join` with any link's secret.

    The reply has `kind`, `title`, `names`, `sides`, `look`, `game` and `results`, as a state does.
    It also has the current game's `scores`, `winners`, `end_reason` and `ledgers`, and the number
    of `deals` scored. A `closed` table has only its `kind` and a `notice`.
    """
    table, _ = await lobby.find(messages.read(await _body(request), messages.Join).secret)
    return await table.summary()


async def _tables(request: Request, lobby: Lobby) -> object:
    """Starts a table. It takes a `NewTable`, and needs no secret.

    The reply has the id of the `table`, and the secrets `host`, `onlooker` and `seats`. In `seats`,
    a bot's seat has null. For a score sheet that list is empty.
    """
    body = await _body(request, most := 2 * limits.FILE_BYTES)  # JSON makes a record longer.
    wanted = messages.read(body, messages.NewTable, most)
    if wanted.record is None:
        limits.check_size(body, limits.MESSAGE_BYTES)
    limits.check_size(wanted.record or "", limits.FILE_BYTES)
    return await lobby.start(wanted, _allowance(request).one_at_a_time)


async def _in_turn(request: Request, job: Callable[[], object]) -> object:
    return await to_thread.run_sync(job, limiter=_allowance(request).one_at_a_time)


async def _socket(socket: WebSocket) -> None:
    """The WebSocket of a table. A client sends a `Join`, and then its requests."""
    await Visit(socket, socket.state.lobby).run(_allowance(socket))


def _api(
    answer: Callable[[Request, Lobby], Awaitable[object]],
) -> Callable[[Request], Awaitable[Response]]:
    @wraps(answer)
    async def endpoint(request: Request) -> Response:
        try:
            _allowance(request).spend()
            status, body = 200, await answer(request, request.state.lobby)
        except Exception as error:
            told = messages.told(error)
            usual = 400 if isinstance(error, PinochleError) else 500
            status, body = _STATUS.get(told["code"], usual), {"error": told}
        return Response(messages.write(body), status, media_type="application/json")

    return endpoint


async def _body(request: Request, most: int = limits.MESSAGE_BYTES) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            limits.check_size(body := body + chunk, most)
    except ClientDisconnect:
        raise PinochleError("The message was cut short. Send it again.", "bad_message") from None
    return body


def _allowance(connection: HTTPConnection) -> limits.Allowance:
    return _allowance_of(connection.client.host if connection.client else "")


@lru_cache(maxsize=10_000)
def _allowance_of(address: str) -> limits.Allowance:
    return limits.Allowance()

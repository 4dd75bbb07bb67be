"""A web back end that keeps nothing in memory: each request loads its game from SQLite.

    python back_end.py DATABASE [RULES]

POST /games {"people": [0, 2]} starts a game, and gives a secret path for each of those seats. Bots
have the rest. GET PATH gives that seat's view and events. POST PATH {"text": "26", "revision": 4}
makes a move, and POST PATH {"undo": true, "revision": 8} takes one back.
"""

import secrets
import signal
import sqlite3
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from multiprocessing import get_context
from threading import Thread
from typing import Any
from wsgiref.simple_server import make_server
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec

from pinochle_rules import Game, IllegalAction, NotationError, PinochleError, Rules, View, bots

TABLE = "CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, revision INTEGER, record TEXT)"
STALE = partial(IllegalAction, "The game has moved on. Look at it again.", "stale")
NO_CTRL_C = (signal.SIGINT, signal.SIG_IGN)
rules_from = cache(Rules.from_toml)


class Request(msgspec.Struct):
    people: tuple[int, ...] = (0,)
    text: str = ""
    undo: bool = False
    revision: int = -1


def think(rules: str, view: str) -> str:
    """Runs in another process, which never gets more than the JSON of one seat."""
    return str(bots.get("heuristic").choose(View.loads(view, rules=rules_from(rules))))


class App:
    def __init__(self, database: str, rules: Rules) -> None:
        self.database, self.rules, self.rules_text = database, rules, rules.to_toml()
        self.thinkers = ProcessPoolExecutor(1, get_context("spawn"), signal.signal, NO_CTRL_C)

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> list[bytes]:
        try:
            size = min(int(environ.get("CONTENT_LENGTH") or 0), 10_000)
            body = environ["wsgi.input"].read(size) if size > 0 else b""
            request = msgspec.json.decode(body, type=Request) if body else None
            with closing(sqlite3.connect(self.database)) as db, db:  # An error saves nothing.
                db.execute(TABLE)
                status, reply = "200 OK", self.answer(db, environ["PATH_INFO"], request)
        except (IllegalAction, NotationError) as error:  # It goes only to the seat that asked.
            status, reply = "409 Conflict", error.to_dict()
        except PinochleError as error:  # It may tell of cards or files, so it is only logged.
            print(error, file=sys.stderr)
            status, reply = "500 Internal Server Error", {"code": error.code}
        except (ValueError, RecursionError) as error:
            status, reply = "400 Bad Request", {"code": "bad_request", "message": str(error)}
        start(status, [("Content-Type", "application/json")])
        return [msgspec.json.encode(reply)]

    def answer(self, db: sqlite3.Connection, path: str, request: Request | None) -> Any:
        if path == "/games" and request:
            game, name = Game(self.rules), secrets.token_hex(8)
            seats = {game.view(seat).seat for seat in request.people}  # A wrong one is refused.
            game.meta["seats"] = {f"/{name}/{secrets.token_urlsafe()}": seat for seat in seats}
            self.let_bots_move(game)
            db.execute("INSERT INTO games VALUES (?, ?, ?)", (name, game.revision, game.dumps()))
            return game.meta["seats"]
        name = path[1:].partition("/")[0]
        row = db.execute("SELECT record FROM games WHERE id = ?", (name,)).fetchone()
        if not row or path not in (game := Game.loads(row[0], rules=self.rules)).meta["seats"]:
            raise ValueError("No seat has that path.")
        seat, loaded = game.meta["seats"][path], game.revision
        if request:
            self.move(game, seat, request)
            self.let_bots_move(game)
            save = "UPDATE games SET revision = ?, record = ? WHERE id = ? AND revision = ?"
            if not db.execute(save, (game.revision, game.dumps(), name, loaded)).rowcount:
                raise STALE()
        events = [event.to_dict() for event in game.events(seat)]
        return {"view": game.view(seat).to_dict(), "events": events}

    def move(self, game: Game, seat: int, request: Request) -> None:
        view, people = game.view(seat), game.meta["seats"].values()
        if request.revision != view.revision:  # First, as the text was meant for an older view.
            raise STALE()
        if not request.undo:
            game.apply(*view.read(request.text), seat=seat)
            return
        # The library takes back any move. Which may be taken back is the app's to say.
        turns = [x.seat for x in game.history if x.deal == view.deal_number and x.seat in people]
        if turns[-1:] != [seat] or game.is_over:
            raise IllegalAction("Only the last person to move in this deal may.", "too_late")
        game.undo(seat=seat)

    def let_bots_move(self, game: Game) -> None:
        while game.to_act is not None and game.to_act not in game.meta["seats"].values():
            view = game.view(game.to_act).dumps()
            game.apply(self.thinkers.submit(think, self.rules_text, view).result())


if __name__ == "__main__":
    try:
        app = App(sys.argv[1], Rules.load(sys.argv[2] if sys.argv[2:] else "four_partnership"))
    except (IndexError, PinochleError) as error:
        sys.exit(str(error) if sys.argv[1:] else __doc__)
    with app.thinkers, make_server("127.0.0.1", 0, app) as server:
        for each in (signal.SIGINT, signal.SIGTERM):  # Finish the request, and stop the bots too.
            signal.signal(each, lambda *_: Thread(target=server.shutdown).start())
        print("Port", server.server_port, flush=True)
        server.serve_forever()

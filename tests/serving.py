"""A real `pinochle serve` on loopback, and a client that speaks to it as a page does."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from pinochle_rules.table import games, links
from pinochle_rules.table.rulebook import Rulebook
from pinochle_rules.table.server.house import ServerHouse
from pinochle_rules.table.server.processes import Workers
from pinochle_rules.table.server.store import SqliteStore

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
PATIENCE = 30
# Shortens the pauses that let a person look, but not the timeouts. No two clicks count as one.
HURRY = """
const wait = setTimeout;
window.setTimeout = (then, ms) => wait(then, ms > 10_000 ? ms : ms / 30);
Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() * 1000 });
Object.defineProperty(UIEvent.prototype, 'detail', { value: 1 });
"""
# Drawing the address bar's menus is half the cost of a new window. This list replaces Playwright's,
# so it also has those of its own that keep the browser quiet and off the network.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,AimEnabled,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch"
)
CHROMIUM_FLAGS = [f"--disable-features={_FEATURES_OFF}"]
_COMMAND = [sys.executable, "-P", "-m", "pinochle_rules", "serve"]


def house_of(store, tasks=None):
    """The server's, for a test that has no port."""
    return ServerHouse(store, Rulebook([]), 0, Workers([]), tasks)


class Tables:
    """What both hosts can do. Each has `make`, `link` and `join`."""

    def table(self, rules="four_partnership", bots=(None,) * 4, **more):
        rules = {"extends": rules} if isinstance(rules, str) and "=" not in rules else rules
        players = [{"name": name, "bot": bot} for name, bot in zip(NAMES, bots, strict=False)]
        return self.make({"rules": rules, "players": players} | more)

    def carry_on(self, game, bots=None):
        """Open the record of a game, or a score sheet, at a new table."""
        bots = bots or [None] * len(game.names)
        players = [{"name": name, "bot": bot} for name, bot in zip(game.names, bots, strict=True)]
        return self.make({"record": game.dumps(), "players": players})


class Server(Tables):
    def __init__(self, folder):
        self.folder, self.db, self.port, self.process = folder, folder / "tables.db", 0, None
        self.clients = []

    def lay(self, game, bots):
        """Store a game before the server starts. Return its secrets."""
        host, name = links.new_host(), os.urandom(8).hex()
        with closing(SqliteStore(self.db, 99)) as store:
            store.add(games.saved(name, game, bots), links.of_table(name, host, len(bots)))
        seats = [links.guest(host, seat) for seat in range(len(bots))]
        return {"host": host, "seats": seats, "onlooker": links.guest(host, None)}

    def start(self, *flags, pause=0, path=None):
        """It takes the same port as before. `path` has packages to count as installed."""
        flags = ["--port", self.port, "--db", self.db, "--pause", pause, *flags]
        folders = [str(each) for each in (path, os.environ.get("PYTHONPATH")) if each]
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*_COMMAND, *map(str, flags)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], found[1]
        return self

    def stop(self, way):
        """With "kill", or the name of a signal."""
        if way == "kill":
            self.process.kill()
        else:
            self.process.send_signal(signal.Signals[way])

    def kill(self):
        if self.process and not self.process.stdout.closed:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
        self.close_clients()

    def close_clients(self):
        while self.clients:
            self.clients.pop().close()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def fetch(self, route, body=None, **headers):
        """The status, the headers and the body, which is read as JSON if it is that."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            reply = build_opener(ProxyHandler({})).open(Request(self.url + route, data, headers))
        except HTTPError as error:
            reply = error
        with reply:
            read = json.loads if "json" in reply.headers["content-type"] else bytes.decode
            return reply.status, reply.headers, read(reply.read())

    def make(self, wanted):
        status, _, made = self.fetch("/api/tables", wanted)
        assert status == 200, made
        return made

    def link(self, secret):
        return f"{self.url}/table#{secret}"

    def socket(self, **options):
        address = f"ws://127.0.0.1:{self.port}/api/socket"
        self.clients.append(socket := connect(address, proxy=None, max_queue=None, **options))
        return socket.__enter__()

    def join(self, secret):
        return Client(self.socket(), secret)


class Client:
    def __init__(self, socket, secret):
        self.socket, self.heard, self.asked, self.state = socket, [], 0, None
        socket.send(json.dumps({"secret": secret}))
        self.hear()

    @property
    def view(self):
        return self.state["view"]

    def hear(self):
        self.heard.append(message := json.loads(self.socket.recv(PATIENCE)))
        self.state = message if message["type"] == "state" else self.state
        return message

    def until(self, holds):
        while not holds(self.state):
            self.hear()
        return self.state

    def send(self, kind, **fields):
        self.asked += 1
        self.socket.send(json.dumps({"type": kind, "id": self.asked, **fields}))
        return self.asked

    def reply(self, number):
        while (message := self.hear()).get("id") != number:
            assert message["type"] == "state", message
        return message

    def ask(self, kind, **fields):
        reply = self.reply(self.send(kind, **fields))
        assert "error" not in reply, reply
        return reply["result"]

    def refused(self, kind, **fields):
        return self.reply(self.send(kind, **fields))["error"]

    def act(self, *actions):
        """Take the actions, or else the first that is legal, and wait to see it done."""
        actions = actions or self.view["legal_actions"][:1]
        done = self.ask("act", actions=actions, revision=self.view["revision"])["revision"]
        self.until(lambda state: state["view"]["revision"] >= done)
        return done

    def play_until(self, holds):
        while not holds(self.until(lambda x: holds(x) or x["view"]["legal_actions"])):
            self.act()

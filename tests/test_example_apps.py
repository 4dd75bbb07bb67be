"""Runs the example apps as their users would."""

import asyncio
import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import cycle

import pytest

from helpers import EXAMPLES
from pinochle_rules import Game, ScoreSheet


def run(name, *arguments, typed=""):
    command = [sys.executable, "-X", "utf8", EXAMPLES / f"{name}.py", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=60)


@pytest.fixture
def one_deal(tmp_path):
    (file := tmp_path / "short.toml").write_text('variant = "three_player"\ngame.max_deals = 1')
    return file


def test_the_game_loop_explains_a_refusal_and_plays_to_the_end(one_deal):
    done = run("game_loop", one_deal, typed="bid 1\nhello\n" + "1\n" * 40)
    assert (done.returncode, done.stderr) == (0, "")
    for words in ("You can't bid 1", '"hello" is not an action', "Seat 1 is dealt 15 cards."):
        assert words in done.stdout
    assert "game goes to" in done.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    "name", ["game_loop", "table_host", "score_keeper", "back_end", "in_german"]
)
def test_rules_that_are_not_there_get_one_line(name, tmp_path):
    done = run(name, *[tmp_path / "sheet"] * (name in ("score_keeper", "back_end")), "two_players")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_the_score_keeper_corrects_and_resumes_a_sheet(tmp_path):
    file = tmp_path / "sheet.toml"
    first = """meld S AS TS KS QS JS
        add bidder=0 bid=28 meld=12,6 counters=17,8
        add bidder=1 bid=30 counters=1,1
        add bidder=one
        add bidder=1 bid=40 meld=6,9 outcome=conceded"""
    said = run("score_keeper", file, typed=first).stdout
    for words in ("That melds 15", "the counters add up to 2", "score a deal: lists go by side"):
        assert words in said
    assert ScoreSheet.load(file).scores == (35, -26)
    again = "adjust 0 -10 a renege\nremove 2\nreplace 1 bidder=0 bid=28 meld=150,6 counters=17,8"
    assert run("score_keeper", file, typed=again).stdout.splitlines()[-2:] == [
        "  2   157    14  a renege -10 | ",
        "The game goes to side 0",
    ]


class Client:
    """Plays at random, and drops its connection now and then, perhaps just as it has moved."""

    def __init__(self, port, token):
        self.port, self.token, self.rng = port, token, random.Random(token)
        self.events, self.view, self.connections = [], None, 0

    async def play(self):
        while not (self.view and self.view["winners"]):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
            with closing(writer):
                self.connections += 1
                send(writer, token=self.token, since=len(self.events))
                for _ in range(7):
                    if self.hear(json.loads(await reader.readline()), writer):
                        break

    def hear(self, message, writer):
        if "error" in message:
            assert message["error"] == "stale"
            return False
        self.events += message["events"]
        self.view = view = message["view"]
        if view["legal_actions"]:
            for _ in range(2):  # A double click.
                send(
                    writer, action=self.rng.choice(view["legal_actions"]), revision=view["revision"]
                )
        return view["winners"]


def send(writer, **message):
    writer.write(json.dumps(message).encode() + b"\n")


async def answer_to(port, *lines):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    with closing(writer), suppress(ConnectionError):
        writer.write(b"\n".join([*lines, b""]))
        async for line in reader:
            if error := json.loads(line).get("error"):
                return error
    return None


def test_the_host_plays_two_tables_through_reconnects_and_bad_input(one_deal):
    command = [sys.executable, EXAMPLES / "table_host.py", one_deal, one_deal]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    async def play(port, tokens):
        hello = json.dumps({"token": tokens[0]}).encode()
        assert await answer_to(port, b'{"token": "guess"}') == "bad_token"
        assert await answer_to(port, b"\xff") == "bad_message"
        assert await answer_to(port, hello, b'{"x":' + b"[" * 20_000) == "bad_message"
        assert await answer_to(port, hello, b'{"action": 5}') == "bad_message"
        assert await answer_to(port, hello, b'{"action": "pass", "revision": 0}') == "out_of_turn"
        assert await answer_to(port, hello, b"x" * 200_000) is None
        clients = [Client(port, token) for token in tokens]
        await asyncio.wait_for(asyncio.gather(*(each.play() for each in clients)), 60)
        return clients

    with subprocess.Popen(command, text=True, **pipes) as host:
        try:
            port, *tables = [host.stdout.readline().split()[1:] for _ in range(3)]
            clients = asyncio.run(play(int(port[0]), [*tables[0], *tables[1]]))
        finally:
            host.terminate()
        assert host.stderr.read() == ""
    for place, client in enumerate(clients):
        assert client.connections > 2
        assert client.events == client.view["events"]
        hands = [each["seat"] for each in client.events if each["type"] == "hand" and each["cards"]]
        assert hands == [place % 3]


def ask(port, path, request=None):
    """The status and the JSON of one request to the back end."""
    body = request if isinstance(request, bytes | None) else json.dumps(request).encode()
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET" if request is None else "POST", path, body)
        reply = connection.getresponse()
        return reply.status, json.load(reply)


@contextmanager
def back_end(*arguments):
    command = [sys.executable, EXAMPLES / "back_end.py", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as server:
        try:
            yield partial(ask, int(server.stdout.readline().split()[1]))
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.mark.slow
def test_two_back_ends_share_one_game_with_bots_and_take_backs(one_deal, tmp_path):
    database = tmp_path / "games.db"
    with back_end(database, one_deal) as one, back_end(database, one_deal) as other:
        _, seats = one("/games", {"people": [1, 2]})
        first, second = sorted(seats, key=seats.get)
        start = other(first)[1]["view"]
        assert (start["seat"], start["to_act"], start["revision"]) == (1, 1, 0)
        assert one(second, {"text": "p", "revision": 0})[1]["code"] == "out_of_turn"
        assert one(first, {"text": "30", "revision": 0})[1]["view"]["bid"] == 30
        assert one(first, {"text": "30", "revision": 0})[1]["code"] == "stale"
        assert one("/games", {"people": [9]})[1]["code"] == "bad_seat"
        assert other(first, {"undo": True, "revision": 0})[1]["code"] == "stale"
        assert other(first, {"undo": True, "revision": 1})[1]["view"] == start | {"revision": 2}

        one(first, {"text": "p", "revision": 2})
        assert other(second, {"text": "bid 1", "revision": 3})[1]["code"] == "below_minimum"
        view = other(second, {"text": "99", "revision": 3})[1]["view"]
        assert (view["passed"], view["revision"]) == ([1, 0], 5)  # The bot has moved.
        assert one(first, {"undo": True, "revision": 5})[1]["code"] == "too_late"
        view = one(second, {"undo": True, "revision": 5})[1]["view"]
        assert (view["passed"], view["bid"], view["to_act"]) == ([1], None, 2)

        for server in cycle((one, other)):
            if view["is_over"]:
                break
            path = first if view["to_act"] == 1 else second
            view = server(path)[1]["view"]
            status, reply = server(path, {"text": "1", "revision": view["revision"]})
            assert status == 200, reply
            view = reply["view"]
        hands = [x["seat"] for x in one(first)[1]["events"] if x["type"] == "hand" and x["cards"]]
        assert (len(view["sheet"]), hands) == (1, [1])
        for path, body in ((first[:-1], None), ("/", None), (first, b"\xff"), (first, b"[" * 9999)):
            assert one(path, body)[0] == 400
    with back_end(database, "two_player") as changed:
        assert changed(first) == (500, {"code": "wrong_rules"})
    with closing(sqlite3.connect(database)) as db:
        ((record,),) = db.execute("SELECT record FROM games")
    assert Game.loads(record).meta == {"seats": seats}


@pytest.mark.slow
def test_the_benchmark_runs():
    command = [sys.executable, EXAMPLES.parent / "benchmarks", "--rounds=1"]
    said = subprocess.check_output([*command, "--only=copies", "--only=samples"], text=True)
    assert said.count("two_player") == 4

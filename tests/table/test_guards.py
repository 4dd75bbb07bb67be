"""Other sites, bad messages, and the limits."""

import itertools
import json
import socket
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from pinochle_rules import PinochleError, RulesError
from pinochle_rules.table import limits
from pinochle_rules.table.rulebook import Rulebook, described
from pinochle_rules.table.server import addresses, allowance
from pinochle_rules.table.server.guard import Guard
from serving import Server

RULES = {"rules": {"variant": "two_player"}}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server.start("--url", "HTTPS://Cards.example:443/")
    server.kill()
    assert server.log == ""


@pytest.fixture(scope="module")
def rulebook():
    return Rulebook([])


def error(reply):
    status, _, body = reply
    return status, body["error"]["code"]


@pytest.mark.parametrize("route", ["/", "/table", "/static/game.js", "/api/offer", "/nowhere"])
def test_every_reply_has_a_policy_that_allows_nothing_from_elsewhere(shared, route):
    policy = shared.fetch(route)[1]["Content-Security-Policy"]
    sources = {word for rule in policy.split("; ") for word in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_neither_write_nor_open_a_socket(shared, origin):
    for route in ("/api/rules", "/api/tables"):
        assert error(shared.fetch(route, RULES, Origin=origin)) == (403, "wrong_origin")
    with pytest.raises(InvalidStatus) as caught:
        shared.socket(origin=origin)
    assert json.loads(caught.value.response.body)["error"]["code"] == "wrong_origin"


def test_the_servers_own_names_pass_and_a_rebound_name_does_not(shared):
    assert shared.fetch("/api/rules", RULES, Origin=shared.url)[0] == 200
    assert shared.fetch("/api/rules", RULES, Origin="https://cards.example")[0] == 200
    assert shared.fetch("/api/offer", Host="cards.example")[2]["url"] == "https://cards.example"
    rebound = {"Host": "evil.example", "Origin": "http://evil.example"}
    assert error(shared.fetch("/api/rules", RULES, **rebound)) == (403, "wrong_origin")


def test_a_name_with_other_letters_is_known_as_a_browser_sends_it():
    url = addresses.origin("https://Bücher.example")
    headers = [(b"host", b"xn--bcher-kva.example"), (b"origin", b"https://xn--bcher-kva.example")]
    scope = {"type": "http", "method": "POST", "headers": headers}
    assert Guard(None, "127.0.0.1", url)._objection(scope) is None
    assert Guard(None, "127.0.0.1", None)._objection(scope)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        "[" * 20_000,
        b"\xff",
        '{"type": "act"}',
        '{"type": "act", "actions": [], "revision": 0}',
        '{"type": "act", "actions": ["pass"], "revision": 0, "seat": 1}',
        '{"type": "act", "actions": ["\\ud800"], "revision": 0}',
        '{"type": "undo"}',
    ],
    ids=lambda message: ascii(message[:50]),
)
def test_a_bad_message_is_refused_and_the_socket_goes_on(shared, message):
    seat = shared.join(shared.table()["seats"][0])
    seat.socket.send(message)
    assert seat.reply(0)["error"]["code"] == "bad_message"
    assert seat.act() == 1


def test_a_long_message_is_refused_in_words_and_a_flood_ends_the_socket(shared):
    long = "x" * (limits.MESSAGE_BYTES + 1)
    assert error(shared.fetch("/api/rules", {"rules": long})) == (413, "too_large")
    seat = shared.join(shared.table()["seats"][0])
    assert "32,768 bytes" in seat.refused("act", actions=[long], revision=0)["message"]
    seat.socket.send(long * 5)
    with pytest.raises(ConnectionClosed, match="1009"):
        seat.hear()


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ([{"name": "Ann"}], "for 2 players, not 1"),
        ([{"name": "Ann"}, {"name": " Ann "}], 'Two players are called "Ann"'),
        ([{"name": "Ann"}, {"name": " "}], "player 2 must be from 1 to 24"),
        ([{"name": "Ann"}, {"name": "x" * 25}], "player 2 must be from 1 to 24"),
        ([{"name": "\u202eAnn"}, {"name": "Bo"}], "player 1 must be"),
        ([{"name": "Ann"}, {"name": "Bo", "bot": "serch"}], 'Did you mean "search"?'),
    ],
)
def test_players_who_cannot_sit_down_are_refused(shared, players, words):
    status, _, body = shared.fetch("/api/tables", RULES | {"players": players})
    assert status == 400
    assert words in body["error"]["message"]


def test_the_limits_on_tables_pages_and_rate(server):
    made = server.start("--max-tables", 1).table()
    players = [{"name": "Ann"}, {"name": "Bo"}]
    assert error(server.fetch("/api/tables", RULES | {"players": players})) == (
        503,
        "too_many_tables",
    )
    for _ in range(limits.PAGES_A_LINK):
        assert server.join(made["onlooker"]).state
    assert server.join(made["onlooker"]).heard[0]["error"]["code"] == "too_many_pages"

    host = server.join(made["host"])
    numbers = [host.send("forfeit") for _ in range(10 * allowance.AT_ONCE)]
    codes = [host.reply(number)["error"]["code"] for number in numbers]
    assert {*codes[: allowance.AT_ONCE]} == {"wrong_link"}
    assert "too_fast" in codes
    replies = (error(server.fetch("/api/rules", b"")) for _ in numbers)
    assert (429, "too_fast") in replies


def test_an_allowance_fills_again(monkeypatch):
    clock = itertools.chain([0.0] * (allowance.AT_ONCE + 2), [1 / allowance.A_SECOND])
    monkeypatch.setattr(allowance, "monotonic", lambda: next(clock))
    bucket = allowance.Allowance()
    for _ in range(allowance.AT_ONCE):
        bucket.spend()
    with pytest.raises(PinochleError, match="20 requests a second"):
        bucket.spend()
    bucket.spend()


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("deck.copies = 6", "deck.copies"),
        ("game.max_deals = 201", "game.max_deals"),
        ("auction.maximum = 5000", "auction.maximum"),
        ("game.target = 999999999999", "game.target"),
        ("auction = {minimum = 0xffffffffff, maximum = 0xffffffffff}", "auction.minimum"),
        (
            "".join(f'meld.custom.m{x} = {{kind="k", value=1, cards="AS"}}\n' for x in range(13)),
            "meld.custom",
        ),
    ],
    ids=lambda each: each[:14],
)
def test_rules_too_heavy_for_a_shared_server_are_refused(rulebook, text, key):
    with pytest.raises(RulesError, match=f"allows at most .* Lower {key}"):
        rulebook.read(f'variant = "four_partnership"\n{text}')


@pytest.mark.parametrize(
    "text",
    [
        'extends = "FOLDER/bait.toml"',
        'extends = "bait.toml"',
        'extends = "bait"',
        'variant = "bait"',
        'variant = "two_player"\nmeld.table = "FOLDER/bait.toml"',
        'variant = "two_player"\nplugins.bait = {}',
        'variant = "two_player"\nplugins."FOLDER/bait.py" = {}',
    ],
)
def test_pasted_rules_read_no_file_and_import_nothing(rulebook, text, tmp_path, monkeypatch):
    for name in ("bait", "bait.toml"):
        (tmp_path / name).write_text('variant = "two_player"')
    (tmp_path / "bait.py").write_text("raise SystemExit('imported')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(RulesError):
        rulebook.read(text.replace("FOLDER", tmp_path.as_posix()))
    assert "bait" not in sys.modules


def test_keys_that_are_slow_to_read_are_refused_unread(rulebook):
    assert rulebook.read(f'# {"." * 80}\nvariant = "two_player"').players == 2
    with pytest.raises(RulesError, match="line 2: a key is nested more than 32 deep"):
        rulebook.read(f'variant = "two_player"\n{"a." * 900}b = 1')


def test_the_words_of_rules_have_no_markup_of_a_users(rulebook):
    name = "<img src=x> [a](b) **c** &amp;"
    words = described(rulebook.read({"variant": "two_player", "name": name}))["description"]
    assert words[0] == ["h1", name]


def test_a_port_that_is_taken_and_a_bad_url_are_one_line(run):
    cause = "" if sys.platform == "win32" else "(Address already in use"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = run(f"serve --port {taken.getsockname()[1]}", 2)
    assert said.endswith(f"{cause}). Give another --port or --host.\n")
    assert "with no path" in run("serve --url https://cards.example/pinochle", 2)


def test_it_listens_on_loopback_unless_told_otherwise(shared):
    ports = psutil.Process(shared.process.pid).net_connections()
    assert {each.laddr.ip for each in ports if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("usual", "order"), [("192.168.1.7", (1, 0)), ("172.28.0.1", (0, 1)), (None, (0, 1))]
)
def test_friends_get_the_address_of_the_default_route_first(monkeypatch, usual, order):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.28.0.1",
        "Wi-Fi": "192.168.1.7",
    }
    found = {x: [SimpleNamespace(family=socket.AF_INET, address=y)] for x, y in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    probe = MagicMock()
    probe.__enter__().getsockname.return_value = (usual, 50000)
    probe.__enter__().connect.side_effect = None if usual else OSError("no route")
    probe.__exit__.return_value = False
    monkeypatch.setattr(socket, "socket", lambda *_: probe)
    listener = SimpleNamespace(family=socket.AF_INET, getsockname=lambda: ("0.0.0.0", 80))
    urls = ("http://172.28.0.1:80", "http://192.168.1.7:80")
    assert addresses.urls_of(listener) == ("http://127.0.0.1:80", [urls[x] for x in order])

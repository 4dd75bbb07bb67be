"""Each command at a terminal that is not UTF-8, into a closed pipe, and with hostile text."""

import os
import shlex
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest

from helpers import finish_deal, rule, table
from pinochle_rules import Game, Rules, ScoreSheet
from pinochle_rules.cli.commands import app

COMMAND = [sys.executable, "-m", "pinochle_rules"]
HOSTILE = "Zoë ♠ \x1b[2J \x9b31m \u202e [bold]"
LINES = [
    "demo club.toml --bot random",
    "play --resume game.toml",
    "meld KS QS --rules club.toml",
    "rules club.toml",
    "list",
    "replay game.toml",
    "review game.toml --seat 0 --workers 1 --report page.html",
    "advise --rules club.toml --seat 1 --hand 'AKQJ9S AKQJ9H AKD' 'turned 9C'",
    "check club.toml --games 1",
    "simulate club.toml --deals 2 --workers 1 --bot random",
    "compare club.toml two_player --deals 2 --workers 1 --bot random",
    "schema view",
    "new-plugin lucky",
]


@pytest.fixture
def folder(tmp_path):
    rules = table("two_player", name=HOSTILE, game={"max_deals": 2})
    (tmp_path / "club.toml").write_text(rules.to_toml(), encoding="utf-8")
    finish_deal(game := Game(rules, seed=HOSTILE, names=[HOSTILE, "Bo"]))
    game.save(tmp_path / "game.toml")
    return tmp_path


@pytest.fixture
def closed():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def start(line, folder, out=subprocess.PIPE, err=subprocess.PIPE, **more):
    env = {key: x for key, x in os.environ.items() if key != "PYTHONUNBUFFERED"}
    env |= {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    command = [*COMMAND, *shlex.split(line)]
    return subprocess.Popen(
        command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=err, **more
    )


def finish(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err


def test_every_command_is_tried():
    names = {*app.list_commands(None)}
    assert names == {line.split()[0] for line in LINES} | {"serve", "publish"}  # These come below.


@pytest.mark.slow
@pytest.mark.parametrize("line", LINES)
def test_a_command_prints_where_there_is_only_ascii(folder, line):
    status, out, err = finish(start(line, folder))
    assert (status, err, bool(out), out.isascii(), b"\x1b" in out) == (0, b"", True, True, False)


@pytest.mark.slow
@pytest.mark.parametrize("line", [*LINES, "--help", "--version", "rules --toml"])
def test_a_command_ends_quietly_into_a_closed_pipe(folder, closed, line):
    assert finish(start(line, folder, out=closed)) == (0, None, b"")


@pytest.mark.posix
def test_publishing_tells_of_a_folder_in_ascii(folder):
    (folder / HOSTILE).write_text("")
    status, _, err = finish(start(f"publish --out '{HOSTILE}'", folder))
    assert (status, b"is not a site" in err, err.isascii(), b"\x1b" in err) == (
        2,
        True,
        True,
        False,
    )


@pytest.mark.slow
def test_the_server_serves_with_nobody_reading(folder, closed):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server, page = start(f"serve --port {port}", folder, out=closed), b""
    try:
        while not page and server.poll() is None:
            try:
                with urlopen(f"http://127.0.0.1:{port}/", timeout=30) as reply:
                    page = reply.read()
            except OSError:
                time.sleep(0.1)
    finally:
        server.terminate()
    assert (finish(server)[2], b"<html" in page) == (b"", True)


def test_bad_input_keeps_its_status_with_both_pipes_closed(folder, closed):
    assert finish(start("meld XX", folder, out=closed, err=closed))[0] == 2


@pytest.mark.posix
def test_output_that_was_closed_from_the_start(folder):
    process = start("meld AS", folder, out=None, preexec_fn=lambda: os.close(1))
    assert finish(process) == (0, None, b"")


@pytest.mark.posix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")  # noqa: PTH110
def test_a_full_disk_is_a_message(folder):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        status, _, err = finish(start("meld AS", folder, out=full))
    assert (status, err.count(b"\n"), b"No space left" in err) == (2, 1, True)


def test_what_may_be_printed_has_no_control_character():
    variant = rule("odd")
    vars(variant).update(vars(table("two_player").all_plugins[0].code), __doc__=HOSTILE, name="odd")
    rules = table("odd", [variant], name=HOSTILE)
    game, sheet = Game(rules, names=[HOSTILE, "Bo"]), ScoreSheet(rules, names=[HOSTILE, "Bo"])
    texts = [rules.describe(), rules.to_toml(), game.dumps(), sheet.dumps()]
    texts += map(repr, (rules, game, sheet))
    assert [text for text in texts if not text.replace("\n", "").isprintable()] == []
    assert Rules.from_toml(rules.to_toml(), plugins=[variant]).name == HOSTILE

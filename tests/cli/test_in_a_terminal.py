"""Real processes on a pseudo-terminal of 80 by 24, read through a terminal emulator."""

import os
import re
import shlex
import signal
import sys

import pexpect
import psutil
import pyte
import pytest

from helpers import table
from pinochle_rules import Game

pytestmark = [pytest.mark.slow, pytest.mark.posix]

MAIN = "from pinochle_rules.cli import main; main()"
HAND = "AS TS KS QS JS AH 9H KD 9D AC JC 9C"


class Terminal:
    def __init__(self, line, folder, **variables):
        env = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **variables}
        for name in {"COLUMNS", "LINES", "NO_COLOR"} - {*variables}:
            env.pop(name, None)
        self.screen = pyte.Screen(80, 24)
        self.process = pexpect.spawn(
            sys.executable,
            ["-c", MAIN, *shlex.split(line)],
            60,
            cwd=folder,
            env=env,
            dimensions=(24, 80),
            # Tests that a shell runs in the background would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.process.delaybeforesend = None
        self._stream, self.raw = pyte.ByteStream(self.screen), b""

    def wait_for(self, pattern=rb"\n(\x1b\[\?2004h)?> "):
        """Return what is then on the screen. By default, wait for the prompt."""
        self.process.expect(pattern)
        new = self.process.before + (b"" if pattern is pexpect.EOF else self.process.after)
        self.raw += new
        self._stream.feed(new)
        return "\n".join(line.rstrip() for line in self.screen.display)

    def type(self, line):
        self.process.sendline(line)
        return self.wait_for()

    def end(self):
        shown = self.wait_for(pexpect.EOF)
        assert b"Traceback" not in self.raw
        return self.process.wait(), shown

    def cell(self, words):
        """The first character of the last place where some words stand."""
        row = max(n for n, line in enumerate(self.screen.display) if words in line)
        return self.screen.buffer[row][self.screen.display[row].index(words)]


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def start(line, **variables):
        opened.append(Terminal(line, tmp_path, **variables))
        return opened[-1]

    yield start
    for each in opened:
        each.process.close(force=True)


def test_a_deal_is_played_with_the_table_in_sight_and_goes_on_after_ctrl_c(terminal, tmp_path):
    Game(table(), seed=7, deals=[HAND], names=["South", "West", "North", "East"]).save(
        tmp_path / "g.toml"
    )
    at = terminal("play --resume g.toml")
    assert "A♠ T♠ K♠ Q♠ J♠  A♥ 9♥  K♦ 9♦  A♣ J♣ 9♣" in at.wait_for()
    assert (at.cell("A♥").fg, at.cell("A♠").fg) == ("red", "default")
    assert "You can't bid 200: " in at.type("200")
    assert re.search("Hint: (bid|pass)", at.type("hint"))
    at.type("60")
    at.type("spades")
    shown = at.type("9c jc 9d")
    while "Deal 2" not in shown:
        for label in ("Score", "Bid     60 by South", "Trump   ♠ spades", "Trick", "Hand"):
            assert f"\n{label}" in shown.rpartition("── Deal 1")[2]
        shown = at.type("1")
    assert "The bid of 60 by South and North is not made." in shown

    at.process.sendintr()
    status, last = at.end()
    assert (status, "pinochle play --resume g.toml" in last) == (0, True)
    again = terminal("play --resume g.toml").wait_for()
    assert again.rpartition("── Deal 2")[2].strip() == shown.rpartition("── Deal 2")[2].strip()


@pytest.mark.parametrize("way", ["end of input", "SIGTERM", "SIGHUP"])
def test_however_a_sitting_ends_the_game_is_saved(terminal, tmp_path, way):
    at = terminal("play two_player --seed 1", NO_COLOR="1")
    at.wait_for()
    at.type("1")
    at.process.sendeof() if way == "end of input" else at.process.kill(signal.Signals[way])
    assert "pinochle play --resume pinochle-game.toml" in at.end()[1]
    assert Game.load(tmp_path / "pinochle-game.toml").deal.tricks
    assert b"\x1b" not in at.raw


def test_ctrl_c_in_the_lab_gives_the_figures_so_far_and_leaves_no_worker(terminal):
    at = terminal("simulate --deals 1000000 --workers 2")
    assert "Playing deals" in at.wait_for(rb"[1-9]\d*/1000000")
    workers = psutil.Process(at.process.pid).children()
    at.process.sendintr()
    status, _ = at.end()
    assert status == 130
    assert re.search(rb"Stopped early: these figures are for \d+ of 1,000,000 deals", at.raw)
    assert b"Winning bid" in at.raw
    psutil.wait_procs(workers, timeout=5)
    assert len(workers) >= 2
    assert not [x for x in workers if x.is_running() and x.status() != psutil.STATUS_ZOMBIE]

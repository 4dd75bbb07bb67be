"""A command never destroys what it did not make."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from helpers import finish_deal, table
from pinochle_rules import Game, PinochleError, RecordError, ScoreSheet
from pinochle_rules.cli import main
from pinochle_rules.cli.output import command_line
from pinochle_rules.table.server.store import SqliteStore

STORED = Path(__file__).parents[1] / "stored" / "format_1"
COMMAND = [sys.executable, "-m", "pinochle_rules"]
SHORT = 'variant = "two_player"\ngame.max_deals = 1\n'
DEMO = "demo short.toml --bot random --seed 1"
USERS_OWN = {
    "notes": b"Ann owes Bo 5.",
    "blank lines": b"\n\n",
    "rules with a seed": b'variant = "two_player"\n[plugins.lucky]\nseed = 7\n',
    "rules in Shift-JIS": 'name = "、"\nvariant = "two_player"'.encode("shift_jis"),
    "database": (STORED / "tables.db").read_bytes(),
    "score sheet": ScoreSheet(table()).dumps().encode(),
    "another program's": b"format = 1\nseed = 7\n",
    "web page": b"<!doctype html>\n<title>Our club</title>",
}


@pytest.fixture(autouse=True)
def short_rules(tmp_path):
    (tmp_path / "short.toml").write_text(SHORT)


@pytest.mark.parametrize("kind", USERS_OWN)
@pytest.mark.parametrize(
    "line",
    [
        f"{DEMO} --save",
        "check --save",
        "play --save",
        "compare short.toml short.toml --report",
        f"review {STORED}/records/forfeit.toml --report",
    ],
    ids=lambda line: line.split()[0],
)
def test_a_file_of_the_users_is_left_as_it_is(run, kind, line):
    mine = Path("link.html" if sys.platform == "win32" else "mine")
    mine.write_bytes(USERS_OWN[kind])
    if sys.platform != "win32":
        Path("link.html").symlink_to(mine)
    assert "another path" in run(f"{line} link.html", 2)
    assert mine.read_bytes() == USERS_OWN[kind]


@pytest.mark.parametrize("text", ["x", SHORT])
def test_it_is_not_made_a_database_either(tmp_path, text):
    (file := tmp_path / "mine").write_text(text)
    with pytest.raises(PinochleError, match="Give --db another path"):
        SqliteStore(file, 99)
    assert file.read_text() == text


@pytest.mark.parametrize("old", [STORED / "failure.toml", STORED / "records/forfeit.toml", None])
def test_an_empty_file_or_a_record_is_replaced_unless_it_is_read_only(run, old):
    (file := Path("old.toml")).write_bytes(before := old.read_bytes() if old else b"")
    file.chmod(0o444)
    assert "it is read-only" in run(f"{DEMO} --save old.toml", 2)
    assert file.read_bytes() == before
    file.chmod(0o640)
    mode = file.stat().st_mode
    run(f"{DEMO} --save old.toml")
    assert (Game.load(file).seed, file.stat().st_mode) == ("1", mode)


def test_a_report_of_either_kind_is_replaced(run):
    Game(table()).save("game.toml")
    compare = "compare short.toml short.toml --deals 2 --workers 1 --bot random"
    pages = []
    for line in (compare, "review game.toml --workers 1", compare):
        run(f"{line} --report page.html")
        pages.append(Path("page.html").read_bytes())
    assert pages[0] != pages[1] != pages[2]


@pytest.mark.posix
@pytest.mark.parametrize(("name", "mode"), [("/dev/stdout", "a"), ("/dev/fd/1", "w")])
def test_standard_output_is_added_to(tmp_path, name, mode):
    (log := tmp_path / "log").write_text("Earlier.\n")
    with log.open(mode) as out:
        subprocess.run([*COMMAND, *DEMO.split(), "--save", name], cwd=tmp_path, stdout=out)
    assert log.read_text().startswith("Earlier.\n" * (mode == "a") + "format = 1\n")
    assert "Deal 1: South deals." in log.read_text()


class Typist:
    """Standard input. A step that is a function runs while the terminal waits at its prompt."""

    def __init__(self, *steps):
        self.steps = iter(steps)

    def isatty(self):
        return False

    def readline(self):
        while callable(step := next(self.steps, "")):
            step()
        return step and f"{step}\n"


@pytest.fixture
def resume(run, monkeypatch):
    Game(table("two_player"), seed=7, dealer=1).save("game.toml")

    def resume(*steps, status=0):
        monkeypatch.setattr("sys.stdin", Typist(*steps))
        return run("play --resume game.toml", status)

    return resume


def play_on_elsewhere():
    finish_deal(game := Game.load("game.toml"))
    game.save("game.toml")
    shutil.copyfile("game.toml", "theirs")


@pytest.mark.parametrize("before", [[], ["1"]])
def test_closing_an_idle_terminal_loses_no_move_of_another(resume, before):
    assert resume(*before, play_on_elsewhere).endswith("--resume game.toml\n")
    assert Path("game.toml").read_bytes() == Path("theirs").read_bytes()
    assert not Path("pinochle-game.toml").exists()


def test_two_terminals_that_both_move_keep_both_games(resume):
    said = resume(play_on_elsewhere, "2", "1")
    assert "has been changed from elsewhere" in said
    assert said.endswith("--resume pinochle-game.toml\n")
    assert Path("game.toml").read_bytes() == Path("theirs").read_bytes()
    assert [turn.seat for turn in Game.load("pinochle-game.toml").history].count(0) == 2


@pytest.mark.parametrize("other", [Game(table(), seed=1).dumps(), "My notes."])
def test_a_game_whose_file_has_become_something_else_goes_to_a_new_one(resume, other):
    resume("1", lambda: Path("game.toml").write_text(other))
    assert Path("game.toml").read_text() == other
    assert Game.load("pinochle-game.toml").history


def test_a_game_that_has_no_file_is_still_saved_at_every_turn(run, monkeypatch):
    """So a console that is closed, which on Windows gives no time to save, loses nothing."""
    saved = []

    def look():
        saved.append(Game.load("pinochle-game.toml").revision)

    monkeypatch.setattr("sys.stdin", Typist(look, "1", look))
    run("play short.toml --seed 1")
    assert 0 < saved[0] < saved[1]
    monkeypatch.setattr("sys.stdin", Typist(*["1"] * 99))
    assert "The game goes to" in run("play short.toml --seed 1")
    assert sorted(x.name for x in Path().iterdir()) == ["pinochle-game.toml", "short.toml"]


def test_a_read_only_game_goes_on_in_a_new_file(resume):
    Path("game.toml").chmod(0o444)
    assert "game.toml cannot be written. This game now goes to pinochle-game.toml" in resume("1")
    assert (Game.load("game.toml").revision, Game.load("pinochle-game.toml").revision > 0) == (0, 1)


def test_with_nowhere_to_write_the_record_is_printed(resume, monkeypatch, capsys):

    def refuse(*_):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr("os.mkdir", refuse)
    monkeypatch.setattr("sys.stdin", Typist("1", "1"))
    monkeypatch.setattr("sys.argv", ["pinochle", "play", "--resume", "game.toml"])
    with pytest.raises(SystemExit, match="2"):
        main()
    out, err = capsys.readouterr()
    assert "record is printed above" in err
    assert [x.seat for x in Game.loads(out[out.index("format = 1") :]).history].count(0) == 2
    assert not Path("pinochle-game.toml").exists()


def test_the_next_save_clears_what_a_kill_has_left(tmp_path):
    (game := Game(table(), seed=1)).save(file := tmp_path / "game.toml")
    killed = "import os, sys, pinochle_rules.files as f; os.fsync = lambda _: os._exit(9);"
    subprocess.run([sys.executable, "-c", f"{killed} f.write_text(sys.argv[1], 'x')", file])
    (left,) = tmp_path.glob(".*")
    assert Game.load(file).dumps() == game.dumps()
    os.utime(left, (0, 0))  # Or the save would wait two seconds for its owner.
    game.save(file)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["game.toml", "short.toml"]


def test_saves_of_one_file_at_once_all_succeed(tmp_path):
    games, file = [Game(table(), seed=seed) for seed in range(24)], tmp_path / "game.toml"
    with ThreadPoolExecutor(4) as threads:
        [*threads.map(lambda game: game.save(file), games)]
    assert file.read_text() in [game.dumps() for game in games]
    with pytest.raises(RecordError, match="cannot be written"):
        games[0].save("/dev/fd/987")


@pytest.mark.parametrize(
    ("platform", "quoted"),
    [("linux", r"'C:\My games\a&b.toml'"), ("win32", r'"C:\My games\a&b.toml"')],
)
def test_a_command_to_copy_is_quoted_for_the_systems_shell(monkeypatch, platform, quoted):
    monkeypatch.setattr("sys.platform", platform)
    line = command_line("play", "--resume", r"C:\My games\a&b.toml")
    assert line == f"pinochle play --resume {quoted}"


@pytest.mark.parametrize("line", [DEMO, "check short.toml --games 1"])
def test_an_unfinished_game_is_not_replaced(run, line):
    game = Game(table(), seed=1)
    finish_deal(game)
    game.save("ours.toml")
    assert "is an unfinished game" in run(f"{line} --save ours.toml", 2)
    assert Path("ours.toml").read_text() == game.dumps()


def test_a_finished_game_and_the_record_of_a_broken_law_are(run):
    (game := Game(table(), seed=1)).forfeit(0)
    game.save("over.toml")
    shutil.copyfile(STORED / "failure.toml", "failure.toml")
    for file in ("over.toml", "failure.toml"):
        run(f"{DEMO} --save {file}")
        assert Game.load(file).rules.variant == "two_player"

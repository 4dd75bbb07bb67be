"""Runs the examples of the README and the manual, and holds the reference to the code."""

import inspect
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import reference
import tomli

from helpers import table
from pinochle_rules import Hooks, View, lab
from pinochle_rules.envs import Features
from pinochle_rules.lab.measures import LABELS
from pinochle_rules.table import limits
from pinochle_rules.table.server import allowance, processes, sockets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = sorted(ROOT.glob("docs/reference/**/*.md"))
PROGRAMS = {
    # With -c, the current folder is on the path. See install_here.
    "pinochle": [sys.executable, "-c", "from pinochle_rules.cli import main; main()"],
    "pytest": [sys.executable, "-m", "pytest"],
}
SLOW_PAGES = ("README", "tutorial", "lab", "calls", "testing", "rules-files", "phases")
WITH_EXAMPLES = [
    pytest.param(page, marks=[pytest.mark.slow] if page.stem in SLOW_PAGES else [])
    for page in PAGES
    if re.search("```(python|console)", page.read_text("utf-8"))
]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def run_python(code, scope, capsys):
    """Run a block. The comment after a print is what it must print."""
    exec(code, scope)
    promised = re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE)
    assert capsys.readouterr().out.splitlines() == promised


def run_console(session, monkeypatch):
    """Run each command. "..." in what follows it stands for any text."""
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        line, _, promised = step.partition("\n")
        program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            continue
        done = subprocess.run(
            [*PROGRAMS[program], *arguments], capture_output=True, encoding="utf-8"
        )
        pattern = re.escape(promised).replace("\\.\\.\\.\\\n", ".*").replace("\\.\\.\\.", "\\S*")
        assert re.fullmatch(pattern, done.stdout + done.stderr, re.DOTALL), done
        assert program != "pytest" or done.returncode == 0, done


def install_here(pyproject):
    """Stand in for `pip install -e .`. Commands run with this folder on their path."""
    entries = tomli.loads(pyproject)["project"]["entry-points"]["pinochle_rules"]
    (info := Path("here-1.dist-info")).mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: here\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in entries.items()]
    (info / "entry_points.txt").write_text("\n".join(["[pinochle_rules]", *lines]))


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("COLUMNS", "80")
    scope = {"__name__": "__main__"}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if file := re.match(r"# ([\w/]+\.(?:py|toml))(, at the end|, in part)?\n", code):
            with Path(file[1]).open("a" if file[2] else "w", encoding="utf-8") as out:
                out.write(code)
        if code == "pip install -e .\n" or (file and file[1] == "pyproject.toml"):
            install_here(Path("pyproject.toml").read_text("utf-8"))
        elif language == "toml":
            run_console(f"$ pinochle rules {file[1]}\n# ...\n", monkeypatch)
        elif language == "python" and not file:
            run_python(code, scope, capsys)
        elif language == "console":
            run_console(code, monkeypatch)


@pytest.mark.parametrize("page", PAGES + REFERENCE, ids=lambda page: page.name)
def test_links_lead_somewhere_in_the_plain_files(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        text = "" if target.is_dir() else target.read_text("utf-8", errors="replace")
        headings = re.findall(r"^#+ (.*)$", text.lower(), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", x).replace(" ", "-") for x in headings
        ]


def test_the_readme_leads_to_every_page():
    linked = {*re.findall(r"\]\((docs/[^)#]*)", PAGES[0].read_text("utf-8"))}
    pages = [each for each in PAGES[1:] + REFERENCE if each.parent.name != "api"]
    assert {each.relative_to(ROOT).as_posix() for each in pages} <= linked


def test_the_generated_pages_are_current():
    stale = [
        path.name for path, text in reference.pages().items() if path.read_text("utf-8") != text
    ]
    assert stale == [], "Run: make docs"


@pytest.mark.parametrize("hook", [name for name in vars(Hooks) if name.startswith("pinochle_")])
def test_a_hook_says_when_it_runs_and_what_it_is_given_and_has_an_example(hook):
    spec = getattr(Hooks, hook)
    assert "Runs " in spec.__doc__
    assert all(f"`{name}`" in spec.__doc__ for name in [*inspect.signature(spec).parameters][1:])
    entry = read("reference/hooks.md").split(f"### {hook}\n")[1].split("###")[0]
    assert "\nSee [" in entry


def test_the_published_schema_is_current():
    assert json.loads(read("view.schema.json")) == View.json_schema()


def test_each_part_of_an_observation_and_each_measure_is_described():
    assert {*Features(table()).parts} <= {*re.findall(r"`(\w+)`", Features.__doc__)}
    assert {*LABELS} <= {*re.findall(r"`(\w+)`", inspect.getsource(lab.results))}


def test_the_tables_limits_are_stated():
    page = read("table.md")
    for words in (
        f"| {limits.MESSAGE_BYTES:,} bytes",
        f"| {allowance.AT_ONCE} at once, and then {allowance.A_SECOND} a second",
        f"one link | {limits.PAGES_A_LINK} |",
        f"sheet | {limits.SHEET_ROWS} |",
        f"a table | {limits.GAMES_A_TABLE} |",
        f"| {limits.FILE_BYTES:,} bytes",
        f"takes {processes.SECONDS_TO_THINK} seconds",
        f"| {sockets.SECONDS_TO_JOIN} seconds",
    ):
        assert words in page


def test_the_page_that_the_manual_shows_is_the_example_that_is_tested():
    (shown,) = re.findall(r"```html\n(.*?)```", read("publishing.md"), re.DOTALL)
    assert " ".join(shown.split()) in " ".join(read("../examples/club_page.html").split())

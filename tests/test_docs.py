"""Runs the examples of the README and the manual, and holds their lists to the code."""

import inspect
import json
import re
import shlex
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from typing import get_args

import pytest
import tomli

import pinochle_rules
from helpers import HOUSE_RULES, PRESETS, VARIANTS, table
from pinochle_rules import Hooks, Rules, View, lab, testing
from pinochle_rules.cli.serve import serve
from pinochle_rules.envs import Features
from pinochle_rules.lab.measures import LABELS
from pinochle_rules.table import limits, messages
from pinochle_rules.table.routes import routes
from pinochle_rules.testing import LAWS
from surface import members_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {
    "pinochle": [sys.executable, "-c", "from pinochle_rules.cli import main; main()"],
    "pytest": [sys.executable, "-m", "pytest"],
}
WITH_EXAMPLES = [
    pytest.param(page, marks=[pytest.mark.slow] * (page.stem in ("README", "tutorial", "lab")))
    for page in PAGES
    if re.search("```(python|console)", page.read_text())
]


def read(name):
    return (ROOT / "docs" / name).read_text()


def takes_its(function, arguments):
    listed = inspect.signature(eval(f"lambda {arguments}: None")).parameters
    real = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    assert list(listed.values()) == [each.replace(annotation=each.empty) for each in real]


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
        done = subprocess.run([*PROGRAMS[program], *arguments], capture_output=True, text=True)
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
    monkeypatch.setenv("COLUMNS", "80")
    scope = {"__name__": "__main__"}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL):
        if file := re.match(r"# ([\w/]+\.(?:py|toml))(, at the end|, in part)?\n", code):
            with Path(file[1]).open("a" if file[2] else "w") as out:
                out.write(code)
        if code == "pip install -e .\n" or (file and file[1] == "pyproject.toml"):
            install_here(Path("pyproject.toml").read_text())
        elif language == "toml":
            run_console(f"$ pinochle rules {file[1]}\n# ...\n", monkeypatch)
        elif language == "python" and not file:
            run_python(code, scope, capsys)
        elif language == "console":
            run_console(code, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        text = "" if target.is_dir() else target.read_text(errors="replace")
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]


def test_every_option_is_listed_with_its_default():
    rows = re.findall(r"^\| `(\w+\.\w+)` \| `(.*?)` \|", read("options.md"), re.MULTILINE)
    listed = {key: tomli.loads(f"value = {value}")["value"] for key, value in rows}
    defaults = {}
    for variant in VARIANTS[:3]:
        for name, keys in table(variant).to_dict().items():
            if isinstance(keys, dict):
                defaults |= {f"{name}.{key}": value for key, value in keys.items() if value != {}}
    assert listed == defaults


@pytest.mark.parametrize("hook", [name for name in vars(Hooks) if name.startswith("pinochle_")])
def test_a_hook_is_documented_with_an_example_that_ships_and_uses_it(hook):
    spec = getattr(Hooks, hook)
    row = rf"^\| `{hook}\((.*?)\)` \| (\w+).* \| .+ \| \[\w+\]\((.+)\) \|$"
    ((arguments, kind, example),) = re.findall(row, read("hooks.md"), re.MULTILINE)
    assert "Runs " in spec.__doc__
    assert all(f"`{name}`" in spec.__doc__ for name in arguments.split(", ") if name)
    assert arguments == ", ".join([*inspect.signature(spec).parameters][1:])
    assert kind == ("first" if spec.pinochle_rules_spec["firstresult"] else "every")
    assert example.startswith(("../plugins/", "../variants/", "../examples/"))
    assert re.search(rf"@hookimpl.*\n(@only.*\n)? *def {hook}\(", read(example))


def test_the_catalogue_has_every_house_rule_with_its_traits_and_defaults():
    page = read("house-rules.md")
    rows = re.findall(r"^\| \[`(\w+)`\]\S+ \| (.*?) \|(.*?)\|", page, re.MULTILINE)
    assert sorted(name for name, _, _ in rows) == sorted(HOUSE_RULES)
    sections = [re.findall(r"^\| \[`(\w+)`\]", x, re.MULTILINE) for x in page.split("\n## ")]
    schema = Rules.json_schema()["properties"]["plugins"]["properties"]
    by_part = groupby(schema, lambda name: schema[name]["x-part"])
    assert [sorted(x) for x in sections if x] == [[*names] for _, names in by_part]
    for name, traits, options in rows:
        tables = [table(variant, [name]) for variant in VARIANTS if variant in HOUSE_RULES[name]]
        assert traits == (", ".join(tables[0].plugins[0].fits) or "all")
        listed = tomli.loads("\n".join(re.findall("`(.*?)`", options)))
        assert listed == tables[0].to_dict()["plugins"][name]
    assert all(f"| `{name}` |" in page or f"## {name}\n" in read("games.md") for name in PRESETS)


def test_every_law_is_listed():
    listed = re.findall(r"^\| `(\w+)` \|", read("testing.md").split("###")[0], re.MULTILINE)
    assert listed == list(LAWS)


def test_the_testing_functions_are_listed_with_the_arguments_they_take():
    rows = re.findall(r"^\| `(\w+)\((.*?)\)` \|", read("testing.md"), re.MULTILINE)
    assert len(rows) == 6
    for name, arguments in rows:
        takes_its(getattr(testing, name), arguments)


def test_the_published_schema_is_current():
    assert json.loads(read("view.schema.json")) == View.json_schema()


@pytest.mark.parametrize("name", ["Rules", "Game", "View", "Event", "ScoreSheet"])
def test_the_reference_has_each_member_with_its_arguments(name):
    kind = getattr(pinochle_rules, name)
    rows = read("api.md").split(f"\n## {name}\n")[1].split("| Member |")[1].split("\n\n")[0]
    cells = " ".join(re.findall(r"^\| (.*?) \|", rows, re.MULTILINE))
    listed = dict(re.findall(r"`(\w+)(\(.*?\))?`", cells))
    assert listed.keys() == {each for each in members_of(kind) if not each.startswith("_")}
    for member, arguments in listed.items():
        if inspect.isfunction(code := getattr(kind, member, None)) or inspect.ismethod(code):
            takes_its(code, arguments[1:-1])


def test_each_part_of_an_observation_is_described():
    listed = re.findall(r"`(\w+)`", read("rl.md").split("| Part |")[1])
    assert set(Features(table()).parts) <= set(listed)


def test_the_lab_is_listed_with_its_arguments_fields_and_measures():
    page = read("lab.md")
    rows = re.findall(r"^\| `(\w+)\((.*?)\)` \| A `(\w+)`(.*)", page, re.MULTILINE)
    assert len(rows) == 3
    for name, arguments, result, described in rows:
        takes_its(getattr(lab, name), arguments)
        assert {*getattr(lab, result).__annotations__} == {*re.findall(r"`(\w+)`", described)}
    assert {*lab.__all__, *LABELS} <= {*re.findall(r"`(\w+)[`(]", page)}


def test_the_table_is_listed_with_its_flags_routes_requests_and_limits():
    page = read("table.md")
    flags = re.findall(r"^\| `--([\w-]+) ", page, re.MULTILINE)
    assert [x.replace("-", "_") for x in flags] == [*inspect.signature(serve).parameters]
    assert all(
        f" {x.path}" in page or f"`{x.path}" in page for x in routes() if x.path != "/static"
    )
    requests = re.findall(r"^\| `(\w+)` \|", page.split("| Request |")[1], re.MULTILINE)
    assert {*requests} == {x.__struct_config__.tag for x in get_args(messages.AnyRequest)}
    for words in (
        f"| {limits.MESSAGE_BYTES:,} bytes",
        f"| {limits.AT_ONCE} at once, and then {limits.A_SECOND} a second",
        f"one link | {limits.PAGES_A_LINK} |",
        f"sheet | {limits.SHEET_ROWS} |",
        f"a table | {limits.GAMES_A_TABLE} |",
        f"| {limits.FILE_BYTES:,} bytes",
        f"takes {limits.SECONDS_TO_THINK} seconds",
        f"| {limits.SECONDS_TO_JOIN} seconds",
    ):
        assert words in page

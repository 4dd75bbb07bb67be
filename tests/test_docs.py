"""Runs the examples of the README and the manual, and holds their lists to the code."""

import ast
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import tomli

from helpers import VARIANTS, table
from pinochle_rules import Hooks, Rules, View

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [page for page in PAGES if re.search("```(python|console)", page.read_text())]


def read(name):
    return (ROOT / "docs" / name).read_text()


def run_python(code, scope, capsys):
    """Run a block. The comment after a print is what it must print."""
    exec(code, scope)
    promised = re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE)
    assert capsys.readouterr().out.splitlines() == promised


def run_console(session):
    for step in session.split("$ pinochle ")[1:]:
        line, _, promised = step.partition("\n")
        command = [sys.executable, "-c", "from pinochle_rules.cli import main; main()"]
        done = subprocess.run([*command, *shlex.split(line)], capture_output=True, text=True)
        start, dots, _ = promised.partition("...\n")
        assert (done.stdout + done.stderr)[: len(start) if dots else None] == start


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "__main__"}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL):
        if file := re.match(r"# (\w+\.(py|toml))\n", code):
            Path(file[1]).write_text(code)
        if language == "toml":
            Rules.load(file[1])
        elif language == "python" and not file:
            run_python(code, scope, capsys)
        elif language == "console":
            run_console(code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = (page.parent / file if file else page).read_text()
        headings = re.findall(r"^#+ (.*)", target, re.MULTILINE)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]


def test_every_option_is_listed_with_its_default():
    rows = re.findall(r"^\| `(\w+\.\w+)` \| `(.*?)` \|", read("options.md"), re.MULTILINE)
    listed = {key: tomli.loads(f"value = {value}")["value"] for key, value in rows}
    defaults = {}
    for variant in VARIANTS:
        for name, keys in table(variant).to_dict().items():
            if isinstance(keys, dict):
                defaults |= {f"{name}.{key}": value for key, value in keys.items() if value != {}}
    assert listed == defaults


def test_every_hook_is_documented_and_listed():
    hooks = {name: spec for name, spec in vars(Hooks).items() if name.startswith("pinochle_")}
    assert all(spec.__doc__ for spec in hooks.values())
    rows = [line for line in read("plugins.md").splitlines() if line.startswith("|")]
    assert set(re.findall(r"`(pinochle_\w+)`", "".join(rows))) == set(hooks)


def test_every_error_code_is_listed():
    codes = set()
    for folder in ("core", "variants", "src/pinochle_rules/bots", "src/pinochle_rules/cli"):
        for file in (ROOT / folder).rglob("*.py"):
            for call in ast.walk(ast.parse(file.read_text())):
                name = getattr(getattr(call, "func", None), "id", "")
                if re.search("Error$|^(IllegalAction|Refusal|problem|_damaged|error|kind)$", name):
                    texts = [
                        str(each.value) for each in call.args if isinstance(each, ast.Constant)
                    ]
                    codes |= {text for text in texts if re.fullmatch(r"[a-z]+(_[a-z]+)+", text)}
    assert "must_follow" in codes
    assert codes <= set(re.findall(r"`(\w+)`", read("embedding.md").split("## Errors")[1]))


def test_the_published_schema_and_the_list_of_fields_are_current():
    schema = View.json_schema()
    assert json.loads(read("view.schema.json")) == schema
    section = read("embedding.md").split("## View")[1].split("## Events")[0]
    assert all(f"`{name}`" in section for name in schema["$defs"]["View"]["properties"])

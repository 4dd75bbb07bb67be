"""The command `pinochle publish`: what it refuses, what it replaces, and what it builds in."""

import gzip
import json
import os
import re
import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from pinochle_rules import Rules, load_plugin
from pinochle_rules.cli.publish import _as_text
from pinochle_rules.table.publishing import site as publishing

NO_CLUBS = '''"""Clubs are never trump."""
from pinochle_rules import hookimpl

@hookimpl
def pinochle_forbid(action):
    return "no clubs" if action == "trump C" else None
'''


def files_of(folder):
    files = [each for each in folder.rglob("*") if each.is_file()]
    return {x.relative_to(folder).as_posix(): x.read_bytes() for x in files}


def tools(monkeypatch, folder, **scripts):
    """Put only these programs on the path."""
    (folder := folder / "bin").mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


@pytest.mark.parametrize("name", ["site/index.html", "site/.notes", "site"])
def test_what_the_command_has_not_made_is_left_alone(run, tmp_path, name):
    (file := tmp_path / name).parent.mkdir(exist_ok=True)
    file.write_text("Mine")
    assert "site is not a site that pinochle publish has made" in run("publish --out site", 2)
    assert [each.read_text() for each in tmp_path.rglob("*") if each.is_file()] == ["Mine"]


@pytest.mark.skipif(os.name == "nt", reason="The programs are shell scripts.")
@pytest.mark.parametrize(
    ("scripts", "words"),
    [
        ({}, "This needs node. Install Node.js 20 or later, with its npm."),
        ({"node": "echo v22.1.0"}, "This needs npm. Install Node.js"),
        ({"node": "echo v16.2.0", "npm": ""}, "Node.js v16.2.0 is too old."),
        ({"node": "echo v22.1.0", "npm": "echo no route >&2; exit 1"}, "It said: no route"),
    ],
)
def test_a_tool_that_is_missing_or_fails_is_named(run, monkeypatch, tmp_path, scripts, words):
    tools(monkeypatch, tmp_path, **scripts)
    assert words in run("publish --out site", 2)
    assert not (tmp_path / "site").exists()


def test_a_site_that_cannot_be_put_in_place_changes_nothing(tmp_path):
    (tmp_path / ".git").mkdir()
    publishing._check_is_free(tmp_path)
    publishing._put(tmp_path, "table-00000000000a", {"a.js": b"old"}, {"index.html": b"old"})
    (tmp_path / "rules.html").mkdir()
    top = {"index.html": b"new", "rules.html": b"new"}
    with pytest.raises(IsADirectoryError):
        publishing._put(tmp_path, "table-00000000000b", {"a.js": b"new"}, top)
    assert files_of(tmp_path) == {"index.html": b"old", "table-00000000000a/a.js": b"old"}


def test_rules_past_the_tables_limits_are_refused_before_anything_is_fetched(run, tmp_path):
    (tmp_path / "long.toml").write_text('extends = "two_player"\ngame.max_deals = 500')
    assert "at most 200 deals in a game" in run("publish long.toml --out site", 2)


def test_rules_are_built_in_as_they_were_written_unless_they_need_another_file(tmp_path):
    (plugin := tmp_path / "no_clubs.py").write_text(NO_CLUBS)
    (base := tmp_path / "base.toml").write_text('# Ours\nextends = "binokel"\ngame.target = 900')
    (more := tmp_path / "more.toml").write_text('extends = "base.toml"\nname = "More"')
    plugins = [load_plugin(plugin), "misdeal"]
    texts = []
    for given in (str(base), str(more), "three_classic"):
        rules = Rules.load(given, plugins=plugins)
        texts.append(_as_text(given, rules, plugins))
        assert Rules.from_toml(texts[-1], available=plugins[:1]) == rules
    assert texts[0].startswith("# Ours\n")


@pytest.mark.slow
def test_a_site_is_replaced_and_has_its_plugins_and_nothing_of_this_machine(
    npm, published, run, install, tmp_path
):
    shutil.copytree(published.site, site := tmp_path / "site")
    (site / "CNAME.txt").write_text("cards.example.org")
    install("club_rules", NO_CLUBS, theirs="")
    (tmp_path / "ours.py").write_text(NO_CLUBS)
    rules = 'name = "<b>Ours</b>"\nextends = "three_classic"\n[plugins.theirs]'
    (tmp_path / "club.toml").write_text(rules)
    assert f"The site is in {site}." in run("publish club.toml --plugin ours.py --out site")

    files = files_of(site)
    (folder,) = {name.partition("/")[0] for name in files if "/" in name}
    assert (folder != published.build, files["CNAME.txt"]) == (True, b"cards.example.org")
    offer = json.loads(files[f"{folder}/offer.json"])
    assert offer["home"] == {"title": "<b>Ours</b>", "text": f"{rules}\n[plugins.ours]\n"}
    assert {"ours", "theirs"} <= {*offer["fits"]}
    page = files["rules.html"].decode()
    assert "<h1>&lt;b&gt;Ours&lt;/b&gt;</h1>" in page
    assert "<b>Theirs</b>: Clubs are never trump." in page
    assert not re.search(r"""(src|href)="(/|\w+:)""", page + files["index.html"].decode())

    code = gzip.decompress(files[f"{folder}/table.zip.pack"])
    assert not any("pinochle_rules/cli/" in name for name in ZipFile(BytesIO(code)).namelist())
    for private in (tmp_path.name, os.path.dirname(os.__file__)):  # noqa: PTH120
        assert not any(private.encode() in data for data in (code, *files.values()))
    assert sum(len(gzip.compress(data, 6)) for data in files.values()) <= 8_000_000


@pytest.mark.slow
def test_a_plugin_that_no_browser_can_run_is_refused_and_the_old_site_stays(
    npm, published, run, tmp_path
):
    shutil.copytree(published.site, site := tmp_path / "site")
    (tmp_path / "heavy.py").write_text(f"import numpy\n{NO_CLUBS}")
    said = run("publish --plugin heavy.py --out site", 2)
    assert said.startswith("These rules do not load in a browser.")
    assert "numpy" in said
    assert files_of(site) == files_of(published.site)

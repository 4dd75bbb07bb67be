import os
import re
import shlex
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from pinochle_rules.cli import main

pytest.register_assert_rewrite("browsing", "helpers", "serving", "sites")

_SLOW = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=30, derandomize=True, **_SLOW)
settings.register_profile("thorough", max_examples=200, **_SLOW)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption(
        "--all-tables",
        action="store_true",
        help="try every table under the laws, and every test in a browser on a site too",
    )


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("Windows lacks what it needs.")


def words_of(line):
    """As a shell splits them. On Windows, a backslash is part of a path."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if sys.platform == "win32" else words.escape
    return [*words]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in a new folder. Only bad input and warnings may write to standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["pinochle", *words_of(line)])
        with pytest.raises(SystemExit) as caught:
            main()
        out, err = capsys.readouterr()
        run.warnings = re.findall(r"^Warning: (.*)\n", err, re.MULTILINE)
        err = re.sub(r"(?m)^Warning: .*\n", "", err)
        assert (caught.value.code, bool(out), bool(err)) == (status, status != 2, status == 2), err
        return out or err

    return run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a one-module package whose entry points are given as name="attribute"."""
    monkeypatch.syspath_prepend(tmp_path)
    modules = []

    def install(package, source, group="pinochle_rules", **entry_points):
        (tmp_path / f"{package}.py").write_text(source)
        info = tmp_path / f"{package}-1.2.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.2\n")
        (info / "RECORD").write_text(f"{package}.py,,\n")
        lines = [f"{name} = {package}{at and ':'}{at}" for name, at in entry_points.items()]
        (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *lines]))
        # Import machinery caches a folder's listing by its time, which may not have ticked.
        os.utime(tmp_path, (len(modules), len(modules)))
        modules.append(package)

    yield install
    for package in modules:
        sys.modules.pop(package, None)

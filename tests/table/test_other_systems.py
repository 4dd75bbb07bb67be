"""What Windows, macOS and a family's router do to the server. Each is simulated."""

import mimetypes
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from pinochle_rules import table
from pinochle_rules.table.server import database
from pinochle_rules.table.server.guard import Guard
from pinochle_rules.table.server.routes import routes


def test_each_file_has_its_type_whatever_the_registry_says():
    files = [*Path(table.__file__).with_name("static").iterdir()]
    for file in files:
        mimetypes.add_type("text/plain", file.suffix)
    routes()
    assert {mimetypes.guess_type(file)[0] for file in files} == {
        "text/css",
        "text/html",
        "text/javascript",
        "image/png",
        "image/svg+xml",
    }


@pytest.mark.parametrize("machine", ["Oma-PC.fritz.box", "oma-pc", "oma-pc.local"])
def test_a_machine_answers_to_its_short_name_and_to_no_other_sites(monkeypatch, machine):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    guard = Guard(None, "0.0.0.0", None)
    asked = (machine.lower(), "oma-pc.local", "oma-pc", "oma-pc.example.org")
    assert [guard._is_ours(f"{name}:8000") for name in asked] == [True, True, True, False]


def test_a_write_goes_past_the_drives_cache(tmp_path):
    with closing(database.connect(tmp_path / "tables.db")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_windows_a_new_database_and_each_journal_are_its_users_alone(tmp_path, monkeypatch):
    file, ran = tmp_path / "tables.db", []
    monkeypatch.setattr(database, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("SYSTEMROOT", "Windows")
    monkeypatch.setattr(subprocess, "run", lambda x, **_: ran.append((x[1].exists(), *x[1:])))
    for _ in range(2):
        database.connect(file).close()
    flags = ("/inheritance:r", "/grant:r", f"{psutil.Process().username()}:F")
    journal = Path(f"{file}-journal")
    assert ran == [(True, each, *flags) for each in (file, journal, journal)]


@pytest.mark.posix
def test_on_macos_a_saved_file_goes_past_the_drives_cache_too(tmp_path, monkeypatch):
    from pinochle_rules.files import write_text

    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, what: asked.append(what))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    write_text(tmp_path / "file", "text")
    assert asked == [51]

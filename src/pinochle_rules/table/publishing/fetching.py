"""Fetches what a site runs on: Pyodide with npm, and the wheels with pip."""

import re
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

from pinochle_rules import PinochleError
from pinochle_rules.words import printable

PYODIDE = "pyodide@314.0.8"
_FOR_PYODIDE = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_LIBRARIES = (
    "chardet",
    "markdown-it-py",
    "msgspec",
    "pluggy",
    "segno",
    "tomli",
    "tomli-w",
    "tomlkit",
)
_NODE = 20


def check_tools() -> None:
    for tool in ("node", "npm"):
        if not shutil.which(tool):
            message = f"This needs {tool}. Install Node.js {_NODE} or later, with its npm."
            raise PinochleError(message, "no_tool")
    version = run("Node.js does not run", "node", "--version").strip()
    if not (major := re.match(r"v(\d+)", version)) or int(major[1]) < _NODE:
        message = f"Node.js {version} is too old. Install Node.js {_NODE} or later."
        raise PinochleError(printable(message), "no_tool")
    if not find_spec("pip"):
        message = f"This needs pip. Install it with: {sys.executable} -m ensurepip"
        raise PinochleError(printable(message), "no_tool")


def pyodide(folder: Path) -> None:
    """Its package is packed and not installed, so that no script of it runs."""
    folder.mkdir()
    failure = "npm cannot fetch Pyodide. Check the network, and npm's settings"
    run(failure, "npm", "pack", PYODIDE, "--prefer-offline", "--loglevel=error", cwd=folder)
    (packed,) = folder.glob("*.tgz")
    with tarfile.open(packed) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(file.read())


def libraries(folder: Path) -> None:
    flags = ("--quiet", "--no-compile", "--no-user", "--only-binary=:all:", f"--target={folder}")
    failure = "pip cannot fetch the wheels. Check the network, and pip's settings"
    run(failure, sys.executable, "-P", "-m", "pip", "install", *flags, *_FOR_PYODIDE, *_LIBRARIES)


def run(failure: str, tool: str, *arguments: str, cwd: Path | None = None) -> str:
    """What the tool prints. If it fails, `failure` is followed by its last words."""
    command = [shutil.which(tool) or tool, *arguments]  # On Windows, npm is npm.cmd.
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = [x for x in done.stderr.splitlines() if x.strip() and "complete log" not in x]
        said = " ".join(line.strip()[:200] for line in lines[-3:])
        raise PinochleError(printable(f"{failure}. It said: {said}"), "tool_failed")
    return done.stdout

"""The part of a build that needs the browser's own Python. It runs under Pyodide, in Node.js.

`/table` has the code, just as in a browser, and `/work` is the folder of the build.

It compiles the code now, as compiling is half of Pyodide's start. Large files are packed, since a
host may not compress them.
"""

import ast
import json
import py_compile
import sys
from collections.abc import Iterable, Iterator
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from pinochle_rules import PinochleError
from pinochle_rules.table import messages
from pinochle_rules.table.browser import host  # noqa: F401 (what it imports is in use)
from pinochle_rules.table.rulebook import Rulebook, described

_WORK, _TABLE = Path("/work"), Path("/table")
_NO_DOCSTRINGS: dict[str, Any] = {"optimize": 2}  # Python 3.11 has no such argument.


def main() -> None:
    """Write `prepared.json`, which has an `error` if the rules cannot be played here."""
    given = json.loads((_WORK / "given.json").read_bytes())
    try:
        book = Rulebook(given["plugins"])
        prepared = {"offer": book.offer, "described": described(book.read(given["rules"]))}
    except PinochleError as error:
        prepared = {"error": error.to_dict()}
    else:
        _archive("stdlib.zip", _standard_library())
        _archive("table.zip", _table(given["libraries"]))
    (_WORK / "prepared.json").write_bytes(messages.write(prepared))


def _standard_library() -> Iterator[tuple[str, bytes]]:
    """To compile modules is half of Pyodide's start, so those in use are compiled here.

    Source is smaller, so the rest stay that, without their comments and docstrings.
    """
    in_use = {getattr(module, "__file__", None) for module in sys.modules.values()}
    library = next(each for each in sys.path if each.endswith(".zip"))
    with ZipFile(library) as archive:
        for name in sorted(archive.namelist()):
            data = archive.read(name)
            if f"{library}/{name}" in in_use:
                yield f"{name}c", _compiled(data, name, keeps_docs="pyodide" in name)
            elif name.endswith(".py"):
                yield name, ast.unparse(ast.parse(data, **_NO_DOCSTRINGS)).encode()


def _table(libraries: list[str]) -> Iterator[tuple[str, bytes]]:
    """Only rules keep their source, as the words on their options are read from it."""
    for path in sorted(filter(Path.is_file, _TABLE.rglob("*"))):
        name, data = path.relative_to(_TABLE), path.read_bytes()
        top, part, *_ = (*name.parts, "")
        if path.is_relative_to(Path(__file__).parent):
            continue
        if path.suffix != ".py":
            yield str(name), data
        elif top in libraries:
            yield f"{name}c", _compiled(data, str(path), keeps_docs=False)
        elif top == "pinochle_rules" and part not in ("plugins", "variants"):
            yield f"{name}c", _compiled(data, str(path), keeps_docs=True)
        else:
            yield str(name), data
            yield cache_from_source(name), _compiled(data, str(path), keeps_docs=True)


def _compiled(source: bytes, name: str, keeps_docs: bool) -> bytes:
    (file := Path("/tmp/module.py")).write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    target, level = file.with_suffix(".pyc"), 0 if keeps_docs else 2
    py_compile.compile(str(file), str(target), name, True, level, unchecked)
    return target.read_bytes()


def _archive(name: str, files: Iterable[tuple[str, bytes]]) -> None:
    """It has no dates, so that a build repeats, and is compressed later as a whole."""
    with ZipFile(_WORK / name, "w") as archive:
        for path, data in files:
            archive.writestr(ZipInfo(path), data)

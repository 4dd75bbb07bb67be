"""Builds a site in a scratch folder, and then puts it in its place."""

import gzip
import json
import re
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from pinochle_rules import PinochleError, Rules
from pinochle_rules.table import limits
from pinochle_rules.table.messages import Json
from pinochle_rules.table.publishing import carrying, fetching, pages
from pinochle_rules.words import printable

_FOLDER = re.compile("table-[0-9a-f]{12}")
_DRAFT = "table-000000000000"
# A host may not compress these, or may give them a wrong type. The page unpacks them itself.
_PACKED = {
    "pyodide.wasm.pack": "pyodide/pyodide.asm.wasm",
    "stdlib.zip.pack": "stdlib.zip",
    "table.zip.pack": "table.zip",
}
# Not every host knows the type of .mjs.
_SCRIPTS = {"pyodide.js": "pyodide/pyodide.mjs", "pyodide.asm.js": "pyodide/pyodide.asm.mjs"}


def publish(
    out: Path,
    rules: Rules,
    text: str,
    *,
    is_own: bool,
    plugins: Sequence[str],
    pause: float,
    tell: Callable[[str], None],
) -> None:
    """`text` is the rules as they could be pasted. Unless they are `is_own`, no tile is added."""
    limits.check_rules(rules)
    limits.check_rules_size(text)
    try:
        _check_is_free(out)
        fetching.check_tools()
        with TemporaryDirectory() as scratch:
            work = Path(scratch)
            prepared = _prepared(work, rules, text, plugins, tell)
            title = prepared["described"]["look"]["title"]
            home = {"title": title, "text": text} if is_own else None
            offer = prepared["offer"] | {"url": None, "home": home}
            files = _files(work, offer, {"plugins": prepared["plugins"], "pause": pause})
        top_files = partial(pages.top_files, files, prepared["described"], is_own)
        folder = f"table-{_hash(files | top_files(folder=_DRAFT))}"
        _put(out, folder, files, top_files(folder=folder))
    except OSError as error:
        cause = f"{error.filename or out}: cannot be written ({error.strerror or error})."
        raise PinochleError(printable(f"{cause} Choose another --out."), "cannot_save") from None


def _check_is_free(out: Path) -> None:
    if not out.exists():
        return
    index = out / "index.html"
    if index.is_file() and pages.MARK.encode() in index.read_bytes():
        return
    # It may be an empty clone, or have the folder of a first build that was cut short.
    if not out.is_dir() or not all(
        x.name in (".git", ".DS_Store") or _FOLDER.fullmatch(x.name) for x in out.iterdir()
    ):
        message = f"{out} is not a site that pinochle publish has made, and is left as it is."
        advice = "Give --out a new or empty folder."
        raise PinochleError(printable(f"{message} {advice}"), "cannot_save")


def _prepared(
    work: Path, rules: Rules, text: str, plugins: Sequence[str], tell: Callable[[str], None]
) -> Json:
    tell("Fetching Pyodide and the wheels...")
    fetching.pyodide(work / "pyodide")
    fetching.libraries(code := work / "table")
    shutil.rmtree(code / "bin", ignore_errors=True)  # Its scripts name this machine's Python.
    libraries = [each.name for each in code.iterdir()]
    carrying.package(code)
    carrying.installed_plugins(code, rules)
    given = {"rules": text, "plugins": [*carrying.plugin_files(code, plugins)]}
    (work / "given.json").write_text(json.dumps(given | {"libraries": libraries}))
    tell("Compiling for the browser...")
    script = Path(__file__).with_name("prepare.mjs")
    fetching.run("Pyodide has failed under Node.js", "node", str(script), cwd=work)
    prepared: Json = json.loads((work / "prepared.json").read_bytes())
    if error := prepared.get("error"):
        cause = re.sub(r"/table/local-plugins/\d+/", "", error["message"])
        advice = "There a plugin has only its own code, pinochle_rules and the standard library."
        message = f"These rules do not load in a browser. {cause} {advice}"
        raise PinochleError(printable(message), error["code"])
    return prepared | given


def _files(work: Path, offer: Json, settings: Json) -> dict[str, bytes]:
    """Those of the site's one folder."""
    files = {each.name: each.read_bytes() for each in pages.STATIC.iterdir()}
    del files["index.html"]
    files["NOTICE.txt"] = Path(__file__).with_name("NOTICE.txt").read_bytes()
    files |= {name: (work / source).read_bytes() for name, source in _SCRIPTS.items()}
    for name, source in _PACKED.items():
        files[name] = gzip.compress((work / source).read_bytes(), mtime=0)
    lock = json.loads((work / "pyodide" / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    more = {"lock": lock, "bytes": sum(len(files[name]) for name in _PACKED)}
    files["settings.json"] = json.dumps(settings | more).encode()
    files["offer.json"] = json.dumps(offer).encode()
    return dict(sorted(files.items()))


def _hash(files: dict[str, bytes]) -> str:
    hashes = [(name, sha256(data).hexdigest()) for name, data in files.items()]
    return sha256(json.dumps(hashes).encode()).hexdigest()[:12]


def _put(out: Path, folder: str, files: dict[str, bytes], top: dict[str, bytes]) -> None:
    """All is written first, and then only renamed. The rest of `out` stays."""
    shutil.rmtree(draft := out / _DRAFT, ignore_errors=True)
    (draft / folder).mkdir(parents=True)
    try:
        for name, data in files.items():
            (draft / folder / name).write_bytes(data)
        for name, data in top.items():
            (draft / name).write_bytes(data)
            if (out / name).is_dir():
                raise IsADirectoryError(0, "it is a folder", str(out / name))
        if (out / folder).exists():  # It should be the same, but may have been damaged.
            (out / folder).replace(draft / "old")
        for name in (folder, *top):
            (draft / name).replace(out / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for each in out.iterdir():
        if _FOLDER.fullmatch(each.name) and each.name != folder:
            shutil.rmtree(each)

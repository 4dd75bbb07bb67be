"""`pinochle new-plugin`: writes a package from the files in `template/`."""

import keyword
import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

import click

from pinochle_rules import PinochleError, __version__, catalogue
from pinochle_rules.cli import flags
from pinochle_rules.cli.output import Output, print_json, text

_LONGEST_NAME = 40
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "table.toml": "table.toml",
    "rule.py": "$module.py",
    "test_rule.py": "tests/test_$module.py",
}


@click.command("new-plugin")
@click.argument("name", help="As in: lucky_queen")
@flags.as_json
def new_plugin(name: str, as_json: bool) -> None:
    """Start a house rule in ./NAME, as a package with tests.

    The JSON has `name` and `files`.
    """
    rule, written = _create(name)
    if as_json:
        print_json({"name": rule, "files": written})
        return
    out = Output()
    out.print(text(f"Made the house rule {rule}:", "bold"))
    out.table(([str(file)] for file in written), indent=2)
    out.print(text("Next:", "bold"))
    steps = (f"cd {name}", 'pip install -e ".[testing]"', "pytest", "pinochle check table.toml")
    out.table(([step] for step in steps), indent=2)


def _create(name: str) -> tuple[str, list[Path]]:
    """Make the package in `./name`, whole or not at all. Return its rule's name and its files."""
    module, folder = _module_for(name), Path(name)
    words = {"module": module, "project": module.replace("_", "-"), "version": __version__}
    written = {template: Template(path).substitute(words) for template, path in _FILES.items()}
    try:
        with TemporaryDirectory(prefix=".pinochle-", dir=".") as draft:
            for template, path in written.items():
                source = files(__package__).joinpath("template", f"{template}.txt")
                file = Path(draft, name, path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(Template(source.read_text("utf-8")).substitute(words), "utf-8")
            Path(draft, name).rename(folder)
    except OSError as error:
        message = f"./{name} cannot be made ({error.strerror}). Run this in another folder."
        raise PinochleError(message, "cannot_save", file=name) from None
    return module, [folder / path for path in written.values()]


def _module_for(name: str) -> str:
    module = name.lower().replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", module) or len(name) > _LONGEST_NAME:
        cause = (
            f"a name has up to {_LONGEST_NAME} letters, digits, _ and -, and starts with a letter"
        )
    elif Path(name).is_symlink() or (Path(name).exists() and not _is_empty_folder(Path(name))):
        cause = f"./{name} is there already"
    elif taken := [each for each in catalogue() if each.name == module]:
        cause = f"{taken[0].origin} has a {taken[0].kind} of that name"
    elif keyword.iskeyword(module) or module in ("tests", "conftest") or _is_module(module):
        cause = "Python or the package's tests have another use for that name"
    else:
        return module
    message = f'"{name}" will not do: {cause}. Choose another, such as lucky_queen.'
    raise PinochleError(message, "bad_name", name=name)


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and next(path.glob("*"), None) is None


def _is_module(name: str) -> bool:
    # Any folder on the path would be found as a package, but one with no origin hides nothing.
    spec = find_spec(name)
    return spec is not None and spec.origin is not None

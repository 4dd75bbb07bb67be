"""The first step of loading: the text of a rules file, and of those that it extends, as tables.

Each table is a layer. The one that names the variant comes first, and the file's own comes last.
"""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from pinochle_rules.core.errors import RulesError
from pinochle_rules.core.text.name_spelling import fold_name, speller
from pinochle_rules.core.text.phrases import nearest, quote, suggest
from pinochle_rules.fileio import limits
from pinochle_rules.fileio.reading import read_text
from pinochle_rules.fileio.toml import parse_toml
from pinochle_rules.rules.finder import (
    DISTRIBUTION,
    Finder,
    Preset,
    is_shipped_preset,
    kind_of,
    shipped,
)
from pinochle_rules.rules.options import Given, Key, convert, problem, respelled, under
from pinochle_rules.rules.plugin import Plugin

OWN_KEYS = ("name", "variant", "extends", "plugins", "rule")
"""The keys at the top of a rules file that are not options of its variant."""


def layers_of_name(rules: str | PathLike[str], finder: Finder) -> list[Given]:
    """From the name of a variant or a preset, or the path of a file."""
    return _named(finder, Given("rules", rules), (), Path(), ())


def layers_of_table(table: Given, finder: Finder) -> list[Given]:
    """From a table that came from no file, and so may name none."""
    if not isinstance(table.value, Mapping) or not all(isinstance(x, str) for x in table.value):
        raise problem(table.source, (), "must be a dict of keys and tables.", "bad_value")
    if excess := limits.excess(table.value):
        raise problem(table.source, (), excess, "too_large")
    return _layers(finder, table, None, ())


def _layers(
    finder: Finder, table: Given, folder: Path | None, chain: tuple[object, ...]
) -> list[Given]:
    """`table`, after all that it extends. `chain` has the files that extend it, to find a loop."""
    (table,) = respelled([table], (), speller(OWN_KEYS))
    if parent := under([table], "extends"):
        convert(parent[0], str, ("extends",))
        return [*_named(finder, parent[0], ("extends",), folder, chain), table]
    if "variant" not in table.value:
        raise _no_variant(finder, table)
    return [table]


def _named(
    finder: Finder, given: Given, key: Key, folder: Path | None, chain: tuple[object, ...]
) -> list[Given]:
    """The layers of the rules that `given` names. With no `folder`, it may name no file."""
    source, name = given.source, str(given.value)
    is_path = not isinstance(given.value, str) or Path(name).name != name or "." in name
    # Rules of yours that have a shipped name may extend the shipped ones.
    is_shipped = name in shipped("variant", "preset")
    if folder is not None and not is_path and name not in finder.supplied:
        file = folder / name
        is_path = _is_file(file) and not (is_shipped and file.resolve() in chain)
    owner = DISTRIBUTION if is_shipped and name in chain else finder.owner_meant(name, [source])
    if not is_path and owner is None:
        name = finder.spelled(name, "variant", "preset")
    found = None if is_path else finder.find(name, "variant", "preset", owner=owner)
    if isinstance(found, Plugin):
        return [Given(name, {"variant": name})]

    if isinstance(found, Preset):
        text, next_source, folder = found.text, f"preset {name}", None
        owner = owner or finder.owner(name, "preset")
        # An installed preset may extend the shipped one of its name, and that is no loop.
        identity: object = (name, owner) if owner == DISTRIBUTION else name
        if owner != DISTRIBUTION and is_shipped_preset(next_source):
            next_source += f" of {owner}"
    elif name.endswith(".py"):
        words = f"{quote(name)} is code, not rules. Pass it in with --plugin or plugins=."
        raise problem(source, key, words, "bad_value")
    elif folder is not None and is_path:
        path = folder / name
        try:
            text, next_source = read_text(path, error=RulesError), str(path)
        except RulesError as error:
            raise (problem(source, key, str(error), error.code) if key else error) from None
        identity, folder = path.resolve(), path.parent
    elif is_path:
        words = f"{quote(name)} is a path, and only a file may name one. Use Rules.load."
        raise problem(source, key, words, "path_in_text")
    else:
        hint = suggest(name, finder.names("variant", "preset"))
        if other := finder.find(name, "meld table", "plugin"):
            hint = f"It is a {kind_of(other)}, for a rules file to name."
        words = f"{quote(name)} is not a variant, a preset or a file. {hint}"
        if not key:
            raise RulesError(words, "unknown_variant", name=name)
        raise problem(source, key, words, "unknown_variant", name=name)

    if identity in chain or len(chain) >= limits.CHAIN:
        words = f"{quote(name)} makes a loop, or a chain of over {limits.CHAIN} files."
        raise problem(source, key, f"{words} Start one of them from a variant.", "extends_loop")
    table = Given(next_source, parse_toml(text, next_source, RulesError))
    return _layers(finder, table, folder, (*chain, identity))


def _no_variant(finder: Finder, table: Given) -> RulesError:
    if "format" in table.value and not {"deals", "rows"}.isdisjoint(table.value):
        words = "is a saved game or score sheet, not a rules file."
        return problem(table.source, (), words, "missing_key")
    for name, value in table.value.items():
        if hint := nearest(name, ("variant", "extends")):
            return problem(table.source, (name,), f"is not a key. {hint}", "unknown_key")
        inner_keys = [fold_name(str(key)) for key in value] if isinstance(value, Mapping) else []
        if "variant" in inner_keys or "extends" in inner_keys:
            words = f"variant or extends stands under [{name}]. Move it above all the tables."
            return problem(table.source, (), words, "missing_key")
    example = quote(finder.names("variant")[0])
    words = f"needs a variant, or rules that it extends. Start it with variant = {example}."
    return problem(table.source, (), words, "missing_key")


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name too long for the file system, for one.
        return False

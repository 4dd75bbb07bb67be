"""Resolves a rules file, and those that it extends, into plugins and their options."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from pinochle_rules.core import catalogue, limits
from pinochle_rules.core.catalogue import Found, Kind, Preset
from pinochle_rules.core.clashes import Chosen, refuse_clashes
from pinochle_rules.core.errors import PluginError, RulesError
from pinochle_rules.core.files import parse_toml, read_text
from pinochle_rules.core.options import (
    Given,
    Key,
    OptionReader,
    convert,
    keys_of,
    problem,
    respelled,
    under,
)
from pinochle_rules.core.plugins import Plugin, failure, passed_in
from pinochle_rules.core.spelling import fold_name, speller
from pinochle_rules.core.words import nearest, quote, suggest

_OWN_KEYS = ("name", "variant", "extends", "plugins")


class Resolved(NamedTuple):
    """A rules file with nothing left to look up."""

    name: str
    source: str
    plugins: list[tuple[Plugin, object]]
    """The variant and then the house rules, each with its options."""
    sources: Mapping[str, str]
    """The file that set each dotted key."""
    house: Sequence[Chosen]
    """The house rules, each with the file that named it."""


@dataclass(frozen=True)
class _NoOptions:
    pass


class Loader:
    """Loads one set of rules. Local code is passed in, and nothing is imported by path.

    `plugins` are switched on. Those that are `available` stay off unless the rules name them.
    """

    def __init__(self, plugins: Iterable[object], available: Iterable[object] = ()) -> None:
        self.supplied: dict[str, Plugin] = {}
        self._supply(plugins)
        self._on = dict(self.supplied)
        self._supply(available)

    def _supply(self, supplied: Iterable[object]) -> None:
        if isinstance(supplied, str) or not isinstance(supplied, Iterable):
            raise PluginError("Plugins go in a list, as in plugins=[my_rule].", "bad_plugin")
        if isinstance(supplied, Mapping):
            raise PluginError(
                "Plugins go in a list. Options go in the rules, as in "
                'Rules.from_dict({"variant": ..., "plugins": {"my_rule": {"bonus": 5}}}).',
                "bad_plugin",
            )
        for each in supplied:
            plugin = _by_name(each) if isinstance(each, str) else passed_in(each)
            if self.supplied.setdefault(plugin.name, plugin).code is not plugin.code:
                raise PluginError(
                    f"Two plugins are called {quote(plugin.name)}. "
                    "Give one of them another `name` attribute.",
                    "duplicate_plugin",
                    plugin=plugin.name,
                )

    def load(self, rules: str | PathLike[str]) -> Resolved:
        """Rules by the name of a variant or preset, or by the path of a file."""
        return self._resolve(self._named(Given("rules", rules), (), Path(), ()))

    def read(self, table: Given) -> Resolved:
        """Rules from a table that came from no file, and so may name none."""
        if not isinstance(table.value, Mapping) or not all(isinstance(x, str) for x in table.value):
            raise problem(table.source, (), "must be a dict of keys and tables.", "bad_value")
        if excess := limits.excess(table.value):
            raise problem(table.source, (), excess, "too_large")
        return self._resolve(self._layers(table, None, ()))

    def _layers(self, table: Given, folder: Path | None, chain: tuple[object, ...]) -> list[Given]:
        """`table`, after all that it extends."""
        (table,) = respelled([table], (), speller(_OWN_KEYS))
        if parent := under([table], "extends"):
            convert(parent[0], str, ("extends",))
            return [*self._named(parent[0], ("extends",), folder, chain), table]
        if "variant" not in table.value:
            raise self._no_variant(table)
        return [table]

    def _named(
        self, given: Given, key: Key, folder: Path | None, chain: tuple[object, ...]
    ) -> list[Given]:
        source, name = given.source, str(given.value)
        is_path = not isinstance(given.value, str) or Path(name).name != name or "." in name
        # A file with no extension keeps its meaning when a package of that name is installed.
        if folder is not None and not is_path and not catalogue.is_shipped(name):
            is_path = name not in self.supplied and _is_file(folder / name)
        name = name if is_path else self._spelled(name, "variant", "preset")
        found = None if is_path else self._find(name, "variant", "preset")
        if isinstance(found, Plugin):
            return [Given(name, {"variant": name})]

        if isinstance(found, Preset):
            identity: object = name
            text, next_source, folder = found.text, f"preset {name}", None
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
            hint = suggest(name, self._names("variant", "preset"))
            if other := self._find(name, "meld table", "plugin"):
                hint = f"It is a {catalogue.kind_of(other)}, for a rules file to name."
            words = f"{quote(name)} is not a variant, a preset or a file. {hint}"
            if not key:
                raise RulesError(words, "unknown_variant", name=name)
            raise problem(source, key, words, "unknown_variant", name=name)

        if identity in chain or len(chain) >= limits.CHAIN:
            words = f"{quote(name)} makes a loop, or a chain of over {limits.CHAIN} files."
            raise problem(source, key, f"{words} Start one of them from a variant.", "extends_loop")
        table = Given(next_source, parse_toml(text, next_source, RulesError))
        return self._layers(table, folder, (*chain, identity))

    def _resolve(self, layers: list[Given]) -> Resolved:
        variant, switched_on = self._variant(under(layers, "variant")), self._switched_on(layers)
        for name, supplied in self._on.items():
            if supplied.is_variant and name != variant.name:
                raise RulesError(
                    f"The variant {quote(name)} is passed in, but these rules play {variant.name}. "
                    f"Give {name} as the rules too, or as the variant of a rules file.",
                    "conflict",
                    plugin=name,
                    other=variant.name,
                )
        # A variant that is loaded or extended by its name is a layer of its own.
        named_in = [source for source, _ in layers if source != variant.name]
        table = [Chosen(variant, next(iter(named_in), None))]
        for name, tables in switched_on.items():
            plugin = self._find(name, "plugin")
            source = tables[-1].source if tables else None
            if not isinstance(plugin, Plugin) or name == variant.name:
                raise self._unknown_plugin(source or layers[-1].source, name)
            table.append(Chosen(plugin, source))
        refuse_clashes(table)

        reader = OptionReader(variant.name, lambda: _keys(plugin for plugin, _ in table))
        plugins = [(variant, _options(reader, variant, layers, (), _OWN_KEYS))]
        for plugin, _ in table[1:]:
            tables = switched_on[plugin.name] or [Given(layers[-1].source, {})]
            key = ("plugins", plugin.name)
            plugins.append((plugin, _options(reader, plugin, tables, key, ("enabled",))))
        names = [convert(given, str, ("name",)) for given in under(layers, "name")]
        name = [variant.name, *names][-1]
        return Resolved(name, layers[-1].source, plugins, reader.sources, table[1:])

    def _variant(self, given: list[Given]) -> Plugin:
        name, *others = [self._spelled(convert(x, str, ("variant",)), "variant") for x in given]
        variant = self._find(name, "variant")
        if not isinstance(variant, Plugin):
            is_preset = self._find(self._spelled(name, "preset"), "preset")
            hint = suggest(name, self._names("variant"))
            hint = f"It is a preset: write extends = {quote(name)}." if is_preset else hint
            words = f"{quote(name)} is not a variant. {hint}"
            raise problem(given[0].source, ("variant",), words, "unknown_variant", name=name)
        for (source, _), other in zip(given[1:], others, strict=True):
            if other != name:
                words = f"is {quote(other)}, but these rules extend {name}. Keep only one of them."
                raise problem(source, ("variant",), words, "bad_value", value=other)
        return variant

    def _switched_on(self, layers: list[Given]) -> dict[str, list[Given]]:
        """Each house rule's tables, in the order in which the files first name them.

        One that was passed in, and that no file names, has none.
        """
        for given in under(layers, "plugins"):
            _refuse_switches(given)
        sections = respelled(under(layers, "plugins"), ("plugins",), self._plugin_speller())
        named = {name: under(sections, name) for _, section in sections for name in section}
        for name, plugin in self._on.items():
            if not plugin.is_variant:
                named.setdefault(name, [])
        switched_on = {}
        for name, tables in named.items():
            tables = respelled(tables, ("plugins", name), speller(["enabled"]))
            key = ("plugins", name, "enabled")
            # A child's table switches a plugin on again, unless it says otherwise.
            states = [
                convert(Given(at, each.get("enabled", True)), bool, key) for at, each in tables
            ]
            if not states or states[-1]:
                switched_on[name] = tables
            elif not any(states) and name not in self._names("plugin"):
                # A misspelt name would leave on the plugin that was meant.
                raise self._unknown_plugin(tables[-1].source, name, also=named.keys() - {name})
        return switched_on

    def _find(self, name: str, *kinds: Kind) -> Found | None:
        plugin = self.supplied.get(name)
        if plugin is not None and catalogue.kind_of(plugin) in kinds:
            return plugin
        return catalogue.find(name, *kinds)

    def _spelled(self, name: str, *kinds: Kind) -> str:
        return catalogue.spelled(name, *kinds, also=self.supplied)

    def _plugin_speller(self) -> Callable[[str], str]:
        # What is installed is slow to list, so that is done once, and only for a name not at hand.
        spell = cache(lambda: speller(self._names("plugin")))
        at_hand = {*self.supplied, *catalogue.shipped("plugin")}
        return lambda name: name if name in at_hand else spell()(name)

    def _names(self, *kinds: Kind) -> list[str]:
        own = [name for name, each in self.supplied.items() if catalogue.kind_of(each) in kinds]
        return own + catalogue.names(*kinds)

    def _unknown_plugin(self, source: str, name: str, also: Iterable[str] = ()) -> RulesError:
        hint = nearest(name, [*self._names("plugin"), *sorted(also)])
        if not hint or quote(name) in hint:
            hint = "Install its package, or pass it in with plugins= or --plugin."
        words = f"is not a known house rule. {hint}"
        error = problem(source, ("plugins", name), words, "unknown_plugin")
        error.plugin = name
        return error

    def _no_variant(self, table: Given) -> RulesError:
        if "format" in table.value and not {"deals", "rows"}.isdisjoint(table.value):
            words = "is a saved game or score sheet, not a rules file."
            return problem(table.source, (), words, "missing_key")
        for name, value in table.value.items():
            if hint := nearest(name, ("variant", "extends")):
                return problem(table.source, (name,), f"is not a key. {hint}", "unknown_key")
            if isinstance(value, Mapping) and {"variant", "extends"} & {
                fold_name(str(x)) for x in value
            }:
                words = f"variant or extends stands under [{name}]. Move it above all the tables."
                return problem(table.source, (), words, "missing_key")
        example = quote(self._names("variant")[0])
        words = f"needs a variant, or rules that it extends. Start it with variant = {example}."
        return problem(table.source, (), words, "missing_key")


def _refuse_switches(given: Given) -> None:
    """The usual advice, to write the table's heading, would switch on a rule that is meant off."""
    if isinstance(given.value, list | tuple):
        words = "is a list. Write a table for each house rule, as in [plugins.NAME]."
        raise problem(given.source, ("plugins",), words, "bad_value")
    for name, value in given.value.items() if isinstance(given.value, Mapping) else ():
        if value is False:
            words = f"must be a table. Write [plugins.{name}], and under it enabled = false."
            raise problem(given.source, ("plugins", str(name)), words, "bad_value")


def _by_name(name: str) -> Plugin:
    found = catalogue.find(catalogue.spelled(name, "plugin", "variant"), "plugin", "variant")
    if not isinstance(found, Plugin):
        hint = (
            nearest(name, catalogue.names("plugin"))
            or "Install its package, or for a file, give its path."
        )
        if name.endswith(".py"):
            hint = f"For a file, pass load_plugin({quote(name)})."
        message = f"{quote(name)} is not a known house rule. {hint}"
        raise RulesError(message, "unknown_plugin", plugin=name)
    return found


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name too long for the file system, for one.
        return False


def options_class(plugin: Plugin) -> type:
    kind = getattr(plugin.code, "Options", _NoOptions)
    if not (isinstance(kind, type) and is_dataclass(kind)):
        raise PluginError(
            f"Plugin {quote(plugin.name)}: Options must be a dataclass. "
            "Put @dataclass(frozen=True) above it.",
            "bad_plugin",
            plugin=plugin.name,
        )
    return kind


def _keys(plugins: Iterable[Plugin]) -> Iterator[Key]:
    yield from ((name,) for name in _OWN_KEYS)
    yield from (("plugins", name) for name in catalogue.shipped("plugin"))
    for plugin in plugins:
        yield from keys_of(
            options_class(plugin), () if plugin.is_variant else ("plugins", plugin.name)
        )


def _options(
    reader: OptionReader, plugin: Plugin, tables: list[Given], key: Key, beside: Key
) -> object:
    kind: Any = options_class(plugin)
    try:
        options = reader.read(kind, tables, key, beside=beside)
    except RulesError as error:
        error.plugin = None if plugin.is_variant else plugin.name
        raise
    except Exception as error:
        raise failure(plugin.name, "its Options", error) from error
    return None if kind is _NoOptions else options

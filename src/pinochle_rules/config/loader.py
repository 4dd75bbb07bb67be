"""Resolves a rules file, and those that it extends, into plugins and their options."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pinochle_rules.config import limits
from pinochle_rules.config.catalogue import DISTRIBUTION, Finder, Preset, kind_of, shipped
from pinochle_rules.config.clashes import Chosen, refuse_clashes
from pinochle_rules.config.files import parse_toml, read_text
from pinochle_rules.config.options import (
    NONE,
    Given,
    Key,
    OptionReader,
    convert,
    flatten,
    keys_of,
    lost_in_saving,
    problem,
    respelled,
    to_table,
    under,
)
from pinochle_rules.config.plugin import Plugin
from pinochle_rules.config.scale import Scale, scale_of
from pinochle_rules.config.spelling import fold_name, respell, speller
from pinochle_rules.core.errors import RulesError, mistake, plugin_failure
from pinochle_rules.core.frozen import EMPTY, freeze
from pinochle_rules.text.phrases import nearest, quote, suggest

OWN_KEYS = ("name", "variant", "extends", "plugins")
MELD_TABLE = "meld.table"


class TableConfig(NamedTuple):
    """A rules file with nothing left to look up."""

    name: str
    source: str
    plugins: list[tuple[Plugin, object]]
    """The variant and then the house rules, each with its options."""
    sources: Mapping[str, str]
    """The file that set each dotted key."""
    house: Sequence[Chosen]
    """The house rules, each with the file that named it."""
    layers: Sequence[Given]
    """The table of each file that is extended, and last the file's own."""
    scale: Scale | None
    """That of the defaults in points, or None if no option has one."""
    meld_table_owner: str

    def to_table(self, none: str | None = NONE) -> dict[str, Any]:
        """The rules file with every option spelled out."""
        (variant, options), *house = self.plugins
        table = {"name": self.name, "variant": variant.name, **to_table(options or {}, none=none)}
        if house:
            table["plugins"] = {x.name: to_table(own or {}, none=none) for x, own in house}
        return table

    def refuse_unsavable(self) -> None:
        """Refuse an option of a user's plugin that a saved game would not give back."""
        for plugin, options in self.plugins:
            if options is None or plugin.origin == DISTRIBUTION:
                continue
            key = () if plugin.is_variant else ("plugins", plugin.name)
            saved = [Given(self.source, to_table(options))]
            try:
                again = _options(OptionReader(spelled_out=True), plugin, saved, key, ())
                lost = [".".join(x) for x in lost_in_saving(options, again, self.sources, key)]
            except RulesError as error:
                lost = [error.values["key"]]
            if lost:
                words = "has a value that a saved game would not give back. Use one that TOML has."
                refusal = self.error(words, lost, "bad_value")
                refusal.plugin = plugin.name
                raise refusal

    def error(self, words: str, keys: Sequence[str], code: str) -> RulesError:
        """An error for the first of `keys` that a file has set, or else for the first's default."""
        key, variant = next((x for x in keys if x in self.sources), keys[0]), self.plugins[0][0]
        if key in self.sources or key.startswith("plugins.") or variant.origin == DISTRIBUTION:
            return problem(self.sources.get(key, self.source), tuple(key.split(".")), words, code)
        error = problem(f"variant {variant.name}", tuple(key.split(".")), words, code)
        error.plugin = variant.name
        return error


@dataclass(frozen=True)
class _NoOptions:
    pass


class Loader:
    """Loads one set of rules. Local code is passed in, and nothing is imported by path.

    `plugins` are switched on. Those that are `available` stay off unless the rules name them.
    Stored rules are `spelled_out`, and have the `owners` of their plugins and of `MELD_TABLE`.
    """

    def __init__(
        self,
        plugins: Iterable[object],
        available: Iterable[object] = (),
        spelled_out: bool = False,
        owners: Mapping[str, str] = EMPTY,
    ) -> None:
        self._finder, self._spelled_out, self._owners = Finder(), spelled_out, owners
        self._finder.supply(plugins)
        self._on = dict(self._finder.supplied)
        self._finder.supply(available)

    def load(self, rules: str | PathLike[str]) -> TableConfig:
        """Rules by the name of a variant or preset, or by the path of a file."""
        return self.resolve(self._named(Given("rules", rules), (), Path(), ()))

    def read(self, table: Given) -> TableConfig:
        """Rules from a table that came from no file, and so may name none."""
        if not isinstance(table.value, Mapping) or not all(isinstance(x, str) for x in table.value):
            raise problem(table.source, (), "must be a dict of keys and tables.", "bad_value")
        if excess := limits.excess(table.value):
            raise problem(table.source, (), excess, "too_large")
        return self.resolve(self._layers(table, None, ()))

    def _layers(self, table: Given, folder: Path | None, chain: tuple[object, ...]) -> list[Given]:
        """`table`, after all that it extends."""
        (table,) = respelled([table], (), speller(OWN_KEYS))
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
        # Rules of yours that have a shipped name may extend the shipped ones.
        is_shipped = name in shipped("variant", "preset")
        if folder is not None and not is_path and name not in self._finder.supplied:
            file = folder / name
            is_path = _is_file(file) and not (is_shipped and file.resolve() in chain)
        owner = DISTRIBUTION if is_shipped and name in chain else self._owner(name, [source])
        if not is_path and owner is None:
            name = self._finder.spelled(name, "variant", "preset")
        found = None if is_path else self._finder.find(name, "variant", "preset", owner=owner)
        if isinstance(found, Plugin):
            return [Given(name, {"variant": name})]

        if isinstance(found, Preset):
            text, next_source, folder = found.text, f"preset {name}", None
            owner = owner or self._finder.owner(name, "preset")
            # The bare name in a chain is that of an installed preset, which may extend ours.
            identity: object = (name, owner) if owner == DISTRIBUTION else name
            if owner != DISTRIBUTION and _is_shipped_preset(next_source):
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
            hint = suggest(name, self._finder.names("variant", "preset"))
            if other := self._finder.find(name, "meld table", "plugin"):
                hint = f"It is a {kind_of(other)}, for a rules file to name."
            words = f"{quote(name)} is not a variant, a preset or a file. {hint}"
            if not key:
                raise RulesError(words, "unknown_variant", name=name)
            raise problem(source, key, words, "unknown_variant", name=name)

        if identity in chain or len(chain) >= limits.CHAIN:
            words = f"{quote(name)} makes a loop, or a chain of over {limits.CHAIN} files."
            raise problem(source, key, f"{words} Start one of them from a variant.", "extends_loop")
        table = Given(next_source, parse_toml(text, next_source, RulesError))
        return self._layers(table, folder, (*chain, identity))

    def resolve(self, layers: Sequence[Given], scale: Scale | None = None) -> TableConfig:
        """Rules from tables that each extend the one before.

        Defaults in points are at `scale`, or else at that of the counters in the variant's options.
        """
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
        chosen = [Chosen(variant, next(iter(named_in), None))]
        for name, tables in switched_on.items():
            owner = self._owner(name, [source for source, _ in tables])
            plugin = self._finder.find(name, "plugin", owner=owner)
            source = tables[-1].source if tables else None
            if not isinstance(plugin, Plugin) or name == variant.name:
                raise self._unknown_plugin(source or layers[-1].source, name)
            chosen.append(Chosen(plugin, source))

        reader = OptionReader(variant.name, lambda: _keys(x for x, _ in chosen), self._spelled_out)
        options = _options(reader, variant, layers, (), OWN_KEYS)
        own = flatten(to_table(options or {}))
        reader.scale = scale or _scale_by(own)
        if reader.has_used_scale:  # The variant has defaults in points of its own.
            options = _options(reader, variant, layers, (), OWN_KEYS)
        plugins = [(variant, options)]
        refuse_clashes(chosen, options)
        for plugin, _ in chosen[1:]:
            tables = _known_to(plugin, switched_on[plugin.name]) or [Given(layers[-1].source, {})]
            key = ("plugins", plugin.name)
            plugins.append((plugin, _options(reader, plugin, tables, key, ("enabled",))))
        names = [convert(given, str, ("name",)) for given in under(layers, "name")]
        name = [variant.name, *names][-1]
        return TableConfig(
            name,
            layers[-1].source,
            plugins,
            reader.sources,
            chosen[1:],
            layers,
            reader.scale if reader.has_used_scale else None,
            self._meld_table_owner(variant, own.get(MELD_TABLE), reader.sources.get(MELD_TABLE)),
        )

    def _owner(self, name: str, sources: Sequence[str]) -> str | None:
        """Whose plugin or preset these files mean by a name, or None for the first that has it."""
        if name in self._owners:
            return self._owners[name]
        is_ours = name not in self._on and all(map(_is_shipped_preset, sources))
        return DISTRIBUTION if is_ours else None

    def _spelled(self, kind: Literal["variant", "plugin"], source: str, word: str) -> str:
        if _is_shipped_preset(source):
            return word
        name = respell(word, self._owners)
        return name if name in self._owners else self._finder.spelled(word, kind)

    def _meld_table_owner(self, variant: Plugin, name: object, source: str | None) -> str:
        if MELD_TABLE in self._owners:
            return self._owners[MELD_TABLE]
        is_ours = _is_shipped_preset(source) if source else variant.origin == DISTRIBUTION
        if is_ours or not isinstance(name, str):
            return DISTRIBUTION
        return self._finder.owner(self._finder.spelled(name, "meld table"), "meld table")

    def _variant(self, given: list[Given]) -> Plugin:
        name, *others = [
            self._spelled("variant", x.source, convert(x, str, ("variant",))) for x in given
        ]
        owner = self._owner(name, [source for source, _ in given])
        variant = self._finder.find(name, "variant", owner=owner)
        if not isinstance(variant, Plugin):
            is_preset = self._finder.find(self._finder.spelled(name, "preset"), "preset")
            hint = suggest(name, self._finder.names("variant"))
            hint = f"It is a preset: write extends = {quote(name)}." if is_preset else hint
            words = f"{quote(name)} is not a variant. {hint}"
            raise problem(given[0].source, ("variant",), words, "unknown_variant", name=name)
        for (source, _), other in zip(given[1:], others, strict=True):
            if other != name:
                words = f"is {quote(other)}, but these rules extend {name}. Keep only one of them."
                raise problem(source, ("variant",), words, "bad_value", value=other)
        return variant

    def _switched_on(self, layers: Sequence[Given]) -> dict[str, list[Given]]:
        """Each house rule's tables, in the order in which the files first name them.

        One that was passed in, and that no file names, has none.
        """
        sections = []
        for given in under(layers, "plugins"):
            _refuse_switches(given)
            spell = partial(self._spelled, "plugin", given.source)
            sections += respelled([given], ("plugins",), spell)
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
            elif not any(states) and name not in self._finder.names("plugin"):
                # A misspelt name would leave on the plugin that was meant.
                raise self._unknown_plugin(tables[-1].source, name, also=named.keys() - {name})
        return switched_on

    def _unknown_plugin(self, source: str, name: str, also: Iterable[str] = ()) -> RulesError:
        hint = nearest(name, [*self._finder.names("plugin"), *sorted(also)])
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
        example = quote(self._finder.names("variant")[0])
        words = f"needs a variant, or rules that it extends. Start it with variant = {example}."
        return problem(table.source, (), words, "missing_key")


def _is_shipped_preset(source: str) -> bool:
    return source.startswith("preset ") and source.removeprefix("preset ") in shipped("preset")


def _known_to(plugin: Plugin, tables: list[Given]) -> list[Given]:
    """Your rule in the place of a shipped one gets only those of a preset's options that it has."""
    if plugin.origin == DISTRIBUTION:
        return tables
    known = {each.name for each in fields(options_class(plugin))}
    return [
        Given(source, {name: value for name, value in table.items() if name in known})
        if _is_shipped_preset(source)
        else Given(source, table)
        for source, table in tables
    ]


def _scale_by(options: Mapping[str, Any]) -> Scale:
    points = [x for key, x in options.items() if key.startswith("tricks.points.")]
    factor = scale_of(each for each in points if isinstance(each, int))
    return Scale(factor, factor)


def _refuse_switches(given: Given) -> None:
    """The usual advice, to write the table's heading, would switch on a rule that is meant off."""
    if isinstance(given.value, list | tuple):
        words = "is a list. Write a table for each house rule, as in [plugins.NAME]."
        raise problem(given.source, ("plugins",), words, "bad_value")
    for name, value in given.value.items() if isinstance(given.value, Mapping) else ():
        if value is False:
            words = f"must be a table. Write [plugins.{name}], and under it enabled = false."
            raise problem(given.source, ("plugins", str(name)), words, "bad_value")


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name too long for the file system, for one.
        return False


def options_class(plugin: Plugin) -> type:
    kind = getattr(plugin.code, "Options", _NoOptions)
    if not (isinstance(kind, type) and is_dataclass(kind)):
        words = "must be a dataclass. Put @dataclass(frozen=True) above it."
        raise mistake(plugin.name, "Options", words)
    return kind


def _keys(plugins: Iterable[Plugin]) -> Iterator[Key]:
    yield from ((name,) for name in OWN_KEYS)
    yield from (("plugins", name) for name in shipped("plugin"))
    for plugin in plugins:
        yield from keys_of(
            options_class(plugin), () if plugin.is_variant else ("plugins", plugin.name)
        )


def _options(
    reader: OptionReader, plugin: Plugin, tables: Sequence[Given], key: Key, beside: Key
) -> object:
    kind: Any = options_class(plugin)
    reader.named_in = tables[0].source
    try:
        options = reader.read(kind, tables, key, beside=beside)
    except RulesError as error:
        error.plugin = None if plugin.is_variant else plugin.name
        raise
    except Exception as error:
        raise plugin_failure(plugin.name, "its Options", error) from error
    return None if kind is _NoOptions else freeze(options)

"""The third step of loading: fills in each plugin's options, and looks up the meld table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

import msgspec

from pinochle_rules.core.errors import RulesError, plugin_failure
from pinochle_rules.core.frozen import freeze
from pinochle_rules.fileio.toml import dump_toml, parse_toml
from pinochle_rules.rules.clashes import Chosen, refuse_clashes
from pinochle_rules.rules.finder import (
    DISTRIBUTION,
    MELD_TABLE,
    Finder,
    is_shipped_preset,
    owner_of,
    shipped,
)
from pinochle_rules.rules.layers import OWN_KEYS
from pinochle_rules.rules.meld_tables import TableInUse, table_in_use
from pinochle_rules.rules.options import (
    NONE,
    Given,
    Key,
    OptionReader,
    convert,
    flatten,
    keys_of,
    lost_in_saving,
    problem,
    to_table,
    under,
)
from pinochle_rules.rules.plugin import NoOptions, Plugin, options_class
from pinochle_rules.rules.scale import Scale, scale_of


@dataclass(frozen=True)
class Settings:
    """A rules file with its plugins found and their options filled in."""

    name: str
    chosen: Sequence[Chosen]
    """The variant and then the house rules."""
    options: Mapping[str, object]
    """Each one's `Options` by its name, or None if it has none."""
    sources: Mapping[str, str]
    """The file that set each dotted key."""
    scale: Scale | None
    """What the defaults in points were multiplied by, or None if no option has such a default."""
    meld_table: TableInUse

    @property
    def layers(self) -> Sequence[Given]:
        return self.chosen[0].tables

    @property
    def source(self) -> str:
        return self.layers[-1].source

    def to_table(self, none: str | None = NONE) -> dict[str, Any]:
        """The rules file with every option spelled out."""
        table: dict[str, Any] = {"name": self.name, "variant": self.chosen[0].plugin.name}
        for plugin, _, _ in self.chosen:
            own = to_table(self.options[plugin.name] or {}, none=none)
            if plugin.heading:
                table.setdefault(plugin.heading, {})[plugin.name] = own
            else:
                table |= own
        return table

    @cached_property
    def saved_table(self) -> dict[str, Any]:
        """As `to_table`, for a record or a sheet, which only reads it and may be saved often."""
        return self.to_table()

    @cached_property
    def saved_repr(self) -> str:
        """The repr of that table once saved and loaded. Reprs are compared, as `1 == True`."""
        return repr(parse_toml(dump_toml(self.saved_table), "rules", RulesError))

    @cached_property
    def owners(self) -> dict[str, str]:
        """Whose each plugin is, by its name, and whose the meld table is. Own rules have none."""
        owners = {x.name: owner_of(x) for x, _, _ in self.chosen if x.heading != "rule"}
        return owners | {MELD_TABLE: self.meld_table.owner}

    @cached_property
    def digest(self) -> str:
        """The same for equal rules in any process, wherever their plugins' files lie."""
        ours = [name for name, owner in self.owners.items() if owner == DISTRIBUTION]
        parts = [[*self.options], ours, self.saved_table]
        return sha256(msgspec.json.encode(parts, enc_hook=str, order="sorted")).hexdigest()[:16]

    def error(self, words: str, keys: Sequence[str], code: str) -> RulesError:
        """An error about the first of `keys` that a file has set, or else about the first."""
        key = next((each for each in keys if each in self.sources), keys[0])
        variant = self.chosen[0].plugin
        if (
            key in self.sources
            or key.startswith(("plugins.", "rule."))
            or variant.origin == DISTRIBUTION
        ):
            return problem(self.sources.get(key, self.source), tuple(key.split(".")), words, code)
        # No file is at fault, but a default of the user's own variant.
        error = problem(f"variant {variant.name}", tuple(key.split(".")), words, code)
        error.plugin = variant.name
        return error

    def refuse_unsavable(self) -> None:
        """Refuse an option of a user's plugin that a saved game would not give back."""
        for plugin in [each.plugin for each in self.chosen]:
            options = self.options[plugin.name]
            if options is None or plugin.origin == DISTRIBUTION:
                continue
            saved = [Given(self.source, to_table(options))]
            try:
                again = _options(OptionReader(spelled_out=True), plugin, saved)
                keys = lost_in_saving(options, again, self.sources, _key_of(plugin))
                lost = [".".join(key) for key in keys]
            except RulesError as error:
                lost = [error.values["key"]]
            if lost:
                words = "has a value that a saved game would not give back. Use one that TOML has."
                refusal = self.error(words, lost, "bad_value")
                refusal.plugin = plugin.name
                raise refusal


def read_settings(
    chosen: Sequence[Chosen], finder: Finder, spelled_out: bool, scale: Scale | None = None
) -> Settings:
    """Defaults in points are at `scale`, or else at that of the variant's own counters.

    Stored rules are `spelled_out`: they give every option, so no table is added to its default.
    """
    (variant, _, layers), *house = chosen
    reader = OptionReader(variant.name, partial(_all_keys, chosen), spelled_out)
    options = {variant.name: _options(reader, variant, layers)}
    own = flatten(to_table(options[variant.name] or {}))
    reader.scale = scale or _scale_by(own)
    if reader.has_used_scale:  # The variant has defaults in points of its own.
        options[variant.name] = _options(reader, variant, layers)
    refuse_clashes(chosen, options[variant.name])
    for plugin, _, tables in house:
        options[plugin.name] = _options(reader, plugin, _known_to(plugin, tables))

    names = [convert(given, str, ("name",)) for given in under(layers, "name")]
    source = reader.sources.get(MELD_TABLE)
    is_ours = is_shipped_preset(source) if source else variant.origin == DISTRIBUTION
    return Settings(
        name=names[-1] if names else variant.name,
        chosen=chosen,
        options=options,
        sources=reader.sources,
        scale=reader.scale if reader.has_used_scale else None,
        meld_table=table_in_use(own.get(MELD_TABLE), finder, is_ours),
    )


def _options(reader: OptionReader, plugin: Plugin, tables: Sequence[Given]) -> object:
    kind: Any = options_class(plugin)
    beside = OWN_KEYS if plugin.is_variant else ("enabled",)
    reader.named_in = tables[0].source
    try:
        options = reader.read(kind, tables, _key_of(plugin), beside=beside)
    except RulesError as error:
        error.plugin = None if plugin.is_variant else plugin.name
        raise
    except Exception as error:
        raise plugin_failure(plugin.name, "its Options", error) from error
    return None if kind is NoOptions else freeze(options)


def _key_of(plugin: Plugin) -> Key:
    """Where a plugin's options stand in a rules file."""
    return (plugin.heading, plugin.name) if plugin.heading else ()


def _all_keys(chosen: Iterable[Chosen]) -> Iterator[Key]:
    yield from ((name,) for name in OWN_KEYS)
    yield from (("plugins", name) for name in shipped("plugin"))
    for each in chosen:
        yield from keys_of(options_class(each.plugin), _key_of(each.plugin))


def _known_to(plugin: Plugin, tables: Sequence[Given]) -> Sequence[Given]:
    """Your rule in the place of a shipped one gets only those of a preset's options that it has."""
    if plugin.origin == DISTRIBUTION:
        return tables
    known = {each.name for each in fields(options_class(plugin))}
    kept = []
    for source, table in tables:
        if is_shipped_preset(source):
            table = {name: value for name, value in table.items() if name in known}
        kept.append(Given(source, table))
    return kept


def _scale_by(options: Mapping[str, Any]) -> Scale:
    points = [x for key, x in options.items() if key.startswith("tricks.points.")]
    factor = scale_of(each for each in points if isinstance(each, int))
    return Scale(factor, factor)

"""The rules and bots that are on offer, and a table's rules as a page shows them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path

import tomli

from pinochle_rules import Listing, PinochleError, Rules, bots, catalogue, load_plugin
from pinochle_rules.files import read_rules
from pinochle_rules.lookup.index import Index
from pinochle_rules.table import limits, printed
from pinochle_rules.table.messages import Json
from pinochle_rules.words import printable, suggest

_REAL_TABLES = Path(__file__).with_name("real_tables")
_SEARCHED = ("option", "plugin", "recipe")
_MANY_DEALS = 100
"""A limit as high as this only guards against an endless game, and is not shown."""
_NO_FILES = (
    "Pasted rules can extend a variant or a preset, but no file. "
    'Paste what "pinochle rules FILE --toml" prints, which has it all.'
)
_FOR_A_PROGRAMMER = re.compile(r"[^.]*plugins= or --plugin\.")
_ASK_FOR_IT = " Whoever runs this table must install it, or give it with --plugin."


class Rulebook:
    def __init__(self, files: Sequence[str]) -> None:
        self.plugins = [load_plugin(file) for file in files]
        self._bots = bots.available()
        self._index = cache(lambda variant: Index(self._listed, self.offer["schema"], variant))

    @cached_property
    def _listed(self) -> list[Listing]:
        return catalogue(plugins=self.plugins)

    @cached_property
    def offer(self) -> Json:
        """It imports all that is installed."""
        listed = self._listed
        return {
            "starts": [
                {"name": each.name, "kind": each.kind, "summary": each.summary}
                for each in listed
                if each.kind in ("variant", "preset")
            ],
            "real_tables": [*map(_real_table, sorted(_REAL_TABLES.glob("*.toml")))],
            "fits": {each.name: each.fits for each in listed if each.kind == "plugin"},
            "schema": Rules.json_schema(plugins=self.plugins),
            "bots": self._bots,
        }

    def search(self, words: str, variant: str | None) -> Json:
        """With no variant that is on offer, it looks among the recipes alone."""
        if variant in self.offer["schema"]["$defs"]:
            found = self._index(variant).found(words, _SEARCHED)
        else:
            found = self._index(None).found(words, ["recipe"])
        options, plugins, recipes = ([x["name"] for x in found[kind]] for kind in _SEARCHED)
        return {"keys": [*options, *(f"plugins.{name}" for name in plugins)], "recipes": recipes}

    def read(self, given: str | Json) -> Rules:
        if isinstance(given, str):
            return _within_limits(lambda: Rules.from_toml(given, available=self.plugins))
        return _within_limits(lambda: Rules.from_dict(given, available=self.plugins))

    def read_stored(self, record: str) -> Rules:
        return _within_limits(lambda: read_rules(record, plugins=self.plugins))

    def check_bot(self, name: str | None) -> None:
        if name is not None and name not in self._bots:
            message = f'There is no bot "{name[:40]}". {suggest(name, self._bots)}'
            raise PinochleError(printable(message), "unknown_bot")


def _within_limits(read: Callable[[], Rules]) -> Rules:
    try:
        rules = read()
    except PinochleError as error:
        if error.code == "path_in_text":
            error.args = (_NO_FILES,)
        if error.code in ("unknown_plugin", "unknown_variant"):
            error.args = (_FOR_A_PROGRAMMER.sub(_ASK_FOR_IT, str(error)),)
        raise
    limits.check_rules(rules)
    return rules


def _real_table(path: Path) -> Json:
    """Its first line says whose rules they are."""
    text = path.read_text(encoding="utf-8")
    summary = text.partition("\n")[0].lstrip("# ")
    return {"title": tomli.loads(text)["name"], "summary": summary, "text": text}


def look(rules: Rules) -> Json:
    """What a page needs to draw any table, beside its view or its sheet."""
    variant = rules.all_plugins[0]
    deals = rules.options.get("game.max_deals", rules.goal.max_deals)  # A tie may add one.
    is_named = rules.name != variant.name or not variant.summary
    return {
        "title": rules.name if is_named else variant.summary.partition(". ")[0].rstrip("."),
        "deals": deals if deals < _MANY_DEALS else None,
        "words": dict(rules.words),
        "direction": rules.options.get("seats.direction", "clockwise"),
        "facts": rules.all_facts,
        "has_teams": rules.has_hook("pinochle_teams"),
        "declarations": rules.all_declarations,
        "own_rules": {x.name: x.summary for x in rules.plugins if x.heading == "rule"},
        "reasons": [
            {"rule": each.plugin, "outcome": each.outcome, "text": rules.words.say(each.reason)}
            for each in rules.all_endings
            if each.reason and not each.after
        ],
    }


def described(rules: Rules, *, marks_changes: bool = True) -> Json:
    return {
        "look": look(rules),
        "rules": rules.to_dict(),
        "toml": rules.to_toml(),
        "description": printed.tree(rules, marks_changes=marks_changes),
        "warnings": [{"key": each.key, "message": each.message} for each in rules.warnings],
        "sides": rules.sides,
        "melds": {name: row.value for name, row in rules.meld_rows.items()},
    }


def terms(rules: Rules) -> Json:
    """What an own rule can refer to at this table, and so what it must not be mistaken for."""
    return {
        "melds": {name: row.value for name, row in rules.meld_rows.items()},
        "words": rules.all_declarations,
        "verbs": [*dict.fromkeys(each.verb for each in rules.all_actions)],
        "facts": {name: fact.label for name, fact in rules.all_facts.items()},
        "phases": [{"name": each.name, "has_turns": bool(each.verbs)} for each in rules.phases],
        "plugins": [each.name for each in rules.all_plugins if each.heading != "rule"],
    }

"""Finds rules by the words that people use for them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pinochle_rules import Listing, Rules
from pinochle_rules.bots.registry import listed
from pinochle_rules.words import series

Row = dict[str, Any]
SHIPPED = "pinochle-rules"
KINDS = ("variant", "preset", "meld table", "option", "plugin", "recipe", "bot")
HEADINGS = {
    "deal": "The deal",
    "auction": "The auction",
    "trump": "Trump",
    "widow": "The widow and the pass",
    "meld": "Meld",
    "play": "The play",
    "score": "The score",
    "stakes": "Stakes",
    "ending": "The end of the game",
    "stock": "Two-handed",
    "other": "Other",
}
_ENDINGS = r"(?:e?s|e?d|\w?ing|e)?"
_FILLERS = re.compile("a|an|the|of|on|in|to|for|is|are|and|or|we|our|us|i|you|it|with")
_NUMBERS = re.compile(r"\d+|two|three|four|five|six|seven|eight")


class _Entry(NamedTuple):
    kind: str
    row: Row
    options: Sequence[Row] = ()
    keywords: Sequence[str] = ()
    more: Sequence[str] = ()


class Index:
    """`schema` is that of a rules file. With a `variant`, only what fits it is found."""

    def __init__(
        self, listings: Sequence[Listing], schema: Mapping[str, Any], variant: str | None = None
    ) -> None:
        self._listings, self._schema, self._variant = listings, schema, variant

    @cached_property
    def everything(self) -> dict[str, list[Row]]:
        """By kind. Options are left out."""
        groups: dict[str, list[Row]] = {kind: [] for kind in KINDS if kind != "option"}
        for each in sorted(self._listings, key=lambda each: [*HEADINGS].index(each.part)):
            row = {"name": each.name, "summary": each.summary, "origin": each.origin}
            more = {"fits": each.fits, "part": each.part} if each.kind == "plugin" else {}
            groups.setdefault(each.kind, []).append(row | more)
        groups["recipe"] = [
            {"name": name, "summary": f"{recipe['title']}.", "text": recipe["text"]}
            for name, recipe in self._schema["properties"]["rule"]["x-recipes"].items()
        ]
        groups["bot"] = [
            {"name": x, "summary": summary, "origin": origin} for x, summary, origin in listed()
        ]
        return groups

    def found(self, typed: str, kinds: Sequence[str] = KINDS) -> dict[str, list[Row]]:
        """What has the most of the words. A house rule comes with its options that have any."""
        typed = typed.lower().strip()
        if all(typed != row["name"] for rows in self.everything.values() for row in rows):
            typed = self._presets_words.get(typed, typed)
        groups = self._best(_Query(typed, _ENDINGS), kinds)
        # A word may be only half typed.
        return groups if any(groups.values()) else self._best(_Query(typed, r"\w*"), kinds)

    def _best(self, query: "_Query", kinds: Sequence[str]) -> dict[str, list[Row]]:
        scored = [(query.score(entry), entry) for entry in self._entries if entry.kind in kinds]
        most = max([1, *(score for score, _ in scored)])
        groups: dict[str, list[Row]] = {kind: [] for kind in KINDS}
        for score, (kind, row, options, *_) in scored:
            if score == most:
                own = [each for each in options if query.score(_Entry("option", each))]
                groups[kind].append(row | {"options": own} if kind == "plugin" else row)
        return groups

    @cached_property
    def _entries(self) -> list[_Entry]:
        tables = self._schema["properties"]
        house = tables["plugins"]["properties"]
        if self._variant:
            tables = self._schema["$defs"].get(self._variant, {}).get("properties", {})
        entries = [
            entry
            for name, table in tables.items()
            if name != "plugins" and isinstance(table, Mapping)
            for entry in _options(table, f"{name}.")
        ]
        for row in self.everything["plugin"]:
            if self._variant in (None, *row["fits"]):
                own = house.get(row["name"], {})
                options = [each.row for each in _options(own, "")]
                keywords = own.get("x-keywords", ())
                entries.append(_Entry("plugin", row, options, keywords, [row["part"]]))
        for row in self.everything["recipe"]:
            entries.append(_Entry("recipe", row, more=re.findall(r'says = "(.*)"', row["text"])))
        for kind in ("variant", "preset", "meld table", "bot"):
            entries += [_Entry(kind, row) for row in self.everything[kind]]
        return entries

    @cached_property
    def _presets_words(self) -> dict[str, str]:
        """What the shipped games call a meld or a pile, such as Dabb, and its usual name."""
        names = [x.name for x in self._listings if x.kind == "preset" and x.origin == SHIPPED]
        tables = [Rules.load(name).words for name in names]
        return {word.lower(): key for each in tables for key, word in each.items() if key.islower()}


class _Query:
    """`endings` is a pattern for what may follow a word's stem."""

    def __init__(self, typed: str, endings: str) -> None:
        words = re.findall(r"[^\W_]+", typed)
        self._phrase, self._endings = f" {' '.join(words)} ", endings
        self._words = [word for word in words if not _FILLERS.fullmatch(word)]
        self._subjects = [x for x in self._words if not _NUMBERS.fullmatch(x)] or self._words

    def score(self, entry: _Entry) -> int:
        """One for each word that the entry has, and one for a phrase that means its option."""
        texts = [f"{row['name']} {row['summary']}" for row in (entry.row, *entry.options)]
        said = " ".join([*texts, *entry.keywords, *entry.more])
        # Cards that are set aside have nothing to do with a set.
        said = said.replace("_", " ").replace("set aside", "aside")
        # A number tells one game from another. For a rule it is a value, which could be any.
        words = self._words if entry.kind in ("variant", "preset") else self._subjects
        hits = sum(bool(re.search(rf"(?i)\b{_stem(x)}{self._endings}\b", said)) for x in words)
        is_meant = entry.kind == "option" and any(f" {x} " in self._phrase for x in entry.keywords)
        return hits + is_meant


def _stem(word: str) -> str:
    return re.sub(r"(?<=([dnt]))\1ing$|(?<=..)ing$|(?<=...)(?:ed|s)$", "", word)


def _options(table: Mapping[str, Any], prefix: str) -> Iterator[_Entry]:
    for name, schema in table.get("properties", {}).items():
        kinds = [schema, *schema.get("anyOf", ())]
        said = next((each["description"] for each in kinds if "description" in each), "")
        said = said.partition("\n\n")[0]
        choices = [f'"{x}"' for x in schema.get("enum", ())]
        if name != "enabled":
            summary = f"{said} It is {series(choices, 'or')}." if choices else said
            keywords = [word for each in kinds for word in each.get("x-keywords", ())]
            yield _Entry("option", {"name": prefix + name, "summary": summary}, keywords=keywords)
        for meld in schema["properties"] if prefix + name == "meld.values" else ():
            yield _Entry("option", {"name": f"meld.values.{meld}", "summary": "What it is worth."})

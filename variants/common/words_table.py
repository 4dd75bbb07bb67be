"""The `[words]` table of a rules file, from which `rules.words` is made."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from pinochle_rules import Name, Rank, Rules, RulesError, Suit, hookimpl
from pinochle_rules.words import series, suggest

# Those that are not in `rules.set_aside`.
_OTHER_PILES = ("buried", "pass", "table", "turned", "undealt")


def _none() -> Any:
    metadata = {"merge": True, "omit_if_default": True}
    return field(default_factory=lambda: MappingProxyType({}), hash=False, metadata=metadata)


def _is_switched_off(rules: Rules, meld: str) -> bool:
    """Whether the house rule of that name would bring the meld. Its word may be inherited."""
    with suppress(RulesError):
        table = {"variant": rules.variant, "plugins": {meld: {}}}
        having = Rules.from_dict(table, available=rules.all_plugins[:1])
        # A user's rule of that name may have taken the place of the one that a preset meant.
        return meld in having.meld_rows or having.plugins[0].origin != "pinochle-rules"
    return False


@dataclass(frozen=True, kw_only=True)
class Wording:
    """The `[words]` table: a table's own names for suits, ranks, melds and piles.

    Words add to those of the file that is extended, and an empty word drops one of those.
    """

    suits: Mapping[Suit, str] = _none()
    """The table's word for a suit, by its letter.

    An example is `{ S = "Pique", H = "Cœur" }`.
    """
    ranks: Mapping[Rank, str] = _none()
    """The table's word for a rank, by its letter.

    An example is `{ K = "Roi", Q = "Dame" }`.
    """
    melds: Mapping[Name, str] = _none()
    """The table's word for a meld, by its name.

    An example is `{ marriage = "Mariage" }`.
    """
    piles: Mapping[Name, str] = _none()
    """The table's word for a pile, by its name.

    An example is `{ stock = "Talon" }`.
    """

    @hookimpl
    def pinochle_words(self) -> dict[str, str]:
        tables: list[Mapping[Any, str]] = [self.suits, self.ranks, self.melds, self.piles]
        return {key: word for table in tables for key, word in table.items() if word}

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        melds = [*rules.hooks.pinochle_meld_rows()] if self.melds else []
        piles = [*(pile.name for pile in rules.set_aside), *_OTHER_PILES]
        for kind, given, known in (("meld", self.melds, melds), ("pile", self.piles, piles)):
            for name in given:
                if given[name] and name not in known and not _is_switched_off(rules, name):
                    hint = suggest(name, known if kind == "pile" else rules.meld_rows)
                    words = f'is not a {kind} at this table. {hint} To drop its word, set it to "".'
                    raise rules.error(words, f"words.{kind}s.{name}")

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]] | None:
        kinds: dict[str, dict[str, str]] = {
            "Suits": {suit: suit.word for suit in Suit},
            "Ranks": {rank: rank.value for rank in rules.deck.ranks},
            "Melds": {name: name.replace("_", " ") for name in rules.meld_rows},
            "Piles": {name: name for name in (*(x.name for x in rules.set_aside), *_OTHER_PILES)},
        }
        lines = [
            f"{kind}: {series(own)}."
            for kind, usual in kinds.items()
            if (own := [f"{rules.words[x]} ({usual[x]})" for x in usual if x in rules.words])
        ]
        return {"Words": lines} if lines else None

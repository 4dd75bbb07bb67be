"""The meld table, and the phase in which every hand is counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from pinochle_rules import (
    Cards,
    Deal,
    MeldCount,
    MeldRow,
    Phase,
    Rules,
    Suit,
    build_meld_rows,
    hookimpl,
)
from pinochle_rules.variants.common.counter import MeldCounter, playable

_SUITS = {"trump": "of trump", "plain": "of a plain suit", "any": "of any one suit"}


@dataclass(frozen=True)
class Melding(Phase):
    """The `[meld]` table, and the phase that counts each hand. Nobody acts in it."""

    name = "meld"

    table: str = "standard"
    values: Mapping[str, Annotated[int, Meta(ge=0)]] = field(
        default_factory=dict, hash=False, metadata={"merge": True}
    )
    custom: Mapping[str, MeldRow] = field(
        default_factory=dict, hash=False, metadata={"merge": True}
    )

    def start(self, deal: Deal) -> None:
        count = deal.rules.hooks.pinochle_count_meld
        for seat, hand in enumerate(deal.hands):
            deal.add_meld(seat, *count(hand, deal.trump).melds)

    @hookimpl
    def pinochle_meld_rows(self, rules: Rules) -> Mapping[str, MeldRow]:
        return build_meld_rows(rules, self.table, self.values, self.custom)

    @hookimpl
    def pinochle_count_meld(self, hand: Cards, trump: Suit | None, rules: Rules) -> MeldCount:
        if trump not in self._counters:
            self._counters[trump] = MeldCounter(rules.meld_rows, rules.deck, trump)
        return self._counters[trump].count(hand)

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        lines = [
            "A card may count in melds of different kinds, but only once in each kind.",
            "| Meld | Cards | Kind | Value |",
            "| --- | --- | --- | --- |",
        ]
        for name in dict(playable(rules.meld_rows, rules.deck, Suit.SPADES)):
            row = rules.meld_rows[name]
            cards = row.cards if row.suit is None else f"{row.ranks} {_SUITS[row.suit]}"
            lines.append(f"| {name.replace('_', ' ')} | {cards} | {row.kind} | {row.value} |")
        return {"Meld": lines}

    @cached_property
    def _counters(self) -> dict[Suit | None, MeldCounter]:
        return {}

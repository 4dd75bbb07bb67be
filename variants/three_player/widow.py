"""The widow: the bidder takes the cards that were set aside, and buries as many."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Phase, Pile, Rules, hookimpl
from pinochle_rules.variants.common import CardPhase, bidder_of, buried_by

WIDOW = Pile("widow")


@dataclass(frozen=True, kw_only=True)
class Widow:
    """The `[widow]` table."""

    cards: Annotated[int, Meta(ge=0)] = 3
    """How many cards the widow has."""
    shown: bool = True
    """Whether everyone sees the widow."""
    order: Literal["bury_then_trump", "trump_then_bury"] = "bury_then_trump"
    """Which the bidder does first, once the widow is taken."""

    @hookimpl
    def pinochle_set_aside(self) -> dict[Pile, int]:
        return {WIDOW: self.cards}

    @hookimpl
    def pinochle_describe(self) -> dict[str, list[str]]:
        lines = [
            f"The bidder takes a widow of {self.cards}, "
            f"{'which everyone sees' if self.shown else 'unseen'}.",
            "The bidder buries as many cards, and then names trump."
            if self.order == "bury_then_trump"
            else "The bidder names trump, and then buries as many cards.",
            "Buried cards do not meld. Their counters are the bidder's, but they are not a trick.",
        ]
        return {"The widow": lines if self.cards else ["There is no widow."]}


@dataclass(frozen=True)
class TakeWidow(Phase):
    """A pile joins the bidder's hand. Nobody acts."""

    name = "take_widow"

    pile: Pile
    shown: bool = True

    def start(self, deal: Deal) -> None:
        seat, cards, name = bidder_of(deal), deal.pile(self.pile), self.pile.name
        if not cards:
            return
        deal.move(cards, self.pile, seat)
        if self.shown:
            deal.announce("reveal", "{seat} takes the {name}: {cards}.", seat, cards, name=name)
        else:
            text, others = (
                "{seat} takes the {name} unseen: {cards}.",
                "{seat} takes {count} unseen.",
            )
            deal.whisper("take", text, seat, cards, to=(seat,), others=others, name=name)


@dataclass(frozen=True)
class Bury(CardPhase):
    """The bidder lays away so many cards, face down."""

    name = "widow"
    verbs = ("bury",)

    cards: int

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        return super().all_actions(rules) if self.cards else ()

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)
        if not self.cards:
            deal.end_phase()

    def apply(self, deal: Deal, action: Action) -> None:
        seat, pile = deal.to_act, buried_by(deal.to_act)
        deal.move(action.cards, seat, pile)
        text, others = "{seat} buries {cards}.", "{seat} buries a card."
        deal.whisper("bury", text, seat, action.cards, to=(seat,), others=others)
        if len(deal.pile(pile)) == self.cards:
            deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        return f"Bury a card ({len(deal.pile(buried_by(deal.to_act))) + 1} of {self.cards})."

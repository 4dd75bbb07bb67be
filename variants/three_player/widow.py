"""The widow: the bidder takes the cards that were set aside, and buries as many."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Phase, Phases, Pile, Rules, Sentence, hookimpl
from pinochle_rules.variants.common import CardPhase, NameTrump, bidder_of, buried_by
from pinochle_rules.variants.common.describing import but_see
from pinochle_rules.words import so_many

WIDOW = Pile("widow")
"""The pile that is set aside in the deal, face down, for the bidder to take."""
_TAKES_SHOWN = Sentence("take_shown", "{seat} takes the {name}: {cards}.")
_TAKES = Sentence("take", "{seat} takes the {name} unseen: {cards}.")
_TAKES_UNSEEN = Sentence("take_unseen", "{seat} takes {count} unseen.")
_BURIES = Sentence("bury", "{seat} buries {cards}.")
_BURIES_UNSEEN = Sentence("bury_unseen", "{seat} buries a card.")


def _taking(pile: Pile, count: int, shown: bool) -> str:
    what = f"{pile.name} of {count}" if count else pile.name
    return f"The bidder takes a {what}, {'which everyone sees' if shown else 'unseen'}."


def _burying(rules: Rules, cards: str, before: Sequence[str]) -> list[str]:
    """`before` is the names of the phases that come before the burying."""
    line = f"The bidder buries {cards}, and then names trump."
    if NameTrump.name in before:
        line = f"The bidder names trump, and then buries {cards}."
    if TakeWidow.name in before and NameTrump.name in before[: before.index(TakeWidow.name)]:
        line = f"The bidder names trump before seeing those cards, and then buries {cards}."
    if NameTrump.name not in rules.phases:
        line = f"The bidder buries {cards}."
    melds = "Buried cards do not meld."
    if "meld" in before:
        melds = "The cards are buried only after the meld."
    counters = "Their counters are the bidder's, but they are not a trick."
    return [line, f"{melds} {counters}{but_see(rules, 'side_counters')}"]


def _before_burying(phases: Iterable[Phase]) -> list[str]:
    return [each.name for each in takewhile(lambda x: x.name != Bury.name, phases)]


@dataclass(frozen=True, kw_only=True)
class Widow:
    """The `[widow]` table. Its `phases` method gives the phases that it needs."""

    cards: Annotated[int, Meta(ge=0)] = 3
    """How many cards the widow, or kitty, has.

    The bidder takes them, and buries as many. With 0 there is no widow.
    """
    shown: bool = True
    """Whether the widow is turned up, and revealed to everyone.

    With `false`, only the bidder sees it.
    """
    order: Literal["bury_then_trump", "trump_then_bury", "trump_then_widow"] = "bury_then_trump"
    """When trump is named: after burying, before it, or before the widow is even seen.

    - `"bury_then_trump"`: the bidder takes the widow, buries, and then names trump.
    - `"trump_then_bury"`: the bidder takes the widow, names trump, and then buries.
    - `"trump_then_widow"`: the bidder names trump, and only then takes the widow and buries.
    """

    def phases(self, pile: Pile = WIDOW) -> Phases:
        """The phases that take `pile`, bury as many cards and name trump, arranged by `order`."""
        steps: list[Phase] = [TakeWidow(pile, shown=self.shown), Bury(self.cards)]
        place = ("trump_then_widow", "trump_then_bury", "bury_then_trump").index(self.order)
        return Phases(*steps[:place], NameTrump(), *steps[place:])

    @hookimpl
    def pinochle_set_aside(self) -> dict[Pile, int]:
        return {WIDOW: self.cards}

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        before = _before_burying(rules.phases)
        lines = [_taking(WIDOW, self.cards, self.shown), *_burying(rules, "as many cards", before)]
        return {"The widow": lines if self.cards else ["There is no widow."]}


@dataclass(frozen=True)
class TakeWidow(Phase):
    """The phase in which a pile joins the bidder's hand. Nobody acts in it."""

    name = "take_widow"

    pile: Pile
    """The pile that the bidder takes."""
    shown: bool = True
    """Whether everyone sees its cards. If not, only the bidder does."""

    def start(self, deal: Deal) -> None:
        seat, cards, name = bidder_of(deal), deal.pile(self.pile), self.pile.name
        if not cards:
            return
        deal.move(cards, self.pile, seat)
        if self.shown:
            deal.announce("reveal", _TAKES_SHOWN, seat, cards, name=name)
        else:
            deal.whisper("take", _TAKES, seat, cards, to=(seat,), others=_TAKES_UNSEEN, name=name)

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]] | None:
        if (count := rules.set_aside.get(self.pile)) == 0:
            return None
        return {f"The {self.pile.name}": [_taking(self.pile, count or 0, self.shown)]}


@dataclass(frozen=True)
class Bury(CardPhase):
    """The phase in which the bidder lays cards away, face down, in the pile `buried_by(seat)`."""

    name = "widow"
    verbs = ("bury",)

    cards: int
    """How many cards the bidder buries."""

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        return super().all_actions(rules) if self.cards else ()

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)
        if not self.cards:
            deal.end_phase()

    def apply(self, deal: Deal, action: Action) -> None:
        seat, pile = deal.to_act, buried_by(deal.to_act)
        deal.move(action.cards, seat, pile)
        deal.whisper("bury", _BURIES, seat, action.cards, to=(seat,), others=_BURIES_UNSEEN)
        if len(deal.pile(pile)) == self.cards:
            deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        number = len(deal.pile(buried_by(deal.to_act))) + 1
        text = "Bury a card ({number} of {total})."
        return Sentence("ask_bury", text, number=number, total=self.cards)

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]] | None:
        before = [*takewhile(lambda phase: phase is not self, rules.phases)]
        taken = [phase.pile.name for phase in before if isinstance(phase, TakeWidow)]
        heading = f"The {taken[-1]}" if taken else "Burying"
        lines = _burying(rules, so_many(self.cards, "card"), [phase.name for phase in before])
        return {heading: lines} if self.cards else None

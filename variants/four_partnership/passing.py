"""The pass: the partner gives cards to the bidder, who gives as many back."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Action, Deal, Pile, Rules, Sentence, hookimpl
from pinochle_rules.variants.common import CardPhase, bidder_of
from pinochle_rules.words import so_many

_GIVES = Sentence("give", "{seat} gives {cards}.")
_GIVES_UNSEEN = Sentence("give_unseen", "{seat} gives a card.")
_RECEIVES = Sentence("receive", "{seat} receives {cards}.")
_RECEIVES_UNSEEN = Sentence("receive_unseen", "{seat} receives {count}.")


@lru_cache(maxsize=64)
def _ask_give(number: int, total: int) -> str:
    text = "Give a card to your partner ({number} of {total})."
    return Sentence("ask_give", text, number=number, total=total)


@dataclass(frozen=True, kw_only=True)
class Passing(CardPhase):
    """The `[passing]` table, and the phase in which the bidder and the partner exchange cards."""

    name = "passing"
    verbs = ("give",)

    cards: Annotated[int, Meta(ge=0, le=6)] = 3
    """How many cards each partner passes.

    Once trump is named, the partner gives that many to the bidder, who then gives as many back.
    With 0 there is no pass. It must be 0 where players have no partners.
    """

    @staticmethod
    @cache
    def given_by(seat: int) -> Pile:
        """The pile in which the cards that a seat gives wait, so that they arrive together."""
        return Pile("pass", seat, seen_by="owner")

    @staticmethod
    def partner_of(deal: Deal, seat: int) -> int:
        """The seat that `seat` passes its cards to.

        In a side of three or more, the bidder exchanges with the first partner on the right.
        """
        seats = deal.rules.sides[deal.rules.side_of(seat)]
        if deal.bidder != seat and deal.bidder in seats:
            return bidder_of(deal)
        return seats[seats.index(seat) - 1]

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        return super().all_actions(rules) if self.cards else ()

    def start(self, deal: Deal) -> None:
        if not self.cards:
            deal.end_phase()
            return
        deal.to_act = self.partner_of(deal, bidder_of(deal))
        if deal.to_act == deal.bidder:
            raise ValueError("The bidder has no partner to pass cards with. Leave out the pass.")

    def apply(self, deal: Deal, action: Action) -> None:
        seat = deal.to_act
        if self.give(deal, action):
            self.deliver(deal, seat)
            if seat == deal.bidder:
                deal.end_phase()
            else:
                deal.to_act = bidder_of(deal)

    def give(self, deal: Deal, action: Action) -> bool:
        """Put the action's card in the giver's `given_by` pile. Return whether the pile is full."""
        seat, pile = deal.to_act, self.given_by(deal.to_act)
        deal.move(action.cards, seat, pile)
        deal.whisper("give", _GIVES, seat, action.cards, to=(seat,), others=_GIVES_UNSEEN)
        return len(deal.pile(pile)) == self.cards

    def deliver(self, deal: Deal, giver: int) -> None:
        """Move the cards in the `given_by` pile of `giver` to the hand of its `partner_of`."""
        pile, seat = self.given_by(giver), self.partner_of(deal, giver)
        cards = deal.pile(pile)
        deal.move(cards, pile, seat)
        deal.whisper("receive", _RECEIVES, seat, cards, to=(giver, seat), others=_RECEIVES_UNSEEN)

    def prompt(self, deal: Deal) -> str:
        return _ask_give(len(deal.pile(self.given_by(deal.to_act))) + 1, self.cards)

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        # A house rule may have taken the pass out, or found the partner in another way.
        passes = [x for x in rules.phases if isinstance(x, Passing) and x.cards]
        goes_by_sides = any(x.partner_of is Passing.partner_of for x in passes)
        if goes_by_sides and min(map(len, rules.sides)) < 2:
            words = ": a player with no partner has nobody to pass to. Set it to 0."
            raise rules.error(words, "passing.cards")
        if self.cards > rules.full_hand:
            raise rules.error(
                f": a pass of {self.cards} is more than the {rules.full_hand} cards in a hand. "
                "Lower passing.cards, or deal bigger hands.",
                "passing.cards",
                *(["deck.hand"] if rules.undealt else []),
                "deck.ranks",
                "deck.copies",
            )

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        is_pair = max(map(len, rules.sides)) <= 2
        partner = "the partner" if is_pair else "the first partner on the bidder's right"
        line = (
            f"Once trump is named, {partner} gives the bidder {so_many(self.cards, 'card')} "
            "face down, and gets as many back."
        )
        has_other = any(
            "give" in phase.verbs and not isinstance(phase, Passing) for phase in rules.phases
        )
        none = "No cards are passed between partners." if has_other else "No cards are passed."
        return {"The pass": [line if self.cards else none]}

"""Before the auction, each player passes a card to the left.

The cards are passed face down, and nobody receives any until everyone has chosen.

It is refused if `cards` is more than a hand holds.
"""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Phases, Rank, Refusal, Rules, Sentence, Suit, hookimpl
from pinochle_rules.variants.common import CardPhase, Melding
from pinochle_rules.variants.four_partnership import Passing
from pinochle_rules.words import so_many

fits = ("auction",)
part = "deal"
keywords = ("passing", "exchange")


@dataclass(frozen=True)
class Options:
    cards: Annotated[int, Meta(ge=1, le=6)] = 1
    """How many cards each player passes."""
    nines: Literal["allowed", "if_forced"] = "allowed"
    """Whether a nine may be passed freely, or only if every other card is in a meld.

    - `"allowed"`: any card may be passed.
    - `"if_forced"`: a nine may be passed only if every other card in the hand is in a meld with
      some suit as trump.
    """


class _ToTheLeft(Passing):
    @staticmethod
    def partner_of(deal: Deal, seat: int) -> int:
        return deal.left_of(seat)


@dataclass(frozen=True)
class _PassingLeft(CardPhase):
    name = "pass_left"
    verbs = ("give",)

    options: Options

    def start(self, deal: Deal) -> None:
        deal.to_act = deal.left_of(deal.dealer)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        actions = super().legal_actions(deal)
        if self.options.nines == "allowed" or _is_forced(deal):
            return actions
        return [each for each in actions if each.cards[0].rank is not Rank.NINE]

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        reason = Sentence("nine_is_kept", "a nine is passed only if every other card is in a meld")
        return super().why_not(deal, action) or Refusal("forbidden", reason, plugin="pass_left")

    def apply(self, deal: Deal, action: Action) -> None:
        passing = _ToTheLeft(cards=self.options.cards)
        if not passing.give(deal, action):
            return
        deal.to_act = deal.left_of(deal.to_act)
        if not deal.pile(Passing.given_by(deal.to_act)):
            return
        for giver in deal.seats_in:
            passing.deliver(deal, giver)
        deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        given = len(deal.pile(Passing.given_by(deal.to_act)))
        text = "Give a card to the player on your left ({number} of {total})."
        return Sentence("ask_give_left", text, number=given + 1, total=self.options.cards)


@hookimpl
def pinochle_describe(options: Options) -> str:
    cards = so_many(options.cards, "card")
    text = (
        f"Before the auction each player passes {cards} to the left, face down, and none is seen "
        "until all have chosen."
    )
    if options.nines == "if_forced":
        text += " A nine is passed only if every other card is in a meld, under any trump."
    return text


@hookimpl
def pinochle_check_rules(rules: Rules, options: Options) -> None:
    if options.cards > rules.full_hand:
        words = f"is more than the {rules.full_hand} in a hand. Lower it."
        raise rules.error(words, "plugins.pass_left.cards")


@hookimpl(wrapper=True)
def pinochle_phases(options: Options) -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.insert_before("auction", _PassingLeft(options))


def _is_forced(deal: Deal) -> bool:
    rules, hand = deal.rules, deal.hand(deal.to_act)
    loose = Counter(card for card in hand if card.rank is not Rank.NINE)
    for suit in Suit:
        melded = Melding.cards_needed(rules, rules.count_meld(hand, suit).melds)
        loose &= Counter(hand) - Counter(melded)
    return not loose

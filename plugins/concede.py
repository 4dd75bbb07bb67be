"""In place of the first lead, or of naming trump, the bidder may concede.

A bidder who says `concede` is set without play. Each other side scores its meld with no need of a
trick, plus any `bonus`.

On a score sheet: give `outcome="conceded"` and `meld`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Line, Rules, Sentence, Suit, Tally, hookimpl, only
from pinochle_rules.variants.common import Melding

fits = ("auction",)
part = "play"
keywords = ("throw in", "fold", "give up", "single bate", "go out", "abgehen", "set")


@dataclass(frozen=True)
class Options:
    bonus: Annotated[int, Meta(ge=0)] = 0
    """What each other side gets when the bidder concedes."""
    when: Literal["first_lead", "trump"] = "first_lead"
    """Whether the bidder concedes in place of the first lead, or in place of naming trump.

    - `"first_lead"`: the bidder concedes after the meld, when about to lead. With `challenge`, the
      bidder concedes before the defenders are asked.
    - `"trump"`: the bidder concedes in a suit, as in `concede H`. The other sides count their meld
      with that suit as trump, and the bidder's side does not meld.
    """


@hookimpl
def pinochle_describe(options: Options) -> str:
    when = (
        "the first lead the bidder may `concede`,"
        if options.when == "first_lead"
        else "naming trump the bidder may `concede` in a suit, which is then trump,"
    )
    bonus = f", plus a bonus of {options.bonus}" if options.bonus else ""
    return (
        f"In place of {when} and is set. Each other side scores "
        f"its meld with no need of a trick{bonus}."
    )


@hookimpl
def pinochle_all_outcomes() -> list[str]:
    return ["conceded"]


@hookimpl
def pinochle_all_actions(options: Options) -> list[str] | dict[str, str]:
    if options.when == "first_lead":
        return ["concede"]
    return {f"concede {suit}": f"concede in {suit.word}" for suit in Suit}


@hookimpl
@only(first_lead=True)
def pinochle_offer(deal: Deal, options: Options) -> list[str] | None:
    return ["concede"] if options.when == "first_lead" and deal.to_act == deal.bidder else None


@hookimpl(specname="pinochle_offer")
@only(phase="trump")
def _offer_in_a_suit(options: Options) -> list[str] | None:
    return [f"concede {suit}" for suit in Suit] if options.when == "trump" else None


@hookimpl
@only(verb="concede")
def pinochle_perform(action: Action, deal: Deal, rules: Rules, options: Options) -> bool | None:
    if action not in pinochle_all_actions(options):
        return None
    if action.suit:
        text = Sentence("concede_in", "{seat} concedes in {suit}.")
        deal.announce("concede", text, deal.to_act, suit=action.suit)
        deal.trump = action.suit
        text = Sentence("trump_for_meld", "Meld is counted with {suit} as trump.")
        deal.announce("trump", text, suit=action.suit)
        own = rules.sides[rules.side_of(deal.to_act)]
        Melding.lay(deal, [seat for seat in deal.seats_in if seat not in own])
    else:
        deal.announce("concede", Sentence("concede", "{seat} concedes."), deal.to_act)
    deal.end("conceded")
    return True


@hookimpl
def pinochle_bonus(tally: Tally, side: int, options: Options) -> Line | None:
    if options.bonus and tally.outcome == "conceded" and side != tally.bidding_side:
        return Line(Sentence("bidder_conceded", "the bidder conceded"), options.bonus)
    return None

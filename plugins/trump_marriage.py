"""Trump must be a suit in which the bidder holds a marriage, and a bidder with none is set.

A bidder who has no suit that may be named is set at once, without play. Nobody else scores, unless
`keep_meld` is true. Where `auction.no_trump` is true, no trump needs no marriage, so that bidder
must name it and is not set.

On a score sheet: if the bidder had no marriage, give `outcome="set"` and no `trump`. Give `meld`
only where `keep_meld` is true.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

from pinochle_rules import (
    Action,
    Cards,
    Clue,
    Deal,
    DealEnding,
    Rules,
    Sentence,
    Suit,
    View,
    hookimpl,
)
from pinochle_rules.plugins._cards import can_marry, has_marriage
from pinochle_rules.plugins._contracts import lay_the_others_meld
from pinochle_rules.variants.common import dix_of

fits = ("auction",)
part = "trump"
keywords = ("board set",)


@dataclass(frozen=True)
class Options:
    keep_meld: bool = False
    """Whether the other sides score their meld when the bidder has no marriage for trump.

    Their meld is then counted with no trump.
    """
    dix: bool = False
    """Whether the dix of a suit will do in place of its marriage."""

    @property
    def needed(self) -> str:
        if self.dix:
            return Sentence("marriage_or_dix", "marriage or dix")
        return Sentence("marriage", "marriage")

    def allow(self, rules: Rules, suit: Suit, hand: Cards) -> bool:
        return has_marriage(hand, suit) or (self.dix and dix_of(rules, suit) in hand)


@hookimpl
def pinochle_describe(rules: Rules, options: Options) -> str:
    rule = f"Trump must be a suit in which the bidder holds a {options.needed}."
    if rules.options.get("auction.no_trump"):
        return f"{rule} Any bidder may name no trump, and one with none must."
    others = (
        "the other sides score their meld, counted with no trump"
        if options.keep_meld
        else "nobody else scores"
    )
    return f"{rule} A bidder with none is set without play, and {others}."


def calls_and_endings(options: Options) -> list[DealEnding]:
    reason = Sentence("no_marriage_for_trump", "the bidder has no {needed}", needed=options.needed)
    text = "{seat} has no {needed} to name trump in, and is set."
    no_marriage = DealEnding(
        "set",
        reason,
        at="before trump",
        when=_has_no_suit,
        has_trump=False,
        has_meld=options.keep_meld,
        told=Sentence("set_no_marriage", text, needed=options.needed),
        then=lay_the_others_meld if options.keep_meld else None,
    )
    return [no_marriage]


def _has_no_suit(deal: Deal) -> bool:
    # Asking for the legal actions takes in other rules that bar a suit.
    return not any(each.verb == "trump" for each in deal.legal_actions())


@hookimpl
def pinochle_warnings(rules: Rules, options: Options) -> dict[str, str] | None:
    if options.dix and dix_of(rules, Suit.SPADES) not in rules.deck.order:
        words = 'does nothing, as the deck has no nines. Set meld.dix to "lowest".'
        return {"plugins.trump_marriage.dix": words}
    may_name_none = rules.options.get("auction.no_trump")
    if options.keep_meld and may_name_none:
        words = "does nothing, as a bidder with no marriage names no trump. Leave it out."
        return {"plugins.trump_marriage.keep_meld": words}
    effect = "bars every suit" if may_name_none else "sets every bidder"
    words = f"{effect}, as the deck lacks kings or queens. Switch it off."
    return None if options.dix or can_marry(rules) else {"plugins.trump_marriage": words}


@hookimpl(wrapper=True)
def pinochle_legal_trumps(
    deal: Deal, rules: Rules, options: Options
) -> Generator[None, Sequence[Suit], list[Suit]]:
    suits = yield
    return [suit for suit in suits if options.allow(rules, suit, deal.hand(deal.to_act))]


@hookimpl
def pinochle_why_not(action: Action, deal: Deal, rules: Rules, options: Options) -> str | None:
    suit = action.suit if deal.phase == action.verb == "trump" else None
    if suit is None or options.allow(rules, suit, deal.hand(deal.to_act)):
        return None
    text = "trump needs a {needed}, and you hold none in {suit}"
    return Sentence("trump_needs_marriage", text, needed=options.needed, suit=suit)


@hookimpl
def pinochle_clues(view: View, rules: Rules, options: Options) -> list[Clue]:
    return [
        Clue(x.seat, x.seq, whole=partial(options.allow, rules, x.suit))
        if options.dix
        else Clue(x.seat, x.seq, holds=f"K{x.suit} Q{x.suit}")
        for x in view.events
        if x.type == x.phase == "trump" and x.seat is not None and x.suit
    ]

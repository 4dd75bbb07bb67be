"""A player who is dealt too many nines, or too few counters, may have the cards dealt again.

At their first call in the auction, a player with at least `nines` nines, or at least `non_counters`
cards that are worth nothing, may say `misdeal`. The hand may hold no more aces than `aces`. The
player shows the nines or the worthless cards, nobody scores, and the same dealer deals again. The
deal counts toward `game.max_deals`.

It is refused if both `nines` and `non_counters` are `"none"`.

On a score sheet: give `outcome="thrown_in"`, and `declared=["misdeal"]` if you want the reason
kept.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Card, Deal, PlayerCall, Rank, Rules, Sentence, hookimpl
from pinochle_rules.words import series

fits = ("auction",)
part = "deal"
keywords = ("redeal", "throw in", "bad hand")
_Fewest = Annotated[int, Meta(ge=1)] | Literal["none"]


@dataclass(frozen=True)
class Options:
    nines: _Fewest = 5
    """The fewest nines that make a misdeal.

    With `"none"`, nines alone make no misdeal.
    """
    aces: Annotated[int, Meta(ge=0)] | Literal["any"] = "any"
    """The most aces that such a hand may have.

    With `"any"`, aces do not matter.
    """
    non_counters: _Fewest = "none"
    """The fewest cards worth nothing in a trick that make a misdeal, with or without nines.

    With `"none"`, only nines make a misdeal.
    """

    def __post_init__(self) -> None:
        if not self.fewest:
            raise ValueError("nothing makes a misdeal. Give a number for nines or non_counters.")

    @cached_property
    def fewest(self) -> dict[str, int]:
        counts = {"nines": self.nines, "non-counters": self.non_counters}
        return {what: count for what, count in counts.items() if isinstance(count, int)}


@hookimpl
def pinochle_describe(options: Options) -> str:
    cards = series((f"{count} or more {what}" for what, count in options.fewest.items()), "or")
    aces = {"any": "", 0: " and no ace"}.get(
        options.aces, f" and at most {options.aces} of the aces"
    )
    shown = "the nines" if options.non_counters == "none" else "them"
    return (
        f"At their first call, a player with {cards}{aces} may say `misdeal` and show {shown}. "
        "Nobody scores, and the same dealer deals again."
    )


@hookimpl
def pinochle_warnings(rules: Rules, options: Options) -> dict[str, str]:
    found = {}
    for what, count in options.fewest.items():
        if count > (most := min(len(_among(rules, rules.deck.cards, what)), rules.full_hand)):
            cause = (
                f"a hand can hold only {most}. Lower it" if most else "the deck has none. Add some"
            )
            key = f"plugins.misdeal.{what.replace('-', '_')}"
            found[key] = f'is {count}, and {cause}, or set it to "none".'
    return found


@hookimpl
def pinochle_next_dealer(deal: Deal) -> int | None:
    return deal.dealer if "misdeal" in deal.declared else None


def _objection(deal: Deal, options: Options) -> str | None:
    hand = deal.hand(deal.to_act)
    held = tuple([len(_among(deal.rules, hand, what)) for what in options.fewest])
    if reason := _too_few(options, held):
        return reason
    if any(seat == deal.to_act and call.verb in ("bid", "pass") for seat, call in deal.actions):
        return Sentence("not_first_call", "that must be your first call")
    if options.aces != "any" and (aces := sum(x.rank is Rank.ACE for x in hand)) > options.aces:
        text = "you may hold at most {most} of the aces, and you hold {held}"
        return Sentence("too_many_aces", text, most=options.aces, held=aces)
    return None


@lru_cache(maxsize=256)  # It is asked on every turn of the auction.
def _too_few(options: Options, held: tuple[int, ...]) -> str | None:
    kinds, counts = tuple(options.fewest), tuple(options.fewest.values())
    if any(has >= count for has, count in zip(held, counts, strict=True)):
        return None
    needed = series((f"{count} of the {what}" for what, count in options.fewest.items()), "or")
    text = f"it takes {needed}, and you hold {{held}}"
    return Sentence("too_few_for_misdeal", text, kinds=kinds, counts=counts, held=held)


def _show(deal: Deal, options: Options) -> None:
    for what, count in options.fewest.items():
        if len(cards := _among(deal.rules, deal.hand(deal.to_act), what)) >= count:
            text = Sentence("misdeal", "{seat} shows {cards}, and calls a misdeal.")
            deal.announce("reveal", text, deal.to_act, cards)
            return


misdeal = PlayerCall(
    "misdeal",
    "call a misdeal",
    at="auction",
    unless=_objection,
    ends="thrown_in",
    declares=True,
    told="",
    then=_show,
)


def _among(rules: Rules, cards: tuple[Card, ...], what: str) -> list[Card]:
    if what == "nines":
        return [card for card in cards if card.rank == "9"]
    points = rules.card_points()
    return [card for card in cards if not points[card]]

"""Which cards the bidder may bury, when, and who scores them.

It is for a table with a widow or a kitty, and does nothing until one of its options is set.

`"trumps"` in `if_forced` is refused if the bidder buries before naming trump.
"""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Literal

from pinochle_rules import (
    Action,
    Card,
    Cards,
    Clue,
    Deal,
    Phases,
    Rank,
    Rules,
    Sentence,
    Suit,
    Tally,
    View,
    hookimpl,
    only,
)
from pinochle_rules.variants.common import Melding, NameTrump, bidder_of, buried_by, trump_before
from pinochle_rules.variants.three_player import Bury
from pinochle_rules.words import series

fits = ("auction",)
part = "widow"
keywords = ("kitty", "discard", "lay away", "drücken")
_Kind = Literal["aces", "trumps", "counters"]
_ONE = {
    "aces": Sentence("an_ace", "an ace"),
    "trumps": Sentence("a_trump", "a trump"),
    "counters": Sentence("a_counter", "a counter"),
}


@dataclass(frozen=True)
class Options:
    if_forced: tuple[_Kind, ...] = ()
    """Which of aces, trumps and counters may be buried only when no other card can be.

    List any of `"aces"`, `"trumps"` and `"counters"`. A counter is any card that is worth points in
    a trick.
    """
    announced: tuple[_Kind, ...] = ()
    """Which of aces, trumps and counters must be announced if buried, without naming the card.

    List any of `"aces"`, `"trumps"` and `"counters"`. The table is told how many of each were
    buried. If trump is named after burying, trumps are announced then.
    """
    shown: tuple[_Kind, ...] = ()
    """Which of aces, trumps and counters are shown to everyone if buried.

    List any of `"aces"`, `"trumps"` and `"counters"`. The cards are shown once the bidder has both
    buried and named trump, in whichever order, and they stay buried.
    """
    after_meld: bool = False
    """Whether the bidder melds with the widow in hand, and then buries no melded card.

    A melded card may be buried only when the bidder has no other.
    """
    counters: Literal["bidder", "nobody"] = "bidder"
    """Who scores the counters that are buried.

    - `"bidder"`: they count for the bidder's side.
    - `"nobody"`: they are lost.
    """

    @property
    def are_lost(self) -> bool:
        return self.counters == "nobody"

    @property
    def tells(self) -> bool:
        return bool(self.announced or self.shown)

    def to_show(self, rules: Rules, trump: Suit | None, buried: Cards) -> Cards:
        cards = [x for x in buried if any(_is_one(rules, trump, x, kind) for kind in self.shown)]
        return rules.deck.sort(cards)


@hookimpl
def pinochle_describe(options: Options) -> str:
    lists = options.if_forced, options.announced, options.shown
    kept, told, shown = (series(map(_ONE.get, kinds), "or") for kinds in lists)
    sentences = [
        options.after_meld
        and "The bidder melds first, and then buries no melded card unless there is no other.",
        kept and f"The bidder buries {kept} only when forced to.",
        told and f"A bidder who buries {told} says so, without naming the card.",
        shown and f"A bidder who buries {shown} shows it, once burying and trump are both done.",
        options.are_lost and "Buried counters score for nobody.",
    ]
    return (
        " ".join(each for each in sentences if each)
        or "The bidder buries any cards, and scores them."
    )


# It goes first, so that it sees a burying that another rule has added.
@hookimpl(wrapper=True, tryfirst=True)
def pinochle_phases(rules: Rules, options: Options) -> Generator[None, Phases, Phases]:
    phases = yield
    if Bury.name not in phases:
        return phases
    if options.after_meld:
        phases = phases.replace(Bury.name).insert_after("meld", phases[Bury.name])
    if "trumps" in options.if_forced and _is_trump_later(phases):
        order = "widow.order" if "widow.order" in rules.options else "the kitty's order"
        words = f': trump is not named until after burying. Set {order} to "trump_then_bury".'
        raise rules.error(words, "plugins.burying.if_forced")
    return phases


@hookimpl
def pinochle_warnings(rules: Rules, options: Options) -> dict[str, str] | None:
    if not any(isinstance(phase, Bury) and phase.cards for phase in rules.phases):
        return {"plugins.burying": "does nothing, as no cards are buried. Add a widow or a kitty."}
    if options == Options():
        return {"plugins.burying": "does nothing until one of its options is set. Set one."}
    if both := [kind for kind in dict.fromkeys(options.announced) if kind in options.shown]:
        words = f"tells nothing new of {series(both)}, which are shown. List them only once."
        return {"plugins.burying.announced": words}
    return None


@hookimpl
@only(phase=Bury.name, verb="bury", option="after_meld")
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    is_melded = any(action.card in meld.cards for meld in deal.meld[deal.to_act])
    is_kept = is_melded and action.card not in _free(deal)
    return Sentence("card_is_melded", "that card is melded") if is_kept else None


@hookimpl(specname="pinochle_forbid")
@only(phase=Bury.name, verb="bury", option="if_forced")
def _forbid_unforced(action: Action, deal: Deal, options: Options) -> str | None:
    def kept(card: Card) -> list[_Kind]:
        return [kind for kind in options.if_forced if _is_one(deal.rules, deal.trump, card, kind)]

    if (kinds := kept(action.cards[0])) and not all(map(kept, _free(deal))):
        text = "{what} is buried only when forced, and you have other cards"
        return Sentence("buried_only_if_forced", text, what=_ONE[kinds[0]])
    return None


@hookimpl
@only(phase=Bury.name, option="tells")
def pinochle_phase_ended(deal: Deal, rules: Rules, options: Options) -> None:
    # Until trump is named, no card is one.
    _announce(deal, options.announced)
    if not _is_trump_later(rules.phases):
        _show(deal, options)


@hookimpl(specname="pinochle_phase_ended")
@only(phase=NameTrump.name, option="tells")
def _tell_after_trump(deal: Deal, rules: Rules, options: Options) -> None:
    if _is_trump_later(rules.phases):
        _announce(deal, [kind for kind in options.announced if kind == "trumps"])
        _show(deal, options)


@hookimpl
@only(option="shown")
def pinochle_clues(view: View, rules: Rules, options: Options) -> list[Clue] | None:
    """What was buried and not shown is of no kind that must be."""
    event = next((x for x in view.events if x.code in ("buried_shown", "buried_none_shown")), None)
    if event is None or event.seat is None:
        return None
    trump, shown = trump_before(view, event.seq), Counter(event.cards)

    def allows(buried: Cards) -> bool:
        return Counter(options.to_show(rules, trump, buried)) <= shown

    return [Clue(event.seat, event.seq, allows=allows, pile=buried_by(event.seat))]


@hookimpl
@only(option="are_lost")
def pinochle_counters_taken(tally: Tally, side: int) -> int | None:
    return tally.counters[side] if side == tally.bidding_side else None


@hookimpl
@only(option="are_lost")
def pinochle_side_counters(tally: Tally, side: int) -> int | None:
    return pinochle_counters_taken(tally, side)


def _is_trump_later(phases: Phases) -> bool:
    names = [phase.name for phase in phases]
    return Bury.name in names and NameTrump.name in names[names.index(Bury.name) :]


def _announce(deal: Deal, kinds: Sequence[_Kind]) -> None:
    seat = bidder_of(deal)
    buried = deal.pile(buried_by(seat))
    for kind in dict.fromkeys(kinds):
        if count := sum(_is_one(deal.rules, deal.trump, card, kind) for card in buried):
            text = Sentence("buried_one", "{seat} has buried {what}.", what=_ONE[kind])
            if count > 1:
                text = Sentence("buried_some", "{seat} has buried {amount} {name}.")
            deal.announce("reveal", text, seat, amount=count, name=kind)


def _show(deal: Deal, options: Options) -> None:
    pile = buried_by(bidder_of(deal))
    if cards := options.to_show(deal.rules, deal.trump, deal.pile(pile)):
        text = Sentence("buried_shown", "{seat} has buried {cards}.")
        deal.announce("reveal", text, pile.seat, cards, name=pile.name, at=pile)
    elif options.shown and deal.pile(pile):
        text = Sentence("buried_none_shown", "{seat} has buried no card that must be shown.")
        deal.announce("reveal", text, pile.seat)


def _free(deal: Deal) -> Sequence[Card]:
    """The bidder's cards that are in no meld or, if there are none, all of them."""
    hand, melded = deal.hand(deal.to_act), Melding.cards_needed(deal.rules, deal.meld[deal.to_act])
    return [*(Counter(hand) - Counter(melded))] or hand


def _is_one(rules: Rules, trump: Suit | None, card: Card, kind: _Kind) -> bool:
    if kind == "counters":
        return rules.card_points(trump)[card] > 0
    return card.rank is Rank.ACE if kind == "aces" else card.suit is trump

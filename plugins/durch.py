"""In place of naming trump, the bidder may play for every trick.

The bidder says `durch`. There is then no trump and no meld, and the bidder leads and must take
every trick. The deal ends at the first trick that anyone else takes, even the bidder's partner. The
bidder's side wins or loses `points`, whatever the bid, and nobody else scores.

On a score sheet: give `declared=["durch"]`, or the word for another kind in its place, and
`outcome="made"` or `outcome="failed"`. Give no trump, meld or counters.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import (
    Action,
    Deal,
    DealEnding,
    Line,
    Pile,
    PlayerCall,
    Points,
    Rules,
    Sentence,
    Tally,
    hookimpl,
    only,
)
from pinochle_rules.plugins._contracts import made_or_failed
from pinochle_rules.variants.three_player import Bury, TakeWidow

fits = ("auction",)
part = "trump"
keywords = ("sweep", "slam", "Binokel", "ouvert", "aufgelegt", "Bettel")
_CONTRACTS = ("durch", "untendurch", "open_durch", "hand_durch")
_UNTOUCHED = Pile("untouched")


@dataclass(frozen=True)
class Options:
    points: Annotated[Points, Meta(ge=0)] = 100
    """What the bidder's side wins or loses."""
    untendurch: bool = False
    """Whether the bidder may play for no trick, too.

    The bidder says `untendurch`. It is played and scored like a Durch, and fails at the first trick
    that the bidder takes.
    """
    open: Annotated[int, Meta(ge=0)] | Literal["none"] = "none"
    """What is won or lost by a Durch with the bidder's cards face up, if that may be played.

    With a number, the bidder may say `open_durch`, and shows the whole hand before the first lead.
    With `"none"`, that is not offered.
    """
    untouched: Annotated[int, Meta(ge=0)] | Literal["none"] = "none"
    """What is won or lost by a Durch with the widow, or Dabb, untouched, if that may be played.

    With a number, the bidder may say `hand_durch` before taking the widow. Nobody sees those cards,
    and none are buried. With `"none"`, that is not offered.
    """

    @property
    def has_untouched(self) -> bool:
        return self.untouched != "none"

    def worth(self, word: str) -> int:
        special = {"open_durch": self.open, "hand_durch": self.untouched}.get(word, "none")
        return special if isinstance(special, int) else self.points


@hookimpl
def pinochle_describe(options: Options) -> str:
    words = (
        "In place of naming trump the bidder may say `durch`. There is no trump and no meld, and "
        "the bidder leads and must take every trick. It ends at the first trick lost. The side "
        f"wins or loses {options.points}, and nobody else scores."
    )
    if options.untendurch:
        words += " `untendurch` is the same, with no trick taken."
    if options.open != "none":
        words += f" `open_durch` is a Durch with the bidder's cards shown, for {options.open}."
    if options.has_untouched:
        words += f" `hand_durch` is a Durch with the widow left untouched, for {options.untouched}."
    return words


def calls_and_endings(options: Options) -> Iterator[PlayerCall | DealEnding]:
    words = ["durch"]
    if options.untendurch:
        words.append("untendurch")
    if options.open != "none":
        words.append("open_durch")
    if options.has_untouched:
        words.append("hand_durch")
    for word in words:
        told = Sentence("durch", "{seat} plays {contract}, for every trick.", contract=word)
        if word == "untendurch":
            told = Sentence("untendurch", "{seat} plays untendurch, for no trick.")
        label = f"play {word}".replace("_", " ")
        call = PlayerCall(
            word, label, at="trump", by="bidder", played_out=True, told=told, then=_skip_trump
        )
        if word == "hand_durch":
            call = replace(call, at=f"before {TakeWidow.name}", then=_leave_the_widow)
        yield call
        reason = Sentence("contract_is_played", "{contract} is played", contract=word)
        made = DealEnding(
            "made", reason, at="tricks", after=word, has_trump=False, has_meld=False, told=""
        )
        yield from (made, replace(made, outcome="failed", at="trick", when=_is_broken))


def _skip_trump(deal: Deal) -> None:
    deal.end_phase()


def _leave_the_widow(deal: Deal) -> None:
    widow = deal.rules.phases[TakeWidow].pile
    deal.move(deal.pile(widow), widow, _UNTOUCHED)


@hookimpl(specname="pinochle_phase_started")
@only(declared=True, option="has_untouched")
def _skip_to_the_meld(deal: Deal) -> None:
    if "hand_durch" in deal.declared and deal.phase in ("trump", Bury.name):
        deal.end_phase()


@hookimpl
@only(option="has_untouched")
def pinochle_check_rules(rules: Rules) -> None:
    order = [phase.name for phase in rules.phases if phase.name in (TakeWidow.name, "trump")]
    if not rules.widow_size or order != [TakeWidow.name, "trump"]:
        words = 'needs a widow that is taken before trump is named. Set it to "none".'
        raise rules.error(words, "plugins.durch.untouched")


def _is_broken(deal: Deal) -> bool:
    took_it = deal.tricks[-1].winner == deal.bidder
    return took_it if "untendurch" in deal.declared else not took_it


@hookimpl
@only(declared=True)
def pinochle_bar_meld(deal: Deal) -> str | None:
    word = _promise(deal)
    return word and Sentence("contract_has_no_meld", "{contract} has no meld", contract=word)


@hookimpl
@only(phase="tricks", declared=True)
def pinochle_phase_started(deal: Deal) -> None:
    if "open_durch" in deal.declared:
        text = Sentence("show", "{seat} shows {cards}.")
        deal.announce("reveal", text, deal.to_act, deal.hand(deal.to_act))


# It goes first, so that no other rule gives the lead away.
@hookimpl(tryfirst=True)
@only(declared=True)
def pinochle_leader(deal: Deal) -> int | None:
    return deal.bidder if not deal.tricks and _promise(deal) else None


@hookimpl
@only(first_lead=True, declared=True)
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    if action.verb != "play" and (word := _promise(deal)):
        return Sentence("must_lead", "you have said {contract}, and must lead", contract=word)
    return None


@hookimpl
def pinochle_sweepers(tally: Tally) -> tuple[int, ...] | None:
    is_swept = tally.outcome == "made" and _promise(tally) not in (None, "untendurch")
    return tally.team_of(tally.bidding_side) if is_swept else None


@hookimpl
def pinochle_base_score(
    tally: Tally, side: int, made: bool | None, options: Options
) -> list[Line] | None:
    if not (word := _promise(tally)) or tally.outcome not in ("made", "failed"):
        return None
    points = options.worth(word)
    line = Line(made_or_failed(word, made), points if made else -points)
    return [line] if side == tally.bidding_side else []


def _promise(deal: Deal | Tally) -> str | None:
    return next((word for word in deal.declared if word in _CONTRACTS), None)

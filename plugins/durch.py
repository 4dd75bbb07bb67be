"""In place of naming trump, the bidder may play for every trick.

The bidder says `durch`. There is then no trump and no meld, and the bidder leads and must take
every trick. The deal ends at the first trick that anyone else takes, even the bidder's partner. The
bidder's side wins or loses `points`, whatever the bid, and nobody else scores.

On a score sheet: give `declared=["durch"]`, or `"untendurch"` or `"open_durch"` in its place, and
`outcome="made"` or `outcome="failed"`. Give no trump, meld or counters.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Line, Points, Rules, Sentence, Tally, hookimpl, only
from pinochle_rules.plugins._contracts import made_or_failed

fits = ("auction",)
part = "trump"
keywords = ("sweep", "slam", "Binokel", "ouvert", "aufgelegt", "Bettel")
_CONTRACTS = ("durch", "untendurch", "open_durch")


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
    return words


@hookimpl
def pinochle_all_declarations(options: Options) -> list[str]:
    words = ["durch"]
    if options.untendurch:
        words.append("untendurch")
    if options.open != "none":
        words.append("open_durch")
    return words


@hookimpl
def pinochle_all_actions(options: Options) -> dict[str, str]:
    return {word: f"play {word}".replace("_", " ") for word in pinochle_all_declarations(options)}


@hookimpl
def pinochle_all_outcomes() -> list[str]:
    return ["made", "failed"]


@hookimpl
@only(phase="trump")
def pinochle_offer(options: Options) -> list[str]:
    return pinochle_all_declarations(options)


@hookimpl
@only(phase="trump")
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action not in _CONTRACTS:
        return None
    deal.declared += (action.verb,)
    text = Sentence("durch", "{seat} plays {contract}, for every trick.", contract=action.verb)
    if action == "untendurch":
        text = Sentence("untendurch", "{seat} plays untendurch, for no trick.")
    deal.announce(action.verb, text, deal.to_act)
    deal.end_phase()
    return True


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
@only(declared=True)
def pinochle_after_action(deal: Deal) -> None:
    if deal.trick or not deal.tricks or not (word := _promise(deal)):
        return
    if (deal.tricks[-1].winner == deal.bidder) != (word != "untendurch"):
        deal.end("failed")
    elif not any(deal.hands):
        deal.end("made")


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules) -> str | None:
    words, is_uncounted = {*_CONTRACTS} & {*tally.declared}, tally.outcome in ("made", "failed")
    if not words:
        # Another rule may have these outcomes too.
        givers = sum(tally.outcome in each for each in rules.hooks.pinochle_all_outcomes())
        fix = 'say what was played for, as in declared=["durch"], or give counters and no outcome'
        return Sentence("needs_contract", fix) if is_uncounted and givers == 1 else None
    if len(words) > 1 or not is_uncounted or tally.trump or any(tally.meld):
        text = '{contract} has no trump, meld or counters. Give the outcome "made" or "failed"'
        return Sentence("contract_has_no_count", text, contract=min(words))
    return None


@hookimpl
def pinochle_base_score(
    tally: Tally, side: int, made: bool | None, options: Options
) -> list[Line] | None:
    if not (word := _promise(tally)) or tally.outcome not in ("made", "failed"):
        return None
    points = options.open if word == "open_durch" and options.open != "none" else options.points
    line = Line(made_or_failed(word, made), points if made else -points)
    return [line] if side == tally.bidding_side else []


def _promise(deal: Deal | Tally) -> str | None:
    return next((word for word in deal.declared if word in _CONTRACTS), None)

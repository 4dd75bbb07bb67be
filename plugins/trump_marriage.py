"""Trump must be a suit in which the bidder holds a marriage. A bidder with none is set without
play, and nobody else scores.
"""

from collections.abc import Generator, Sequence

from pinochle_rules import Action, Clue, Deal, Suit, Tally, View, hookimpl

fits = ("auction",)


@hookimpl(wrapper=True)
def pinochle_legal_trumps(deal: Deal) -> Generator[None, Sequence[Suit], list[Suit]]:
    suits = yield
    return [suit for suit in suits if _has_marriage(deal, suit)]


@hookimpl
def pinochle_why_not(action: Action, deal: Deal) -> str | None:
    suit = action.suit if deal.phase == action.verb == "trump" else None
    if suit is None or _has_marriage(deal, suit):
        return None
    return f"trump needs a marriage, and you hold none in {suit.word}"


@hookimpl
def pinochle_phase_started(deal: Deal) -> None:
    # Asking for the legal actions takes in other rules that bar a suit.
    if deal.phase == "trump" and all(each.verb != "trump" for each in deal.legal_actions()):
        deal.announce("set", "{seat} has no marriage to name trump in, and is set.", deal.to_act)
        deal.end("set")


@hookimpl
def pinochle_clues(view: View) -> list[Clue]:
    return [
        Clue(event.seat, event.seq, holds=f"K{event.suit} Q{event.suit}")
        for event in view.events
        if event.type == event.phase == "trump" and event.seat is not None
    ]


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    if tally.outcome == "set" and tally.trump is None and any(tally.meld):
        return "nobody melds if the bidder has no marriage. Give no meld, or else give the trump"
    return None


def _has_marriage(deal: Deal, suit: Suit) -> bool:
    return {f"K{suit}", f"Q{suit}"} <= set(deal.hand(deal.to_act))

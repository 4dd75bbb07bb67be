"""Trump must be a suit in which the bidder holds a marriage. A bidder with none is set without
play, and nobody else scores.
"""

from pinochle_rules import Action, Clue, Deal, Tally, View, hookimpl

fits = ("auction",)


@hookimpl
def pinochle_forbid(action: Action, deal: Deal) -> str | None:
    if action.verb != "trump" or action.suit is None:
        return None
    if {f"K{action.suit}", f"Q{action.suit}"} <= set(deal.hand(deal.to_act)):
        return None
    return f"trump needs a marriage, and you hold none in {action.suit.word}"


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
        if event.type == "trump" and event.seat is not None
    ]


@hookimpl
def pinochle_check_tally(tally: Tally) -> str | None:
    if tally.outcome == "set" and tally.trump is None and any(tally.meld):
        return "nobody melds if the bidder has no marriage. Give no meld, or else give the trump"
    return None

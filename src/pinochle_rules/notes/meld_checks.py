"""Refuses a note of meld that is wrong whatever the hidden cards are."""

from math import gcd

from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import NotationError
from pinochle_rules.notes.entries import Melded, Misfit
from pinochle_rules.notes.melds import Goal


def goal_for(entry: Melded, deal: Deal, own_seat: int) -> Goal:
    """`deal` is as it stood just after the meld was counted."""
    try:
        goal = Goal(entry.claim, deal.rules, deal.trump)
    except NotationError as error:
        cause: str | None = f"{error} Check the meld."
    else:
        cause = _against_itself(entry, goal) or _against_the_deal(entry.seat, goal, deal, own_seat)
    if cause:
        raise Misfit("impossible_note", cause, is_sure=True)
    return goal


def _against_itself(entry: Melded, goal: Goal) -> str | None:
    rules, claim = goal.rules, entry.claim
    if not goal.is_whole:
        return None
    if None not in (claim.alone, claim.beside) and claim.alone != claim.beside:
        return (
            f"That may be {claim.alone} in all, or on top of {claim.beside}. Give numbers beside "
            "the melds or by themselves, and not both."
        )
    if goal.least > goal.total:
        return f"Those melds come to {goal.least}, not {goal.total}. Mend one or the other."
    if claim.total is None and not goal.names:
        melded = {card for each in goal.melds_in(goal.cards) for card in each.cards}
        if spare := [card for card in goal.cards if card not in melded]:
            name = rules.words.name(spare[0])
            return f"{name} is in no meld with those cards. Give the rest, or the total."
    step = gcd(*(row.value for row in rules.meld_rows.values()))
    if not rules.adds_meld and step and goal.total % step:
        return f"At this table every meld is a multiple of {step}. Check the total."
    return None


def _against_the_deal(seat: int, goal: Goal, deal: Deal, own_seat: int) -> str | None:
    if goal.is_met_by(deal.meld[seat], deal.hands[seat]):
        return None
    if seat not in deal.seats_in or deal.rules.hooks.pinochle_bar_meld(deal, seat):
        return f"Seat {seat} shows no meld in this deal. Leave the note out."
    if seat == own_seat:
        if deal.rules.has_hook("pinochle_hide_meld"):
            return None  # Whether it is shown may hang on a partner's cards.
        total = sum(each.value for each in deal.meld[seat])
        return f"That is not your meld, which is {total}. Check the hand, or leave the note out."
    if goal.total > sum(each.value for each in goal.melds_in(deal.rules.deck.cards)):
        return None if deal.rules.adds_meld else "The whole deck has less meld. Check the total."
    return None

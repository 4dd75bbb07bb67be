"""Keeps the notes of a pass or a burial apart from those that come before and after it."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.referee import step
from pinochle_rules.core.text.phrases import so_many
from pinochle_rules.notes.entries import Acted, Entry, Misfit


class Turn(NamedTuple):
    """A noted action, as it was read."""

    at: int
    """The place of its entry."""
    before: Deal
    action: Action


def check_parting(
    deal: Deal, seat: int, entries: Sequence[Entry], at: int, taken: Sequence[Turn]
) -> None:
    """Refuse the entry `at` if it would lend a pass the cards of another turn, or the reverse."""
    verbs = {each.verb for each in deal._legal if each.card and not each.name}
    if len(verbs) != 1 or "play" in verbs:
        return
    (verb,), entry = verbs, entries[at]
    gone = _gone(deal, verb, taken)
    is_bare = isinstance(entry, Acted) and not entry.has_verb
    is_within = at > 0 and entries[at - 1].note == entry.note
    if isinstance(entry, Acted) and (is_bare or entry.action.verb == verb):
        if not entry.action.cards or (is_within and gone):
            return
    elif not gone or (isinstance(entry, Acted) and entry.action in deal._legal):
        return

    is_own, left = deal.to_act == seat, _left(deal, verb)
    who = "You" if is_own else f"Seat {deal.to_act} is to"
    rule = f"{who} {verb} {so_many(gone + left, 'card')}"
    size = sum(each.note == entry.note for each in entries)
    if gone and not (isinstance(entry, Acted) and entry.action.verb == verb):
        cause = f"{rule}, and the notes have {gone}. Add the rest to {entries[taken[-1].at].note}."
        raise Misfit("missing_note", cause, is_sure=is_own)
    if is_within:
        cause = f"It has cards of two turns. {rule} next, and that takes a note of its own."
    elif is_bare and size != left:
        example = " ".join([verb, *["CARD"] * left])
        cause = f'{rule} at that point, and the note has {size}. Note that first, as "{example}".'
    elif size > left:
        cause = f"{rule}, and the notes have {gone + size}. Give each turn a note of its own."
    else:
        return
    raise Misfit("impossible_note", cause, is_sure=is_own)


def _gone(deal: Deal, verb: str, taken: Sequence[Turn]) -> int:
    """How many cards the seat to act has just parted with."""
    count = 0
    for _, before, action in reversed(taken):
        if action.verb != verb or not _is_same_turn(before, deal):
            break
        count, deal = count + 1, before
    return count


def _left(deal: Deal, verb: str) -> int:
    """How many more go. It is found by trying, so it holds under any house rule."""
    count = 0
    while same := [each for each in deal._legal if each.verb == verb and each.card]:
        count, before, deal = count + 1, deal, step(deal, same[0])
        if not _is_same_turn(before, deal):
            break
    return count


def _is_same_turn(before: Deal, after: Deal) -> bool:
    seat = before.to_act
    has_one_less = len(after.hands[seat]) == len(before.hands[seat]) - 1
    return has_one_less and (after.to_act, after.phase) == (seat, before.phase)

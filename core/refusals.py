"""Says whether a player may take an action now, and if not, what stands in its way."""

from collections import Counter
from collections.abc import Sequence
from types import EllipsisType
from typing import TypeAlias

from pinochle_rules.core.actions import Action, check_form
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.dispatch import blame
from pinochle_rules.core.errors import IllegalAction, NotationError, Refusal
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.text.phrases import printable, quote

Actor: TypeAlias = int | EllipsisType | None
"""A seat, `None` for an onlooker, or `...` for whoever is to act."""


def game_over() -> IllegalAction:
    return IllegalAction("The game is over.", "game_over")


def admit(deal: Deal, typed: str) -> Action:
    """The legal action that `typed` stands for. Only the list of legal actions decides that."""
    if deal._finished:
        raise game_over()
    action = Action(typed if typed in deal._legal else deal.rules.words.read(typed))
    if action in deal._legal:
        return action
    check_form(action, typed, lambda: deal.rules.all_actions)
    deal.rules.deck.read(action.cards)
    attempt = deal.rules._dispatcher.label(deal._phase, action)
    try:
        error = _refusal(deal.__copy__(), action).error(attempt, action=action)
    except Exception as cause:
        deal._phase.fail(cause)
    error.args = (deal.rules.words.say(str(error)),)
    raise error


def check_revision(given: int | None, current: int) -> None:
    if given is None or given == current:
        return
    if not isinstance(given := as_int(given), int):
        message = f"A revision is a whole number, not {quote(given)}."
        raise NotationError(message, "bad_revision", revision=given)
    raise IllegalAction(
        f"The game has moved on: it is at revision {current}, not {quote(given)}. "
        "Look at it again.",
        "stale",
        revision=given,
        current=current,
    )


def admit_from(deal: Deal, typed: str, seat: Actor, names: Sequence[str]) -> Action:
    """As `admit`. The turn comes first, so that no refusal tells one seat of another's hand."""
    if seat is not ...:
        if seat is not None:
            deal.rules.side_of(seat := as_int(seat))
        if seat != deal.to_act and not deal._finished:
            raise out_of_turn(seat, deal.to_act, names)
    return admit(deal, typed)


def out_of_turn(seat: int | None, to_act: int, names: Sequence[str]) -> IllegalAction:
    who = f"seat {to_act}" if names[to_act] == f"Seat {to_act}" else printable(names[to_act])
    message = f"It is not your turn: {who} is to act."
    return IllegalAction(message, "out_of_turn", seat=seat, to_act=to_act)


def refuse_blind_action(before: Deal, deal: Deal, seat: int) -> None:
    """Stop a seat from going on, in one request, past something that it has not yet seen.

    That is a new card, a new deal, or a phase such as the meld that has run through by itself.
    The seat could learn of it from whether the next action is refused, which undoes them all.
    """
    is_deal_over = deal.number != before.number or deal._finished
    has_passed_a_phase = deal._phase not in (before._phase, before._phase.following)
    new_cards = Counter(deal.hands[seat]) - Counter(before.hands[seat])
    if is_deal_over or has_passed_a_phase or new_cards:
        message = "One of those actions shows you something new. Look at it before you go on."
        raise IllegalAction(message, "must_look", seat=seat)


def _refusal(deal: Deal, action: Action) -> Refusal:
    phase, hooks = deal._phase.phase, deal.rules.hooks
    is_its_verb = action.verb in phase.verbs
    if action in deal.offered():
        objections = hooks.pinochle_forbid(action, deal)
    elif is_its_verb and (refusal := phase.why_not(deal, action)):
        return refusal
    else:
        objections = hooks.pinochle_why_not(action, deal)
    if objections:
        assert isinstance(objections[0], Refusal)  # Any text was made one as it was checked.
        return objections[0]
    if is_its_verb:
        plugin = blame.narrowed_by(deal, action)
        return Refusal("not_allowed", "the rules do not allow it now", plugin=plugin)
    reason = "it is not the time for that. {prompt}"
    return Refusal("wrong_phase", reason, phase=phase.name, prompt=phase.prompt(deal))

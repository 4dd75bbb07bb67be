"""Reads what a player asked for, and says which rule stands in its way."""

from collections import Counter

from pinochle_rules.core.actions import Action, check_form
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import IllegalAction, Refusal


def game_over() -> IllegalAction:
    return IllegalAction("The game is over.", "game_over")


def admit(deal: Deal, typed: str, seat: int | None) -> Action:
    """The legal action that `typed` stands for. Only the list of legal actions decides that."""
    if seat is not None:
        deal.rules.side_of(seat)
    if deal._finished:
        raise game_over()
    # The turn comes first, so that no refusal tells one seat of another's hand.
    if seat is not None and seat != deal.to_act:
        raise IllegalAction(
            f"It is not your turn: seat {deal.to_act} is to act.",
            "out_of_turn",
            seat=seat,
            to_act=deal.to_act,
        )
    action = Action(typed if typed in deal._legal else deal.rules.words.read(typed))
    if action in deal._legal:
        return action
    check_form(action, typed, lambda: deal.rules.all_actions)
    deal.rules.deck.read(action.cards)
    try:
        attempt = deal.rules._host.label(deal._phase.phase, action)
        error = _refusal(deal.__copy__(), action).error(attempt, action=action)
    except Exception as cause:
        deal._phase.fail(cause)
    error.args = (deal.rules.words.say(str(error)),)
    raise error


def refuse_blind_action(before: Deal, deal: Deal, seat: int) -> None:
    """Stop a seat from going on, in one request, past something that it has not yet seen.

    That is a new card, a new deal, or a phase such as the meld that has run through by itself.
    Whether the next action was refused would tell of it, and the request would be undone.
    """
    near = (before._phase, before._phase.following)
    is_far = deal.number != before.number or deal._finished or deal._phase not in near
    if is_far or not Counter(deal.hands[seat]) <= Counter(before.hands[seat]):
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
    for objection in objections:
        assert isinstance(objection, Refusal)
        return objection
    if is_its_verb:
        plugin = deal.rules._host.narrowed_by(deal, action)
        return Refusal("not_allowed", "the rules do not allow it now", plugin=plugin)
    prompt = phase.prompt(deal)
    reason = f"it is not the time for that. {prompt}"
    return Refusal("wrong_phase", reason, phase=phase.name, prompt=prompt)

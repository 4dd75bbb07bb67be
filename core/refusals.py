"""Reads what a player asked for, and says which rule stands in its way."""

from pinochle_rules.core.actions import Action, check_form
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import IllegalAction, Refusal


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
    try:
        attempt = deal.rules._host.label(deal._phase.phase, action)
        error = _refusal(deal.__copy__(), action).error(attempt, action=action)
    except Exception as cause:
        deal._phase.fail(cause)
    error.args = (deal.rules.words.say(str(error)),)
    raise error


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
    reason = "it is not the time for that. {prompt}"
    return Refusal("wrong_phase", reason, phase=phase.name, prompt=phase.prompt(deal))

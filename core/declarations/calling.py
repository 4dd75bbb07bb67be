"""A call in play: whether the seat to act may say it, and what follows when it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.declarations.finding import takes
from pinochle_rules.core.declarations.kinds import PlayerCall
from pinochle_rules.core.declarations.moments import (
    THE_LEAD,
    asked_before,
    brought_forward_by,
    phase_of,
)
from pinochle_rules.core.errors import Refusal
from pinochle_rules.core.scoring import defenders, with_teams
from pinochle_rules.core.tally import UNSCORED, Tally
from pinochle_rules.core.text.sentences import Sentence

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

TOO_LATE = Sentence("challenge_is_past", "the time for that was before the defenders were asked")
ONLY_BIDDER = Sentence("call_is_bidders", "only the bidder may")
_NO_BID = Sentence("call_needs_bid", "nobody has bid")
ONLY_DEFENDER = Sentence("call_is_defenders", "only a defender may")


def words_of(rules: Rules, call: PlayerCall) -> list[str]:
    """Every word that a call can declare."""
    return [*dict.fromkeys(filter(None, map(call.word, range(rules.players))))]


def call_for(rules: Rules, word: str) -> PlayerCall | None:
    """None for a word that a plugin's own hook declares."""
    return rules._call_for_word.get(word)


def has_word_from_hook(rules: Rules, declared: Iterable[str]) -> bool:
    return any(call_for(rules, word) is None for word in declared)


def binding_call(rules: Rules, declared: Iterable[str], besides: str | None) -> PlayerCall | None:
    """A call that has been said, and binds the table to play. The rule `besides` is passed over."""
    for word in declared:
        call = call_for(rules, word)
        if call and call.played_out and call.plugin != besides:
            return call
    return None


def held_back_by(rules: Rules, call: PlayerCall, declared: Iterable[str]) -> PlayerCall | None:
    """Another rule's call that binds the table to play, if that rules this one out.

    It rules out any call that ends the deal, and a second promise. A defender's challenge is none.
    """
    for word in declared:
        binding = binding_call(rules, [word], besides=call.plugin)
        if binding and (call.ends or (call.played_out and binding.by != "defender")):
            return binding
    return None


def may_be_contract(rules: Rules, declared: Sequence[str], besides: str | None = None) -> bool:
    """Whether a word binds the table to play, or is a hook's own and so may mean anything."""
    if not declared:
        return False
    return has_word_from_hook(rules, declared) or binding_call(rules, declared, besides) is not None


def played_out(call: PlayerCall) -> str:
    text = "a player has already said {word}, so the deal is played out"
    return Sentence("ending_played_out", text, word=call.action)


def needs_first(call: PlayerCall) -> str:
    text = "{word} is said only after {first}"
    return Sentence("call_needs_word", text, word=call.action, first=call.after)


def public_tally(deal: Deal) -> Tally:
    """The deal so far, with no secret fact and no buried card, pooled for the bidder's side."""
    tally = deal.tally()
    if deal.secret_facts:
        tally = with_teams(deal.rules.hooks, tally.replace(facts=deal.facts, teams=()))
    return tally.replace(buried=0).pooled(tally.bidding_side)


def ask(
    function: Callable[..., Any], deal: Deal, tally_of: Callable[[Deal], Tally], **more: object
) -> Any:
    """Call a declaration's function in play. A tally is made only if it is wanted."""
    tally = tally_of(deal) if takes(function, "tally") else None
    return function(deal=deal, tally=tally, standing=deal.standing, rules=deal.rules, **more)


def why_closed(call: PlayerCall, deal: Deal) -> Refusal | str | None:
    """What everyone knows to stand in the way of the seat to act, apart from the moment."""
    rules, seat = deal.rules, deal.to_act
    if call.by == "bidder" and seat != deal.bidder:
        return ONLY_BIDDER
    if call.by == "defender" and not _defends(deal, seat):
        return ONLY_DEFENDER
    if call.after and call.after not in deal.declared:
        return needs_first(call)
    if call.ends not in (None, *UNSCORED) and deal.bidder is None:
        return _NO_BID
    if not deal.declared:
        return None
    if call.word(seat) in deal.declared:
        return Sentence("call_is_said", "a player has already said {word}", word=call.action)
    if binding := held_back_by(rules, call, deal.declared):
        return Refusal("forbidden", played_out(binding), plugin=binding.plugin)
    return None


def _defends(deal: Deal, seat: int) -> bool:
    """As far as everyone knows, so a secret partner passes for a defender."""
    rules = deal.rules
    if deal.bidder is None or (own := rules.side_of(seat)) == rules.side_of(deal.bidder):
        return False
    # With no teams that settles it, and a tally takes time to make.
    has_teams = "pinochle_teams" in rules._dispatcher.implemented
    return not has_teams or own in defenders(rules, public_tally(deal))


def objection(call: PlayerCall, deal: Deal) -> Refusal | str | None:
    """Why the seat to act may not say a call at its moment."""
    if reason := why_closed(call, deal):
        return reason
    answer = call.unless and ask(call.unless, deal, public_tally, action=call.action)
    if answer and not isinstance(answer, str | Refusal):
        return Sentence("not_allowed", "the rules do not allow it now")
    return answer or None


def why_not_now(call: PlayerCall, deal: Deal) -> Refusal | None:
    """Why this is not the moment for a call."""
    phase = phase_of(deal.rules, call)
    if deal.is_first_lead and (other := brought_forward_by(deal.rules, call)):
        return Refusal("forbidden", TOO_LATE, plugin=other.plugin)
    is_led = call.at == "first_lead" and bool(deal.tricks or deal.trick)
    if phase in (None, deal.phase) and not is_led:
        return None
    time = Sentence("in_the_phase", "in the phase {phase}", phase=phase)
    if call.at == "first_lead" or asked_before(call) == THE_LEAD:
        time = Sentence("before_the_lead", "just before the first lead")
    elif following := asked_before(call):
        time = Sentence("before_the_phase", "just before the phase {phase}", phase=following)
    text = "it is not the time for that. It is said {time}"
    reason = Sentence("call_out_of_time", text, time=time)
    return Refusal("wrong_phase", reason, phase=deal.phase, prompt=deal._phase.prompt(deal))


def say(call: PlayerCall, deal: Deal) -> None:
    seat, action = deal.to_act, Action(call.action)
    if word := call.word(seat):
        deal.declared += (word,)
    told = call.told
    if told is None:
        told = Sentence("call_said", "{seat} says {word}.", word=action)
    if told:
        deal.announce(action.verb, told, seat, action.cards, amount=action.amount, suit=action.suit)
    if call.then:
        ask(call.then, deal, public_tally, action=action)
    if call.ends:
        deal.end(call.ends)

"""Holds a row of a score sheet to the calls that a game would have allowed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pinochle_rules.core.declarations.calling import (
    ONLY_BIDDER,
    ONLY_DEFENDER,
    call_for,
    held_back_by,
    needs_first,
    played_out,
    words_of,
)
from pinochle_rules.core.declarations.earlier import as_it_stood
from pinochle_rules.core.declarations.ending import endings_of, is_of_a_call, rule_holds
from pinochle_rules.core.declarations.finding import takes
from pinochle_rules.core.declarations.kinds import DealEnding, PlayerCall
from pinochle_rules.core.declarations.moments import (
    END,
    TURN,
    is_before,
    lacks_word,
    place_in,
    place_of,
    place_of_verb,
)
from pinochle_rules.core.errors import Refusal
from pinochle_rules.core.tally import Standing, Tally
from pinochle_rules.core.text.sentences import Sentence

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


def against_word(rules: Rules, call: PlayerCall, tally: Tally, standing: Standing) -> str | None:
    if {*tally.declared}.isdisjoint(words_of(rules, call)):
        return None
    if lacks_word(call, tally.declared):
        return needs_first(call)
    if reason := _wrong_speaker(rules, call, tally) or why_barred(rules, call, tally, standing):
        return reason
    if call.ends and tally.outcome != call.ends:
        text = "{word} ends the deal. Give the outcome {outcome}"
        return Sentence("ending_by_word", text, word=call.action, outcome=f'"{call.ends}"')
    if binding := call.played_out and held_back_by(rules, call, _said_first(rules, call, tally)):
        return played_out(binding)
    if tally.outcome == "played":
        return None
    endings = endings_of(rules, tally)
    # A rule's own hook may end the deal in any other way, and so may an ending that has a word.
    is_given_up = tally.ended_by is None or tally.outcome == "conceded"
    is_held_back = is_given_up or any(map(_is_held_back, endings))
    if call.played_out and tally.ended_by != call.plugin and is_held_back:
        return played_out(call)
    if endings and is_before(place_of(rules, endings[-1]), place_of(rules, call)):
        text = "the deal ended before {word} could be said. Leave that out"
        return Sentence("ending_before_word", text, word=call.action)
    return None


def _wrong_speaker(rules: Rules, call: PlayerCall, tally: Tally) -> str | None:
    """A word may tell who said it. In the auction, that need not have been the last bidder."""
    is_after_auction = is_before(place_of_verb(rules, "bid", TURN), place_of(rules, call))
    if call.word(0) == call.word(1) or tally.bidder is None or not is_after_auction:
        return None
    for seat in range(rules.players):
        if (word := call.word(seat)) not in tally.declared:
            continue
        if call.by == "bidder" and seat != tally.bidder:
            return _barred(str(word), ONLY_BIDDER)
        if call.by == "defender" and rules.side_of(seat) == rules.side_of(tally.bidder):
            return _barred(str(word), ONLY_DEFENDER)
    return None


def _barred(word: str, reason: str) -> str:
    text = "{word} could not be said, as {reason}"
    return Sentence("ending_barred_word", text, word=word, reason=reason)


def why_barred(rules: Rules, call: PlayerCall, tally: Tally, standing: Standing) -> str | None:
    """What a call's `unless` says against a row, if that shows all that it went by."""
    place = place_of(rules, call)
    bid, play = place_of_verb(rules, "bid", TURN), place_of_verb(rules, "play", TURN)
    is_settled = is_before(bid, place) and (is_before(place, play) or call.at == "first_lead")
    if not call.unless or takes(call.unless, "deal") or not is_settled or tally.bid is None:
        return None
    # It may have come before or after any other word, and it did not see a secret fact.
    if tally.facts or not {*words_of(rules, call)}.issuperset(tally.declared):
        return None
    if not any(tally.meld) and is_before(place_in(rules, "meld", END), place):
        return None
    then = as_it_stood(rules, call, tally).replace(declared=())
    answer = call.unless(tally=then, standing=standing, rules=rules, action=call.action)
    if not answer:
        return None
    reason = answer.reason if isinstance(answer, Refusal) else answer
    return _barred(call.action, reason if isinstance(reason, str) else rule_holds(call.plugin))


def _said_first(rules: Rules, call: PlayerCall, tally: Tally) -> list[str]:
    """The row's words that cannot have come after a call."""
    calls = [(word, call_for(rules, word)) for word in tally.declared]
    place = place_of(rules, call)
    return [word for word, x in calls if x and not is_before(place, place_of(rules, x))]


def _is_held_back(ending: DealEnding) -> bool:
    return is_of_a_call(ending) or (ending.at is not None and not ending.after)

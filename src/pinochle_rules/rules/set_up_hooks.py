"""Asks the set-up hooks, and joins their answers. Each function may read what the last settled.

A hook gets the very `Rules` that is being built, so a plugin that keeps it has the finished rules
later. Who sits out is asked here, for each dealer, since the size of a hand depends on it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING

from pinochle_rules.core.actions import Action
from pinochle_rules.core.dispatch.register import is_shipped_variant
from pinochle_rules.core.errors import RulesError, mistake
from pinochle_rules.core.frozen import EMPTY, FrozenDict
from pinochle_rules.core.log import Pile
from pinochle_rules.core.tally import Ledger
from pinochle_rules.core.text.phrases import series
from pinochle_rules.core.text.vocabulary import Words, read_words
from pinochle_rules.rules.clashes import refuse_shared_actions

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


def seats_by_dealer(rules: Rules) -> tuple[tuple[int, ...], ...]:
    seats = range(rules.players)
    out = [{*chain(*rules.hooks.pinochle_sitting_out(dealer))} for dealer in seats]
    counts = sorted({rules.players - len(each) for each in out})
    if len(counts) > 1 or counts[0] < 2:
        words = f"leaves {series(counts, 'or')} seats in. Leave as many each deal, and at least 2."
        hook = "pinochle_sitting_out"
        raise mistake(rules._dispatcher.answering(hook)[-1], hook, words, "bad_answer")
    return tuple(tuple(seat for seat in seats if seat not in each) for each in out)


def set_aside(rules: Rules) -> Mapping[Pile, int]:
    answers = reversed(rules.hooks.pinochle_set_aside())
    return FrozenDict(chain(*(answer.items() for answer in answers)))


def hand_size(rules: Rules) -> int:
    count, hands = sum(rules.set_aside.values()), len(rules.seats_in(0))
    most, spare = divmod(len(rules.deck) - count, hands)
    size = rules.hooks.pinochle_hand_size()
    if most < 0 or (spare and size is None):
        raise _no_equal_hands(rules, count)
    if size is not None and size > most:
        mend = f"Deal at most {most} to a hand, or use" if most else "Use"
        words = f"do not make {hands} hands of {size}. {mend} a bigger deck."
        raise rules.error(f": {_cards_less(rules, count)} {words}", "deck.hand")
    return most if size is None else size


def check_drawn_hands(rules: Rules) -> None:
    """Only the phases tell whether hands that start empty can be filled."""
    in_hands = rules.all_tricks * len(rules.seats_in(0))
    if in_hands < 1 or in_hands + rules.widow_size + rules.undealt != len(rules.deck):
        raise _no_equal_hands(rules, rules.widow_size + rules.undealt)


def _no_equal_hands(rules: Rules, count: int) -> RulesError:
    # To find the option at fault: a pile's size is set in a table that has the pile's name.
    tables = (*(pile.name for pile in rules.set_aside), "deck", "seats")
    keys = [key for table in tables for key in rules.options if table in key.split(".")]
    # The file's own keys come first, as what it extends was in order.
    keys.sort(key=lambda key: rules._settings.sources.get(key) != rules._settings.source)
    hands = len(rules.seats_in(0))
    mend = f"Change the deck{' or the number set aside' if count else ''}."
    if "deck.hand" in rules.options and len(rules.deck) - sum(rules.set_aside.values()) > hands:
        mend += " To leave the spare cards out, set deck.hand."
    words = f": {_cards_less(rules, count)} do not make {hands} equal hands. {mend}"
    return rules.error(words, *(keys or ["deck"]))


def _cards_less(rules: Rules, count: int) -> str:
    return f"{len(rules.deck)} cards" + (f", less {count} set aside," if count else "")


def ledgers(rules: Rules) -> Mapping[str, Ledger]:
    """Plugins that name one ledger share it, and it has what any of them asks for."""
    ledgers: dict[str, Ledger] = {}
    for name, new in chain(*(each.items() for each in rules.hooks.pinochle_ledgers())):
        old = ledgers.get(name, Ledger((0,) * len(rules.sides)))
        ledgers[name] = Ledger(
            sides=new.sides if new.sides and not any(old.sides) else old.sides,
            accounts=FrozenDict(sorted({**new.accounts, **old.accounts}.items())),
            is_score=old.is_score or new.is_score,
            is_zero_sum=old.is_zero_sum and new.is_zero_sum,
        )
    scores = sorted(name for name, ledger in ledgers.items() if ledger.is_score)
    if len(scores) > 1:
        words = f": the ledgers {series(scores)} cannot all be the score. Choose one."
        raise rules.error(words, "plugins")
    return FrozenDict(sorted(ledgers.items())) or EMPTY


def words(rules: Rules, melds: Iterable[str]) -> Words:
    def error(name: str, problem: str) -> RulesError:
        keys = [x for x in rules.options if x.startswith("words.") and x.endswith(f".{name}")]
        return rules.error(problem, *keys, f"words.{name}")

    answers = reversed(rules.hooks.pinochle_words())
    given = dict(chain(*(answer.items() for answer in answers)))
    return read_words(given, [*melds, *rules._dispatcher.verbs], error) if given else rules.words


def check_actions(rules: Rules) -> None:
    answers_of = rules._dispatcher.answers_of
    declared = {x.name: answers_of(x.name, "pinochle_all_actions") for x in rules.plugins}
    verbs = {action.verb for actions in declared.values() for action in actions}
    in_phases: dict[str, list[Action]] = {}
    for each in rules._dispatcher.phases.values():
        if not is_shipped_variant(each.phase) and verbs.intersection(each.verbs):
            in_phases.setdefault(each.owner, []).extend(rules._dispatcher.actions_of_phase(each))
    refuse_shared_actions(rules._settings.chosen[1:], declared, in_phases)

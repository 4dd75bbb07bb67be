"""Checks what hooks answer, so that a wrong answer is blamed on the plugin that gave it.

Each check takes an answer and what was asked. It returns the answer in the form that callers rely
on, or raises `ValueError` or `TypeError` to say what was wanted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.actions import Action, is_name
from pinochle_rules.core.cards import Cards, Deck, Suit, parse_cards
from pinochle_rules.core.dispatch.audit import with_tuples
from pinochle_rules.core.dispatch.calls import FIRST, Arguments
from pinochle_rules.core.errors import Refusal, mistake, plugin_failure
from pinochle_rules.core.facts import read_facts
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import MeldCount, MeldRow
from pinochle_rules.core.phases import Phases
from pinochle_rules.core.sight import Clue
from pinochle_rules.core.tally import (
    Fact,
    Goal,
    Ledger,
    Line,
    Outcome,
    Payment,
    Tally,
    Team,
    Verdict,
)
from pinochle_rules.core.text.phrases import printable, quote, suggest
from pinochle_rules.core.text.sentences import Sentence
from pinochle_rules.core.to_json import to_json

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

T = TypeVar("T")
HOUSE_RULES = "House rules"
_LONGEST_LIST = 100_000


class Asked(Struct):
    rules: Rules
    plugin: str
    arguments: Arguments
    """In the order of the hookspec."""


Check: TypeAlias = Callable[[Any, Asked], object]


def checker(
    rules: Rules, plugin: str, hook: str, is_wrapper: bool
) -> Callable[[Any, Arguments], Any]:
    """Make the check of one function's answers.

    For a wrapper it takes a pair: what the wrapper was sent, and what it returned.
    """
    check = _CHECKS.get(hook)

    def checked(answer: Any, arguments: Arguments) -> object:
        sent, answer = answer if is_wrapper else (None, answer)
        if check is None or (answer is sent and hook in FIRST):
            return answer
        if answer is None and sent is not None:
            raise mistake(plugin, hook, "is a wrapper that returned nothing. Return the answer.")
        asked = Asked(rules, plugin, arguments)
        try:
            if is_wrapper and hook not in FIRST:
                return _added_answers(check, sent, answer, asked)
            return None if answer is None else check(answer, asked)
        except (TypeError, ValueError) as error:
            told = printable(repr(answer))
            if len(told) > 80:
                told = f"{told[:80]}.."
            raise mistake(plugin, hook, f"answered {told}. {error}", "bad_answer") from None

    return checked


def _need(kind: type[T], answer: object) -> T:
    if not isinstance(answer, kind) or (kind is int and isinstance(answer, bool)):
        raise TypeError(f"Return a value of type {kind.__name__}.")
    return answer


def _of_type(kind: type) -> Check:
    return lambda answer, _: answer if type(answer) is kind else _need(kind, answer)


def _list(answer: object) -> list[Any]:
    if type(answer) is list and len(answer) <= _LONGEST_LIST:
        return answer
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise TypeError("Return a list.")
    if isinstance(answer, set | frozenset) and any(isinstance(each, str) for each in answer):
        raise TypeError("Return a list. A set of text has another order in every process.")
    # An endless iterator would fill the memory.
    items = list(islice(answer, _LONGEST_LIST + 1))
    if len(items) > _LONGEST_LIST:
        raise ValueError(f"Return a list of at most {_LONGEST_LIST:,}.")
    return items


def _each(read: Callable[[Any], object]) -> Check:
    return lambda answer, _: tuple(dict.fromkeys(map(read, _list(answer))))


def _amounts(answer: object, _: Asked) -> object:
    amounts = _list(answer)
    if {*map(type, amounts)} != {int}:  # There may be hundreds, so they are first tried at once.
        for amount in amounts:
            _need(int, amount)
    return tuple(dict.fromkeys(amounts))


def _below(answer: object, limit: int, what: str) -> int:
    if not 0 <= (number := _need(int, answer)) < limit:
        raise ValueError(f"Return {what} from 0 to {limit - 1}.")
    return number


def _seat(answer: object, asked: Asked) -> int:
    return _below(answer, asked.rules.players, "a seat")


def _sides(answer: object, _: Asked) -> object:
    sides = tuple(tuple(_list(side)) for side in _list(answer))
    seats = sorted(seat for side in sides for seat in side)
    if len(sides) < 2 or not all(sides) or seats != list(range(len(seats))):
        raise ValueError("Return two or more sides that hold each seat from 0 up once.")
    return sides


def _hand_size(answer: object, _: Asked) -> int:
    if (count := _need(int, answer)) < 0:
        raise ValueError("Return a count from 0.")
    return count


def _set_aside(answer: object, _: Asked) -> object:
    piles = {_need(Pile, pile): _need(int, count) for pile, count in _mapping(answer).items()}
    if any(count < 0 for count in piles.values()):
        raise ValueError("Return counts from 0.")
    return piles


def _meld_rows(answer: object, _: Asked) -> object:
    rows = {name: _need(MeldRow, row) for name, row in _mapping(answer).items()}
    if not all(map(is_name, rows)):
        raise ValueError("Name each meld with one lower-case word that is no card or suit.")
    return rows


def _mapping(answer: object) -> Mapping[Any, Any]:
    if not isinstance(answer, Mapping):
        raise TypeError("Return a dict.")
    return answer


def _description(answer: object, asked: Asked) -> object:
    if isinstance(answer, str):
        return {HOUSE_RULES: [f"`{asked.plugin}`: {answer}"]}
    return {
        _need(str, heading): [_need(str, line) for line in _list(lines)]
        for heading, lines in _mapping(answer).items()
    }


def _labelled(answer: object, _: Asked) -> object:
    if isinstance(answer, Mapping):
        return {Action(action): _need(str, label) for action, label in answer.items()}
    return dict.fromkeys(map(Action, _list(answer)))


def _plays(answer: Any, asked: Asked) -> Cards:
    cards = set(parse_cards(answer))
    if not cards.issubset(asked.arguments[0]):
        raise ValueError("Return only cards that are in the hand.")
    return asked.rules.deck.sort(cards)


def _objection(answer: object, asked: Asked) -> Refusal | None:
    plugin = None if asked.plugin == asked.rules.variant else asked.plugin
    if isinstance(answer, Refusal):
        return Refusal(answer.code, answer.reason, plugin=answer.plugin or plugin, **answer.values)
    reason = _reason(answer, asked)
    return Refusal("forbidden", reason, plugin=plugin) if reason else None


def _reason(answer: object, _: Asked) -> str | None:
    if not answer:  # `return condition and "reason"` abstains with False.
        return None
    if not isinstance(answer, str):
        raise TypeError("Return the reason as text, or None to allow it.")
    return answer if type(answer) is Sentence else str(answer)


def _line(answer: object) -> Line:
    line = _need(Line, answer)
    if not isinstance(line.label, str) or type(line.points) is not int:
        raise TypeError('Return a label and a whole number, as in Line("sweep", 10).')
    return line


def _multiplier(answer: object, _: Asked) -> object:
    match answer:
        case (str(label), int(factor)):
            return label, factor
    raise TypeError('Return a label and a whole number, as in ("spades", 2).')


def _some_meld(answer: object, _: Asked) -> object:
    match answer:
        case (str(reason), int(amount)) if amount >= 0:
            return reason, amount
    raise TypeError('Return a reason and a whole number from 0, as in ("not shown", 4).')


def _verdict(answer: object, asked: Asked) -> Verdict:
    verdict, sides = _need(Verdict, answer), len(asked.rules.sides)
    winners = tuple(_below(side, sides, "winners that are sides") for side in verdict.winners)
    return Verdict(winners, verdict.reason or asked.plugin) if winners else Verdict()


def _goal(answer: object, _: Asked) -> Goal:
    goal = _need(Goal, answer)
    target = None if goal.target is None else _need(int, goal.target)
    return Goal(target, _need(int, goal.max_deals))


def _tally(answer: object, asked: Asked) -> object:
    tally = _need(Tally, answer)
    if {len(tally.meld), len(tally.counters), len(tally.tricks)} != {len(asked.rules.sides)}:
        raise ValueError("Give meld, counters and tricks one number for each side.")
    deal, sides = asked.arguments[0], asked.rules.sides
    if tally.melds and len(tally.melds) != len(sides):
        raise ValueError("Give melds a tuple of names for each side.")
    # A new Tally may leave these out, and would be scored wrongly where they matter.
    melds = tally.melds or [[x.name for seat in side for x in deal.meld[seat]] for side in sides]
    facts = read_facts(asked.rules, tally.facts or deal.all_facts)
    ended_by = None if tally.outcome == "played" else tally.ended_by or deal.ended_by
    return with_tuples(tally).replace(
        dealer=deal.dealer, melds=with_tuples(melds), facts=facts, ended_by=ended_by
    )


def _typed(kind: type[T], answer: object) -> T:
    """A copy of one of the engine's values, with each field of the type that it declares."""
    try:
        return msgspec.convert(to_json(_need(kind, answer)), kind)
    except msgspec.ValidationError as error:
        raise TypeError(f"In a {kind.__name__}: {str(error).replace('`$.', '`')}.") from None


def _named(kind: type[T], answer: object) -> dict[str, T]:
    named = {_need(str, name): _typed(kind, each) for name, each in _mapping(answer).items()}
    if not all(map(is_name, named)):
        raise ValueError("Name each with one lower-case word that is no card or suit.")
    return named


def _facts(answer: object, _: Asked) -> object:
    named_kinds, _words_of_its_own = get_args(Fact.__annotations__["kind"])
    kinds = get_args(named_kinds)
    listed = ", ".join(map(quote, kinds))
    for fact in _mapping(answer).values():
        if _need(Fact, fact).kind not in kinds and not isinstance(fact.kind, tuple | list):
            raise ValueError(f"Give as the kind {listed} or a tuple of words.")
    return _named(Fact, answer)


def _ledgers(answer: object, asked: Asked) -> object:
    if not all(isinstance(_need(Ledger, x).accounts, Mapping) for x in _mapping(answer).values()):
        raise TypeError('Give accounts as a dict of what each starts with, as in {"pot": 0}.')
    ledgers = _named(Ledger, answer)
    for ledger in ledgers.values():
        if len(ledger.sides) not in (0, len(asked.rules.sides)):
            raise ValueError("Give sides one number for each side, or leave it out for all 0.")
        if not all(map(is_name, ledger.accounts)):
            raise ValueError("Name each account with one lower-case word that is no card or suit.")
    return ledgers


def _payments(answer: object, asked: Asked) -> list[Payment]:
    payments = [replace(_typed(Payment, each), values=each.values) for each in _list(answer)]
    ledgers = asked.rules.ledgers
    for each in payments:
        if each.ledger not in ledgers:
            raise ValueError(f"Return {quote(each.ledger)} from pinochle_ledgers, or use another.")
        ledger = ledgers[each.ledger]
        known = (*range(len(ledger.sides)), *ledger.accounts)
        if each.to not in known or each.by not in (None, *known) or each.to == each.by:
            raise ValueError(f"Give `to` and `by` two of these sides and accounts: {known}.")
    return [each for each in payments if each.amount]


def _final_payments(answer: object, asked: Asked) -> object:
    payments = _payments(answer, asked)
    if any(asked.rules.ledgers[each.ledger].is_score for each in payments):
        raise ValueError("That ledger is the score, which is final once the game is won.")
    return payments


def _teams(answer: object, asked: Asked) -> object:
    given = [_typed(Team, each) for each in _list(answer)]
    teams = [Team(tuple(sorted({*x.sides})), x.pools_meld) for x in given if x.sides]
    sides = [_below(x, len(asked.rules.sides), "sides") for team in teams for x in team.sides]
    if len({*sides}) < len(sides):
        raise ValueError("Put no side in two teams.")
    return tuple(teams)


def _outcome(answer: object) -> object:
    if answer not in (outcomes := get_args(Outcome)):
        raise ValueError(suggest(answer, outcomes))
    return answer


def _seats(answer: object, asked: Asked) -> object:
    return tuple(_seat(seat, asked) for seat in _list(answer))


def _some_sides(answer: object, asked: Asked) -> object:
    return tuple(_below(side, len(asked.rules.sides), "sides") for side in _list(answer))


def _words(answer: object, _: Asked) -> object:
    return {str(_need(str, key)): _need(str, word) for key, word in _mapping(answer).items()}


def _clues(answer: object, asked: Asked) -> list[Clue]:
    def blamed(allows: Callable[[Cards], bool]) -> Callable[[Cards], bool]:
        def test(hand: Cards) -> bool:
            try:
                return bool(allows(hand))
            except Exception as error:
                raise plugin_failure(asked.plugin, "a test from pinochle_clues", error) from error

        return test

    return [
        Clue(
            _seat(clue.seat, asked),
            _need(int, clue.seq),
            parse_cards(clue.holds) if clue.holds else (),
            clue.allows and blamed(clue.allows),
            clue.whole and blamed(clue.whole),
            None if clue.pile is None else _need(Pile, clue.pile),
        )
        for clue in [_need(Clue, each) for each in _list(answer)]
    ]


def _added_answers(check: Check, sent: Any, answers: object, asked: Asked) -> list[object]:
    """Check what the wrapper of an @every hook has added to the answers that it was sent."""
    if not isinstance(answers, list):
        raise TypeError("A wrapper of this hook is sent a list of answers. Return a list.")
    known = set(map(id, sent or ()))
    read = [each if id(each) in known else check(each, asked) for each in answers]
    return [each for each in read if each is not None]


_CHECKS: dict[str, Check] = {
    "pinochle_sides": _sides,
    "pinochle_sitting_out": _seats,
    "pinochle_deck": _of_type(Deck),
    "pinochle_hand_size": _hand_size,
    "pinochle_set_aside": _set_aside,
    "pinochle_goal": _goal,
    "pinochle_meld_rows": _meld_rows,
    "pinochle_ledgers": _ledgers,
    "pinochle_words": _words,
    "pinochle_phases": _of_type(Phases),
    "pinochle_all_actions": _labelled,
    "pinochle_all_declarations": _each(lambda word: _need(str, word)),
    "pinochle_all_facts": _facts,
    "pinochle_all_outcomes": _each(_outcome),
    "pinochle_describe": _description,
    "pinochle_warnings": _words,
    "pinochle_next_dealer": _seat,
    "pinochle_legal_bids": _amounts,
    "pinochle_legal_trumps": _each(Suit),
    "pinochle_allies": _seats,
    "pinochle_teams": _teams,
    "pinochle_bar_meld": _reason,
    "pinochle_hide_meld": _reason,
    "pinochle_count_meld": lambda count, _: with_tuples(_need(MeldCount, count)),
    "pinochle_leader": _seat,
    "pinochle_legal_plays": _plays,
    "pinochle_trick_winner": lambda at, asked: _below(at, len(asked.arguments[0]), "a place"),
    "pinochle_card_points": _of_type(int),
    "pinochle_last_trick_points": _of_type(int),
    "pinochle_tally": _tally,
    "pinochle_check_tally": _objection,
    "pinochle_counters_taken": _of_type(int),
    "pinochle_sweepers": _some_sides,
    "pinochle_most_reachable": _of_type(int),
    "pinochle_side_counters": _of_type(int),
    "pinochle_saves_meld": _of_type(bool),
    "pinochle_drop_meld": _reason,
    "pinochle_drop_some_meld": _some_meld,
    "pinochle_drop_counters": _reason,
    "pinochle_bid_made": _of_type(bool),
    "pinochle_base_score": lambda lines, _: tuple(map(_line, _list(lines))),
    "pinochle_multiplier": _multiplier,
    "pinochle_bonus": lambda line, _: _line(line),
    "pinochle_payments": _payments,
    "pinochle_final_payments": _final_payments,
    "pinochle_target": _of_type(int),
    "pinochle_verdict": _verdict,
    "pinochle_forbid": _objection,
    "pinochle_why_not": _objection,
    "pinochle_offer": _each(Action),
    "pinochle_remind": _reason,
    "pinochle_perform": lambda done, _: _need(bool, done) or None,
    "pinochle_clues": _clues,
    "pinochle_show": lambda shown, asked: {asked.plugin: to_json(shown)},
}

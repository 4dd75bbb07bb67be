"""The trace of one decision or one score, and how it is written out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from pinochle_rules.core import referee
from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Suit
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import IllegalAction, NotationError, PluginError, Refusal
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.melds import Meld, MeldCount
from pinochle_rules.core.refusals import admit, game_over
from pinochle_rules.core.scoring import score
from pinochle_rules.core.tally import Line, Payment, Standing, Tally, Verdict
from pinochle_rules.core.text.phrases import printable, quote, series
from pinochle_rules.tracing.tracer import Answer, Call

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules

_TOO_BIG_TO_SHOW = ("deal", "tally", "standing", "view", "row")
_UNTOLD = ("tricks_counted", "dealer", "melds")
_LONGEST_LIST = 8


class Trace(Struct, frozen=True):
    """Which plugin answered what for one decision or one score, and which answer stood.

    Print a trace to read it. It hides no cards, so it is for the referee alone.

    A phase's own methods are not hooks, so they do not appear. Whatever no plugin offers or
    performs is the work of the phase that `question` names.

    Attributes:
        question: A sentence that says what was traced. It is printed as the first line.
        calls: Each `Call` of a hook, in order.
        result: Sentences that say what came of it. They are printed as the last line.
    """

    question: str
    calls: tuple[Call, ...]
    result: str

    def __str__(self) -> str:
        return "\n".join(map(printable, (self.question, *_lines(self.calls, "  "), self.result)))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, with arguments and answers in words."""
        return asdict(self) | {"calls": list(map(_to_dict, self.calls))}


def trace_decision(deal: Deal, typed: str | None) -> Trace:
    if deal._finished:
        raise game_over()

    def decide(rules: Rules, calls: list[Call]) -> str:
        traced = replace(deal, rules=rules)
        legal = f"Legal: {_words(traced.legal_actions())}."
        if typed is None:
            return legal
        listed = len(calls)
        try:
            action = admit(traced, typed)
            after = referee.step(traced, action)
        except IllegalAction as error:
            # Finding the reason has listed the actions again.
            calls[listed:] = [each for each in calls[listed:] if each.hook == "pinochle_why_not"]
            return f"{legal} {error}"
        except PluginError as error:
            return f"{legal} {error}"
        # The last calls list the next decision's actions. Ask again, to know how many to drop.
        made = len(calls)
        if not after._finished:
            after.legal_actions()
        for_next = len(calls) - made
        del calls[made - for_next :]
        return f"{legal} Taken: {action}."

    phase = f"the phase {deal.phase} of {deal._phase.owner}"
    question = f"Deal {deal.number}: seat {deal.to_act} is to act in {phase}."
    return _trace(deal.rules, question, decide)


def trace_score(rules: Rules, before: Standing, source: Deal | Tally) -> Trace:
    def scoring(rules: Rules, _: list[Call]) -> str:
        tally = source
        if isinstance(tally, Deal):
            tally = rules.hooks.pinochle_tally(replace(tally, rules=rules, standing=before))
        after = score(rules, before, tally)
        end = f" The game is {_words(after.verdict)}." if after.verdict.winners else ""
        points = series(after.rows[-1].points)
        return f"By side, it scores {points}, making {series(after.scores)}.{end}"

    return _trace(rules, f"The score of deal {len(before.rows) + 1}.", scoring)


def scored_deal(number: int | None, scored: int) -> int:
    """The number of the deal to trace, which is the latest by default. `scored` are finished."""
    chosen = scored if number is None else as_int(number)
    if type(chosen) is not int or not 1 <= chosen <= scored:
        mend = f"Give a number from 1 to {scored}." if scored else "Finish a deal first."
        which = "No deal has" if number is None else f"Deal {quote(number)} has not"
        raise NotationError(f"{which} been scored. {mend}", "no_deal", deal=number)
    return chosen


def _trace(rules: Rules, question: str, run: Callable[[Rules, list[Call]], str]) -> Trace:
    calls: list[Call] = []
    traced = rules.traced(calls.append)
    # The points of every card would crowd out the rest, unless a house rule has a say in them.
    if not rules.has_hook("pinochle_card_points", in_house_rule=True):
        for trump in (*Suit, None):
            traced.card_points(trump)
    calls.clear()
    result = run(traced, calls)
    return Trace(question, tuple(calls), result)


def _lines(calls: Sequence[Call], indent: str) -> Iterator[str]:
    """A run of calls of one hook that went alike, such as on each bid, is written once."""
    for hook, run in groupby(calls, key=lambda call: call.hook):
        alike: dict[tuple[str, ...], list[Call]] = {}
        for call in run:
            body = (*_lines(call.calls, "  "), *map(_answer, call.answers))
            alike.setdefault(body, []).append(call)
        for body, same in alike.items():
            given = [_arguments(call) for call in same]
            parts = [
                f"{name}={_few(list(dict.fromkeys(each[name] for each in given)), ' | ')}"
                for name in given[0]
            ]
            yield f"{indent}{hook}({', '.join(parts)})"
            yield from (indent + line for line in body)


def _answer(answer: Answer) -> str:
    if answer.value is None:
        return f"  {answer.plugin}: {answer.fate}"
    return f"  {answer.plugin}: {_words(answer.value)} [{answer.fate}]"


def _arguments(call: Call) -> dict[str, str]:
    return {name: _words(x) for name, x in call.arguments.items() if name not in _TOO_BIG_TO_SHOW}


def _to_dict(call: Call) -> dict[str, Any]:
    answers = [
        asdict(each) | {"value": None if each.value is None else _words(each.value)}
        for each in call.answers
    ]
    calls = list(map(_to_dict, call.calls))
    return {"hook": call.hook, "arguments": _arguments(call), "answers": answers, "calls": calls}


def _words(value: object) -> str:
    match value:
        case Refusal(reason=text) | (str() as text):
            return str(text)
        case Line(label=label, points=points) | Meld(name=label, value=points):
            return f"{points:+} {label}"
        case (str(label), int(factor)):
            return f"x{factor} {label}"
        case MeldCount(melds=melds):
            return _words(melds)
        case Verdict(winners=winners, reason=reason):
            return f"won by side {series(winners)} ({reason})" if winners else "play on"
        case Tally():
            facts = {name: x for name, x in asdict(value).items() if x not in (None, (), {})}
            return ", ".join(f"{name} {x}" for name, x in facts.items() if name not in _UNTOLD)
        case Payment(ledger=ledger, label=label, amount=amount, to=to, by=by):
            payer = "" if by is None else f" by {by}"
            return f"{amount} {ledger} to {to}{payer} for {label}"
        case Mapping():
            return _few([f"{name} {each}" for name, each in value.items()], ", ") or "none"
        case Sequence():
            are_cards = all(isinstance(x, str) and not isinstance(x, Action) for x in value)
            words = list(map(_words, value))
            return (" ".join(words) if are_cards else _few(words, ", ")) or "none"
    return str(value)


def _few(words: Sequence[str], between: str) -> str:
    if len(words) > _LONGEST_LIST:
        words = [*words[:3], f"{len(words) - 6} more", *words[-3:]]
    return between.join(words)

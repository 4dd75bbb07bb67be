"""Compiles the parts of one hook into one function of exactly the hook's arguments.

Picking arguments by name at each call is the slow part of pluggy, and a loop over wrapped parts
would cost as much again. Only names from the hookspecs are ever put into the source.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import filterfalse
from textwrap import indent
from types import CodeType
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from pinochle_rules.core.actions import Action
from pinochle_rules.core.adaptor import ACTING, ARGUMENTS, Part, is_first, yielding_once
from pinochle_rules.core.audit import audit, refuse_change
from pinochle_rules.core.deal import Deal, with_offers
from pinochle_rules.core.errors import PluginError

if TYPE_CHECKING:
    from pinochle_rules.core.rules import Rules

Screen: TypeAlias = Callable[[tuple[Action, ...], Deal], tuple[Action, ...]]
"""Takes a phase's actions, adds what plugins offer, and takes out what they forbid."""

# Comparing two logs would walk them.
_CHANGED = "deal._log is not kept._log or deal != kept"
# A hook that only reads gets a copy, so that the game is safe even as the change is refused.
_READING = "kept, deal = deal, deal.__copy__()", f"if {_CHANGED}: refuse_change()"
# Text equals the card or suit that it stands for, and must be read.
_ACTING = (
    "kept = deal.__copy__()",
    f"if {_CHANGED} or deal.trump is not kept.trump or deal.hands is not kept.hands: "
    "audit(kept, deal); kept = deal.__copy__()",
)
_GUARDED = """
try:
{work}
    {guard}
except Exception as error:
    raise failed{place}(error)
"""
_EACH_ACTION = """
for action in actions:
    if (answer := {call}) and (type(answer) is str or checked{place}(answer, action, deal)):
        barred.append(action)
"""


def compose(hook: str, parts: Sequence[Part], rules: "Rules") -> Callable[..., Any]:
    """The whole hook, from parts that are no wrappers, in the order of asking."""
    if not parts and not is_first(hook):
        return lambda *_, **__: []  # Most hooks, so compiling them would slow the start.
    if is_first(hook):
        end = f"no_answer({hook!r})" if needs_answer(hook) else ""
        return _ask(hook, parts, rules, "", "return answer", end)
    return _ask(hook, parts, rules, "answers = []", "answers.append(answer)", "return answers")


def alone(hook: str, part: Part, rules: "Rules") -> Callable[..., Any]:
    """One part, for pluggy to call."""
    return _ask(hook, [part], rules, "", "return answer", "")


def screen(offering: Sequence[Part], forbidding: Sequence[Part], rules: "Rules") -> Screen:
    """`pinochle_offer`, and `pinochle_forbid` for each action, with one copy of the deal."""
    parts, (keep, guard) = [*offering, *forbidding], _READING
    lines = []
    if offering:
        lines += ["answers = []", *_asks(offering, "deal", guard, "answers.append(answer)")]
        lines += ["if answers: actions = with_offers(actions, answers)"]
    if forbidding:
        lines += ["barred = []"]
        for place, part in enumerate(forbidding, len(offering)):
            work = _EACH_ACTION.format(call=_call(place, part), place=place)
            lines.append(_guarded(place, part, work, guard))
        lines += ["if barred: return tuple(filterfalse({*barred}.__contains__, actions))"]
    return _define("actions, deal", keep, [*lines, "return actions"], parts, rules)


def needs_answer(hook: str) -> bool:
    return is_first(hook) and hook not in ACTING


def no_answer(hook: str) -> NoReturn:
    raise PluginError(
        f"Nothing answers {hook}. The variant must, or one of its tables of options.",
        "no_answer",
        hook=hook,
    )


def _ask(
    hook: str, parts: Sequence[Part], rules: "Rules", start: str, answered: str, end: str
) -> Callable[..., Any]:
    given = ", ".join(ARGUMENTS[hook])
    keep, guard = _ACTING if hook in ACTING else _READING
    return _define(given, keep, [start, *_asks(parts, given, guard, answered), end], parts, rules)


def _asks(parts: Sequence[Part], given: str, guard: str, answered: str) -> Iterator[str]:
    for place, part in enumerate(parts):
        test = "answer is not None"
        if part.checked:
            test += f" and (answer := checked{place}(answer, {given})) is not None"
        yield _guarded(place, part, f"answer = {_call(place, part)}", guard)
        yield f"if {test}: {answered}"


def _call(place: int, part: Part) -> str:
    passing = [name + str(place) * name.endswith("options") for name in part.passing]
    call = f"function{place}({', '.join(passing)})"
    return f"yield from yielding_once({call})" if part.wraps else call


def _guarded(place: int, part: Part, work: str, guard: str) -> str:
    return _GUARDED.format(work=indent(work, "    "), guard=guard * part.guarded, place=place)


def _define(
    given: str, keep: str, lines: Sequence[str], parts: Sequence[Part], rules: "Rules"
) -> Callable[..., Any]:
    scope: dict[str, Any] = {**_SHARED, "rules": rules}
    for place, part in enumerate(parts):
        for name in ("function", "options", "checked", "failed"):
            scope[f"{name}{place}"] = getattr(part, name)
    body = "\n".join([keep * any(part.guarded for part in parts), *lines, "pass"])
    exec(_compile(f"def hook({given}):\n{indent(body, '    ')}"), scope)
    function: Callable[..., Any] = scope["hook"]
    return function


@cache
def _compile(source: str) -> CodeType:
    return compile(source, "<hook>", "exec")


_SHARED = {
    each.__name__: each
    for each in (audit, refuse_change, no_answer, yielding_once, filterfalse, with_offers)
}

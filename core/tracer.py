"""Listens to hooks as they are called: who was asked, what each said, and what became of it."""

import threading
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from functools import wraps
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from pinochle_rules.core.adaptor import ACTING, ARGUMENTS, is_first, yielding_once

ACTED = "changed the deal"


class Answer(Struct, frozen=True):
    """One plugin's part in a call. A wrapper that left the answer alone has abstained."""

    plugin: str
    value: Any
    fate: Literal["stood", "overruled", "abstained", "not asked"]


class Call(Struct, frozen=True):
    """One call of a hook. `calls` are those that its plugins made in turn."""

    hook: str
    arguments: Mapping[str, Any]
    answers: tuple[Answer, ...]
    calls: tuple["Call", ...]


class _Open(NamedTuple):
    said: list[tuple[str, Any, bool]]
    """In the order given: the plugin, its answer or None, and whether it is a wrapper's."""
    calls: list[Call]


class Tracer(threading.local):
    """Hands `listener` each outermost call of one of `hooks`, once it has returned."""

    def __init__(self, listener: Callable[[Call], object], hooks: Collection[str]) -> None:
        self.listener, self.hooks = listener, hooks
        self.open: list[_Open] = []

    def plugin(self, name: str, hook: str, adaptor: Any, is_wrapper: bool) -> Any:
        """`adaptor`, made to note what it answers."""

        def note(answer: object, deal: Any, before: object) -> None:
            if hook in ACTING:
                answer = ACTED if answer or deal != before else None
            self.open[-1].said.append((name, answer, is_wrapper))

        def copy_deal(arguments: Sequence[Any]) -> tuple[Any, Any]:
            deal = arguments[ARGUMENTS[hook].index("deal")] if hook in ACTING else None
            return deal, deal and deal.__copy__()

        @wraps(adaptor)
        def answering(*arguments: object) -> object:
            deal, before = copy_deal(arguments)
            answer = adaptor(*arguments)
            note(answer, deal, before)
            return answer

        @wraps(adaptor)
        def wrapping(*arguments: object) -> Generator[None, Any, Any]:
            deal, before = copy_deal(arguments)
            sent, answer = yield from yielding_once(adaptor(*arguments))
            note(None if sent == answer else answer, deal, before)
            return answer

        return wrapping if is_wrapper else answering

    def hook(self, hook: str, function: Any, plugins: Sequence[str]) -> Callable[..., object]:
        """`function`, made to gather the notes of `plugins` into a call."""

        def calling(*given: object, **named: object) -> object:
            arguments = dict(zip(ARGUMENTS[hook], given, strict=False)) | named
            self.open.append(call := _Open([], []))
            try:
                result = function(*[arguments[name] for name in ARGUMENTS[hook]])
            finally:
                self.open.pop()
            answers = _fates(hook, call.said, result, plugins)
            done = Call(hook, arguments, answers, tuple(call.calls))
            (self.open[-1].calls.append if self.open else self.listener)(done)
            return result

        return calling


def _fates(
    hook: str, said: Sequence[tuple[str, Any, bool]], result: Any, plugins: Sequence[str]
) -> tuple[Answer, ...]:
    spoken = [each for each in said if each[1] is not None]
    answers = []
    for each in spoken:
        name, value, is_wrapper = each
        if is_first(hook) or is_wrapper:
            stood = each is spoken[-1]
        else:
            stood = hook in ACTING or value in (result or ())
        answers.append(Answer(name, value, "stood" if stood or value is ACTED else "overruled"))
    asked = {name for name, _, _ in said}
    for name in reversed(plugins):
        if all(name != each[0] for each in spoken):
            answers.append(Answer(name, None, "abstained" if name in asked else "not asked"))
    return tuple(answers)

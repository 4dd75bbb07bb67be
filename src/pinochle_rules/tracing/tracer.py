"""Listens to hooks as they are called: who was asked, what each said, and what became of it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from pinochle_rules.core.dispatch.calls import ARGUMENTS, FIRST, Function, HookImpl
from pinochle_rules.core.hookspecs import ACTING

ACTED = "changed the deal"


class Answer(Struct, frozen=True):
    """One plugin's part in a `Call`.

    A hook that acts counts as having answered if it changed the deal. A wrapper that left the
    answer as it was counts as having abstained.

    Attributes:
        plugin: The name of the plugin.
        value: What it answered, or `None` if it gave no answer.
        fate: What became of the answer. It is `"stood"`, `"overruled"` if a wrapper replaced it,
            `"abstained"`, or `"not asked"` if another plugin answered first.
    """

    plugin: str
    value: Any
    fate: Literal["stood", "overruled", "abstained", "not asked"]


class Call(Struct, frozen=True):
    """One call of a hook, in a `Trace` or as `Rules.traced` reports it.

    Attributes:
        hook: The name of the hook.
        arguments: The arguments that it was called with, by name.
        answers: An `Answer` for each plugin that implements the hook.
        calls: The calls of other hooks that its plugins made while they answered.
    """

    hook: str
    arguments: Mapping[str, Any]
    answers: tuple[Answer, ...]
    calls: tuple["Call", ...]


class _OpenCall(Struct):
    """A call that has not returned yet."""

    said: list[tuple[str, Any, bool]]
    """In the order given: the plugin, its answer or None, and whether it is a wrapper's."""
    calls: list[Call]
    sent: Any = None
    """What the latest wrapper was sent."""


class Tracer(threading.local):
    """Hands `listener` each outermost call of one of `hooks`, once it has returned."""

    def __init__(self, listener: Callable[[Call], object], hooks: frozenset[str]) -> None:
        self.listener, self.hooks = listener, hooks
        self.open: list[_OpenCall] = []

    def one_plugin(self, impl: HookImpl, call: Function) -> Function:
        """`call`, made to note what one plugin answers."""

        def answering(*arguments: Any) -> object:
            deal = arguments[ARGUMENTS[impl.hook].index("deal")] if impl.hook in ACTING else None
            before = deal and deal.__copy__()
            said = answer = call(*arguments)
            if impl.is_wrapper and answer == self.open[-1].sent:
                said = None
            if deal:
                said = ACTED if said or deal != before else None
            self.open[-1].said.append((impl.plugin, said, impl.is_wrapper))
            return answer

        return answering

    def inside_wrapper(self, call: Function) -> Function:
        """`call`, made to note the answer that a wrapper is sent."""

        def sending(*arguments: object) -> object:
            self.open[-1].sent = answer = call(*arguments)
            return answer

        return sending

    def whole_hook(self, hook: str, function: Function, plugins: Sequence[str]) -> Function:
        """`function`, made to gather the notes of `plugins` into a call."""

        def calling(*given: object, **named: object) -> object:
            arguments = dict(zip(ARGUMENTS[hook], given, strict=False)) | named
            call = _OpenCall([], [])
            self.open.append(call)
            try:
                result = function(*[arguments[name] for name in ARGUMENTS[hook]])
            finally:
                self.open.pop()
            answers = _fates(hook, call.said, result, plugins)
            done = Call(hook, arguments, answers, tuple(call.calls))
            if self.open:
                self.open[-1].calls.append(done)
            else:
                self.listener(done)
            return result

        return calling


def _fates(
    hook: str, said: Sequence[tuple[str, Any, bool]], result: Any, plugins: Sequence[str]
) -> tuple[Answer, ...]:
    spoken = [each for each in said if each[1] is not None]
    answers = []
    for each in spoken:
        name, value, is_wrapper = each
        if hook in FIRST or is_wrapper:
            stood = each is spoken[-1]
        else:
            stood = hook in ACTING or value in (result or ())
        answers.append(Answer(name, value, "stood" if stood or value is ACTED else "overruled"))
    asked = {name for name, _, _ in said}
    for name in reversed(plugins):
        if all(name != each[0] for each in spoken):
            answers.append(Answer(name, None, "abstained" if name in asked else "not asked"))
    return tuple(answers)

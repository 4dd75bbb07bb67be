"""Joins the functions that implement a hook into one plain function.

pluggy finds the functions and orders them. They are called from here, since a call through pluggy
costs about as much as a whole decision should.
"""

from collections.abc import Callable, Generator, Sequence
from inspect import signature
from itertools import filterfalse
from typing import Any, NoReturn, Protocol, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal, note_ending, with_offers
from pinochle_rules.core.dispatch.audit import audit, has_lookalikes, refuse_change
from pinochle_rules.core.dispatch.only import Moment, by_moment, is_due
from pinochle_rules.core.errors import PluginError, RulesError, plugin_failure
from pinochle_rules.core.hookspecs import ACTING, PROJECT, Hooks

Arguments: TypeAlias = tuple[Any, ...]
Function: TypeAlias = Callable[..., Any]
_Actions: TypeAlias = tuple[Action, ...]
ActionFilter: TypeAlias = Callable[[_Actions, Deal], _Actions]
"""Takes a phase's actions, adds what plugins offer, and takes out what they forbid."""

_SPECS = {name: spec for name, spec in vars(Hooks).items() if name.startswith("pinochle_")}
ARGUMENTS = {name: tuple(signature(spec).parameters)[1:] for name, spec in _SPECS.items()}
DEFAULTS: dict[str, Arguments] = {name: spec.__defaults__ or () for name, spec in _SPECS.items()}
FIRST = {name for name, spec in _SPECS.items() if getattr(spec, f"{PROJECT}_spec")["firstresult"]}
SET_UP = tuple(_SPECS)[: list(_SPECS).index("pinochle_check_rules") + 1]
# The first-answer hooks that may be left without an answer.
_OPTIONAL = (
    "pinochle_hand_size",
    "pinochle_perform",
    "pinochle_teams",
    "pinochle_counters_taken",
    "pinochle_sweepers",
    "pinochle_most_reachable",
)


class HookImpl(Struct, frozen=True):
    """One plugin's function for one hook."""

    plugin: str
    hook: str
    function: Function
    """It takes all of the hook's arguments, positionally."""
    check: Callable[[Any, Arguments], Any] = lambda answer, _: answer
    """Takes an answer and the hook's arguments, and gives the answer that callers rely on."""
    is_guarded: bool = False
    """Whether its changes to the deal are checked."""
    is_wrapper: bool = False
    is_trusted: bool = False
    """Whether it is a shipped variant's, whose answers the tests check and play does not."""
    is_exact: bool = False
    """Whether it also takes the hook's arguments by name, and has their defaults."""
    when: Moment | None = None
    """The moment that `@only` has it wait for."""
    is_built: bool = False
    """Whether it was built from a declaration, and not written by the plugin."""

    def fail(self, error: Exception) -> NoReturn:
        # Only while the rules are loading may a plugin find fault with them.
        if isinstance(error, RulesError) and self.hook in SET_UP:
            raise error
        raise plugin_failure(self.plugin, self.hook, error)


class Listener(Protocol):
    """Hears the calls of some `hooks`, for a trace. Each method wraps the function it is given."""

    hooks: frozenset[str]

    def whole_hook(self, hook: str, function: Function, plugins: Sequence[str]) -> Function: ...
    def one_plugin(self, impl: HookImpl, call: Function) -> Function: ...
    def inside_wrapper(self, call: Function) -> Function: ...


def join(hook: str, impls: Sequence[HookImpl], listener: Listener | None = None) -> Function:
    """The whole hook, from its implementations in the order of asking."""
    if any(impl.when for impl in impls):
        return _join_by_moment(hook, impls, listener)
    if len(impls) == 1 and impls[0].is_trusted and not listener:
        one = impls[0].function
        if impls[0].is_exact:
            return one
        return lambda *given, **named: one(*_in_order(hook, given, named) if named else given)

    asked = [_listened_to(impl, listener) for impl in impls if not impl.is_wrapper]
    is_first = hook in FIRST
    for wrapper in reversed([impl for impl in impls if impl.is_wrapper]):
        inner = _ask_in_turn(hook, asked, is_first)
        if listener:
            inner = listener.inside_wrapper(inner)
        # The wrapper now stands for all that is inside it, so the next layer asks it alone.
        asked, is_first = [_listened_to(_around(wrapper, inner), listener)], True
    return _ask_in_turn(hook, asked, is_first, needs_answer=hook in FIRST and hook not in _OPTIONAL)


def _join_by_moment(hook: str, impls: Sequence[HookImpl], listener: Listener | None) -> Function:
    """A hook that asks only the implementations that are due at the moment of the call."""
    deal_at, has_action = ARGUMENTS[hook].index("deal"), "action" in ARGUMENTS[hook]

    @by_moment
    def joined(now: Moment) -> Function:
        due = [replace(impl, when=None) for impl in impls if is_due(impl.when, now)]
        return join(hook, due, listener)

    def call(*arguments: Any, **named: Any) -> Any:
        if named:
            arguments = _in_order(hook, arguments, named)
        verb = getattr(arguments[0], "verb", "") if has_action else ""
        return joined(arguments[deal_at], verb)(*arguments)

    return call


def action_filter(
    hooks: Hooks,
    impls: Sequence[HookImpl],
    due_at: Callable[[Moment], list[HookImpl]],
    is_traced: bool,
) -> ActionFilter | None:
    """`pinochle_offer`, and then `pinochle_forbid` for each action. None if nothing has either."""
    due_in = by_moment(due_at)

    def hook_by_hook(actions: _Actions, deal: Deal) -> _Actions:
        offered = with_offers(actions, hooks.pinochle_offer(deal))
        return tuple([action for action in offered if not hooks.pinochle_forbid(action, deal)])

    def all_at_once(actions: _Actions, deal: Deal) -> _Actions:
        due = due_in(deal, "")
        return _filter_on_one_copy(due, actions, deal) if due else actions

    if is_traced or any(impl.is_wrapper for impl in impls):
        return hook_by_hook
    return all_at_once if impls else None


def _filter_on_one_copy(impls: list[HookImpl], actions: _Actions, before: Deal) -> _Actions:
    """Ask them all on one copy of the deal, and not one for each action. Offers come first."""
    deal = before.__copy__()
    offers: list[object] = []
    forbidden = set()
    try:
        for impl in impls:
            function = impl.function
            if impl.hook == "pinochle_offer":
                if (answer := function(deal)) is not None:
                    offers.append(impl.check(answer, (deal,)))
            else:
                if offers:
                    actions, offers = with_offers(actions, offers), []
                verb = impl.when and impl.when.verb
                asked = [x for x in actions if x.verb == verb] if verb else actions
                for action in asked:
                    answer = function(action, deal)
                    if answer and (isinstance(answer, str) or impl.check(answer, (action, deal))):
                        forbidden.add(action)
            if deal._log is not before._log or deal != before:
                refuse_change()
    except Exception as error:
        impl.fail(error)
    if offers:
        actions = with_offers(actions, offers)
    return tuple(filterfalse(forbidden.__contains__, actions)) if forbidden else actions


def performer(hooks: Hooks, implemented: frozenset[str]) -> Callable[[Action, Deal], object] | None:
    """`pinochle_before_action`, and then `pinochle_perform`. None if nothing has either.

    The function's result is true if they have left the phase nothing to do.
    """

    def both(action: Action, deal: Deal) -> object:
        hooks.pinochle_before_action(action, deal)
        return deal._phase_over or hooks.pinochle_perform(action, deal)

    if "pinochle_before_action" in implemented:
        return both
    return hooks.pinochle_perform if "pinochle_perform" in implemented else None


def _ask_in_turn(
    hook: str, impls: Sequence[HookImpl], is_first: bool, *, needs_answer: bool = False
) -> Function:
    """A function that asks each of `impls`, and gives the first answer or a list of them all."""
    if not (impls or needs_answer):
        return lambda *_, **__: None if is_first else []
    acts, is_guarded = hook in ACTING, any(impl.is_guarded for impl in impls)
    deal_at = ARGUMENTS[hook].index("deal") if is_guarded else 0

    def call(*arguments: Any, **named: Any) -> Any:
        if named:
            arguments = _in_order(hook, arguments, named)
        if is_guarded:
            deal = arguments[deal_at]
            before = deal.__copy__()
            if not acts:  # A hook that may only read gets the copy, and `before` is the real deal.
                before, deal = deal, before
                arguments = (deal, *arguments[1:]) if deal_at == 0 else (arguments[0], deal)
        answers = []
        for impl in impls:
            try:
                answer = impl.function(*arguments)
                if impl.is_guarded:
                    # Two logs are told apart by identity, as == would walk them.
                    is_changed = deal._log is not before._log or deal != before
                    if acts and (is_changed or has_lookalikes(before, deal)):
                        audit(before, deal)
                        note_ending(before, deal, impl.plugin)
                        before = deal.__copy__()
                    elif is_changed:
                        refuse_change()
            except Exception as error:
                impl.fail(error)
            if answer is not None and (answer := impl.check(answer, arguments)) is not None:
                if is_first:
                    return answer
                answers.append(answer)
        if needs_answer:
            message = f"Nothing answers {hook}. The variant must, or one of its tables of options."
            raise PluginError(message, "no_answer", hook=hook)
        return None if is_first else answers

    return call


def with_defaults(hook: str, call: Function, impls: Sequence[HookImpl]) -> Function:
    """The same hook, for callers who may leave out the arguments that have a default."""
    defaults = DEFAULTS[hook]
    if not defaults or any(impl.is_exact and impl.function is call for impl in impls):
        return call
    needed = len(ARGUMENTS[hook]) - len(defaults)

    def filled(*given: Any, **named: Any) -> Any:
        if named or len(given) < needed:
            return call(*_in_order(hook, given, named))
        return call(*given, *defaults[len(given) - needed :])

    return filled


def _in_order(hook: str, arguments: Arguments, named: dict[str, Any]) -> Arguments:
    """All the arguments of a call that gave some of them by name, or left some out."""
    bound = signature(_SPECS[hook]).bind(None, *arguments, **named)
    bound.apply_defaults()
    return bound.args[1:]


def _around(wrapper: HookImpl, inner: Function) -> HookImpl:
    """A wrapper as a plain function, which sends it the answer of `inner`."""

    def function(*arguments: Any) -> Any:
        generator: Generator[None, Any, Any]
        generator, sent = wrapper.function(*arguments), None
        for _ in generator:  # This runs it to its yield. With none, or two, the error follows.
            try:
                try:
                    sent = inner(*arguments)
                except Exception as error:
                    generator.throw(error)
                else:
                    generator.send(list(sent) if isinstance(sent, list) else sent)
            except StopIteration as done:
                return sent, done.value
            break
        raise TypeError("A wrapper must yield exactly once, before it returns.")

    return replace(wrapper, function=function)


def _listened_to(impl: HookImpl, listener: Listener | None) -> HookImpl:
    if listener is None:
        return impl
    alone = _ask_in_turn(impl.hook, [impl], is_first=True)
    return HookImpl(impl.plugin, impl.hook, listener.one_plugin(impl, alone))

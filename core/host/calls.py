"""Joins the functions that implement a hook into one plain function.

pluggy finds the functions and orders them. They are called from here, since a call through pluggy
costs about as much as a whole decision should.
"""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from inspect import signature
from itertools import filterfalse
from typing import Any, NoReturn, Protocol, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal, with_offers
from pinochle_rules.core.errors import PluginError, RulesError, plugin_failure
from pinochle_rules.core.hookspecs import PROJECT, Hooks
from pinochle_rules.core.host.audit import audit, refuse_change
from pinochle_rules.core.rules import ActionFilter

Arguments: TypeAlias = tuple[Any, ...]
Function: TypeAlias = Callable[..., Any]
_Actions: TypeAlias = tuple[Action, ...]

_SPECS = {name: spec for name, spec in vars(Hooks).items() if name.startswith("pinochle_")}
ARGUMENTS = {name: tuple(signature(spec).parameters)[1:] for name, spec in _SPECS.items()}
FIRST = {name for name, spec in _SPECS.items() if getattr(spec, f"{PROJECT}_spec")["firstresult"]}
SET_UP = tuple(_SPECS)[: list(_SPECS).index("pinochle_check_rules") + 1]
_ACTS = "before_action perform after_action phase_started phase_ended deal_ended redraw"
ACTING = tuple(f"pinochle_{name}" for name in _ACTS.split())
_OPTIONAL = ("pinochle_perform", "pinochle_teams")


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
    is_exact: bool = False
    """Whether it has the hook's signature, and so if trusted can serve as the hook itself."""
    when: Any = None
    """What `@only` has marked it with: a `verb`, and a test that `holds` for a deal and a verb."""

    def fail(self, error: Exception) -> NoReturn:
        # Only while the rules are loading may a plugin find fault with them.
        if isinstance(error, RulesError) and self.hook in SET_UP:
            raise error
        raise plugin_failure(self.plugin, self.hook, error)


class Listener(Protocol):
    """Hears the calls of some `hooks`. Each method gives a function to call in place of its own."""

    hooks: frozenset[str]

    def whole_hook(self, hook: str, function: Function, plugins: Sequence[str]) -> Function: ...
    def one_plugin(self, impl: HookImpl, call: Function) -> Function: ...
    def inside_wrapper(self, call: Function) -> Function: ...


def join(hook: str, impls: Sequence[HookImpl], listener: Listener | None = None) -> Function:
    """The whole hook, from its implementations in the order of asking."""
    if any(impl.when for impl in impls):
        return _by_moment(
            hook, impls, lambda due: join(hook, [replace(x, when=None) for x in due], listener)
        )
    if len(impls) == 1 and impls[0].is_trusted and not listener:
        one = impls[0].function
        if impls[0].is_exact:
            return one
        return lambda *given, **named: one(*_in_order(hook, given, named) if named else given)
    plain = [impl for impl in impls if not impl.is_wrapper]
    is_first = hook in FIRST
    if listener:
        plain = [_listened_to(impl, listener) for impl in plain]
    for wrapper in reversed([impl for impl in impls if impl.is_wrapper]):
        inner = _ask_in_turn(hook, plain, is_first)
        impl = _around(wrapper, listener.inside_wrapper(inner) if listener else inner)
        plain, is_first = [_listened_to(impl, listener) if listener else impl], True
    return _ask_in_turn(hook, plain, is_first, needs_answer=hook in FIRST and hook not in _OPTIONAL)


def action_filter(hooks: Hooks, impls: Sequence[HookImpl], is_traced: bool) -> ActionFilter | None:
    """`pinochle_offer`, and then `pinochle_forbid` for each action. None if nothing has either."""

    def hook_by_hook(actions: _Actions, deal: Deal) -> _Actions:
        offered = with_offers(actions, hooks.pinochle_offer(deal))
        return tuple([action for action in offered if not hooks.pinochle_forbid(action, deal)])

    def of_moment(due: list[HookImpl]) -> ActionFilter:
        return partial(_filter_on_one_copy, due) if due else lambda actions, _: actions

    if is_traced or any(impl.is_wrapper for impl in impls):
        return hook_by_hook
    if any(impl.when for impl in impls):
        return _by_moment("pinochle_forbid", impls, of_moment)
    return of_moment([*impls]) if impls else None


def _filter_on_one_copy(impls: list[HookImpl], actions: _Actions, before: Deal) -> _Actions:
    deal, offered, forbidden = before.__copy__(), list[object](), []
    try:
        for impl in impls:
            function, verb = impl.function, impl.when and impl.when.verb
            if impl.hook == "pinochle_forbid":
                actions, offered = with_offers(actions, offered) if offered else actions, []
                for action in [x for x in actions if x.verb == verb] if verb else actions:
                    answer = function(action, deal)
                    if answer and (isinstance(answer, str) or impl.check(answer, (action, deal))):
                        forbidden.append(action)
            elif (answer := function(deal)) is not None:
                offered.append(impl.check(answer, (deal,)))
            if deal._log is not before._log or deal != before:
                refuse_change()
    except Exception as error:
        impl.fail(error)
    actions = with_offers(actions, offered) if offered else actions
    return tuple(filterfalse({*forbidden}.__contains__, actions)) if forbidden else actions


def _by_moment(hook: str, impls: Sequence[HookImpl], make: Function) -> Function:
    """Passes each call to what `make` gave, once, for those of `impls` that are due just then."""
    made, deal_at = dict[object, Function](), ARGUMENTS[hook].index("deal")

    def call(*arguments: Any, **named: Any) -> Any:
        arguments = _in_order(hook, arguments, named) if named else arguments
        deal, verb = arguments[deal_at], deal_at and getattr(arguments[0], "verb", None)
        moment = deal._phase.name, verb, not (deal.tricks or deal.trick), not deal.declared
        if moment not in made:
            made[moment] = make([x for x in impls if not x.when or x.when.holds(deal, verb)])
        return made[moment](*arguments)

    return call


def performer(hooks: Hooks, implemented: frozenset[str]) -> Callable[[Action, Deal], object] | None:
    """`pinochle_before_action`, and then `pinochle_perform`. None if nothing has either."""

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
            if not acts:  # It gets the copy, so a forbidden change never reaches the real deal.
                before, deal = deal, before
                arguments = (deal, *arguments[1:]) if deal_at == 0 else (arguments[0], deal)
        answers = []
        for impl in impls:
            try:
                answer = impl.function(*arguments)
                # Two logs are not compared, as that would walk them.
                if impl.is_guarded and (
                    deal._log is not before._log
                    or deal != before
                    # == would miss text in place of a suit or cards, or a dict that is not frozen.
                    or (acts and (deal.trump is not before.trump or deal.hands is not before.hands))
                    or (acts and (deal.piles is not before.piles or deal.facts is not before.facts))
                    or (acts and deal.secret_facts is not before.secret_facts)
                ):
                    audit(before, deal) if acts else refuse_change()
                    before = deal.__copy__()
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


def _in_order(hook: str, arguments: Arguments, named: dict[str, Any]) -> Arguments:
    """The arguments of a call that gave some of them by name."""
    return signature(_SPECS[hook]).bind(None, *arguments, **named).args[1:]


def _around(wrapper: HookImpl, inner: Function) -> HookImpl:
    """A wrapper as a plain function, which sends it the answer of `inner`."""

    def function(*arguments: Any) -> Any:
        generator: Generator[None, Any, Any]
        generator, sent = wrapper.function(*arguments), None
        for _ in generator:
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


def _listened_to(impl: HookImpl, listener: Listener) -> HookImpl:
    alone = _ask_in_turn(impl.hook, [impl], is_first=True)
    return HookImpl(impl.plugin, impl.hook, listener.one_plugin(impl, alone))

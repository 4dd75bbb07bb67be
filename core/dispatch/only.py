"""`@only`, the mark that spares a hook the calls that do not concern it."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from pinochle_rules.core.deal import Deal

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


class Moment(Struct, frozen=True):
    """A point in a deal, as `@only` describes it. An empty phase or verb matches any."""

    phase: str = ""
    verb: str = ""
    first_lead: bool = False
    declared: bool = False


def only(
    *,
    phase: str = "",
    verb: str = "",
    first_lead: bool = False,
    declared: bool = False,
    option: str = "",
) -> Callable[[F], F]:
    """Mark a hook so that it is asked, and costs time, only when all that you give holds.

    Without this mark, a hook that takes the deal may be asked on every turn. `option` suits any
    hook. The other arguments are only for hooks that have a deal.

    ```python
    @hookimpl
    @only(phase="auction", verb="bid")
    def pinochle_forbid(action, deal):
        if deal.bid and action.amount > deal.bid + 5:
            return "a raise is at most 5"
    ```

    Args:
        phase: Ask only in the phase of this name.
        verb: Ask only about actions with this verb, if the hook has an action.
        first_lead: Ask only when the first card of the deal is to be played.
        declared: Ask only once `deal.declared` has a word in it.
        option: Ask only if the plugin's option of this name is true, or is not empty. For a
            method of a table of options, it may be an option of that table.
    """

    def mark(function: F) -> F:
        if hasattr(function, "pinochle_only"):
            raise TypeError(f"{function.__name__} has two @only marks. Give one all the arguments.")
        moment = Moment(phase, verb, first_lead, declared)
        is_timed = phase or verb or first_lead or declared
        vars(function)["pinochle_only"] = (moment if is_timed else None, option)
        return function

    return mark


def waits_for(function: object) -> tuple[Moment | None, str]:
    """The moment and the option that `@only` has marked a function with, if any."""
    return getattr(function, "pinochle_only", (None, ""))


def is_due(wanted: Moment | None, now: Moment) -> bool:
    """Whether a hook that waits for the moment `wanted`, or for none, is to be asked `now`."""
    if wanted is None:
        return True
    if wanted.phase and wanted.phase != now.phase:
        return False
    if wanted.verb and now.verb and wanted.verb != now.verb:
        return False
    return (now.first_lead or not wanted.first_lead) and (now.declared or not wanted.declared)


def by_moment(make: Callable[[Moment], T]) -> Callable[[Deal, str], T]:
    """Remember what `make` gives for each moment, and look it up by a deal and a verb."""
    made: dict[object, T] = {}

    def look_up(deal: Deal, verb: str) -> T:
        # Equal keys mean equal moments, and a tuple is quicker to make than a `Moment`.
        key = deal._phase.name, verb, not (deal.tricks or deal.trick), not deal.declared
        if key not in made:
            made[key] = make(Moment(deal.phase, verb, deal.is_first_lead, bool(deal.declared)))
        return made[key]

    return look_up

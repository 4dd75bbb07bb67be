"""The mark that spares a hook the calls that do not concern it."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from pinochle_rules.core.deal import Deal

F = TypeVar("F", bound=Callable[..., Any])


class _When(Struct, frozen=True):
    phase: str
    verb: str
    first_lead: bool
    declared: bool

    def holds(self, deal: Deal, verb: str | None) -> bool:
        return self.holds_in(deal.phase, verb, deal.is_first_lead, bool(deal.declared))

    def holds_in(
        self, phase: str, verb: str | None, first_lead: bool = False, declared: bool = False
    ) -> bool:
        fits = self.phase in ("", phase) and (not verb or self.verb in ("", verb))
        return fits and self.first_lead <= first_lead and self.declared <= declared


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
        option: Ask only if the plugin's option of this name is true, or is not empty.
    """

    def mark(function: F) -> F:
        if hasattr(function, "pinochle_when"):
            raise TypeError(f"{function.__name__} has two @only marks. Give one all the arguments.")
        moment = (phase, verb, first_lead, declared)
        when = _When(*moment) if any(moment) else None
        vars(function).update(pinochle_when=when, pinochle_option=option)
        return function

    return mark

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
    """Mark a hook to be asked only when all that is given holds. All but `option` need a deal."""

    def mark(function: F) -> F:
        if hasattr(function, "pinochle_when"):
            raise TypeError(f"{function.__name__} has two @only marks. Give one all the arguments.")
        moment = (phase, verb, first_lead, declared)
        when = _When(*moment) if any(moment) else None
        vars(function).update(pinochle_when=when, pinochle_option=option)
        return function

    return mark

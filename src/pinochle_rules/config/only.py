"""The mark that spares a hook the calls that do not concern it."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from pinochle_rules.core.deal import Deal

F = TypeVar("F", bound=Callable[..., Any])


class _When(Struct, frozen=True):
    phase: str = ""
    verb: str = ""
    first_lead: bool = False
    declared: bool = False

    def holds(self, deal: Deal, verb: str | None) -> bool:
        if self.phase not in ("", deal.phase) or (verb and self.verb not in ("", verb)):
            return False
        return self.first_lead <= deal.is_first_lead and self.declared <= bool(deal.declared)


def only(
    *, phase: str = "", verb: str = "", first_lead: bool = False, declared: bool = False
) -> Callable[[F], F]:
    """Mark a hook that takes the deal, to be asked only when all that is given here holds."""

    def mark(function: F) -> F:
        vars(function)["pinochle_only"] = _When(phase, verb, first_lead, declared)
        return function

    return mark

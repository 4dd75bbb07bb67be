"""What the rules for stakes share."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, NotationError, Payment, Rules

Stake = Annotated[int, Meta(ge=0)]
PaidBy = Literal["others", "nobody"]


def is_name(word: str) -> bool:
    """Whether it is one word that an action would not take for a card or a suit."""
    try:
        return word.isidentifier() and Action("meld", word).name == word and len(word) <= 60
    except NotationError:
        return False


def need_name(rules: Rules, name: str, key: str) -> str:
    """Refuse a name that no ledger or account can have."""
    if not is_name(name):
        raise rules.error('must be one word that is no card or suit, such as "chips".', key)
    return name


def collect(
    rules: Rules, ledger: str, label: str, amount: int, sides: Sequence[int], paid_by: PaidBy
) -> list[Payment]:
    """Each of `sides` is paid by every side that is not among them, even one that sat out."""
    if paid_by == "nobody":
        return [Payment(ledger, label, amount, side) for side in sides]
    others = [side for side in range(len(rules.sides)) if side not in sides]
    return [Payment(ledger, label, amount, side, other) for side in sides for other in others]

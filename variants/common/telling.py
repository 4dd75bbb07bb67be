"""Pieces of the sentences in which a variant tells its rules."""

from pinochle_rules import Rules
from pinochle_rules.words import series


def but_see(rules: Rules | None, *hooks: str) -> str:
    """Words to end a line with, if house rules have a say in it through any of these hooks."""
    if rules is None:
        return ""
    wanted = {f"pinochle_{hook}" for hook in hooks}
    names = [f"`{x.name}`" for x in rules.plugins if wanted.intersection(rules.hooks_of(x.name))]
    return f" But see {series(sorted(names))}." if names else ""


def so_many_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"

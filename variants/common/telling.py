"""Pieces of the sentences in which a variant tells its rules."""

from pinochle_rules import Rules
from pinochle_rules.words import series


def but_see(rules: Rules | None, *hooks: str) -> str:
    """Words to end a line with, if house rules have a say in it through any of these hooks."""
    names = [
        f"`{plugin.name}`"
        for plugin in (rules.plugins if rules else ())
        if any(f"pinochle_{hook}" in rules.hooks_of(plugin.name) for hook in hooks if rules)
    ]
    return f" But see {series(sorted(names))}." if names else ""


def so_many_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"

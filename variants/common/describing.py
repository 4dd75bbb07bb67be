"""Helpers for the lines that the variants give to `rules.describe()`."""

from pinochle_rules import Rules
from pinochle_rules.words import series


def but_see(rules: Rules, *hooks: str) -> str:
    """Words to end a line with, if house rules have a say in it through any of these hooks."""
    wanted = {f"pinochle_{hook}" for hook in hooks}
    names = [f"`{x.name}`" for x in rules.plugins if wanted.intersection(rules.hooks_of(x.name))]
    return f" But see {series(sorted(names))}." if names else ""

"""What the rules with numbers of points share."""

from pinochle_rules import Rules
from pinochle_rules.variants.common import is_in_tens


def left_for_150(rules: Rules, plugin: str, options: object, *names: str) -> dict[str, str]:
    """A warning for each of these options that still has its default in a game in tens."""
    return {
        f"plugins.{plugin}.{name}": (
            f"is {value}, which suits a game to 150. This one is scored in tens, so try {value}0."
        )
        for name in names
        if is_in_tens(rules) and (value := getattr(options, name)) == getattr(type(options), name)
    }

"""What the JSON Schema of a rules file tells editors and forms about own rules."""

from pkgutil import get_data
from typing import Any

import tomli

from pinochle_rules.plugins.own_rules.building import EFFECTS
from pinochle_rules.plugins.own_rules.names import NAMES


def notes() -> dict[str, Any]:
    effects = {
        key: {"keys": [*kind.more_keys], "has_amount": kind.has_amount}
        for key, kind in EFFECTS.items()
    }
    names = {
        name: {
            "description": each.words,
            "example": each.call or name,
            "known": each.topic.value,
            "effects": [key for key, kind in EFFECTS.items() if each.topic in kind.knows],
        }
        for name, each in NAMES.items()
    }
    recipes = tomli.loads((get_data(__package__, "recipes.toml") or b"").decode())
    for recipe in recipes.values():
        recipe["rules"] = tomli.loads(recipe["text"])
    return {"x-effects": effects, "x-names": names, "x-recipes": recipes}

"""Finds numbers that belong to another scale than the table's."""

from pinochle_rules import Rules

_MEND = "Raise it, or start from a game in tens."


def is_in_tens(rules: Rules) -> bool:
    """Whether the totals are in tens: `rules.scale` is 10, and no ledger is the score."""
    return rules.scale == 10 and not any(each.is_score for each in rules.ledgers.values())


def scale_warnings(rules: Rules) -> dict[str, str]:
    """For the variant's own options, of which none follows another."""
    options, rows = rules.options, rules.meld_rows
    # Any one of these may have been dropped, or given an odd value.
    melds = [rows[name].value for name in ("pinochle", "aces", "run") if name in rows]
    melds_in_tens = bool(melds) and min(melds) >= 40
    if melds_in_tens and max(rules.card_points().values()) == 1:
        return {"tricks.points": f"are 1 each, and meld is counted in tens. {_MEND}"}
    if rules.scale == 1:
        return {}
    found = {}
    if melds and max(melds) < 40:
        found["meld.table"] = 'suits a game to 150, and counters are in tens. Use "classic".'
    defaults = {"tricks.last": (1,), "auction.minimum": (20, 25), "auction.maximum": (99,)}
    for key, usual in defaults.items():
        if options.get(key) in usual:
            found[key] = f"is {options[key]}, which suits a game to 150, not one in tens. {_MEND}"
    target = options.get("game.target")
    if is_in_tens(rules) and isinstance(target, int) and target < 300:
        words = f"is {target}, which one deal reaches in a game in tens. Did you mean {target}0?"
        found["game.target"] = words
    return found

"""Finds numbers for a game to 150 that have been left in a game in tens."""

from pinochle_rules import Rules

_MEND = "Raise it, or extend a classic preset."


def is_in_tens(rules: Rules) -> bool:
    """Whether the game is scored in tens, so that a rule can warn of a number that is too small.

    It is true if some card is worth 10 or more in a trick, and no ledger is the score.
    """
    return _counts_in_tens(rules) and not any(each.is_score for each in rules.ledgers.values())


def scale_warnings(rules: Rules) -> dict[str, str]:
    """For the variant's own options. A house rule speaks for its own."""
    options, rows = rules.options, rules.meld_rows
    # Any one of these may have been dropped, or given an odd value.
    melds = [rows[name].value for name in ("pinochle", "aces", "run") if name in rows]
    melds_in_tens = bool(melds) and min(melds) >= 40
    if melds_in_tens and max(rules.card_points().values()) == 1:
        return {"tricks.points": f"are 1 each, and meld is counted in tens. {_MEND}"}
    if not _counts_in_tens(rules):
        return {}
    found = {}
    if melds and max(melds) < 40:
        found["meld.table"] = 'suits a game to 150, and counters are in tens. Use "classic".'
    defaults = {"tricks.last": (1,), "auction.minimum": (20, 25), "auction.maximum": (99,)}
    if is_in_tens(rules):
        defaults["game.target"] = (150,)
    for key, usual in defaults.items():
        if options.get(key) in usual:
            found[key] = f"is {options[key]}, which suits a game to 150, not one in tens. {_MEND}"
    return found


def _counts_in_tens(rules: Rules) -> bool:
    return max(rules.card_points().values()) >= 10

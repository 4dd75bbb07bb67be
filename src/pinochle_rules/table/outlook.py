"""How a deal stands once its meld is known: what the bidder needs, and whose meld cannot count.

Both come from the table's own scoring, so they hold under any house rule.
"""

from bisect import bisect_left
from contextlib import suppress
from typing import Any

from pinochle_rules import (
    IllegalAction,
    Line,
    PinochleError,
    Rules,
    ScoreSheet,
    Standing,
    Suit,
    Tally,
    View,
)
from pinochle_rules.questions import counters_taken, defenders, why_meld_is_lost
from pinochle_rules.table import messages
from pinochle_rules.table.messages import Json

_KNOWN = ("dealer", "bidder", "bid", "trump", "declared", "facts")


def has_burial(rules: Rules) -> bool:
    return any("bury" in phase.verbs for phase in rules.phases) and rules.widow_size > 0


def tally_of(rules: Rules, **given: Any) -> Tally:
    """A tally with its teams, and with 0 for what is not given."""
    bidder, none = given.get("bidder"), (0,) * len(rules.sides)
    side = None if bidder is None else rules.side_of(bidder)
    blank: Json = {"meld": none, "counters": none, "tricks": none, "melds": ((),) * len(none)}
    tally = Tally(**blank | given, bidding_side=side, tricks_counted=False)
    teams = rules.hooks.pinochle_teams(tally.dealer or 0, bidder, tally.facts)
    return tally.replace(teams=tuple(teams or ()))


def of_deal(sheet: ScoreSheet, entry: Json) -> Json:
    """`entry` has the arguments of `sheet.add` that are known before the play."""
    rules, trump = sheet.rules, entry["trump"] and Suit(entry["trump"])
    tally = tally_of(rules, **entry | {"trump": trump})
    total, sides = rules.all_counters(trump), range(len(rules.sides))
    standing = Standing(sheet.scores, sheet.target, ledgers=sheet.ledgers)

    def lost(side: int) -> Json | None:
        if not (reason := why_meld_is_lost(rules, tally, side, standing)):
            return None
        line = Line(reason, 0)
        return {"text": line.label, "code": line.code, "values": dict(line.values)}

    found = {"team": tally.team_of(tally.bidding_side), "lost": [*map(lost, sides)]}
    try:
        return found | {"needs": _needs(sheet, entry, tally, total), "refusal": None}
    except IllegalAction as error:
        return found | {"needs": None, "refusal": messages.told(error)}


def _needs(sheet: ScoreSheet, entry: Json, tally: Tally, total: int) -> Json | None:
    """The fewest counters that make the bid, or None, and whether buried ones are among them."""
    rules, own = sheet.rules, tally.bidding_side
    other = next(iter(defenders(rules, tally)), None)
    if own is None or other is None:
        return None

    def shared(mine: int, whole: int) -> list[int]:
        return [{own: mine, other: whole - mine}.get(side, 0) for side in range(len(rules.sides))]

    def is_made(counters: int, fewest_tricks: int = 1) -> bool:
        tricks = max(rules.all_tricks * counters // (total or 1), fewest_tricks)
        took = shared(tricks, rules.all_tricks)
        return bool(sheet.copy().add(**entry, counters=shared(counters, total), tricks=took).made)

    fewest = bisect_left(range(total), True, key=is_made) if is_made(total) else None
    buried = counters_taken(rules, tally.replace(buried=1), own)
    return {
        "counters": fewest,
        "trick": fewest == 0 and not is_made(0, fewest_tricks=0),
        "buried": has_burial(rules) and buried > 0,
    }


class OfGame:
    """The outlook of a game's deal, from what every seat knows. It is worked out once."""

    def __init__(self) -> None:
        self._last: tuple[object, Json | None] = (None, None)

    def of(self, view: View) -> Json | None:
        rules = view.rules
        phases = [phase.name for phase in rules.phases]
        if view.phase is None or "meld" not in phases[: phases.index(view.phase)]:
            return None
        entry = {name: getattr(view, name) for name in _KNOWN}
        entry["meld"] = tuple(
            sum(meld.value for seat in seats for meld in view.meld[seat]) for seats in view.sides
        )
        if self._last[0] != (key := (entry, view.scores)):
            self._last = (key, None)
            # A rule that fails in a deal that may never be played must not stop this one.
            with suppress(PinochleError):
                self._last = (key, of_deal(ScoreSheet(rules, scores=view.scores), entry))
        return self._last[1]

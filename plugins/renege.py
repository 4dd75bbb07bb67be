"""On a score sheet, a side that reneges is set, and the others get every counter.

It is for a game with real cards, because the engine allows no illegal play.

The side that reneges loses its meld and is set at the bid, whichever side made that bid. If it is
the bidder's side, the other sides share all the counters, rounded down. If it is not, the bidder's
side gets them all, and has made its bid. Sides that did not renege keep their meld. Where
cards are left out of the deal, all the counters are the most that a deal can have.

On a score sheet: if side 1 reneged, give `facts={"renege": 1}` with the bidder, the bid and `meld`.
Give no `counters` and no `outcome`.
"""

from collections.abc import Generator

from pinochle_rules import Fact, Line, Rules, Sentence, Standing, Tally, hookimpl

fits = ("auction",)
part = "score"
keywords = ("revoke", "misplay", "penalty")


@hookimpl
def pinochle_describe() -> str:
    return (
        "With real cards, a side that reneges is set at the bid, whoever made it. If that is the "
        "bidder's side, the others share all the counters. If not, the bidder's side gets them "
        "all, and has made its bid. Those who did not renege keep their meld."
    )


@hookimpl
def pinochle_all_facts() -> dict[str, Fact]:
    return {"renege": Fact("side", "Reneged", stops_count=True)}


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules) -> str | None:
    if (side := tally.facts.get("renege")) is None:
        return None
    if side not in map(rules.side_of, rules.seats_in(tally.dealer or 0)):
        return Sentence("renege_sits_out", "side {side} sits out, so it cannot renege", side=side)
    if tally.outcome in ("made", "failed"):
        text = "a contract with no count is just made or failed. Leave out the renege"
        return Sentence("renege_needs_a_count", text)
    if tally.outcome != "played" or any((*tally.counters, *tally.tricks, tally.buried)):
        text = "after a renege nothing is counted. Give the bid and the meld, and no outcome"
        return Sentence("renege_is_not_counted", text)
    return None


# It goes first, so that no other rule counts what was not played.
@hookimpl(tryfirst=True)
def pinochle_side_counters(tally: Tally, side: int, rules: Rules) -> int | None:
    if "renege" not in tally.facts:
        return None
    total = rules.all_counters(tally.trump)
    if not _has_reneged(tally, tally.bidding_side):
        return total if side == tally.bidding_side else 0
    teams = {tally.team_of(rules.side_of(seat)) for seat in rules.seats_in(tally.dealer or 0)}
    return 0 if _has_reneged(tally, side) else total // (len(teams) - 1)


@hookimpl(wrapper=True)
def pinochle_drop_meld(
    tally: Tally, side: int, counters: int, standing: Standing, rules: Rules
) -> Generator[None, list[str], list[str]]:
    reasons = yield
    if "renege" not in tally.facts or tally.outcome != "played":
        return reasons
    if _has_reneged(tally, side):
        return [Sentence("a_renege", "a renege")]
    # The others keep their meld as they do when there is no play.
    return rules.hooks.pinochle_drop_meld(tally.replace(outcome="set"), side, counters, standing)


@hookimpl(wrapper=True, tryfirst=True)
def pinochle_bid_made(tally: Tally) -> Generator[None, bool, bool]:
    made = yield
    return not _has_reneged(tally, tally.bidding_side) if "renege" in tally.facts else made


@hookimpl
def pinochle_bonus(tally: Tally, side: int, rules: Rules) -> Line | None:
    is_free = rules.options.get("scoring.when_set") == "nothing"
    if _has_reneged(tally, side) and side != tally.bidding_side and not is_free:
        label = Sentence("set_for_renege", "set at {bid} for a renege", bid=tally.bid)
        return Line(label, -(tally.bid or 0))
    return None


def _has_reneged(tally: Tally, side: int | None) -> bool:
    return tally.facts.get("renege") in tally.team_of(side)

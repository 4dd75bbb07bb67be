"""The questions that rules share. Each is answered through hooks, so every rule has its say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pinochle_rules.core.declarations.calling import may_be_contract
from pinochle_rules.core.declarations.ending import endings_of, has_trump
from pinochle_rules.core.declarations.moments import END, place_in, place_of
from pinochle_rules.core.facts import stops_count
from pinochle_rules.core.game_end import pay_for_game
from pinochle_rules.core.hookspecs import Hooks
from pinochle_rules.core.scoring import kept, kept_meld, score
from pinochle_rules.core.tally import Standing, Tally

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


def sweepers(rules: Rules, tally: Tally) -> tuple[int, ...]:
    """The sides of the team that took every trick, or none.

    A contract that is settled with no count has no tricks in its tally, so its rule says so in
    `pinochle_sweepers`.
    """
    answer = rules.hooks.pinochle_sweepers(tally)
    if answer is not None:
        return tuple(answer)
    takers = {tally.team_of(side) for side, tricks in enumerate(tally.tricks) if tricks}
    is_whole = tally.outcome == "played" and not _tricks_left(rules, tally)
    return takers.pop() if is_whole and len(takers) == 1 else ()


def counters_taken(rules: Rules, tally: Tally, side: int) -> int:
    """What a side took, with any buried counters that are its own, before any rounding.

    `pinochle_counters_taken` changes the answer.
    """
    answer = rules.hooks.pinochle_counters_taken(tally, side)
    if answer is not None:
        return answer
    return tally.counters[side] + (tally.buried if side == tally.bidding_side else 0)


def meld_that_counts(rules: Rules, tally: Tally, side: int, standing: Standing) -> int:
    """The meld of a side and of those who pool meld with it, less any that a rule drops.

    `pinochle_drop_meld` and `pinochle_drop_some_meld` change the answer. Until play is over, the
    side is taken to win every trick that is left, and a rule whose own hooks set facts or words is
    not asked, as those may be yet to come.
    """
    best = _at_best(rules, tally, side)
    if not best.meld[side]:
        return 0
    hooks = _hooks_for(rules, tally)
    counters = hooks.pinochle_side_counters(best, side, standing)
    return kept_meld(hooks, standing, best, side, counters)[0]


def why_meld_is_lost(rules: Rules, tally: Tally, side: int, standing: Standing) -> str | None:
    """The reason from `pinochle_drop_meld` why a side loses all of its meld, or else `None`."""
    best = _at_best(rules, tally, side)
    if not best.meld[side]:
        return None
    hooks = _hooks_for(rules, tally)
    counters = hooks.pinochle_side_counters(best, side, standing)
    return min(hooks.pinochle_drop_meld(best, side, counters, standing), default=None)


def most_reachable(rules: Rules, tally: Tally, standing: Standing) -> int | None:
    """The highest bid that the bidder's side would make if it won every trick that is left.

    It follows the stages of the score up to `pinochle_bid_made`, so it allows for meld that is
    dropped and counters that are rounded. `pinochle_most_reachable` changes the answer,
    and is the way for a rule that `meld_that_counts` would not ask.

    It is `None` if nobody has bid, or if what has been declared may be a contract of its own: a
    call that is `played_out`, or a word that no `PlayerCall` declares.
    """
    answer = rules.hooks.pinochle_most_reachable(tally, standing)
    side = tally.bidding_side
    if answer is not None or side is None or may_be_contract(rules, tally.declared):
        return answer
    best, hooks = _at_best(rules, tally, side), _hooks_for(rules, tally)
    meld, counters, _ = kept(hooks, standing, best, side)

    # A binary search, which starts with the two guesses that nearly always settle it.
    low, high = 0, max(2 * (best.meld[side] + abs(sum(best.counters))), tally.bid or 0)
    guesses = [meld + counters + 1, meld + counters]
    while low < high:
        bid = min(max(guesses.pop(), low + 1), high) if guesses else (low + high + 1) // 2
        if hooks.pinochle_bid_made(best.replace(bid=bid), meld, counters, standing):
            low = bid
        else:
            high = bid - 1
    return low


def standing_after(rules: Rules, tally: Tally, standing: Standing) -> Standing:
    """Where a game would stand after a deal with this tally, with any winners and their payments.

    The tally is taken on trust. A `ScoreSheet` checks what it is given.
    """
    return pay_for_game(rules.hooks, score(rules, standing, tally))


def got_past(rules: Rules, tally: Tally, phase: str) -> bool | None:
    """Whether a deal ran to the end of a phase, or `None` if its ending does not tell.

    A deal has got past `"trump"` only if trump was named, so an ending's `has_trump` decides that.
    """
    if tally.outcome == "played":
        return True
    ending = next(iter(endings_of(rules, tally)), None)
    if ending is None:
        return None
    place, end = place_of(rules, ending), place_in(rules, phase, END)
    if phase == "trump" and (place or ending.has_trump is not None):
        return has_trump(rules, ending)
    return place >= end if place and end else None


def _tricks_left(rules: Rules, tally: Tally) -> int:
    if tally.outcome != "played" or (any(tally.counters) and not tally.tricks_counted):
        return 0
    if tally.facts and stops_count(rules, tally.facts):
        return 0
    return max(rules.all_tricks - sum(tally.tricks), 0)


def _hooks_for(rules: Rules, tally: Tally) -> Hooks:
    return rules._dispatcher.hooks_ahead if _tricks_left(rules, tally) else rules.hooks


def _at_best(rules: Rules, tally: Tally, side: int) -> Tally:
    """The tally, pooled for a side, if that side wins every trick that is left."""
    tally = tally.pooled(side)
    if not (left := _tricks_left(rules, tally)):
        return tally
    counters, tricks = [*tally.counters], [*tally.tricks]
    counters[side] += rules.all_counters(tally.trump) - sum(counters) - tally.buried
    tricks[side] += left
    return tally.replace(counters=tuple(counters), tricks=tuple(tricks), tricks_counted=True)

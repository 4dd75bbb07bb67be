"""What a deal scores, with an auction or without."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pinochle_rules import (
    Deal,
    Fact,
    Line,
    Pile,
    Refusal,
    Row,
    Rules,
    Sentence,
    Standing,
    Tally,
    hookimpl,
    only,
)
from pinochle_rules.questions import meld_that_counts
from pinochle_rules.variants.common.describing import but_see
from pinochle_rules.variants.common.seats import has_partners, sides_pooling_meld

_UNSCORED = ("thrown_in", "stopped")
_MELD, _COUNTERS = Sentence("meld_scored", "meld"), Sentence("counters_scored", "counters")
_TO_SAVE_MELD = {
    "trick": "A side that takes no trick loses its meld.",
    "own_trick": "A player who takes no trick loses their meld, whatever a partner takes.",
    "counter": "A side that takes no point in tricks loses its meld.",
    "always": "A side keeps its meld even if it takes no trick.",
}
_UNSAVED = "unsaved_meld"


def buried_by(seat: int) -> Pile:
    """The pile of cards that a bidder has buried. Its counters are the bidder's."""
    return Pile("buried", seat, seen_by="owner")


def melds_scored(rules: Rules, row: Row, standing: Standing) -> list[tuple[str, ...]]:
    """For each side, the names of the melds that counted in `row`.

    A side has none if it lost its meld, did not make its bid, or had no base score at all, as under
    a contract for a flat sum. `standing` is how the game stood before that row.
    """

    def is_scored(side: int) -> bool:
        tally = row.tally.pooled(side)
        if tally.outcome in _UNSCORED or (side == tally.bidding_side and not row.made):
            return False
        if not (meld := meld_that_counts(rules, tally, side, standing)):
            return False
        counters = rules.hooks.pinochle_side_counters(tally, side, standing)
        return bool(
            rules.hooks.pinochle_base_score(tally, side, meld, counters, row.made, standing)
        )

    return [x if x and is_scored(side) else () for side, x in enumerate(row.tally.melds)]


def _unless(rules: Rules, *hooks: str) -> str:
    """The house rules that change what any side scores, or that have one of these hooks."""
    usual = ["side_counters", "drop_meld", "drop_some_meld", "drop_counters", "base_score"]
    if any(ledger.is_score for ledger in rules.ledgers.values()):
        usual.append("payments")
    return but_see(rules, *usual, *hooks)


def _how_set(outcome: str, bid: int, meld: int, counters: int, taken: int) -> str:
    match outcome:
        case "set":
            return Sentence("set_without_play", "set without play at {bid}", bid=bid)
        case "conceded":
            return Sentence("conceded_at", "conceded at {bid}", bid=bid)
        case "failed":
            return Sentence("failed_at", "failed at {bid}", bid=bid)
    text = "set at {bid} with {meld} in meld and {counters} in counters"
    label = Sentence("set_in_play", text, bid=bid, meld=meld, counters=counters)
    # Rounding alone must not make a set look made.
    return _with_taken(label, taken) if taken < counters and meld + counters >= bid else label


def _with_taken(label: str, taken: int) -> str:
    return Sentence("with_taken", "{label} ({taken} taken)", label=label, taken=taken)


def _is_off(tally: Tally, given: int, least: int, most: int) -> bool:
    """Whether a sum cannot be right. A deal that was stopped has only part of the total."""
    return given > most or (given < least and tally.outcome != "stopped")


def _check_counters(tally: Tally, given: int, rules: Rules) -> Refusal | None:
    least, most = rules.fewest_counters(tally.trump), rules.all_counters(tally.trump)
    if not _is_off(tally, given, least, most):
        return None
    if least == most:
        text = "the counters add up to {given}, and a deal has {total} with the last trick"
        return Refusal("wrong_counters", text, given=given, total=most)
    text = "the counters add up to {given}, and a deal has {least} to {most} with the last trick"
    reason = Sentence("counters_out_of_range", text, given=given, least=least, most=most)
    return Refusal("wrong_counters", reason, given=given, least=least, most=most)


def _is_uncounted(tally: Tally, rules: Rules) -> bool:
    return any(rules.all_facts[name].stops_count for name in tally.facts)


def _check_unsaved(tally: Tally, rules: Rules) -> str | None:
    """Why a sheet's figures for the meld of partners with no trick cannot be right."""
    unsaved = tally.facts.get(_UNSAVED, ())
    if any(unsaved) and (tally.outcome != "played" or _is_uncounted(tally, rules)):
        text = "the deal was not played out, so leave out the meld of partners with no trick"
        return Sentence("unsaved_not_played", text)
    for side, amount in enumerate(unsaved):
        if amount and len(rules.sides[side]) == len(tally.team_of(side)) == 1:
            text = "side {side} has no partner, so give it 0 as the meld of partners with no trick"
            return Sentence("unsaved_alone", text, side=side)
        pool = sides_pooling_meld(tally.teams, side)
        meld = sum(tally.meld[each] for each in pool)
        if amount < 0 or sum(unsaved[each] for each in pool) > meld:
            text = "side {side} has {meld} in meld, so partners with no trick had from 0 to {meld}"
            return Sentence("unsaved_above_meld", text, side=side, meld=meld)
    return None


@dataclass(frozen=True)
class Scoring:
    """The score with no auction: each side gets its meld and counters. It has no options."""

    @hookimpl
    def pinochle_tally(self, deal: Deal, rules: Rules) -> Tally:
        return deal.tally()

    @hookimpl
    def pinochle_check_tally(self, tally: Tally, rules: Rules) -> Refusal | None:
        if refusal := self._check_bid(tally, rules):
            return refusal
        given = sum(tally.counters) + tally.buried
        is_stopped = _is_uncounted(tally, rules)
        if is_stopped or tally.outcome not in ("played", "stopped"):
            reason = Sentence(
                "not_played", "a deal that is not played out has no counters or tricks"
            )
            return Refusal("wrong_counters", reason) if given or any(tally.tricks) else None
        if refusal := _check_counters(tally, given, rules):
            return refusal
        if any(
            points and not took for points, took in zip(tally.counters, tally.tricks, strict=True)
        ):
            reason = Sentence(
                "counters_need_a_trick", "a side with counters must have taken a trick"
            )
            return Refusal("wrong_tricks", reason)
        given, total = sum(tally.tricks), rules.all_tricks
        if tally.tricks_counted and _is_off(tally, given, total, total):
            text = "the tricks add up to {given}, and a deal has {total}"
            return Refusal("wrong_tricks", text, given=given, total=total)
        return None

    @hookimpl
    def pinochle_side_counters(self, tally: Tally, side: int) -> int:
        return tally.counters[side] + (tally.buried if side == tally.bidding_side else 0)

    @hookimpl
    def pinochle_base_score(
        self, tally: Tally, side: int, meld: int, counters: int, made: bool | None
    ) -> Sequence[Line]:
        if tally.outcome in _UNSCORED:
            return ()
        taken = self.pinochle_side_counters(tally, side)
        if side == tally.bidding_side and tally.bid is not None and not made:
            return (Line(_how_set(tally.outcome, tally.bid, meld, counters, taken), -tally.bid),)
        label = _COUNTERS if counters == taken else _with_taken(_COUNTERS, taken)
        lines = (Line(_MELD, meld), Line(label, counters))
        return lines if tally.outcome == "played" else lines[:1]

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        return {"The score": ["Each side scores its meld plus its counters." + _unless(rules)]}

    def _check_bid(self, tally: Tally, rules: Rules) -> Refusal | None:
        if (tally.bidder, tally.bid, tally.buried) != (None, None, 0):
            reason = Sentence("no_auction", "this table has no bidder, bid or buried cards")
            return Refusal("wrong_bid", reason)
        if tally.outcome in ("conceded", "set"):
            text = "at this table nobody bids, so nobody concedes or is set"
            return Refusal("wrong_bid", Sentence("nobody_is_set", text))
        return None


@dataclass(frozen=True, kw_only=True)
class TrickScoring(Scoring):
    """The `[scoring]` table where there is no auction, and meld must be saved in play."""

    save_meld: Literal["trick", "own_trick", "counter", "always"] = "trick"
    """What a side must take in play, such as a trick, so as not to lose its meld.

    - `"trick"`: the side must take a trick.
    - `"own_trick"`: each partner's meld counts only if that player takes a trick.
    - `"counter"`: the side must take at least one point in tricks. Buried counters do not serve.
    - `"always"`: the side keeps its meld even if it takes no trick.

    This applies only to a deal that is played out.

    On a score sheet: under `"own_trick"`, give all the meld that was shown. If a player with no
    trick had 60 of side 0's, and a partner took one, add `facts={"unsaved_meld": [60, 0]}`.
    """

    @property
    def _needs_own_trick(self) -> bool:
        return self.save_meld == "own_trick"

    @hookimpl
    def pinochle_saves_meld(self, tally: Tally, side: int) -> bool:
        needed = tally.counters if self.save_meld == "counter" else tally.tricks
        return self.save_meld == "always" or needed[side] > 0

    @hookimpl
    def pinochle_drop_meld(self, tally: Tally, side: int, rules: Rules) -> str | None:
        if tally.outcome != "played" or rules.hooks.pinochle_saves_meld(tally, side):
            return None
        if tally.tricks[side]:
            return Sentence("too_little_taken", "not enough taken in tricks")
        return Sentence("no_trick_taken", "no trick taken")

    @hookimpl
    def pinochle_check_tally(self, tally: Tally, rules: Rules) -> Refusal | None:
        reason = self._needs_own_trick and _check_unsaved(tally, rules)
        return Refusal("bad_fact", reason) if reason else super().pinochle_check_tally(tally, rules)

    @hookimpl
    @only(option="_needs_own_trick")
    def pinochle_all_facts(self, rules: Rules) -> dict[str, Fact] | None:
        fact = Fact("by_side", "Meld of partners with no trick")
        return {_UNSAVED: fact} if has_partners(rules) else None

    @hookimpl
    @only(option="_needs_own_trick")
    def pinochle_deal_ended(self, deal: Deal, rules: Rules) -> None:
        if deal.outcome != "played":
            return
        tally, takers = deal.tally(), {trick.winner for trick in deal.tricks}
        unsaved = [0] * len(rules.sides)
        for seat in deal.seats_in:
            side = rules.side_of(seat)
            # If no partner took a trick either, pinochle_drop_meld has the say.
            if seat not in takers and tally.pooled(side).tricks[side]:
                unsaved[side] += sum(meld.value for meld in deal.meld[seat])
        if any(unsaved):
            deal.set_fact(_UNSAVED, tuple(unsaved))

    @hookimpl
    @only(option="_needs_own_trick")
    def pinochle_drop_some_meld(self, tally: Tally, side: int) -> tuple[str, int] | None:
        if _UNSAVED not in tally.facts:
            return None
        reason = Sentence("no_own_trick", "its holder took no trick")
        pool = sides_pooling_meld(tally.teams, side)
        return reason, sum(tally.facts[_UNSAVED][each] for each in pool)

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        (line,) = super().pinochle_describe(rules)["The score"]
        return {"The score": [_TO_SAVE_MELD[self.save_meld] + but_see(rules, "saves_meld"), line]}


@dataclass(frozen=True, kw_only=True)
class BiddingScoring(TrickScoring):
    """The `[scoring]` table where there is an auction, and the bidder's side may be set."""

    when_made: Literal["all", "bid"] = "all"
    """What a side that makes its bid scores: all its meld and counters, or only the bid.

    - `"all"`: it scores its meld plus its counters.
    - `"bid"`: it scores the amount of the bid, however much more it took.
    """
    when_set: Literal["minus_bid", "nothing"] = "minus_bid"
    """What a side that is set, or goes bate, scores: minus the bid, or nothing.

    - `"minus_bid"`: a side that is set or concedes loses the amount of the bid.
    - `"nothing"`: it scores 0 for the deal.
    """

    @hookimpl
    def pinochle_base_score(
        self, tally: Tally, side: int, meld: int, counters: int, made: bool | None
    ) -> Sequence[Line]:
        lines = super().pinochle_base_score(tally, side, meld, counters, made)
        if side != tally.bidding_side or tally.bid is None:
            return lines
        if made and self.when_made == "bid":
            text = "{meld} in meld and {counters} in counters for a bid of {bid}"
            count = Sentence("count_for_bid", text, meld=meld, counters=counters, bid=tally.bid)
            bid = Line(Sentence("the_bid", "the bid"), tally.bid)
            return (Line(count, 0), bid) if tally.outcome == "played" else (bid,)
        if made or self.when_set == "minus_bid":
            return lines
        return [Line(x.label, 0, code=x.code, values=x.values) for x in lines]

    @hookimpl
    def pinochle_bid_made(self, tally: Tally, meld: int, counters: int) -> bool:
        return tally.outcome == "played" and meld + counters >= (tally.bid or 0)

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        won = "them all" if self.when_made == "all" else "only the bid"
        lost = "scores nothing" if self.when_set == "nothing" else "loses the amount of the bid"
        return {
            "The score": [
                _TO_SAVE_MELD[self.save_meld] + but_see(rules, "saves_meld"),
                f"If its meld and counters reach the bid, the bidder's side scores {won}. "
                f"If not, it is set, and {lost}." + _unless(rules, "bid_made", "multiplier"),
                "Every other side scores its meld plus its counters." + _unless(rules),
            ]
        }

    def _check_bid(self, tally: Tally, rules: Rules) -> Refusal | None:
        if tally.outcome in _UNSCORED:
            if (tally.bidder, tally.bid) != (None, None):
                text = "a deal that is {outcome} has no bidder or bid"
                return Refusal("wrong_bid", Sentence("not_bid", text, outcome=tally.outcome))
        elif tally.bidder is None or tally.bid is None:
            return Refusal("wrong_bid", "it needs a bidder and a bid")
        most = rules.widow_size * max(rules.card_points(tally.trump).values())
        if tally.buried > most:
            text = "at this table the buried cards are worth at most {total}"
            reason = Sentence("too_much_buried", text, total=most)
            return Refusal("wrong_counters", reason, given=tally.buried, total=most)
        return None

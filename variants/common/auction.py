"""The auction, and the naming of trump."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Action, Deal, Phase, Refusal, Rules, Suit, Tally, hookimpl

_MOST_BIDS = 10_000
_PASS = Action("pass")
_TRUMPS = {suit: Action("trump", suit) for suit in Suit}
_Amount = Annotated[int, Meta(ge=0)]


def bidder_of(deal: Deal) -> int:
    """The bidder, for a phase that comes after the auction."""
    if deal.bidder is None:
        raise ValueError(f"the phase {deal.phase} needs a bidder, so it must follow an auction")
    return deal.bidder


def _last_to_call(rules: Rules) -> str:
    return "the dealer" if 0 in rules.seats_in(0) else "the last player"


@lru_cache(maxsize=256)
def _calls(bids: Sequence[int], may_pass: bool) -> tuple[Action, ...]:
    return (_PASS,) * may_pass + tuple(Action("bid", amount) for amount in bids)


@dataclass(frozen=True, kw_only=True)
class Auction(Phase):
    """The `[auction]` table, and the phase that it rules."""

    name = "auction"
    verbs = ("bid", "pass")

    minimum: _Amount = 25
    """The lowest bid."""
    step: Annotated[int, Meta(ge=1)] = 1
    """A bid is the minimum plus so many steps."""
    maximum: _Amount = 99
    """The highest bid."""
    all_pass: Literal["stick_dealer", "redeal"] = "stick_dealer"
    """If the others pass, whether the dealer must bid, or may pass and end the deal."""
    stuck_bid: _Amount | Literal["minimum"] = "minimum"
    """What a dealer who is stuck must bid."""

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        stuck = [self.stuck_at] if self.all_pass == "stick_dealer" else []
        return _calls(tuple(sorted({*stuck, *self._bids_above(None)})), may_pass=True)

    def start(self, deal: Deal) -> None:
        deal.to_act = deal.left_of(deal.dealer)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        return _calls(deal.rules.hooks.pinochle_legal_bids(deal), not self.is_stuck(deal))

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        if action.amount in self.pinochle_legal_bids(deal):
            return None
        if self.is_stuck(deal):
            who = _last_to_call(deal.rules)
            reason = f"everyone else has passed, so {who} must bid {self.stuck_at}"
            return Refusal("dealer_stuck", reason, bid=self.stuck_at)
        if action.amount is None:
            return None
        if deal.bid is not None and action.amount <= deal.bid:
            reason = f"a bid must be above the last one, which is {deal.bid}"
            return Refusal("must_raise", reason, bid=deal.bid)
        return self._off_the_scale(action.amount)

    def apply(self, deal: Deal, action: Action) -> None:
        seat, players = deal.to_act, len(deal.seats_in)
        if action.verb == "pass":
            deal.passed += (seat,)
            deal.announce("pass", "{seat} passes.", seat)
        else:
            text = (
                "{seat} is stuck at {amount}." if self.is_stuck(deal) else "{seat} bids {amount}."
            )
            deal.bidder, deal.bid = seat, action.amount
            deal.announce("bid", text, seat, amount=action.amount)

        if len(deal.passed) == players:
            deal.announce("thrown_in", "Nobody bids, and the deal is thrown in.")
            deal.end("thrown_in")
        elif deal.bid is not None and len(deal.passed) == players - 1:
            text = "{seat} wins the auction at {amount}."
            deal.announce("contract", text, deal.bidder, amount=deal.bid)
            deal.end_phase()
        else:
            deal.to_act = deal.left_of(seat)
            while deal.to_act in deal.passed:
                deal.to_act = deal.left_of(deal.to_act)

    def prompt(self, deal: Deal) -> str:
        if self.is_stuck(deal):
            return f"Bid: {_last_to_call(deal.rules)} is stuck."
        must_bid = deal.rules.hooks.pinochle_forbid(_PASS, deal)
        return "Bid: you can't pass." if must_bid else "Bid or pass."

    @hookimpl
    def pinochle_legal_bids(self, deal: Deal) -> Sequence[int]:
        return (self.stuck_at,) if self.is_stuck(deal) else self._bids_above(deal.bid)

    @hookimpl
    def pinochle_legal_trumps(self) -> Sequence[Suit]:
        return tuple(_TRUMPS)

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        if self.minimum > self.maximum:
            raise rules.error(
                f": the minimum, {self.minimum}, is above the maximum, {self.maximum}. "
                "Lower auction.minimum or raise auction.maximum.",
                "auction.minimum",
                "auction.maximum",
            )
        if (self.maximum - self.minimum) // self.step >= _MOST_BIDS:
            words = f"allows over {_MOST_BIDS:,} possible bids. Lower it, or raise the step."
            raise rules.error(words, "auction.maximum")

    @hookimpl
    def pinochle_check_tally(self, tally: Tally, rules: Rules) -> Refusal | None:
        if tally.bid is None or Action("bid", tally.bid) in rules.all_actions:
            return None
        return self._off_the_scale(tally.bid)

    @hookimpl
    def pinochle_describe(self, rules: Rules | None = None) -> dict[str, list[str]]:
        who = _last_to_call(rules) if rules else "the dealer"
        return {
            "The auction": [
                "From the dealer's left, each player bids or passes. A pass is final.",
                f"Bids run from {self.minimum} to {self.maximum} in steps of {self.step}. "
                "Jumps are allowed.",
                f"If everyone else passes, {who} must bid {self.stuck_at}."
                if self.all_pass == "stick_dealer"
                else "If everyone passes, nobody scores and the deal moves on.",
                "The highest bidder names trump.",
            ]
        }

    @property
    def stuck_at(self) -> int:
        """What a dealer who is stuck must bid."""
        return self.minimum if self.stuck_bid == "minimum" else self.stuck_bid

    def is_stuck(self, deal: Deal) -> bool:
        """Whether everyone else has passed, and the seat to act must bid."""
        return (
            deal.bid is None
            and len(deal.passed) == len(deal.seats_in) - 1
            and self.all_pass == "stick_dealer"
        )

    def _bids_above(self, bid: int | None) -> range:
        lowest = self.minimum
        if bid is not None and bid >= lowest:
            lowest = bid + self.step - (bid - lowest) % self.step
        return range(lowest, self.maximum + 1, self.step)

    def _off_the_scale(self, bid: int) -> Refusal:
        if bid < self.minimum:
            reason = f"the minimum bid is {self.minimum}"
            return Refusal("below_minimum", reason, minimum=self.minimum)
        if bid > self.maximum:
            reason = f"the maximum bid is {self.maximum}"
            return Refusal("above_maximum", reason, maximum=self.maximum)
        reason = f"bids go up from {self.minimum} in steps of {self.step}"
        return Refusal("off_step", reason, minimum=self.minimum, step=self.step)


class NameTrump(Phase):
    """The bidder names a suit."""

    name = "trump"
    verbs = ("trump",)

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        return _TRUMPS.values()

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        return [_TRUMPS[suit] for suit in deal.rules.hooks.pinochle_legal_trumps(deal)]

    def apply(self, deal: Deal, action: Action) -> None:
        deal.trump = action.suit
        deal.announce("trump", "{seat} names {suit} trump.", deal.to_act, suit=action.suit)
        deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        return "Name trump."

    def label(self, action: Action) -> str:
        if action.verb == "trump" and action.suit:
            return f"name {action.suit.word} trump"
        return super().label(action)

"""The auction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import (
    Action,
    Deal,
    Fact,
    Phase,
    Refusal,
    Rules,
    Sentence,
    Suit,
    Tally,
    hookimpl,
)
from pinochle_rules.variants.common.describing import but_see
from pinochle_rules.variants.common.seats import from_the_left
from pinochle_rules.words import series

_MOST_BIDS = 10_000
_PASS = Action("pass")
_FIRST = {
    "left": "the dealer's left",
    "dealer": "the dealer, and on to the left",
    "right": "the dealer's right, and on to the left",
}
_Amount = Annotated[int, Meta(ge=0)]
_BIDS = Sentence("bid", "{seat} bids {amount}.")
_HOLDS = Sentence("bid_held", "{seat} holds at {amount}.")
_STUCK = Sentence("bid_stuck", "{seat} is stuck at {amount}.")
_PASSES = Sentence("pass", "{seat} passes.")
_WINS = Sentence("contract", "{seat} wins the auction at {amount}.")
_BID_OR_PASS = Sentence("ask_bid", "Bid or pass.")
_ONLY_PASS = Sentence("ask_only_pass", "Pass: you can't bid.")


@dataclass(frozen=True)
class _Rounds:
    """How often everyone has passed, at a table with a second round."""

    passed_out: int = 0


def bidder_of(deal: Deal) -> int:
    """The bidder's seat, for a phase after the auction. It raises `ValueError` if there is none."""
    if deal.bidder is None:
        raise ValueError(f"the phase {deal.phase} needs a bidder, so it must follow an auction")
    return deal.bidder


def _last_to_call(rules: Rules) -> str:
    if 0 in rules.seats_in(0):
        return Sentence("the_dealer", "the dealer")
    return Sentence("the_last_player", "the last player")


def _all_points(rules: Rules) -> int:
    """All the meld and counters in the deck, which no side can pass."""
    return max(rules.count_meld(rules.deck.cards, x).total + rules.all_counters(x) for x in Suit)


@lru_cache(maxsize=256)
def _calls(bids: Sequence[int], may_pass: bool) -> tuple[Action, ...]:
    calls = tuple(Action("bid", amount) for amount in bids)
    return (_PASS, *calls) if may_pass else calls


@dataclass(frozen=True, kw_only=True)
class Auction(Phase):
    """The `[auction]` table, and the phase in which the players bid."""

    name = "auction"
    verbs = ("bid", "pass")

    minimum: _Amount = 25
    """The lowest bid, with which the bidding opens."""
    step: Annotated[int, Meta(ge=1)] = 1
    """How much bids go up by. A bid is the minimum plus any number of steps.

    A player may jump several steps at once.
    """
    maximum: _Amount | Literal["none"] = 99
    """The highest bid. With "none", the only ceiling is all that the deck holds.

    That ceiling is all the meld and counters in the deck, which no side can exceed. A maximum below
    the minimum is refused, and so is one that allows over 10,000 different bids.
    """
    skip: tuple[Annotated[int, Meta(ge=0, le=99)], ...] = ()
    """Bids that end in these two digits are left out, such as 40 and 90.

    With `[40, 90]`, nobody can bid 240, 290 or 340.
    """
    first_call: Literal["left", "dealer", "right"] = "left"
    """Who calls first: the player on the dealer's left, the dealer, or the one on the right.

    - `"left"`: the player on the dealer's left calls first, so the dealer calls last.
    - `"dealer"`: the dealer calls first.
    - `"right"`: the player on the dealer's right calls first.

    The turn moves to the left in every case. Where the dealer can be stuck, a dealer who passed
    early is still stuck if everyone else passes too.
    """
    turns: Literal["round", "duel"] = "round"
    """Whether calls go round the table, or two bid against each other until one drops out.

    - `"round"`: each player who has not passed calls in turn.
    - `"duel"`: the first two players bid against each other until one passes. Then the next player
      enters, and bids against the one who is left.
    """
    hold: bool = False
    """Whether the earlier seat in a duel may hold the bid by matching it, as in Skat.

    That player bids the same amount, and the later seat must then go higher or pass. It counts as
    one of `bids_each`. It is only for `turns = "duel"`.
    """
    bids_each: Annotated[int, Meta(ge=1)] | Literal["any"] = "any"
    """How often a player may bid. With 1, a single round of calls goes once around.

    With `"any"` there is no limit. With a number, a player who has bid that often drops out on
    being outbid.
    """
    second_round: bool = False
    """Whether, if nobody opens, each player in turn may take the bid at one step below the minimum.

    The first to take it has it, and nobody may raise. The dealer may pass in both rounds, and
    `all_pass` applies only if everyone passes again.
    """
    all_pass: Literal["stick_dealer", "redeal"] = "stick_dealer"
    """If the others pass, whether the dealer is stuck (dropped on) or may pass too.

    - `"stick_dealer"`: the dealer must bid `stuck_bid`. If the dealer sits out, the last player to
      the dealer's right must.
    - `"redeal"`: the dealer may pass too. Then nobody scores, and the next player deals.
    """
    stuck_bid: _Amount | Literal["minimum"] = "minimum"
    """What a dealer who is stuck must bid.

    With `"minimum"` it is the lowest bid. A number may be below the lowest bid.
    """
    no_trump: bool = False
    """Whether the bidder may name no trump, with `trump none`.

    Every marriage is then plain, there is no dix and no run of trump, and the highest card of the
    suit led wins each trick. Such a deal has no `trump`, and its fact `no_trump` is true.

    On a score sheet: give `trump="none"`.
    """

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        stuck = [self.stuck_at] if self.all_pass == "stick_dealer" else []
        second = [self.second_bid] if self.second_round else []
        bids = {*stuck, *second, *self._bids_above(None, rules)}
        return _calls(tuple(sorted(bids)), may_pass=True)

    def start(self, deal: Deal) -> None:
        deal.to_act = self._order(deal)[0]

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        return _calls(deal.rules.hooks.pinochle_legal_bids(deal), not self.is_stuck(deal))

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        if action.amount in self.pinochle_legal_bids(deal):
            return None
        if self.is_stuck(deal):
            text = "everyone else has passed, so {who} must bid {bid}"
            told = Sentence("dealer_stuck", text, who=_last_to_call(deal.rules), bid=self.stuck_at)
            return Refusal("dealer_stuck", told, bid=self.stuck_at)
        if action.amount is None:
            return None
        if self.is_second_round(deal):
            text = "nobody opened, so the only bid now is {bid}"
            return Refusal("only_second_bid", text, bid=self.second_bid)
        if deal.bid is not None and action.amount < deal.bid and self._may_hold(deal):
            return Refusal("must_match", "a bid must at least match {bid}", bid=deal.bid)
        if deal.bid is not None and action.amount <= deal.bid:
            reason = "a bid must be above the last one, which is {bid}"
            return Refusal("must_raise", reason, bid=deal.bid)
        return self._off_the_scale(action.amount, deal.rules)

    def apply(self, deal: Deal, action: Action) -> None:
        seat, players = deal.to_act, len(deal.seats_in)
        if action.verb == "pass":
            deal.passed += (seat,)
            deal.announce("pass", _PASSES, seat)
        else:
            text = _STUCK if self.is_stuck(deal) else _HOLDS if action.amount == deal.bid else _BIDS
            if self.is_second_round(deal):
                deal.passed = tuple(x for x in self._order(deal) if x != seat)
            outbid, deal.bidder, deal.bid = deal.bidder, seat, action.amount
            deal.announce("bid", text, seat, amount=action.amount)
            if outbid is not None and self._is_out_of_bids(deal, outbid):
                deal.passed += (outbid,)
                text = Sentence("out_of_bids", "{seat} has no bid left.")
                deal.announce("out_of_bids", text, outbid)

        if len(deal.passed) == players:
            self._pass_out(deal)
        elif deal.bid is not None and len(deal.passed) == players - 1:
            deal.announce("contract", _WINS, deal.bidder, amount=deal.bid)
            deal.end_phase()
        elif self.turns == "duel":
            out = (*deal.passed, deal.bidder)
            deal.to_act = next(each for each in self._order(deal) if each not in out)
        else:
            deal.to_act = deal.left_of(seat)
            while deal.to_act in deal.passed:
                deal.to_act = deal.left_of(deal.to_act)

    def prompt(self, deal: Deal) -> str:
        if self.is_stuck(deal):
            return Sentence("ask_stuck_bid", "Bid: {who} is stuck.", who=_last_to_call(deal.rules))
        if not (bids := deal.rules.hooks.pinochle_legal_bids(deal)):
            return _ONLY_PASS
        if deal.rules.hooks.pinochle_forbid(_PASS, deal):
            return Sentence("ask_only_bid", "Bid: you can't pass.")
        if self.is_second_round(deal):
            return Sentence("ask_take_bid", "Take the bid at {bid}, or pass.", bid=self.second_bid)
        if self.hold and deal.bid in bids:
            return Sentence("ask_hold", "Bid or pass. You may hold at {bid}.", bid=deal.bid)
        return _BID_OR_PASS

    @hookimpl
    def pinochle_legal_bids(self, deal: Deal) -> Sequence[int]:
        if self.is_stuck(deal):
            return (self.stuck_at,)
        if self.is_second_round(deal):
            return (self.second_bid,)
        if deal.bid is not None and self._may_hold(deal):
            return self._bids_above(deal.bid - 1, deal.rules)
        return self._bids_above(deal.bid, deal.rules)

    @hookimpl
    def pinochle_legal_trumps(self) -> Sequence[Suit]:
        return tuple(Suit)

    @hookimpl
    def pinochle_all_facts(self) -> dict[str, Fact] | None:
        return {"no_trump": Fact("flag", "No trump")} if self.no_trump else None

    @hookimpl
    def pinochle_all_outcomes(self) -> list[str]:
        return ["thrown_in"] if self.all_pass == "redeal" else []

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        if self.minimum > self._ceiling(rules):
            raise rules.error(
                f": the minimum, {self.minimum}, is above the maximum, {self.maximum}. "
                "Lower auction.minimum or raise auction.maximum.",
                "auction.minimum",
                "auction.maximum",
            )
        if (self._ceiling(rules) - self.minimum) // self.step >= _MOST_BIDS:
            words = f"allows over {_MOST_BIDS:,} possible bids. Lower it, or raise the step."
            raise rules.error(words, "auction.maximum")
        if not self._bids_above(None, rules):
            raise rules.error("leaves no bid at all. Take some out.", "auction.skip")
        if self.second_round and self.second_bid < 0:
            words = f"needs a bid of {self.second_bid}. Raise auction.minimum, or lower the step."
            raise rules.error(words, "auction.second_round")
        if self.second_round and self.second_bid % 100 in self.skip:
            words = f"needs a bid of {self.second_bid}, which auction.skip leaves out. Allow it."
            raise rules.error(words, "auction.second_round")

    @hookimpl
    def pinochle_warnings(self, rules: Rules) -> dict[str, str]:
        found, most = {}, _all_points(rules)
        if self.all_pass == "stick_dealer" and self.stuck_at > self._ceiling(rules):
            found["auction.stuck_bid"] = (
                f"is {self.stuck_at}, which is above the highest bid, {self._ceiling(rules)}. "
                "Lower it."
            )
        elif self.all_pass == "stick_dealer" and self._is_stuck_far_from_minimum:
            found["auction.stuck_bid"] = (
                f"is {self.stuck_at}, and the lowest bid is {self.minimum}. Bring the two closer."
            )
        if self.minimum % 100 in self.skip:
            found["auction.skip"] = f"leaves out the lowest bid, {self.minimum}. Raise the minimum."
        if self.hold and self.turns != "duel":
            found["auction.hold"] = 'does nothing without a duel. Set auction.turns to "duel".'
        elif self.hold and self.bids_each == 1:
            found["auction.hold"] = "does nothing, as nobody bids twice. Raise auction.bids_each."
        if self.no_trump and "trump" not in rules.phases:
            found["auction.no_trump"] = "does nothing, as nobody names trump. Leave it out."
        if self.minimum > most:
            found["auction.minimum"] = (
                f"is {self.minimum}, and the whole deck holds {most} in meld and counters. "
                "Lower it, or start from a game in tens."
            )
        return found

    @hookimpl
    def pinochle_check_tally(self, tally: Tally, rules: Rules) -> Refusal | None:
        if self.no_trump and tally.trump and tally.facts.get("no_trump"):
            text = "a deal cannot have both no trump and {suit}. Give one"
            return Refusal("two_trumps", text, suit=tally.trump)
        if tally.bid is None or Action("bid", tally.bid) in rules.all_actions:
            return None
        return self._off_the_scale(tally.bid, rules)

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        who = _last_to_call(rules)
        top = "up" if self.maximum == "none" else f"to {self.maximum}"
        limit = "one call" if self.bids_each == 1 else f"at most {self.bids_each} bids"
        first = "right" if self.first_call == "dealer" and who != "the dealer" else self.first_call
        final = "final, unless everyone passes" if self.second_round else "final"
        stuck = "everyone passes again" if self.second_round else "everyone else passes"
        again = " again" if self.second_round else ""
        lines = [
            f"From {_FIRST[first]}, each player bids or passes. A pass is {final}.",
            self.turns == "duel"
            and "The first two bid against each other until one passes, and then the next enters.",
            self._has_holding and "The earlier of the two may hold the bid by matching it.",
            self.bids_each != "any" and f"Each player has {limit}.",
            f"Bids run from {self.minimum} {top} in steps of {self.step}. Jumps are allowed."
            + but_see(rules, "legal_bids"),
            bool(self.skip) and f"No bid ends in {self._skipped}.",
            self.second_round
            and f"If everyone passes, each in turn may take the bid at {self.second_bid}. "
            "The first to do so has it.",
            f"If {stuck}, {who} must bid {self.stuck_at}."
            if self.all_pass == "stick_dealer"
            else f"If everyone passes{again}, nobody scores and the deal moves on.",
            "The highest bidder names trump." + but_see(rules, "legal_trumps"),
            self.no_trump
            and "The bidder may name no trump, with `trump none`. Every marriage is then plain, "
            "and no dix or other meld in trump counts.",
        ]
        return {"The auction": [line for line in lines if line]}

    @property
    def stuck_at(self) -> int:
        """The number that a stuck dealer must bid, with `"minimum"` worked out."""
        return self.minimum if self.stuck_bid == "minimum" else self.stuck_bid

    def is_stuck(self, deal: Deal) -> bool:
        """Whether everyone else has passed, so that the seat to act must bid `stuck_at`."""
        return (
            deal.bid is None
            and len(deal.passed) == len(deal.seats_in) - 1
            and self.all_pass == "stick_dealer"
            and (self.first_call == "left" or from_the_left(deal)[-1] not in deal.passed)
            and (not self.second_round or deal.state(_Rounds).passed_out == 2)
        )

    @property
    def second_bid(self) -> int:
        """The bid that may be taken in a second round."""
        return self.minimum - self.step

    def is_second_round(self, deal: Deal) -> bool:
        """Whether nobody opened, so that the seat to act may take the bid at `second_bid`."""
        return self.second_round and deal.bid is None and deal.state(_Rounds).passed_out == 1

    @property
    def _is_stuck_far_from_minimum(self) -> bool:
        """As when only one of the two is in tens. A table may let its bids start at 0 or 1."""
        low, high = sorted((self.stuck_at, self.minimum))
        return low > 1 and high >= 5 * low

    @property
    def _has_holding(self) -> bool:
        return self.hold and self.turns == "duel" and self.bids_each != 1

    def _may_hold(self, deal: Deal) -> bool:
        if not self._has_holding:
            return False
        order = self._order(deal)
        return deal.bidder in order[order.index(deal.to_act) + 1 :]

    def _pass_out(self, deal: Deal) -> None:
        """Go on from a round in which everyone has passed."""
        if self.second_round:
            deal.set_state(_Rounds(deal.state(_Rounds).passed_out + 1), public=True)
        if self.is_second_round(deal):
            deal.passed, deal.to_act = (), self._order(deal)[0]
            text = Sentence("second_round", "Nobody opens. Each may now take the bid at {amount}.")
            deal.announce("second_round", text, amount=self.second_bid)
        elif self.all_pass == "stick_dealer" and (self.first_call != "left" or self.second_round):
            # The dealer was free to pass, and is stuck after all.
            deal.to_act = from_the_left(deal)[-1]
            deal.passed = tuple(x for x in deal.passed if x != deal.to_act)
        else:
            text = Sentence("thrown_in", "Nobody bids, and the deal is thrown in.")
            deal.announce("thrown_in", text)
            deal.end("thrown_in")

    def _is_out_of_bids(self, deal: Deal, seat: int) -> bool:
        if self.bids_each == "any":
            return False
        return sum(x == seat and call.verb == "bid" for x, call in deal.actions) >= self.bids_each

    def _order(self, deal: Deal) -> list[int]:
        """The seats that are dealt in, from the first to call."""
        order = from_the_left(deal)
        right = 2 if deal.dealer in order else 1
        back = {"left": 0, "dealer": 1, "right": right}[self.first_call]
        return order[-back:] + order[:-back]

    def _ceiling(self, rules: Rules) -> int:
        if self.maximum != "none":
            return self.maximum
        if not self._known:
            self._known.append(max(self.minimum, _all_points(rules)))
        return self._known[0]

    @cached_property
    def _known(self) -> list[int]:
        return []

    @property
    def _skipped(self) -> str:
        return series((f"{ending:02}" for ending in self.skip), "or")

    def _bids_above(self, bid: int | None, rules: Rules) -> Sequence[int]:
        lowest = self.minimum
        if bid is not None and bid >= lowest:
            lowest = bid + self.step - (bid - lowest) % self.step
        bids = range(lowest, self._ceiling(rules) + 1, self.step)
        return tuple([x for x in bids if x % 100 not in self.skip]) if self.skip else bids

    def _off_the_scale(self, bid: int, rules: Rules) -> Refusal:
        if bid < self.minimum:
            return Refusal("below_minimum", "the minimum bid is {minimum}", minimum=self.minimum)
        if bid > (most := self._ceiling(rules)):
            if self.maximum != "none":
                return Refusal("above_maximum", "the maximum bid is {maximum}", maximum=most)
            told = Sentence("above_the_deck", "the whole deck holds only {maximum}", maximum=most)
            return Refusal("above_maximum", told, maximum=most)
        if bid % 100 in self.skip:
            told = Sentence("skipped_bid", f"no bid ends in {self._skipped}", skip=self.skip)
            return Refusal("off_step", told, skip=self.skip)
        reason = "bids go up from {minimum} in steps of {step}"
        return Refusal("off_step", reason, minimum=self.minimum, step=self.step)

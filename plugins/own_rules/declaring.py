"""The effects that are declarations: a word on offer, and an ending."""

import ast
import re
from collections.abc import Generator, Iterator

from pinochle_rules import (
    Deal,
    DealEnding,
    Game,
    Outcome,
    Phases,
    PlayerCall,
    Rules,
    Standing,
    Tally,
    hookimpl,
)
from pinochle_rules.plugins._stakes import is_name
from pinochle_rules.plugins.own_rules import clues, literals, moments
from pinochle_rules.plugins.own_rules.facts import UNSCORED
from pinochle_rules.plugins.own_rules.mistakes import Mistake
from pinochle_rules.plugins.own_rules.moments import Moment, Place
from pinochle_rules.plugins.own_rules.names import IN_THE_DEAL, OF_A_SEAT, Topic
from pinochle_rules.plugins.own_rules.options import Ending, Options
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.situations import OfSeat, OfSide, sides_dealt_in

_TAKEN = "is a word that this table has already. Choose another."
_ROLES = {"bidder", "defender", "of_bidder", "of_others"}
_OF_ONE_SIDE = {"dealer", "total", "best_other", "sets", "gains"}


@hookimpl(specname="pinochle_next_dealer")
def _deal_again(deal: Deal, own_name: str) -> int | None:
    return deal.dealer if deal.ended_by == own_name else None


class _Declaring(OwnRule):
    knows = IN_THE_DEAL

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        if options.at is None:
            raise Mistake("at", f'is missing. Say when to {self.effect}, as in at = "meld".')
        self._at = moments.as_meant(options.at)
        if "redeal" in (options.end, options.then):
            self.deal_again = _deal_again

    def place(self, rules: Rules) -> Place | None:
        raise NotImplementedError

    def moment(self, rules: Rules) -> Moment:
        moments.need_moment(rules, self._at, self.effect)
        return moments.in_the_deal(rules, self.place(rules))

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if self.place(rules) is None:
            yield "at", "never comes at this table, so the rule never applies. Choose another."

    def _needed_word(self) -> str | None:
        """A word without which the condition cannot hold."""
        for part in self.when.musts():
            match part:
                case ast.Call(ast.Name("said"), [word]):
                    return literals.text_of(word)
        return None

    def _need_bidder(self, rules: Rules, key: str, outcome: Outcome | None) -> None:
        first_bid = moments.with_verb(rules, "bid", moments.TURN)
        if outcome not in (None, *UNSCORED) and moments.is_before(self.place(rules), first_bid):
            raise Mistake(key, 'needs a bidder. Give a later moment, or end it as "thrown_in".')


def _outcome(ending: Ending) -> Outcome:
    return "thrown_in" if ending == "redeal" else ending


class Offer(_Declaring):
    effect, more_keys, part = "offer", ("at", "then"), "play"

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._word = options.offer or ""
        if not is_name(self._word):
            raise Mistake("offer", 'must be one word that is no card or suit, such as "double".')
        if self._word in moments.VERBS_OF_PHASES:
            raise Mistake("offer", _TAKEN)
        musts = self.when.names_that_must_hold()
        is_bidders = "bidder" in musts
        # A score sheet can hold a row to a condition only if that does not ask for the deal.
        unless = self._unless_bidder if is_bidders and not self.reads(*OF_A_SEAT) else self._unless
        then = options.then
        self.call = PlayerCall(
            self._word,
            at=self._at,
            by="bidder" if is_bidders else "defender" if "defender" in musts else "anyone",
            after=self._needed_word(),
            unless=unless,
            ends=None if then in (None, "played") else _outcome(then),
            played_out=then == "played",
            declares=True,
        )
        if self.reads(Topic.HELD, Topic.HAND):
            mark = hookimpl(specname="pinochle_clues")
            self.clues = mark(lambda view: clues.of_offer(self, self._word, view))

    def is_of_a_seat(self) -> bool:
        return True

    def place(self, rules: Rules) -> Place | None:
        return moments.of_call(rules, self.call)

    def moment(self, rules: Rules) -> Moment:
        moment = super().moment(rules)
        self._need_bidder(rules, "then", self.call.ends)
        words = [x.action for x in rules.all_calls if x.plugin != self.name]
        if self._word in [word.split()[0] for word in words]:
            raise Mistake("offer", _TAKEN)
        if self.call.after == self._word:
            raise Mistake("when", "needs the very word that it offers. Take that out.")
        return moment

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if (self.call.by, self._at) == ("bidder", "first_lead") and not _bidder_leads(rules):
            words = 'comes only when the bidder leads. To ask every bidder, write at = "meld".'
            yield "at", words

    @hookimpl(wrapper=True)
    def pinochle_phases(self, rules: Rules) -> Generator[None, Phases, Phases]:
        """Seats may be asked in a phase that is named after the word, so this cannot wait."""
        phases = yield
        if any(self._word in (phase.name, *phase.verbs) for phase in phases):
            raise rules.error(_TAKEN, self.key("offer"), code="bad_rule")
        return phases

    def _unless(self, deal: Deal) -> str | None:
        return None if self.holds(OfSeat(deal, deal.to_act)) else self.says

    def _unless_bidder(self, tally: Tally, standing: Standing, rules: Rules) -> str | None:
        side = OfSide(rules, standing, tally, tally.bidding_side or 0)
        return None if self.holds(side) else self.says


def _bidder_leads(rules: Rules) -> bool:
    if not rules.has_hook("pinochle_leader"):
        return True
    deal = Game(rules, seed=0).deal
    deal.bidder = deal.seats_in[-1] if deal.dealer not in deal.seats_in else deal.dealer
    return rules.hooks.pinochle_leader(deal) == deal.bidder


def _has_secret_teams(rules: Rules) -> bool:
    """A plugin that makes teams, and also tells seats their allies, knows more than it shows."""
    both = {"pinochle_teams", "pinochle_allies"}
    return any(both <= {*rules.hooks_of(each.name)} for each in rules.all_plugins)


class End(_Declaring):
    effect, more_keys, part = "end", ("at",), "play"

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        assert options.end
        outcome = _outcome(options.end)
        # An event would take a word in braces for one of its blanks.
        told = re.sub(r"\{(\w+)\}", r"(\1)", self.says)
        self.ending = DealEnding(
            outcome,
            told.removesuffix("."),
            at=self._at,
            when=self._for_a_seat if self.is_of_a_seat() else self._for_a_side,
            after=self._needed_word(),
            trylast=outcome != "stopped",
        )

    def is_of_a_seat(self) -> bool:
        return self.reads(*OF_A_SEAT)

    def place(self, rules: Rules) -> Place | None:
        return moments.of_ending(rules, self._at)

    def moment(self, rules: Rules) -> Moment:
        moment = super().moment(rules)
        self._need_bidder(rules, "end", self.ending.outcome)
        words = {call.action.split()[0] for call in rules.all_calls}
        first = next((x.name for x in rules.phases if x.verbs and x.name not in words), None)
        is_at_once = moments.is_before(moment.place, moments.of_turn(rules, first))
        if is_at_once and self.ending.outcome in UNSCORED:
            mend = 'Give a later moment, or offer a word with then = "redeal".'
            raise Mistake(
                "at", f"comes before anyone has a turn, so nobody might ever play. {mend}"
            )
        if self._goes_by_teams() and _has_secret_teams(rules):
            mend = "Go by a seat's own held_meld, or let the partner be known."
            raise Mistake("when", f"would give away a secret partner, as it goes by teams. {mend}")
        return moment

    def _goes_by_teams(self) -> bool:
        """A seat is told only of the teams that everyone knows, and a tally has them all."""
        if self.is_of_a_seat():
            return False
        # With "bidder and dealer", say, it tells whether the dealer is in the bidder's team.
        picks_out_a_side = bool(self.names & _ROLES and self.names & _OF_ONE_SIDE)
        return picks_out_a_side or self.reads(Topic.MELD, Topic.PLAY)

    def doubts(self, rules: Rules) -> Iterator[tuple[str, str]]:
        yield from super().doubts(rules)
        if not any(each.plugin == self.name for each in rules.all_endings):
            yield "end", "needs a bidder, and nobody bids at this table. Take the rule out."

    def _for_a_side(self, tally: Tally, standing: Standing, rules: Rules) -> bool:
        sides, tally = sides_dealt_in(rules, tally), tally.replace(buried=0)
        return any(self.holds(OfSide(rules, standing, tally, side)) for side in sides)

    def _for_a_seat(self, deal: Deal) -> bool:
        return any(self.holds(OfSeat(deal, seat)) for seat in deal.seats_in)

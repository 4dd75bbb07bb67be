"""What a rule is asked about. Each name of the language is an attribute here."""

from collections.abc import Collection, Iterable
from copy import copy
from typing import Any

from pinochle_rules import Action, Card, Cards, Deal, Rank, Row, Rules, Standing, Suit, Tally
from pinochle_rules.plugins.own_rules import facts
from pinochle_rules.questions import counters_taken, defenders, meld_that_counts, sweepers
from pinochle_rules.variants.common import sides_pooling_meld


class OfSide:
    """One side, in a deal as far as a tally tells it."""

    def __init__(self, rules: Rules, standing: Standing, tally: Tally, side: int) -> None:
        self.rules, self.standing, self.side = rules, standing, side
        self._state: Tally | Deal = tally.pooled(side)

    def other(self, side: int) -> "OfSide":
        return OfSide(self.rules, self.standing, self.tally, side)

    @property
    def tally(self) -> Tally:
        assert isinstance(self._state, Tally)
        return self._state

    @property
    def sides(self) -> list[int]:
        return sides_dealt_in(self.rules, self.tally)

    @property
    def dealer(self) -> bool:
        return self.rules.side_of(self._state.dealer or 0) == self.side

    @property
    def total(self) -> int:
        return self.standing.scores[self.side]

    @property
    def best_other(self) -> int:
        return self.standing.scores[self.standing.leaders(without=self.side)[0]]

    @property
    def sets(self) -> int:
        lost = [row.tally for row in self.standing.rows if row.made is False]
        return sum(self.side in tally.team_of(tally.bidding_side) for tally in lost)

    @property
    def gains(self) -> int:
        return sum(row.points[self.side] > 0 for row in self.standing.rows)

    @property
    def deal(self) -> int:
        return len(self.standing.rows) + 1

    @property
    def target(self) -> int:
        return self.standing.target or 0

    @property
    def all_counters(self) -> int:
        return self.rules.all_counters(self._state.trump)

    @property
    def all_tricks(self) -> int:
        return self.rules.all_tricks

    @property
    def declared(self) -> tuple[str, ...]:
        return self._state.declared

    @property
    def bidder(self) -> bool:
        return self.side == self.tally.bidding_side

    @property
    def defender(self) -> bool:
        return self.side in defenders(self.rules, self.tally)

    @property
    def bid(self) -> int:
        return self._state.bid or 0

    @property
    def stuck(self) -> bool:
        return facts.was_stuck(self.rules, self.tally)

    @property
    def trump(self) -> Suit | None:
        return self._state.trump

    @property
    def meld(self) -> int:
        return self.tally.meld[self.side]

    @property
    def melds(self) -> list[str]:
        return [name for side in self._melding_sides for name in self.tally.melds[side]]

    @property
    def counters(self) -> int:
        return counters_taken(self.rules, self.tally, self.side)

    @property
    def tricks(self) -> int:
        return self.tally.tricks[self.side]

    @property
    def _melding_sides(self) -> tuple[int, ...]:
        return sides_pooling_meld(self.tally.teams, self.side)


class Scored(OfSide):
    """One side, in a deal that is over. `made` is None if nobody bid, or that is not yet known."""

    points = account = 0

    def __init__(
        self, rules: Rules, standing: Standing, tally: Tally, side: int, made: bool | None = None
    ) -> None:
        super().__init__(rules, standing, tally, side)
        self.made, self.set = made is True, made is False
        self._kept: dict[int, int] = {}

    def other(self, side: int) -> "Scored":
        other = copy(self)
        other.side, other._state = side, self.tally.pooled(side)
        return other

    @property
    def counters(self) -> int:
        return self.rules.hooks.pinochle_side_counters(self.tally, self.side, self.standing)

    @property
    def played(self) -> bool:
        return self.tally.outcome == "played"

    @property
    def conceded(self) -> bool:
        return self.tally.outcome == "conceded"

    @property
    def sweep(self) -> bool:
        return self.side in sweepers(self.rules, self.tally)

    @property
    def kept_meld(self) -> int:
        if (side := self.side) not in self._kept:  # It asks every rule that may lose meld.
            self._kept[side] = meld_that_counts(self.rules, self.tally, side, self.standing)
        return self._kept[side]

    @property
    def held_meld(self) -> int:
        held = self.tally.facts.get(facts.HELD_MELD)
        return max(self.meld, sum(held[side] for side in self._melding_sides) if held else 0)

    def fact(self, name: str) -> object:
        """A seat or a side is read as whether it is in this side's team."""
        kind, value = self.rules.all_facts[name].kind, self.tally.facts.get(name)
        if kind == "by_side":
            return value[self.side] if value else 0
        if kind in ("seat", "side"):
            side = self.rules.side_of(value) if kind == "seat" and value is not None else value
            return side in self.tally.team_of(self.side)
        return value or 0 if kind in ("number", "flag") else value


class OfRow(Scored):
    """One side, in a deal that has been scored."""

    def __init__(self, rules: Rules, standing: Standing, row: Row, side: int) -> None:
        super().__init__(rules, standing, row.tally, side, row.made)
        self._row, self.points = row, row.points[side]

    def other(self, side: int) -> "OfRow":
        other = OfRow(self.rules, self.standing, self._row, side)
        other.account, other._kept = self.account, self._kept
        return other

    @property
    def deal(self) -> int:
        return self._row.number


class Choosing:
    """The parts of the `action` that a rule is asked about."""

    action: Action

    @property
    def amount(self) -> int:
        return self.action.amount or 0

    @property
    def card(self) -> Card | None:
        return self.action.card

    @property
    def rank(self) -> Rank | None:
        card = self.action.card
        return card.rank if card else None

    @property
    def suit(self) -> Suit | None:
        card = self.action.card
        return card.suit if card else self.action.suit


class OfSeat(OfSide, Choosing):
    """One seat in mid-deal. It has the seat's own hand, and otherwise only what everyone knows."""

    _state: Deal

    def __init__(self, deal: Deal, seat: int) -> None:
        self.rules, self.standing, self.side = deal.rules, deal.standing, deal.rules.side_of(seat)
        self._state, self._seat = deal, seat
        self._tally: Tally | None = None

    @property
    def tally(self) -> Tally:
        if self._tally is None:  # It takes time to make, and most names do without it.
            public = copy(self._state)
            public.secret_facts = {}
            self._tally = public.tally().replace(buried=0).pooled(self.side)
        return self._tally

    @property
    def dealer(self) -> bool:
        return self._seat == self._state.dealer

    @property
    def bidder(self) -> bool:
        return self._seat == self._state.bidder

    @property
    def stuck(self) -> bool:
        return facts.is_stuck(self._state)

    @property
    def hand(self) -> Cards:
        return self._state.hands[self._seat]

    @property
    def is_no_trump(self) -> bool:
        return bool(self._state.facts.get("no_trump"))

    @property
    def held_meld(self) -> int:
        return self.rules.hooks.pinochle_count_meld(self.hand, self.trump).total

    @property
    def bids(self) -> int:
        return sum(action.verb == "bid" for _, action in self._state.actions)

    @property
    def passes(self) -> int:
        return len(self._state.passed)

    @property
    def calls(self) -> int:
        deal = self._state
        verbs = [action.verb for seat, action in deal.actions if seat == self._seat]
        # A second round empties `deal.passed`, so the seat's passes are counted too.
        passes = verbs.count("pass") - _times_asked(deal)
        return verbs.count("bid") + max(self._seat in deal.passed, passes)

    @property
    def first_lead(self) -> bool:
        return self._state.is_first_lead

    @property
    def led(self) -> Suit | None:
        return self._state.trick[0].suit if self._state.trick else None

    @property
    def trumped(self) -> int:
        tricks = [*(trick.cards for trick in self._state.tricks), self._state.trick]
        return count_trumped(tricks, self.trump)


class Unknown(Exception):
    """A condition goes by something that is not known."""


class PartlyKnown(Choosing):
    """Some `values`, and the `names` of a side that are sure. Any other raises `Unknown`."""

    def __init__(self, side: OfSide | None, names: Collection[str], **values: object) -> None:
        self._side, self._names, self._values = side, names, values
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        if name in self._names:
            return getattr(self._side, name)
        raise Unknown(name)

    def given(self, **values: object) -> "PartlyKnown":
        return PartlyKnown(self._side, self._names, **self._values | values)


def _times_asked(deal: Deal) -> int:
    """How many phases so far, besides the auction, have had a `pass`, as one for a word has."""
    count = 0
    for phase in deal.rules.phases:
        count += "pass" in phase.verbs and "bid" not in phase.verbs
        if phase.name == deal.phase:
            break
    return count


def count_trumped(tricks: Iterable[Cards], trump: Suit | None) -> int:
    count = 0
    for trick in tricks:
        if trick and trick[0].suit is not trump:
            count += trump in [card.suit for card in trick]
    return count


def sides_dealt_in(rules: Rules, tally: Tally) -> list[int]:
    return sorted({*map(rules.side_of, rules.seats_in(tally.dealer or 0))})

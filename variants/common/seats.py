"""Who sits at the table, who is with whom, and who sits out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Deal, Rules, Team, View, hookimpl
from pinochle_rules.words import series

_Count = Annotated[int, Meta(ge=2, le=12)]


def has_partners(rules: Rules) -> bool:
    """Whether anyone plays with another, for the whole game or for a deal."""
    return len(rules.sides) < rules.players or rules.has_hook("pinochle_teams")


def sides_pooling_meld(teams: Iterable[Team], side: int) -> tuple[int, ...]:
    """The sides that pool their meld with `side`, itself included."""
    return next((team.sides for team in teams if side in team.sides and team.pools_meld), (side,))


def side_meld(deal: Deal, seat: int) -> int:
    """The total meld of a seat's side so far, plus that of any side that pools meld with it."""
    rules, facts = deal.rules, deal.all_facts
    own, teams = rules.side_of(seat), rules.hooks.pinochle_teams(deal.dealer, deal.bidder, facts)
    sides = sides_pooling_meld(teams or (), own)
    return sum(x.value for side in sides for each in rules.sides[side] for x in deal.meld[each])


@dataclass(frozen=True, kw_only=True)
class Seats:
    """The `[seats]` table: how many play, who are partners, and who sits out."""

    players: _Count = 4
    """How many sit at the table."""
    sides: _Count | Literal["alone"] = 2
    """How many partnerships, or teams, there are. They sit in turn round the table.

    With `"alone"` there are no partnerships, and each player has a score of their own. A number
    must divide the players into equal sides.
    """
    dealt_in: _Count | Literal["all"] = "all"
    """How many are dealt cards. The dealer is the first to sit out, and then every second seat.

    With `"all"`, nobody sits out. Players can sit out only where each plays alone. The dealer sits
    out first, then the seat two to the dealer's left, then the seat four to the left, and so on. A
    seat that sits out scores no points in that deal.

    On a score sheet: give `dealer` if another seat dealt than the one whose turn it was, because
    that decides who sits out.
    """
    direction: Literal["clockwise", "counter_clockwise"] = "clockwise"
    """Which way play goes. Seats are numbered in the order of play, so only a drawing changes.

    It is `"clockwise"` or `"counter_clockwise"`. In the rules, "left" always means the next seat in
    the order of play.
    """

    @property
    def traits(self) -> tuple[str, ...]:
        """The traits that this seating gives to a variant with an auction.

        They are `"partnerships"` if players have partners, or `"cutthroat"` if three or more are
        dealt in and each plays alone.
        """
        if self.sides not in ("alone", self.players):
            return ("partnerships",)
        return ("cutthroat",) if self.players - len(self._out) > 2 else ()

    @hookimpl
    def pinochle_sides(self, rules: Rules) -> list[range]:
        count = self.players if self.sides == "alone" else self.sides
        if self.players % count:
            raise rules.error(
                f": {self.players} players do not make {count} equal sides. "
                'Set seats.sides to "alone", or to a number that does.',
                "seats.sides",
                "seats.players",
            )
        if self.dealt_in != "all" and self.dealt_in > self.players:
            words = f"is {self.dealt_in}, and only {self.players} are at the table. Lower it."
            raise rules.error(words, "seats.dealt_in")
        if self._out and count < self.players:
            words = (
                ': only players who are each alone sit out. Set it to "all", or sides to "alone".'
            )
            raise rules.error(words, "seats.dealt_in")
        return [range(side, self.players, count) for side in range(count)]

    @hookimpl
    def pinochle_sitting_out(self, dealer: int, rules: Rules) -> list[int] | None:
        return [(dealer + place) % rules.players for place in self._out] or None

    @hookimpl
    def pinochle_describe(self) -> dict[str, list[str]] | None:
        line = 'Play goes counter-clockwise, so "left" in these rules is on your right.'
        return None if self.direction == "clockwise" else {"The deal": [line]}

    @property
    def _out(self) -> Sequence[int]:
        """Counted from the dealer."""
        count = 0 if self.dealt_in == "all" else self.players - self.dealt_in
        return [*range(0, self.players, 2), *range(1, self.players, 2)][:count]


def from_the_left(deal: Deal | View) -> list[int]:
    """The seats that are dealt in, from the dealer's left.

    The last is the dealer or, if the dealer sits out, the player who takes the dealer's part.
    """
    return sorted(deal.seats_in, key=lambda seat: (seat <= deal.dealer, seat))


def who_sits_out(rules: Rules) -> str:
    """A sentence on that, for a table at which someone does."""
    seats = range(rules.players)
    out, *others = {
        tuple(x for x in seats if (dealer + x) % len(seats) not in rules.seats_in(dealer))
        for dealer in seats
    }
    who = [f"the seat {place} to the dealer's left" if place else "the dealer" for place in out]
    verb = "sits" if len(out) == 1 else "sit"
    return f"Of the {len(seats)} at the table, {len(out) if others else series(who)} {verb} out."

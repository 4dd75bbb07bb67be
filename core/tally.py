"""Tallies, rows and standings: the facts of a deal, its score, and the game's."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct, structs

from pinochle_rules.core.cards import Suit
from pinochle_rules.core.to_json import to_json

Outcome: TypeAlias = Literal["played", "conceded", "set", "thrown_in", "stopped"]


class Tally(Struct, frozen=True, kw_only=True):
    """What a score keeper needs to know of a deal. Tuples of numbers go by side."""

    outcome: Outcome = "played"
    """Played out, conceded, set without play, thrown in, or stopped in mid-play and not scored."""
    bidder: int | None = None
    bidding_side: int | None = None
    bid: int | None = None
    trump: Suit | None = None
    meld: tuple[int, ...]
    counters: tuple[int, ...]
    """Points from tricks, the last trick included."""
    tricks: tuple[int, ...]
    tricks_counted: bool = True
    """False if a score sheet was given no tricks, and put one down for each side with counters."""
    buried: int = 0
    """The counters that the bidder buried."""
    declared: tuple[str, ...] = ()

    def replace(self, **changes: Any) -> "Tally":
        return structs.replace(self, **changes)


class Line(Struct, frozen=True):
    """One labelled part of a side's score for a deal."""

    label: str
    points: int


class Row(Struct, frozen=True):
    """One deal on the score sheet. Each side's `lines` add up to its `points`."""

    number: int
    tally: Tally
    made: bool | None
    """Whether the bid was made. None if nobody bid."""
    lines: tuple[tuple[Line, ...], ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    is_counted: bool = True
    """False if a correction has left it after the end of the game."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))


class Goal(Struct, frozen=True):
    """The score that a game is played to, and the most deals that it may take."""

    target: int
    max_deals: int


class Verdict(Struct, frozen=True):
    """The sides that have won, and a word for why. `Verdict()` means that play goes on."""

    winners: tuple[int, ...] = ()
    reason: str | None = None


class Standing(Struct, frozen=True):
    """Where a game stands between deals. All of it is public."""

    scores: tuple[int, ...]
    target: int
    rows: tuple[Row, ...] = ()
    verdict: Verdict = Verdict()

    def leaders(self, *, without: int | None = None) -> tuple[int, ...]:
        """The sides with the highest total, leaving out the side `without`."""
        totals = {side: total for side, total in enumerate(self.scores) if side != without}
        top = max(totals.values())
        return tuple(side for side, total in totals.items() if total == top)

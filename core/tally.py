"""Tallies, rows and standings: the facts of a deal, its score, and the game's."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple, force_setattr, replace

from pinochle_rules.core.cards import Suit
from pinochle_rules.core.frozen import EMPTY
from pinochle_rules.core.sentences import Sentence
from pinochle_rules.core.to_json import to_json

Outcome: TypeAlias = Literal["played", "conceded", "set", "thrown_in", "stopped", "made", "failed"]
Facts: TypeAlias = Mapping[str, Any]


class Fact(Struct, frozen=True):
    """The type of a fact, or the words that it may be, and what a form calls it."""

    kind: Literal["seat", "side", "number", "by_side", "flag", "suit", "card"] | tuple[str, ...]
    label: str


class Team(Struct, frozen=True):
    """Sides that play one deal together. They pool their tricks and counters."""

    sides: tuple[int, ...]
    pools_meld: bool = True


class Ledger(Struct, frozen=True):
    """What each side has in a second account, and what is in `accounts` that are no side's."""

    sides: tuple[int, ...] = ()
    accounts: Mapping[str, int] = EMPTY
    is_score: bool = False
    balances: bool = True


class _Labelled(Struct, frozen=True, kw_only=True):
    """A `Sentence` for its label is kept as plain text, a code and values. `==` skips those two."""

    code: str | None = None
    values: Mapping[str, Any] = EMPTY

    def __post_init__(self) -> None:
        if type(told := getattr(self, "label", None)) is Sentence:
            for name, value in (("label", str(told)), ("code", told.code), ("values", told.values)):
                force_setattr(self, name, value)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and astuple(self)[:-2] == astuple(other)[:-2]

    __ne__ = object.__ne__

    def __hash__(self) -> int:
        return hash(astuple(self)[:-2])

    def __repr__(self) -> str:
        fields = [f"{name}={getattr(self, name)!r}" for name in self.__struct_fields__[:-2]]
        return f"{type(self).__name__}({', '.join(fields)})"


class Payment(_Labelled, frozen=True):
    """An amount paid `to` one side or account `by` another or, with None, by nobody."""

    ledger: str
    label: str
    amount: int
    to: int | str
    by: int | str | None = None


class Tally(Struct, frozen=True, kw_only=True):
    """What a score keeper needs to know of a deal. Tuples of numbers go by side."""

    outcome: Outcome = "played"
    """A deal that is "set" was not played, and one that is "made" or "failed" has no count."""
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
    facts: Facts = EMPTY
    teams: tuple[Team, ...] = ()
    dealer: int | None = None
    melds: tuple[tuple[str, ...], ...] = ()
    """By name. A score sheet need not be told these or the dealer, so `==` leaves both out."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and astuple(self)[:-2] == astuple(other)[:-2]

    __ne__ = object.__ne__

    def __hash__(self) -> int:
        return hash((self.bid, self.meld, self.counters, self.tricks, self.declared))

    def replace(self, **changes: Any) -> "Tally":
        return replace(self, **changes)

    def team_of(self, side: int | None) -> tuple[int, ...]:
        """A side and those that are with it in this deal."""
        alone = () if side is None else (side,)
        return next((team.sides for team in self.teams if side in team.sides), alone)

    def pooled(self, side: int | None) -> "Tally":
        """The deal as `side` is scored: one side stands for each team, and has all that it took."""
        tally = self
        for team in self.teams:
            head = next(x for x in (side, self.bidding_side, *team.sides) if x in team.sides)
            for name in ("counters", "tricks", "meld")[: 2 + team.pools_meld]:
                own = getattr(tally, name)
                pool = dict.fromkeys(team.sides, 0) | {head: sum([own[x] for x in team.sides])}
                tally = tally.replace(**{name: tuple(map(pool.get, range(len(own)), own))})
            if self.bidding_side in team.sides:
                tally = tally.replace(bidding_side=head)
        return tally


class Line(_Labelled, frozen=True):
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
    payments: tuple[Payment, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))


class Goal(Struct, frozen=True):
    """The score that a game is played to, if it has one, and the most deals that it may take."""

    target: int | None
    max_deals: int


class Verdict(Struct, frozen=True):
    """The sides that have won, and a word for why. `Verdict()` means that play goes on."""

    winners: tuple[int, ...] = ()
    reason: str | None = None


class Standing(Struct, frozen=True):
    """Where a game stands between deals. All of it is public."""

    scores: tuple[int, ...]
    target: int | None
    rows: tuple[Row, ...] = ()
    verdict: Verdict = Verdict()
    ledgers: Mapping[str, Ledger] = EMPTY

    def leaders(self, *, without: int | None = None) -> tuple[int, ...]:
        """The sides with the highest total, leaving out the side `without`."""
        totals = {side: total for side, total in enumerate(self.scores) if side != without}
        top = max(totals.values())
        return tuple(side for side, total in totals.items() if total == top)

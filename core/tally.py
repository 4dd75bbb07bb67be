"""Tallies, rows and standings: the facts of a deal, its score, and the game's."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, astuple, force_setattr, replace

from pinochle_rules.core.cards import Suit
from pinochle_rules.core.frozen import EMPTY
from pinochle_rules.core.text.sentences import Sentence
from pinochle_rules.core.to_json import to_json

Outcome: TypeAlias = Literal["played", "conceded", "set", "thrown_in", "stopped", "made", "failed"]
"""How a deal ended.

- `"played"`: it was played out.
- `"conceded"`: the bidder gave it up.
- `"set"`: the bidder was set without play.
- `"thrown_in"`: it was thrown in, and scores nothing.
- `"stopped"`: it was stopped in mid-play, and scores nothing.
- `"made"` and `"failed"`: a rule settled the bid at once, with no counters or tricks, and
  `pinochle_bid_made` is not asked.
"""
UNSCORED = ("thrown_in", "stopped")
Facts: TypeAlias = Mapping[str, Any]


class Fact(Struct, frozen=True):
    """The type of a named value that goes from a deal into its tally, and that a sheet asks for."""

    kind: Literal["seat", "side", "number", "by_side", "flag", "suit", "card"] | tuple[str, ...]
    """The type of its value. `"by_side"` is a number for each side, and `"flag"` is a bool.

    A seat or a side is given by its number. With a tuple of words, the value is one of them.
    """
    label: str
    """What a form calls it."""
    stops_count: bool = False
    """Whether a played deal that has this fact is not counted, as after a renege.

    A sheet then takes no counters or tricks. Award some in `pinochle_side_counters` if you wish.
    """


class Team(Struct, frozen=True):
    """Sides that play one deal together, and pool their tricks and counters."""

    sides: tuple[int, ...]
    """The sides that are in the team."""
    pools_meld: bool = True
    """Whether they pool their meld too."""


class Ledger(Struct, frozen=True):
    """A second account beside the score, such as chips. Declare it in `pinochle_ledgers`."""

    sides: tuple[int, ...] = ()
    """What each side has. If a plugin leaves this out, each side starts at 0."""
    accounts: Mapping[str, int] = EMPTY
    """What is in each account that belongs to no side, as in `{"pot": 0}`.

    An account may go below zero, so a rule that must not overdraw one adds up its own payments.
    """
    is_score: bool = False
    """Whether the ledger is the score too.

    A row's lines are then its payments, and the stages of scoring only decide if the bid is made.
    For a bid that is played out, the bidder's side also has lines of no points that give its count.
    """
    is_zero_sum: bool = True
    """Whether the law `ledgers_balance` holds its sum constant. Make it false if nobody pays."""


class _Labelled(Struct, frozen=True, kw_only=True):
    """A value with a label. If that is a `Sentence`, it is split into text, code and values."""

    code: str | None = None
    """The code of the label if it was given as a `Sentence`, or else `None`. `==` ignores it."""
    values: Mapping[str, Any] = EMPTY
    """The values of that sentence. `==` ignores them.

    The label itself is kept as plain text. To carry its sentence over to a new `Line` or `Payment`,
    pass `code=` and `values=` along with it.
    """

    def __post_init__(self) -> None:
        label = getattr(self, "label", None)
        if type(label) is Sentence:
            force_setattr(self, "label", str(label))
            force_setattr(self, "code", label.code)
            force_setattr(self, "values", label.values)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._compared() == other._compared()

    __ne__ = object.__ne__

    def __hash__(self) -> int:
        return hash(tuple(self._compared().values()))

    def __repr__(self) -> str:
        fields = [f"{name}={value!r}" for name, value in self._compared().items()]
        return f"{type(self).__name__}({', '.join(fields)})"

    def _compared(self) -> dict[str, Any]:
        fields = asdict(self)
        del fields["code"], fields["values"]
        return fields


class Payment(_Labelled, frozen=True):
    """An amount that moves in a ledger, as in `Payment("chips", "set", 2, to="pot", by=0)`."""

    ledger: str
    """The name of the ledger."""
    label: str
    """What the payment is for."""
    amount: int
    """How much is paid. A negative amount goes the other way, and a payment of 0 is dropped."""
    to: int | str
    """Who is paid: the number of a side, or the name of an account."""
    by: int | str | None = None
    """Who pays: the number of a side, the name of an account, or `None` for nobody."""


class Tally(Struct, frozen=True, kw_only=True):
    """What a score keeper needs to know of a deal. Scoring hooks get this, and never the deal."""

    outcome: Outcome = "played"
    """How the deal ended."""
    bidder: int | None = None
    """The seat that won the auction. It is `None` if nobody bid, or if the deal is not scored."""
    bidding_side: int | None = None
    """The bidder's side, or `None` if there is no `bidder`."""
    bid: int | None = None
    """The bid, or `None` if there is no `bidder`."""
    trump: Suit | None = None
    """The trump suit, or `None`. A score keeper may leave it out.

    If the bidder has named no trump, it is `None` and the fact `no_trump` is true.
    """
    meld: tuple[int, ...]
    """Each side's meld."""
    counters: tuple[int, ...]
    """Each side's points from tricks, the last trick included."""
    tricks: tuple[int, ...]
    """How many tricks each side took."""
    tricks_counted: bool = True
    """False if a score sheet was given no tricks, and put one down for each side with counters.

    The sheet asks for the tricks if some other count of them would score otherwise.
    """
    buried: int = 0
    """The counters that the bidder buried."""
    declared: tuple[str, ...] = ()
    """The words that were declared, such as `"moon"`."""
    facts: Facts = EMPTY
    """The facts of the deal by name, secret ones included. They are never pooled."""
    teams: tuple[Team, ...] = ()
    """Each `Team` that played this deal together."""
    dealer: int | None = None
    """The seat that dealt. A score sheet need not be told it, so `==` ignores it."""
    melds: tuple[tuple[str, ...], ...] = ()
    """For each side, the names of its melds, even those that it lost. They are never pooled.

    A score sheet need not be told them, so `==` ignores them. For only the melds that count, use
    `melds_scored` from `pinochle_rules.variants.common`.
    """
    ended_by: str | None = None
    """The name of the plugin whose ending it was, or `None` for a deal that was played out.

    It is also `None` on a score sheet, for an outcome that no rule of the table brings about. A
    sheet works it out if it can, so `==` ignores it.
    """

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tally):
            return False
        same = replace(other, dealer=self.dealer, melds=self.melds, ended_by=self.ended_by)
        return astuple(self) == astuple(same)

    __ne__ = object.__ne__

    def __hash__(self) -> int:
        return hash((self.bid, self.meld, self.counters, self.tricks, self.declared))

    def replace(self, **changes: Any) -> "Tally":
        """A copy with some fields changed."""
        return replace(self, **changes)

    def team_of(self, side: int | None) -> tuple[int, ...]:
        """The sides of the team that `side` is in, itself included."""
        for team in self.teams:
            if side in team.sides:
                return team.sides
        return () if side is None else (side,)

    def pooled(self, side: int | None) -> "Tally":
        """The tally that scoring hooks get while `side` is scored.

        In it, `side` has all that its team took, and its team-mates have 0. Each other team is
        likewise pooled into one of its sides. If `side` is with the bidder, it is the
        `bidding_side`. So a rule that knows nothing of teams still treats a partner rightly.
        """
        tally = self
        for team in self.teams:
            head = next(x for x in (side, self.bidding_side, *team.sides) if x in team.sides)
            tally = tally.replace(
                counters=_pooled(tally.counters, team, head),
                tricks=_pooled(tally.tricks, team, head),
                meld=_pooled(tally.meld, team, head) if team.pools_meld else tally.meld,
            )
            if self.bidding_side in team.sides:
                tally = tally.replace(bidding_side=head)
        return tally


def _pooled(by_side: tuple[int, ...], team: Team, head: int | None) -> tuple[int, ...]:
    """The same figures, with all of a team's given to its side `head`."""
    pooled = [*by_side]
    for side in team.sides:
        pooled[side] = sum([by_side[each] for each in team.sides]) if side == head else 0
    return tuple(pooled)


class Line(_Labelled, frozen=True):
    """One labelled part of a side's score for a deal."""

    label: str
    """What the points are for. Give a `Sentence` so that apps can translate it."""
    points: int
    """What it adds to the score. A loss is negative."""


class Row(Struct, frozen=True):
    """One deal on the score sheet."""

    number: int
    """The number of the row, from 1."""
    tally: Tally
    """The facts of the deal. It is not pooled, so it has each side's own figures."""
    made: bool | None
    """Whether the bid was made, or `None` if nobody bid."""
    lines: tuple[tuple[Line, ...], ...]
    """For each side, each `Line` of its score."""
    points: tuple[int, ...]
    """What each side scored, which is the sum of its lines."""
    totals: tuple[int, ...]
    """Each side's total after this row."""
    is_counted: bool = True
    """False if a correction has left it after the end of the game."""
    payments: tuple[Payment, ...] = ()
    """Each `Payment` that the deal made in the ledgers."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, as it stands in a view."""
        return dict(to_json(self))


class Goal(Struct, frozen=True):
    """When a game ends, as `pinochle_goal` answers."""

    target: int | None
    """The score that the game is played to, or `None` if it has no target."""
    max_deals: int
    """The most deals that the game may take."""


class Verdict(Struct, frozen=True):
    """Who has won, as `pinochle_verdict` answers. `Verdict()` means that play goes on."""

    winners: tuple[int, ...] = ()
    """The sides that have won."""
    reason: str | None = None
    """A word for why, which becomes `end_reason`. By default it is the name of the plugin."""


class Standing(Struct, frozen=True):
    """Where a game stands between deals. All of it is public."""

    scores: tuple[int, ...]
    """Each side's total."""
    target: int | None
    """The score that the game is played to, or `None` if it has no target."""
    rows: tuple[Row, ...] = ()
    """A `Row` for each deal so far. A rule that scores across deals works from these."""
    verdict: Verdict = Verdict()
    """Who has won. It has no winners until the game is over."""
    ledgers: Mapping[str, Ledger] = EMPTY
    """Each `Ledger` by name."""
    final_payments: tuple[Payment, ...] = ()
    """Each `Payment` that the end of the game has made. The `ledgers` include them."""

    def leaders(self, *, without: int | None = None) -> tuple[int, ...]:
        """The sides with the highest total, leaving out the side `without`."""
        totals = {side: total for side, total in enumerate(self.scores) if side != without}
        top = max(totals.values())
        return tuple(side for side, total in totals.items() if total == top)

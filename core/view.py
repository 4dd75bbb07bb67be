"""What one seat knows, as hooks are given it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, Suit
from pinochle_rules.core.deal import Deal, Trick
from pinochle_rules.core.frozen import EMPTY, freeze
from pinochle_rules.core.log import Pile, Seen
from pinochle_rules.core.melds import Meld
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.tally import Facts, Ledger, Row


class PlayedCard(Struct, frozen=True):
    """A `card` in the trick in progress, and the `seat` that played it."""

    seat: int
    card: Card


class SeenPile(Struct, frozen=True):
    """A pile outside the hands, as one seat sees it."""

    name: str
    """What the pile is called, such as `"widow"`."""
    seat: int | None
    """The seat that owns it, or `None`."""
    size: int
    """How many cards it holds."""
    cards: Cards | None
    """Its cards, or `None` if this seat may not see them."""


class Clue(Struct, frozen=True):
    """What play has told of a hidden hand, as `pinochle_clues` answers. Samples obey it."""

    seat: int
    """The seat whose hand it tells of."""
    seq: int
    """The `seq` of an event. The clue is about the hand as it was just before that event."""
    holds: Cards | str = ()
    """Cards that were in the hand."""
    allows: Callable[[Cards], bool] | None = None
    """A test of whether the hand may have had all of some sorted cards, whatever else it had.

    It may be given more cards or fewer than a hand has, so use it for what a hand cannot have.
    """
    whole: Callable[[Cards], bool] | None = None
    """A test that is only given the whole sorted hand, and says whether it may have been that.

    Use it for something that a hand must have, such as some marriage.
    """


def name_of(kind: type) -> tuple[str, str]:
    return kind.__module__, kind.__qualname__


class KnownState(Struct, frozen=True):
    """The plugins' public state, and the classes of the rest, which a sample must make up."""

    of_deal: Mapping[type, Any]
    of_game: Mapping[type, Any]
    secrets: Mapping[tuple[str, str], bool]
    """By its module and name, whether each is kept for the game."""

    @classmethod
    def of(cls, deal: Deal) -> "KnownState":
        if not (secrets := deal._secrets):
            return cls(deal._state, deal._game_state, {})
        of_deal, of_game = [
            {kind: value for kind, value in state.items() if kind not in secrets}
            for state in (deal._state, deal._game_state)
        ]
        for_game = {name_of(x): x in deal._game_state for x in sorted(secrets, key=name_of)}
        return cls(of_deal, of_game, for_game)

    def __eq__(self, other: object) -> bool:
        # Whether a secret has been kept yet is no part of what a seat knows.
        if not isinstance(other, KnownState):
            return NotImplemented
        return (self.of_deal, self.of_game) == (other.of_deal, other.of_game)


class View(Struct, frozen=True, dict=True):
    """A snapshot of all that a seat knows, and of nothing else. The public `View` adds to it."""

    seat: int | None
    names: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    seats_in: tuple[int, ...]
    allies: tuple[int, ...]
    revision: int
    deal_number: int
    dealer: int
    phase: str | None
    to_act: int | None
    bidder: int | None
    bid: int | None
    passed: tuple[int, ...]
    trump: Suit | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    piles: tuple[SeenPile, ...]
    meld: tuple[tuple[Meld, ...], ...]
    declared: tuple[str, ...]
    facts: Facts
    trick: tuple[PlayedCard, ...]
    tricks: tuple[Trick, ...]
    legal_actions: tuple[Action, ...]
    prompt: str | None
    scores: tuple[int, ...]
    target: int | None
    ledgers: Mapping[str, Ledger]
    sheet: tuple[Row, ...]
    winners: tuple[int, ...]
    end_reason: str | None
    shown: Mapping[str, Any]

    rules: ResolvedRules
    _prompt: str | None
    """It may be a `Sentence`. `prompt` is plain text, which any encoder can write."""
    _seen: tuple[Seen, ...]
    _earlier_events: int
    _piles: tuple[Pile, ...]
    _state: KnownState

    def __repr__(self) -> str:
        who = "an onlooker" if self.seat is None else f"seat {self.seat}"
        hand = " ".join(self.hand)
        return f"<View of {who}: deal {self.deal_number}, {self.phase}, hand {hand!r}>"

    def __hash__(self) -> int:
        return hash((self.seat, self.revision, self.hand))

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def tricks_won(self) -> tuple[int, ...]:
        winners = [trick.winner for trick in self.tricks]
        return tuple(map(winners.count, range(len(self.names))))

    def pile(self, pile: Pile | str, seat: int | None = None) -> Cards:
        """The cards of a pile, or none if the pile is hidden from this seat or is not there yet.

        Give a `Pile`, or its name and any seat: `view.pile("turned")`, `view.pile("table", 1)`.
        """
        wanted = (pile, seat) if isinstance(pile, str) else pile[:2]
        seen = (each.cards for each in self.piles if (each.name, each.seat) == wanted)
        return next(seen, None) or ()


def need_text(answer: object, method: str) -> str:
    if not isinstance(answer, str):
        raise TypeError(f"Its {method} must return text, not {type(answer).__name__}.")
    return answer


def allies_of(deal: Deal, seat: int | None) -> tuple[int, ...]:
    return () if seat is None else tuple(deal.rules.hooks.pinochle_allies(deal, seat))


def shown_to(deal: Deal, seat: int | None) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for answer in reversed(deal.rules.hooks.pinochle_show(deal, seat)):
        shown |= answer
    return freeze(shown) if shown else EMPTY

"""What one seat sees. Rules of thumb go by this alone, even in a sample."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from msgspec import Struct

from pinochle_rules import Cards, Deal, Meld, Rules, Standing, Suit, Trick, View

_CALLS = ("bid", "pass")
Calls: TypeAlias = tuple[tuple[int, int | None], ...]
"""Each call of the auction, as a seat and its bid. A pass has None."""


class SeatState(Struct, gc=False):
    """The part of a view that rules of thumb use. In a sample it is much quicker to make."""

    rules: Rules
    seat: int
    allies: tuple[int, ...]
    seats_in: tuple[int, ...]
    hand: Cards
    trump: Suit | None
    bidder: int | None
    bid: int | None
    passed: tuple[int, ...]
    declared: tuple[str, ...]
    facts: Mapping[str, Any]
    meld: tuple[tuple[Meld, ...], ...]
    tricks: tuple[Trick, ...]
    trick: Cards
    trick_seats: tuple[int, ...]
    standing: Standing
    calls: Calls = ()
    """They are filled in only while this seat is to call."""
    laid: Cards = ()
    """This seat's meld on the table."""
    laid_by_others: Cards = ()
    aside: Cards = ()
    """Other cards that it sees or knows of, outside the hands."""
    stock: int = 0
    widow: int = 0
    """How many of the cards that were set aside in the deal are still there."""

    @classmethod
    def of_view(cls, view: View) -> "SeatState":
        assert view.seat is not None
        state = cls(
            view.rules,
            view.seat,
            view.allies,
            view.seats_in,
            view.hand,
            view.trump,
            view.bidder,
            view.bid,
            view.passed,
            view.declared,
            view.facts,
            view.meld,
            view.tricks,
            tuple([played.card for played in view.trick]),
            tuple([played.seat for played in view.trick]),
            standing_in(view),
        )
        if view.phase == "auction":
            state.calls = calls_in(view)
        for pile in view.piles:
            if pile.size:
                state._see(pile.name, pile.seat, pile.size, pile.cards or ())
        return state

    @classmethod
    def of_deal(cls, deal: Deal, seat: int) -> "SeatState":
        state = cls(
            deal.rules,
            seat,
            tuple(deal.rules.hooks.pinochle_allies(deal, seat)),
            deal.seats_in,
            deal.hands[seat],
            deal.trump,
            deal.bidder,
            deal.bid,
            deal.passed,
            deal.declared,
            deal.facts,
            deal.meld,
            deal.tricks,
            deal.trick,
            deal.trick_seats,
            deal.standing,
        )
        if deal.phase == "auction":
            state.calls = tuple([(who, x.amount) for who, x in deal.actions if x.verb in _CALLS])
        for pile, cards in deal.piles.items():
            if cards:
                is_seen = pile.seen_by == "all" or (pile.seen_by == "owner" and pile.seat == seat)
                state._see(pile.name, pile.seat, len(cards), cards if is_seen else ())
        return state

    def _see(self, name: str, owner: int | None, size: int, cards: Cards) -> None:
        if name == "stock":
            self.stock = size
        elif owner is None and any(each.name == name for each in self.rules.set_aside):
            self.widow += size
            self.aside += cards
        elif name != "table":
            self.aside += cards
        elif owner == self.seat:
            self.laid = cards
        else:
            self.laid_by_others += cards


def standing_in(view: View) -> Standing:
    return Standing(view.scores, view.target, view.sheet, ledgers=view.ledgers)


def calls_in(view: View) -> Calls:
    told = [x for x in view.events if x.type in _CALLS and x.phase == "auction"]
    return tuple([(each.seat, each.amount) for each in told if each.seat is not None])


def contract_of(deal: Deal) -> object:
    """All but the cards that rules of thumb go by in the play."""
    allies = [tuple(deal.rules.hooks.pinochle_allies(deal, seat)) for seat in deal.seats_in]
    return deal.trump, deal.bidder, deal.declared, *allies

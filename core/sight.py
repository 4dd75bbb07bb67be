"""What one seat may see of a deal. Each function takes the secrets out of one part of it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.frozen import EMPTY, freeze
from pinochle_rules.core.log import Log, Move, PendingEvent, Pile, Place, Seen
from pinochle_rules.core.text.sentences import Sentence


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
    pile: Pile | None = None
    """A hidden pile that the clue tells of in place of the hand, such as what `seat` has buried."""


class KnownState(Struct, frozen=True):
    """The plugins' public state, and the classes of their secrets, which a sample must make up."""

    of_deal: Mapping[type, Any] = EMPTY
    of_game: Mapping[type, Any] = EMPTY
    secrets: Mapping[tuple[str, str], bool] = EMPTY
    """For the module and name of each secret class, whether it is kept for the whole game."""

    def __eq__(self, other: object) -> bool:
        # Whether a secret has been kept yet is no part of what a seat knows.
        if not isinstance(other, KnownState):
            return NotImplemented
        return (self.of_deal, self.of_game) == (other.of_deal, other.of_game)


def name_of(kind: type) -> tuple[str, str]:
    return kind.__module__, kind.__qualname__


def sees(seat: int | None, place: Place | None) -> bool:
    """Whether a seat may see the cards in a place. `None` is an onlooker."""
    if type(place) is not Pile:
        return seat is not None and place == seat
    if place.seen_by == "owner":
        return seat is not None and place.seat == seat
    return place.seen_by == "all"


def log_seen_by(seat: int | None, log: Log, since: Log = None) -> tuple[Seen, ...]:
    """What `log` has gained since it was the log `since`, oldest first, as a seat saw it."""
    seen = []
    while log is not since and log is not None:
        log, entry = log
        kind = type(entry)
        if kind is tuple:
            if entry[0] != seat:
                entry = entry[0]
        elif kind is PendingEvent:
            if entry.to is not None and entry.to != (seat,):
                # Who else heard it may be a secret too.
                entry = replace(entry, to=(seat,)) if seat in entry.to else entry.overheard()
        elif kind is Move and not (sees(seat, entry.source) or sees(seat, entry.target)):
            entry = Move((), entry.source, entry.target, len(entry.cards) + entry.unseen)
        seen.append(entry)
    seen.reverse()
    return tuple(seen)


def piles_seen_by(deal: Deal, seat: int | None) -> tuple[SeenPile, ...]:
    return tuple(
        SeenPile(pile.name, pile.seat, len(cards), cards if sees(seat, pile) else None)
        for pile, cards in deal.piles.items()
    )


def public_state(deal: Deal) -> KnownState:
    secrets = deal._secrets
    if not secrets:
        return KnownState(deal._state, deal._game_state)
    return KnownState(
        {kind: value for kind, value in deal._state.items() if kind not in secrets},
        {kind: value for kind, value in deal._game_state.items() if kind not in secrets},
        {name_of(kind): kind in deal._game_state for kind in sorted(secrets, key=name_of)},
    )


def allies_of(deal: Deal, seat: int | None) -> tuple[int, ...]:
    return () if seat is None else tuple(deal.rules.hooks.pinochle_allies(deal, seat))


def prompt_of(deal: Deal) -> str:
    """What the seat to act is asked, with any house rule's reminder."""
    prompt = deal._phase.prompt(deal)
    if "pinochle_remind" in deal.rules._dispatcher.implemented:
        for reminder in sorted(deal.rules.hooks.pinochle_remind(deal)):
            prompt = Sentence("ask_and_remind", "{prompt} {more}", prompt=prompt, more=reminder)
    return prompt


def shown_to(deal: Deal, seat: int | None) -> dict[str, Any]:
    """What each plugin shows a seat, by the plugin's name."""
    shown: dict[str, Any] = {}
    for answer in reversed(deal.rules.hooks.pinochle_show(deal, seat)):
        shown |= answer
    return freeze(shown) if shown else EMPTY

"""Moves hidden cards about in mid-deal, so that a replay can go on past a note that they hinder.

It takes no heed of what went before, so a deal that has been forced is no real one. It serves only
to find what the seat saw.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards
from pinochle_rules.core.deal import Deal, begin_turn
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.log import Place
from pinochle_rules.core.sight import sees
from pinochle_rules.notes.showings import Showing
from pinochle_rules.sampling.blank import put_cards


def hidden_places(deal: Deal, seat: int) -> dict[Place, list[Card]]:
    places: list[tuple[Place, Cards]] = [*enumerate(deal.hands), *deal.piles.items()]
    return {place: [*cards] for place, cards in places if not sees(seat, place)}


def hidden_cards(deal: Deal, seat: int) -> list[Card]:
    return [card for cards in hidden_places(deal, seat).values() for card in cards]


def forced(deal: Deal, seat: int, wanted: Sequence[tuple[Place, int, Card]]) -> Deal:
    """The deal with each of some hidden cards at a place and depth, by swaps with other such."""
    places, done = hidden_places(deal, seat), set[tuple[Place, int]]()
    for place, depth, card in wanted:
        if depth >= len(places.get(place, ())):
            continue
        # A copy that is in the place already comes first, so that the least is changed.
        for other in sorted(places, key=lambda each: each != place):
            there = places[other]
            free = [n for n, x in enumerate(there) if x == card and (other, n) not in done]
            if free:
                there[free[0]] = places[place][depth]
                places[place][depth] = card
                break
        done.add((place, depth))
    deal = deal.__copy__()
    put_cards(deal, places)
    begin_turn(deal)
    return deal


def forced_to_show(
    deal: Deal, seat: int, showing: Showing, cards: Cards, held: Sequence[Card]
) -> tuple[Deal, Card | None]:
    """The deal with `cards` where a showing comes from, and `held` still with the seat to act.

    The last card of a pass gets to its pile only by the action itself. If so, that card is put in
    the hand, and is returned too.
    """
    assert showing.source is not None
    room = len(hidden_places(deal, seat).get(showing.source, ())) - showing.depth
    wanted = [(showing.source, n, card) for n, card in enumerate(cards[:room], showing.depth)]
    last = cards[room] if room < len(cards) and deal.to_act != seat else None
    wanted += [(deal.to_act, n, card) for n, card in enumerate([last] if last else held)]
    return forced(deal, seat, wanted), last


def with_hand(deal: Deal, hand: Sequence[Card]) -> Deal:
    """The deal as if the seat to act held just these cards, however many they are."""
    deal = deal.__copy__()
    put_cards(deal, {deal.to_act: [*hand]})
    return deal


def legal_with(deal: Deal, hand: Sequence[Card]) -> tuple[Action, ...]:
    try:
        return with_hand(deal, hand).legal_actions()
    except (PluginError, LookupError, ValueError):  # No rule need cope with such a hand.
        return ()


def cards_for(deal: Deal, seat: int, action: Action) -> list[Card] | None:
    """The fewest hidden cards with which the seat to act could take an action, if any will do."""
    pool, named = hidden_cards(deal, seat), concealed(action)
    if Counter(named) <= Counter(pool) and action in legal_with(deal, named):
        return named
    if action not in legal_with(deal, pool):
        return None
    for card in [*pool]:
        pool.remove(card)
        if action not in legal_with(deal, pool):
            pool.append(card)
    return pool if len(pool) <= len(deal.hands[deal.to_act]) else None


def concealed(action: Action) -> list[Card]:
    return [card for card, stars in zip(action.cards, action.stars, strict=True) if not stars]


def swaps(dealt: Sequence[Cards], seat: int, one: Card, other: Card) -> Iterator[list[Cards]]:
    """Each way for two cards to change places before the deal, which leaves the seat its hand."""
    slots = [(place, depth) for place, pile in enumerate(dealt) for depth in range(len(pile))]
    ones, others = ([(x, n) for x, n in slots if dealt[x][n] == card] for card in (one, other))
    pairs = sorted(product(ones, others), key=lambda pair: pair[0][0] != pair[1][0])
    for (here, depth), (there, its_depth) in pairs:
        if (here == seat) == (there == seat):
            piles = [[*pile] for pile in dealt]
            piles[here][depth], piles[there][its_depth] = other, one
            yield [tuple(pile) for pile in piles]

"""Deals that a shuffle would take thousands of tries to give."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from pinochle_rules import Card, Cards, Rules, Suit, parse_cards


class Stack(NamedTuple):
    """A whole deal, in which the seat `star` wants `trump`, and holds on to the cards `kept`.

    Until `Plan` has seated it, `star` counts only the seats that are dealt in.
    """

    text: str
    star: int
    trump: Suit | None = None
    kept: Cards = ()
    sweeps: bool = False


def shuffled(rules: Rules, random: Random, star: int) -> Stack:
    return Stack(_around(rules, random, star, (), None), star)


def big_meld(rules: Rules, random: Random, star: int, place: int) -> Stack:
    """A hand with the meld that stands at `place`, counting round from the most valuable."""
    trump = random.choice(list(Suit))
    rows = sorted(rules.meld_rows.values(), key=lambda row: -row.value)
    by_row = [[cards for cards in row.shapes(trump) if can_be_held(rules, cards)] for row in rows]
    possible = list(filter(None, by_row)) or [[()]]
    cards = random.choice(possible[place % len(possible)])
    return Stack(_around(rules, random, star, cards, trump), star, trump, cards)


def flood(rules: Rules, random: Random, star: int, place: int) -> Stack:
    """A hand with most of one rank, counting round from the lowest."""
    rank = rules.deck.ranks[-1 - place % len(rules.deck.ranks)]
    cards = [card for card in rules.deck.cards if card.rank is rank]
    count = min(random.randint(len(cards) * 3 // 4, len(cards)), rules.hand_size)
    kept = tuple(random.sample(cards, count))
    return Stack(_around(rules, random, star, kept, None), star, None, kept)


def bare(rules: Rules, random: Random, star: int) -> Stack:
    """A hand with no trump and, where the deck allows, no meld."""
    trump = random.choice(list(Suit))
    melds = [Counter(cards) for row in rules.meld_rows.values() for cards in row.shapes(trump)]
    hand: list[Card] = []
    for card in random.sample(rules.deck.cards, len(rules.deck)):
        if len(hand) < rules.hand_size and card.suit is not trump:
            held = Counter([*hand, card])
            hand += [] if any(card in meld and meld <= held for meld in melds) else [card]
    return Stack(_around(rules, random, star, hand, trump), star, trump, tuple(hand))


def sweep(rules: Rules, random: Random, star: int) -> Stack:
    """The best cards to the star and then its partners, so that they can take every trick."""
    trump = random.choice(list(Suit))
    cards = random.sample(rules.deck.cards, len(rules.deck))
    cards.sort(key=lambda card: strength(rules, card, trump))
    turned = [card for card in cards if card.suit is trump][: _face_up(rules)]
    cards = without(cards, turned)
    hands = len(rules.seats_in(0))
    partners = rules.sides[rules.side_of(star)] if hands == rules.players else (star,)
    piles: list[list[Card]] = [[] for _ in range(hands)]
    for seat in sorted(range(hands), key=lambda seat: (seat != star, seat not in partners)):
        end = -1 if seat in partners else 0
        piles[seat] = [cards.pop(end) for _ in range(rules.hand_size)]
    # From a stock, the winner of each trick draws first.
    rest = turned + [cards.pop(place % 2 - 1) for place in range(len(cards))]
    return Stack(write(cut(rules, [*chain(*piles), *rest])), star, trump, sweeps=True)


def strength(rules: Rules, card: Card, trump: Suit | None) -> tuple[bool, int]:
    return card.suit is trump, -rules.deck.ranks.index(card.rank)


def write(piles: Iterable[Iterable[str]]) -> str:
    return " | ".join(" ".join(pile) for pile in piles).rstrip(" |")


def cut(rules: Rules, cards: Iterable[Card], dealer: int = 0) -> list[list[Card]]:
    """A whole deck as a hand for each seat, and what is left. A rule may ask what came last."""
    top, seats = iter(cards), rules.seats_in(dealer)
    sizes = [rules.hand_size if seat in seats else 0 for seat in range(rules.players)]
    hands = [[*islice(top, size)] for size in sizes]
    return [*hands, [*top]]


def dealt_by(rules: Rules, deal: str, dealer: int) -> str:
    """The same hands, for the seats that are in when `dealer` deals."""
    cards = parse_cards(deal.replace("|", " "))
    is_whole = len(cards) == len(rules.deck)  # A record that has been edited may stack less.
    return write(cut(rules, cards, dealer)) if is_whole else deal


def without(cards: Iterable[Card], gone: Iterable[Card]) -> list[Card]:
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return rest


def _around(
    rules: Rules, random: Random, star: int, held: Sequence[Card], trump: Suit | None
) -> str:
    """A shuffle in which `star` has the cards `held`, and a card turned up is a trump."""
    cards = without(random.sample(rules.deck.cards, len(rules.deck)), held)
    turned = [card for card in cards if card.suit is trump][: _face_up(rules)]
    cards = without(cards, turned)
    start, end = star * rules.hand_size, len(rules.seats_in(0)) * rules.hand_size
    cards[start:start] = held
    cards[end:end] = turned
    return write(cut(rules, cards))


def _face_up(rules: Rules) -> int:
    """1 if the first card after the hands is dealt face up, as one that fixes trump is."""
    if not rules.set_aside:
        return 0
    pile, count = next(iter(rules.set_aside.items()))
    return 1 if pile.seen_by == "all" and count > 0 else 0


def can_be_held(rules: Rules, cards: Cards) -> bool:
    """Whether the deck has the cards, and a hand has room for them."""
    return rules.deck.can_supply(cards) and len(cards) <= rules.hand_size

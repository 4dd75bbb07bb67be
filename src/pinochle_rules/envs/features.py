"""Turns a view into a row of numbers of a fixed length."""

from collections.abc import Iterable, Iterator, Mapping, MutableSequence, Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pinochle_rules import Card, Event, PinochleError, Rules, Suit, View

_Cells: TypeAlias = MutableSequence[float]
_SUITS = {suit: place for place, suit in enumerate(Suit)}
_BUCKETS = 64
_USUAL_STAKE = 50
# The other parts tell all that these do.
_USUAL_EVENTS = {
    "deal",
    "hand",
    "sit_out",
    "bid",
    "pass",
    "contract",
    "trump",
    "give",
    "bury",
    "play",
    "trick",
}
_SHOWINGS = {"meld", "reveal", "receive", "pick_up", "take", "draw", "exchange"}


class Features:
    """Turns a view into a row of `float32` numbers between -1 and 1.

    It needs only the view, so a trained agent can sit at any table with the same rules.

    Seats are counted from the observer's own, in the order of play. Cards are in the order of
    `rules.deck.distinct`, and each is given as a share of its copies in the deck. A number `x` that
    has no bound is scaled to `x / (abs(x) + usual)`, so that its usual size becomes a half. The row
    has these parts:

    | Part | Shape | Content |
    | --- | --- | --- |
    | `hand` | cards | The observer's concealed cards |
    | `trick` | seats x cards | The card that each seat has played to this trick |
    | `played` | seats x cards | The cards that each seat has played in this deal |
    | `seen` | seats x cards | The cards that each seat was seen to meld, show or receive |
    | `piles` | (seats + 1) x cards | Visible cards in piles, by owner. Piles with none come last. |
    | `pile_sizes` | seats + 1 | The size of those piles, as a share of the deck |
    | `voids` | seats x 4 | The suits that each seat did not follow, in the order S H D C |
    | `trump` | 4 | A 1 for the trump suit, in the same order |
    | `phase` | phases | A 1 for the current phase |
    | `dealer`, `to_act`, `leader`, `bidder` | seats | A 1 for the seat that has this role |
    | `passed` | seats | A 1 for each seat that has passed |
    | `partners` | seats | A 1 for each seat of the observer's side, including its own |
    | `allies` | seats | A 1 for each seat in `view.allies` |
    | `bids` | seats | Each seat's last bid, as a share of the highest possible |
    | `hand_sizes`, `meld`, `tricks`, `counters` | seats | What each seat has in this deal |
    | `scores` | seats | The total of each seat's side |
    | `game` | 2 | The target, and the number of the deal |
    | `declared` | declarations | How often each of `rules.all_declarations` has been declared |
    | `other` | 64 | What plugins show and announce, and facts that are not seats, hashed |
    | `seats_in` | seats | A 1 for each seat that is dealt in. Only where a seat sits out. |
    | `ledger.NAME` | seats + accounts | For each ledger, what each side and each account holds |
    | `fact.NAME` | seats | For each fact that names a seat, a 1 for that seat |

    The row is a summary. It does not have the order of earlier tricks, and two things may share a
    place in `other`.

    Args:
        rules: The rules of the views that it will encode.

    Attributes:
        size: The length of the row.
        parts: For the name of each part, the slice of the row that it takes up.
    """

    def __init__(self, rules: Rules) -> None:
        seats, cards = rules.players, len(rules.deck.distinct)
        self._rules = rules
        self._phases = [phase.name for phase in rules.phases]
        self._top_bid = max([1, *(x.amount or 0 for x in rules.all_actions if x.verb == "bid")])
        self._shapes: dict[str, tuple[int, ...]] = {
            "hand": (cards,),
            "trick": (seats, cards),
            "played": (seats, cards),
            "seen": (seats, cards),
            "piles": (seats + 1, cards),
            "pile_sizes": (seats + 1,),
            "voids": (seats, len(Suit)),
            "trump": (len(Suit),),
            "phase": (len(self._phases),),
            **dict.fromkeys(("dealer", "to_act", "leader", "bidder", "passed"), (seats,)),
            **dict.fromkeys(("partners", "allies", "bids", "hand_sizes", "meld"), (seats,)),
            **dict.fromkeys(("tricks", "counters", "scores"), (seats,)),
            "game": (2,),
            "declared": (len(rules.all_declarations),),
            "other": (_BUCKETS,),
        }
        if len(rules.seats_in(0)) < seats:
            self._shapes["seats_in"] = (seats,)
        for name, ledger in rules.ledgers.items():
            self._shapes[f"ledger.{name}"] = (seats + len(ledger.accounts),)
        self._seat_facts = [name for name, x in rules.all_facts.items() if x.kind == "seat"]
        self._shapes |= {f"fact.{name}": (seats,) for name in self._seat_facts}
        cuts = list(accumulate(map(prod, self._shapes.values()), initial=0))
        self.size = cuts[-1]
        self.parts: Mapping[str, slice] = {
            name: slice(*cut) for name, cut in zip(self._shapes, pairwise(cuts), strict=True)
        }
        self._at = {name: part.start for name, part in self.parts.items()}

    def encode(self, view: View) -> NDArray[np.float32]:
        """Return the row for a view. In an onlooker's view, seats are counted from seat 0."""
        if view.rules != self._rules:
            message = "That view is of other rules. Make Features(view.rules) for it."
            raise PinochleError(message, "bad_value")
        return self._encode(view, view.events)

    def _encode(self, view: View, events: Sequence[Event]) -> NDArray[np.float32]:
        seats, me = self._rules.players, view.seat or 0
        places = [(seat - me) % seats for seat in range(seats)]
        row = np.zeros(self.size, np.float32)
        cells: Any = row.data  # For one number at a time, this is far quicker than the array.
        self._cards(view, cells, places)
        self._facts(view, cells, places)
        self._events(view, events, cells, places)
        return row.clip(-1, 1, out=row)

    def _add(self, cells: _Cells, part: str, plane: int, cards: Iterable[Card]) -> None:
        deck = self._rules.deck
        order, start = deck.order, self._at[part] + plane * len(deck.order)
        for card in cards:
            if card in order:
                cells[start + order[card]] += 1 / deck.copies

    def _cards(self, view: View, cells: _Cells, places: list[int]) -> None:
        self._add(cells, "hand", 0, view.hand)
        for pile in view.piles:
            if pile.size:
                owner = len(places) if pile.seat is None else places[pile.seat]
                self._add(cells, "piles", owner, pile.cards or ())
                cells[self._at["pile_sizes"] + owner] += pile.size / len(self._rules.deck)
        for each in view.trick:
            self._add(cells, "trick", places[each.seat], [each.card])
        if view.trick:
            cells[self._at["leader"] + places[view.trick[0].seat]] = 1

    def _facts(self, view: View, cells: _Cells, places: list[int]) -> None:
        rules, goal, at = self._rules, self._rules.goal, self._at
        if view.trump:
            cells[at["trump"] + _SUITS[view.trump]] = 1
        if view.phase:
            cells[at["phase"] + self._phases.index(view.phase)] = 1
        side = () if view.seat is None else rules.sides[rules.side_of(view.seat)]
        marked = {"passed": view.passed, "allies": view.allies, "partners": side}
        for name in ("dealer", "to_act", "bidder"):
            marked[name] = () if (seat := getattr(view, name)) is None else (seat,)
        marked |= {"seats_in": view.seats_in} if "seats_in" in at else {}
        marked |= {f"fact.{x}": (view.facts[x],) for x in self._seat_facts if x in view.facts}
        for name, seats in marked.items():
            for seat in seats:
                cells[at[name] + places[seat]] = 1
        points = rules.all_counters(view.trump)
        a_trick, all_points = len(view.seats_in) / len(rules.deck), max(points, 1)
        for trick in view.tricks:
            cells[at["tricks"] + places[trick.winner]] += a_trick
            cells[at["counters"] + places[trick.winner]] += trick.points / all_points
        usual = goal.target or points
        for seat, place in enumerate(places):
            side_number, meld = rules.side_of(seat), sum([x.value for x in view.meld[seat]])
            cells[at["hand_sizes"] + place] = _squashed(view.hand_sizes[seat], rules.full_hand)
            cells[at["meld"] + place] = _squashed(meld, points)
            cells[at["scores"] + place] = _squashed(view.scores[side_number], usual)
            for name, x in view.ledgers.items():
                cells[at[f"ledger.{name}"] + place] = _squashed(x.sides[side_number], _USUAL_STAKE)
        for name, ledger in view.ledgers.items():
            for place, held in enumerate(ledger.accounts.values(), len(places)):
                cells[at[f"ledger.{name}"] + place] = _squashed(held, _USUAL_STAKE)
        cells[at["game"]] = _squashed(view.target or 0, usual)
        cells[at["game"] + 1] = view.deal_number / goal.max_deals
        for place, word in enumerate(rules.all_declarations, at["declared"]):
            cells[place] = _squashed(view.declared.count(word), 1)

    def _events(
        self, view: View, events: Sequence[Event], cells: _Cells, places: list[int]
    ) -> None:
        deck, at = self._rules.deck, self._at
        facts = {name: x for name, x in view.facts.items() if name not in self._seat_facts}
        words, led = [*_words("shown", view.shown), *_words("facts", facts)], None
        played: list[list[Card]] = [[] for _ in places]
        for event in events:
            kind, place = event.type, None if event.seat is None else places[event.seat]
            if kind == "play" and place is not None and (cards := event.cards):
                played[place] += cards
                led = led or cards[0].suit
                if cards[0].suit is not led and event.phase == "tricks":
                    cells[at["voids"] + place * len(_SUITS) + _SUITS[led]] = 1
            elif kind == "trick":
                led = None
            elif kind == "bid" and place is not None:
                cells[at["bids"] + place] = (event.amount or 0) / self._top_bid
            elif kind in _SHOWINGS and place is not None:
                for card in event.cards:  # It may be shown twice, in two melds.
                    if card in deck.order:
                        cell = at["seen"] + place * len(deck.order) + deck.order[card]
                        cells[cell] = max(cells[cell], event.cards.count(card) / deck.copies)
            elif kind not in _USUAL_EVENTS:
                words.append(f"{kind}/{place}/{event.name}/{event.amount}/{event.cards}")
        for place, own in enumerate(played):
            self._add(cells, "played", place, own)
        # What plugins show and announce has no fixed shape, so it is hashed into one.
        for word in words:
            cells[at["other"] + crc32(word.encode(errors="replace")) % _BUCKETS] += 0.25


def encode_with(features: Features, view: View, events: Sequence[Event]) -> NDArray[np.float32]:
    """As `encode`, for a caller that has the view's events at hand."""
    return features._encode(view, events)


def _squashed(value: int, usual: int) -> float:
    """A number with no bound, brought within 1 of 0. Its usual size becomes a half."""
    return value / (abs(value) + max(usual, 1))


def _words(path: str, value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        items = value.items() if isinstance(value, Mapping) else enumerate(value)
        for key, each in items:
            yield from _words(f"{path}/{key}", each)
    else:
        yield f"{path}={value}"

"""Turns a view into a row of numbers of a fixed length."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, pairwise
from math import prod
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pinochle_rules import Card, PinochleError, Rules, Suit, View

_BUCKETS = 64
_USUAL_STAKE = 50
# The other parts tell all that these do.
_USUAL_EVENTS = (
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
)
_SHOWINGS = ("meld", "reveal", "receive", "pick_up", "take", "draw", "exchange")


class Features:
    """Observations for one table, from a view alone. Each number is between -1 and 1.

    Seats are counted from the observer's, to the left. `parts` says where each part lies.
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

    def encode(self, view: View) -> NDArray[np.float32]:
        """An onlooker's view is counted from seat 0."""
        if view.rules != self._rules:
            message = "That view is of other rules. Make Features(view.rules) for it."
            raise PinochleError(message, "bad_value")
        row = np.zeros(self.size, np.float32)
        parts = {name: row[at].reshape(self._shapes[name]) for name, at in self.parts.items()}
        # Seat by seat as at the table, and turned round once at the end.
        self._cards(view, parts)
        self._facts(view, parts)
        self._events(view, parts)
        seats, me = self._rules.players, view.seat or 0
        order = [(me + step) % seats for step in range(seats)]
        for name, part in parts.items():
            if name not in ("hand", "trump", "phase", "game", "declared", "other"):
                part[:seats] = part[order]
        return np.clip(row, -1, 1, out=row)

    def _add(self, plane: NDArray[np.float32], cards: Iterable[Card]) -> None:
        deck = self._rules.deck
        for card in cards:
            if card in deck.order:
                plane[deck.order[card]] += 1 / deck.copies

    def _cards(self, view: View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        suits = list(Suit)
        self._add(parts["hand"], view.hand)
        for pile in view.piles:
            owner = -1 if pile.seat is None else pile.seat
            self._add(parts["piles"][owner], pile.cards or ())
            parts["pile_sizes"][owner] += pile.size / len(self._rules.deck)
        for each in view.trick:
            self._add(parts["trick"][each.seat], [each.card])
        if view.trick:
            parts["leader"][view.trick[0].seat] = 1
        led = None
        for event in view.events:
            if event.type == "play" and event.seat is not None and event.cards:
                self._add(parts["played"][event.seat], event.cards)
                led = led or event.cards[0].suit
                if event.cards[0].suit is not led and event.phase == "tricks":
                    parts["voids"][event.seat, suits.index(led)] = 1
            elif event.type == "trick":
                led = None

    def _facts(self, view: View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        rules, goal = self._rules, self._rules.goal
        if view.trump:
            parts["trump"][list(Suit).index(view.trump)] = 1
        if view.phase:
            parts["phase"][self._phases.index(view.phase)] = 1
        side = () if view.seat is None else rules.sides[rules.side_of(view.seat)]
        marked = {"passed": view.passed, "allies": view.allies, "partners": side}
        for name in ("dealer", "to_act", "bidder"):
            marked[name] = () if (seat := getattr(view, name)) is None else (seat,)
        marked |= {"seats_in": view.seats_in} if "seats_in" in parts else {}
        marked |= {f"fact.{x}": (view.facts[x],) for x in self._seat_facts if x in view.facts}
        for name, seats in marked.items():
            parts[name][list(seats)] = 1
        points = sum(rules.card_points(view.trump).values()) * rules.deck.copies
        points += rules.hooks.pinochle_last_trick_points()
        for trick in view.tricks:
            parts["tricks"][trick.winner] += len(view.seats_in) / len(rules.deck)
            parts["counters"][trick.winner] += trick.points / max(points, 1)
        usual = goal.target or points
        for seat in range(rules.players):
            parts["hand_sizes"][seat] = _squashed(view.hand_sizes[seat], rules.hand_size)
            parts["meld"][seat] = _squashed(sum(x.value for x in view.meld[seat]), points)
            parts["scores"][seat] = _squashed(view.scores[rules.side_of(seat)], usual)
        parts["game"][:] = _squashed(view.target or 0, usual), view.deal_number / goal.max_deals
        for name, ledger in view.ledgers.items():
            by_seat = [ledger.sides[rules.side_of(seat)] for seat in range(rules.players)]
            held = (*by_seat, *ledger.accounts.values())
            parts[f"ledger.{name}"][:] = [_squashed(each, _USUAL_STAKE) for each in held]
        for place, word in enumerate(rules.all_declarations):
            parts["declared"][place] = _squashed(view.declared.count(word), 1)

    def _events(self, view: View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        facts = {name: x for name, x in view.facts.items() if name not in self._seat_facts}
        words = [*_words("shown", view.shown), *_words("facts", facts)]
        for event in view.events:
            if event.seat is not None and event.type == "bid":
                parts["bids"][event.seat] = (event.amount or 0) / self._top_bid
            elif event.seat is not None and event.type in _SHOWINGS:
                # A card may be shown twice, in two melds.
                plane = np.zeros_like(seen := parts["seen"][event.seat])
                self._add(plane, event.cards)
                np.maximum(seen, plane, out=seen)
            elif event.type not in _USUAL_EVENTS:
                who = event.seat
                if who is not None:
                    who = (who - (view.seat or 0)) % self._rules.players
                words.append(f"{event.type}/{who}/{event.name}/{event.amount}/{event.cards}")
        # What plugins show and announce has no fixed shape, so it is hashed into one.
        for word in words:
            parts["other"][crc32(word.encode(errors="replace")) % _BUCKETS] += 0.25


def _squashed(value: int, usual: int) -> float:
    """A number with no bound, brought within 1 of 0. Its usual size becomes a half."""
    return value / (abs(value) + max(usual, 1))


def _words(path: str, value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _words(f"{path}/{key}", each)
    else:
        yield f"{path}={value}"

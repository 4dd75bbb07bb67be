"""What is measured of each deal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import NamedTuple, TypeAlias

from pinochle_rules import Action, Cards, Event, PinochleError, Row, Rules, Suit
from pinochle_rules.bots.offers import is_familiar
from pinochle_rules.lab.estimates import Exact
from pinochle_rules.words import printable

_LARGEST = 1e100


@dataclass(frozen=True)
class PlayedDeal:
    """A finished deal with every card in sight, as a measure of your own is given it."""

    rules: Rules
    """The rules that it was played under."""
    dealer: int
    """The seat that dealt."""
    hands: tuple[Cards, ...]
    """Each seat's cards, as they were dealt."""
    actions: tuple[tuple[int, Action], ...]
    """The actions in order, each as a pair of the seat and its action."""
    events: tuple[Event, ...]
    """All the events of the deal, with no card hidden."""
    row: Row
    """The deal's row of the score sheet."""


Measure: TypeAlias = Callable[[PlayedDeal], float | None]


class Reading(NamedTuple):
    """One measure of one or more deals. Its average is the total over the cases."""

    total: Exact
    cases: int = 1
    is_share: bool = False


Readings: TypeAlias = Mapping[str, Reading]

LABELS = {
    "winning_bid": "Winning bid",
    "set_rate": "Bidder is set",
    "chosen_bids_made": "Bids made, if not forced",
    "stuck_rate": "Bidder is forced to bid",
    "thrown_in_rate": "Deal is thrown in",
    "bidder_meld": "Meld of the bidder's side",
    "bidder_counters": "Counters of the bidder's side",
    "bidder_edge": "Bidder's edge",
    "dealer_edge": "Dealer's edge",
    "points": "Points of a side",
    "meld": "Meld in a hand",
    "auctions_won": "Auctions won by a side",
    "deals_per_game": "Deals in a game",
}


def label_of(key: str) -> str:
    group, _, name = key.replace("_", " ").partition(".")
    labels = {"meld": f"Hands with {name}", "verb": f'Deals with "{key.partition(".")[2]}"'}
    return LABELS.get(key) or (labels.get(group) if name else None) or key


def _edge(row: Row, side: int) -> Reading:
    """A side's points less the average of the others', in whole numbers."""
    others = len(row.points) - 1
    return Reading(row.points[side] * (others + 1) - sum(row.points), others)


def share(happened: int, cases: int = 1) -> Reading:
    return Reading(int(happened), cases, is_share=True)


def total(many: Iterable[Readings]) -> Readings:
    sums: dict[str, Reading] = {}
    for readings in many:
        for key, new in readings.items():
            old = sums.get(key)
            sums[key] = (
                new if old is None else Reading(old[0] + new[0], old[1] + new[1], old[2] and new[2])
            )
    return sums


class Gauge:
    """Reads deals. A meld or a verb that only one of the tables has is counted at both."""

    def __init__(self, tables: Sequence[Rules], measures: Mapping[str, Measure]) -> None:
        self._measures = measures
        self._melds = dict.fromkeys(
            name
            for rules in tables
            for name, row in rules.meld_rows.items()
            if rules.deck.can_supply(row.shapes(Suit.SPADES)[0])
        )
        actions = [each for rules in tables if rules.plugins for each in rules.all_actions]
        self._verbs = dict.fromkeys(_word(each) for each in actions if not is_familiar(each))

    def read(self, deal: PlayedDeal, was_forced: bool) -> dict[str, Reading]:
        return dict([*self._contract(deal, was_forced), *self._table(deal), *self._own(deal)])

    def _contract(self, deal: PlayedDeal, was_forced: bool) -> Iterator[tuple[str, Reading]]:
        row, tally = deal.row, deal.row.tally
        if any("bid" in phase.verbs for phase in deal.rules.phases):
            yield "thrown_in_rate", share(tally.outcome == "thrown_in")
        if (side := tally.bidding_side) is None or tally.bid is None:
            return
        yield "winning_bid", Reading(tally.bid)
        yield "set_rate", share(not row.made)
        yield "stuck_rate", share(was_forced)
        if not was_forced:
            yield "chosen_bids_made", share(bool(row.made))
        tally = tally.pooled(side)
        yield "bidder_meld", Reading(tally.meld[side])
        if tally.outcome == "played":
            yield "bidder_counters", Reading(tally.counters[side] + tally.buried)
        yield "bidder_edge", _edge(row, side)

    def _table(self, deal: PlayedDeal) -> Iterator[tuple[str, Reading]]:
        rules, row = deal.rules, deal.row
        yield "dealer_edge", _edge(row, rules.side_of(deal.dealer))
        yield "points", Reading(sum(row.points), len(row.points))
        if row.tally.outcome != "thrown_in":
            hands = len(rules.seats_in(deal.dealer))
            yield "meld", Reading(sum(row.tally.meld), hands)
            held = {(each.name, each.seat) for each in deal.events if each.type == "meld"}
            names = [name for name, _ in held]
            for name in self._melds:
                yield f"meld.{name}", share(names.count(name), hands)
        said = {_word(action) for _, action in deal.actions} if self._verbs else set()
        for word in self._verbs:
            yield f"verb.{word}", share(word in said)

    def _own(self, deal: PlayedDeal) -> Iterator[tuple[str, Reading]]:
        for name, measure in self._measures.items():
            try:
                value: object = measure(deal)
                # NumPy's numbers are welcome too.
                value = value.item() if hasattr(value, "item") else value
                if value is not None and not (
                    isinstance(value, Real) and -_LARGEST < float(value) < _LARGEST
                ):
                    raise TypeError(
                        f"It must return a number of usual size, a bool or None, not {value!r}."
                    )
            except Exception as error:
                message = f'The measure "{name}" failed: {type(error).__name__}: {error}'
                raise PinochleError(printable(message), "measure_failed", name=name) from error
            if isinstance(value, Real):
                yield (
                    name,
                    share(value) if isinstance(value, bool) else Reading(Fraction(float(value))),
                )


def _word(action: Action) -> str:
    """A house rule's verb. A name after it, as in "pass help", is kept."""
    return f"{action.verb} {action.name}" if action.name else action.verb

"""What one seat knows. This is the only place where a deal is turned into something to show."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, get_type_hints

import msgspec
from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.blame import raise_from_phase
from pinochle_rules.core.cards import Card, Cards, Suit
from pinochle_rules.core.deal import Deal, Trick
from pinochle_rules.core.events import Event, Note, notes, tell
from pinochle_rules.core.melds import Meld
from pinochle_rules.core.plain import to_json
from pinochle_rules.core.rules import Rules
from pinochle_rules.core.tally import Row

if TYPE_CHECKING:
    from collections.abc import Iterator


class PlayedCard(Struct, frozen=True):
    """A card in the trick in progress."""

    seat: int
    card: Card


class SeenPile(Struct, frozen=True):
    """A pile outside the hands. `cards` is None if this seat may not see them."""

    name: str
    seat: int | None
    size: int
    cards: Cards | None


class Choice(Struct, frozen=True):
    """A legal action in parts, so that a client parses no text."""

    text: Action
    verb: str
    label: str
    cards: Cards
    marks: tuple[int, ...]
    amount: int | None
    suit: Suit | None
    name: str | None


class View(Struct, frozen=True, kw_only=True, dict=True):
    """A snapshot of all that a seat knows, and of nothing else."""

    seat: int | None
    names: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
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
    trick: tuple[PlayedCard, ...]
    tricks: tuple[Trick, ...]
    legal_actions: tuple[Action, ...]
    prompt: str | None
    scores: tuple[int, ...]
    target: int
    sheet: tuple[Row, ...]
    winners: tuple[int, ...]
    end_reason: str | None
    shown: Mapping[str, Any]

    rules: Rules
    _notes: tuple[Note, ...]
    _earlier_events: int

    def __repr__(self) -> str:
        who = "an onlooker" if self.seat is None else f"seat {self.seat}"
        return (
            f"<View of {who}: deal {self.deal_number}, {self.phase}, hand {' '.join(self.hand)!r}>"
        )

    def __hash__(self) -> int:
        return hash((self.seat, self.revision, self.hand))

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """By seat."""
        winners = [trick.winner for trick in self.tricks]
        return tuple(map(winners.count, range(len(self.names))))

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(map(self._choice, self.legal_actions))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """This deal's events, as this seat saw them."""
        return tuple(tell(self._notes, self._earlier_events, self.names, self.sides))

    def pile(self, name: str, seat: int | None = None) -> Cards:
        """The cards that can be seen in a pile: `view.pile("turned")`, `view.pile("table", 1)`."""
        seen = (pile.cards for pile in self.piles if (pile.name, pile.seat) == (name, seat))
        return next(seen, None) or ()

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON, which fits `View.json_schema()`."""
        table: dict[str, Any] = to_json({name: getattr(self, name) for name in _JSON_FIELDS})
        return table

    @staticmethod
    def json_schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        shape = msgspec.defstruct("View", list(_JSON_FIELDS.items()))
        schema = msgspec.json.schema(shape, schema_hook=lambda _: {"type": "string"})
        return {"$schema": "https://json-schema.org/draft/2020-12/schema", **to_json(schema)}

    def _choice(self, action: Action) -> Choice:
        assert self.phase is not None
        phase = self.rules.phases[self.phase]
        try:
            label = _text(self.rules._label(phase, action), "label")
        except Exception as error:
            raise_from_phase(self.rules, phase, error)
        return Choice(
            action,
            action.verb,
            label[:1].upper() + label[1:],
            action.cards,
            action.marks,
            action.amount,
            action.suit,
            action.name,
        )


def _json_fields() -> "Iterator[tuple[str, Any]]":
    for name, hint in get_type_hints(View).items():
        if name != "rules" and not name.startswith("_"):
            yield name, hint
    for name, member in vars(View).items():
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield name, getter.__annotations__["return"]


_JSON_FIELDS = dict(_json_fields())


def _text(answer: object, method: str) -> str:
    if not isinstance(answer, str):
        raise TypeError(f"Its {method} must return text, not {type(answer).__name__}.")
    return answer


def view_of(deal: Deal, seat: int | None, names: tuple[str, ...], revision: int) -> View:
    rules, standing, over = deal.rules, deal.standing, deal._finished
    acting = seat == deal.to_act and not over
    try:
        prompt = _text(deal._phase.prompt(deal.__copy__()), "prompt") if acting else None
    except Exception as error:
        raise_from_phase(rules, deal._phase, error)
    piles = []
    for pile, cards in deal.piles.items():
        own = pile.seen_by == "owner" and seat is not None and seat == pile.seat
        seen = cards if own or pile.seen_by == "all" else None
        piles.append(SeenPile(pile.name, pile.seat, len(cards), seen))
    shown: dict[str, Any] = {}
    for answer in reversed(rules.hooks.pinochle_show(deal, seat)):
        shown |= answer
    return View(
        seat=seat,
        names=names,
        sides=rules.sides,
        allies=() if seat is None else tuple(rules.hooks.pinochle_allies(deal, seat)),
        revision=revision,
        deal_number=deal.number,
        dealer=deal.dealer,
        phase=None if over else deal.phase,
        to_act=None if over else deal.to_act,
        bidder=deal.bidder,
        bid=deal.bid,
        passed=deal.passed,
        trump=deal.trump,
        hand=() if seat is None else deal.hands[seat],
        hand_sizes=tuple(map(len, deal.hands)),
        piles=tuple(piles),
        meld=deal.meld,
        declared=deal.declared,
        trick=tuple(map(PlayedCard, deal.trick_seats, deal.trick)),
        tricks=deal.tricks,
        legal_actions=deal._legal if acting else (),
        prompt=prompt,
        scores=standing.scores,
        target=standing.target,
        sheet=standing.rows,
        winners=standing.verdict.winners,
        end_reason=standing.verdict.reason,
        shown=shown,
        rules=rules,
        _notes=tuple(notes(deal._log, () if seat is None else (seat,))),
        _earlier_events=deal._opening.earlier_events,
    )

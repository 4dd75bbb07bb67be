"""One deal, and all that is kept of the deals before it.

An action runs on a shallow copy of the deal, which is kept only if all goes well. That is why every
field holds a read-only value.

The fields that start with an underscore are the engine's. Other modules read them, but set them
only through the functions at the end of this file.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, CardsLike, Suit, parse_cards
from pinochle_rules.core.frozen import EMPTY, FrozenDict
from pinochle_rules.core.log import Log, Move, PendingEvent, PhaseStart, Pile, Place, entries
from pinochle_rules.core.melds import Meld
from pinochle_rules.core.phases import LoadedPhase
from pinochle_rules.core.shuffle import Shuffler, shuffled
from pinochle_rules.core.tally import (
    UNSCORED,
    Facts,
    Ledger,
    Outcome,
    Row,
    Standing,
    Tally,
    Verdict,
)
from pinochle_rules.core.text.sentences import Sentence

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules
else:
    Rules = object  # `help(Deal)` looks up each annotation, and the import would make a circle.

T = TypeVar("T")
_PLAYS = Sentence("play", "{seat} plays {cards}.")
_MELDS = Sentence("meld", "{seat} melds {name} ({cards}) for {amount}.")


class Trick(Struct, frozen=True, gc=False):
    """A finished trick."""

    seats: tuple[int, ...]
    """The seat that played each card."""
    cards: Cards
    """The cards, in the order played."""
    winner: int
    """The seat that won it."""
    points: int
    """What it is worth to the winner."""


class Sample(Protocol):
    """Stands for the past that a sampled deal lacks."""

    def draw(self) -> Deal:
        """The deal as it was when it was sampled."""

    def log_for(self, deal: Deal, seat: object) -> Log:
        """The deal's log, with a past made up for any seat but the one that it was sampled for."""


class Opening(Struct, frozen=True):
    """All that a deal takes over from the game so far. With its actions, it gives the deal."""

    rules: Rules
    shuffler: Shuffler
    number: int
    dealer: int
    scores: tuple[int, ...]
    target: int | None
    ledgers: Mapping[str, Ledger]
    state: Mapping[type, Any] = {}
    secrets: frozenset[type] = frozenset()
    earlier_events: int = 0
    previous: Played | None = None
    sample: Sample | None = None
    """Where the deal came from, if it was sampled in mid-play and not dealt."""
    earlier_actions: int = 0
    """How many of its actions came before it was sampled."""

    def standing(self, rows: tuple[Row, ...]) -> Standing:
        """Where the game stood before this deal. `rows` is the sheet, up to this deal or beyond."""
        return Standing(self.scores, self.target, rows[: self.number - 1], ledgers=self.ledgers)


class Played(Struct, frozen=True):
    """All that is kept of a deal. The rest is played again when it is wanted."""

    opening: Opening
    actions: tuple[Action, ...]
    seats: tuple[int, ...] = ()


class Deal(Struct, kw_only=True):
    """One deal as hooks and phases are given it, with every card in sight.

    A plugin is shared between games, so it must keep nothing on itself. What it keeps in the
    deal with `set_state` is copied, undone and replayed with the game.

    **Changing a deal.** Only a phase's `start` and `apply` may change the deal, and the hooks that
    act, such as `pinochle_after_action`. Every field holds a read-only value, `piles` and `facts`
    included. To change a field, assign it a new value:

    ```python
    deal.to_act = deal.left_of(deal.to_act)
    deal.declared += ("moon",)
    deal.facts = {**deal.facts, "partner": 2}
    ```

    **Moving cards.** A *place* is a seat's number, which stands for its hand, or a `Pile`.
    Prefer `move` to assigning `hands` or `piles`, because a bot's sample forgets what was known
    of each place that is assigned.

    Attributes:
        rules: The `Rules` of the table. `rules.side_of(seat)` turns a seat into its side, and
            `rules.sides` turns a side into its seats.
        to_act: The seat whose turn it is.
        standing: Where the game stands, with the scores, the target and the earlier rows. It
            includes this deal only once the deal has been scored.
        outcome: How the deal ended, or `None` until it has.
        ended_by: The name of the plugin that ended it early, or `None`. It is set for you.
        seats_in: The seats that are dealt in. A seat that sits out has an empty hand.
        hands: The concealed cards of each seat, sorted.
        piles: The cards of each `Pile`, in the order in which they came to it.
        bidder: The seat that has made the highest bid so far, or `None`.
        bid: The highest bid so far, or `None`.
        passed: The seats that have passed in the auction.
        trump: The trump suit, or `None`. If you change it and announce no event of the type
            `trump`, one is announced for you.
        meld: For each seat, a tuple of each `Meld` that it has scored in this deal.
        trick: The cards of the trick in progress, in the order played.
        trick_seats: The seat that played each card of `trick`.
        tricks: Each finished `Trick`, in order.
        declared: Words that matter to the score, such as `"moon"`. They go into the tally, and
            each must be listed in `pinochle_all_declarations`. They are public, so declare a
            secret only when play is over.
        facts: The public facts by name. Every seat sees them in `view.facts`, and scoring hooks
            get them in `tally.facts`. Each must be declared as a `Fact` in
            `pinochle_all_facts`. Any other name is refused, and so is a value of the wrong
            type.
        secret_facts: Facts that no view shows until the deal is scored. To make one public, put
            it in `facts` too, and announce that with an event of the type `reveal`.
    """

    rules: Rules
    standing: Standing
    to_act: int
    seats_in: tuple[int, ...]
    hands: tuple[Cards, ...]
    piles: Mapping[Pile, Cards]
    meld: tuple[tuple[Meld, ...], ...]
    bidder: int | None = None
    bid: int | None = None
    passed: tuple[int, ...] = ()
    trump: Suit | None = None
    trick: Cards = ()
    trick_seats: tuple[int, ...] = ()
    tricks: tuple[Trick, ...] = ()
    declared: tuple[str, ...] = ()
    facts: Facts = EMPTY
    secret_facts: Facts = EMPTY
    outcome: Outcome | None = None
    ended_by: str | None = None

    _opening: Opening
    _phase: LoadedPhase
    _phase_over: bool = False
    _finished: bool = False
    _verdict: Verdict | None = None
    _state: Mapping[type, Any]
    _game_state: Mapping[type, Any]
    _secrets: frozenset[type]
    _legal: tuple[Action, ...] = ()
    _log: Log = None

    if TYPE_CHECKING:  # Struct has it, but its stubs do not.

        def __copy__(self) -> Self: ...

    def __deepcopy__(self, memo: object) -> Self:
        return replace(self, piles=dict(self.piles))

    def __repr__(self) -> str:
        return f"<Deal {self.number}: {self.phase}, seat {self.to_act} to act>"

    @property
    def number(self) -> int:
        """The number of this deal in the game, from 1."""
        return self._opening.number

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._opening.dealer

    @property
    def phase(self) -> str:
        """The name of the phase that the deal is in, such as `"auction"`."""
        return self._phase.name

    @property
    def is_first_lead(self) -> bool:
        """Whether the seat to act is to play the first card of the deal."""
        return not self.tricks and not self.trick and "play" in self._phase.verbs

    @property
    def all_facts(self) -> Facts:
        """The public and the secret facts together. These are what the tally gets."""
        return FrozenDict({**self.secret_facts, **self.facts}) if self.secret_facts else self.facts

    @property
    def actions(self) -> tuple[tuple[int, Action], ...]:
        """Each action of this deal so far, as a pair of the seat and the action."""
        return tuple([entry for entry in entries(self._log) if type(entry) is tuple])

    def left_of(self, seat: int) -> int:
        """The next seat round the table from `seat`. It goes past any seat that sits out."""
        left = (seat + 1) % len(self.hands)
        return left if left in self.seats_in else self.left_of(left)

    def dealt(self, seat: int) -> Cards:
        """The cards of `seat` in the order dealt, for a phase that runs before the first turn.

        In a bot's sample, they are not the cards that the seat was really dealt.
        """
        return self._opening.shuffler.as_dealt(self.number, self.seats_in)[seat]

    def hand(self, seat: int) -> Cards:
        """The concealed cards of `seat`, sorted."""
        return self.hands[seat]

    def pile(self, pile: Pile | str, seat: int | None = None) -> Cards:
        """The cards of a pile, in the order that they came. Give a `Pile`, or a name and seat."""
        if not isinstance(pile, str):
            return self.piles.get(pile, ())
        for each, cards in self.piles.items():
            if each.name == pile and each.seat == seat:
                return cards
        return ()

    def offered(self) -> tuple[Action, ...]:
        """What the phase and the plugins offer the seat to act, before any objection."""
        offers = self.rules.hooks.pinochle_offer(self)
        return with_offers(tuple(self._phase.legal_actions(self)), offers)

    def legal_actions(self) -> tuple[Action, ...]:
        """The actions that are offered and not forbidden.

        Do not call this from `pinochle_offer` or `pinochle_forbid`, which it asks.
        """
        return begin_turn(self.__copy__())

    def tally(self) -> Tally:
        """The deal so far as a `Tally`, with its secret facts. It is not pooled.

        Until the deal has ended, the outcome is `"played"`, and the counters are those so far.
        """
        rules, outcome = self.rules, self.outcome or "played"
        bidder = None if outcome in UNSCORED else self.bidder
        sides, side_of, buried = len(rules.sides), rules._side_of, 0
        meld, counters, tricks = [0] * sides, [0] * sides, [0] * sides
        names: list[tuple[str, ...]] = [()] * sides
        for seat, melds in enumerate(self.meld):
            for each in melds:
                meld[side_of[seat]] += each.value
                names[side_of[seat]] += (each.name,)
        if outcome in ("played", "stopped"):
            for trick in self.tricks:
                side = side_of[trick.winner]
                counters[side] += trick.points
                tricks[side] += 1
            if bidder is not None and (cards := self.pile("buried", bidder)):
                buried = sum(map(rules.card_points(self.trump).__getitem__, cards))
        facts = self.all_facts
        return Tally(
            outcome=outcome,
            bidder=bidder,
            bidding_side=None if bidder is None else side_of[bidder],
            bid=None if bidder is None else self.bid,
            trump=self.trump,
            meld=tuple(meld),
            counters=tuple(counters),
            tricks=tuple(tricks),
            buried=buried,
            declared=self.declared,
            facts=facts,
            teams=tuple(rules.hooks.pinochle_teams(self.dealer, bidder, facts) or ()),
            dealer=self.dealer,
            melds=tuple(names),
            ended_by=None if outcome == "played" else self.ended_by,
        )

    def move(self, cards: CardsLike, source: Place, target: Place) -> None:
        """Move cards from one place to another. A place is a `Pile`, or a seat for its hand.

        Everyone sees how many cards move. Whoever may see either place sees which they are.
        """
        cards = parse_cards(cards)
        hands, piles = [*self.hands], {**self.piles}
        there = hands[source] if isinstance(source, int) else piles.get(source, ())
        if (rest := _without(there, cards)) is None:
            card = next(each for each in cards if cards.count(each) > there.count(each))
            raise ValueError(f"{card} cannot be moved from {source}: it is not there")
        if isinstance(source, int):
            hands[source] = rest
        else:
            piles[source] = rest
        if isinstance(target, int):
            hand, place = [*hands[target]], self.rules.deck.order.__getitem__
            for card in cards:
                insort(hand, card, key=place)
            hands[target] = tuple(hand)
        else:
            piles[target] = piles.get(target, ()) + cards
        self.hands, self.piles = tuple(hands), FrozenDict(piles)
        self._log = (self._log, Move(cards, source, target))

    def play(self, card: str) -> None:
        """Move a card from the hand of the seat to act to the trick, and announce it."""
        seat = self.to_act
        hands, hand = [*self.hands], [*self.hands[seat]]
        card = card if type(card) is Card else Card(card)
        hand.remove(card)
        hands[seat] = tuple(hand)
        self.hands = tuple(hands)
        played = (card,)
        self.trick += played
        self.trick_seats += (seat,)
        self._log = (self._log, PendingEvent("play", _PLAYS, seat, played, is_play=True))

    def add_meld(self, seat: int, *melds: Meld, in_hand: bool = True) -> None:
        """Score melds for `seat`, and show their cards. It must hold them if `in_hand` is true."""
        meld = [*self.meld]
        meld[seat] += melds
        self.meld = tuple(meld)
        for each in melds:
            cards = parse_cards(each.cards)
            if in_hand and _without(self.hands[seat], cards) is None:
                raise ValueError(
                    f"Seat {seat} does not hold the cards of its meld {each.name}. "
                    "If they lie elsewhere, add it with in_hand=False."
                )
            at, name = seat if in_hand else None, each.name
            event = PendingEvent("meld", _MELDS, seat, cards, amount=each.value, name=name, at=at)
            self._log = (self._log, event)

    def set_fact(self, name: str, value: object) -> None:
        """Add one of the public `facts`, or change it."""
        self.facts = FrozenDict({**self.facts, name: value})

    def state(self, kind: type[T]) -> T:
        """The value of the class `kind` that `set_state` has kept, or else `kind()`."""
        value: T | None = self._state.get(kind)
        return kind() if value is None else value

    def set_state(self, value: object, *, for_game: bool = False, public: bool = False) -> None:
        """Keep a plugin's own value under its class, for `state` to find. No view shows it.

        Args:
            value: A frozen, hashable value, such as an instance of a frozen dataclass.
            for_game: Keep it for the whole game, and not only until this deal ends.
            public: Whether every seat could work it out. Samples and `view.dumps()` keep a public
                value. Any other is a secret, which `pinochle_redraw` must make up for a sample.
        """
        kind = type(value)
        self._state = {**self._state, kind: value}
        if for_game:
            self._game_state = {**self._game_state, kind: value}
        if not public:
            self._secrets |= {kind}
        elif kind in self._secrets and (for_game or kind not in self._game_state):
            # No secret value of this class is left, in the deal or for the game.
            self._secrets -= {kind}

    def shuffled(self, items: Iterable[T], label: str) -> list[T]:
        """The items as a list, in an order that the seed, the deal's number and `label` fix.

        A plugin must use no other source of chance, or its games could not be replayed.
        """
        if isinstance(items, set | frozenset):
            raise TypeError("A set has another order in every process. Shuffle a sorted list.")
        return shuffled(list(items), f"{self._opening.shuffler.seed}/{self.number}/{label}")

    def announce(
        self,
        type: str,
        text: str,
        seat: int | None = None,
        cards: CardsLike = (),
        *,
        amount: int | None = None,
        suit: str | None = None,
        name: str | None = None,
        side: int | None = None,
        at: Place | None = None,
    ) -> None:
        """Tell the whole table of an event. The arguments become the fields of the `Event`.

        `text` may have the blanks `{seat}`, `{side}`, `{cards}`, `{count}`, `{amount}`, `{suit}`
        and `{name}`, and no others. Give a `Sentence` so that apps can translate it.

        `at` is the place where the cards are seen to lie, so that samples keep them there. For the
        type `reveal`, which shows concealed cards, it is the hand of `seat` by default.
        """
        cards = parse_cards(cards) if cards else ()
        if at is not None or type == "reveal":
            at = self._shown_at(cards, seat if at is None else at)
        suit = Suit(suit) if suit else None
        event = PendingEvent(type, text, seat, cards, False, amount, suit, name, side, at)
        self._log = (self._log, event)

    def whisper(
        self,
        type: str,
        text: str,
        seat: int | None = None,
        cards: CardsLike = (),
        *,
        to: Iterable[int],
        others: str,
        amount: int | None = None,
        suit: str | None = None,
        name: str | None = None,
        side: int | None = None,
        at: Place | None = None,
    ) -> None:
        """Tell of an event as `announce` does, but only to the seats `to`.

        `seat` is whom the event is about. Everyone else learns only the type, that seat and the
        number of cards, and gets the sentence `others`, which may have `{seat}` and `{count}`.
        """
        cards, suit = parse_cards(cards), Suit(suit) if suit else None
        if at is not None or type == "reveal":
            at = self._shown_at(cards, seat if at is None else at)
        event = PendingEvent(
            type, text, seat, cards, False, amount, suit, name, side, at, tuple(to), others
        )
        self._log = (self._log, event)

    def end_phase(self) -> None:
        """Go on to the next phase. After the last one, the deal is scored as played out."""
        self._phase_over = True

    def end(self, outcome: Outcome) -> None:
        """Skip the phases that are left, and score the deal with this `Outcome`."""
        self.outcome, self.ended_by = outcome, None
        self._phase_over = True

    def end_game(self, winners: Iterable[int], reason: str) -> None:
        """Give the game to the sides `winners` at once, with `reason` as its `end_reason`.

        The deal is scored only if you call `end` too. A score sheet cannot follow this, so prefer
        `pinochle_verdict`.
        """
        sides = tuple(winners)
        if not sides or not set(sides) <= set(range(len(self.rules.sides))):
            raise ValueError(f"a game is won by one or more of its sides, not by {sides}")
        self._verdict = Verdict(sides, reason)
        self._phase_over = True

    def _shown_at(self, cards: Cards, place: Place | None) -> Place | None:
        if place is None or not cards:
            return None
        there = self.hands[place] if isinstance(place, int) else self.pile(place)
        if _without(there, cards) is None:
            where = f"the hand of seat {place}" if isinstance(place, int) else place
            raise ValueError(
                f"An event shows cards that are not in {where}. Say where they lie with at=, "
                "or if they lie nowhere, put them in its text."
            )
        return place


def _without(place: Cards, cards: Cards) -> Cards | None:
    """What is left of a place when cards are taken from it. None if they are not all there."""
    rest = [*place]
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:
        return None
    return tuple(rest)


def with_offers(actions: tuple[Action, ...], offers: list[Any]) -> tuple[Action, ...]:
    """A phase's actions, and then the answers to `pinochle_offer`, with no action twice."""
    # Sorted, so that the order of two house rules does not change the list.
    for offer in sorted(offers):
        for action in offer:
            if action not in actions:
                actions += (action,)
    return actions


def new_deal(
    opening: Opening, phase: LoadedPhase, deal_state: Mapping[type, Any], **fields: Any
) -> Deal:
    """A deal with these public fields, and an empty log."""
    return Deal(
        rules=opening.rules,
        seats_in=opening.rules.seats_in(opening.dealer),
        _opening=opening,
        _phase=phase,
        _state=deal_state,
        _game_state=opening.state,
        _secrets=opening.secrets,
        **fields,
    )


def copy_with_past(deal: Deal, opening: Opening, log: Log) -> Deal:
    """The same cards and state, with another opening and log."""
    return replace(deal, _opening=opening, _log=log)


def log_for(deal: Deal, seat: object = ...) -> Log:
    """The log to take one seat's events from or, with no seat, everyone's."""
    sample = deal._opening.sample
    return deal._log if sample is None else sample.log_for(deal, seat)


def copy_for_action(before: Deal, action: Action) -> Deal:
    """The copy that an action is carried out on, with the action in its log."""
    deal = before.__copy__()
    deal._log = (before._log, (before.to_act, action))
    return deal


def add_to_log(deal: Deal, entry: object) -> None:
    deal._log = (deal._log, entry)


def enter_phase(deal: Deal, phase: LoadedPhase) -> None:
    deal._phase = phase
    deal._phase_over = not phase.verbs  # A phase that nobody acts in ends with its start.
    deal._log = (deal._log, PhaseStart(phase.name))


def begin_turn(deal: Deal) -> tuple[Action, ...]:
    """Work out the legal actions, once for the turn, and keep them."""
    legal = tuple(deal._phase.legal_actions(deal))
    action_filter = deal.rules._dispatcher.action_filter
    if action_filter:
        is_first_lead = not deal.tricks and deal.is_first_lead  # The first test spares a call.
        if deal._phase.is_filtered or deal.declared or is_first_lead:
            legal = action_filter(legal, deal)
    deal._legal = legal
    return legal


def mark_finished(deal: Deal) -> None:
    deal._finished, deal._legal = True, ()


def note_ending(before: Deal, deal: Deal, plugin: str) -> None:
    """Put an ending down to the plugin that has just acted, unless it was someone else's."""
    # `deal.end` clears the owner, so a plugin that gives the same outcome again takes it over.
    is_new = deal.outcome != before.outcome or before.ended_by is not None
    if is_new and deal.outcome not in (None, "played") and not deal.ended_by:
        deal.ended_by = plugin

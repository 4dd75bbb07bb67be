"""The deal that phases and hooks see."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, Suit, parse_cards
from pinochle_rules.core.events import Log, Note, length
from pinochle_rules.core.melds import Meld
from pinochle_rules.core.shuffle import Shuffler, shuffled
from pinochle_rules.core.tally import Outcome, Standing, Verdict

if TYPE_CHECKING:
    from pinochle_rules.core.phases import Phase
    from pinochle_rules.core.rules import Rules

T = TypeVar("T")
_History: TypeAlias = "tuple[_History, int, Action] | None"


class Pile(NamedTuple):
    """A place for cards outside the hands and the tricks. Everyone sees how many it holds."""

    name: str
    seat: int | None = None
    seen_by: Literal["nobody", "owner", "all"] = "nobody"


class Trick(Struct, frozen=True):
    """A finished trick: who played what, in order, the seat that won it, and its points."""

    seats: tuple[int, ...]
    cards: Cards
    winner: int
    points: int


class Opening(Struct, frozen=True):
    """All that a deal takes over from the game so far. With its actions, it gives the deal."""

    rules: "Rules"
    shuffler: Shuffler
    number: int
    dealer: int
    standing: Standing
    state: Mapping[type, Any]
    earlier_events: int


class Deal(Struct, kw_only=True):
    """One deal, as the referee knows it.

    Every field holds an immutable value, and is changed by assigning a new one. An action runs on
    a shallow copy that is kept only if all goes well, which is what makes it all or nothing.
    """

    rules: "Rules"
    standing: Standing
    to_act: int
    hands: tuple[Cards, ...]
    piles: Mapping[Pile, Cards]
    meld: tuple[tuple[Meld, ...], ...]
    """What each seat has scored in meld."""
    bidder: int | None = None
    bid: int | None = None
    passed: tuple[int, ...] = ()
    trump: Suit | None = None
    trick: Cards = ()
    trick_seats: tuple[int, ...] = ()
    """Who played each card of `trick`."""
    tricks: tuple[Trick, ...] = ()
    declared: tuple[str, ...] = ()
    """Words that matter to the score, such as "moon". They are public, and go into the tally."""
    outcome: Outcome | None = None

    _opening: Opening
    _phase: "Phase"
    _phase_over: bool = False
    _finished: bool = False
    _verdict: Verdict | None = None
    _state: Mapping[type, Any]
    _game_state: Mapping[type, Any]
    _legal: tuple[Action, ...] = ()
    _history: _History = None
    _log: Log = None

    if TYPE_CHECKING:  # Struct has it, but its stubs do not.

        def __copy__(self) -> "Deal": ...

    def __repr__(self) -> str:
        return f"<Deal {self.number}: {self.phase}, seat {self.to_act} to act>"

    @property
    def number(self) -> int:
        return self._opening.number

    @property
    def dealer(self) -> int:
        return self._opening.dealer

    @property
    def phase(self) -> str:
        return self._phase.name

    @property
    def is_first_lead(self) -> bool:
        """Whether the seat to act is to play the first card of the deal."""
        return not self.tricks and not self.trick and "play" in self._phase.verbs

    @property
    def actions(self) -> tuple[tuple[int, Action], ...]:
        """Each action of this deal so far, with the seat that took it."""
        taken = []
        history = self._history
        while history is not None:
            history, seat, action = history
            taken.append((seat, action))
        return tuple(reversed(taken))

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def hand(self, seat: int) -> Cards:
        """The concealed cards of `seat`, sorted."""
        return self.hands[seat]

    def pile(self, pile: Pile) -> Cards:
        """The cards of a pile, in the order that they came to it."""
        return self.piles.get(pile, ())

    def offered(self) -> tuple[Action, ...]:
        """What the phase and the plugins offer the seat to act, before any objection."""
        listed = self._phase.legal_actions(self)
        if isinstance(listed, set | frozenset):
            raise TypeError("A set has another order in every process. Return a list.")
        actions = [*listed]
        # Sorted, so that the order of two house rules does not change the list.
        for more in sorted(self.rules.hooks.pinochle_offer(self), key=tuple):
            actions += more
        read = [each if isinstance(each, Action) else Action(each) for each in actions]
        return tuple(dict.fromkeys(read))

    def legal_actions(self) -> tuple[Action, ...]:
        """What is offered, less what is forbidden. Not for use in those two hooks."""
        forbid = self.rules.hooks.pinochle_forbid
        return tuple([action for action in self.offered() if not forbid(action, self)])

    def move(self, cards: Sequence[Card] | str, source: int | Pile, target: int | Pile) -> None:
        """Move cards. A number stands for that seat's hand."""
        cards = _cards(cards)
        rest = [*(self.hands[source] if isinstance(source, int) else self.piles.get(source, ()))]
        for card in cards:
            try:
                rest.remove(card)
            except ValueError:
                raise ValueError(f"{card} cannot be moved from {source}: it is not there") from None
        self._put(source, tuple(rest))
        if isinstance(target, int):
            self._put(target, self.rules.deck.sort((*self.hands[target], *cards)))
        else:
            self._put(target, (*self.piles.get(target, ()), *cards))

    def play(self, card: Card) -> None:
        """Move a card from the hand of the seat to act to the trick, and announce it."""
        seat = self.to_act
        hands = [*self.hands]
        hand = [*hands[seat]]
        card = hand.pop(hand.index(card))  # The card itself, should its text have been given.
        hands[seat] = tuple(hand)
        self.hands = tuple(hands)
        self.trick += (card,)
        self.trick_seats += (seat,)
        self._log = (self._log, Note("play", "{seat} plays {cards}.", seat, (card,)), None)

    def add_meld(self, seat: int, *melds: Meld) -> None:
        """Score melds for `seat`, and show their cards to the table."""
        self.meld = _with(self.meld, seat, self.meld[seat] + melds)
        for meld in melds:
            text = "{seat} melds {name} ({cards}) for {amount}."
            self.announce("meld", text, seat, meld.cards, amount=meld.value, name=meld.name)

    def state(self, kind: type[T]) -> T:
        """A plugin's own value of this class, or `kind()` if none has been set."""
        value: T | None = self._state.get(kind)
        return kind() if value is None else value

    def set_state(self, value: object, *, for_game: bool = False) -> None:
        """Keep a frozen value until this deal ends, or for the game. No view shows it."""
        self._state = {**self._state, type(value): value}
        if for_game:
            self._game_state = {**self._game_state, type(value): value}

    def shuffled(self, items: Iterable[T], label: str) -> list[T]:
        """Chance for a plugin: an order that depends on the seed, this deal and `label` alone."""
        if isinstance(items, set | frozenset):
            raise TypeError("A set has another order in every process. Shuffle a sorted list.")
        return shuffled(list(items), f"{self._opening.shuffler.seed}/{self.number}/{label}")

    def announce(
        self,
        type: str,
        text: str,
        seat: int | None = None,
        cards: Sequence[Card] | str = (),
        *,
        amount: int | None = None,
        suit: str | None = None,
        name: str | None = None,
        side: int | None = None,
    ) -> None:
        """Tell the whole table of an event.

        `text` may hold the blanks {seat}, {side}, {cards}, {count}, {amount}, {suit} and {name}.
        """
        note = Note(
            type, text, seat, _cards(cards), amount, Suit(suit) if suit else None, name, side
        )
        self._log = (self._log, note, None)

    def whisper(
        self,
        type: str,
        text: str,
        seat: int | None = None,
        cards: Sequence[Card] | str = (),
        *,
        to: Iterable[int],
        others: str,
        amount: int | None = None,
        suit: str | None = None,
        name: str | None = None,
    ) -> None:
        """Tell the seats `to` of an event.

        The rest get the sentence `others`, and only the type, the seat and the number of cards.
        """
        cards = _cards(cards)
        secret = Note(
            type, text, seat, cards, amount, Suit(suit) if suit else None, name, private=True
        )
        self._log = (self._log, Note(type, others, seat, unseen=len(cards)), (tuple(to), secret))

    def end_phase(self) -> None:
        """Go on to the next phase. After the last one, the deal is scored as played out."""
        self._phase_over = True

    def end(self, outcome: Outcome) -> None:
        """Skip the phases that are left, and score the deal."""
        self.outcome = outcome
        self._phase_over = True

    def end_game(self, winners: Iterable[int], reason: str) -> None:
        """Give the game to the sides `winners`. The deal is scored only if `end` is called too."""
        sides = tuple(winners)
        if not sides or not set(sides) <= set(range(len(self.rules.sides))):
            raise ValueError(f"a game is won by one or more of its sides, not by {sides}")
        self._verdict = Verdict(sides, reason)
        self._phase_over = True

    def _last_seq(self) -> int:
        return self._opening.earlier_events + length(self._log)

    def _put(self, place: int | Pile, cards: Cards) -> None:
        if isinstance(place, int):
            self.hands = _with(self.hands, place, cards)
        else:
            self.piles = {**self.piles, place: cards}


def _cards(cards: Sequence[Card] | str) -> Cards:
    """As `parse_cards`, but quick for what are cards already."""
    for card in cards:
        if type(card) is not Card:
            return parse_cards(cards)
    return tuple(cards)  # type: ignore[arg-type]


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[place] = item
    return tuple(changed)

"""A game in progress, as the referee holds it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from pinochle_rules.arguments import first_opening, read_names, read_seed
from pinochle_rules.config.files import read_text
from pinochle_rules.config.writing import write_text
from pinochle_rules.core import referee
from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal as EngineDeal
from pinochle_rules.core.deal import Opening, Played
from pinochle_rules.core.errors import IllegalAction, NotationError, RecordError
from pinochle_rules.core.events import Event
from pinochle_rules.core.log import Seen, entries, summary
from pinochle_rules.core.refusals import admit
from pinochle_rules.core.tally import Ledger, Row, Standing
from pinochle_rules.core.view import view_of
from pinochle_rules.core.words import printable, quote
from pinochle_rules.drawing import html, tables
from pinochle_rules.history import Turn, before_last, deal_after, replayed, turns_of
from pinochle_rules.observer import Observer
from pinochle_rules.rules import Rules
from pinochle_rules.sampling.sampler import Sampler, log_for
from pinochle_rules.storage import record
from pinochle_rules.storage.meta import read_meta
from pinochle_rules.tracing.trace import Trace, scored_deal, trace_decision, trace_score
from pinochle_rules.turns import admit_from, check_revision, refuse_blind_action
from pinochle_rules.views.events import events_from
from pinochle_rules.views.sight import Sight, first_sight, next_sight
from pinochle_rules.views.view import BaseView

# This is the engine's own class. Only a type checker is told more: what the engine cannot name.
if TYPE_CHECKING:

    class Deal(EngineDeal):
        rules: Rules
else:
    Deal = EngineDeal


class View(BaseView, frozen=True):
    """A snapshot of all that a seat knows, and of nothing else."""

    def sample(self, seed: int | str | None = None) -> "Game":
        """A game that looks just like this from this seat, with the hidden cards dealt anew.

        It depends on the view and the seed alone, and has no past to undo or save.
        """
        return Game._at(self._sampler.deal(read_seed(seed)), self.names, self.revision)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self)


class Game:
    """A game of pinochle. It knows every card, so give players only views and events.

    `deals` stacks the first deals, and `scores` is the score by side that play starts from.
    """

    __slots__ = (
        "__weakref__",
        "_deal",
        "_forfeit",
        "_meta",
        "_names",
        "_observer",
        "_revision",
        "_sights",
    )
    _deal: EngineDeal
    _names: tuple[str, ...]
    _revision: int
    _forfeit: int | None
    _observer: Observer | None
    _meta: dict[str, Any]
    _sights: dict[int | None, Sight]
    """What each seat saw when it last looked."""

    def __init__(
        self,
        rules: Rules,
        *,
        seed: int | str | None = None,
        dealer: int = 0,
        deals: Iterable[str] = (),
        scores: Iterable[int] | None = None,
        names: Iterable[str] | None = None,
    ) -> None:
        opening = first_opening(rules, seed, dealer, deals, scores)
        self._names, self._revision, self._forfeit = read_names(rules, names), 0, None
        self._meta, self._sights = {}, {}
        self._deal = referee.deal_next(referee.open_deal(opening, ()))
        self._observe()
        self._notify(None)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"{self.phase}, seat {self.to_act} to act"
        name = printable(self.rules.name)
        return f"<Game of {name}: deal {self._deal.number}, {state}, {self.scores}>"

    def __str__(self) -> str:
        return str(self.view(None))

    def _repr_html_(self) -> str:
        return html.of_game(self.view(None), self._deal)

    @property
    def rules(self) -> Rules:
        return self._deal.rules  # type: ignore[return-value]

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @property
    def seed(self) -> str:
        """The seed, as text. Whoever has it knows every deal."""
        return self._deal._opening.shuffler.seed

    @property
    def revision(self) -> int:
        """A number that rises with every change, undo included."""
        return self._revision

    @property
    def meta(self) -> dict[str, Any]:
        """The app's own data, which the record keeps. No view has it, and no rule reads it."""
        return self._meta

    @meta.setter
    def meta(self, data: Mapping[str, Any]) -> None:
        self._meta = read_meta(data)

    @property
    def history(self) -> tuple[Turn, ...]:
        """Each action so far, across deals. It tells which cards were passed and buried."""
        return turns_of(self._deal)

    @property
    def deal(self) -> Deal:
        """A copy of the deal in progress, or of the last one, with every card in sight."""
        return self._deal.__deepcopy__(None)  # type: ignore[return-value]

    @property
    def to_act(self) -> int | None:
        return None if self._deal._finished else self._deal.to_act

    @property
    def phase(self) -> str | None:
        return None if self._deal._finished else self._deal.phase

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's total over finished deals."""
        return self._deal.standing.scores

    @property
    def target(self) -> int | None:
        """The score that the game is played to, if any. A house rule may move it."""
        return self._deal.standing.target

    @property
    def ledgers(self) -> Mapping[str, Ledger]:
        """Each ledger by name, with the payments of finished deals and of the game's end."""
        return self._deal.standing.ledgers

    @property
    def sheet(self) -> tuple[Row, ...]:
        """A row of the score sheet for each finished deal."""
        return self._deal.standing.rows

    @property
    def is_over(self) -> bool:
        return self._deal._finished

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won. Empty until the game is over."""
        return self._deal.standing.verdict.winners

    @property
    def end_reason(self) -> str | None:
        """One of "target", "max_deals" and "forfeit", or a plugin's own word."""
        return self._deal.standing.verdict.reason

    def legal_actions(self) -> tuple[Action, ...]:
        return self._deal._legal

    def refusal(self, action: str, *, seat: int | None = None) -> IllegalAction | None:
        """None if the action is legal, else the error that `apply` would raise."""
        try:
            admit_from(self._deal, action, seat, self._names)
        except IllegalAction as error:
            return error.with_traceback(None)  # Its frames hold every card.
        return None

    def why_not(self, action: str, *, seat: int | None = None) -> str | None:
        """None if the action is legal, else a sentence that names the rule against it."""
        error = self.refusal(action, seat=seat)
        return None if error is None else str(error)

    def apply(self, *actions: str, seat: int | None = None, revision: int | None = None) -> None:
        """Take all of the actions or, if any is refused, none.

        With `seat`, it must be that seat's turn for each, and none may follow one that shows the
        seat something new. With `revision`, the game must not have changed since.
        """
        if revision is not None:
            check_revision(revision, self._revision)
        deal = previous = original = self._deal
        for action in actions:
            if seat is not None:
                if deal is not original:
                    refuse_blind_action(previous, deal, seat)
                previous, action = deal, admit_from(deal, action, seat, self._names)
            elif type(action) is not Action or action not in deal._legal:
                action = admit(deal, action)
            deal = referee.step(deal, action)
            if deal._finished:
                deal = referee.deal_next(deal)
        self._deal = deal
        self._revision += len(actions)
        if self._observer is not None:
            self._notify(original)

    def undo(self, *, seat: int | None = None, revision: int | None = None) -> None:
        """Take back the last action, or a forfeit.

        With `seat`, go back to before that seat's last, and so take back all that came after it.
        With `revision`, the game must not have changed since.
        """
        check_revision(revision, self._revision)
        if seat is not None:
            self.rules.side_of(seat)
        if self._forfeit is not None and seat in (None, self._forfeit):
            self._deal = replayed(self._deal)
        else:
            self._deal = before_last(self._deal, seat)
        self._forfeit, self._sights = None, {}
        self._revision += 1

    def forfeit(self, seat: int, *, revision: int | None = None) -> None:
        """End the game now. The side of `seat` loses, and the highest total of the rest wins."""
        check_revision(revision, self._revision)
        before = self._deal
        self._deal, self._forfeit = referee.forfeit(before, seat), seat
        self._revision += 1
        self._notify(before)

    def at(self, count: int) -> "Game":
        """A game of its own, as this one stood after so many of the actions in `history`."""
        deal = deal_after(self._deal, count)
        return self._at(deal, self._names, int(count), None, self._meta)

    def copy(self) -> "Game":
        """A game that goes its own way from here. Observers hear nothing of it."""
        game = self._at(self._deal, self._names, self._revision, self._forfeit, self._meta)
        game._sights = {**self._sights}
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        first, *later = reversed([*referee.history(self._deal)])
        actions = first.actions[first.opening.earlier_actions :]
        actions += tuple(action for each in later for action in each.actions)
        rest = self._names, self._revision, self._forfeit, self._observer is not None
        return _unpickle, (first.opening, actions, *rest, self._meta)

    def view(self, seat: int | None) -> View:
        """What a seat knows, or with None, what an onlooker does."""
        sight = self._sight(deal := self._deal, seat)
        return view_of(View, deal, seat, self._names, self._revision, sight.seen, sight.piles)

    def events(self, seat: int | None, *, since: int = 0) -> list[Event]:
        """The events whose `seq` is above `since`, as a seat or an onlooker saw them."""
        return self._events(lambda deal: self._seen_by(deal, seat), since)

    def all_events(self, *, since: int = 0) -> list[Event]:
        """As `events`, but with every seat's secrets."""
        return self._events(lambda deal: entries(log_for(deal)), since)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dict for each side in each finished deal, as a DataFrame takes them."""
        return tables.flat_rows(self.sheet)

    def trace(self, action: str | None = None) -> Trace:
        """Which plugin said what of the legal actions, and of `action`, which is not taken."""
        return trace_decision(self._deal, action)

    def trace_score(self, deal: int | None = None) -> Trace:
        """Which plugin said what of the score of a deal, or of the latest."""
        played = self._played(scored_deal(deal, len(self.sheet)) + 1)
        opening = played.opening
        rows = self.sheet[: opening.number - 1]
        before = Standing(opening.scores, opening.target, rows, ledgers=opening.ledgers)
        return trace_score(self.rules, before, referee.replay(played, self.sheet))

    def dumps(self) -> str:
        """The record of the game, as TOML. It holds the seed, so keep it from the players."""
        return record.dumps(
            self.rules, self._deal, self._names, self._revision, self._forfeit, self._meta
        )

    def save(self, path: str | PathLike[str]) -> None:
        """As `dumps`, to a file. If that fails, an earlier file is left whole."""
        write_text(path, self.dumps(), error=RecordError)

    @classmethod
    def loads(
        cls, text: str, *, plugins: Iterable[object] = (), rules: Rules | None = None
    ) -> "Game":
        """Replay a record. `plugins` supplies those that it names and that are not installed.

        With `rules`, the game is played under that very object, which must equal the record's.
        """
        return cls._at(*record.loads(text, "record", plugins, rules))._observe()

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        *,
        plugins: Iterable[object] = (),
        rules: Rules | None = None,
    ) -> "Game":
        """As `loads`, from a file."""
        text = read_text(path, error=RecordError)
        return cls._at(*record.loads(text, str(path), plugins, rules))._observe()

    @classmethod
    def _at(
        cls,
        deal: EngineDeal,
        names: tuple[str, ...],
        revision: int,
        forfeit: int | None = None,
        meta: dict[str, Any] | None = None,
    ) -> Self:
        game = object.__new__(cls)
        game._deal, game._names, game._revision, game._sights = deal, names, revision, {}
        game._forfeit, game._observer = forfeit, None
        game._meta = deepcopy(meta) if meta else {}
        return game

    def _seen_by(self, deal: EngineDeal, seat: int | None) -> tuple[Seen, ...]:
        return (self._sight(deal, seat) if deal is self._deal else first_sight(deal, seat)).seen

    def _sight(self, deal: EngineDeal, seat: int | None) -> Sight:
        last = self._sights.get(seat) if type(seat) is int or seat is None else None
        sight = next_sight(last, deal, seat) if last else first_sight(deal, seat)
        self._sights[seat] = sight
        return sight

    def _played(self, number: int) -> Played:
        for played in referee.history(self._deal):
            if played.opening.number == number:
                return played
        message = f"A sample has no past, so nothing is known of deal {number} but its row."
        raise NotationError(message, "no_deal", deal=number)

    def _events(self, read: Callable[[EngineDeal], Sequence[object]], since: int) -> list[Event]:
        if type(since) is not int:
            message = f"since must be the seq of an event, not {quote(since)}."
            raise NotationError(message, "bad_seq", since=since)
        deals = [self._deal]
        while (opening := deals[-1]._opening).earlier_events > since and opening.previous:
            deals.append(referee.replay(opening.previous, self.sheet))
        events = []
        for deal in reversed(deals):
            earlier = deal._opening.earlier_events
            events += events_from(read(deal), earlier, self._names, self.rules, since)
        return events

    def _observe(self) -> Self:
        self._observer = Observer() if self.rules.has_hook("pinochle_on_event") else None
        return self

    def _notify(self, before: EngineDeal | None) -> None:
        if self._observer is not None:
            told = before._opening.earlier_events + summary(before._log)[2] if before else 0
            self._observer.tell(self, self.all_events(since=told))


def _unpickle(
    opening: Opening,
    actions: Iterable[Action],
    names: tuple[str, ...],
    revision: int,
    forfeit: int | None,
    is_observed: bool,
    meta: dict[str, Any],
) -> Game:
    deal = referee.deal_next(referee.replay(Played(opening, ()), ()))
    game = Game._at(deal, names, 0, None, meta)
    game.apply(*actions)
    if forfeit is not None:
        game.forfeit(forfeit)
    game._revision = revision
    return game._observe() if is_observed else game

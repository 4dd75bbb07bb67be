"""A game in progress, as the referee holds it."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, cast

from pinochle_rules.arguments import first_opening, read_names, read_seed
from pinochle_rules.config.files import read_text, write_text
from pinochle_rules.core import referee, view
from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal as EngineDeal
from pinochle_rules.core.deal import Opening, Played
from pinochle_rules.core.errors import IllegalAction, NotationError, PluginError, RecordError
from pinochle_rules.core.events import Event, events_from
from pinochle_rules.core.log import Log, entries, seen_by, summary
from pinochle_rules.core.refusals import admit, refuse_blind_action
from pinochle_rules.core.tally import Ledger, Row, Standing
from pinochle_rules.core.words import printable, quote
from pinochle_rules.rules import Rules
from pinochle_rules.sampling.sampler import Sampler
from pinochle_rules.storage import record
from pinochle_rules.tracing.trace import Trace, scored_deal, trace_decision, trace_score

# These are the engine's own classes. Only a type checker is told more: what the engine cannot name.
if TYPE_CHECKING:

    class Deal(EngineDeal):
        rules: Rules

    class View(view.View, frozen=True):
        rules: Rules

        def sample(self, seed: int | str | None = None) -> "Game": ...
else:
    Deal, View = EngineDeal, view.View


class Game:
    """A game of pinochle. It knows every card, so give players only views and events.

    `deals` stacks the first deals, and `scores` is the score by side that play starts from.
    """

    __slots__ = ("__weakref__", "_deal", "_forfeit", "_names", "_observer", "_revision")
    _deal: EngineDeal
    _names: tuple[str, ...]
    _revision: int
    _forfeit: int | None
    _observer: "_Observer | None"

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
        self._deal = referee.deal_next(referee.open_deal(opening, ()))
        self._observe()
        self._notify(None)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"{self.phase}, seat {self.to_act} to act"
        name = printable(self.rules.name)
        return f"<Game of {name}: deal {self._deal.number}, {state}, {self.scores}>"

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

    def why_not(self, action: str, *, seat: int | None = None) -> str | None:
        """None if the action is legal, else a sentence that names the rule against it."""
        try:
            admit(self._deal, action, seat)
        except IllegalAction as error:
            return str(error)
        return None

    def apply(self, *actions: str, seat: int | None = None, revision: int | None = None) -> None:
        """Take all of the actions or, if any is refused, none.

        With `seat`, it must be that seat's turn for each, and none may follow one that shows the
        seat something new. With `revision`, the game must not have changed since.
        """
        if revision is not None and revision != self._revision:
            if not isinstance(revision, int):
                message = f"A revision is a whole number, not {quote(revision)}."
                raise NotationError(message, "bad_revision", revision=revision)
            raise IllegalAction(
                f"The game has moved on: it is at revision {self._revision}, "
                f"not {quote(revision)}. Look at it again.",
                "stale",
                revision=revision,
                current=self._revision,
            )
        deal = previous = original = self._deal
        for action in actions:
            if seat is not None:
                if deal is not original:
                    refuse_blind_action(previous, deal, seat)
                previous, action = deal, admit(deal, action, seat)
            elif type(action) is not Action or action not in deal._legal:
                action = admit(deal, action, None)
            deal = referee.step(deal, action)
            if deal._finished:
                deal = referee.deal_next(deal)
        self._deal = deal
        self._revision += len(actions)
        if self._observer is not None:
            self._notify(original)

    def undo(self) -> None:
        """Take back the last action, or a forfeit."""
        for played in referee.history(self._deal):
            if self._forfeit is not None:
                break
            if len(played.actions) > played.opening.earlier_actions:
                played = Played(played.opening, played.actions[:-1])
                break
        else:
            raise IllegalAction("There is nothing to undo.", "nothing_to_undo")
        self._deal, self._forfeit = referee.replay(played, self.sheet), None
        self._revision += 1

    def forfeit(self, seat: int) -> None:
        """End the game now. The side of `seat` loses, and the highest total of the rest wins."""
        before = self._deal
        self._deal, self._forfeit = referee.forfeit(before, seat), seat
        self._revision += 1
        self._notify(before)

    def copy(self) -> "Game":
        """A game that goes its own way from here. Observers hear nothing of it."""
        return self._at(self._deal, self._names, self._revision, self._forfeit)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        first, *later = reversed([*referee.history(self._deal)])
        actions = first.actions[first.opening.earlier_actions :]
        actions += tuple(action for each in later for action in each.actions)
        rest = self._names, self._revision, self._forfeit, self._observer is not None
        return _unpickle, (first.opening, actions, *rest)

    def view(self, seat: int | None) -> View:
        """What a seat knows, or with None, what an onlooker does."""
        if seat is not None:
            self.rules.side_of(seat)
        return cast(View, view.view_of(self._deal, seat, self._names, self._revision, _sampler))

    def events(self, seat: int | None, *, since: int = 0) -> list[Event]:
        """The events whose `seq` is above `since`, as a seat or an onlooker saw them."""
        if seat is not None:
            self.rules.side_of(seat)
        return self._events(lambda log: seen_by(log, seat), since)

    def all_events(self, *, since: int = 0) -> list[Event]:
        """As `events`, but with every seat's secrets."""
        return self._events(entries, since)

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
        return record.dumps(self._deal, self._names, self._revision, self._forfeit)

    def save(self, path: str | PathLike[str]) -> None:
        """As `dumps`, to a file. If that fails, an earlier file is left whole."""
        write_text(path, self.dumps(), error=RecordError)

    @classmethod
    def loads(cls, text: str, *, plugins: Iterable[object] = ()) -> "Game":
        """Replay a record. `plugins` supplies those that it names and that are not installed."""
        return cls._at(*record.loads(text, "record", plugins))._observe()

    @classmethod
    def load(cls, path: str | PathLike[str], *, plugins: Iterable[object] = ()) -> "Game":
        """As `loads`, from a file."""
        text = read_text(path, error=RecordError)
        return cls._at(*record.loads(text, str(path), plugins))._observe()

    @classmethod
    def _at(
        cls, deal: EngineDeal, names: tuple[str, ...], revision: int, forfeit: int | None
    ) -> Self:
        game = object.__new__(cls)
        game._deal, game._names, game._revision = deal, names, revision
        game._forfeit, game._observer = forfeit, None
        return game

    def _played(self, number: int) -> Played:
        for played in referee.history(self._deal):
            if played.opening.number == number:
                return played
        message = f"A sample has no past, so nothing is known of deal {number} but its row."
        raise NotationError(message, "no_deal", deal=number)

    def _events(self, read: Callable[[Log], Iterable[object]], since: int) -> list[Event]:
        if type(since) is not int:
            message = f"since must be the seq of an event, not {quote(since)}."
            raise NotationError(message, "bad_seq", since=since)
        deals = [self._deal]
        while (opening := deals[-1]._opening).earlier_events > since and opening.previous:
            deals.append(referee.replay(opening.previous, self.sheet))
        events = []
        for deal in reversed(deals):
            earlier = deal._opening.earlier_events
            events += events_from(read(deal._log), earlier, self._names, self.rules, since)
        return events

    def _observe(self) -> Self:
        self._observer = (
            _Observer() if "pinochle_on_event" in self.rules._host.implemented else None
        )
        return self

    def _notify(self, before: EngineDeal | None) -> None:
        if self._observer is not None:
            told = before._opening.earlier_events + summary(before._log)[1] if before else 0
            self._observer.tell(self, self.all_events(since=told))


class _Observer:
    """Delivers events in order, even if an observer acts. If one raises, the rest still come."""

    def __init__(self) -> None:
        self._waiting: deque[Event] = deque()
        self._telling = False

    def tell(self, game: Game, events: Iterable[Event]) -> None:
        self._waiting += events
        if self._telling:
            return
        self._telling, failed = True, None
        try:
            while self._waiting:
                try:
                    game.rules.hooks.pinochle_on_event(self._waiting.popleft(), game)
                except PluginError as error:
                    failed = failed or error
        finally:
            self._telling = False
        if failed:
            message = f"{failed} (An observer cannot refuse a change: the game has moved on.)"
            raise PluginError(
                message, "observer_failed", plugin=failed.plugin, **failed.values
            ) from failed.__cause__


def _sampler(seen: View) -> Callable[[object], Game]:
    """What `View.sample` calls."""
    sampler = Sampler(seen)
    return lambda seed: Game._at(sampler.deal(read_seed(seed)), seen.names, seen.revision, None)


def _unpickle(
    opening: Opening,
    actions: Iterable[Action],
    names: tuple[str, ...],
    revision: int,
    forfeit: int | None,
    is_observed: bool,
) -> Game:
    game = Game._at(referee.deal_next(referee.replay(Played(opening, ()), ())), names, 0, None)
    game.apply(*actions)
    if forfeit is not None:
        game.forfeit(forfeit)
    game._revision = revision
    return game._observe() if is_observed else game

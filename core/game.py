"""A game in progress, as the referee holds it."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any

from pinochle_rules.core import history, record, referee
from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal, Opening, Played
from pinochle_rules.core.errors import IllegalAction, NotationError, RecordError
from pinochle_rules.core.events import Event, tell
from pinochle_rules.core.files import read_text, write_text
from pinochle_rules.core.log import Log, entries, seen_by, summary
from pinochle_rules.core.observer import Observer
from pinochle_rules.core.refusals import admit, game_over, refuse_blind_action
from pinochle_rules.core.rules import Rules
from pinochle_rules.core.seating import (
    first_standing,
    is_text,
    listed,
    need_rules,
    read_names,
    read_seed,
)
from pinochle_rules.core.shuffle import Shuffler
from pinochle_rules.core.tally import Row, Standing
from pinochle_rules.core.trace import Trace, scored_deal, trace_decision, trace_score
from pinochle_rules.core.view import View, view_of
from pinochle_rules.core.words import printable, quote


class Game:
    """A game of pinochle. It knows every card, so give players only views and events.

    `deals` stacks the first deals, and `scores` is the score by side that play starts from.
    """

    __slots__ = ("__weakref__", "_deal", "_forfeit", "_names", "_observer", "_revision")
    _deal: Deal
    _names: tuple[str, ...]
    _revision: int
    _forfeit: int | None
    _observer: Observer | None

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
        self._set_up(rules, seed, dealer, deals, scores, names)
        self._observe()
        self._notify(None)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"{self.phase}, seat {self.to_act} to act"
        name = printable(self.rules.name)
        return f"<Game of {name}: deal {self._deal.number}, {state}, {self.scores}>"

    @property
    def rules(self) -> Rules:
        return self._deal.rules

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
        deal = self._deal.__copy__()
        deal.piles = dict(deal.piles)
        return deal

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
    def target(self) -> int:
        """The score that the game is played to, which a house rule may move."""
        return self._deal.standing.target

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
        deal = before = start = self._deal
        for action in actions:
            if seat is not None:
                if deal is not start:
                    refuse_blind_action(before, deal, seat)
                before, action = deal, admit(deal, action, seat)
            elif type(action) is not Action or action not in deal._legal:
                action = admit(deal, action, None)
            deal = referee.step(deal, action)
            if deal._finished:
                deal = history.deal_on(deal)
        self._deal = deal
        self._revision += len(actions)
        if self._observer is not None:
            self._notify(start)

    def undo(self) -> None:
        """Take back the last action, or a forfeit."""
        for played in history.back_from(self._deal):
            if self._forfeit is not None:
                break
            if len(played.actions) > played.opening.earlier_actions:
                played = Played(played.opening, played.actions[:-1])
                break
        else:
            raise IllegalAction("There is nothing to undo.", "nothing_to_undo")
        self._deal, self._forfeit = history.replay(played, self.sheet), None
        self._revision += 1

    def forfeit(self, seat: int) -> None:
        """End the game now. The side of `seat` loses, and the highest total of the rest wins."""
        self.rules.side_of(seat)
        if self.is_over:
            raise game_over()
        before = self._deal
        self._deal, self._forfeit = referee.forfeit(before, seat), seat
        self._revision += 1
        self._notify(before)

    def copy(self) -> "Game":
        """A game that goes its own way from here. Observers hear nothing of it."""
        twin = self._at(self._deal, self._names, self._revision)
        twin._forfeit = self._forfeit
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        first, *later = history.deals(self._deal)
        if sampled := first.opening.sampled:
            actions = first.actions[first.opening.earlier_actions :]
            actions += tuple(action for each in later for action in each.actions)
            return _sample_again, (*sampled, actions, self._forfeit, self._revision)
        return _unpickle, (self.rules, record.to_table(self), self._observer is not None)

    def view(self, seat: int | None) -> View:
        """What a seat knows, or with None, what an onlooker does."""
        if seat is not None:
            self.rules.side_of(seat)
        return view_of(self._deal, seat, self._names, self._revision)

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
        before = Standing(
            played.opening.scores, played.opening.target, self.sheet[: played.opening.number - 1]
        )
        return trace_score(self.rules, before, history.replay(played, self.sheet))

    def dumps(self) -> str:
        """The record of the game, as TOML. It holds the seed, so keep it from the players."""
        return record.dumps(self)

    def save(self, path: str | PathLike[str]) -> None:
        """As `dumps`, to a file. If that fails, an earlier file is left whole."""
        write_text(path, self.dumps(), error=RecordError)

    @classmethod
    def loads(cls, text: str, *, plugins: Iterable[object] = ()) -> "Game":
        """Replay a record. `plugins` supplies those that it names and that are not installed."""
        return record.loads(object.__new__(cls), text, "record", plugins)

    @classmethod
    def load(cls, path: str | PathLike[str], *, plugins: Iterable[object] = ()) -> "Game":
        """As `loads`, from a file."""
        return record.loads(
            object.__new__(cls), read_text(path, error=RecordError), str(path), plugins
        )

    @classmethod
    def _at(cls, deal: Deal, names: tuple[str, ...], revision: int) -> "Game":
        game = object.__new__(cls)
        game._deal, game._names, game._revision = deal, names, revision
        game._forfeit = game._observer = None
        return game

    def _set_up(
        self,
        rules: Rules,
        seed: int | str | None,
        dealer: int,
        deals: Iterable[str],
        scores: Iterable[int] | None,
        names: Iterable[str] | None,
    ) -> None:
        need_rules(rules)
        rules.side_of(dealer)
        stacked = listed(deals)
        if stacked is None or not all(map(is_text, stacked)):
            message = 'deals must be a list of texts, as in deals=["AS AS TS | QS JD"].'
            raise NotationError(message, "bad_deal", deals=deals)
        shuffler = Shuffler(rules, read_seed(seed), stacked)
        standing = first_standing(rules, scores)
        opening = Opening(rules, shuffler, 1, dealer, standing.scores, standing.target)
        self._names = read_names(rules, names)
        self._deal = history.deal_on(referee.open_deal(opening, ()))
        self._revision, self._forfeit, self._observer = 0, None, None

    def _played(self, number: int) -> Played:
        for played in history.back_from(self._deal):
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
            deals.append(history.replay(opening.previous, self.sheet))
        events = []
        for deal in reversed(deals):
            earlier = deal._opening.earlier_events
            events += tell(read(deal._log), earlier, self._names, self.rules.sides, since)
        return events

    def _observe(self) -> None:
        if "pinochle_on_event" in self.rules._answered:
            self._observer = Observer()

    def _notify(self, before: Deal | None) -> None:
        if self._observer is not None:
            told = before._opening.earlier_events + summary(before._log)[1] if before else 0
            self._observer.tell(self, self.all_events(since=told))


def _unpickle(rules: Rules, table: dict[str, Any], observed: bool) -> Game:
    record.from_table(game := object.__new__(Game), rules, table)
    if observed:
        game._observe()
    return game


def _sample_again(
    view: View, seed: str, actions: Iterable[Action], forfeit: int | None, revision: int
) -> Game:
    game = view.sample(seed)
    game.apply(*actions)
    if forfeit is not None:
        game.forfeit(forfeit)
    game._revision = revision
    return game

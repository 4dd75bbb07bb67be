"""A game in progress, as the referee holds it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from os import PathLike
from typing import Any, Self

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
from pinochle_rules.core.tally import Ledger, Payment, Row, Standing
from pinochle_rules.drawing import html, tables
from pinochle_rules.history import Turn, before_last, deal_after, replayed, turns_of
from pinochle_rules.observer import Observer
from pinochle_rules.public_deal import Deal
from pinochle_rules.rules import Rules
from pinochle_rules.sampling.sampler import Sampler, log_for
from pinochle_rules.storage import record
from pinochle_rules.storage.meta import read_meta
from pinochle_rules.text.phrases import printable, quote
from pinochle_rules.tracing.trace import Trace, scored_deal, trace_decision, trace_score
from pinochle_rules.turns import Actor, admit_from, check_revision, refuse_blind_action
from pinochle_rules.views.events import events_from
from pinochle_rules.views.sight import Sight, first_sight, next_sight, view_of
from pinochle_rules.views.view import BaseView


class View(BaseView, frozen=True):
    """An immutable snapshot of all that one seat knows, and of nothing else.

    Get one from `Game.view`. For dicts and lists that you can change, use `to_dict()`.

    In a notebook, a view draws the score, the bid, the piles, the trick, the seat's hand and its
    choices. `str(view)` gives the same as a few lines for a chat. That text has the seat's hand, so
    send it to that player alone. Its wording may change, so do not parse it.

    Attributes:
        seat: The seat whose view this is, or `None` for an onlooker.
        names: The name of each seat.
        sides: The seats of each side, as in `((0, 2), (1, 3))`. They never change.
        seats_in: The seats that are dealt into this deal. A seat that sits out has an empty hand,
            and sees what an onlooker sees.
        allies: The other seats that this seat knows to be with it in this deal. They follow the
            teams that the public facts give, so they may change in mid-deal.
        revision: The game's revision when the view was made. Send it back with an action, as in
            `game.apply(action, revision=view.revision)`.
        deal_number: The number of this deal in the game, from 1.
        dealer: The seat that dealt.
        phase: The name of the phase, or `None` once the game is over.
        to_act: The seat whose turn it is, or `None` once the game is over.
        bidder: The seat that has made the highest bid so far, or `None`.
        bid: The highest bid so far, or `None`.
        passed: The seats that have passed in the auction.
        trump: The trump suit, or `None` while there is none.
        hand: This seat's concealed cards, sorted. It is a tuple that draws itself in a notebook.
        hand_sizes: How many concealed cards each seat holds.
        piles: A `SeenPile` for each pile outside the hands. The shipped rules have the piles
            `widow`, `kitty`, `buried`, `pass`, `turned`, `stock` and `table`.
        meld: For each seat, a tuple of each `Meld` that it has scored in this deal.
        declared: The words that plugins have declared in this deal, such as `"moon"`.
        facts: The public facts of this deal, by name.
        trick: A `PlayedCard` for each card of the trick in progress.
        tricks: Each finished `Trick` of this deal, in order.
        last_trick: The latest finished `Trick` of this deal, or `None`.
        tricks_won: How many tricks each seat has won in this deal.
        legal_actions: The actions that this seat may take. It is empty unless this seat is to act.
        prompt: The sentence that asks this seat what to do. It is `None` unless this seat is to
            act.
        scores: Each side's total over the finished deals.
        target: The score that the game is played to, or `None` if it has no target.
        ledgers: Each `Ledger` by name.
        sheet: A `Row` of the score sheet for each finished deal.
        is_over: Whether the game is over.
        winners: The sides that won. It is empty until the game is over.
        end_reason: Why the game ended, as `Game.end_reason` gives it.
        shown: What each plugin shows this seat through `pinochle_show`, by the plugin's name.
        rules: The `Rules` of the table, for bots. They are not in the JSON.
    """

    def sample(self, seed: int | str | None = None) -> "Game":
        """Make a game that looks just like this from this seat, with the hidden cards dealt anew.

        The sample is built from the view and the `seed` alone, so a bot that searches it cannot
        cheat. It has no past: `undo` stops where the sample was made, and `dumps` refuses.

        It raises `secret_state` once a plugin has set a secret that it cannot redraw, which does
        tell a bot that the secret is set. A view from `View.loads` has no sign of any secret, so
        its sample goes without.

        Args:
            seed: A number or text. The same view and seed give the same sample on any platform,
                though a later version may deal another. Without a seed, one is picked at random.
        """
        return Game._at(self._sampler.deal(read_seed(seed)), self.names, self.revision)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self)


class Game:
    """A game of pinochle. It knows every card, so give players only views and events.

    In a notebook, a game draws the table with **every hand face up**, and the score sheet.
    `str(game)` is only what an onlooker sees, so it is safe to send to a whole room.

    Args:
        rules: The `Rules` to play by.
        seed: A number or text. The cards of deal `n` depend on the seed and `n` alone, on any
            platform. Without a seed, 128 bits are taken from `secrets`.
        dealer: The seat that deals first.
        deals: Stacked cards for the first deals, with one text for each deal, as in
            `["AS AS TS | QS JD"]`. A text has a pile for each seat and then a pile for the rest,
            with `|` between them. The rest is the widow, or else the turned card followed by the
            stock from the top. A pile that is short is filled from the shuffle. Leave empty the
            pile of a seat that sits out. In a later deal, cards that are stacked for a seat that
            sits out go to a seat that was given none.
        scores: The score that each side starts with. By default it is 0.
        names: A name for each seat. By default they are "Seat 0", "Seat 1" and so on.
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
        """The rules that the game is played by."""
        return self._deal.rules  # type: ignore[return-value]

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each seat."""
        return self._names

    @property
    def seed(self) -> str:
        """The seed, as text. Whoever has it knows every deal, so it is for the referee alone."""
        return self._deal._opening.shuffler.seed

    @property
    def revision(self) -> int:
        """A number that rises with every action, undo and forfeit."""
        return self._revision

    @property
    def meta(self) -> dict[str, Any]:
        """A dict of your own data, which the record keeps. No view has it, and no rule reads it.

        It takes what TOML can hold: text, numbers, booleans, dates and times, and lists and dicts
        of those, with text for keys. Anything else, such as `None`, is refused when you assign
        `meta` or save. A tuple comes back as a list. Each copy of the game gets its own `meta`, and
        an undo leaves it as it is.
        """
        return self._meta

    @meta.setter
    def meta(self, data: Mapping[str, Any]) -> None:
        self._meta = read_meta(data)

    @property
    def history(self) -> tuple[Turn, ...]:
        """A `Turn` for each action so far, across deals. A forfeit is not listed.

        It tells which cards were passed and buried, so it is for the referee alone.
        """
        return turns_of(self._deal)

    @property
    def deal(self) -> Deal:
        """A copy of the deal in progress, or of the last one if the game is over.

        It has every card in sight, so it is for the referee alone.
        """
        return self._deal.__deepcopy__(None)  # type: ignore[return-value]

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or `None` once the game is over."""
        return None if self._deal._finished else self._deal.to_act

    @property
    def phase(self) -> str | None:
        """The name of the phase, such as `"auction"`, or `None` once the game is over."""
        return None if self._deal._finished else self._deal.phase

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's total over the finished deals."""
        return self._deal.standing.scores

    @property
    def target(self) -> int | None:
        """The score that the game is played to, or `None`. A house rule may move it."""
        return self._deal.standing.target

    @property
    def ledgers(self) -> Mapping[str, Ledger]:
        """Each `Ledger` by name, with the payments of the finished deals and of the game's end.

        `game.ledgers["checks"].sides` is what each side has, and `game.ledgers["units"].accounts`
        is what belongs to no side.
        """
        return self._deal.standing.ledgers

    @property
    def final_payments(self) -> tuple[Payment, ...]:
        """Each `Payment` that the end of the game has made. Those of a deal are in its row."""
        return self._deal.standing.final_payments

    @property
    def sheet(self) -> tuple[Row, ...]:
        """A row of the score sheet for each finished deal."""
        return self._deal.standing.rows

    @property
    def is_over(self) -> bool:
        """Whether the game is over."""
        return self._deal._finished

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won. It is empty until the game is over."""
        return self._deal.standing.verdict.winners

    @property
    def end_reason(self) -> str | None:
        """Why the game ended, or `None` until it has.

        The reason is `"target"`, `"max_deals"`, `"forfeit"` or a plugin's own word.
        """
        return self._deal.standing.verdict.reason

    def legal_actions(self) -> tuple[Action, ...]:
        """The actions that the seat to act may take, with no duplicates and in a fixed order."""
        return self._deal._legal

    def refusal(self, action: str, *, seat: Actor = ...) -> IllegalAction | None:
        """The `IllegalAction` that `apply` would raise for `action`, or `None` if it is legal.

        The action is not taken. With `seat`, it must also be that seat's turn. Text that cannot be
        read as an action raises `NotationError`.
        """
        try:
            admit_from(self._deal, action, seat, self._names)
        except IllegalAction as error:
            return error.with_traceback(None)  # Its frames hold every card.
        return None

    def why_not(self, action: str, *, seat: Actor = ...) -> str | None:
        """A sentence that names the rule against `action`, or `None` if it is legal.

        The sentence is that of the error from `refusal`, which takes the same arguments. Text that
        cannot be read as an action raises `NotationError`.
        """
        error = self.refusal(action, seat=seat)
        return None if error is None else str(error)

    def apply(self, *actions: str, seat: Actor = ..., revision: int | None = None) -> None:
        """Take all of the actions or, if any is refused, none of them.

        Give `seat` and `revision` to make the call safe behind a server.

        Args:
            *actions: Each an `Action` or its text, such as `"bid 26"`.
            seat: The seat that is acting. It must be that seat's turn for each action, and no
                action may follow one that shows the seat something new. `None` is an onlooker, who
                is refused. If it is left out, the turn is not checked.
            revision: The revision that the player last saw. The call is refused if the game has
                changed since, so a double click acts only once.
        """
        if revision is not None:
            check_revision(revision, self._revision)
        deal = previous = original = self._deal
        for action in actions:
            if seat is not ...:
                if seat is not None and deal is not original:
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

    def undo(self, *, seat: Actor = ..., revision: int | None = None) -> None:
        """Take back the last action, even if it was in an earlier deal, or take back a forfeit.

        Args:
            seat: Go back to before this seat's last action, and so take back everything that came
                after it too. `None` is an onlooker, who has nothing to take back.
            revision: The revision that the player last saw. The call is refused if the game has
                changed since.
        """
        check_revision(revision, self._revision)
        if seat is None:
            raise IllegalAction("An onlooker has nothing to take back.", "nothing_to_undo")
        if seat is not ...:
            self.rules.side_of(seat)
        if self._forfeit is not None and seat in (..., self._forfeit):
            self._deal = replayed(self._deal)
        else:
            self._deal = before_last(self._deal, None if seat is ... else seat)
        self._forfeit, self._sights = None, {}
        self._revision += 1

    def forfeit(self, seat: int, *, revision: int | None = None) -> None:
        """End the game now, as a loss for the side of `seat`.

        The highest total among the other sides wins, and sides that tie for it share the win. With
        `revision`, the call is refused if the game has changed since that revision.
        """
        check_revision(revision, self._revision)
        before = self._deal
        self._deal, self._forfeit = referee.forfeit(before, seat), seat
        self._revision += 1
        self._notify(before)

    def at(self, count: int) -> "Game":
        """A separate game, as this one stood after the first `count` actions of its `history`.

        It knows every card, so it is for the referee alone. To step through a game in a notebook,
        draw `game.at(count)` for each count.
        """
        deal = deal_after(self._deal, count)
        return self._at(deal, self._names, int(count), None, self._meta)

    def copy(self) -> "Game":
        """A separate game that starts from this position. Observers hear nothing of it.

        Games, deals and views can also be deep-copied and pickled. A pickle is only for handing one
        to another process that runs the same version of this package. It is not a stored format, so
        use `dumps` or `save` to keep a game. The other process needs the same plugins, and needs a
        local plugin at the same path.
        """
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
        """What `seat` knows. With `None`, it is what an onlooker knows."""
        sight = self._sight(deal := self._deal, seat)
        return view_of(View, deal, seat, self._names, self._revision, sight.seen, sight.piles)

    def events(self, seat: int | None, *, since: int = 0) -> list[Event]:
        """The events whose `seq` is above `since`, as `seat` saw them. `None` is an onlooker.

        Events run on across deals. These are the values of `Event.type`:

        | Types | When |
        | --- | --- |
        | `deal`, `hand`, `sit_out` | The cards are dealt. Each seat has a `hand` or a `sit_out`. |
        | `bid`, `pass`, `contract`, `thrown_in`, `trump` | The auction runs, and trump is named. |
        | `give`, `receive` | Partners pass cards. |
        | `take`, `bury` | The widow or the kitty is taken unseen, and cards are buried. |
        | `reveal` | Concealed cards, such as the widow or a turned card, or a partner are shown. |
        | `meld`, `no_meld` | A seat melds, or has no meld. |
        | `play`, `trick`, `draw`, `pick_up` | The cards are played. |
        | `score` | A deal is scored. There is one for each side. |
        | `ledger` | There is one for each side or account that pays or is paid. |
        | `forfeit`, `win` | The game ends. There is one `win` for each side that wins. |

        The `ledger` event of an account has no `side`.

        The shipped rules also have the types `help`, `set`, `made`, `moon`, `concede`, `exchange`,
        `keep`, `out`, `call`, `durch`, `untendurch`, `open_durch`, `out_of_bids`, `challenge`,
        `give_up`, `play_on` and `stopped`. Other plugins add their own.
        """
        return self._events(lambda deal: self._seen_by(deal, seat), since)

    def all_events(self, *, since: int = 0) -> list[Event]:
        """The events whose `seq` is above `since`, with every seat's secrets, for the referee."""
        return self._events(lambda deal: entries(log_for(deal)), since)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat dict for each side in each finished deal, as in `DataFrame(game.to_rows())`.

        | Key | Value |
        | --- | --- |
        | `deal` | The number of the row, from 1 |
        | `side` | The side that this dict is for |
        | `outcome`, `dealer`, `bidder`, `bid`, `trump` | Those of the deal's `Tally` |
        | `made` | Whether the bid was made, or `None` if nobody bid |
        | `is_bidding` | Whether the side is the bidder's, or is in a team with it |
        | `meld`, `counters`, `tricks` | What the side had, before the rules took any away |
        | `points` | What the side scored |
        | `total` | The side's total after that |
        | `is_counted` | False for a row of a score sheet that stands after the end of the game |
        """
        return tables.flat_rows(self.sheet)

    def trace(self, action: str | None = None) -> Trace:
        """Show which plugin answered what as the legal actions were worked out.

        With `action`, the trace goes on to show what that action does. The game is not changed.
        """
        return trace_decision(self._deal, action)

    def trace_score(self, deal: int | None = None) -> Trace:
        """Show which plugin answered what as a deal was scored.

        Args:
            deal: The number of a finished deal, from 1. By default it is the latest.
        """
        played = self._played(scored_deal(deal, len(self.sheet)) + 1)
        opening = played.opening
        rows = self.sheet[: opening.number - 1]
        before = Standing(opening.scores, opening.target, rows, ledgers=opening.ledgers)
        return trace_score(self.rules, before, referee.replay(played, self.sheet))

    def dumps(self) -> str:
        """The record of the game, as TOML. It holds the seed, so keep it from the players.

        A record is the way to store a game: every later release opens it.
        """
        return record.dumps(
            self.rules, self._deal, self._names, self._revision, self._forfeit, self._meta
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record to a file. If that fails, an earlier file is left whole."""
        write_text(path, self.dumps(), error=RecordError)

    @classmethod
    def loads(
        cls, text: str, *, plugins: Iterable[object] = (), rules: Rules | None = None
    ) -> "Game":
        """Make a game from the text of its record. Each action and score is replayed and checked.

        Args:
            text: What `dumps` gave.
            plugins: Any plugins that the record names and that are not installed.
            rules: Rules for the game to share. The game uses this very object, plugins and all, and
                a record of other rules is refused.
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
        """Make a game from the record in a file. `plugins` and `rules` are as for `loads`."""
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

"""A game in progress, and one seat's view of it.

They share a file because each makes the other: a game gives views, and a view's sample is a game.
What draws, samples, traces or saves is imported on first use, so that an app that only plays does
not load it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct

from pinochle_rules.core import history, referee
from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards, Suit
from pinochle_rules.core.deal import Deal, Opening, Played, Trick, log_for
from pinochle_rules.core.dispatch.observer import Observer
from pinochle_rules.core.errors import IllegalAction, NotationError, RecordError
from pinochle_rules.core.events import Event, events_from
from pinochle_rules.core.frozen import EMPTY
from pinochle_rules.core.history import Turn
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.log import Pile, Seen, entries
from pinochle_rules.core.melds import Meld
from pinochle_rules.core.referee import EarlyEnd
from pinochle_rules.core.refusals import (
    Actor,
    admit,
    admit_from,
    check_revision,
    game_over,
    out_of_turn,
    refuse_blind_action,
)
from pinochle_rules.core.sight import KnownState, PlayedCard, SeenPile
from pinochle_rules.core.starting import first_opening, is_text, read_names, read_seed
from pinochle_rules.core.tally import Facts, Ledger, Payment, Row
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.core.text.sentences import code_of, values_of
from pinochle_rules.fileio.reading import read_text
from pinochle_rules.game.choices import Choice, at_once, choices_of
from pinochle_rules.game.menu import Menu
from pinochle_rules.game.viewing import Look, first_look, next_look, view_of
from pinochle_rules.rules.rules import Rules

if TYPE_CHECKING:
    from pinochle_rules.sampling.sampler import Sampler
    from pinochle_rules.tracing.trace import Trace


class View(Struct, frozen=True, dict=True, kw_only=True):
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
        trump: The trump suit, or `None` while there is none. If the bidder has named no trump,
            `facts["no_trump"]` is true.
        hand: This seat's concealed cards, sorted. It is a tuple that draws itself in a notebook.
        hand_sizes: How many concealed cards each seat holds.
        piles: A `SeenPile` for each pile outside the hands. The shipped rules have the piles
            `widow`, `kitty`, `buried`, `pass`, `turned`, `stock` and `table`.
        meld: For each seat, a tuple of each `Meld` that it has scored in this deal.
        declared: The words that plugins have declared in this deal, such as `"moon"`.
        facts: The public facts of this deal, by name.
        trick: A `PlayedCard` for each card of the trick in progress.
        tricks: Each finished `Trick` of this deal, in order.
        legal_actions: The actions that this seat may take. It is empty unless this seat is to act.
        prompt: The sentence that asks this seat what to do. It is `None` unless this seat is to
            act.
        scores: Each side's total over the finished deals.
        target: The score that the game is played to, or `None` if it has no target.
        ledgers: Each `Ledger` by name.
        sheet: A `Row` of the score sheet for each finished deal.
        winners: The sides that won. It is empty until the game is over, and if it was abandoned.
        end_reason: Why the game ended, as `Game.end_reason` gives it.
        shown: What each plugin shows this seat through `pinochle_show`, by the plugin's name.
        rules: The `Rules` of the table, for bots. They are not in the JSON.
    """

    # The defaults are blanks, which `viewing.py` fills in.
    seat: int | None
    names: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    seats_in: tuple[int, ...]
    allies: tuple[int, ...] = ()
    revision: int = 0
    deal_number: int
    dealer: int
    phase: str | None = None
    to_act: int | None = None
    bidder: int | None = None
    bid: int | None = None
    passed: tuple[int, ...] = ()
    trump: Suit | None = None
    hand: Cards = ()
    hand_sizes: tuple[int, ...] = ()
    piles: tuple[SeenPile, ...] = ()
    meld: tuple[tuple[Meld, ...], ...] = ()
    declared: tuple[str, ...] = ()
    facts: Facts = EMPTY
    trick: tuple[PlayedCard, ...] = ()
    tricks: tuple[Trick, ...] = ()
    legal_actions: tuple[Action, ...] = ()
    prompt: str | None = None
    scores: tuple[int, ...]
    target: int | None
    ledgers: Mapping[str, Ledger]
    sheet: tuple[Row, ...]
    winners: tuple[int, ...]
    end_reason: str | None
    shown: Mapping[str, Any] = EMPTY

    rules: Rules
    _prompt: str | None = None
    """It may be a `Sentence`. `prompt` is plain text, which any encoder can write."""
    _seen: tuple[Seen, ...] = ()
    _earlier_events: int
    _piles: tuple[Pile, ...] = ()
    _state: KnownState = KnownState()

    def __repr__(self) -> str:
        who = "an onlooker" if self.seat is None else f"seat {self.seat}"
        hand = " ".join(self.hand)
        return f"<View of {who}: deal {self.deal_number}, {self.phase}, hand {hand!r}>"

    def __hash__(self) -> int:
        return hash((self.seat, self.revision, self.hand))

    def __str__(self) -> str:
        from pinochle_rules.drawing import plain

        return plain.of_view(self)

    def _repr_html_(self) -> str:
        from pinochle_rules.drawing import html

        return html.of_view(self)

    @property
    def is_over(self) -> bool:
        """Whether the game is over."""
        return self.to_act is None

    @property
    def last_trick(self) -> Trick | None:
        """The latest finished `Trick` of this deal, or `None`."""
        return self.tricks[-1] if self.tricks else None

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won in this deal."""
        winners = [trick.winner for trick in self.tricks]
        return tuple(map(winners.count, range(len(self.names))))

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """A `Choice` for each of `legal_actions`, which has the action in parts and a label."""
        return choices_of(self)

    @cached_property
    def at_once(self) -> int:
        """How many cards may be given or buried together on this turn.

        It is 1 on any other turn of this seat, and 0 when this seat is not to act.
        """
        return at_once(self)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """This deal's events, as this seat saw them."""
        return tuple(events_from(self._seen, self._earlier_events, self.names, self.rules))

    @property
    def prompt_code(self) -> str | None:
        """The stable code of the `prompt` sentence, for an app that words it itself.

        It is `None` if there is no prompt, or if the prompt is a plugin's plain text.
        """
        return code_of(self._prompt)

    @property
    def prompt_values(self) -> Mapping[str, Any]:
        """The values that fill the blanks of the `prompt` sentence."""
        return values_of(self._prompt)

    def pile(self, pile: Pile | str, seat: int | None = None) -> Cards:
        """The cards of a pile, or none if the pile is hidden from this seat or is not there yet.

        Give a `Pile`, or its name and any seat: `view.pile("turned")`, `view.pile("table", 1)`.
        """
        wanted = (pile, seat) if isinstance(pile, str) else pile[:2]
        seen = (each.cards for each in self.piles if (each.name, each.seat) == wanted)
        return next(seen, None) or ()

    def read(self, text: str) -> tuple[Action, ...]:
        """Turn a line that a person has typed into a tuple of actions.

        The line may be a bid (`"26"`), a suit (`"hearts"`), a card (`"kd"`), a choice's `number` or
        label, or the cards of a whole pass (`"pass KC QC AH"`). An empty line gives the only legal
        action if there is just one, and otherwise means nothing.

        Text that means nothing raises `NotationError`. Too many cards, or a seat that is not to
        act, raises `IllegalAction`. Whether the actions are legal is for `Game.apply` to say.
        """
        from pinochle_rules.game.player_input import read_line

        if self.to_act is None:
            raise game_over()
        if self.seat != self.to_act:
            raise out_of_turn(self.seat, self.to_act, self.names)
        return read_line(self, text)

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

    def key(self) -> str:
        """A short text that stands for the seat's information state, as a key for a search tree.

        Two views under the same rules have the same key if the seat knows the same in both. The
        names and the revision are no part of it. A later version may give other keys.
        """
        from pinochle_rules.game import view_json

        return view_json.key(self)

    def dumps(self) -> str:
        """JSON from which `View.loads` makes this view again, for a bot in another process.

        It has nothing that the seat could not know. It is a message and not a stored format, so use
        the same version of this package on both sides.
        """
        from pinochle_rules.game import view_json

        return view_json.dumps(self)

    @classmethod
    def loads(cls, text: str | bytes, *, rules: Rules) -> Self:
        """Make a view again from the `text` that `dumps` gave.

        Loading imports no plugin, so `rules` must equal the game's rules, with the same plugins. A
        service on the way may have indented the JSON or sorted its keys.
        """
        from pinochle_rules.game import view_json

        return view_json.loads(cls, text, rules)

    def to_dict(self) -> dict[str, Any]:
        """Every attribute but `rules`, as plain JSON that fits `View.json_schema()`."""
        from pinochle_rules.game import view_json

        return view_json.to_dict(self)

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        """The JSON Schema of `to_dict()`."""
        from pinochle_rules.game import view_json

        return view_json.schema(cls)

    @cached_property
    def _menu(self) -> Menu:
        return Menu(self.legal_actions)

    @cached_property
    def _sampler(self) -> "Sampler":
        from pinochle_rules.sampling.sampler import Sampler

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
        "_early_end",
        "_looks",
        "_meta",
        "_names",
        "_observer",
        "_revision",
    )
    _deal: Deal
    _names: tuple[str, ...]
    _revision: int
    _early_end: EarlyEnd | None
    _observer: Observer | None
    _meta: dict[str, Any]
    _looks: dict[int | None, Look]
    """What each seat saw when it last looked, so that its next view need only add what is new."""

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
        self._names, self._revision, self._early_end = read_names(rules, names), 0, None
        self._meta, self._looks = {}, {}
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
        from pinochle_rules.drawing import html

        return html.of_game(self.view(None), self._deal)

    @property
    def rules(self) -> Rules:
        """The rules that the game is played by."""
        return self._deal.rules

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
        """A number that rises with every change: an action, an undo, a new name or an early end."""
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
        from pinochle_rules.records.meta import read_meta

        self._meta = read_meta(data)

    @property
    def history(self) -> tuple[Turn, ...]:
        """A `Turn` for each action so far, across deals. A forfeit is no action.

        It tells which cards were passed and buried, so it is for the referee alone.
        """
        return history.turns_of(self._deal)

    @property
    def deal(self) -> Deal:
        """A copy of the deal in progress, or of the last one if the game is over.

        It has every card in sight, so it is for the referee alone.
        """
        return self._deal.__deepcopy__(None)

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
        """The sides that won. It is empty until the game is over, and if it was abandoned."""
        return self._deal.standing.verdict.winners

    @property
    def end_reason(self) -> str | None:
        """Why the game ended, or `None` until it has.

        The reason is `"target"`, `"max_deals"`, `"forfeit"`, `"abandoned"` or a plugin's own word.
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
        if seat is not ... and not actions:
            raise NotationError("No action was given. Give one.", "bad_action", text="")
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
        """Take back the last action, even if it was in an earlier deal.

        Without `seat`, a game that was forfeited or abandoned is just taken up again.

        Args:
            seat: Go back to before this seat's last action, and so take back everything that came
                after it too, another seat's forfeit included. Its own forfeit is taken back alone.
                No seat can take up an abandoned game. `None` is an onlooker, who is refused.
            revision: The revision that the player last saw. The call is refused if the game has
                changed since.
        """
        check_revision(revision, self._revision)
        if seat is None:
            raise IllegalAction("An onlooker has nothing to take back.", "nothing_to_undo")
        if seat is not ...:
            self.rules.side_of(seat)
            if self._early_end == "abandoned":
                raise game_over()
        if self._early_end is not None and seat in (..., self._early_end):
            self._deal = history.as_played(self._deal)
        else:
            self._deal = history.before_last(self._deal, None if seat is ... else seat)
        self._early_end, self._looks = None, {}
        self._revision += 1

    def forfeit(self, seat: int, *, revision: int | None = None) -> None:
        """End the game now, as a loss for the side of `seat`.

        The highest total among the other sides wins, and sides that tie for it share the win. With
        `revision`, the call is refused if the game has changed since that revision.
        """
        self.rules.side_of(seat)
        self._end_early(as_int(seat), revision)

    def abandon(self, *, revision: int | None = None) -> None:
        """End the game now, with no winners and the `end_reason` `"abandoned"`.

        The deal in play is not scored, and nothing is paid for the game. With `revision`, the call
        is refused if the game has changed since that revision.
        """
        self._end_early("abandoned", revision)

    def rename(self, seat: int, name: str, *, revision: int | None = None) -> None:
        """Give a seat another name, as when another player takes it over.

        The seat keeps its cards and its score. The record and every event, earlier ones too, then
        have the new name, and no undo takes it back. Any text will do, and there is no event.

        The game's revision rises, so that a move which the earlier player has sent is stale. With
        `revision`, the call is refused if the game has changed since that revision.
        """
        check_revision(revision, self._revision)
        self.rules.side_of(seat)
        if not is_text(name):
            raise NotationError(f"A name is text, not {quote(name)}.", "bad_names", names=name)
        self._names = (*self._names[:seat], name, *self._names[seat + 1 :])
        self._looks = {}
        self._revision += 1

    def at(self, count: int) -> "Game":
        """A separate game, as this one stood after the first `count` actions of its `history`.

        It knows every card, so it is for the referee alone. To step through a game in a notebook,
        draw `game.at(count)` for each count.
        """
        deal = history.deal_after(self._deal, count)
        return self._at(deal, self._names, int(count), None, self._meta)

    def copy(self) -> "Game":
        """A separate game that starts from this position. Observers hear nothing of it.

        Games, deals and views can also be deep-copied and pickled. A pickle is only for handing one
        to another process that runs the same version of this package. It is not a stored format, so
        use `dumps` or `save` to keep a game. The other process needs the same plugins, and needs a
        local plugin at the same path.
        """
        game = self._at(self._deal, self._names, self._revision, self._early_end, self._meta)
        game._looks = {**self._looks}
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        first, *later = reversed([*history.latest_first(self._deal)])
        actions = first.actions[first.opening.earlier_actions :]
        actions += tuple(action for each in later for action in each.actions)
        rest = self._names, self._revision, self._early_end, self._observer is not None
        return _unpickle, (first.opening, actions, *rest, self._meta)

    def view(self, seat: int | None) -> View:
        """What `seat` knows. With `None`, it is what an onlooker knows."""
        return view_of(self._look(self._deal, seat), self._revision)

    def events(self, seat: int | None, *, since: int = 0) -> list[Event]:
        """The events whose `seq` is above `since`, as `seat` saw them. `None` is an onlooker.

        Events run on across deals. These are the values of `Event.type`:

        | Types | When |
        | --- | --- |
        | `deal`, `hand`, `sit_out` | The cards are dealt. Each seat has a `hand` or a `sit_out`. |
        | `bid`, `pass`, `contract`, `thrown_in`, `trump` | The auction runs, and trump is named. |
        | `second_round` | Nobody has opened, and the auction goes round again. |
        | `give`, `receive` | Partners pass cards. |
        | `take`, `bury` | The widow or the kitty is taken unseen, and cards are buried. |
        | `reveal` | Concealed cards, such as the widow or a turned card, or a partner are shown. |
        | `meld`, `no_meld` | A seat melds, or has no meld. |
        | `play`, `trick`, `draw`, `pick_up` | The cards are played. |
        | `score` | A deal is scored. There is one for each side. |
        | `ledger` | There is one for each side or account that pays or is paid. |
        | `forfeit`, `abandon`, `win` | The game ends. There is a `win` for each side that wins. |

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
        from pinochle_rules.records.flat_rows import flat_rows

        return flat_rows(self.sheet)

    def trace(self, action: str | None = None) -> "Trace":
        """Show which plugin answered what as the legal actions were worked out.

        With `action`, the trace goes on to show what that action does. The game is not changed.
        """
        from pinochle_rules.tracing.trace import trace_decision

        return trace_decision(self._deal, action)

    def trace_score(self, deal: int | None = None) -> "Trace":
        """Show which plugin answered what as a deal was scored.

        Args:
            deal: The number of a finished deal, from 1. By default it is the latest.
        """
        from pinochle_rules.tracing.trace import scored_deal, trace_score

        scored = history.deal_numbered(self._deal, scored_deal(deal, len(self.sheet)))
        return trace_score(self.rules, scored._opening.standing(self.sheet), scored)

    def dumps(self) -> str:
        """The record of the game, as TOML. It holds the seed, so keep it from the players.

        A record is the way to store a game: every later release opens it.
        """
        from pinochle_rules.records import game_record

        return game_record.dumps(
            self._deal, self._names, self._revision, self._early_end, self._meta
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record to a file. If that fails, an earlier file is left whole."""
        from pinochle_rules.fileio.writing import write_text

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
        return cls._from_record(text, "record", plugins, rules)

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        *,
        plugins: Iterable[object] = (),
        rules: Rules | None = None,
    ) -> "Game":
        """Make a game from the record in a file. `plugins` and `rules` are as for `loads`."""
        return cls._from_record(read_text(path, error=RecordError), str(path), plugins, rules)

    @classmethod
    def _from_record(
        cls, text: str, source: str, plugins: Iterable[object], rules: Rules | None
    ) -> Self:
        from pinochle_rules.records import game_record

        return cls._at(*game_record.loads(text, source, plugins, rules))._observe()

    @classmethod
    def _at(
        cls,
        deal: Deal,
        names: tuple[str, ...],
        revision: int,
        early_end: EarlyEnd | None = None,
        meta: dict[str, Any] | None = None,
    ) -> Self:
        game = object.__new__(cls)
        game._deal, game._names, game._revision, game._looks = deal, names, revision, {}
        game._early_end, game._observer = early_end, None
        game._meta = deepcopy(meta) if meta else {}
        return game

    def _end_early(self, how: EarlyEnd, revision: int | None) -> None:
        check_revision(revision, self._revision)
        before = self._deal
        self._deal, self._early_end = referee.end_early(before, how), how
        self._revision += 1
        self._notify(before)

    def _look(self, deal: Deal, seat: int | None) -> Look:
        # True and 1.0 equal 1 as keys. They skip the cache, so that `first_look` refuses them.
        last = self._looks.get(seat) if type(seat) is int or seat is None else None
        # The standing is a new object in each deal, and again when the game ends.
        if last is not None and last.deal.standing is deal.standing:
            look = next_look(last, deal)
        else:
            look = first_look(View, deal, seat, self._names)
        self._looks[seat] = look
        return look

    def _seen_by(self, deal: Deal, seat: int | None) -> tuple[Seen, ...]:
        if deal is self._deal:
            return self._look(deal, seat).seen
        return first_look(View, deal, seat, self._names).seen

    def _events(self, read: Callable[[Deal], Sequence[object]], since: int) -> list[Event]:
        if type(since := as_int(since)) is not int:
            message = f"since must be the seq of an event, not {quote(since)}."
            raise NotationError(message, "bad_seq", since=since)
        events = []
        for deal in history.deals_since(self._deal, since):
            earlier = deal._opening.earlier_events
            events += events_from(read(deal), earlier, self._names, self.rules, since)
        return events

    def _observe(self) -> Self:
        self._observer = Observer() if self.rules.has_hook("pinochle_on_event") else None
        return self

    def _notify(self, before: Deal | None) -> None:
        if self._observer is not None:
            told = history.count_events(before) if before else 0
            self._observer.tell(self, self.all_events(since=told))


def _unpickle(
    opening: Opening,
    actions: Iterable[Action],
    names: tuple[str, ...],
    revision: int,
    early_end: EarlyEnd | None,
    is_observed: bool,
    meta: dict[str, Any],
) -> Game:
    deal = referee.deal_next(history.replay(Played(opening, ()), ()))
    game = Game._at(deal, names, 0, None, meta)
    game.apply(*actions)
    if early_end is not None:
        game._end_early(early_end, None)
    game._revision = revision
    return game._observe() if is_observed else game

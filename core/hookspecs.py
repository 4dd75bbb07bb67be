"""Every hook, grouped by phase."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar, cast

import pluggy

from pinochle_rules.core import tally
from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, Deck, Suit
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import Refusal
from pinochle_rules.core.events import Event
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import MeldCount, MeldRow
from pinochle_rules.core.phases import Phases
from pinochle_rules.core.sight import Clue
from pinochle_rules.core.tally import Facts, Goal, Line, Row, Standing, Tally, Verdict

if TYPE_CHECKING:
    from pinochle_rules.game.game import Game, View

PROJECT = "pinochle_rules"
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a plugin's function or method as its answer to the hook of the same name."""
_hookspec = pluggy.HookspecMarker(PROJECT)

ACTING = (
    "pinochle_before_action",
    "pinochle_perform",
    "pinochle_after_action",
    "pinochle_phase_started",
    "pinochle_phase_ended",
    "pinochle_deal_ended",
    "pinochle_redraw",
)
"""The names of the hooks that may change the deal."""

P = ParamSpec("P")
R = TypeVar("R")


def first(spec: Callable[P, R]) -> Callable[P, R]:
    return _hookspec(spec, firstresult=True)


def every(spec: Callable[P, R]) -> Callable[P, list[R]]:
    return cast(Callable[P, list[R]], _hookspec(spec))


class Hooks(Protocol):
    """A function marked `@hookimpl` takes any of its hook's arguments by name.

    It may also ask for `rules`, for `options`, which is its plugin's own `Options`, and for
    `own_name`, which is its plugin's name. Any other argument needs a default, which it keeps. A
    function that returns `None` abstains.

    - *First*: plugins are asked from the latest in the rules file back to the variant, and the
      first answer stands. `@hookimpl(tryfirst=True)` and `trylast=True` move one in that order.
    - *Every*: all plugins are asked, and every answer counts.
    - *Pure*: the hook never gets the deal, so it also serves a score sheet or a question that needs
      no game, such as `rules.count_meld`. Its answers may be remembered.
    - *Acts*: the hook may change the deal. No other may.

    With `@hookimpl(wrapper=True)`, a function gets the answer that stands from `yield`, and returns
    its own, wherever its plugin is in the file. For an *every* hook, that is a list of answers.

    Any hook may run more often than is said here, as for a replay, a sample or a refusal. So it
    must give the same answer each time, and keep nothing outside the deal.

    To ask a hook yourself, call it with all its arguments: `rules.hooks.pinochle_leader(deal)`. Any
    argument that a later version adds will come last, and have a default.
    """

    # Set-up. Each may read from `rules` what those before it have settled.

    @first
    def pinochle_sides(self) -> Sequence[Sequence[int]]:
        """The seats of each side, such as `[[0, 2], [1, 3]]`.

        Runs once as the rules load, before any other hook. It sets the number of players.
        """

    @every
    def pinochle_sitting_out(self, dealer: int) -> Iterable[int]:
        """The seats that are dealt no cards when the seat `dealer` deals.

        Runs for each seat as the rules load, after the sides. The same number of seats must sit out
        of each deal.
        """

    @first
    def pinochle_deck(self) -> Deck:
        """The `Deck` that is played with, which also says how the cards rank.

        Runs once as the rules load, after the sides.
        """

    @first
    def pinochle_hand_size(self) -> int | None:
        """How many cards each hand is dealt. With no answer, they share all that is not set aside.

        Runs as the rules load, after the deck. Any cards that are left over lie in the pile
        `undealt`, which nobody sees or plays.
        """

    @every
    def pinochle_set_aside(self) -> Mapping[Pile, int]:
        """`{Pile: count}` for the cards that come into play later, such as a widow or a stock.

        Runs once as the rules load, after the deck. Unless `pinochle_hand_size` has an answer, the
        rest of the cards must divide evenly among the hands. If none are left, the hands start
        empty, and a phase must fill them.
        """

    @first
    def pinochle_goal(self) -> Goal:
        """A `Goal` with the target that a game starts with, and its most deals.

        Runs once as the rules load, after the piles. The target may be `None`.
        """

    @first
    def pinochle_meld_rows(self) -> Mapping[str, MeldRow]:
        """The meld table, as `{name: MeldRow}`. Rows that are worth 0 are dropped.

        Runs once as the rules load, after the goal.
        """

    @every
    def pinochle_ledgers(self) -> Mapping[str, tally.Ledger]:
        """`{name: Ledger}` for each ledger that this plugin pays into, as it starts.

        Runs once as the rules load, after the meld table. A name is one lower-case word, and
        plugins that give the same name share that ledger.
        """

    @first
    def pinochle_phases(self) -> Phases:
        """The `Phases` between dealing and scoring. Wrap it to insert or replace one.

        Runs once as the rules load, after the ledgers.
        """

    @every
    def pinochle_words(self) -> Mapping[str, str]:
        """The table's own words, as in `{"C": "Eichel", "A": "Ass", "widow": "Dabb"}`.

        Runs once as the rules load, after the phases. A key is the letter of a suit or a rank, or
        the name of a meld or a pile.
        """

    @every
    def pinochle_check_rules(self) -> None:
        """Refuse options that cannot be played, with `raise rules.error(words, key)`.

        Runs once as the rules load, after all the rest of the set-up. It returns nothing.
        """

    # Lists and words

    @every
    def pinochle_all_actions(self) -> Iterable[str] | Mapping[str, str]:
        """Every action that this plugin's `pinochle_offer` can ever offer.

        Runs after the set-up, to find clashes and to list the actions. Return a list, or a dict
        that gives each action a label to follow "You can't": `{"moon": "shoot the moon"}`.
        """

    @every
    def pinochle_all_declarations(self) -> Iterable[str]:
        """Every word that this plugin can add to `deal.declared`.

        Runs after the set-up, when `rules.all_declarations` is first read. A score sheet takes no
        other words.
        """

    @every
    def pinochle_all_facts(self) -> Mapping[str, tally.Fact]:
        """`{name: Fact}` for each fact that this plugin can set.

        Runs after the set-up, when `rules.all_facts` is first read. A deal and a score sheet take
        no other facts.
        """

    @every
    def pinochle_all_outcomes(self) -> Iterable[tally.Outcome]:
        """Each `Outcome` that this plugin can end a deal with.

        Runs after the set-up, when `rules.all_outcomes` is first read. A score sheet takes `"made"`
        and `"failed"` only if they are listed. List any others too, because the browser table
        offers a score keeper those that are listed. A `DealEnding` lists its own.
        """

    @every
    def pinochle_describe(self) -> Mapping[str, Sequence[str]] | str:
        """The rule in plain words: a sentence, or `{heading: [lines]}` of Markdown.

        Runs for `rules.describe()`. A house rule without this hook is described by its docstring
        and its options.
        """

    @every
    def pinochle_warnings(self) -> Mapping[str, str]:
        """`{key: words}` for options that are legal but surely not meant.

        Runs when `rules.warnings` is first read. The words follow the name of the dotted key, as in
        `{"plugins.my_rule.bonus": "is above the target. Lower it."}`.
        """

    # The deal

    @first
    def pinochle_next_dealer(self, deal: Deal) -> int:
        """The seat that deals next.

        Runs between two deals. `deal` is the one that has just been scored. On a score sheet it has
        no cards, actions or state, and if the hook reads those, the score keeper is asked instead.
        """

    # The auction and trump

    @first
    def pinochle_legal_bids(self, deal: Deal) -> Sequence[int]:
        """The amounts that the seat to act may bid.

        Runs as each turn of the auction begins. `deal` has the bid so far, and who has passed.
        """

    @first
    def pinochle_legal_trumps(self, deal: Deal) -> Sequence[Suit]:
        """The suits that the bidder may name.

        Runs when trump is to be named. `deal` has the bidder as the seat to act.
        """

    @first
    def pinochle_allies(self, deal: Deal, seat: int) -> Sequence[int]:
        """The other seats that `seat` knows to be with it, for `view.allies`.

        Runs for each view of `deal`, except an onlooker's.
        """

    @first
    def pinochle_teams(self, dealer: int, bidder: int | None, facts: Facts) -> Sequence[tally.Team]:
        """*Pure.* A list of `Team`: the sides that play a deal together.

        Runs before stage 1 of the score, and for a view's allies. `dealer` and `bidder` are seats,
        and `bidder` is `None` if nobody has bid. A side that is in no team plays alone. Return
        `None` while the teams are not known. For a view, `facts` has only the public facts, so a
        missing fact must mean "not known", and never "nobody". It is given no deal, so that a
        score sheet can work the teams out too.
        """

    # Meld

    @every
    def pinochle_bar_meld(self, deal: Deal, seat: int) -> str:
        """Why a seat shows and scores no meld. Any one reason is final.

        Runs in the meld phase of `deal`, for each `seat` that is dealt in.
        """

    @every
    def pinochle_hide_meld(self, deal: Deal, seat: int, meld: int) -> str:
        """Why a seat that may meld shows and scores none, given what its side has.

        Runs in the meld phase of `deal`, for each `seat` that is not barred, before any meld is
        shown. `meld` is that of its side, and of any side that pools meld with it.
        """

    @first
    def pinochle_count_meld(self, hand: Cards, trump: Suit | None) -> MeldCount:
        """*Pure.* The meld of a whole hand, as a `MeldCount` of each `Meld`.

        Runs for each seat in the meld phase, and for `rules.count_meld`. Two-handed play lays melds
        one at a time, and does not ask. `hand` is sorted, and `trump` is a suit or `None`.
        """

    # Tricks

    @first
    def pinochle_leader(self, deal: Deal) -> int:
        """The seat that leads to the next trick.

        Runs before each trick. `deal` has the tricks so far, with their winners.
        """

    @first
    def pinochle_legal_plays(
        self, hand: Cards, trick: Cards, trump: Suit | None, partners: tuple[int, ...] = ()
    ) -> Sequence[Card]:
        """*Pure.* The distinct cards of `hand` that may be played.

        Runs as each turn begins in the phase `tricks`, and for `rules.legal_plays`. It is not asked
        while a stock lasts. `hand` is sorted, `trick` is the cards played so far, and `trump` is a
        suit or `None`. `partners` is the positions in `trick`, counted from 0, of the cards that
        the player's partners played. It goes only by the teams that everyone knows of.
        """

    @first
    def pinochle_trick_winner(self, trick: Cards, trump: Suit | None) -> int:
        """*Pure.* The position in `trick` of the card that heads it, counted from 0.

        Runs as a trick ends, and on unfinished tricks too, so the duty to beat follows any change
        made here. `trick` is in the order played, and `trump` is a suit or `None`.
        """

    @first
    def pinochle_card_points(self, card: Card, trump: Suit | None) -> int:
        """*Pure.* What a card is worth in a trick. The answer is remembered.

        Runs once for each `card` of the deck, when points are first needed under a `trump`, which
        is a suit or `None`.
        """

    @first
    def pinochle_last_trick_points(self) -> int:
        """*Pure.* What the last trick adds.

        Runs as the last trick ends, and when a score sheet checks the counters.
        """

    # The score. Its stages are: 1 counters, 2 what is dropped, 3 base score, 4 multipliers and
    # 5 bonuses. They run for every deal, so test `tally.outcome` if a rule is only for one that was
    # played out. `tally` is pooled for the `side` being scored, and `made` is about the bidder's.

    @first
    def pinochle_tally(self, deal: Deal) -> Tally:
        """The `Tally` of a deal. The stages of scoring see this, and not the deal.

        Runs after `pinochle_deal_ended`. `deal` is the one that has ended, with its outcome.
        """

    @every
    def pinochle_check_tally(self, tally: Tally, standing: Standing | None = None) -> Refusal | str:
        """*Pure.* Why a deal that is entered on a score sheet is impossible.

        Runs before a sheet takes a row, and never in a game. `tally` is what was entered, pooled
        for the bidder's side, and `standing` is the game before it. Return text or a `Refusal`. Any
        one objection is final.
        """

    @first
    def pinochle_side_counters(self, tally: Tally, side: int, standing: Standing) -> int:
        """*Pure.* The counters that a side is credited with. Wrap it to round them.

        Runs as stage 1, for each `side`. `tally` is the deal's facts, and `standing` is the game
        before it, with the earlier rows.
        """

    @first
    def pinochle_saves_meld(self, tally: Tally, side: int) -> bool:
        """*Pure.* Whether a side took enough in play to keep its meld.

        Runs in stage 2, for each `side` with meld, if `tally` is that of a deal that was played
        out. It is not asked in a game with a stock.
        """

    @every
    def pinochle_drop_meld(self, tally: Tally, side: int, counters: int, standing: Standing) -> str:
        """*Pure.* Why a side's meld counts as none. Any one reason is final.

        Runs in stage 2, for each `side` with meld. `counters` is that side's from stage 1, `tally`
        is the deal's facts, and `standing` is the game before it.
        """

    @every
    def pinochle_drop_some_meld(
        self, tally: Tally, side: int, standing: Standing
    ) -> tuple[str, int]:
        """*Pure.* Why part of a side's meld does not count, and how much: `("not shown", 4)`.

        Runs in stage 2, for each `side` with meld that `pinochle_drop_meld` has left it, but not
        for a deal that is still in play. The amounts of several plugins add up, to at most the
        whole. `tally` is the deal's facts, and `standing` is the game before it.
        """

    @every
    def pinochle_drop_counters(
        self, tally: Tally, side: int, counters: int, standing: Standing
    ) -> str:
        """*Pure.* Why a side's counters count as none. Any one reason is final.

        Runs in stage 2, for each `side` with `counters` from stage 1. `tally` is the deal's facts,
        and `standing` is the game before it.
        """

    @first
    def pinochle_bid_made(self, tally: Tally, meld: int, counters: int, standing: Standing) -> bool:
        """*Pure.* Whether the bid is made.

        Runs in stage 3, if anyone bid. `meld` and `counters` are what the bidder's side has kept,
        `tally` is the deal's facts, and `standing` is the game before it.
        """

    @first
    def pinochle_base_score(
        self,
        tally: Tally,
        side: int,
        meld: int,
        counters: int,
        made: bool | None,
        standing: Standing,
    ) -> Sequence[Line]:
        """*Pure.* What a side scores, as a list of `Line(label, points)`.

        Runs in stage 3, for each `side`, with the `meld` and `counters` that it has kept. `made` is
        whether the bid was made, or `None` if nobody bid. `tally` is the deal's facts, and
        `standing` is the game before it.
        """

    @every
    def pinochle_multiplier(
        self, tally: Tally, side: int, made: bool | None, standing: Standing
    ) -> tuple[str, int]:
        """*Pure.* A label and a whole factor for the base score, as in `("doubled", 2)`.

        Runs as stage 4, for each `side`. The factors of several plugins multiply together. `made`
        is whether the bid was made, or `None` if nobody bid. `tally` is the deal's facts, and
        `standing` is the game before it.
        """

    @every
    def pinochle_bonus(
        self, tally: Tally, side: int, made: bool | None, points: int, standing: Standing
    ) -> Line:
        """*Pure.* One `Line(label, points)` for a bonus or a penalty, never multiplied.

        Runs as stage 5, for each `side`. `points` is its score after stage 4, without any plugin's
        bonus. `made` is whether the bid was made, or `None` if nobody bid. `tally` is the deal's
        facts, and `standing` is the game before it.
        """

    @every
    def pinochle_payments(self, row: Row, standing: Standing) -> Iterable[tally.Payment]:
        """*Pure.* A list of `Payment`: what a deal moves in the ledgers.

        Runs after stage 5 of each deal, even one that was thrown in. `row` is the deal as scored.
        `standing` is the game before it, so its `ledgers` have what there is to pay out.
        """

    # Shared questions. Each has a usual answer, which `pinochle_rules.questions` gives if no plugin
    # has another. Ask there, and not here.

    @first
    def pinochle_counters_taken(self, tally: Tally, side: int) -> int:
        """*Pure.* What a side took, before any pooling by a rule or rounding.

        Runs for `counters_taken`, by which some rules test a bid or break a tie. By default `side`
        has its counters in `tally`, and the bidder's has those that were buried too. What a side
        scores is `pinochle_side_counters`.
        """

    @first
    def pinochle_sweepers(self, tally: Tally) -> Sequence[int]:
        """*Pure.* The sides that took every trick, where the tricks in `tally` do not tell.

        Runs for `sweepers`. Answer it for a contract of every trick that is made with no count.
        """

    @first
    def pinochle_most_reachable(self, tally: Tally, standing: Standing) -> int:
        """*Pure.* The highest bid that the bidder's side can still make.

        Runs for `most_reachable`. `tally` is the deal so far, and `standing` is the game before it.
        The usual answer follows the stages of the score, so few rules need this.
        """

    # The end of the game

    @first
    def pinochle_target(self, standing: Standing) -> int:
        """*Pure.* The target from now on. It is not asked in a game that has none.

        Runs after each deal is scored, or a sheet is adjusted. `standing` is the game after that.
        """

    @first
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        """*Pure.* Who has won, as `Verdict(winners)`.

        Runs after `pinochle_target`. `standing` has the deal just scored, and the new target. The
        verdict's `reason` is the plugin's name unless you give one. `Verdict()` plays on, though
        never past `max_deals`.
        """

    @every
    def pinochle_final_payments(self, standing: Standing) -> Iterable[tally.Payment]:
        """*Pure.* A list of `Payment`: what the end of the game moves in the ledgers.

        Runs when a game is won, even by a forfeit. `standing` has the last deal scored, and the
        winners in its `verdict`. It cannot pay into a ledger that is the score.
        """

    # Any phase. The order is: phase_started, then on each turn offer, forbid, why_not,
    # before_action, perform and after_action, then phase_ended, and last deal_ended.

    @every
    def pinochle_forbid(self, action: Action, deal: Deal) -> Refusal | str:
        """Why the seat to act may not take an action that is on offer.

        Runs as each turn begins, for each `action` on offer. `deal` is as that seat finds it.
        Return text, or a `Refusal(code, reason, **values)`. Any one objection is final.
        """

    @every
    def pinochle_why_not(self, action: Action, deal: Deal) -> Refusal | str:
        """Why an action is not on offer, as text or a `Refusal`. It only explains.

        Runs after `action` is refused, if the phase has no reason of its own. `deal` is as the seat
        to act found it.
        """

    @every
    def pinochle_offer(self, deal: Deal) -> Iterable[str]:
        """A list of further actions for the seat to act.

        Runs as each turn begins, before `pinochle_forbid`. `deal` is as that seat finds it. Declare
        each action in `pinochle_all_actions` too.
        """

    @every
    def pinochle_remind(self, deal: Deal) -> str:
        """A sentence to add to the prompt, about something that the seat to act might miss.

        Runs for the view of the seat that is to act in `deal`. No other seat is shown it.
        """

    @every
    def pinochle_before_action(self, action: Action, deal: Deal) -> None:
        """*Acts.* Step in just before a legal action is carried out.

        Runs before each `action`. In `deal`, the seat that takes it is still to act. If this hook
        ends the phase or the deal, the action is not carried out.
        """

    @first
    def pinochle_perform(self, action: Action, deal: Deal) -> bool | None:
        """*Acts.* Carry out an action and return `True`. Otherwise the phase does.

        Runs for each legal `action` that is taken. In `deal`, the seat that takes it is still to
        act, and it acts again unless you set `deal.to_act`.
        """

    @every
    def pinochle_after_action(self, action: Action, seat: int, deal: Deal) -> None:
        """*Acts.* Follow up an action.

        Runs after `action`, which `seat` took, is carried out. In `deal`, the turn may have moved
        on, but the phase has not changed.
        """

    @every
    def pinochle_phase_started(self, deal: Deal) -> None:
        """*Acts.* Step in as a phase starts.

        Runs after the phase's own `start`. `deal` is in the new phase, and nobody has acted in it.
        A phase that nobody acts in has already done its work.
        """

    @every
    def pinochle_phase_ended(self, deal: Deal) -> None:
        """*Acts.* Step in between two phases.

        Runs when a phase has run to its end, but not when `deal.end` cuts it short. `deal` is still
        in that phase.
        """

    @every
    def pinochle_deal_ended(self, deal: Deal) -> None:
        """*Acts.* Have the last word on a deal, such as to declare a secret.

        Runs just before the tally, however the deal came to its outcome, which `deal` now has. It
        does not run if the game is forfeited or abandoned.
        """

    @every
    def pinochle_show(self, deal: Deal, seat: int | None) -> Any:
        """Plain JSON or a dataclass for a seat to see in `view.shown[plugin name]`.

        Runs for each view of `deal`. `seat` is whose view it is, or `None` for an onlooker.
        """

    @every
    def pinochle_on_event(self, event: Event, game: Game) -> None:
        """Observe an event, secrets included. It returns nothing.

        Runs for each `event` once it has taken effect in `game`. It never runs for a copy of a
        game, for undo, or while a record loads. It cannot refuse anything: if it raises, the caller
        gets a `PluginError` and the action stands.
        """

    # Samples. `view.sample` deals anew what the seat of `view` cannot see.

    @every
    def pinochle_clues(self, view: View) -> Iterable[Clue]:
        """A list of `Clue`: what this rule lets a seat conclude about other hands.

        Runs when `view`, which is all that the seat knows, is first sampled. Cards that were seen
        to move, or were revealed, are followed without it.
        """

    @every
    def pinochle_redraw(self, deal: Deal, view: View) -> None:
        """*Acts.* Make up this plugin's secret state for a sample.

        Runs for each sample of `view`, once the hidden cards of `deal` have been dealt anew. Set
        each class of the state with `deal.set_state`, from `view` and `deal.shuffled` alone.
        """

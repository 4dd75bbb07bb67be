"""Every hook, grouped by phase. This file is the reference for plugin authors.

A hook takes any of the arguments listed for it, by name. Every hook may also ask for `rules`, and
for `options`, which is the plugin's own `Options` as the rules file filled it in.

Answers combine in one of two ways, and `None` always abstains:

- `@first`: plugins are asked from the latest to the variant, and the first answer stands.
- `@every`: all are asked, and every answer counts.

With `@hookimpl(wrapper=True)`, a hook gets the answer from `yield` and returns its own.

A hook marked *pure* never gets the deal. Questions that need no game and the score sheet share
these with play, and their answers may be remembered. Only hooks marked *acts* may change the deal.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar, cast

import pluggy

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Card, Cards, Deck, Suit
from pinochle_rules.core.clues import Clue
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import Refusal
from pinochle_rules.core.events import Event
from pinochle_rules.core.log import Pile
from pinochle_rules.core.melds import MeldCount, MeldRow
from pinochle_rules.core.phases import Phases
from pinochle_rules.core.tally import Goal, Line, Standing, Tally, Verdict

if TYPE_CHECKING:
    from pinochle_rules.core.game import Game
    from pinochle_rules.core.view import View

PROJECT = "pinochle_rules"
hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)

P = ParamSpec("P")
R = TypeVar("R")


def first(spec: Callable[P, R]) -> Callable[P, R]:
    return _hookspec(spec, firstresult=True)


def every(spec: Callable[P, R]) -> Callable[P, list[R]]:
    return cast(Callable[P, list[R]], _hookspec(spec))


class Hooks(Protocol):
    """The hooks of one `Rules`. A phase calls them as `deal.rules.hooks.pinochle_leader(deal)`."""

    # Set-up: asked once for each Rules, in this order. Each may use what those before it settled.

    @first
    def pinochle_sides(self) -> Sequence[Sequence[int]]:
        """The seats of each side, such as `((0, 2), (1, 3))`. This sets the number of players."""

    @first
    def pinochle_deck(self) -> Deck:
        """The cards that are played with, and how they rank."""

    @every
    def pinochle_set_aside(self) -> Mapping[Pile, int]:
        """How many cards are dealt to piles. The rest must divide evenly among the hands."""

    @first
    def pinochle_goal(self) -> Goal:
        """The target that a game starts with, and the most deals that it may take."""

    @first
    def pinochle_meld_rows(self) -> Mapping[str, MeldRow]:
        """The meld table, by name. Rows worth nothing are dropped."""

    @first
    def pinochle_phases(self) -> Phases:
        """The phases between dealing and scoring. Wrap it to insert or replace one."""

    @every
    def pinochle_check_rules(self) -> None:
        """The last word on loading: `raise rules.error(...)` if the options cannot be played."""

    # Lists and words: asked after the set-up.

    @every
    def pinochle_all_actions(self) -> Iterable[str] | Mapping[str, str]:
        """Every action that this plugin's `pinochle_offer` can ever offer.

        A dict gives each a label that fits after "You can't": `{"moon": "shoot the moon"}`.
        """

    @every
    def pinochle_all_declarations(self) -> Iterable[str]:
        """Every word that this plugin can add to `deal.declared`. A score sheet takes no other."""

    @every
    def pinochle_describe(self) -> Mapping[str, Sequence[str]] | str:
        """This plugin's rule in plain words: a sentence, or lines of Markdown by heading.

        A house rule without this hook is described by its docstring.
        """

    # The deal

    @first
    def pinochle_next_dealer(self, deal: Deal) -> int:
        """The seat that deals after `deal`, which has just been scored."""

    # The auction and trump

    @first
    def pinochle_legal_bids(self, deal: Deal) -> Sequence[int]:
        """The amounts that the seat to act may bid."""

    @first
    def pinochle_legal_trumps(self, deal: Deal) -> Sequence[Suit]:
        """The suits that the bidder may name."""

    @first
    def pinochle_allies(self, deal: Deal, seat: int) -> Sequence[int]:
        """The other seats that `seat` knows to be with it in this deal."""

    # Meld

    @first
    def pinochle_count_meld(self, hand: Cards, trump: Suit | None) -> MeldCount:
        """*Pure.* The meld of a whole hand."""

    # Tricks

    @first
    def pinochle_leader(self, deal: Deal) -> int:
        """The seat that leads to the next trick."""

    @first
    def pinochle_legal_plays(self, hand: Cards, trick: Cards, trump: Suit | None) -> Sequence[Card]:
        """*Pure.* The distinct cards of a sorted `hand` that may be played to `trick`."""

    @first
    def pinochle_trick_winner(self, trick: Cards, trump: Suit | None) -> int:
        """*Pure.* The place of the card that heads `trick`, from 0.

        It is asked of unfinished tricks too, so the duty to beat follows a change made here.
        """

    @first
    def pinochle_card_points(self, card: Card, trump: Suit | None) -> int:
        """*Pure.* What a card is worth in a trick."""

    @first
    def pinochle_last_trick_points(self) -> int:
        """*Pure.* What the last trick adds."""

    # The score, stage by stage. `standing` is the game before this deal, with its earlier rows.

    @first
    def pinochle_tally(self, deal: Deal) -> Tally:
        """The facts of a deal that has ended. The later stages see these, and not the deal."""

    @every
    def pinochle_check_tally(self, tally: Tally) -> Refusal | str:
        """*Pure.* Why a tally entered on a score sheet is impossible."""

    @first
    def pinochle_side_counters(self, tally: Tally, side: int, standing: Standing) -> int:
        """*Pure.* Stage 1: the counters that a side is credited with. Wrap it to round them."""

    @first
    def pinochle_saves_meld(self, tally: Tally, side: int) -> bool:
        """*Pure.* Stage 2: whether a side did enough in a played-out deal to keep its meld."""

    @every
    def pinochle_drop_meld(self, tally: Tally, side: int, counters: int, standing: Standing) -> str:
        """*Pure.* Stage 2: why a side's meld counts as none. Any one reason is final."""

    @every
    def pinochle_drop_counters(
        self, tally: Tally, side: int, counters: int, standing: Standing
    ) -> str:
        """*Pure.* Stage 2: why a side's counters count as none. Any one reason is final."""

    @first
    def pinochle_bid_made(self, tally: Tally, meld: int, counters: int, standing: Standing) -> bool:
        """*Pure.* Stage 3: whether the bid is made, given what the bidder's side has kept."""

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
        """*Pure.* Stage 3: what a side scores, given what it has kept.

        `made` tells of the bidder's side, and is None if nobody bid.
        """

    @every
    def pinochle_multiplier(
        self, tally: Tally, side: int, made: bool | None, standing: Standing
    ) -> tuple[str, int]:
        """*Pure.* Stage 4: a label, and a factor for the base score. Factors multiply together."""

    @every
    def pinochle_bonus(
        self, tally: Tally, side: int, made: bool | None, points: int, standing: Standing
    ) -> Line:
        """*Pure.* Stage 5: a bonus or a penalty, which is never multiplied.

        `points` is the side's score after stage 4, without any plugin's bonus.
        """

    # The end of the game. Here `standing` includes the deal just scored.

    @first
    def pinochle_target(self, standing: Standing) -> int:
        """*Pure.* The target from now on."""

    @first
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        """*Pure.* Who has won. `Verdict()` plays on, though never past `max_deals`."""

    # Any phase

    @every
    def pinochle_forbid(self, action: Action, deal: Deal) -> Refusal | str:
        """Why `deal.to_act` may not take an action that is on offer. Any one objection is final."""

    @every
    def pinochle_why_not(self, action: Action, deal: Deal) -> Refusal | str:
        """Why an action is not on offer, where the phase has no reason of its own.

        It only explains, for a plugin that narrows a list such as the legal bids.
        """

    @every
    def pinochle_offer(self, deal: Deal) -> Iterable[str]:
        """Further actions for `deal.to_act`. Declare them in `pinochle_all_actions` too."""

    @first
    def pinochle_perform(self, action: Action, deal: Deal) -> bool | None:
        """*Acts.* Carry out a legal action and return True, or leave it to the phase."""

    @every
    def pinochle_after_action(self, action: Action, seat: int, deal: Deal) -> None:
        """*Acts.* `seat` has taken `action`, and the phase has not yet changed."""

    @every
    def pinochle_phase_started(self, deal: Deal) -> None:
        """*Acts.* `deal.phase` has started, and nobody has acted in it."""

    @every
    def pinochle_phase_ended(self, deal: Deal) -> None:
        """*Acts.* `deal.phase` has run to its end, and the next has not started."""

    @every
    def pinochle_deal_ended(self, deal: Deal) -> None:
        """*Acts.* The deal has its `outcome`, however it came to it, and is about to be tallied."""

    @every
    def pinochle_show(self, deal: Deal, seat: int | None) -> Any:
        """Plain JSON for `seat` to see in `view.shown`, under the plugin's name.

        `seat` is None for an onlooker.
        """

    @every
    def pinochle_on_event(self, event: Event, game: "Game") -> None:
        """Observe an event, secrets included, after it has taken effect.

        It is never called for a copy of a game, for undo, or while a record loads.
        """

    # Samples: `view.sample` deals anew what the seat of `view` cannot see.

    @every
    def pinochle_clues(self, view: "View") -> Iterable[Clue]:
        """What this rule lets the seat conclude about other hands, from how they were played.

        Cards that were seen to move, or were revealed, are followed without it.
        """

    @every
    def pinochle_redraw(self, deal: Deal, view: "View") -> None:
        """*Acts.* Make up this plugin's secret state for a sample, whose cards have been dealt.

        Set each class of it with `deal.set_state`, from `view.shown` and `deal.shuffled`.
        """

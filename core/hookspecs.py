"""Every hook, grouped by phase. This file is the reference for plugin authors.

A hook takes any of the arguments listed for it, by name. Every hook may also ask for `rules`, and
for `options`, which is the plugin's own `Options` as the rules file filled it in.

Answers combine in one of two ways, and `None` always abstains:

- `@first`: plugins are asked from the latest to the variant, and the first answer stands.
- `@every`: all are asked, and every answer counts.

With `@hookimpl(wrapper=True)`, a hook gets the answer from `yield` and returns its own.

A hook marked *pure* never gets the deal. Questions that need no game and the score sheet share
these with play, and their answers may be remembered. Only hooks marked *acts* may change the deal.
Any hook may run more often than is said here, as for a replay, a sample or a refusal. So it must
give the same answer each time, and keep nothing outside the deal.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ParamSpec, Protocol, TypeVar, cast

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
from pinochle_rules.core.tally import Facts, Goal, Line, Row, Standing, Tally, Verdict
from pinochle_rules.core.view import Clue, View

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

    # Set-up. Each may read from `rules` what those before it have settled.

    @first
    def pinochle_sides(self) -> Sequence[Sequence[int]]:
        """The seats of each side, such as `((0, 2), (1, 3))`. This sets the number of players.

        Runs once as the rules load, before any other hook.
        """

    @every
    def pinochle_sitting_out(self, dealer: int) -> Iterable[int]:
        """The seats that are dealt no cards. As many must sit out each deal.

        Runs for each seat as `dealer` as the rules load, after the sides.
        """

    @first
    def pinochle_deck(self) -> Deck:
        """The cards that are played with, and how they rank.

        Runs once as the rules load, after the sides.
        """

    @every
    def pinochle_set_aside(self) -> Mapping[Pile, int]:
        """How many cards are dealt to piles. The rest must divide evenly among the hands.

        Runs once as the rules load, after the deck.
        """

    @first
    def pinochle_goal(self) -> Goal:
        """The target that a game starts with, and the most deals that it may take.

        Runs once as the rules load, after the piles.
        """

    @first
    def pinochle_meld_rows(self) -> Mapping[str, MeldRow]:
        """The meld table, by name. Rows worth nothing are dropped.

        Runs once as the rules load, after the goal.
        """

    @every
    def pinochle_ledgers(self) -> Mapping[str, tally.Ledger]:
        """The ledgers that this plugin pays into, by name. Several plugins may share one.

        Runs once as the rules load, after the meld table.
        """

    @first
    def pinochle_phases(self) -> Phases:
        """The phases between dealing and scoring. Wrap it to insert or replace one.

        Runs once as the rules load, after the ledgers.
        """

    @every
    def pinochle_words(self) -> Mapping[str, str]:
        """The table's own word for a suit's or a rank's letter, or a meld's or a pile's name.

        Runs once as the rules load, after the phases.
        """

    @every
    def pinochle_check_rules(self) -> None:
        """Refuse options that cannot be played, with `raise rules.error(...)`.

        Runs once as the rules load, after all the rest of the set-up.
        """

    # Lists and words

    @every
    def pinochle_all_actions(self) -> Iterable[str] | Mapping[str, str]:
        """Every action that this plugin's `pinochle_offer` can ever offer.

        Runs after the set-up, to find clashes and to list the actions. A dict gives each action a
        label that fits after "You can't": `{"moon": "shoot the moon"}`.
        """

    @every
    def pinochle_all_declarations(self) -> Iterable[str]:
        """Every word that this plugin can add to `deal.declared`. A score sheet takes no other.

        Runs after the set-up, when `rules.all_declarations` is first read.
        """

    @every
    def pinochle_all_facts(self) -> Mapping[str, tally.Fact]:
        """Every fact that this plugin can set, by name. A deal and a score sheet take no other.

        Runs after the set-up, when `rules.all_facts` is first read.
        """

    @every
    def pinochle_all_outcomes(self) -> Iterable[tally.Outcome]:
        """What this plugin can end a deal as. A sheet takes "made" and "failed" only if listed.

        Runs after the set-up, when `rules.all_outcomes` is first read.
        """

    @every
    def pinochle_describe(self) -> Mapping[str, Sequence[str]] | str:
        """This plugin's rule in plain words: a sentence, or lines of Markdown by heading.

        Runs for `rules.describe()`. A house rule without it is described by its docstring.
        """

    @every
    def pinochle_warnings(self) -> Mapping[str, str]:
        """What is legal in the options but surely not meant: the words to follow each dotted key.

        Runs when `rules.warnings` is first read.
        """

    # The deal

    @first
    def pinochle_next_dealer(self, deal: Deal) -> int:
        """The seat that deals next.

        Runs between two deals. `deal` is the one that has just been scored.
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
        """The other seats that a seat knows to be with it in this deal.

        Runs for each view but an onlooker's. `seat` is whose view it is, of `deal` as it stands.
        """

    @first
    def pinochle_teams(self, dealer: int, bidder: int | None, facts: Facts) -> Sequence[tally.Team]:
        """*Pure.* The sides that play together in a deal, from its `dealer`, `bidder` and `facts`.

        Runs before stage 1 of the score, and with the public facts alone, for a view's allies.
        """

    # Meld

    @every
    def pinochle_bar_meld(self, deal: Deal, seat: int) -> str:
        """Why a seat shows and scores no meld. Any one reason is final.

        Runs in the meld phase of `deal`, for each `seat` that is dealt in.
        """

    @first
    def pinochle_count_meld(self, hand: Cards, trump: Suit | None) -> MeldCount:
        """*Pure.* The meld of a whole hand.

        Runs for each seat in the meld phase, and for `rules.count_meld`. `hand` is the sorted
        cards, and `trump` is the trump suit or None.
        """

    # Tricks

    @first
    def pinochle_leader(self, deal: Deal) -> int:
        """The seat that leads to the next trick.

        Runs before each trick. `deal` has the tricks so far, with their winners.
        """

    @first
    def pinochle_legal_plays(self, hand: Cards, trick: Cards, trump: Suit | None) -> Sequence[Card]:
        """*Pure.* The distinct cards that a player may play.

        Runs as each turn begins in the phase "tricks", and for `rules.legal_plays`. `hand` is the
        player's sorted cards, `trick` is those played so far, and `trump` is a suit or None.
        """

    @first
    def pinochle_trick_winner(self, trick: Cards, trump: Suit | None) -> int:
        """*Pure.* The place of the card that heads a trick, from 0.

        Runs as a trick ends, and on unfinished ones too, so the duty to beat follows a change made
        here. `trick` is the cards in the order played, and `trump` is the trump suit or None.
        """

    @first
    def pinochle_card_points(self, card: Card, trump: Suit | None) -> int:
        """*Pure.* What a card is worth in a trick.

        Runs once for each `card` of the deck, when points are first needed under a `trump`, which
        is a suit or None.
        """

    @first
    def pinochle_last_trick_points(self) -> int:
        """*Pure.* What the last trick adds.

        Runs as the last trick ends, and when a score sheet checks the counters.
        """

    # The score, in stages: 1 counters, 2 what is dropped, 3 base score, 4 multipliers, 5 bonuses

    @first
    def pinochle_tally(self, deal: Deal) -> Tally:
        """The facts of a deal. The later stages see these, and not the deal.

        Runs after `pinochle_deal_ended`. `deal` is the one that has ended, with its outcome.
        """

    @every
    def pinochle_check_tally(self, tally: Tally) -> Refusal | str:
        """*Pure.* Why a deal that is entered on a score sheet is impossible.

        Runs before a sheet takes a row, and never in a game. `tally` is what was entered.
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

        Runs in stage 2 after an auction, for each `side` with meld. `tally` is a played-out deal's.
        """

    @every
    def pinochle_drop_meld(self, tally: Tally, side: int, counters: int, standing: Standing) -> str:
        """*Pure.* Why a side's meld counts as none. Any one reason is final.

        Runs in stage 2, for each `side` with meld. `counters` is that side's from stage 1, `tally`
        is the deal's facts, and `standing` is the game before it.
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
        """*Pure.* What a side scores, line by line.

        Runs in stage 3, for each `side`, with the `meld` and `counters` that it has kept. `made`
        is whether the bid was made, or None if nobody bid. `tally` is the deal's facts, and
        `standing` is the game before it.
        """

    @every
    def pinochle_multiplier(
        self, tally: Tally, side: int, made: bool | None, standing: Standing
    ) -> tuple[str, int]:
        """*Pure.* A label, and a factor for the base score. Factors multiply together.

        Runs as stage 4, for each `side`. `made` is whether the bid was made, or None if nobody
        bid. `tally` is the deal's facts, and `standing` is the game before it.
        """

    @every
    def pinochle_bonus(
        self, tally: Tally, side: int, made: bool | None, points: int, standing: Standing
    ) -> Line:
        """*Pure.* A bonus or a penalty, which is never multiplied.

        Runs as stage 5, for each `side`. `points` is its score after stage 4, without any plugin's
        bonus. `made` is whether the bid was made, or None if nobody bid. `tally` is the deal's
        facts, and `standing` is the game before it.
        """

    @every
    def pinochle_payments(self, row: Row, standing: Standing) -> Iterable[tally.Payment]:
        """*Pure.* What a deal moves in the ledgers.

        Runs after stage 5. `row` is the deal as scored, and `standing` is the game before it.
        """

    # The end of the game

    @first
    def pinochle_target(self, standing: Standing) -> int:
        """*Pure.* The target from now on.

        Runs after each deal is scored, or a sheet is adjusted. `standing` is the game after that.
        """

    @first
    def pinochle_verdict(self, standing: Standing) -> Verdict:
        """*Pure.* Who has won. `Verdict()` plays on, though never past `max_deals`.

        Runs after `pinochle_target`. `standing` has the deal just scored, and the new target.
        """

    @every
    def pinochle_final_payments(self, standing: Standing) -> Iterable[tally.Payment]:
        """*Pure.* What the end of the game moves in the ledgers.

        Runs when a game ends, by a forfeit too. `standing` has the verdict.
        """

    # Any phase

    @every
    def pinochle_forbid(self, action: Action, deal: Deal) -> Refusal | str:
        """Why the seat to act may not take an action. Any one objection is final.

        Runs as each turn begins, for each `action` on offer. `deal` is as that seat finds it.
        """

    @every
    def pinochle_why_not(self, action: Action, deal: Deal) -> Refusal | str:
        """Why an action is not on offer. It only explains, for a plugin that narrows a list.

        Runs after `action` is refused, if the phase has no reason of its own. `deal` is as
        the seat to act found it.
        """

    @every
    def pinochle_offer(self, deal: Deal) -> Iterable[str]:
        """Further actions for the seat to act. Declare them in `pinochle_all_actions` too.

        Runs as each turn begins, before `pinochle_forbid`. `deal` is as that seat finds it.
        """

    @every
    def pinochle_before_action(self, action: Action, deal: Deal) -> None:
        """*Acts.* Step in ahead of an action. If that ends the phase, the action has no effect.

        Runs before each legal `action` is carried out. `deal` has its taker as the seat to act.
        """

    @first
    def pinochle_perform(self, action: Action, deal: Deal) -> bool | None:
        """*Acts.* Carry out an action and return True, or leave it to the phase.

        Runs for each legal `action` that is taken. `deal` still has its taker as the seat to act.
        """

    @every
    def pinochle_after_action(self, action: Action, seat: int, deal: Deal) -> None:
        """*Acts.* Follow up an action.

        Runs after `action`, which `seat` took, is carried out. In `deal` the turn may have
        moved on, but the phase has not.
        """

    @every
    def pinochle_phase_started(self, deal: Deal) -> None:
        """*Acts.* Step in as a phase starts.

        Runs after the phase's own `start`. `deal` is in the new phase, and nobody has acted in it.
        """

    @every
    def pinochle_phase_ended(self, deal: Deal) -> None:
        """*Acts.* Step in between two phases.

        Runs when a phase has run to its end, and not when the deal is cut short. `deal` is still
        in that phase.
        """

    @every
    def pinochle_deal_ended(self, deal: Deal) -> None:
        """*Acts.* Have the last word on a deal, such as to declare a secret.

        Runs before the tally, so not after a forfeit. `deal` has its outcome, whatever that is.
        """

    @every
    def pinochle_show(self, deal: Deal, seat: int | None) -> Any:
        """Plain JSON for a seat to see in `view.shown`, under the plugin's name.

        Runs for each view of `deal`, as it stands. `seat` is whose it is, or None for an onlooker.
        """

    @every
    def pinochle_on_event(self, event: Event, game: Any) -> None:
        """Observe an event, secrets included.

        Runs for each `event` once it has taken effect in `game`, which is the `Game`. It never
        runs for a copy of a game, for undo, or while a record loads.
        """

    # Samples: `view.sample` deals anew what the seat of `view` cannot see.

    @every
    def pinochle_clues(self, view: View) -> Iterable[Clue]:
        """What this rule lets a seat conclude about other hands, from how they were played.

        Runs when `view`, which is all that the seat knows, is first sampled. Cards that were seen
        to move, or were revealed, are followed without it.
        """

    @every
    def pinochle_redraw(self, deal: Deal, view: View) -> None:
        """*Acts.* Make up this plugin's secret state for a sample.

        Runs for each sample of `view`, once the hidden cards of `deal` have been dealt anew. Set
        each class of the state with `deal.set_state`, from `view.shown` and `deal.shuffled`.
        """

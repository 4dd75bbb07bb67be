"""The loop over phases: deal, let each phase run, score, and deal again."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, TypeAlias

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import (
    Deal,
    Opening,
    Played,
    add_to_log,
    begin_turn,
    copy_for_action,
    enter_phase,
    mark_finished,
    new_deal,
)
from pinochle_rules.core.dispatch import blame
from pinochle_rules.core.frozen import FrozenDict
from pinochle_rules.core.game_end import pay_for_game
from pinochle_rules.core.ledgers import lines_for
from pinochle_rules.core.log import PendingEvent, PhaseStart, Pile, summary
from pinochle_rules.core.phases import LoadedPhase
from pinochle_rules.core.refusals import game_over
from pinochle_rules.core.scoring import score
from pinochle_rules.core.tally import Line, Payment, Row, Verdict
from pinochle_rules.core.text.sentences import Sentence

EarlyEnd: TypeAlias = int | Literal["abandoned"]
"""The seat that has forfeited the game, or that the game was abandoned."""

HAND = Sentence("hand", "{seat} is dealt {cards}.")
_UNDEALT = Pile("undealt")
_HAND_UNSEEN = Sentence("hand_unseen", "{seat} is dealt {count}.")
_DEAL = Sentence("deal", "Deal {amount}: {seat} deals.")
_SCORE = Sentence("score", "Score for {side}: {amount} ({lines}), making {total}.")
_LEDGER = Sentence("ledger", "{name} for {side}: {amount} ({lines}), making {total}.")
_WIN = Sentence("win", "The game goes to {side}.")
_SHARE = Sentence("win_shared", "A share of the game goes to {side}.")


def step(before: Deal, action: Action) -> Deal:
    """The deal after a legal action. `before` is left as it was."""
    deal = copy_for_action(before, action)
    phase, dispatcher = deal._phase, deal.rules._dispatcher
    is_watched = action.verb not in phase.quiet_verbs or deal.declared
    try:
        is_done = dispatcher.perform and is_watched and dispatcher.perform(action, deal)
        if not is_done:
            if action.verb not in phase.verbs:
                raise blame.not_performed(before, action)
            phase.apply(deal, action)
        # The action may itself have declared something.
        if (is_watched or deal.declared) and "pinochle_after_action" in dispatcher.implemented:
            deal.rules.hooks.pinochle_after_action(action, before.to_act, deal)
        if deal._phase_over or not begin_turn(deal):  # Usually the phase just goes on.
            _go_to_next_turn(deal)
    except Exception as error:
        deal._phase.fail(error)
    return deal


def end_early(before: Deal, how: EarlyEnd) -> Deal:
    """The deal after the game is abandoned, or after a seat has given it up to the best other."""
    if before._finished:
        raise game_over()
    deal = before.__copy__()
    if isinstance(how, int):
        side = deal.rules.side_of(how)
        deal.announce("forfeit", Sentence("forfeit", "{seat} forfeits the game."), how)
        deal.end_game(deal.standing.leaders(without=side), "forfeit")
    else:
        deal.announce("abandon", Sentence("abandon", "The game is abandoned."))
        deal.standing = replace(deal.standing, verdict=Verdict((), "abandoned"))
    _finish(deal)
    return deal


def open_deal(opening: Opening, rows: tuple[Row, ...]) -> Deal:
    """Deal the cards, and run on until someone must act or the deal is finished."""
    rules, seats_in = opening.rules, opening.rules.seats_in(opening.dealer)
    *hands, rest = opening.shuffler.piles(opening.number, seats_in)
    top = iter(rest)
    piles = {pile: tuple(islice(top, count)) for pile, count in rules.set_aside.items()}
    if rules.undealt:
        piles[_UNDEALT] = tuple(top)
    first, *_ = rules._dispatcher.phases.values()
    deal = new_deal(
        opening,
        first,
        opening.state,
        standing=opening.standing(rows),
        to_act=opening.dealer if opening.dealer in seats_in else seats_in[0],
        hands=tuple(hands),
        piles=FrozenDict(piles),
        meld=((),) * rules.players,
    )
    deal.announce("deal", _DEAL, deal.dealer, amount=deal.number)
    for seat, hand in enumerate(hands):
        if hand:
            add_to_log(
                deal, PendingEvent("hand", HAND, seat, hand, to=(seat,), others=_HAND_UNSEEN)
            )
        elif seat not in seats_in:
            deal.announce("sit_out", Sentence("sit_out", "{seat} sits out."), seat)
    try:
        _start(deal, first)
        _go_to_next_turn(deal)
    except Exception as error:
        deal._phase.fail(error)
    return deal


def deal_next(deal: Deal) -> Deal:
    """Deal again for as long as the deal is finished and the game is not."""
    while deal._finished and deal.standing.verdict == Verdict():
        opening, standing = deal._opening, deal.standing
        actions, seats, events = summary(deal._log)
        following = Opening(
            rules=opening.rules,
            shuffler=opening.shuffler,
            number=opening.number + 1,
            dealer=deal.rules.hooks.pinochle_next_dealer(deal),
            scores=standing.scores,
            target=standing.target,
            ledgers=standing.ledgers,
            state=deal._game_state,
            # With no secrets, reuse the empty set. A new one for each deal would stay in memory.
            secrets=deal._secrets and deal._secrets.intersection(deal._game_state),
            earlier_events=opening.earlier_events + events,
            previous=Played(opening, actions, seats),
        )
        deal = open_deal(following, deal.standing.rows)
    return deal


def _start(deal: Deal, phase: LoadedPhase) -> None:
    enter_phase(deal, phase)
    phase.start(deal)
    deal.rules.hooks.pinochle_phase_started(deal)


def _go_to_next_turn(deal: Deal) -> None:
    """Pass the phases that are over, until a seat is to act or the deal is finished."""
    while deal._phase_over:
        if not (deal.outcome or deal._verdict):
            deal.rules.hooks.pinochle_phase_ended(deal)
        if deal.outcome or deal._verdict:
            _finish(deal)
            return
        if following := deal._phase.following:
            _start(deal, following)
        else:
            deal.end("played")
    if not begin_turn(deal):
        raise blame.no_legal_action(deal)


def _finish(deal: Deal) -> None:
    """Score the deal if it has an outcome, and announce any winners of the game."""
    mark_finished(deal)
    add_to_log(deal, PhaseStart(None))
    if deal.outcome not in (None, "played") and not deal.ended_by:
        deal.ended_by = deal._phase.owner  # No hook ended it, so the phase did.
    if deal.outcome:
        deal.rules.hooks.pinochle_deal_ended(deal)
        deal.standing = score(deal.rules, deal.standing, deal.rules.hooks.pinochle_tally(deal))
        row = deal.standing.rows[-1]
        for side, lines in enumerate(row.lines):
            _tell_sum(deal, _SCORE, None, side, lines, row.totals[side])
        _tell_payments(deal, row.payments)
    if deal._verdict:
        deal.standing = replace(deal.standing, verdict=deal._verdict)
    deal.standing = pay_for_game(deal.rules.hooks, deal.standing)
    _tell_payments(deal, deal.standing.final_payments)
    verdict = deal.standing.verdict
    text = _SHARE if len(verdict.winners) > 1 else _WIN
    for side in verdict.winners:
        deal.announce("win", text, side=side, name=verdict.reason)


def _tell_payments(deal: Deal, payments: Sequence[Payment]) -> None:
    for name, ledger in deal.standing.ledgers.items():
        for side, total in enumerate(ledger.sides):
            lines = lines_for(payments, name, side)
            if lines and not ledger.is_score:  # The score has been told already.
                _tell_sum(deal, _LEDGER, name, side, lines, total)
        for account, total in ledger.accounts.items():
            if lines := lines_for(payments, name, account):
                text = "{name} for the {account}: {amount} ({lines}), making {total}."
                told = Sentence("ledger_account", text, account=account)
                _tell_sum(deal, told, name, None, lines, total)


def _tell_sum(
    deal: Deal, text: str, name: str | None, side: int | None, lines: tuple[Line, ...], total: int
) -> None:
    kind = "ledger" if name else "score"
    amount = sum([line.points for line in lines])
    event = PendingEvent(
        kind, text, None, amount=amount, name=name, side=side, lines=lines, total=total
    )
    add_to_log(deal, event)

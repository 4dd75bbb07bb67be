"""The loop over phases: deal, let each phase run, and score."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.audit import audit
from pinochle_rules.core.blame import not_performed, raise_from_phase, stuck
from pinochle_rules.core.deal import Deal, Opening, Played
from pinochle_rules.core.log import Note, Start, summary
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.scoring import score
from pinochle_rules.core.tally import Row, Standing


def open_deal(opening: Opening, rows: tuple[Row, ...]) -> Deal:
    """Deal the cards, and run on until someone must act or the deal is finished."""
    rules = opening.rules
    *hands, rest = opening.shuffler.piles(opening.number)
    top = iter(rest)
    first = next(iter(rules.phases))
    deal = Deal(
        rules=rules,
        standing=Standing(opening.scores, opening.target, rows),
        to_act=opening.dealer,
        hands=tuple(hands),
        piles={pile: tuple(islice(top, count)) for pile, count in rules.set_aside.items()},
        meld=((),) * rules.players,
        _opening=opening,
        _phase=first,
        _state=opening.state,
        _game_state=opening.state,
        _secrets=opening.secrets,
    )
    deal.announce("deal", "Deal {amount}: {seat} deals.", deal.dealer, amount=deal.number)
    for seat, hand in enumerate(hands):
        text, others = "{seat} is dealt {cards}.", "{seat} is dealt {count}."
        deal._log = (deal._log, Note("hand", text, seat, hand, to=(seat,), others=others))
    try:
        _start(deal, first)
        _run_on(deal)
    except Exception as error:
        raise_from_phase(rules, deal._phase, error)
    return deal


def next_opening(deal: Deal) -> Opening:
    opening, (actions, events) = deal._opening, summary(deal._log)
    return Opening(
        opening.rules,
        opening.shuffler,
        opening.number + 1,
        deal.rules.hooks.pinochle_next_dealer(deal),
        deal.standing.scores,
        deal.standing.target,
        deal._game_state,
        deal._secrets and deal._secrets.intersection(deal._game_state),
        opening.earlier_events + events,
        Played(opening, actions),
    )


def step(before: Deal, action: Action) -> Deal:
    """The deal after a legal action. `before` is left as it was."""
    deal, rules, phase = before.__copy__(), before.rules, before._phase
    deal._log = (before._log, (before.to_act, action))
    is_vouched_for = phase.name not in rules._foreign
    try:
        if rules._performed or not is_vouched_for:
            _perform(before, deal, action, is_vouched_for)
        else:
            phase.apply(deal, action)
        # Most turns end here. It is what _run_on would do, in fewer calls.
        if is_vouched_for and not deal._phase_over:
            legal: tuple[Any, ...] = tuple(phase.legal_actions(deal))
            deal._legal = legal = rules._screen(legal, deal) if rules._screen else legal
            if legal:
                return deal
        _run_on(deal)
    except Exception as error:
        raise_from_phase(rules, deal._phase, error)
    return deal


def forfeit(before: Deal, seat: int) -> Deal:
    """The deal after `seat` has given up the game. Whoever leads among the rest wins it."""
    deal = before.__copy__()
    deal.announce("forfeit", "{seat} forfeits the game.", seat)
    deal.end_game(deal.standing.leaders(without=deal.rules.side_of(seat)), "forfeit")
    _finish(deal)
    return deal


def _perform(before: Deal, deal: Deal, action: Action, is_vouched_for: bool) -> None:
    hooks, phase = deal.rules.hooks, deal._phase
    if not hooks.pinochle_perform(action, deal):
        if action.verb not in phase.verbs:
            raise not_performed(before, action)
        if is_vouched_for:
            phase.apply(deal, action)
        else:
            _audited(deal, phase.apply, action)
    if "pinochle_after_action" in deal.rules._answered:
        hooks.pinochle_after_action(action, before.to_act, deal)


def _start(deal: Deal, phase: Phase) -> None:
    deal._phase = phase
    deal._log = (deal._log, Start(phase.name))
    deal._phase_over = not phase.verbs
    if phase.name in deal.rules._foreign:
        _audited(deal, phase.start)
    else:
        phase.start(deal)
    deal.rules.hooks.pinochle_phase_started(deal)


def _audited(deal: Deal, method: Callable[..., None], *arguments: Action) -> None:
    before = deal.__copy__()
    method(deal, *arguments)
    audit(before, deal)


def _run_on(deal: Deal) -> None:
    """Pass the phases that are over, and work out the legal actions once for the turn."""
    rules = deal.rules
    while deal._phase_over:
        if not (deal.outcome or deal._verdict):
            rules.hooks.pinochle_phase_ended(deal)
        if deal.outcome or deal._verdict:
            return _finish(deal)
        if following := rules._next_phase.get(deal.phase):
            _start(deal, following)
        else:
            deal.end("played")
    deal._legal = deal.legal_actions()
    if not deal._legal:
        raise stuck(deal)
    return None


def _finish(deal: Deal) -> None:
    deal._finished = True
    deal._legal = ()
    deal._log = (deal._log, Start(None))
    if deal.outcome:
        deal.rules.hooks.pinochle_deal_ended(deal)
        deal.standing = score(deal.rules, deal.standing, deal.rules.hooks.pinochle_tally(deal))
        row = deal.standing.rows[-1]
        for side, lines in enumerate(row.lines):
            parts = "; ".join([f"{line.label}, {line.points}" for line in lines]) or "no score"
            text = f"Score for {{side}}: {{amount}} ({parts}), making {row.totals[side]}."
            deal.announce("score", text, amount=row.points[side], side=side)
    if deal._verdict:
        deal.standing = replace(deal.standing, verdict=deal._verdict)
    verdict = deal.standing.verdict
    for side in verdict.winners:
        text = (
            "The game goes to {side}."
            if len(verdict.winners) == 1
            else "A share of the game goes to {side}."
        )
        deal.announce("win", text, side=side, name=verdict.reason)

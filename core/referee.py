"""The loop over phases: deal, let each phase run, and score."""

from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.audit import audit
from pinochle_rules.core.blame import not_performed, raise_from_phase, stuck
from pinochle_rules.core.deal import Deal, Opening
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.scoring import score


def open_deal(opening: Opening) -> Deal:
    """Deal the cards, and run on until someone must act or the deal is finished."""
    rules = opening.rules
    *hands, rest = opening.shuffler.piles(opening.number)
    top = iter(rest)
    first = next(iter(rules.phases))
    deal = Deal(
        rules=rules,
        standing=opening.standing,
        to_act=opening.dealer,
        hands=tuple(hands),
        piles={pile: tuple(islice(top, count)) for pile, count in rules.set_aside.items()},
        meld=((),) * rules.players,
        _opening=opening,
        _phase=first,
        _state=opening.state,
        _game_state=opening.state,
    )
    deal.announce("deal", "Deal {amount}: {seat} deals.", deal.dealer, amount=deal.number)
    for seat, hand in enumerate(hands):
        text, others = "{seat} is dealt {cards}.", "{seat} is dealt {count}."
        deal.whisper("hand", text, seat, hand, to=(seat,), others=others)
    try:
        _start(deal, first)
        _run_on(deal)
    except Exception as error:
        raise_from_phase(rules, deal._phase, error)
    return deal


def next_opening(deal: Deal) -> Opening:
    opening = deal._opening
    return replace(
        opening,
        number=opening.number + 1,
        dealer=deal.rules.hooks.pinochle_next_dealer(deal),
        standing=deal.standing,
        state=deal._game_state,
        earlier_events=deal._last_seq(),
    )


def step(before: Deal, action: Action) -> Deal:
    """The deal after a legal action. `before` is left as it was."""
    deal = before.__copy__()
    deal._history = (before._history, before.to_act, action)
    try:
        if deal.rules._intercepted:
            _perform(before, deal, action)
        else:
            deal._phase.apply(deal, action)
        _run_on(deal)
    except Exception as error:
        raise_from_phase(deal.rules, deal._phase, error)
    return deal


def forfeit(before: Deal, seat: int) -> Deal:
    """The deal after `seat` has given up the game. Whoever leads among the rest wins it."""
    deal = before.__copy__()
    deal.announce("forfeit", "{seat} forfeits the game.", seat)
    deal.end_game(deal.standing.leaders(without=deal.rules.side_of(seat)), "forfeit")
    _finish(deal)
    return deal


def _perform(before: Deal, deal: Deal, action: Action) -> None:
    hooks, seat = deal.rules.hooks, deal.to_act
    if not hooks.pinochle_perform(action, deal):
        if action.verb not in deal._phase.verbs:
            raise not_performed(before, action)
        _run(deal, deal._phase.apply, action)
    hooks.pinochle_after_action(action, seat, deal)


def _start(deal: Deal, phase: Phase) -> None:
    deal._phase = phase
    deal._phase_over = not phase.verbs
    _run(deal, phase.start)
    deal.rules.hooks.pinochle_phase_started(deal)


def _run(deal: Deal, method: Callable[..., None], *arguments: Action) -> None:
    before = deal.__copy__() if deal._phase.name in deal.rules._foreign else None
    method(deal, *arguments)
    if before is not None:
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
    if rules._intercepted:
        deal._legal = deal.legal_actions()
    else:
        deal._legal = tuple(deal._phase.legal_actions(deal))  # type: ignore[arg-type]
    if not deal._legal:
        raise stuck(deal)
    return None


def _finish(deal: Deal) -> None:
    deal._finished = True
    deal._legal = ()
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

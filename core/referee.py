"""The loop over phases: deal, let each phase run, and score."""

from itertools import islice

from msgspec.structs import replace

from pinochle_rules.core.actions import Action
from pinochle_rules.core.deal import Deal, Opening
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.phases import Phase
from pinochle_rules.core.scoring import score
from pinochle_rules.core.tally import Verdict
from pinochle_rules.core.words import quote, series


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
        raise rules._phase_failed(deal._phase, error)  # noqa: B904 (it sets the cause)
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
            _perform(deal, action)
        else:
            deal._phase.apply(deal, action)
        _run_on(deal)
    except Exception as error:
        raise deal.rules._phase_failed(deal._phase, error)  # noqa: B904 (it sets the cause)
    return deal


def forfeit(before: Deal, seat: int) -> Deal:
    """The deal after `seat` has given up the game. Whoever leads among the rest wins it."""
    deal = before.__copy__()
    deal.announce("forfeit", "{seat} forfeits the game.", seat)
    deal.end_game(deal.standing.leaders(without=deal.rules.side_of(seat)), "forfeit")
    deal.outcome = None
    _finish(deal)
    return deal


def _perform(deal: Deal, action: Action) -> None:
    hooks, seat = deal.rules.hooks, deal.to_act
    if not hooks.pinochle_perform(action, deal):
        if action.verb not in deal._phase.verbs:
            raise _not_performed(deal, action)
        deal._phase.apply(deal, action)
    hooks.pinochle_after_action(action, seat, deal)


def _start(deal: Deal, phase: Phase) -> None:
    deal._phase = phase
    deal._phase_over = not phase.verbs
    phase.start(deal)
    deal.rules.hooks.pinochle_phase_started(deal)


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
        raise _stuck(deal)
    return None


def _finish(deal: Deal) -> None:
    deal._finished = True
    deal._legal = ()
    if deal.outcome:
        deal.standing = score(deal.rules, deal.standing, deal.rules.hooks.pinochle_tally(deal))
        row = deal.standing.rows[-1]
        for side, lines in enumerate(row.lines):
            parts = "; ".join([f"{line.label}, {line.points}" for line in lines]) or "no score"
            text = f"Score for {{side}}: {{amount}} ({parts}), making {row.totals[side]}."
            deal.announce("score", text, amount=row.points[side], side=side)
    if deal._verdict:
        deal.standing = replace(deal.standing, verdict=deal._verdict)
    verdict: Verdict = deal.standing.verdict
    for side in verdict.winners:
        text = (
            "The game goes to {side}."
            if len(verdict.winners) == 1
            else "A share of the game goes to {side}."
        )
        deal.announce("win", text, side=side, name=verdict.reason)


def _not_performed(deal: Deal, action: Action) -> PluginError:
    offering = (
        name
        for name, rules in deal.rules._plugin_by_plugin()
        if action in replace(deal, rules=rules).offered()
    )
    plugin = next(offering, deal.rules.variant)
    return PluginError(
        f"Plugin {quote(plugin)} offers {quote(action)}, and nothing carries it out. "
        "Do that in pinochle_perform, and return True.",
        "not_performed",
        plugin=plugin,
        action=action,
    )


def _stuck(deal: Deal) -> PluginError:
    forbid = deal.rules.hooks.pinochle_forbid
    objecting = {
        getattr(each, "plugin", None) for action in deal.offered() for each in forbid(action, deal)
    }
    names = [plugin.name for plugin in deal.rules.plugins if plugin.name in objecting]
    if not names:
        silent = (
            name
            for name, rules in deal.rules._plugin_by_plugin()
            if not replace(deal, rules=rules).legal_actions()
        )
        names = [next(silent, deal.rules.variant)]
        if names == [deal.rules.variant]:
            names = [deal.rules._owner_of(deal._phase)]
    return PluginError(
        f"Seat {deal.to_act} has no legal action in the phase {quote(deal.phase)}, because of "
        f"{series(map(quote, names))}. A rule must leave a player something to do.",
        "no_legal_action",
        plugin=names[0],
        plugins=tuple(names),
        seat=deal.to_act,
        phase=deal.phase,
    )

"""Cuts positions from seeded games, and writes them down as one seat would."""

import random

from pinochle_rules import Game, Position, bots
from pinochle_rules.variants.common import Melding

DIX = ("exchange", "keep")


def turns_of_a_deal(rules, seed, bot="heuristic"):
    """The view of the seat to act at each turn of a deal, with a copy of the game there."""
    draw = random.Random(seed)
    scores = [draw.randrange(40) * rules.scale for _ in rules.sides]
    game = Game(rules, seed=seed, dealer=draw.randrange(rules.players), scores=scores)
    player = bots.get(bot, seed=seed)
    while not game.sheet and not game.is_over:
        view = game.view(game.to_act)
        yield view, game.copy()
        game.apply(player.choose(view))


def notes_of(game, seat, meld="cards"):
    """The hand that a seat was dealt, and its notes. `meld` is cards, each, names, total, None."""
    notes, events = [], game.events(seat)
    hand = next(x.cards for x in events if (x.type, x.seat) == ("hand", seat))
    told = 0
    for count, turn in enumerate([None, *game.history]):
        if turn and (turn.seat == seat or turn.action.verb not in ("give", "bury")):
            notes.append(f"{turn.seat}: {turn.action}" if turn.action in DIX else str(turn.action))
        view = game.at(count).view(seat)
        notes += _seen(view.events[told:], seat)
        told = len(view.events)
        if meld and Melding.name in game.rules.phases and _is_counted(view, notes):
            others = [each for each in view.seats_in if each != seat]
            notes += [f"{x}: meld {y}" for x in others for y in _melds(view, x, meld)]
    return hand, notes


def _is_counted(view, notes):
    names = [phase.name for phase in view.rules.phases]
    is_past = view.phase in names[names.index(Melding.name) :]
    return is_past and not any(": meld" in each for each in notes)


def _seen(events, seat):
    for event in events:
        cards, is_own = " ".join(event.cards), event.seat == seat
        if event.code in ("trump_turned", "turn_up"):
            yield f"turned {cards}"
        elif event.code in ("take", "take_shown"):
            yield f"{event.name} {cards}"
        elif event.type in ("receive", "draw") and is_own:
            yield f"{event.type} {cards}"
        elif event.code in ("show_last", "buried_shown") and not is_own:
            yield f"shown {cards}"
        elif event.code in ("partner", "secret_partner"):
            yield f"partner {seat if event.seat is None else event.seat}"


def _melds(view, seat, style):
    if style == "each" and view.meld[seat]:
        return [" ".join(each.cards) for each in view.meld[seat]]
    return [_meld(view.rules, view.meld[seat], style)]


def _meld(rules, melds, style):
    if style == "total" or not melds:
        return sum(each.value for each in melds)
    if style == "names":
        return ", ".join(each.name for each in melds)
    return " ".join(Melding.cards_needed(rules, melds))


def position_of(game, seat, meld="cards", seed=1):
    hand, notes = notes_of(game, seat, meld)
    view = game.view(seat)
    table = {"dealer": view.dealer, "scores": view.scores, "seed": seed}
    return Position.from_notes(game.rules, notes, seat=seat, hand=hand, **table)


def known(view):
    """All of a view. The order in which a pass or a widow came is no part of it."""
    whole = view.to_dict()
    whole["events"] = [
        (x.type, x.code, x.phase, x.seat, sorted(x.cards), x.count, x.amount, x.suit, x.name)
        for x in view.events
    ]
    return whole

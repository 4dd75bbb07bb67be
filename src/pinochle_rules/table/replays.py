"""One deal of a finished game, step by step, with every hand open."""

from itertools import takewhile

from pinochle_rules import Deal, Event, Game, PinochleError, Trick
from pinochle_rules.table.messages import Json


def steps(game: Game, number: int) -> Json:
    """The deal as it was dealt, and after each action. `at` counts the game's actions so far."""
    history = game.history
    first = sum(turn.deal < number for turn in history)
    position = game.at(first)
    if position.deal.number != number:
        last = game.deal.number
        words = f"Nobody acted in deal {number}." if 1 <= number <= last else ""
        raise PinochleError(words or f"Give a deal from 1 to {last}, not {number}.", "no_deal")
    events = position.all_events(since=position.view(None).events[0].seq - 1)
    found, told = [_step(position.deal, first, events)], events[-1].seq
    for at, turn in enumerate(takewhile(lambda x: x.deal == number, history[first:]), first + 1):
        before = position.deal
        position.apply(turn.action)
        events = position.all_events(since=told)
        news = [*takewhile(lambda x: x.type != "deal" or x.phase, events)]
        told += len(events)
        is_same = position.deal.number == number
        found.append(_step(position.deal if is_same else _ended(before, news), at, news))
    found[-1]["to_act"] = None
    row = game.sheet[number - 1].to_dict() if number <= len(game.sheet) else None
    final = game.final_payments if number == game.deal.number else ()
    return {"deals": game.deal.number, "steps": found, "row": row, "final_payments": final}


def _step(deal: Deal, at: int, events: list[Event]) -> Json:
    is_won = not deal.trick and any(event.type == "trick" for event in events)
    last = deal.tricks[-1] if is_won else None
    seats, cards = (last.seats, last.cards) if last else (deal.trick_seats, deal.trick)
    return {
        "at": at,
        **{name: getattr(deal, name) for name in ("dealer", "to_act", "bidder", "bid", "trump")},
        "hands": deal.hands,
        "piles": [
            {"name": pile.name, "seat": pile.seat, "cards": cards}
            for pile, cards in deal.piles.items()
            if cards
        ],
        "trick": [{"seat": seat, "card": card} for seat, card in zip(seats, cards, strict=True)],
        "winner": last and last.winner,
        "events": [event.to_dict() for event in events if event.type != "hand"],
    }


def _ended(deal: Deal, events: list[Event]) -> Deal:
    """The next deal starts at once, so the end of this one is pieced together from its events."""
    for event in events:
        if event.type == "trump":
            deal.trump = event.suit
        elif event.type == "play" and event.cards[0] in deal.hand(deal.to_act):
            deal.play(event.cards[0])
        elif event.type == "trick" and event.seat is not None:
            trick = Trick(deal.trick_seats, deal.trick, event.seat, event.amount or 0)
            deal.tricks, deal.trick, deal.trick_seats = (*deal.tricks, trick), (), ()
    return deal

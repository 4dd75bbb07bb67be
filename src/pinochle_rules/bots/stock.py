"""Two-handed play while the stock lasts: build melds, and win a trick when there is one to lay."""

from collections.abc import Sequence

from pinochle_rules import Action, Card
from pinochle_rules.bots.card_values import CardValues, MeldShape
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.seat_state import SeatState

# Weights were tuned by self-play. What a card would have been worth later, in average tricks:
_KEEP_TRUMP, _KEEP_TRUMP_HEIGHT = 0.9, 1.4
_KEEP_MASTER, _KEEP_HEIGHT, _KEEP_COUNTER = 1.0, 0.2, 0.15
# The chance that a meld gets laid, if it is all in hand, and if its cards are yet to come:
_READY, _HOPED = 0.9, 0.5
_URGE = 1.5
"""How hard to try for a trick when there is a meld to lay, and few tricks are left."""
# The chance that a lead is beaten by one who can, and that it is trumped, plus more for a counter:
_BEATEN, _RUFFED, _RUFFED_COUNTER = 0.7, 0.1, 0.2
_FURTHEST = 3
"""A meld that lacks more cards than this is not worth a thought."""


class _MeldChances:
    """The melds that a seat has in hand or in hope, and what it would lose with each card."""

    def __init__(self, state: SeatState, values: CardValues, unseen: int) -> None:
        self.ready = 0.0
        """The worth of the melds that only wait for a trick."""
        self.loss: dict[tuple[Card, bool], float] = {}
        """By card, and by whether it is a copy on the table."""
        # The last card drawn comes too late to be melded.
        draws = (state.stock + 1) // 2 - 1
        miss = 1 - draws / max(unseen.bit_count(), draws, 1)
        concealed = values.mask(state.hand)
        everything = values.mask(state.laid, concealed)
        for shape in values.shapes:
            if (shape.mask & ~everything).bit_count() > _FURTHEST:
                continue
            spent, value = _spent(state, shape) if state.laid else ((), shape.value)
            held = everything
            if spent:
                held = values.mask([card for card in state.laid if card not in spent], concealed)
            lacking, chance = shape.mask & ~held, _HOPED
            if not lacking:
                if not shape.mask & concealed:
                    continue
                chance = _READY if draws else _READY / 2
                self.ready += value
            for card in shape.cards:
                if field := lacking & values.copies[card]:
                    out = (unseen & values.copies[card]).bit_count()
                    chance *= 1 - miss**out if out >= field.bit_count() else 0
            if chance:
                self._charge(shape, value * chance, held & ~shape.mask, spent, values)

    def _charge(
        self, shape: MeldShape, worth: float, spare: int, spent: Sequence[Card], values: CardValues
    ) -> None:
        loss = self.loss
        for card in dict.fromkeys(shape.cards):
            if not spare & values.copies[card]:
                loss[card, False] = loss.get((card, False), 0) + worth
                if card not in spent:
                    loss[card, True] = loss.get((card, True), 0) + worth


def _spent(state: SeatState, shape: MeldShape) -> tuple[Sequence[Card], int]:
    """The cards on the table that may not join a meld, and what it would add."""
    rows, value = state.rules.meld_rows, shape.value
    spent: list[Card] = []
    for meld in state.meld[state.seat]:
        if (row := rows.get(meld.name)) and row.kind == shape.kind:
            upgrade = state.rules.options.get("stock.meld_upgrade")
            if row.value >= shape.value or upgrade == "never":
                spent += meld.cards
            elif upgrade == "difference" and meld.cards[0] in shape.cards:
                value = shape.value - row.value
    return spent, value


def rate_plays(state: SeatState, memory: Memory, plays: Sequence[Action]) -> list[float]:
    """How good each play looks, in average tricks."""
    values = memory.values
    trump, points, unit = values.trump, values.points, values.trick
    seen = state.hand + state.laid + state.laid_by_others + state.aside
    unseen = values.mask(state.rules.deck.cards) & ~values.mask(seen, memory.seen)
    melds = _MeldChances(state, values, unseen)
    tricks_left = (state.stock + 1) // 2
    urge = melds.ready / unit * min(_URGE / (tricks_left + 1), 1)
    winner = state.rules.hooks.pinochle_trick_winner
    miss = state.stock / max(unseen.bit_count(), state.stock, 1)
    theirs = values.mask(state.laid_by_others)

    ratings = []
    for action in plays:
        card = action.cards[0]
        worth = points[card] / unit
        if state.trick:
            wins = float(winner((*state.trick, card), trump) == 1)
            worth += points[state.trick[0]] / unit
        else:
            above = values.above[card]
            topped = 1 if above & theirs else 1 - miss ** (above & unseen).bit_count()
            wins = 1 - _BEATEN * topped
            if card.suit is not trump:
                wins *= max(1 - _RUFFED - _RUFFED_COUNTER * worth, 0)
        later = _KEEP_HEIGHT * values.height[card] + _KEEP_COUNTER * points[card] / unit
        if card.suit is trump:
            later += _KEEP_TRUMP + _KEEP_TRUMP_HEIGHT * values.height[card]
        elif not values.above[card] & (unseen | theirs):
            later += _KEEP_MASTER
        later += melds.loss.get((card, action.stars[0] > 0), 0) / unit
        # Of two copies, the one on the table has scored, and is no secret.
        ratings.append((2 * wins - 1) * worth + wins * urge - later + action.stars[0] / 1000)
    return ratings


def rate_melds(state: SeatState, melds: Sequence[Action]) -> list[float]:
    """The biggest first, and of equals the one that shows the fewest new cards."""
    rows = state.rules.meld_rows
    ratings = [
        (row.value if (row := rows.get(each.name or "")) else 0) - each.stars.count(0) / 100
        for each in melds
    ]
    best = melds[ratings.index(max(ratings))]
    if state.rules.options.get("stock.meld_upgrade") == "full" and state.stock > 8:
        # A marriage that is laid before its run scores as well.
        for place, each in enumerate(melds):
            if {*each.cards} < {*best.cards} and not any(each.stars):
                ratings[place] += max(ratings)
    return ratings

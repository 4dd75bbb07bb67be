"""Which card to play to a trick, once there is nothing more to meld or draw."""

from collections.abc import Sequence

from pinochle_rules import Action, Card, Suit
from pinochle_rules.bots.odds import Odds
from pinochle_rules.bots.seat_state import Memory, SeatState

# Weights are in average tricks, and were tuned by self-play.
# What a card that follows would have been worth later, and what winning is worth by itself:
_KEEP_TRUMP, _KEEP_HEIGHT, _KEEP_MASTER = 0.6, 0.5, 0.6
_HAVING_THE_LEAD = 0.3
# For a lead: the trick, the counter risked, and the chance that a partner saves it.
_WIN, _COUNTER, _RESCUE = 0.25, 0.7, 0.6
_BEFORE_TWIN = 0.3
"""A winner should be cashed before its twin is led, and takes it."""
_LONE_ACE = 1.2
"""But not a lone ace of trump, among three or more. A low lead forces its twin out."""
_WASTE_HEIGHT, _FORCE_RUFF = 0.9, 0.6
"""For a lead that is likely to lose. A master can only lose to a trump, which it draws."""
_LONG_SUIT = 0.7
_DRAW_TRUMP, _SAVE_TRUMP, _SAVE_LAST_TRUMPS = 0.5, 1.4, 1.8


def rate_plays(state: SeatState, memory: Memory, plays: Sequence[Action]) -> list[float]:
    """How good each play looks, in average tricks."""
    rate = _rate_follows if state.trick else _rate_leads
    return rate(state, Odds(state, memory), [action.cards[0] for action in plays])


def _rate_follows(state: SeatState, odds: Odds, cards: Sequence[Card]) -> list[float]:
    values, trick = odds.values, state.trick
    trump, points, unit = values.trump, values.points, values.trick
    winner, led = state.rules.hooks.pinochle_trick_winner, trick[0].suit
    at_stake = sum(map(points.__getitem__, trick)) / unit + _HAVING_THE_LEAD
    at_stake += (len(odds.allies) + len(odds.opponents)) / len(state.seats_in)
    ratings, chances = [], dict[int, float]()
    for card in cards:
        place = winner((*trick, card), trump)
        if place == len(trick):
            ours = 1 - odds.beaten(card, led, odds.opponents)
        elif place in chances:
            ours = chances[place]
        elif state.trick_seats[place] in state.allies:
            ours = chances[place] = 1 - odds.beaten(trick[place], led, odds.opponents)
        else:
            ours = chances[place] = odds.beaten(trick[place], led, odds.allies)
        later = _KEEP_HEIGHT * values.height[card] + _KEEP_TRUMP * (card.suit is trump)
        if not values.above[card] & odds.loose:
            later += _KEEP_MASTER
        ratings.append((2 * ours - 1) * (at_stake + points[card] / unit) - later)
    return ratings


def _rate_leads(state: SeatState, odds: Odds, cards: Sequence[Card]) -> list[float]:
    values = odds.values
    trump, suits = values.trump, list[Suit | None]([card.suit for card in state.hand])
    theirs = odds.trumps_against()
    # Whoever has the longer trumps draws the others', which would ruff their winners.
    are_out = theirs > 0.3
    draws = are_out and suits.count(trump) > theirs / len(odds.opponents) + 0.5
    ratings = []
    for card in cards:
        suit = card.suit
        lost = odds.beaten(card, suit, odds.opponents)
        ours = 1 - lost
        if lost > 0.5:
            ours += lost * _RESCUE * odds.beaten(card, suit, odds.allies)
        rating = (2 * ours - 1) * (_WIN + _COUNTER * values.points[card] / values.trick)
        if lost > 0.5:
            rating += _FORCE_RUFF * odds.is_master(card) - _WASTE_HEIGHT * values.height[card]
        elif values.copies[card] & odds.loose:
            is_lone_ace = suit is trump and not values.depth[card] and state.hand.count(card) == 1
            rating += -_LONE_ACE if is_lone_ace and len(state.seats_in) > 2 else _BEFORE_TWIN
        if suit is not trump:
            rating += _LONG_SUIT * suits.count(suit) / (len(suits) or 1)
        elif draws:
            rating += _DRAW_TRUMP * lost
        else:
            rating -= _SAVE_TRUMP + _SAVE_LAST_TRUMPS * (not are_out)
        ratings.append(rating)
    return ratings

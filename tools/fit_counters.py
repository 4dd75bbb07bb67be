"""Fits the weights in bots/counters.py, by least squares, to self-play at every table.

Usage: python tools/fit_counters.py [DEALS]

Rules of thumb alone play, so no deal is conceded, and the poor hands are counted too.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy
from survey_bots import tables

from pinochle_rules import Game, Rules
from pinochle_rules.bots.advice import advice, advisers_at
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.counters import WEIGHTS, card_features, table_features
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import offer_of
from pinochle_rules.bots.seat_state import SeatState


def play(rules, seed):
    """The first deal, and the cards that each seat had before the bidder parted with any."""
    game, heuristics, hands, discards = Game(rules, seed=seed), Heuristics(), None, Counter()
    advisers = advisers_at(rules)
    while not game.sheet:
        deal, actions = game.deal, game.legal_actions()
        offer = offer_of(actions, deal.to_act == deal.bidder)
        ranked = heuristics.ranked(SeatState.of_deal(deal, deal.to_act), offer)
        action = ranked[0] if ranked else advice(advisers, game.view(deal.to_act), actions[0])
        action = action or actions[0]
        is_discard = action.verb in ("give", "bury") and deal.to_act == deal.bidder
        discards[action.verb] += is_discard
        if hands is None and (is_discard or action.verb == "play"):
            hands = deal.hands
        game.apply(action)
    return game.sheet[0].tally, hands, discards


def cases(deals, table):
    rules, found = Rules.load(table), []
    for number in range(deals):
        tally, hands, discards = play(rules, f"fit/{number}")
        if tally.outcome == "played":
            values, team = card_values(rules, tally.trump), tally.team_of(tally.bidding_side)
            seats = [seat for side in team for seat in rules.sides[side]]
            features = Counter(
                table_features(values, len(seats), discards["bury"], discards["give"])
            )
            for seat in seats:
                for card in hands[seat]:
                    features.update(card_features(values, card, seat == tally.bidder))
            share = (sum(tally.counters[side] for side in team) + tally.buried) / values.counters
            found.append([*(features[name] for name in WEIGHTS), share, rules.hand_size])
    return numpy.array(found)


def main(deals="1000"):
    with ProcessPoolExecutor() as pool:
        by_table = dict(
            zip(tables(), pool.map(partial(cases, int(deals)), tables().values()), strict=True)
        )
    every = numpy.concatenate([*by_table.values()])
    weights = numpy.linalg.lstsq(every[:, :-2], every[:, -2])[0]
    for name, rows in {**by_table, "all": every}.items():
        errors = rows[:, -2] - rows[:, :-2] @ weights
        luck = (errors * rows[:, -1] ** 0.5).std()
        print(f"{name:24} off by {errors.mean():+.3f}, luck {luck:.2f}")
    print({name: round(float(weight), 2) for name, weight in zip(WEIGHTS, weights, strict=True)})


if __name__ == "__main__":
    main(*sys.argv[1:])

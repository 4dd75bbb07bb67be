"""Plants one blunder in each of many deals, and counts how the review ranks it.

Usage: python tools/plant_blunders.py [DEALS [SEED]]

`search` plays the seat that blunders, and `heuristic` the rest. Each kind of blunder is found by a
rule of its own, with no help from samples. DEALS is how many to play of each kind.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from time import process_time

from pinochle_rules import Game, Rules, bots
from pinochle_rules.review.reviewing import review


def overbid(view, usual):
    """A bid of 15 over the lowest, with a hand that should pass."""
    bids = [each for each in view.legal_actions if each.verb == "bid"]
    return bids[15] if usual == "pass" and len(bids) > 15 else None


def short_trump(view, usual):
    """The shortest suit is named trump."""
    suits = [card.suit for card in view.hand]
    worst = min(view.legal_actions, key=lambda each: suits.count(each.suit))
    return worst if usual.verb == "trump" and worst != usual else None


def broken_meld(view, usual):
    """The bidder parts with the card that costs the most meld, and at least 4."""
    if usual.verb not in ("give", "bury") or view.seat != view.bidder:
        return None
    trump = view.trump or max("SHDC", key=[card.suit for card in view.hand].count)

    def meld_without(action):
        rest = [*view.hand]
        rest.remove(action.card)
        return view.rules.count_meld(rest, trump).total

    worst = min(view.legal_actions, key=meld_without)
    return worst if meld_without(worst) <= meld_without(usual) - 4 else None


def missed_meld(view, usual):
    """A meld of 4 or more is not laid, at the last chance or near it."""
    melds = [each.points or 0 for each in view.choices]
    return "draw" if usual.verb == "meld" and max(melds) >= 4 and len(view.tricks) > 9 else None


def thrown_counter(view, usual):
    """The last to play gives a counter to an opponent's trick, and could have given none."""
    rules, trick = view.rules, [each.card for each in view.trick]
    if usual.verb != "play" or len(trick) < len(view.seats_in) - 1:
        return None
    for action in view.legal_actions if not rules.count_points([usual.card]) else ():
        place = rules.trick_winner([*trick, action.card], view.trump)
        is_lost = place < len(trick) and view.trick[place].seat not in view.allies
        if is_lost and rules.count_points([action.card]):
            return action
    return None


KINDS = {
    overbid: ("four_partnership", "three_player"),
    short_trump: ("four_partnership", "three_player"),
    broken_meld: ("four_partnership", "three_player"),
    missed_meld: ("two_player",),
    thrown_counter: ("four_partnership", "three_player"),
}


def with_blunder(rules, seed, seat, kind, player):
    """A deal, and after how many actions its blunder came, if there was a chance for one."""
    game, others, at = Game(rules, seed=seed), bots.get("heuristic", seed=seed), None
    while not game.sheet:
        view = game.view(game.to_act)
        usual = others.choose(view)
        if view.seat == seat and at is None and (blunder := kind(view, usual)):
            at = game.revision
            game.apply(blunder)
        else:
            game.apply(player.choose(view) if view.seat == seat else usual)
    return game, at


def trial(kind, seed, number):
    rules = Rules.load(KINDS[kind][number % len(KINDS[kind])])
    seat = number // 2 % rules.players
    for attempt in count():
        play = partial(with_blunder, rules, f"{seed}/{number}/{attempt}", seat, kind)
        if play(bots.get("heuristic", seed=seed))[1] is not None:  # It is quick to look first.
            game, at = play(bots.get("search", seed=seed))
            if at is not None:
                break
    start = process_time()
    result = review(game, seat, workers=1)
    planted = [
        x.decision.at <= at < x.decision.at + len(x.decision.chosen) for x in result.mistakes
    ]
    own = [x.finding.cost for x, y in zip(result.mistakes, planted, strict=True) if not y]
    return any(planted), any(planted[:1]), own, result.judged[seat] - 1, process_time() - start


def main(deals="12", seed="2027"):
    print("| Blunder | Listed | Ranked first |\n| --- | --- | --- |")
    every = []
    with ProcessPoolExecutor() as pool:
        for kind in KINDS:
            trials = [*pool.map(partial(trial, kind, seed), range(int(deals)))]
            listed, first = (sum(each[place] for each in trials) for place in (0, 1))
            print(f"| {kind.__doc__} | {listed} of {deals} | {first} |", flush=True)
            every += trials
    _, _, costs, choices, seconds = zip(*every, strict=True)
    own = sorted(cost for each in costs for cost in each)
    print(f"Of search's own {sum(choices)} choices, {len(own)} are called mistakes.")
    if own:
        print(f"Their median cost is {own[len(own) // 2]:.1f}, and the most is {own[-1]:.1f}.")
    print(f"A review took {sum(seconds) / len(seconds):.1f} s, and at most {max(seconds):.1f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])

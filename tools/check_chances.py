"""Holds the chances of `bots.appraise` against deals that `heuristic` plays out.

In each deal the first to call is given the lowest bid, and names the suit with the best chances.
Every bid that had a chance of 5 to 95% is then a forecast, which comes true if the deal's meld and
counters would have made that bid.

Usage: python tools/check_chances.py [DEALS] [TABLE ...]
"""

import sys
from collections import defaultdict
from statistics import fmean, stdev

from pinochle_rules import Game, Rules, Standing, bots
from pinochle_rules.questions import most_reachable

TABLES = [
    "three_player",
    "binokel",
    "binokel_pairs",
    "double_deck",
    "four_cutthroat",
    "five_called_partner",
    "four_partnership",
    "four_classic",
    "four_no_pass",
]
BANDS = 5


def forecasts(rules: Rules, seed: int) -> list[tuple[float, bool]]:
    game, bot = Game(rules, seed=seed), bots.get("heuristic", seed=seed)
    bidder = game.to_act
    appraisals = bots.appraise(rules, game.view(bidder).hand)
    best = max(appraisals, key=lambda each: sum(each.chances.values()))
    trump = f"trump {best.trump or 'none'}"
    while game.to_act is not None and not game.sheet:
        view = game.view(game.to_act)
        bids = [each for each in view.legal_actions if each.verb == "bid"]
        plays = [each for each in view.legal_actions if each.verb == "play"]
        if view.phase == "auction":
            game.apply(bids[0] if bids and view.seat == bidder else "pass")
        elif trump in view.legal_actions:
            game.apply(trump)
        else:
            action = bot.choose(view)
            # A hand that would be conceded is played out too, as it is part of the chance.
            game.apply(plays[0] if plays and action not in plays else action)
    tally = game.sheet[0].tally.replace(declared=())  # After a challenge, no reach is given.
    start = Standing((0,) * len(rules.sides), rules.goal.target, ledgers=rules.ledgers)
    reach = most_reachable(rules, tally, start) or 0
    return [(chance, bid <= reach) for bid, chance in best.chances.items() if 0.05 < chance < 0.95]


def report(table: str, deals: int) -> None:
    rules = Rules.load(table)
    by_deal = [each for seed in range(deals) if (each := forecasts(rules, seed))]
    bands = defaultdict[int, list[tuple[float, bool]]](list)
    for deal in by_deal:
        for chance, was_made in deal:
            bands[int(chance * BANDS)].append((chance, was_made))
    cells = [
        f"{fmean(x for x, _ in band):.0%} -> {fmean(x for _, x in band):.0%}"
        for _, band in sorted(bands.items())
    ]
    # The forecasts of one deal share its luck, so the interval goes by deals.
    gaps = [fmean(was_made - chance for chance, was_made in deal) for deal in by_deal]
    error = 1.96 * stdev(gaps) / len(gaps) ** 0.5
    print(f"{table:20} {' | '.join(cells)} | made less said {fmean(gaps):+.1%} ± {error:.1%}")


if __name__ == "__main__":
    for name in sys.argv[2:] or TABLES:
        report(name, int(sys.argv[1]) if sys.argv[1:] else 1000)

"""What each job costs at ten times its usual size."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, count
from operator import attrgetter
from pathlib import Path
from random import Random

from pinochle_rules import Game, Rules, ScoreSheet, View
from timing import Figure, endless, play, ratios, rounds, seconds_each

Job = Callable[[], object]


def ten_times(repeats: int) -> Iterator[Figure]:
    """A job at ten times its usual size, to the usual. 10 is in step, and the aim allows a fifth"""
    with tempfile.TemporaryDirectory() as folder:
        for name, make, usual in [
            ("loading rules with {} custom melds", _loading_melds, 10),
            ("loading a chain of {} files", partial(_loading_chain, Path(folder)), 3),
            ("counting a hand under {} custom melds", _counting_melds, 10),
            ("counting a hand of {} cards", _counting_cards, 12),
            ("a deal of {} cards", partial(_dealing, "four_partnership"), 48),
            ("a two-handed deal of {} cards", partial(_dealing, "two_player"), 48),
            ("saving a record of {} deals", lambda deals: _game(deals).dumps, 10),
            ("loading a record of {} deals", lambda x: partial(Game.loads, _game(x).dumps()), 10),
            ("loading a sheet of {} rows", _loading_sheet, 30),
            ("loading a sheet of {} rows with a ledger", _loading_stakes, 30),
            ("inserting a row before {}", _inserting, 30),
            ("a deal of {} cards with a called partner", _calling, 80),
            ("the history of {} deals", lambda deals: _fresh(deals, attrgetter("history")), 10),
            ("going back halfway through {} deals", _going_back, 10),
            ("the DataFrame rows of {} deals", lambda deals: _game(deals).to_rows, 10),
            ("drawing a game of {} deals", lambda deals: _game(deals)._repr_html_, 10),
            ("sending and loading a view after {} deals", _sending, 10),
        ]:
            jobs = {"usual": make(usual), "large": make(10 * usual)}
            times = rounds({size: partial(_seconds, job) for size, job in jobs.items()}, repeats)
            label = f"{name.format(10 * usual)}, to {usual}"
            yield Figure(label, ratios(times["large"], times["usual"]), 12)


def _seconds(job: Job, _: int) -> float:
    def once() -> int:
        job()
        return 1

    return seconds_each(once, 3)


def _with_melds(melds: int) -> dict[str, object]:
    """Melds of three cards, five to a kind."""
    hands = Random(0).sample([*combinations(Rules.load("two_player").deck.distinct, 3)], melds)
    custom = {
        f"meld_{n}": {"kind": f"kind_{n // 5}", "value": 1 + n % 7, "cards": " ".join(cards)}
        for n, cards in enumerate(hands)
    }
    return {"variant": "four_partnership", "meld": {"custom": custom}}


def _loading_melds(melds: int) -> Job:
    return partial(Rules.from_toml, Rules.from_dict(_with_melds(melds)).to_toml())


def _loading_chain(folder: Path, files: int) -> Job:
    for number in range(files):
        parent = f"{number - 1}.toml" if number else "four_partnership"
        (folder / f"{number}.toml").write_text(f'extends = "{parent}"\ngame.target = {number + 1}')
    return partial(Rules.load, folder / f"{files - 1}.toml")


def _counting(rules: Rules) -> Job:
    """New hands each time, so that the counter remembers no more than it would in play."""
    random = Random(0)
    hands = (random.sample(rules.deck.cards, rules.hand_size) for _ in count())
    return lambda: [rules.count_meld(next(hands), "S") for _ in range(50)]


def _counting_melds(melds: int) -> Job:
    return _counting(Rules.from_dict(_with_melds(melds)))


def _counting_cards(cards: int) -> Job:
    return _counting(
        Rules.from_dict({"variant": "four_partnership", "deck": {"copies": cards // 6}})
    )


def _dealing(variant: str, cards: int) -> Job:
    table = {"variant": variant, "deck": {"copies": cards // 24}, "game": {"max_deals": 1}}
    return partial(play, Rules.from_dict(table), Random(0))


def _game(deals: int) -> Game:
    game, random = Game(endless("four_partnership", deals), seed=0), Random(0)
    while not game.is_over:
        game.apply(random.choice(game.legal_actions()))
    return game


def _sheet(rows: int, *plugins: str) -> ScoreSheet:
    table = endless("four_partnership", rows + 1).to_dict()
    sheet = ScoreSheet(Rules.from_dict(table, plugins=plugins))
    for _ in range(rows):
        sheet.add(bidder=0, bid=28, meld=[12, 6], counters=[17, 8])
    return sheet


def _loading_sheet(rows: int) -> Job:
    return partial(ScoreSheet.loads, _sheet(rows).dumps())


def _loading_stakes(rows: int) -> Job:
    return partial(ScoreSheet.loads, _sheet(rows, "bid_stakes", "game_stakes").dumps())


def _inserting(rows: int) -> Job:
    sheet = _sheet(rows)
    return lambda: sheet.copy().insert(1, bidder=1, bid=25, outcome="conceded")


def _calling(cards: int) -> Job:
    """The deck may have 32 copies, so the larger one has more ranks too."""
    ranks = "A T K Q J" if cards <= 640 else "A T K Q J 9 8 7"
    deck = {"ranks": ranks, "copies": cards // (4 * len(ranks.split()))}
    table = {"extends": "five_called_partner", "deck": deck, "game": {"max_deals": 1}}
    return partial(play, Rules.from_dict(table), Random(0))


def _fresh(deals: int, ask: Callable[[Game], object]) -> Job:
    game = _game(deals)
    return lambda: ask(game.copy())


def _going_back(deals: int) -> Job:
    half = len(_game(deals).history) // 2
    return _fresh(deals, lambda game: game.at(half))


def _sending(deals: int) -> Job:
    return _fresh(deals, lambda game: View.loads(game.view(0).dumps(), rules=game.rules))

"""What each job costs at ten times its usual size."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, count
from pathlib import Path
from random import Random

from pinochle_rules import Game, Rules, ScoreSheet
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


def _loading_sheet(rows: int) -> Job:
    sheet = ScoreSheet(endless("four_partnership", rows))
    for _ in range(rows):
        sheet.add(bidder=0, bid=28, meld=[12, 6], counters=[17, 8])
    return partial(ScoreSheet.loads, sheet.dumps())

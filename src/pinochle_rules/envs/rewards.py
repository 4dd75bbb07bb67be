"""What a side earns, for every environment."""

from collections.abc import Iterable

from pinochle_rules import Game, Row


def for_points(game: Game, rows: Iterable[Row]) -> list[float]:
    """For each seat, its side's points in these deals, less the mean of the other sides'."""
    others = len(game.rules.sides) - 1
    earned = [0.0 for _ in game.rules.sides]
    for row in rows:
        for side, points in enumerate(row.points):
            earned[side] += points - (sum(row.points) - points) / others
    return [earned[game.rules.side_of(seat)] for seat in range(game.rules.players)]


def for_winning(game: Game) -> list[float]:
    """For each seat, 1 if it has won and -1 if it has lost. A game that is cut short gives 0."""
    seats = range(game.rules.players)
    if not game.winners or is_cut_short(game):
        return [0.0 for _ in seats]
    return [1.0 if game.rules.side_of(seat) in game.winners else -1.0 for seat in seats]


def is_cut_short(game: Game) -> bool:
    return game.end_reason == "max_deals" and game.target is not None

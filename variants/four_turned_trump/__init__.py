"""The game with no auction, and the turned card that is its own."""

from pinochle_rules.variants.four_turned_trump.turning import TurnTrump

__all__ = ["TurnTrump"]

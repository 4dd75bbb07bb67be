"""The three-handed game, and the widow that is its own."""

from pinochle_rules.variants.three_player.widow import WIDOW, Bury, TakeWidow, Widow

__all__ = ["WIDOW", "Bury", "TakeWidow", "Widow"]

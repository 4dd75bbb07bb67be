"""The four-handed game, and the pass that is its own."""

from pinochle_rules.variants.four_partnership.passing import Passing

__all__ = ["Passing"]

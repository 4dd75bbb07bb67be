"""The two-handed game, and the stock and the meld on the table that are its own."""

from pinochle_rules.variants.two_player.stock import STOCK, TURNED, Stock
from pinochle_rules.variants.two_player.table import table_of

__all__ = ["STOCK", "TURNED", "Stock", "table_of"]

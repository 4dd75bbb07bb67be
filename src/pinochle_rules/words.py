"""The helpers that the built-in rules word their messages with, for plugins and apps to share."""

from pinochle_rules.core.text.name_spelling import respell
from pinochle_rules.core.text.phrases import printable, series, so_many, suggest

__all__ = ["printable", "respell", "series", "so_many", "suggest"]

"""Players for empty seats. A bot sees only its view, and its seed fixes its choices."""

from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.registry import available, get
from pinochle_rules.bots.worth import Worth

__all__ = ["Bot", "Worth", "available", "get"]

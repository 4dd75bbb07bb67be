"""Players for empty seats. A bot sees only its view, and its seed fixes its choices."""

from pinochle_rules import PinochleError
from pinochle_rules.bots.base import Bot, RandomBot
from pinochle_rules.bots.heuristic import HeuristicBot
from pinochle_rules.words import suggest

__all__ = ["Bot", "available", "get"]

_BOTS: dict[str, type[Bot]] = {"random": RandomBot, "heuristic": HeuristicBot}


def get(name: str, *, seed: int | str | None = None) -> Bot:
    """A new bot of the kind named."""
    if name not in _BOTS:
        message = f"There is no bot {name!r}. {suggest(name, _BOTS)}"
        raise PinochleError(message, "unknown_bot", name=name)
    return _BOTS[name](seed)


def available() -> dict[str, str]:
    """Each bot's name, and how it plays."""
    return {name: bot.__doc__ or "" for name, bot in _BOTS.items()}

"""A side that falls far enough behind ends the game."""

from dataclasses import dataclass

from pinochle_rules import Standing, Verdict, hookimpl


@dataclass(frozen=True)
class Options:
    at: int = -150
    """A total this low ends the game."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    return f"A side at or below {options.at} ends the game, and the highest total wins."


# Both go first, so that no other rule moves the target or names a winner once this has ended it.
@hookimpl(tryfirst=True)
def pinochle_target(standing: Standing, options: Options) -> int | None:
    return standing.target if min(standing.scores) <= options.at else None


@hookimpl(tryfirst=True)
def pinochle_verdict(standing: Standing, options: Options) -> Verdict | None:
    return Verdict(standing.leaders()) if min(standing.scores) <= options.at else None

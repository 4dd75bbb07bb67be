"""When two sides reach the target together, it rises.

It rises by `by`, and again as often as it takes to leave at most one side with it. A side that
still has it can then win.

It is refused in a game with no target.
"""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Rules, Standing, Total, hookimpl

part = "ending"
keywords = ("both out",)


@dataclass(frozen=True)
class Options:
    by: Annotated[Total, Meta(ge=1)] = 25
    """How much the target rises."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    return (
        f"When two sides have the target together, it rises by {options.by}, and again until at "
        "most one has it."
    )


@hookimpl
def pinochle_check_rules(rules: Rules) -> None:
    if rules.goal.target is None:
        raise rules.error(
            ": raise_target needs a target. Give one, or switch it off.", "game.target"
        )


@hookimpl
def pinochle_target(standing: Standing, options: Options) -> int | None:
    target = standing.target or 0
    over = sorted(standing.scores)[-2] - target
    return target + (over // options.by + 1) * options.by if over >= 0 else None

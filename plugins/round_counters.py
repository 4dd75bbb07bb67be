"""Each side's counters are rounded to tens.

Buried and pooled counters are added in before the rounding. The bid is tested on the rounded
figure, unless `exact_bid` is on.

On a score sheet: enter the counters as they were taken, and the sheet rounds them.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from pinochle_rules import Rules, hookimpl

part = "score"
keywords = ("points", "nearest")


@dataclass(frozen=True)
class Options:
    up_from: Annotated[int, Meta(ge=1, le=10)] = 7
    """A last digit this high rounds up.

    With 7, counters of 86 score 80, and 87 score 90. With 10, they always round down.
    """


@hookimpl
def pinochle_describe(options: Options) -> str:
    return f"Each side's counters are rounded to tens, upward from {options.up_from}."


@hookimpl
def pinochle_warnings(rules: Rules) -> dict[str, str] | None:
    total = rules.all_counters()
    words = f"rounds to tens, and a deal has only {total} in counters. Switch it off."
    return {"plugins.round_counters": words} if total < 100 else None


@hookimpl(wrapper=True)
def pinochle_side_counters(options: Options) -> Generator[None, int, int]:
    tens, rest = divmod((yield), 10)
    return 10 * (tens + 1 if rest >= options.up_from else tens)

"""With spades trump, the bidder's side wins or loses double.

The other sides' scores are not doubled, and neither is any bonus or penalty.

On a score sheet: give `trump` for every deal in which it was named, or `trump="none"` if the
bidder named no trump.
"""

from dataclasses import dataclass

from pinochle_rules import Rules, Sentence, Suit, Tally, hookimpl
from pinochle_rules.plugins._contracts import lacks_trump

fits = ("auction",)
part = "score"


@dataclass(frozen=True)
class Options:
    concession: bool = True
    """Whether a concession is doubled too."""


@hookimpl
def pinochle_describe(options: Options) -> str:
    unless = "" if options.concession else ", unless it concedes"
    return f"With spades trump, the bidder's side wins or loses double{unless}."


@hookimpl
def pinochle_multiplier(tally: Tally, side: int, options: Options) -> tuple[str, int] | None:
    if side == tally.bidding_side and tally.trump is Suit.SPADES and _may_double(tally, options):
        return Sentence("doubled_for_spades", "doubled for spades"), 2
    return None


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules, options: Options) -> str | None:
    if _may_double(tally, options) and lacks_trump(rules, tally):
        return Sentence("needs_trump", "spades count double, so give the trump")
    return None


def _may_double(tally: Tally, options: Options) -> bool:
    return options.concession or tally.outcome != "conceded"

"""Each other side pays for named melds, in a ledger.

Only meld that is scored is paid for, so a side that is set or loses its meld collects nothing. A
ledger is a second account for each side, beside the score.

It is refused where partners play with `scoring.save_meld = "own_trick"`, as a side may then lose
only some of its melds, and a score does not say which.

On a score sheet: name each side's melds, as in `melds=[["run"], []]`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pinochle_rules import Ledger, Name, Payment, Row, Rules, Sentence, Standing, hookimpl
from pinochle_rules.plugins._stakes import PaidBy, Stake, collect, need_name
from pinochle_rules.variants.common import melds_scored
from pinochle_rules.words import series, suggest

part = "stakes"
keywords = ("chips", "money", "checks", "stars")


@dataclass(frozen=True)
class Options:
    ledger: Name = "stakes"
    """The ledger that is paid into.

    Its name is one word of your choosing. Rules for stakes share a ledger if they name the same
    one.
    """
    melds: Mapping[Name, Stake] = field(default_factory=lambda: {"run": 1})
    """What each meld is paid, by name.

    An example is `{ run = 2, aces = 1 }`. A name that is not a meld is refused.
    """
    paid_by: PaidBy = "others"
    """Whether the other sides pay, as with chips, or the winner just gains, as with stars.

    - `"others"`: each other side pays that much, even one that sits out.
    - `"nobody"`: the side with the meld gains that much once, and nobody pays.
    """


@hookimpl
def pinochle_describe(rules: Rules, options: Options) -> str:
    paid = series(f"{rules.words.name(name)} {stake}" for name, stake in options.melds.items())
    who = "each other side pays" if options.paid_by == "others" else "its side gains"
    return f"For meld that is scored, {who} {options.ledger}: {paid or 'none'}."


@hookimpl
def pinochle_ledgers(rules: Rules, options: Options) -> dict[str, Ledger]:
    name = need_name(rules, options.ledger, "plugins.meld_stakes.ledger")
    return {name: Ledger(is_zero_sum=options.paid_by == "others")}


@hookimpl
def pinochle_check_rules(rules: Rules, options: Options) -> None:
    if "unsaved_meld" in rules.all_facts:
        words = ': meld_stakes cannot tell which partner\'s melds were lost. Set it to "trick".'
        raise rules.error(words, "scoring.save_meld")
    known = rules.hooks.pinochle_meld_rows()
    for name in options.melds:
        if name not in known:
            words = f"is not a meld. {suggest(name, rules.meld_rows)}"
            raise rules.error(words, f"plugins.meld_stakes.melds.{name}", code="unknown_meld")


@hookimpl
def pinochle_payments(
    row: Row, standing: Standing, rules: Rules, options: Options
) -> list[Payment]:
    payments = []
    for side, names in enumerate(melds_scored(rules, row, standing)):
        for name in [name for name in names if name in options.melds]:
            label = Sentence("stake_for_meld", rules.words.name(name), name=name)
            stake = options.melds[name]
            payments += collect(rules, options.ledger, label, stake, [side], options.paid_by)
    return payments

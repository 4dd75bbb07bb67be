"""The keys of `[rule.NAME]`."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pinochle_rules import Name

Amount: TypeAlias = int | float | str
Ending: TypeAlias = Literal["set", "failed", "conceded", "made", "thrown_in", "redeal", "stopped"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """A sentence, a condition and one effect."""

    says: str
    """The rule in your own words. The printed rules, a score's line and a refusal tell it."""
    when: str | bool | None = None
    """The condition. If it is left out, the rule always applies."""

    add: Amount | None = None
    """Adds this to a side's score, or takes it away if it is negative. It is never multiplied."""
    times: Amount | None = None
    """Multiplies what a side wins or loses by this whole number."""
    score: Amount | None = None
    """A side scores this, in place of the usual."""
    lose: Literal["meld", "counters"] | None = None
    """A side's meld, or its counters, count as none."""
    result: Literal["made", "set"] | None = None
    """A bid that was played out is made, or set, whatever the count."""
    pay: Amount | None = None
    """A side pays this in a ledger, or is paid if it is negative."""
    win: Literal[True] | None = None
    """A side wins the game."""
    forbid: str | None = None
    """Bars a verb, such as concede, or one action, such as bid 40."""
    offer: Name | None = None
    """A word that a player may say once in a deal."""
    end: Ending | None = None
    """Ends the deal in this way. After a redeal, the same player deals again."""
    ask: Literal["side", "seat", "flag", "number", "by_side"] | None = None
    """Asks the score keeper for something. Other rules read the answer by this rule's name."""

    at: Name | None = None
    """The moment: meld for just after the meld, first_lead, a phase, or before and a phase."""
    then: Ending | Literal["played"] | None = None
    """How the deal ends when the word is said. With played, it must be played out."""
    ledger: Name | None = None
    """The ledger that is paid in. By default it is stakes."""
    to: Name | None = None
    """Who is paid: others, which is the default, bidder, nobody, or an account such as a pot."""
    counted: bool | None = None
    """Whether a deal is still counted if the score keeper gives an answer. By default it is."""

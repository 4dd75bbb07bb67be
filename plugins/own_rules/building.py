"""Builds a rule from its keys. The loader of rules files imports this only for a file with one."""

from dataclasses import fields

from pinochle_rules.plugins.own_rules.asking import Ask
from pinochle_rules.plugins.own_rules.declaring import End, Offer
from pinochle_rules.plugins.own_rules.forbidding import Forbid
from pinochle_rules.plugins.own_rules.losing import Lose
from pinochle_rules.plugins.own_rules.mistakes import LONGEST, Mistake
from pinochle_rules.plugins.own_rules.options import Options
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.scoring import Add, Pay, Result, Score, Times, Win
from pinochle_rules.words import printable, series

__all__ = ["EFFECTS", "Mistake", "Options", "build"]

EFFECTS = {
    x.effect: x for x in (Add, Times, Score, Lose, Result, Pay, Win, Forbid, Offer, End, Ask)
}


def build(name: str, options: Options) -> OwnRule:
    if not (name.replace("_", "").isalnum() and len(name) <= 60):
        raise Mistake(None, "needs a name of up to 60 letters, digits and _. Rename it.")
    says = " ".join(options.says.split())
    if not 0 < len(says) <= LONGEST or printable(says) != says:
        raise Mistake("says", f"must be from 1 to {LONGEST} characters that can be printed.")
    given = [x.name for x in fields(options) if getattr(options, x.name) is not None]
    effects = [key for key in given if key in EFFECTS]
    if not effects:
        raise Mistake(None, f"has no effect. Give it one of {series(EFFECTS, 'or')}.")
    if len(effects) > 1:
        mend = "Keep one, and give the other a rule of its own."
        if {*effects} == {"offer", "end"}:
            mend = "For a word that ends the deal, write then in place of end."
        raise Mistake(effects[1], f"is a second effect, beside {effects[0]}. {mend}")
    kind = EFFECTS[effects[0]]
    for key in given:
        if key not in ("says", "when", kind.effect, *kind.more_keys):
            homes = series((x.effect for x in EFFECTS.values() if key in x.more_keys), "or")
            raise Mistake(key, f"goes only with {homes}. Take it out.")
    return kind(name, options)

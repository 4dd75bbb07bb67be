"""Works out whose ending a row was, if the score keeper does not say."""

from collections.abc import Iterable

from pinochle_rules.core.declarations.calling import binding_call
from pinochle_rules.core.declarations.ending import has_trump
from pinochle_rules.core.declarations.moments import lacks_word
from pinochle_rules.core.declarations.rows import why_not_so
from pinochle_rules.core.errors import Refusal
from pinochle_rules.core.hookspecs import ACTING
from pinochle_rules.core.scoring import with_teams
from pinochle_rules.core.tally import Standing, Tally
from pinochle_rules.rules.rules import Rules

_MAY_END = {"pinochle_phases", *ACTING}
# A real table may give up or abandon any deal, whatever its rules say.
_ALWAYS_OPEN = ("conceded", "thrown_in", "stopped")


def objections(rules: Rules, tally: Tally, standing: Standing) -> list[Refusal]:
    found = rules.hooks.pinochle_check_tally(_pooled(rules, tally), standing)
    return [each for each in found if isinstance(each, Refusal)]  # Text was made one as it came.


def possible_owners(rules: Rules, tally: Tally, standing: Standing) -> list[str | None]:
    """Each plugin whose ending the row fits, the earliest in a deal first. There is at least one.

    If the row is impossible, that is the plugin whose objection says best what is wrong with it.
    """
    if tally.ended_by or tally.outcome == "played":
        return [tally.ended_by]
    pooled = _pooled(rules, tally)
    endings = [each for each in rules.all_endings if each.outcome == tally.outcome]
    if promise := binding_call(rules, tally.declared, besides=None):
        endings = [each for each in endings if each.plugin == promise.plugin] or endings
    fits = [each for each in endings if not why_not_so(rules, each, pooled, standing)]
    # Trump may be given by mistake, so it only tells apart endings that both fit.
    if tally.trump or tally.facts.get("no_trump"):
        fits = [each for each in fits if has_trump(rules, each)] or fits
    fitting = _once(each.plugin for each in fits)
    if len(fitting) > 1 and tally.declared:  # An outcome that is only listed may have its word.
        listing = [x.plugin for x in fits if not x.at and _has_word_of(rules, x.plugin, tally)]
        fitting = _once(listing) or fitting
    if len(fitting) > 1:
        sound = [x for x in fitting if not objections(rules, tally.replace(ended_by=x), standing)]
        return sound or fitting[:1]
    if fitting:
        return fitting
    if tally.outcome in _ALWAYS_OPEN or not endings:
        return [None]
    # A rule need not list "set", so it may be that of any whose own hooks can end a deal.
    if tally.outcome == "set" and any(may_end_a_deal(rules, x.name) for x in rules.plugins):
        return [None]
    # The latest that has its word is the likeliest to have been meant.
    meant = [each for each in endings if not lacks_word(each, tally.declared)]
    return [(meant[-1] if meant else endings[0]).plugin]


def may_end_a_deal(rules: Rules, plugin: str) -> bool:
    """Whether a plugin has code of its own that could."""
    return not _MAY_END.isdisjoint(rules.hooks_of(plugin))


def _has_word_of(rules: Rules, plugin: str, tally: Tally) -> bool:
    words = rules._dispatcher.answers_of(plugin, "pinochle_all_declarations")
    return any(word in tally.declared for word in words)


def _pooled(rules: Rules, tally: Tally) -> Tally:
    whole = with_teams(rules.hooks, tally)
    return whole.pooled(whole.bidding_side)


def _once(names: Iterable[str]) -> list[str | None]:
    return [*dict.fromkeys(names)]

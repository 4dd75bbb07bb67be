"""What a score keeper is to be asked under a table's rules."""

import re
from collections.abc import Iterator
from itertools import chain

from pinochle_rules import Hooks, Outcome, Refusal, Rules, Suit
from pinochle_rules.table.messages import Json
from pinochle_rules.table.outlook import all_tricks, has_burial, tally_of
from pinochle_rules.table.rulebook import foreign_plugins

_ENDING = {"pinochle_phases", *Hooks.ACTING}
"""A plugin with one of these hooks can end a deal, and in any way unless it lists them."""


def form(rules: Rules) -> Json:
    in_play = [word for word in rules.all_declarations if _fits(rules, "played", word)]
    return {
        "has_auction": any("bid" in phase.verbs for phase in rules.phases),
        "bids": [
            each.amount
            for each in rules.all_actions
            if each.verb == "bid" and each.amount is not None
        ],
        "has_buried": has_burial(rules),
        "declarations": rules.all_declarations,
        "declared_in_play": in_play,
        "endings": [*_endings(rules, [x for x in rules.all_declarations if x not in in_play])],
        "has_dealer": len(rules.seats_in(0)) < rules.players or _teams_go_by_dealer(rules),
        "seats_in": [*map(rules.seats_in, range(rules.players))],
        "has_melds": _names_matter(rules),
        "melds_add_up": "meld" not in rules.phases,
        "melds": {name: row.value for name, row in rules.meld_rows.items()},
        "counters": {suit.value: rules.all_counters(suit) for suit in Suit},
        "tricks": all_tricks(rules),
        "cards": rules.deck.distinct,
        "copies": rules.deck.copies,
        "hand_size": rules.hand_size,
    }


def _names_matter(rules: Rules) -> bool:
    """Whether a house rule has a list of `melds`, or is unknown here and may pay for some."""
    named = [x for key, x in rules.options.items() if re.match(r"plugins\.\w+\.melds\b", key)]
    return any(named) or bool(rules.ledgers and foreign_plugins(rules))


def _teams_go_by_dealer(rules: Rules) -> bool:
    teams = (rules.hooks.pinochle_teams(dealer, 0, {}) for dealer in range(rules.players))
    return len({tuple(each or ()) for each in teams}) > 1


def _endings(rules: Rules, words: list[str]) -> Iterator[Json]:
    """Each way in which a deal can end here. A word that rules out play names the ending."""
    listed: list[str] = ["played", *chain(*rules.hooks.pinochle_all_outcomes())]
    unknown = [{*rules.hooks_of(name)} for name in foreign_plugins(rules)]
    if any(hooks & _ENDING and "pinochle_all_outcomes" not in hooks for hooks in unknown):
        listed += ["thrown_in", "stopped"]
        if "auction" in rules.phases:
            listed += ["conceded", "set"]
    for outcome in [each for each in rules.all_outcomes if each in listed]:
        named = [word for word in words if _fits(rules, outcome, word)]
        if listed.count(outcome) > bool(named):
            yield {"outcome": outcome, "word": None, "has_meld": outcome != "thrown_in"}
        for word in named:
            has_meld = outcome != "thrown_in" and _fits(rules, outcome, word, meld=1)
            yield {"outcome": outcome, "word": word, "has_meld": has_meld}


def _fits(rules: Rules, outcome: Outcome, word: str, meld: int = 0) -> bool:
    """Whether to declare a word brings no objection that the same deal would not have anyway."""

    def objections(*declared: str) -> set[str]:
        melds = (meld,) * len(rules.sides)
        tally = tally_of(rules, outcome=outcome, declared=declared, meld=melds, dealer=0)
        found = rules.hooks.pinochle_check_tally(tally)
        return {each.reason if isinstance(each, Refusal) else each for each in found}

    return objections(word) <= objections()

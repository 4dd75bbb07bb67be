import ast
import re
from pathlib import Path

import pytest

import pinochle_rules
from helpers import GAMES, HOUSE_RULES, PRESETS, fitting, table
from pinochle_rules import Rules
from pinochle_rules.testing import play_out, stack

TENS = {"meld.table": "classic", "tricks.last": 10, "auction.step": 10, "auction.maximum": 990}
OLD_POINTS = {f"tricks.points.{x}": n for x, n in zip("ATKQJ", (11, 10, 4, 3, 2), strict=True)}
CONCEDE = {"plugins.concede.bonus": 0, "plugins.concede.when": "first_lead"}
DIFFERENCES = {
    "four_classic": TENS
    | {f"tricks.points.{rank}": 10 for rank in "ATK"}
    | {"auction.minimum": 250, "passing.cards": 4, "game.target": 1500}
    | CONCEDE,
    "four_no_pass": {"auction.minimum": 16, "auction.stuck_bid": 15, "passing.cards": 0},
    "three_classic": TENS
    | OLD_POINTS
    | {"auction.minimum": 300, "widow.order": "trump_then_bury", "game.target": 1500}
    | {"tricks.must_beat": "trump_lead", "plugins.spades_double.concession": True}
    | CONCEDE,
    "two_classic": OLD_POINTS
    | {"meld.table": "classic", "tricks.last": 10, "stock.meld_upgrade": "full"}
    | {"tricks.must_beat": "trump_lead", "game.target": 1000}
    | {"plugins.round_counters.up_from": 7, "plugins.raise_target.by": 250}
    | {"plugins.dix_exchange.uses_turn": False},
    "double_deck": {"deck.ranks": "A T K Q J", "deck.copies": 4, "passing.cards": 0}
    | {"meld.table": "double_deck", "tricks.last": 2, "game.target": 500}
    | {"auction.minimum": 50, "auction.maximum": 500}
    | {"plugins.bid_steps.above": 60, "plugins.bid_steps.step": 5}
    | {"plugins.minimum_meld.points": 20, "plugins.minimum_counters.points": 20}
    | {"plugins.bid_steps.kind": "multiple", "plugins.minimum_meld.shown": True}
    | {"plugins.minimum_meld.sets_bidder": True}
    | {"plugins.trump_marriage.keep_meld": False, "plugins.trump_marriage.dix": False},
}
DIFFERENCES["double_deck_keep_meld"] = DIFFERENCES["double_deck"] | {
    "plugins.trump_marriage.keep_meld": True
}
SWITCHED_ON = {
    "four_classic": "concede",
    "four_no_pass": "",
    "three_classic": "concede spades_double double_set",
    "two_classic": "dix_exchange declare_out round_counters raise_target",
    "double_deck": "bid_steps trump_marriage minimum_meld minimum_counters",
}
SWITCHED_ON["double_deck_keep_meld"] = SWITCHED_ON["double_deck"]


def test_each_other_preset_is_a_game_with_tests_of_its_own():
    assert {*PRESETS} - DIFFERENCES.keys() == {*GAMES} - {"four_turned_trump"}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_a_preset_differs_from_its_variant_in_just_these_ways(name):
    rules = Rules.load(name)
    usual = Rules.load(rules.variant).options
    assert {key: x for key, x in rules.options.items() if x != usual.get(key)} == DIFFERENCES[name]
    assert [each.name for each in rules.plugins] == SWITCHED_ON[name].split()


OTHER = {
    "ledger": "chips",
    "account": "pot",
    "when": "trump",
    "levels": {"9": 2},
    "melds": {"dix": 1},
    "paid_by": "nobody",
    "declared": {"moon": 3},
    "pass_left.nines": "if_forced",
    "then": {"90": 10},
    "kind": "least_raise",
    "who": "anyone",
    "kitty.cards": 8,
    "order": "trump_then_widow",
    "if_forced": ["aces"],
    "announced": ["aces"],
    "burying.shown": ["aces"],
    "counters": "nobody",
    "set_bonus.when": "set",
    "tie_break.by": "counters",
    "instant_win.melds": ["run"],
    "instant_win.declared": ["moon"],
}
# Some options mean nothing by themselves.
BESIDE = {"bid_stakes": {"per_step": 1, "account": "bank"}, "game_stakes": {"per_step": 1}}


def test_a_deal_of_double_deck_has_fifty_counters_in_twenty_tricks():
    tally = play_out(stack(Rules.load("double_deck"), {1: "AS TS KS QS JS " * 2})).tally
    assert (sum(tally.counters), sum(tally.tricks)) == (50, 20)


def test_which_rules_fit_which_variant():
    anywhere = {"mercy", "minimum_counters", "minimum_meld", "raise_target", "round_counters"}
    anywhere |= {"meld_stakes", "game_stakes", "tie_break", "instant_win"}
    two, three, four = map(set, map(fitting, ("two_player", "three_player", "four_partnership")))
    assert (len(HOUSE_RULES), two & three, two & four) == (40, anywhere, anywhere)
    assert two - anywhere == {"declare_out", "dix_exchange"}
    assert three - four == {"pooled_defence", "called_partner"}
    assert set(fitting("four_turned_trump")) == anywhere | {"roundhouse"}
    assert four - three == {"kitty", "pass_with_help", "simultaneous_pass"}


def test_rules_are_told_in_the_files_order():
    text = table(house=["mercy", "lead_trump", "concede"]).describe()
    assert text.index("- `mercy`") < text.index("- `lead_trump`") < text.index("- `concede`")


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_rule_is_told_in_plain_words_that_follow_each_option(name):
    def line(**options):
        options = BESIDE.get(name, {}) | options
        moon = {"shoot_the_moon": {}} if "declared" in options else {}
        variant = "three_player" if name == "durch" else HOUSE_RULES[name][0]  # It needs a widow.
        text = table(variant, plugins={name: options} | moon).describe()
        (told,) = [each for each in text.splitlines() if each.startswith(f"- `{name}`: ")]
        return told

    assert len(line().split()) > 7
    for key, value in table(HOUSE_RULES[name][0], [name]).to_dict()["plugins"][name].items():
        other = OTHER.get(
            f"{name}.{key}", OTHER.get(key, not value if isinstance(value, bool) else 6)
        )
        assert line(**{key: other}) != line()
        assert other != 6 or " 6" in line(**{key: other})


def others_named_in(source, own):
    """The house rules whose names or options are among the strings of some code."""
    nodes = [*ast.walk(ast.parse(source))]
    prose = [x for x in nodes if isinstance(x, ast.Expr) and isinstance(x.value, ast.Constant)]
    prose += [
        x for x in nodes if isinstance(x, ast.Assign) and ast.unparse(x.targets[0]) == "keywords"
    ]
    skipped = {id(each) for node in prose for each in ast.walk(node)}
    texts = [x.value for x in nodes if isinstance(x, ast.Constant) and id(x) not in skipped]
    found = {name for x in texts for name in re.findall(r"^(?:plugins\.)?(\w+)(?:\.|$)", str(x))}
    return found.intersection(HOUSE_RULES) - {own}


def test_no_rule_bot_or_page_names_another_rule_or_reads_its_options():
    assert others_named_in('x.get("plugins.concede.when"); x = "durch"', "durch") == {"concede"}
    package = Path(pinochle_rules.__file__).parent
    for folder in ("core", "variants", "plugins", "bots", "table", "sheet", "game"):
        for file in (package / folder).rglob("*.py"):
            # To concede is a word of the table too, and the order of calls goes by it.
            own = "concede" if file.stem == "moments" else file.stem
            assert not others_named_in(file.read_text("utf-8"), own), file

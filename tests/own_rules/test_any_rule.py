"""Hypothesis writes rules. Each is refused with a clear error, or keeps every law."""

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

from pinochle_rules import Game, Rules, RulesError
from pinochle_rules.testing import check, play_out

TABLES = [
    {"extends": "four_partnership"},
    {"extends": "four_classic", "plugins": {"lead_trump": {}, "must_open": {}}},
    {"extends": "three_player", "plugins": {"challenge": {}, "concede": {}}},
    {"extends": "two_classic"},
    {"extends": "four_turned_trump"},
    {"extends": "binokel"},
    {"extends": "auction_units"},
    {"extends": "four_cutthroat", "plugins": {"called_partner": {"secret": True}}},
]
# For each time in a deal, the numbers and the conditions that have become known.
START = ["total", "best_other", "deal", "sets", "gains", "all_counters", "value('dix')"], ["dealer"]
BID = ["bid"], ["bidder", "defender", "stuck"]
TRUMP = [], ["trump == 'S'", "trump in 'HD'"]
MELD = ["meld", "has('marriage')", "of_others(meld)"], ["anyone(has('pinochle'))"]
PLAY = ["counters", "tricks", "of_bidder(tricks)"], []
SEAT = (
    ["held_meld", "holds('A')", "holds('hearts')", "bids", "passes", "calls", "trumped"],
    ["holds('marriage')", "holds('QS JD')", "first_lead", "led == 'H'"],
)
CARD = ["holds(suit)"], ["rank == 'A'", "suit == 'C'", "card == 'QS'"]
OVER = ["held_meld"], ["played", "conceded", "sweep"]
SCORED = [START, BID, TRUMP, MELD, PLAY, OVER]
RESULT = [], ["made", "set"]
BY_MOMENT = {
    "auction": [START, BID],
    "before trump": [START, BID],
    "meld": [START, BID, TRUMP, MELD],
    "first_lead": [START, BID, TRUMP, MELD],
    "tricks": [START, BID, TRUMP, MELD, PLAY],
}
BY_VERB = {
    "bid": [START, BID, (["amount"], [])],
    "pass": [START, BID],
    "trump": [START, BID, (["holds('K Q', suit)"], ["suit == 'S'"])],
    "give": [START, BID, CARD],
    "bury": [START, BID, CARD],
    "meld": [START],
    "concede": [START, BID],
    "play": [START, BID, TRUMP, MELD, PLAY, CARD, ([], ["suit != trump"])],
}
ENDINGS = ["set", "failed", "conceded", "made", "thrown_in", "redeal", "stopped"]


def joined(pattern, *parts):
    return st.tuples(*parts).map(lambda each: pattern.format(*each))


def numbers(known):
    names = [name for group, _ in known for name in group]
    atoms = st.sampled_from(names) | st.sampled_from(["1", "2", "3", "10", "30", "1000000"])
    shapes = [
        "({} + {})",
        "({} - {})",
        "{} * {}",
        "{} / {}",
        "({}) % ({})",
        "min({}, {})",
        "round_up({}, {})",
    ]
    return st.recursive(
        atoms,
        lambda inner: st.one_of(joined(shape, inner, inner) for shape in shapes),
        max_leaves=3,
    )


def conditions(known):
    names = st.sampled_from([name for _, group in known for name in group])
    signs = st.sampled_from(["<", ">=", "==", "!="])
    atoms = names | joined("{} {} {}", numbers(known), signs, numbers(known))
    return st.recursive(
        atoms,
        lambda inner: st.one_of(
            joined("not {}", inner),
            joined("{} and {}", inner, inner),
            joined("({} or {})", inner, inner),
        ),
        max_leaves=3,
    )


@st.composite
def a_rule(draw, word, said):
    def pick(choices):
        return draw(st.sampled_from([*choices]))

    effect = pick(
        ["add", "times", "score", "pay", "lose", "result", "win", *2 * ["forbid", "offer", "end"]]
    )
    rule, known = {"says": f"The rule {word}, {{seat}}."}, [*SCORED, RESULT, ([], said)]
    if effect in ("add", "times", "score", "pay"):
        rule[effect] = draw(numbers(known))
    if effect == "pay":
        rule["to"] = pick(["others", "bidder", "nobody", "pot"])
    elif effect == "lose":
        rule["lose"] = pick(["meld", "counters"])
    elif effect == "result":
        rule["result"], known = pick(["made", "set"]), SCORED
    elif effect == "win":
        rule["win"] = True
    elif effect == "forbid":
        rule["forbid"] = pick(BY_VERB)
        known = [*BY_VERB[rule["forbid"]], SEAT]
    elif effect in ("offer", "end"):
        at = pick(BY_MOMENT)
        known = [*BY_MOMENT[at], *pick([[], [SEAT], [([], said)]])]
        if effect == "end":
            rule |= {"end": pick(ENDINGS), "at": "trick" if at == "tricks" else at}
        else:
            rule |= {"offer": word, "at": at} | pick([{}, {"then": pick([*ENDINGS, "played"])}])
    if draw(st.integers(0, 9)) < 9:
        rule["when"] = draw(conditions(known))
    return rule


@st.composite
def tables(draw):
    rules = {}
    for word in ("first", "second", "third", "fourth")[: draw(st.integers(1, 4))]:
        said = [f"said('{name}')" for name, rule in rules.items() if "offer" in rule]
        rules[word] = draw(a_rule(word, said))
    return draw(st.sampled_from(TABLES)) | {"rule": rules}


def loaded(table):
    """The table, less any rule that is refused."""
    while True:
        try:
            return Rules.from_dict(table)
        except RulesError as error:
            heading, name, *_ = error.values["key"].split(".")
            if (error.code, heading) != ("bad_rule", "rule"):
                raise
            table = table | {"rule": {x: rule for x, rule in table["rule"].items() if x != name}}


@pytest.mark.slow
@given(tables(), st.integers(0, 999))
def test_any_rules_that_load_keep_the_laws(table, seed):
    rules = loaded(table)
    event("own rules", sum(each.heading == "rule" for each in rules.plugins))
    assert check(rules, games=3, seed=seed).games == 3


PIECES = (
    "bid meld trump set has said holds max of_others ( ) , + - * / % . ** ' \" \u2019 'run' 'S' 0 1"
)
PIECES += (
    " 2.5 50% 1e9 ٣ = == ≥ < and or not in is if else for lambda None true [ ] _ x ♠ \\ # \0 é"
)


@given(
    st.lists(st.sampled_from(PIECES.split(" ")), max_size=9).map(" ".join) | st.text(max_size=20),
    st.sampled_from(["when", "add"]),
)
def test_any_text_is_refused_in_plain_words_or_scores(text, key):
    try:
        rules = Rules.from_dict(
            TABLES[0] | {"rule": {"odd": {"says": "Odd.", "add": 1, key: text}}}
        )
    except RulesError as error:
        told = str(error)
        assert told.startswith(f"rules: [rule.odd] {key}")
        assert told.isprintable() or not text.isascii()
    else:
        assert abs(play_out(Game(rules, seed=1)).points[0]) < 1_001_000

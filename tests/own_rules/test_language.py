"""What an expression means, how people may type it, and what they are told of a slip."""

import re
from pathlib import Path

import pytest

from helpers import extended
from pinochle_rules import Rules, RulesError, ScoreSheet
from pinochle_rules.plugins.own_rules import mistakes, names, situations

ROW = {
    "bidder": 2,
    "bid": 310,
    "trump": "S",
    "melds": [["run", "marriage", "marriage"], ["dix"]],
    "counters": [180, 70],
    "tricks": [9, 3],
    "dealer": 1,
}


def own(base="four_classic", **rule):
    return extended(base, rule={"ours": {"says": "Our rule.", **rule}})


def added(**rule):
    """What the rule adds for the bidder's side, and for the other."""
    sheet = ScoreSheet(own(**rule), scores=[100, 700])
    lines = sheet.add(**ROW).lines
    return tuple(sum(x.points for x in side if x.label == "Our rule.") for side in lines)


def refusal(base="four_classic", **rule):
    with pytest.raises(RulesError) as caught:
        own(base, **rule)
    return caught.value


@pytest.mark.parametrize(
    ("amount", "points"),
    [
        ("bid", (310, 310)),
        ("meld", (190, 10)),
        ("counters + tricks", (189, 73)),
        ("points", (370, 80)),
        ("total - best_other", (-600, 600)),
        ("target + all_counters + all_tricks + deal", (1763, 1763)),
        ("has('marriage') * value('marriage')", (40, 0)),
        ("of_bidder(meld) + of_others(tricks)", (193, 199)),
        ("10 * bidder + 20 * defender + dealer", (10, 21)),
        ("min(meld, 50, bid) + max(1, 2)", (52, 12)),
        ("round_up(bid / 4, 10)", (80, 80)),
        ("round_down(bid / 4, 10)", (70, 70)),
        ("round_up(-15, 10) + round_down(-15, 10)", (-30, -30)),
        ("bid / 3", (103, 103)),
        ("-bid / 3", (-103, -103)),
        ("bid / 3 * 3", (310, 310)),
        ("0.1 * 30 + 0.7 * 10", (10, 10)),
        ("bid % 100", (10, 10)),
        ("20 if bidder else 1 if made else 2", (20, 1)),
        ("5 + 100 / (tricks - 3)", (21, 5)),
        ("5 + 100 % (tricks - 3) + round_up(1, tricks - 3)", (15, 6)),
        ("total * total * total * total", (1_000_000, 1_000_000)),
        ("50% of bid", (155, 155)),
        ("bid \xd7 10 %", (31, 31)),
        ("2 x BID \xf7 4 \u2212 5", (150, 150)),
        (-7, (-7, -7)),
    ],
)
def test_an_amount(amount, points):
    assert added(add=amount) == points


@pytest.mark.parametrize(
    ("when", "sides"),
    [
        ("bidder and played and made and not set and not conceded and not stuck", (1, 0)),
        ("has('run') or sweep", (1, 0)),
        ("anyone(has('dix')) and not has('dix')", (1, 0)),
        ("300 < bid <= 310", (1, 1)),
        ("trump == 'S' and trump != 'H' and trump in ('S', 'D') and trump not in 'HD'", (1, 1)),
        ("bid in [300, 310] and kept_meld == meld", (1, 1)),
        ("Defender AND bid = 310", (0, 1)),
        ("bid \u2265 310 && bid \u2264 310 && !(bid \u2260 310) || false", (1, 1)),
        ("bid => 310 and bid <> 300", (1, 1)),
        ("trump is spades and spades == trump and trump = \u2660\ufe0f", (1, 1)),
        ("has(\u201cRun\u201d) and has(\u2018run\u2019) and has(run)", (1, 0)),
        ("bidder\n  and\u00a0made", (1, 0)),
        (True, (1, 1)),
    ],
)
def test_a_condition(when, sides):
    assert added(when=when, add=1) == sides


def test_a_tables_own_words_are_read():
    rules = own("binokel", when="trump == Herz and has('Vier Asse')", add=7)
    row = {"bidder": 0, "bid": 150, "melds": [["aces"], [], []], "counters": [250, 0, 0]}
    assert [ScoreSheet(rules).add(**row, trump=x).points[0] for x in "HS"] == [357, 350]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"when": "defender and sett"}, 'and »sett«": There is no such name. Did you mean "set"?'),
        ({"when": "has('rn')"}, 'There is no such meld. Did you mean "run"?'),
        ({"when": "said('moon')"}, "Nobody can say that at this table."),
        ({"when": "trump == spaeds"}, 'That is no suit. Did you mean "spades"?'),
        ({"when": "trump > 3"}, '"»trump« > 3": That is a suit, and a number is needed here.'),
        ({"when": "bid == 'high'"}, "Text is only compared"),
        ({"when": "bid + 1"}, "That is a number. Compare it"),
        ({"add": "bidder"}, "That is true or false. Give a number"),
        ({"when": "bidder is set"}, "Join two conditions with and"),
        ({"when": "has"}, "It needs brackets, as in has('run')."),
        ({"add": "round_up(bid)"}, "Write it like round_up(bid / 2, 10)."),
        ({"add": "bid(2)"}, "To multiply, write *."),
        ({"add": "50%"}, "Say of what, as in 50% of bid."),
        ({"add": "1,000"}, "with no comma or point for thousands"),
        ({"add": "1.000"}, "with no comma or point for thousands"),
        ({"when": "bid > 1,500"}, "Write a number with no comma in it."),
        ({"add": "bid / (3 - 3)"}, "That divides by zero."),
        ({"when": "(bid > 3"}, "The brackets do not pair up."),
        ({"when": "has('run)"}, "This quote is never closed."),
        ({"add": "if made then 3"}, "as in 20 if made else 10"),
        ({"when": "anyone(anyone(bidder))"}, "cannot stand inside another"),
        ({"add": "of_others(points)"}, "That is not known of other sides here."),
        ({"when": "holds('A')"}, "It is known only of a seat's own hand"),
        ({"when": "trump == spades or hearts"}, "as in trump in ('S', 'H')"),
        ({"when": "trump == 'S' or 'H'"}, "as in trump in ('S', 'H')"),
        # None of Python's other powers.
        ({"add": "2 ** 30"}, "There are no powers."),
        ({"add": "bid.real"}, "A name has no dot in it."),
        ({"add": "__import__('os')"}, "There is no such name."),
        ({"add": "[bid][0]"}, "A rule cannot say that."),
        ({"add": "max([bid for bid in (1, 2)], 1)"}, "A rule cannot say that."),
        ({"add": "max(*(1, 2), 3)"}, "A rule cannot say that."),
        ({"add": "(lambda: 1)()"}, "A rule has no such sign."),
        ({"add": "'a' * 1000"}, "Text is only compared"),
        # The limits.
        ({"add": 1_000_001}, "A number is at most 1,000,000."),
        ({"add": "1000000 * 2"}, "An amount is at most 1,000,000."),
        ({"add": "1 + " * 130 + "1"}, "has 521 characters. Give it from 1 to 500."),
        ({"add": "-" * 45 + "1"}, "is nested more than 40 deep."),
        ({"add": "(" * 240 + "1" + ")" * 240}, "is nested more than 40 deep."),
        ({"when": "0 < (" * 18 + "bid" + ") < 2" * 18}, "One range is inside another."),
        ({"add": float("inf")}, "There is no such name."),
    ],
)
def test_a_slip_names_the_rule_the_place_and_the_fix(rule, words):
    error = refusal(**{"add": 1} | rule)
    assert (error.code, error.values["key"]) == ("bad_rule", f"rule.ours.{next(iter(rule))}")
    assert str(error).startswith("rules: [rule.ours] ")
    assert words in str(error)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"forbid": "bid", "when": "counters > 0"}, "once the play has begun"),
        ({"forbid": "bid", "when": "meld > 0"}, "a seat knows its own held_meld"),
        ({"forbid": "trump", "when": "trump == 'C'"}, "The suit that is being named is suit."),
        ({"forbid": "pass", "when": "amount > 0"}, "to a rule that forbids a bid"),
        ({"forbid": "play", "when": "of_others(holds('A'))"}, "not known of other sides"),
        ({"offer": "double", "at": "meld", "when": "tricks"}, "once the play has begun"),
        ({"offer": "double", "at": "first_lead", "when": "counters"}, "once the play has begun"),
        ({"end": "set", "at": "meld", "when": "made"}, "once the bid is settled"),
        ({"end": "set", "at": "trump", "when": "has('run')"}, "once the meld is shown"),
        ({"result": "set", "when": "made"}, "once the bid is settled"),
        ({"lose": "meld", "when": "kept_meld"}, "not to a rule that loses meld"),
        ({"times": "points"}, "to add, pay and win"),
        ({"pay": "account"}, "to a payment to an account"),
    ],
)
def test_a_name_that_is_not_known_by_then_is_refused_as_the_rules_load(rule, words):
    assert words in str(refusal(**rule))


def test_a_word_that_is_said_only_later_is_refused():
    fold = {"says": "Fold.", "offer": "fold", "at": "first_lead", "when": "bidder"}
    ending = {"says": "Out.", "end": "thrown_in", "at": "meld", "when": "said('fold')"}
    with pytest.raises(RulesError, match=r'said only later.*then = "thrown_in"'):
        extended("four_classic", rule={"fold": fold, "out": ending})


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({}, "[rule] ours has no effect. Give it one of add, times"),
        ({"add": 1, "times": 2}, "times is a second effect, beside add."),
        ({"offer": "out", "end": "set"}, "write then in place of end"),
        ({"add": 1, "at": "meld"}, "at goes only with forbid, offer or end."),
        ({"add": 1, "whn": "set"}, 'has no key "whn". Did you mean "when"?'),
        ({"add": 1, "says": " "}, "says must be from 1 to 500 characters"),
        ({"add": 1, "says": "\x1b[2J"}, "says must be from 1 to 500 characters"),
        ({"lose": "melds"}, "lose must be "),
        ({"offer": "double"}, 'at is missing. Say when to offer, as in at = "meld".'),
        ({"offer": "double", "at": "first_led"}, 'Did you mean "first_lead"?'),
        ({"offer": "spades", "at": "meld"}, "must be one word that is no card or suit"),
        ({"offer": "pass", "at": "meld"}, "is a word that this table has already"),
        ({"offer": "auction", "at": "meld"}, "is a word that this table has already"),
        ({"offer": "concede", "at": "first_lead", "when": "bidder"}, "this table has already"),
        ({"forbid": "conceed"}, 'Did you mean "concede"?'),
        ({"forbid": "bid 4.5"}, "is not an action"),
        ({"end": "set", "at": "before auction"}, "needs a bidder"),
        ({"end": "redeal", "at": "before auction"}, "nobody might ever play"),
        ({"pay": 1, "ledger": "hearts"}, "ledger must be one word that is no card or suit"),
        ({"ask": "side", "when": "set"}, "when does not go with ask"),
    ],
)
def test_a_rule_of_the_wrong_shape_is_refused(rule, words):
    assert words in str(refusal(**rule))


@pytest.mark.parametrize(
    ("holding", "fix"),
    [
        ("'aces'", "Write 'A' for the cards, or 'aces around' for the meld."),
        ("'9s'", "Write '9' for any suit, or '9S' for that card."),
        ("'trump'", "write holds(trump) with no quotes"),
    ],
)
def test_a_holding_that_could_be_misread_gets_its_fix(holding, fix):
    assert fix in str(refusal(forbid="bid", when=f"holds({holding}) >= 3"))


def test_forbids_that_would_stall_each_turn_are_refused():
    rule = {"says": "No.", "forbid": "bid", "when": " or ".join(["amount == 77"] * 30)}
    with pytest.raises(RulesError, match="too much to try on each action"):
        extended("four_partnership", auction={"maximum": 9000}, rule={"ours": rule})


def test_a_target_is_needed_to_read_one():
    assert "This game has no target." in str(
        refusal("auction_units", win=True, when="total > target")
    )


def test_a_table_has_at_most_64_rules():
    rules = {f"rule_{x}": {"says": "One more.", "times": 1_000_000} for x in range(65)}
    with pytest.raises(RulesError, match="has 65 rules, and a table may have 64"):
        extended("four_classic", rule=rules)
    del rules["rule_0"]
    assert ScoreSheet(extended("four_classic", rule=rules)).add(**ROW).points == (370_000, 80_000)


@pytest.mark.parametrize(
    ("base", "rule", "key"),
    [
        ("four_classic", {"add": 1, "when": "bidder and defender"}, "when"),
        ("four_classic", {"add": 1, "when": "conceded and (made or played)"}, "when"),
        ("four_classic", {"add": 1, "when": "bid < 300 and not bid <= 400"}, "when"),
        ("four_classic", {"add": 1, "when": "meld > 10 and bid == 35"}, "when"),
        ("four_partnership", {"add": 1, "when": "counters >= 100 or tricks > all_tricks"}, "when"),
        ("four_classic", {"add": 1, "when": "trump == 'S' and trump == 'H'"}, "when"),
        ("double_deck", {"add": 1, "when": "has('dix')"}, "when"),
        ("two_player", {"add": 1, "when": "bidder"}, "when"),
        ("four_classic", {"add": 1, "when": False}, "when"),
        ("four_classic", {"add": 0}, "add"),
        ("four_classic", {"times": 1.5}, "times"),
        ("four_classic", {"times": "1.5 if made else 2"}, "times"),
        ("four_classic", {"result": "set", "when": "defender and meld > 100"}, "when"),
        ("two_player", {"result": "set"}, "result"),
        ("four_classic", {"pay": 1, "to": "dealer"}, "to"),
        ("auction_units", {"add": 10}, "add"),
        ("four_classic", {"pay": 1, "to": "defenders"}, "to"),
        ("four_classic", {"forbid": "bid 255"}, "forbid"),
        ("four_partnership", {"forbid": "concede"}, "forbid"),
        ("four_classic", {"forbid": "bid", "at": "first_lead"}, "at"),
        ("two_player", {"offer": "double", "at": "auction"}, "at"),
        ("two_player", {"end": "set", "at": "trick"}, "end"),
        ("binokel", {"offer": "double", "at": "first_lead", "when": "bidder"}, "at"),
    ],
)
def test_a_rule_that_can_never_apply_gets_a_warning(base, rule, key):
    assert [each.key for each in own(base, **rule).warnings] == [f"rule.ours.{key}"]


@pytest.mark.parametrize(
    "when",
    ["bid * 2 == 700", "meld + counters == 37", "counters == 250 and bid == 990", "bid == 0"],
)
def test_a_rule_that_seldom_applies_gets_none(when):
    assert own(add=1, when=when).warnings == ()


def test_each_name_has_a_value():
    plain = {name for name, each in names.NAMES.items() if not each.call}
    assert plain - {*dir(situations.OfRow), *dir(situations.OfSeat)} == {"made", "set"}


def test_the_manual_states_the_limits():
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text()
    rows = "\n".join(re.findall(r"(?i)^\|.*own rule.*$", page, re.MULTILINE))
    for limit in (64, *(value for name, value in vars(mistakes).items() if name.isupper())):
        assert f" {limit:,} " in rows


def test_a_rule_with_no_name_or_in_a_list_is_told_what_to_write():
    for heading in ("[rule]", "[[rule]]"):
        with pytest.raises(RulesError, match=r"as in \[rule\.(NAME|half_the_bid)\]"):
            Rules.from_toml(f'extends = "binokel"\n{heading}\nsays = "So."\nadd = 1')

"""The server's part in the form for own rules: it edits their text, and scores a deal by them."""

import pytest
import tomli

from pinochle_rules.table import trial
from pinochle_rules.table.editing import edited
from pinochle_rules.table.messages import Change, DealEntry, Edit, Trial
from pinochle_rules.table.rulebook import Rulebook

OURS = """extends = "four_partnership"

[rule.bonus]  # since 1974
says = "A set gains the defenders 10."
when = "defender and set"
add = 10

# Grandma's
[rule.reneged]
says = "A renege is not counted."
ask = "side"
counted = false
"""
SET = {"bidder": 0, "bid": 30, "trump": "H", "meld": [10, 4], "counters": [10, 15]}


@pytest.fixture(scope="module")
def book():
    return Rulebook([])


def edit(book, text, key, value=None, start=None, **more):
    change = Change(key=key.split("."), value=value, **more)
    return edited(book, Edit(rules=text, changes=[change], start=start))


def test_a_rule_is_a_table_of_options(book):
    assert edit(book, OURS, "rule.bonus.add", 20)["text"] == OURS.replace("add = 10", "add = 20")
    refused = edit(book, OURS, "rule.bonus.when.x", remove=True)
    assert (refused["text"], refused["problem"]["code"]) == (OURS, "bad_value")


def test_an_effect_that_is_taken_out_does_not_come_back_from_a_real_table(book):
    found = edit(book, OURS, "rule.bonus.add", start=OURS)
    assert found["text"] == OURS.replace("add = 10\n", "")
    assert found["problem"]["key"] == "rule.bonus"


def test_removing_a_rule_keeps_the_comment_on_the_next(book):
    text = edit(book, OURS, "rule.bonus", remove=True)["text"]
    assert text == OURS[: OURS.index("[rule.bonus]")] + OURS[OURS.index("# Grandma's") :]


def test_a_renamed_rule_keeps_its_place_and_comments(book):
    assert edit(book, OURS, "rule.bonus", "größe")["text"] == OURS.replace(".bonus", '."größe"')


@pytest.mark.parametrize("value", [{"says": "Other.", "add": 1}, "reneged"])
def test_no_rule_is_overwritten(book, value):
    found = edit(book, OURS, "rule.Bonus", value)
    assert (found["text"], found["problem"]["code"]) == (OURS, "bad_value")


def test_a_rule_is_switched_off_and_on(book):
    off = edit(book, OURS, "rule.bonus", value=False)
    assert off["own_rules"]["bonus"]["keys"]["enabled"] is False
    assert [*off["look"]["own_rules"]] == ["reneged"]
    assert edit(book, off["text"], "rule.bonus", value=True)["text"] == OURS


def test_a_half_typed_rule_still_has_its_keys_and_the_tables_terms(book):
    found = edit(book, OURS + "[meld.values]\ndix = 3\n", "rule.bonus.when", "has('")
    assert "»'«" in found["problem"]["message"]
    assert found["own_rules"]["bonus"]["keys"]["when"] == "has('"
    assert found["terms"]["melds"]["dix"] == 3


def test_every_game_on_offer_takes_its_sample_deals(book):
    texts = [f'extends = "{each["name"]}"' for each in book.offer["starts"]]
    for text in [*texts, *(each["text"] for each in book.offer["real_tables"])]:
        for kind, deal in trial.samples(book.read(text)).items():
            row = trial.tried(book, Trial(rules=text, deal=DealEntry(**deal)))["with"]["row"]
            assert row["made"] in (None, kind == "made"), tomli.loads(text)


def test_a_deal_is_scored_with_the_own_rules_and_without(running):
    _, _, found = running.fetch("/api/score", {"rules": OURS, "deal": SET, "scores": [0, 125]})
    assert (found["with"]["row"]["totals"], found["with"]["winners"]) == ([-30, 154], [1])
    assert (found["without"]["row"]["totals"], found["without"]["winners"]) == ([-30, 144], [])


def test_the_plain_rules_count_a_deal_that_an_own_rule_does_not(running):
    deal = SET | {"facts": {"reneged": 0}}
    _, _, found = running.fetch("/api/score", {"rules": OURS, "deal": deal})
    assert [found[each]["row"]["points"] for each in ("with", "without")] == [[-30, 14], [-30, 19]]


@pytest.mark.parametrize("wrong", [{"deal": SET | {"bidder": 9}}, {"scores": [1]}])
def test_an_impossible_deal_gets_its_reason(running, wrong):
    status, _, found = running.fetch("/api/score", {"rules": OURS, "deal": SET} | wrong)
    assert (status, [*found["with"]]) == (200, ["refusal"])


@pytest.mark.parametrize(
    ("text", "status", "code"),
    [(OURS.replace("and set", "and sett"), 400, "bad_rule"), ("#" * 40_000, 413, "too_large")],
    ids=["wrong", "long"],
)
def test_rules_to_try_are_held_to_the_usual_checks(running, text, status, code):
    got, _, found = running.fetch("/api/score", {"rules": text, "deal": SET})
    assert (got, found["error"]["code"]) == (status, code)

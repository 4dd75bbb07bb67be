import json

import pytest

HAND = '--hand "AH AH TH KH QH JH AS AC AD 9S JC JD"'
NO_PASS = f"advise --rules four_no_pass {HAND}"


def test_the_json_has_the_action_and_the_worths(run):
    result = json.loads(run(f"{NO_PASS} --seat 0 --json pass pass pass 'bid 15'"))
    assert (result["action"], result["actions"]) == ("trump H", ["trump H"])
    best, other, *_ = result["worths"]
    assert {*best} == {"action", "points", "low", "high", "is_close", "wins"}
    assert (best["action"], result["not_given"]) == ("trump H", [])
    assert best["low"] > other["high"]
    assert "hearts" in result["reasons"][0]


def test_the_text_says_what_was_not_given(run):
    told = run(f"{NO_PASS} --seat 2 16 pass pass pass diamonds '1: meld 4' AD")
    above, _ = told.split("Hint: play JD")
    rows = dict(line.split(maxsplit=1) for line in above.splitlines() if line)
    assert [*rows] == ["Score", "Bid", "Trump", "Taken", "Trick", "Hand"]  # The meld is made up.
    assert (rows["Bid"], rows["Trick"]) == ("16 by Seat 1", "Seat 1 AD")
    assert "The meld of seats 0 and 3 was not given." in told


def test_the_dealer_and_a_house_rule_have_their_say(run):
    line = f"advise {HAND} --seat 0 --dealer 1 'pass help' '3: bid 24'"
    assert run(line, 2).startswith('Note 1 ("pass help")')
    assert run(f"{line} --plugin pass_with_help", 2).startswith('Note 2 ("3: bid 24")')


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("--seat 1 --scores 10", "for each of the 2 sides"),
        ("--seat 1 --scores 10,x", "for each of the 2 sides"),
        ("--seat 0 bid 25 pass", 'in quotes, as in "bid 25"'),
        ("--seat 0 --hand AH AH TH", "Put the whole hand in quotes"),
        ("--seat 1 --deal 0", "There is no deal 0"),
        ("--seat 1 '\x1b[2J'", 'Note 1 ("\\x1b[2J") cannot be read'),
    ],
)
def test_bad_input_is_told_in_a_sentence(run, rest, words):
    assert words in run(f"{NO_PASS} {rest}", 2)

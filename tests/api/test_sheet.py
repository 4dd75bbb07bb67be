import copy
import pickle

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from helpers import rule, table
from pinochle_rules import Game, IllegalAction, Line, RecordError, ScoreSheet

MADE = {"bidder": 0, "bid": 28, "meld": [12, 6], "counters": [17, 8], "tricks": [8, 4]}
CONCEDED = {"bidder": 1, "bid": 40, "meld": [6, 9], "outcome": "conceded"}
HUGE = MADE | {"meld": [140, 6]}


def sheet_of(*deals, rules=None, **setup):
    sheet = ScoreSheet(rules or table(), **setup)
    for deal in deals:
        sheet.add(**deal)
    return sheet


def test_a_row_is_replaced_whole_and_later_rows_follow():
    sheet = sheet_of(MADE, CONCEDED)
    row = sheet.replace(1, bidder=0, bid=30, meld=[12, 6], counters=[17, 8])
    assert (row.made, row.tally.tricks_counted) == (False, False)
    assert [each.totals for each in sheet.rows] == [(-30, 14), (-24, -26)]


def test_one_fact_of_a_deal_or_an_adjustment_is_corrected_from_its_entry():
    sheet = sheet_of(MADE | {"tricks": None})
    sheet.adjust(side=0, points=-10, reason="renege")
    sheet.replace(1, **sheet.entry(1) | {"bid": 30})
    assert sheet.replace(2, **sheet.entry(2) | {"side": 1}).totals == (-30, 4)
    with pytest.raises(TypeError, match="side, points and reason"):
        sheet.replace(2, points=1)


def test_rows_move_up_when_one_is_removed():
    sheet = sheet_of(MADE, CONCEDED)
    sheet.remove(1)
    assert (sheet.rows, sheet.scores) == (sheet_of(CONCEDED).rows, (6, -40))


def test_rows_that_a_correction_leaves_after_the_end_are_kept_and_may_count_again():
    sheet = sheet_of(MADE, CONCEDED)
    sheet.adjust(side=1, points=5, reason="a gift")
    before = sheet.rows
    sheet.replace(1, **HUGE)
    assert (sheet.scores, sheet.winners) == ((157, 14), (0,))
    assert [(row.is_counted, row.points, row.totals) for row in sheet.rows[1:]] == [
        (False, (6, -40), (157, 14)),
        (False, (0, 5), (157, 14)),
    ]
    for change in (lambda: sheet.add(**MADE), lambda: sheet.adjust(side=0, points=1, reason="x")):
        with pytest.raises(IllegalAction, match="over"):
            change()
    sheet = ScoreSheet.loads(sheet.dumps())
    sheet.replace(1, **MADE)
    assert (sheet.rows, sheet.is_over) == (before, False)


def test_an_adjustment_is_a_row_that_explains_itself_and_is_no_deal():
    streak = rule("deals", bonus=lambda standing: Line("deals so far", len(standing.rows)))
    sheet = sheet_of(rules=table(house=[streak], game={"max_deals": 2}))
    row = sheet.adjust(side=0, points=-10, reason="renege")
    assert (row.number, row.lines, row.totals) == (1, ((Line("renege", -10),), ()), (-10, 0))
    assert row.to_dict()["reason"] == "renege"
    assert (sheet.add(**MADE).number, sheet.scores, sheet.is_over) == (2, (19, 14), False)
    assert "making 19 and 14" in sheet.trace_score(1).result
    sheet.remove(1)
    assert sheet.scores == (29, 14)


def test_an_adjustment_may_end_the_game_or_reopen_it():
    sheet = sheet_of(HUGE)
    sheet.adjust(side=0, points=-10, reason="renege")
    assert (sheet.scores, sheet.winners) == ((147, 14), ())
    sheet.adjust(side=0, points=3, reason="miscount")
    assert (sheet.winners, sheet.end_reason) == ((0,), "target")


def test_an_adjustment_takes_back_a_rise_of_the_target():
    sheet = sheet_of(MADE, rules=table(house=["raise_target"]), scores=[140, 140])
    assert (sheet.target, sheet.winners) == (175, ())
    sheet.adjust(side=1, points=-10, reason="renege")
    assert (sheet.target, sheet.winners) == (150, (0,))


@pytest.mark.parametrize(
    ("change", "code", "said"),
    [
        (lambda x: x.remove(0), "no_row", "You can't correct row 0: the rows run from 1 to 2."),
        (lambda x: x.remove(-1), "no_row", "from 1 to 2"),
        (lambda x: x.remove(True), "no_row", "from 1 to 2"),
        (lambda x: x.replace(3, **MADE), "no_row", "from 1 to 2"),
        (lambda x: x.replace(1, **MADE | {"counters": [1, 1]}), "wrong_counters", "add up to 2"),
        (lambda x: x.replace(1, **MADE | {"meld": [10**30, 0]}), "bad_row", "from 0 to 1,000,"),
        (lambda x: x.adjust(side=2, points=1, reason="x"), "bad_row", "from 0 to 1, not 2"),
        (lambda x: x.adjust(side=0, points=1.5, reason="x"), "bad_row", "a whole number"),
        (lambda x: x.adjust(side=0, points=1, reason=" "), "bad_row", "needs a reason"),
        (lambda x: x.adjust(side=0, points=1, reason="\ud800"), "bad_row", "needs a reason"),
    ],
)
def test_a_correction_that_is_refused_changes_nothing(change, code, said):
    sheet = sheet_of(MADE, CONCEDED)
    before = sheet.dumps()
    with pytest.raises(IllegalAction, match=said) as caught:
        change(sheet)
    assert (caught.value.code, sheet.dumps()) == (code, before)


def test_a_misspelt_argument_of_a_correction_is_not_passed_over():
    with pytest.raises(TypeError, match='Did you mean "tricks"'):
        sheet_of(MADE).replace(1, bidder=0, bid=28, counters=[17, 8], trick=[8, 4])


STEPS = st.one_of(
    st.tuples(st.just("add"), st.sampled_from([MADE, CONCEDED, HUGE, {"outcome": "thrown_in"}])),
    st.tuples(st.just("replace"), st.sampled_from([MADE, CONCEDED, HUGE])),
    st.tuples(st.just("adjust"), st.integers(-200, 200)),
    st.tuples(st.just("remove"), st.none()),
)


@given(st.lists(st.tuples(STEPS, st.integers(1, 4)), max_size=12))
def test_after_any_corrections_the_rows_add_up_and_the_sheet_loads_as_it_was(steps):
    sheet = sheet_of(rules=table(house=["raise_target"]), scores=[5, -5])
    for (step, value), number in steps:
        try:
            if step == "adjust":
                sheet.adjust(side=number % 2, points=value, reason='a,b="c"\n♠')
            else:
                getattr(sheet, step)(*[number] * (step != "add"), **value or {})
        except IllegalAction as error:
            refusal = error.code
            assert refusal in ("no_row", "game_over")
    counted = [row.points for row in sheet.rows if row.is_counted]
    assert sheet.scores == tuple(map(sum, zip((5, -5), *counted, strict=True)))
    assert [row.number for row in sheet.rows] == [*range(1, len(sheet.rows) + 1)]
    loaded = ScoreSheet.loads(sheet.dumps())
    assert (loaded.rows, loaded.winners, loaded.target) == (sheet.rows, sheet.winners, sheet.target)


def test_a_sheet_is_toml_that_a_person_can_read_and_keeps_its_plugins(tmp_path):
    local = rule("local", bonus=lambda: Line("gift", 1))
    moon = MADE | {"counters": [25, 0], "tricks": [12, 0], "declared": ["moon"], "trump": "spades"}
    sheet = sheet_of(moon, rules=table(house=["shoot_the_moon", local]), names=list('a,"♠'))
    sheet.save(path := tmp_path / "sheet.toml")
    assert tomli.loads(path.read_text())["rows"] == [
        moon | {"trump": "S", "scores": [63, 1]},
    ]
    loaded = ScoreSheet.load(path, plugins=[local])
    assert (loaded.rows, loaded.names, loaded.rules) == (sheet.rows, sheet.names, sheet.rules)
    with pytest.raises(RecordError, match=r"sheet\.toml.*needs your own house rule .local"):
        ScoreSheet.load(path)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_of_a_sheet_goes_its_own_way(duplicate):
    sheet = sheet_of(MADE)
    twin = duplicate(sheet)
    twin.add(**CONCEDED)
    assert (sheet.scores, twin.scores) == ((29, 14), (35, -26))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 2", "has format 2"),
        ("bid = 28", "bid = 30", r"row 1: has scores \[29, 14\], but its facts give \[-30, 14\]"),
        ("bid = 40", "bid = 4", "row 2: You can't score that deal: the minimum bid is 25"),
        ("bid = 40", "bids = 40", "row 2: .*unknown field `bids`"),
        ("bidder = 1", "bidder = 7", "row 2: There is no seat 7"),
        ('"conceded"', '"concede"', 'row 2: .*Did you mean "conceded"'),
        ('reason = "renege"', "", "row 3: .*missing required field `reason`"),
        ('"Seat 3",', "", "names must be a list of 4"),
    ],
)
def test_a_damaged_sheet_names_the_place(old, new, said):
    sheet = sheet_of(MADE, CONCEDED)
    sheet.adjust(side=0, points=-10, reason="renege")
    with pytest.raises(RecordError, match=said):
        ScoreSheet.loads(sheet.dumps().replace(old, new))


def test_a_sheet_cut_short_is_refused_unless_its_totals_are_taken_out():
    text = sheet_of(MADE, CONCEDED).dumps().rpartition("[[rows]]")[0]
    with pytest.raises(RecordError, match="its 1 rows give"):
        ScoreSheet.loads(text)
    assert ScoreSheet.loads(text.replace("totals = [35, -26]", "")).scores == (29, 14)


def test_a_record_and_a_sheet_are_not_taken_for_each_other():
    with pytest.raises(RecordError, match=r"is a game record.*Game\.load"):
        ScoreSheet.loads(Game(table()).dumps())
    with pytest.raises(RecordError, match=r"is a score sheet.*ScoreSheet\.load"):
        Game.loads(sheet_of().dumps())


def test_a_copy_goes_its_own_way():
    sheet = ScoreSheet(table())
    sheet.adjust(side=0, points=5, reason="luck")
    twin = sheet.copy()
    twin.replace(1, side=1, points=7, reason="luck")
    assert (sheet.scores, twin.scores) == ((5, 0), (0, 7))

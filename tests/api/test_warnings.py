"""Slips that are caught before the game: in the rules, on a sheet, and in what is printed."""

import json

import pytest

from helpers import MELD_TABLES, PRESETS, VARIANTS, extended, rule, scored, table, with_rules
from pinochle_rules import IllegalAction, Meld, MeldCount, PluginError, Rules, ScoreSheet, hookimpl
from pinochle_rules.testing import check

NO_NINES = {"deck": {"ranks": "A T K Q J"}}
NO_KINGS = {"deck": {"ranks": "A T Q J 9"}}
ROW = {"bidder": 0, "bid": 25, "counters": [15, 10]}


@pytest.mark.parametrize(
    ("start", "tables", "plugins", "keys"),
    [
        ("four_partnership", NO_NINES, {"misdeal": {}}, "plugins.misdeal.nines"),
        ("four_partnership", {}, {"misdeal": {"nines": 9}}, "plugins.misdeal.nines"),
        ("four_partnership", {}, {"misdeal": {"nines": 8}}, ""),
        ("four_partnership", {}, {"misdeal": {"non_counters": 13}}, "plugins.misdeal.non_counters"),
        ("four_no_pass", {}, {"simultaneous_pass": {}}, "plugins.simultaneous_pass"),
        ("four_partnership", NO_KINGS, {"trump_marriage": {}}, "plugins.trump_marriage"),
        ("four_partnership", NO_KINGS, {"marriage_to_bid": {}}, "plugins.marriage_to_bid"),
        ("double_deck", {}, {"trump_marriage": {"dix": True}}, "plugins.trump_marriage.dix"),
        ("two_player", NO_NINES, {"dix_exchange": {}}, "plugins.dix_exchange"),
        (
            "four_partnership",
            {},
            {"minimum_counters": {"points": 26}},
            "plugins.minimum_counters.points",
        ),
        ("four_partnership", {}, {"minimum_counters": {"points": 25}}, ""),
        ("four_partnership", {}, {"minimum_meld": {"points": 400}}, "plugins.minimum_meld.points"),
        ("four_partnership", {}, {"mercy": {"at": 150}}, "plugins.mercy.at"),
        ("four_partnership", {}, {"mercy": {"at": -25}}, "plugins.mercy.at"),
        ("four_partnership", {}, {"mercy": {"at": -26}}, ""),
        ("four_partnership", {}, {"mercy": {"at": -50}, "double_set": {}}, "plugins.mercy.at"),
        ("two_player", {}, {"mercy": {"at": -1}}, ""),
        ("four_partnership", {"auction": {"stuck_bid": 100}}, {}, "auction.stuck_bid"),
        ("four_partnership", {"auction": {"minimum": 500, "maximum": 990}}, {}, "auction.minimum"),
        ("four_classic", {}, {"mercy": {"at": -150}}, "plugins.mercy.at"),
        ("four_partnership", {"deck": {"ranks": "9 J Q K 10 A"}}, {}, "deck.ranks"),
        ("four_partnership", {"deck": {"ranks": "A K Q J 10 9"}}, {}, ""),
        ("four_classic", {"game": {"target": 120}}, {}, "game.target"),
        ("four_classic", {"game": {"target": 500}}, {}, ""),
        ("four_classic", {"auction": {"minimum": 30, "stuck_bid": 190}}, {}, "auction.stuck_bid"),
        ("four_classic", {"auction": {"stuck_bid": 24}}, {}, "auction.stuck_bid"),
        (
            "three_player",
            {"auction": {"stuck_bid": 190, "maximum": "none"}},
            {},
            "auction.stuck_bid",
        ),
        ("four_partnership", {"meld": {"table": "classic"}}, {}, "tricks.points"),
        (
            "four_partnership",
            {"meld": {"table": "classic"}, "tricks": {"points": {"A": 10}}},
            {},
            "auction.maximum auction.minimum game.target tricks.last",
        ),
        ("four_classic", {"meld": {"table": "standard"}}, {}, "meld.table"),
        ("four_partnership", {}, {"round_counters": {}}, "plugins.round_counters"),
        ("four_partnership", {"auction": {"skip": [25]}}, {}, "auction.skip"),
        ("four_partnership", {"meld": {"values": {"triple_run": 9}}}, {}, "meld.values.triple_run"),
        ("double_deck", {"meld": {"dix": "lowest"}}, {}, "meld.dix"),
        ("four_partnership", {}, {"burying": {"after_meld": True}}, "plugins.burying"),
        ("three_player", {}, {"burying": {}}, "plugins.burying"),
        ("three_player", {}, {"set_bonus": {}}, "plugins.set_bonus"),
        ("three_player", {}, {"instant_win": {}}, "plugins.instant_win"),
        ("three_player", {}, {"challenge": {"give_up": False}}, "plugins.challenge.times"),
    ],
)
def test_a_slip_loads_with_a_warning_at_its_key(start, tables, plugins, keys):
    rules = extended(start, plugins=plugins, **tables)
    assert [each.key for each in rules.warnings] == keys.split()
    assert all(each.key.rpartition(".")[2] in each.message for each in rules.warnings)


@pytest.mark.parametrize("name", [*VARIANTS, *PRESETS])
def test_nothing_that_ships_has_a_warning(name):
    assert Rules.load(name).warnings == ()


def test_a_whole_table_of_counters_that_leaves_out_a_usual_one():
    (warning,) = table(tricks={"points": {"K": 2}}).warnings
    assert (warning.key, "leave out A and T" in warning.message) == ("tricks.points", True)
    assert table(tricks={"points": {"A": 0, "T": 0, "K": 2}}).warnings == ()


def test_a_plugin_adds_its_own_and_is_blamed_for_a_wrong_answer():
    mine = rule("mine", warnings=lambda: {"game.target": "is far off. Lower it."})
    (warning,) = table(house=[mine]).warnings
    assert str(warning) == warning.message == "rules: [game] target is far off. Lower it."
    with pytest.raises(PluginError, match=r'"mine": pinochle_warnings answered .* Return a dict'):
        _ = table(house=[rule("mine", warnings=lambda: ["odd"])]).warnings


@pytest.mark.parametrize(
    "line",
    [
        "rules R --json",
        "meld AS --rules R --json",
        "demo R --json",
        "check R --games 1 --json",
        "simulate R --deals 2 --workers 1 --json",
    ],
)
def test_each_command_shows_it_and_spoils_no_json(run, tmp_path, line):
    (tmp_path / "slip.toml").write_text('variant = "three_player"\n[plugins.mercy]\nat = 150\n')
    assert json.loads(run(line.replace("R", "slip.toml")))
    words = "[plugins.mercy] at is 150, and scores start at 0. Put a minus sign before it."
    assert run.warnings == [f"slip.toml: {words}"]


@pytest.mark.parametrize(
    ("start", "row", "words"),
    [
        ("four_partnership", ROW | {"meld": [1208, 8]}, "the whole deck has 354"),
        ("four_partnership", ROW | {"meld": [180, 180]}, "the whole deck has 354"),
        ("four_partnership", ROW | {"meld": [280, 8]}, "no 2 hands of 12 cards"),
        ("four_partnership", ROW | {"melds": [["run", "run"], ["run"]]}, "holds 2 of run, not 3"),
        (
            "three_player",
            ROW | {"meld": [0, 200, 0], "counters": [25, 0, 0]},
            "no hand of 15 cards",
        ),
        ("two_player", {"meld": [1208, 8], "counters": [15, 10]}, "no hands hold 1216"),
        (
            "double_deck",
            {"bidder": 0, "bid": 50, "meld": [900, 0], "counters": [50, 0]},
            "no 2 hands of 20",
        ),
    ],
)
def test_a_sheet_refuses_meld_that_no_hands_could_hold(start, row, words):
    sheet = ScoreSheet(Rules.load(start))
    for enter in (sheet.add, lambda **row: sheet.insert(1, **row)):
        with pytest.raises(IllegalAction, match=words) as caught:
            enter(**row)
        assert (caught.value.code, sheet.rows) == ("too_much_meld", ())


@pytest.mark.parametrize("meld_table", MELD_TABLES)
@pytest.mark.parametrize(
    "hand",
    [
        "AS AH AD AC " * 2 + "QS JD " * 2,
        "AS TS KS QS JS 9S " * 2,
        "KS KH KD KC " * 2 + "QS QH QD QC",
    ],
)
def test_a_sheet_takes_the_best_hands_that_there_are(meld_table, hand):
    rules = table(meld={"table": meld_table}, seats={"sides": "alone"}, passing={"cards": 0})
    meld = rules.count_meld(hand, "S").total
    assert scored(rules, bidder=1, bid=25, meld=[meld, 0, 0, 0], outcome="set").scores[0] == meld


def test_with_no_trump_every_marriage_is_a_plain_one():
    rules = with_rules(trump_marriage={"keep_meld": True})
    assert (
        scored(rules, bidder=1, bid=25, melds=[["marriage"] * 8, []], outcome="set").scores[0] == 16
    )


def test_a_saved_sheet_with_such_a_row_opens_and_can_be_corrected():
    text = scored(meld=[20, 8], **ROW).dumps().replace("[20, 8]", "[1208, 8]")
    sheet = ScoreSheet.loads(text.replace("[35, 18]", "[1223, 18]"))
    assert sheet.is_over
    sheet.replace(1, meld=[12, 8], **ROW)
    assert (sheet.scores, sheet.is_over) == ((27, 18), False)


def test_a_plugin_that_adds_meld_is_not_held_to_the_table():
    def count_meld():
        return MeldCount((*(yield).melds, Meld("gift", (), 500)))

    rules = table(house=[rule("gift", count_meld=hookimpl(count_meld, wrapper=True))])
    assert check(rules, games=2, laws=["the_score_sheet_agrees"]).deals


def test_a_forgotten_deal_goes_where_it_belongs_and_may_change_the_winner():
    sheet = scored(start=(140, 130), meld=[20, 0], **ROW)
    row = sheet.insert(1, bidder=1, bid=25, meld=[0, 20], counters=[5, 20])
    assert (row.number, sheet.winners, [x.is_counted for x in sheet.rows]) == (
        1,
        (1,),
        [True, False],
    )
    sheet.insert(1, side=1, points=-100, reason="renege")
    assert (sheet.winners, ScoreSheet.loads(sheet.dumps()).rows) == ((0,), sheet.rows)


@pytest.mark.parametrize("number", [0, 3, "1", True])
def test_a_row_is_inserted_among_the_rows_or_just_after_them(number):
    sheet = scored(meld=[20, 0], **ROW)
    with pytest.raises(IllegalAction, match="a new row has a number from 1 to 2"):
        sheet.insert(number, outcome="thrown_in")
    assert sheet.insert(2, outcome="thrown_in").number == 2


def marked(text):
    return [line for line in text.splitlines() if "(changed)" in line]


def test_changes_are_marked_against_what_the_file_extends(tmp_path):
    text = extended(
        "three_classic", game={"target": 900}, plugins={"concede": {"enabled": False}}
    ).describe()
    assert marked(text) == [
        "- The game is to 900, and scores are checked after each deal. **(changed)**"
    ]
    assert text.endswith(
        "## Options that differ from three_classic\n\n"
        "- game.target is 900, not 1500\n- plugins.concede is switched off\n"
    )
    (tmp_path / "club.toml").write_text('extends = "four_classic"\nauction.minimum = 200\n')
    (tmp_path / "ours.toml").write_text('extends = "club.toml"\n[plugins.concede]\nbonus = 5\n')
    (line,) = marked(Rules.load(tmp_path / "ours.toml").describe())
    assert line.startswith("- `concede`")


def test_a_file_whose_parent_cannot_stand_alone_is_told_against_the_variant(tmp_path):
    (tmp_path / "half.toml").write_text('variant = "three_player"\nauction.minimum = 200\n')
    (tmp_path / "ours.toml").write_text('extends = "half.toml"\nauction.maximum = 300\n')
    assert (
        "## Options that differ from three_player" in Rules.load(tmp_path / "ours.toml").describe()
    )


def test_one_card_is_not_cards():
    tiny = {"deck": {"ranks": "A", "copies": 1}}
    for rules in (
        table("three_player", widow={"cards": 1}, **tiny),
        with_rules(tables=tiny | {"passing": {"cards": 1}}, pass_left={}),
    ):
        assert ("1 card" in rules.describe(), "1 cards" in rules.describe()) == (True, False)


def test_a_line_names_each_house_rule_that_has_a_say_in_it():
    mine = rule("mine", trick_winner=lambda: None)
    text = table(house=["left_leads", "double_set", mine]).describe()
    assert "leads to the first trick. But see `left_leads`." in text
    assert "loses the amount of the bid. But see `double_set`." in text
    assert "The winner leads next. But see `mine`." in text


def test_the_sides_are_told_and_partners_only_where_there_are_some():
    six = table(seats={"players": 6, "sides": 3}).describe()
    assert ("There are 3 sides of 2." in six, "even from a partner" in six) == (True, True)
    three = table("three_player").describe()
    assert ("Each player is a side" in three, "partner" in three) == (True, False)


def test_the_kitty_and_the_first_call_are_told_as_other_rules_leave_them():
    text = with_rules(kitty={}, burying={"after_meld": True, "counters": "nobody"}).describe()
    assert "and buries as many cards after the meld. **(changed)**\n" in text
    assert (
        "From the dealer's right"
        in extended("auction_units", auction={"first_call": "dealer"}).describe()
    )


def test_a_presets_word_outlasts_the_house_rule_that_brought_its_meld():
    rules = extended("binokel", plugins={"roundhouse": {"enabled": False}})
    assert (Rules.from_toml(rules.to_toml()), "Rundgang" in rules.describe()) == (rules, False)


@pytest.mark.parametrize(
    ("kind", "meant"),
    [("pinocle", "pinochle"), ("marriage", "sequence"), ("pinochle", None), ("triangle", None)],
)
def test_a_kind_of_meld_that_is_nearly_a_shipped_one(kind, meant):
    rules = table(meld={"custom": {"ours": {"kind": kind, "value": 8, "cards": "KS QS JD"}}})
    told = [(each.key, f'write "{meant}"' in each.message) for each in rules.warnings]
    assert told == [("meld.custom.ours", True)] * bool(meant)

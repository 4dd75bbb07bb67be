"""A score says why, on the game's panel, on its score sheet and on the score keeper's page."""

import pytest
from playwright.sync_api import expect

from browsing import button
from helpers import extended, played_until, table, with_rules
from pinochle_rules import ScoreSheet
from serving import NAMES

pytestmark = pytest.mark.slow
EXACT = {"exact_bid": {}, "round_counters": {"up_from": 5}}


@pytest.mark.parametrize(
    ("rules", "entry", "told"),
    [
        pytest.param(
            lambda: extended("auction_units"),
            {"dealer": 3, "bid": 300, "meld": [200, 0, 0, 0], "counters": [110, 50, 80, 0]}
            | {"buried": 10},
            ["Ann had 200 in meld and 120 in counters for a bid of 300. Ann gained 9"],
            id="made for units",
        ),
        pytest.param(
            lambda: extended("auction_units"),
            {"dealer": 3, "bid": 300, "meld": [200, 0, 0, 0], "counters": [0, 170, 80, 0]},
            [
                "The meld of 200 does not count, as no trick was taken. "
                "Ann had 0 in meld and 0 in counters for a bid of 300. Ann lost 18"
            ],
            id="set for units",
        ),
        pytest.param(
            lambda: table(scoring={"when_made": "bid"}),
            {"bid": 25, "meld": [20, 6], "counters": [15, 10]},
            ["Ann and Cy had 20 in meld and 15 in counters for a bid of 25. Ann and Cy scored the"],
            id="only the bid is scored",
        ),
        pytest.param(
            lambda: extended("binokel"),
            {"bid": 200, "meld": [100, 20, 0], "counters": [96, 74, 80]},
            ["The bid goes by the exact count, which is 196 before rounding. Ann had 100 in meld"],
            id="set on the exact count",
        ),
        pytest.param(
            lambda: extended("auction_units", plugins=EXACT),
            {"dealer": 3, "bid": 300, "meld": [200, 0, 0, 0], "counters": [96, 74, 80, 0]},
            ["The bid goes by the exact count, which is 296 before rounding."],
            id="set on the exact count, for units",
        ),
        pytest.param(
            lambda: extended("five_called_partner"),
            {"bid": 40, "meld": [20, 4, 10, 0, 0], "counters": [12, 5, 21, 3, 9]}
            | {"facts": {"partner": 2}},
            [
                "Ann and Cy pool their meld (20 + 10) and their counters (12 + 21).",
                "Bo, Di and Ed pool their counters (5 + 3 + 9).",
            ],
            id="teams",
        ),
        pytest.param(
            lambda: with_rules("three_player", pooled_defence={}),
            {"bid": 25, "meld": [20, 4, 0], "counters": [10, 6, 9]},
            ["Bo scored 4 in meld and 15 in counters (6 were taken). The defenders pool their"],
            id="pooled defence",
        ),
    ],
)
def test_a_score_keepers_row(running, visit, rules, entry, told):
    sheet = ScoreSheet(rules := rules(), names=NAMES[: rules.players])
    sheet.add(bidder=0, trump="H", **entry)
    page = visit(running.link(running.carry_on(sheet)["host"]), "phone")
    page.locator(".score-sheet summary").tap()
    for words in told:
        expect(page.locator(".score-sheet")).to_contain_text(words)


def has_line(code):
    return lambda row: any(line.code == code for lines in row.lines for line in lines)


@pytest.mark.parametrize(
    ("name", "holds", "told"),
    [
        ("auction_units", lambda row: row.tally.outcome == "played", "in counters for a bid of"),
        ("binokel", has_line("exact_count"), "The bid goes by the exact count"),
        ("five_called_partner", lambda row: row.tally.outcome == "played", "pool their meld ("),
    ],
    ids=["units", "exact count", "teams"],
)
def test_a_games_panel_and_its_score_sheet(seated, name, holds, told):
    rules = extended(name)
    game = played_until(rules, lambda x: x.sheet and holds(x.sheet[-1]))
    page = seated(game, seat=game.to_act or 0)
    expect(page.locator(".over")).to_contain_text(told)
    button(page, "More").tap()
    button(page, "Score sheet").tap()
    page.locator("dialog summary").last.tap()
    expect(page.locator("dialog details[open]")).to_contain_text(told)

"""The score keeper is asked only for the meld of those who may meld."""

import pytest
from playwright.sync_api import expect

from browsing import button
from helpers import extended, with_rules
from keeping import bid, expect_scores, fill
from pinochle_rules import ScoreSheet
from serving import NAMES

pytestmark = pytest.mark.slow


@pytest.fixture
def keeper(running, visit):
    def keeper(rules, *rows):
        sheet = ScoreSheet(rules, names=NAMES[: rules.players])
        for row in rows:
            sheet.add(**row)
        return visit(running.link(running.carry_on(sheet)["host"]), "phone")

    return keeper


def expect_boxes(page, *names):
    expect(page.locator(".melder-row:visible bdi")).to_have_text([*names])


def test_only_the_bidder_has_a_box_and_it_follows_a_change_of_bidder(keeper):
    page = keeper(extended("auction_units"))
    button(page, "Enter a deal").tap()
    bid(page, "Cy", 300, "Hearts")
    fill(page, "Meld", Cy=100)
    expect_boxes(page, "Cy")
    button(page, "Bid and trump").tap()
    bid(page, "Bo", 300, "Hearts")
    fill(page, "Meld", Bo=200)
    expect_boxes(page, "Bo")
    button(page, "Play the cards").tap()
    expect(page.locator(".in-play .needs")).to_contain_text("Bo needs 100 in counters")
    expect(page.locator(".in-play .side-totals li")).to_have_text(["Bo: meld 200"])
    button(page, "Count a hand").tap()
    expect(page.get_by_label("Whose hand is it?").locator("option")).to_have_text(["—", "Bo"])
    button(page, "Close").tap()
    button(page, "Enter the counters").tap()
    page.get_by_label("Counters buried").fill("0")
    fill(page, "Counters", Bo=120, Cy=50)
    button(page, "Save").tap()
    expect_scores(page, -3, 9, -3, -3, 0)


def test_a_partner_has_none_and_a_correction_keeps_the_meld_of_a_side(keeper):
    row = {"bidder": 2, "bid": 25, "trump": "S", "meld": [20, 0], "counters": [15, 10]}
    page = keeper(with_rules(bidder_melds={}), row)
    page.locator(".score-sheet summary").tap()
    button(page, "Correct row 1").tap()
    page.get_by_label("The bid", exact=True).fill("40")
    button(page, "Save").tap()
    expect(page.locator(".score-sheet")).to_contain_text("20 in meld and 15 in counters for a bid")

    button(page, "Enter a deal").tap()
    bid(page, "Di", 25)
    fill(page, "Meld", Di=20)
    expect_boxes(page, "Di")
    expect(page.locator(".together:visible")).to_have_count(0)
    button(page, "Play the cards").tap()
    expect(page.locator(".in-play .needs")).to_have_text("Bo and Di need 5 in counters.")

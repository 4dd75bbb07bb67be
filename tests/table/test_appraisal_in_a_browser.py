"""The card picker's "What is this hand worth?"."""

import pytest
from playwright.sync_api import expect

from browsing import button, reach
from helpers import table
from pinochle_rules import ScoreSheet, bots

pytestmark = pytest.mark.slow
RUN = ["AH", "AH", "TH", "KH", "QH", "JH", "AS", "AC", "AD", "9S", "JC", "JD"]


@pytest.mark.on_site
def test_a_hand_gets_its_meld_and_once_it_is_whole_its_chances(running, visit):
    rules = table(auction={"no_trump": True})
    page = visit(running.link(running.carry_on(ScoreSheet(rules))["host"]), "phone")
    ask, found = button(page, "What is this hand worth?"), page.locator(".appraisal")

    def tap(cards):
        for card in cards:
            page.locator(".keys .key").nth(rules.deck.distinct.index(card)).tap()

    button(page, "Count a hand").tap()
    ask.tap()
    expect(page.get_by_role("alert").last).to_have_text("Tap in the cards of the hand first.")
    tap(RUN[:6])
    reach(page, ask).press("Enter")
    expect(found).to_contain_text("Tap in 6 more cards")
    expect(found.locator("td")).to_have_text(["2", "15", "2", "2", "2"])
    page.keyboard.press("Escape")
    expect(ask).to_be_focused()

    tap(RUN[6:])
    ask.tap()
    bids, chances = found.get_by_role("rowheader"), bots.appraise(rules, RUN)[1].chances
    expect(found.locator(".meld-row td")).to_have_text(["13", "25", "12", "12", "12"])
    assert 5 < bids.count() < 14
    button(page, "Show every bid").tap()
    expect(found.locator("th[scope=row]")).to_have_text(["Meld", *map(str, chances)])
    even = min(chances, key=lambda bid: abs(chances[bid] - 0.5))
    hearts = found.locator(f"tr:has(th:text-is('{even}')) td").nth(1)
    assert abs(int(hearts.inner_text().removesuffix("%")) - 100 * chances[even]) < 2.6
    assert found.evaluate("(node) => node.scrollWidth <= node.clientWidth")

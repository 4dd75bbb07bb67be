"""No trump at the table and on the score keeper's page, and buried cards that are shown."""

import pytest
from playwright.sync_api import expect

from browsing import button
from helpers import do, with_rules
from keeping import bid, expect_scores, fill, tap_in
from pinochle_rules import ScoreSheet
from pinochle_rules.testing import play_to, stack

pytestmark = pytest.mark.slow
NO_TRUMP = {"auction": {"no_trump": True}}


def test_the_bidder_names_no_trump_and_the_meld_has_the_buried_ace(seated):
    rules = with_rules("three_player", NO_TRUMP, burying={"shown": ["aces", "trumps"]})
    game = do(play_to(stack(rules, {1: "AS 9H 9C"}), "widow"), "bury AS; bury 9H; bury 9C")
    page = seated(game, seat=1)
    button(page, "Name no trump").tap()
    expect(page.locator(".meld-panel .trump")).to_have_text("No trump")
    expect(page.locator(".meld-panel").get_by_text("has buried")).to_be_visible()


def test_a_score_keeper_picks_no_trump_beside_the_suits(running, visit):
    rules = with_rules(tables=NO_TRUMP, spades_double={})
    made = running.carry_on(ScoreSheet(rules, names=["Ann", "Bo", "Cy", "Di"]))
    page = visit(running.link(made["host"]), "phone")
    button(page, "Enter a deal").tap()
    expect(page.get_by_role("radio", name="None")).not_to_be_checked()
    bid(page, "Ann", 25, "None")
    button(page, "Next").tap()
    button(page, "Count the hand of Ann").tap()
    tap_in(page, *(f"{rank} of spades" for rank in ("ace", "ten", "king", "queen", "jack")))
    expect(page.get_by_label("Meld for Ann")).to_have_value("2")
    fill(page, "Meld", Cy=8, Bo=4)
    fill(page, "Counters", Ann=17)
    button(page, "Save").tap()
    expect_scores(page, 27, 12)
    expect(page.get_by_text("Ann bid 25 in no trump and made it")).to_be_visible()

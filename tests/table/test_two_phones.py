"""What a score keeper enters survives a second phone, a dead line and a download."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from browsing import button, downloaded
from helpers import table
from keeping import bid, expect_scores, fill, tap_in
from pinochle_rules import ScoreSheet
from relay import Relay
from serving import NAMES

pytestmark = [pytest.mark.slow, pytest.mark.needs_server]
PINOCHLE = ("queen of spades", "jack of diamonds")


@pytest.fixture
def phones(running, visit):
    """Both are at the meld of Ann's bid of 25. The second has a line that can be cut."""
    made = running.carry_on(ScoreSheet(table(), names=NAMES[:4]))
    with closing(Relay(running.port)) as relay:
        one, other = (visit(f"{x}/table#{made['host']}", "phone") for x in (running.url, relay.url))
        one.made, other.line = made, relay
        button(one, "Enter a deal").tap()
        bid(one, "Ann", 25)
        fill(one, "Meld")
        expect(other.locator(".in-play")).to_contain_text("Ann bid 25")
        expect(other.locator(".in-play .trump")).to_be_visible()
        other.locator("[data-key=deal]").tap()
        fill(other, "Meld")
        yield one, other


def cut(phone):
    phone.line.cut()
    expect(phone.locator("#line")).to_contain_text("The connection is lost")


def stored(running, phone, seat, meld):
    running.join(phone.made["host"]).until(
        lambda x: x["in_play"]["seats"][seat].get("meld") == meld
    )


def cross_with_anns_12(running, phones, **melds):
    """The second phone enters these offline, while the first enters 12 for Ann."""
    one, other = phones
    cut(other)
    fill(other, "Meld", **melds)
    fill(one, "Meld", Ann=12)
    stored(running, one, 0, 12)
    other.line.mend()


def expect_melds(phones, **figures):
    for phone in phones:
        for name, figure in figures.items():
            expect(phone.get_by_label(f"Meld for {name}")).to_have_value(str(figure))


def test_meld_that_is_entered_while_the_other_counts_a_hand(running, phones):
    one, other = phones
    button(other, "Count the hand of Cy").tap()
    fill(one, "Meld", Ann=12)
    stored(running, one, 0, 12)
    tap_in(other, *PINOCHLE)
    expect_melds(phones, Ann=12, Cy=4)
    fill(other, "Counters", Ann=10)
    button(other, "Save").tap()
    expect_scores(one, 26, 15)


def test_meld_that_is_entered_while_the_other_is_offline(running, phones):
    cross_with_anns_12(running, phones, Cy=4)
    expect_melds(phones, Ann=12, Cy=4)


def test_two_figures_for_one_player_are_shown_and_one_is_chosen(running, phones):
    _, other = phones
    cross_with_anns_12(running, phones, Ann=14)
    clash = other.locator("dialog .clash")
    expect(clash).to_contain_text("Meld for Ann: this phone has 14, and another has 12.")
    fill(other, "Counters", Ann=15)
    button(other, "Save").tap()
    expect(other.get_by_role("alert")).to_contain_text("Two phones disagree")
    clash.get_by_role("button", name="Keep 14").tap()
    expect_melds(phones, Ann=14)


def test_a_save_that_is_held_up_does_not_pass_over_newer_meld(running, phones):
    one, other = phones
    fill(other, "Counters", Ann=15)
    while other.evaluate("Object.keys(localStorage).some((key) => key.includes('in play'))"):
        other.wait_for_timeout(20)  # Until the server is known to have them.
    other.line.die()
    fill(one, "Meld", Ann=12)
    stored(running, one, 0, 12)
    button(other, "Save").tap()
    other.line.cut()
    other.line.mend()
    expect(other.get_by_role("alert")).to_contain_text("Another phone has changed this deal")
    button(other, "Save").tap()
    expect_scores(one, 27, 10)


def test_meld_that_comes_after_the_deal_was_scored_is_pointed_out(phones):
    one, other = phones
    cut(other)
    fill(other, "Meld", Ann=12)
    button(other, "Close").tap()
    fill(one, "Counters", Ann=15)
    button(one, "Save").tap()
    expect_scores(one, -25, 10)
    other.line.mend()
    expect(other.locator(".clash")).to_contain_text("Meld for Ann: this phone had 12, but another")


@pytest.mark.parametrize("is_counted", [True, False])
def test_a_hand_that_is_used_while_the_line_is_down(phones, is_counted):
    _, phone = phones
    button(phone, "Count the hand of Cy").tap()
    if not is_counted:
        cut(phone)
    for card in PINOCHLE:
        button(phone, card).tap()
    if is_counted:
        expect(phone.locator(".count")).to_contain_text("Meld 4")
        cut(phone)
    button(phone, "Use this meld").tap()
    expect_melds([phone], Cy=4 if is_counted else "")
    phone.line.mend()
    expect_melds(phones, Cy=4)


def test_a_download_has_each_players_meld_and_the_deal_in_play(running, phones, visit):
    page, _ = phones
    fill(page, "Meld", Ann=12, Cy=6)
    fill(page, "Counters", Ann=15)
    button(page, "Save").tap()
    button(page, "Enter a deal").tap()
    bid(page, "Bo", 30)
    fill(page, "Meld", Di=8)
    button(page, "Close").tap()
    file = downloaded(page, "Download the sheet")

    again = visit(running.url, "phone")
    expect(again.locator(".player")).to_have_count(4)
    again.locator("#file").set_input_files(file)
    button(again, "Go on keeping score").tap()
    expect(again.locator(".in-play")).to_contain_text("Bo bid 30")
    expect(again.locator(".in-play")).to_contain_text("Di 8")
    again.locator(".score-sheet summary").tap()
    button(again, "Correct row 1").tap()
    expect_melds([again], Ann=12, Cy=6)


def test_so_is_a_hand_that_was_being_counted_as_the_deal_was_scored(phones):
    one, other = phones
    button(other, "Count the hand of Cy").tap()
    fill(one, "Counters", Ann=22)
    button(one, "Save").tap()
    expect_scores(other, -25, 3)
    tap_in(other, *PINOCHLE)
    expect(other.locator("dialog .clash")).to_contain_text("Another phone has scored this deal.")
    button(other, "Play the cards").tap()
    expect(other.locator(".totals .clash")).to_contain_text("Meld for Cy: this phone had 4")
    expect(one.locator(".clash")).to_have_count(0)

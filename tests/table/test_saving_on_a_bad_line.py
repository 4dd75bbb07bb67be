"""A row is saved once and in its place, whatever the line or a second phone does meanwhile."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from browsing import button
from helpers import table
from keeping import bid, expect_scores, fill
from pinochle_rules import ScoreSheet
from relay import Relay
from serving import NAMES

pytestmark = [pytest.mark.slow, pytest.mark.needs_server]
DEAL = {"bidder": 0, "bid": 25, "trump": "S", "meld": [20, 6], "counters": [15, 10]}
PENALTY = {"side": 1, "points": -5, "reason": "Renege"}


@pytest.fixture
def phone(running, visit):
    """Its sheet has two deals. It has a `line` that can fail, and an `other` score keeper."""
    sheet = ScoreSheet(table(), names=NAMES[:4])
    sheet.add(**DEAL)
    sheet.add(**DEAL | {"bid": 30})
    made = running.carry_on(sheet)
    with closing(Relay(running.port)) as relay:
        page = visit(f"{relay.url}/table#{made['host']}", "phone")
        page.line, page.other = relay, running.join(made["host"])
        expect_scores(page, 70, 32)
        yield page


def write(phone, **request):
    """The other score keeper changes the sheet."""
    done = phone.other.ask("write", revision=phone.other.state["revision"], **request)
    phone.other.until(lambda state: state["revision"] == done["revision"])


def reconnect(phone):
    phone.line.cut()
    phone.line.mend()


def open_row(phone, number, name):
    phone.locator(".score-sheet summary").nth(number - 1).tap()
    button(phone, f"{name} row {number}").tap()


def correct_second_bid_to_40(phone):
    open_row(phone, 2, "Correct")
    phone.get_by_label("The bid", exact=True).fill("40")


def enter_deal(phone):
    button(phone, "Enter a deal").tap()
    bid(phone, "Bo", 25)
    fill(phone, "Meld", Bo=20)
    fill(phone, "Counters", Ann=5)
    while phone.evaluate("Object.keys(localStorage).some((key) => key.includes('in play'))"):
        phone.wait_for_timeout(20)  # Until the server is known to have it.


def enter_penalty(phone):
    button(phone, "Penalty or bonus").tap()
    phone.get_by_label("Points").fill("5")
    phone.get_by_label("Reason").fill("Renege")


def save_with_a_lost_reply(phone):
    phone.line.die(replies_only=True)
    button(phone, "Save").tap()
    phone.other.until(lambda state: len(state["rows"]) == 3)


@pytest.mark.parametrize(
    ("enter", "opener", "scores"),
    [(enter_deal, "[data-key=deal]", (75, 72)), (enter_penalty, "text=Penalty or", (65, 32))],
    ids=["deal", "penalty"],
)
def test_saving_again_after_a_lost_reply(phone, enter, opener, scores):
    enter(phone)
    save_with_a_lost_reply(phone)
    button(phone, "Close").tap()
    phone.locator(".totals").locator(opener).tap()
    phone.locator("dialog .buttons > .main:visible").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("It will be saved once")
    reconnect(phone)
    expect_scores(phone, *scores)
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(phone.locator(".clash")).to_have_count(0)


def test_a_form_that_was_closed_comes_back_if_its_row_is_refused(phone):
    enter_deal(phone)
    fill(phone, "Counters", Ann=20, Bo=20)
    phone.line.die()
    button(phone, "Save").tap()
    button(phone, "Close").tap()
    reconnect(phone)
    expect(phone.get_by_role("alert")).to_contain_text("The counters add up to 40")
    fill(phone, "Counters", Ann=5)
    button(phone, "Save").tap()
    expect_scores(phone, 75, 72)


@pytest.mark.parametrize("is_heard", [True, False], ids=["heard", "on a dead line"])
@pytest.mark.parametrize(
    ("change", "scores"),
    [
        ({"adjustment": PENALTY}, (-5, 27)),
        ({"adjustment": PENALTY, "number": 1, "insert": True}, (-5, 27)),
        ({"number": 1}, (-40, 16)),
    ],
    ids=["added", "inserted above", "removed above"],
)
def test_a_correction_follows_its_row(phone, change, scores, is_heard):
    correct_second_bid_to_40(phone)
    if not is_heard:
        phone.line.die()
    write(phone, **change)
    if is_heard:
        expect_scores(phone, *phone.other.state["scores"])
    button(phone, "Save").tap()
    if not is_heard:
        reconnect(phone)
    expect_scores(phone, *scores)
    expect(phone.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"deal": DEAL | {"bid": 33}}, "Row 2 has been changed meanwhile, to “Ann bid 33 in"),
        ({}, "This row has been removed meanwhile. Save again to put it back."),
    ],
    ids=["changed", "removed"],
)
def test_a_row_that_the_other_has_touched_is_saved_after_a_warning(phone, change, told):
    correct_second_bid_to_40(phone)
    write(phone, number=2, **change)
    expect(phone.locator(".score-sheet")).not_to_contain_text("Ann bid 30")
    button(phone, "Save").tap()
    expect(phone.get_by_role("alert")).to_contain_text(told)
    button(phone, "Save").tap()
    expect_scores(phone, -5, 32)


def test_an_insertion_stays_before_its_row(phone):
    open_row(phone, 2, "Insert before")
    button(phone, "A penalty or bonus").tap()
    phone.get_by_label("Points").fill("7")
    phone.get_by_label("Reason").fill("Table talk")
    write(phone, adjustment=PENALTY, number=1, insert=True)
    expect_scores(phone, 70, 27)
    button(phone, "Save").tap()
    rows = phone.locator(".score-sheet .what")
    expect(rows).to_contain_text(["1 Renege", "2 Ann bid 25", "3 Table talk", "4 Ann bid 30"])


def test_a_penalty_is_not_taken_for_a_deal_that_the_other_has_scored(phone):
    enter_penalty(phone)
    write(phone, deal=DEAL)
    expect_scores(phone, 105, 48)
    button(phone, "Save").tap()
    expect_scores(phone, 100, 48)

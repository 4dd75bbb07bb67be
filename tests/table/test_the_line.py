"""A line that dies without closing, and a server that is down, in real Chromium."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from browsing import CORNER, button
from helpers import table
from pinochle_rules import Game
from relay import Relay

pytestmark = [pytest.mark.slow, pytest.mark.needs_server]


@pytest.fixture
def relay(running):
    with closing(Relay(running.port)) as relay:
        yield relay


def with_a_clock(page):
    """From now on its time passes only in `seconds_until_told`."""
    page.clock.install(time=0)
    page.reload()
    expect(page.locator(".standings")).to_be_visible()
    page.clock.pause_at(60)
    page.wait_for_timeout(300)


def seconds_until_told(page):
    for seconds in range(1, 30):
        page.clock.run_for(1000)
        if page.evaluate("window.told"):
            page.clock.resume()
            return seconds
    return None


def watch(page):
    page.evaluate("""() => new MutationObserver(() => (window.told = true))
        .observe(document.querySelector("#line"), { childList: true })""")


def test_a_dead_line_is_told_of_and_mended_and_the_move_is_made_once(running, relay, visit):
    made = running.carry_on(Game(table("two_player"), seed=1, dealer=1))
    page = visit(f"{relay.url}/table#{made['seats'][0]}", "phone", hurried=False)
    with_a_clock(page)
    watch(page)
    relay.die()
    page.locator(".held.legal").first.tap(position=CORNER)
    assert seconds_until_told(page) <= 7
    expect(page.locator(".prompt")).to_have_text("Waiting for Seat 1…")
    expect(page.locator("#line")).to_be_empty()
    assert running.join(made["onlooker"]).view["revision"] == 1


def test_a_deal_whose_reply_is_lost_is_scored_once(running, relay, visit):
    made = running.table("two_player", [None, None], kind="sheet")
    page = visit(f"{relay.url}/table#{made['host']}", "phone", hurried=False)
    with_a_clock(page)
    watch(page)
    button(page, "Enter a deal").tap()
    button(page, "Counters").tap()
    page.get_by_label("Counters for Ann").fill("15")
    relay.die(replies_only=True)
    button(page, "Save").tap()
    running.join(made["onlooker"]).until(lambda state: state["rows"])
    assert seconds_until_told(page) <= 7
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Enter a deal")).to_be_visible()
    state = running.join(made["onlooker"]).state
    assert (state["scores"], state["in_play"]) == ([15, 10], None)


def test_an_error_about_the_line_goes_when_the_server_is_back(server, visit):
    made = server.start().table("two_player", [None, None])
    page = visit(server.link(made["seats"][0]), "phone")
    expect(page.locator(".turn.mine")).to_be_visible()
    server.kill()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    page.locator(".held.legal").first.tap(position=CORNER)
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    server.start()
    expect(page.get_by_role("alert")).to_be_empty()

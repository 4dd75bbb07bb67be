"""A move that the server has not answered is marked as waiting, and a quick one never is."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from browsing import CORNER, button, names_of
from helpers import do, table
from pinochle_rules import Game
from relay import Relay

pytestmark = [pytest.mark.slow, pytest.mark.needs_server]
WATCH = """() => new MutationObserver(() => {
    window.wasMarked ||= !!document.querySelector("[aria-busy], .waiting");
}).observe(document.body, { subtree: true, childList: true, attributes: true })"""


@pytest.fixture
def player(running, visit):
    """Opens the page of the seat to act, on a `line` that can fail. Its clock stands still."""
    with closing(Relay(running.port)) as relay:

        def player(game):
            made = running.carry_on(game)
            page = visit("about:blank", "phone", hurried=False)
            page.clock.install(time=0)
            page.goto(f"{relay.url}/table#{made['seats'][game.to_act]}")
            expect(page.locator(".turn.mine")).to_be_visible()
            page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)
            page.line, page.onlooker = relay, running.join(made["onlooker"])
            return page

        yield player


def play_a_card(page):
    button(page, "ace of spades").first.tap(position=CORNER)


def raise_the_bid(page):
    button(page, "Higher").tap()
    button(page, "Bid 26").tap()


def give_cards(page):
    for place in range(3):
        page.locator(".held").nth(place).tap(position=CORNER)
    button(page, "Give 3 cards").tap()


def two_handed():
    return Game(table("two_player"), seed=1, dealer=1, deals=["AS"])


def at_the_pass():
    game = Game(table(passing={"cards": 3}), seed=1, dealer=3)
    return do(game, "bid 25; pass; pass; pass; trump S")


@pytest.mark.parametrize(
    ("game", "move", "words", "marked"),
    [
        (two_handed, play_a_card, "Play A", 1),
        (lambda: Game(table(), seed=1), raise_the_bid, "Bid 26", 1),
        (lambda: Game(table(), seed=1), lambda page: button(page, "Pass").tap(), "Pass", 1),
        (at_the_pass, give_cards, "Give ", 4),
    ],
    ids=["a card", "a bid", "a button", "several cards"],
)
def test_it_is_marked_until_the_line_is_back(player, game, move, words, marked):
    page = player(game := game())
    page.line.die()
    move(page)
    page.clock.run_for(1000)
    expect(page.locator("[aria-busy]")).to_have_count(marked)
    before = names_of(page, "[aria-busy]")
    page.locator(".held").last.tap(position=CORNER)
    assert names_of(page, "[aria-busy]") == before
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("alert")).to_contain_text("waiting for the server")
    page.line.cut()
    page.line.mend()
    page.clock.resume()
    page.onlooker.until(lambda state: state["view"]["revision"] > game.revision)
    expect(page.locator("[aria-busy], .waiting")).to_have_count(0)


def test_a_quick_reply_leaves_no_mark(player):
    page = player(two_handed())
    page.evaluate(WATCH)
    play_a_card(page)
    expect(page.locator(".played")).to_have_count(1)
    button(page, "Rules").tap()  # Its reply comes after that to the move.
    expect(page.get_by_role("dialog")).to_be_visible()
    page.clock.run_for(1000)
    assert page.evaluate("window.wasMarked") is False

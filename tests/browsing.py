"""People at a browser. A phone is played by touch, and a desktop by the keyboard alone."""

import time

import pytest
from playwright.sync_api import expect

from serving import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)
CORNER = {"x": 10, "y": 20}
MOMENT = """[".log li", ".over"].map((each) => document.querySelectorAll(each).length)"""
WHAT_NOW = """() => {
    const has = (selector) => document.querySelector(selector) !== null;
    if (document.documentElement.scrollWidth > innerWidth) return "too wide";
    if (has(".score-panel, .over-panel")) return "scored";
    if (has(".meld-panel")) return "shown meld";
    if (!has(".turn.mine") || has(".line:not(:empty)")) return "wait";
    const card = has(".trick:not(.done) .played") ? "follow" : "lead";
    const keys = ["send", "meld", "bid", "trump H", "draw", "bid 20", "bid 25"];
    keys.push("call", "keep", "pass");
    return keys.find((key) => has(`.choices [data-key="${key}"]`)) ?? card;
}"""


def reach(page, target):
    """Bring the focus to something with the keyboard alone."""
    # Whether the focus is on it, before it, or after it.
    where = "(node) => node.compareDocumentPosition(document.activeElement)"
    is_held = target.evaluate("(node) => node.matches('.held')")
    for _ in range(80):
        if not (place := target.evaluate(where)):
            return page.keyboard
        in_hand = is_held and page.locator(".held:focus").count()
        page.keyboard.press("ArrowRight" if in_hand else "Shift+Tab" if place & 4 else "Tab")
    pytest.fail(f"The keyboard cannot reach {target}.")


def button(page, name, **more):
    return page.get_by_role("button", name=name, **more)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).first.click()
    return download.value.path()


class Person:
    """Bids once, names hearts, melds whenever it can, and plays its first legal card."""

    def __init__(self, page):
        self.page, self.done = page, set()

    def press(self, selector):
        target = self.page.locator(selector).first
        if self.page.viewport_size["width"] < 400:
            return target.tap(position=CORNER)
        return reach(self.page, target).press("Enter")

    def step(self, but_not=None):
        now = self.page.evaluate(WHAT_NOW)
        assert now != "too wide"
        if now in ("wait", "scored", but_not):
            time.sleep(0.01)
            return now
        before, end = self.page.evaluate(MOMENT), time.monotonic() + PATIENCE
        if now == "shown meld":
            self.press(".choices .main")
        elif now == "send":
            while not self.page.evaluate("!!document.querySelector('.main[data-key=send]')"):
                self.press(".held.legal[aria-pressed=false]")
            self.press("[data-key=send]")
        elif now in ("meld", "call"):
            self.press(f"[data-key={now}]")
            self.press("dialog .menu button")
        elif now in ("lead", "follow"):
            self.press(".held.legal")
        else:
            may_pass = now == "bid" and now in self.done
            self.press(f'[data-key="{"pass" if may_pass else now}"]')
            if now == "keep":
                self.press("dialog .main")
        self.done.add(now)
        while self.page.evaluate(MOMENT) == before:
            assert time.monotonic() < end
        return now


def play(people, until=lambda: False):
    """Until each sees the deal's score."""
    end = time.monotonic() + 4 * PATIENCE
    while not until() and {each.step() for each in people} != {"scored"}:
        assert time.monotonic() < end


def names_of(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((each) => each.ariaLabel)")

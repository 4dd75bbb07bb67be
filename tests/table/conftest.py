import os
import shutil

import pytest

from helpers import EXAMPLES
from serving import HURRY, PATIENCE, Server

SIZES = {"phone": {"width": 375, "height": 667}, "desktop": {"width": 1280, "height": 800}}
LUCKY = '''
"""Some ranks bring luck."""
from dataclasses import dataclass
from typing import Literal
from pinochle_rules import hookimpl

@dataclass(frozen=True)
class Options:
    seats: tuple[int, ...] = (1,)
    odds: float = 0.5
    mood: Literal["glad", "grim"] | None = None
    aloud: bool = False

@hookimpl
def pinochle_forbid(action):
    return None
'''
CALL = """
from pinochle_rules import hookimpl

@hookimpl
def pinochle_offer(deal):
    return ["give KH"] if deal.phase == "trump" else None

@hookimpl
def pinochle_perform(deal, action):
    if deal.phase == "trump" and action.verb == "give":
        deal.announce("call", "{seat} calls.", deal.to_act)
        return True
"""


@pytest.fixture
def server(tmp_path):
    """One for the test to start."""
    yield (server := Server(tmp_path))
    server.kill()


@pytest.fixture(scope="session")
def started_once(tmp_path_factory):
    server = Server(folder := tmp_path_factory.mktemp("server"))
    (folder / "lucky.py").write_text(LUCKY)
    (folder / "call.py").write_text(CALL)
    files = (folder / "lucky.py", folder / "call.py", EXAMPLES / "house_rules" / "forecast.py")
    yield server.start(*(word for file in files for word in ("--plugin", file)))
    server.kill()
    assert server.log == ""


@pytest.fixture
def running(started_once):
    """One that many tests share, with some local plugins. Nothing may go to its log."""
    yield started_once
    # A client's pings draw on `random`, which hypothesis would notice in a later test.
    started_once.close_clients()


def installed(*names):
    variable = names[0].upper()
    paths = map(shutil.which, filter(None, (os.environ.get(variable), *names)))
    if not (path := next(filter(None, paths), None)):
        words = f"This test needs {names[0]} on the PATH, or its path in {variable}."
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(words)
    return path


@pytest.fixture(scope="session")
def chromium():
    return installed("chromium", "chromium-browser")


@pytest.fixture
def firefox():
    return installed("firefox", "firefox-esr")


@pytest.fixture(scope="module")
def browser(chromium):
    # For one module at a time, as Playwright holds the thread's event loop while it runs.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. An error in a script, or against the policy, fails."""
    contexts, faults = [], []

    def visit(url, size="desktop", *, hurried=True):
        context = browser.new_context(
            viewport=SIZES[size], has_touch=size == "phone", reduced_motion="reduce"
        )
        contexts.append(context)
        page = context.new_page()
        if hurried:
            page.add_init_script(HURRY)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def seated(running, visit):
    """Carries a game on, and opens the page of a seat. The others are people who never come."""

    def seated(game, size="phone", bots=None, seat=0, **more):
        made = running.carry_on(game, bots)
        page = visit(f"{running.url}/table#{made['seats'][seat]}", size, **more)
        page.made = made
        return page

    return seated

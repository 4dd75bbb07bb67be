import os
import shutil

import pytest

from serving import Server

SIZES = {"phone": {"width": 375, "height": 667}, "desktop": {"width": 1280, "height": 800}}
# Shortens the pauses that let a person look, but not the timeouts. No two clicks count as one.
HURRY = """
const wait = setTimeout;
window.setTimeout = (then, ms) => wait(then, ms > 10_000 ? ms : ms / 30);
Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() * 1000 });
Object.defineProperty(UIEvent.prototype, 'detail', { value: 1 });
"""


@pytest.fixture
def server(tmp_path):
    """One for the test to start."""
    yield (server := Server(tmp_path))
    server.kill()


@pytest.fixture(scope="session")
def chromium():
    names = filter(None, (os.environ.get("CHROMIUM"), "chromium", "chromium-browser"))
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        words = "The browser tests need chromium on the PATH, or its path in CHROMIUM."
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(words)
    return path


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
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []

import os
import re
import shutil
from contextlib import closing

import pytest

from helpers import EXAMPLES
from pinochle_rules import Rules
from pinochle_rules.table.publishing import site
from serving import CHROMIUM_FLAGS, HURRY, PATIENCE, Server
from sites import PATH, FileServer, Site

SIZES = {"phone": {"width": 375, "height": 667}, "desktop": {"width": 1280, "height": 800}}
STILL = {"reduced_motion": "reduce"}
ALARM = re.compile("Policy|Traceback|has failed|made no move")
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


def pytest_generate_tests(metafunc):
    """Each page of a site starts Python anew, so most tests run there only with --all-tables.

    The pages are the same on both hosts. The tests marked `on_site` cover what is asked of a host.
    """
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    is_free = "needs_server" not in marks and {"running", "visit"} <= {*metafunc.fixturenames}
    if is_free and ("on_site" in marks or metafunc.config.getoption("--all-tables")):
        metafunc.parametrize("host", ["server", "site"])


@pytest.fixture
def host():
    return "server"


@pytest.fixture(scope="session")
def plugin_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    (folder / "lucky.py").write_text(LUCKY)
    (folder / "call.py").write_text(CALL)
    return [folder / "lucky.py", folder / "call.py", EXAMPLES / "house_rules" / "forecast.py"]


@pytest.fixture(scope="session")
def started_once(plugin_files):
    server = Server(plugin_files[0].parent)
    yield server.start(*(word for file in plugin_files for word in ("--plugin", file)))
    server.kill()
    assert server.log == ""


@pytest.fixture(scope="session")
def npm():
    return installed("npm")


@pytest.fixture(scope="session")
def published(npm, tmp_path_factory, plugin_files):
    """A site on a file server. As at the server, its plugins are on offer and not switched on."""
    root, text = tmp_path_factory.mktemp("published"), 'extends = "four_partnership"'
    given = {"is_own": False, "plugins": plugin_files, "pause": 0, "tell": print}
    site.publish(root / PATH, Rules.from_toml(text), text, **given)
    with closing(FileServer(root)) as files:
        yield files


@pytest.fixture
def running(request, host, plugin_files):
    """A host that many tests share, with some local plugins. Nothing may go to its log."""
    if host == "site":
        files, browser = map(request.getfixturevalue, ("published", "browser"))
        context = browser.new_context(has_touch=True, service_workers="block", **STILL)
        yield Site(files, context, plugin_files[0].parent, plugin_files)
        context.close()
    else:
        yield (server := request.getfixturevalue("started_once"))
        # A client's pings draw on `random`, which hypothesis would notice in a later test.
        server.close_clients()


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
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(request, browser, host):
    """Opens an address as a new person, or on a site in a new tab. An error in a script fails."""
    contexts, faults = [], []

    def visit(url, size="desktop", *, hurried=True):
        if host == "site":
            context = request.getfixturevalue("running").context
        else:
            contexts.append(context := browser.new_context(has_touch=size == "phone", **STILL))
        page = context.new_page()
        page.set_viewport_size(SIZES[size])
        if hurried:
            page.add_init_script(HURRY)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: ALARM.search(said.text) and faults.append(said.text))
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
        page = visit(running.link(made["seats"][seat]), size, **more)
        page.made = made
        return page

    return seated
